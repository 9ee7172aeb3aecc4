"""A box of real gears."""

import copy
import os
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from types import MappingProxyType
from typing import cast

import tomli_w

from gearart.errors import GearartError, show, suggest, within
from gearart.formats.input_files import errors_naming, open_input
from gearart.mechanics.shapes.names import ROUND, known_shape, longest_radius
from gearart.params.text_files import MAX_BYTES, check_format, decode, parse_toml, pop_key
from gearart.params.units import as_typed
from gearart.params.values import Choice, FileUse, Value
from .contents import Contents, Marked, Wheel
from .interference import DEDENDUM

KIT_FORMAT = 1
SHIPPED = ("spirograph", "spirograph-deluxe", "wild-gears")
SIDE = Choice("inside", "outside")
USUAL_HOLE_SIZE = 2.0

KitSource = str | os.PathLike[str] | Mapping[str, object]


class Kit:
    """Rings and wheels of one module: a kit that comes with gearart, a kit file, or its table.

    Only round parts are counted here.
    """

    contents: Contents

    def __init__(self, source: KitSource, /) -> None:
        if not isinstance(source, str | os.PathLike | Mapping):
            KitValue().refuse(source, "is not a kit")
        if isinstance(source, Mapping):
            table = {str(key): value for key, value in source.items()}
            check_format(pop_key(table, "format") or KIT_FORMAT, KIT_FORMAT)
            self._load(table, "the kit")
        elif name := shipped_name(source):
            vars(self).update(vars(_shipped(name)))
        else:
            path = Path(source)
            if not path.suffix and not os.path.lexists(path):
                remedy = suggest(path.name.lower(), SHIPPED, f"give {KitValue.expects}")
                raise GearartError(f"{show(path.name)} is neither a kit nor a file; {remedy}")
            with errors_naming(path, KitValue.expects), open_input(path) as file:
                self._load(_parse(file.read(MAX_BYTES + 1), path.suffix.lower()), path.stem)

    def _load(self, table: Mapping[str, object], name: str) -> None:
        contents = Contents(**table)
        contents = contents.replace(name=contents.name or "".join(filter(str.isprintable, name)))
        if contents.base is not None:
            if not (base := shipped_name(contents.base)):
                remedy = suggest(contents.base.lower(), SHIPPED)
                raise GearartError(f"{show(contents.base)} is unknown; {remedy}", "base")
            contents = contents.over(_shipped(base).contents)
        if not contents.rings and not contents.wheels:
            raise GearartError("has no parts; list its rings and wheels, or name a base")
        self.contents = contents
        self.index_parts(ROUND, ROUND)

    def of_shapes(self, ring: str, wheel: str) -> "Kit":
        """This kit, counting only its rings of one shape and its wheels of another."""
        return self if ring == wheel == ROUND else _shaped(self, ring, wheel)

    def index_parts(self, ring_shape: str, wheel_shape: str) -> None:
        contents = self.contents
        rings = [ring for ring in contents.rings if known_shape(ring.shape) == ring_shape]
        self._wheel_shape = wheel_shape
        self._still = [wheel for wheel in contents.wheels if known_shape(wheel.shape) == ring_shape]
        """Wheels that can be held still in place of a ring."""
        self._insides = sorted({ring.inside.value for ring in rings if ring.inside})
        self._outsides = sorted({ring.outside.value for ring in rings if ring.outside})
        self.cutouts: dict[int, dict[int, float]] = {}
        """Each carrier's cut-outs and their offsets."""
        self.marked_holes: dict[int, dict[int, Marked[float]]] = {}
        self.wheels_by_teeth: dict[int, list[Wheel]] = {}
        for wheel in sorted(contents.wheels, key=lambda wheel: bool(wheel.cutout)):
            if known_shape(wheel.shape) == wheel_shape:
                with within("wheel"):
                    self._add(wheel)
        with within("wheel"):
            for teeth, (wheel, *_) in self.wheels_by_teeth.items():
                is_open = contents.usual_holes and not self.knows_holes(teeth)
                if is_open and (holes := self._placed_holes(wheel, contents.usual_holes)):
                    self.marked_holes[teeth] = holes

    def _add(self, wheel: Wheel) -> None:
        teeth = wheel.teeth.value
        self.wheels_by_teeth.setdefault(teeth, []).append(wheel)
        if wheel.cutout and wheel.offset:
            room = (teeth - wheel.cutout.value - 4 * DEDENDUM) / teeth
            if wheel.offset.value >= room:
                remedy = f"keep its offset under {room:.4g}" if room > 0 else "give it fewer teeth"
                raise GearartError(f"the cut-out breaks through the rim of {wheel.label}; {remedy}")
            self.cutouts.setdefault(teeth, {})[wheel.cutout.value] = wheel.offset.value
        elif wheel.cutout or wheel.offset:
            raise GearartError(f"{wheel.label} needs both a cutout and its offset; give both")
        if holes := self._placed_holes(wheel):
            self.marked_holes.setdefault(teeth, holes)

    def _placed_holes(
        self, wheel: Wheel, usual: Marked[int] | None = None
    ) -> dict[int, Marked[float]]:
        """The wheel's own distances, and the kit's spacing for its other holes.

        Of a `usual` count, it gets as many as fit.
        """
        stated, own = usual or wheel.holes, dict(wheel.distances or ())
        if not (count := stated.value if stated else 0) and not own:
            return {}
        if not (module := self.contents.module):
            raise GearartError(f"the holes of {wheel.label} need the kit's module; give it")
        if wheel.holes and max(own, default=0) > count:
            raise GearartError(
                f"{wheel.label} has {count} holes, but a distance for hole {max(own)}; mend one"
            )
        radius = longest_radius(self._wheel_shape, wheel.teeth.value)
        holes = {n: self.contents.spaced_hole(wheel, n, radius) for n in range(1, count + 1)} | own
        root = (radius - DEDENDUM) * module.value
        if usual:
            holes = {n: hole for n, hole in holes.items() if n in own or 0 <= hole.value < root}
        for number, (distance, _) in holes.items():
            if not 0 <= distance < root:
                raise GearartError(
                    f"hole {number} of {wheel.label} would be {distance:.4g} mm from its center, "
                    f"and must be from 0 to {root:.4g} mm, where the teeth start; mend its "
                    "distance, the count of holes or the module"
                )
        return holes

    @property
    def name(self) -> str:
        return self.contents.name or ""

    @property
    def module(self) -> float | None:
        """In mm, if the kit states it."""
        return self.contents.module.value if self.contents.module else None

    @property
    def wheels(self) -> tuple[int, ...]:
        """The teeth of each wheel, in rising order."""
        return tuple(sorted(self.wheels_by_teeth))

    def rings(self, side: str = "inside") -> tuple[int, ...]:
        """The teeth of each ring on its inside or its outside, in rising order."""
        return tuple(self._insides if SIDE.read(side) == "inside" else self._outsides)

    def holes(self, wheel: int) -> Mapping[int, float]:
        """Each numbered hole of a wheel, and its distance in mm from the wheel's center."""
        return MappingProxyType({n: mm for n, (mm, _) in self.marked_holes.get(wheel, {}).items()})

    def knows_holes(self, wheel: int) -> bool:
        """Whether it lists all this wheel's own holes, and leaves none to what is usual."""
        own = self.wheels_by_teeth.get(wheel, ())
        return any(one.holes or (one.distances and not self.contents.usual_holes) for one in own)

    @property
    def slack(self) -> float:
        return self.contents.slack.value if self.contents.slack else 0

    @property
    def hole_size(self) -> float:
        return self.contents.hole_size.value if self.contents.hole_size else USUAL_HOLE_SIZE

    @property
    def has_estimates(self) -> bool:
        lengths = [self.contents.module, self.contents.slack]
        lengths += (wheel.offset for wheel in self.contents.wheels)
        lengths += (hole for holes in self.marked_holes.values() for hole in holes.values())
        return any(length.estimated for length in lengths if length)

    def fixed_teeth(self, side: str, wheel: int) -> list[int]:
        """Teeth of all that can be held still for `wheel`: rings, other wheels, their cut-outs."""
        if side == "outside":
            rolls = self.wheels_by_teeth.get(wheel, [])[:1]
            others = (w.teeth.value for w in self._still if w not in rolls)
            return sorted({*self._outsides, *others})
        return sorted({*self._insides, *(w.cutout.value for w in self._still if w.cutout)})

    def to_toml(self) -> str:
        return kit_text(self.contents)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kit) and other.contents == self.contents

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Kit({self.name!r})"


class KitValue(Value[Kit]):
    """Written as its name if it comes with gearart, and otherwise in full."""

    metavar = "NAME|FILE"
    choices = SHIPPED
    expects = f"{', '.join(SHIPPED)}, or a kit file"
    files = FileUse("kit", (".toml", ".csv"))

    def read(self, raw: object) -> Kit:
        return raw if isinstance(raw, Kit) else Kit(cast(KitSource, raw))

    def relative_to(self, folder: Path, raw: object) -> object:
        is_file = isinstance(raw, str) and not shipped_name(raw) and raw != "auto"
        return folder / str(raw) if is_file else raw

    def short_text(self, value: Kit) -> str:
        return value.name

    def write(self, value: Kit) -> object:
        is_shipped = value.name in SHIPPED and value == _shipped(value.name)
        return value.name if is_shipped else value.contents.to_table()


def kit_text(contents: Contents) -> str:
    return tomli_w.dumps({"format": KIT_FORMAT, **contents.to_table()})


def shipped_name(source: object) -> str | None:
    word = "".join(as_typed(source).replace("_", "-").split()) if isinstance(source, str) else ""
    return next((n for n in SHIPPED if n.replace("-", "") == word.replace("-", "")), None)


def list_nearest(numbers: Iterable[int], near: int, most: int = 8) -> str:
    """Numbers for a message: all of them, or the nearest few."""
    every = sorted(set(numbers), key=lambda number: abs(number - near))
    *rest, last = map(str, sorted(every[:most]))
    text = f"{', '.join(rest)} and {last}" if rest else last
    return f"{text} among others" if len(every) > most else text


@cache
def _shipped(name: str) -> Kit:
    return Kit(_parse((files(__package__) / "kits" / f"{name}.toml").read_bytes(), ".toml"))


@lru_cache(maxsize=64)
def _shaped(kit: Kit, ring: str, wheel: str) -> Kit:
    view = copy.copy(kit)
    with within("kit"):
        view.index_parts(ring, wheel)
    return view


def _parse(data: bytes, suffix: str) -> dict[str, object]:
    is_binary = data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
    if is_binary or suffix in (".xls", ".xlsx", ".ods", ".numbers"):
        raise GearartError("this is a spreadsheet's own format; save the list as CSV")
    if suffix in (".csv", ".tsv", ".txt"):
        from .kit_csv import read_parts_list

        return read_parts_list(data)
    table = parse_toml(decode(data))
    check_format(pop_key(table, "format"), KIT_FORMAT)
    return table
