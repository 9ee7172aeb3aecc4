"""Wheels within wheels."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Self

from gearart.errors import GearartError, within
from gearart.geometry.curve import Curve
from gearart.kinds.editing import Edit
from gearart.kinds.findings import Caution
from gearart.kinds.geared.base import Gears, Pairs
from gearart.kinds.geared.declarations import (
    KitField,
    ShiftField,
    kit_param,
    reach_param,
    wheel_shape_param,
)
from gearart.kinds.geared.missing import offsets_unlike_kit, require_parts
from gearart.kinds.protocol import in_module
from gearart.mechanics.gears.contents import MAX_TEETH
from gearart.mechanics.shapes import names
from gearart.params import (
    ExactField,
    Field,
    ListField,
    NamedRatio,
    Omitted,
    OptionalListField,
    Param,
    param,
)
from gearart.params.values import Choice, Real, Several

MAX_DEPTH = 32
_USUAL_REACH = 0.75
_USUAL_OFFSET = 0.8  # of the room between a cut-out and its carrier's rim


class _Offsets(Several[float]):
    resizable = False  # the train says how many


class _Pair(NamedRatio):
    def new_item(self, items: Sequence[tuple[int, int]]) -> object:
        ring = max(2, items[-1][1] * 2 // 5)
        return ring, ring * 2 // 3


class _Pairs(Several[tuple[int, int]]):
    noun = "pair"

    def __init__(self) -> None:
        ring = param("Teeth on the ring.", usual=(24, 240))
        wheel = param("Teeth on the wheel that rolls in it.", usual=(12, 120))
        super().__init__(_Pair(MAX_TEETH, "120:96", ring=ring, wheel=wheel), 1, MAX_DEPTH)
        self.metavar = "RING:WHEEL,..."

    def _items(self, raw: object) -> list[object]:
        # Trains are often quoted in brackets, as (120:96;40:32).
        return super()._items(re.sub(r"[()]", "", raw) if isinstance(raw, str) else raw)

    def write(self, value: tuple[tuple[int, int], ...]) -> str:
        return ",".join(f"{ring}:{wheel}" for ring, wheel in value)


class Nested(Gears):
    """Wheels within wheels: each carries an off-center ring for the next.

    Driven by hand, only the pen is pushed and the wheels find their own places, as in the real
    toy. Geared, every contact keeps to one direction. Held, the carriers stand still, and only
    the pen's wheel rolls.
    """

    kind = "nested"

    train: ListField[tuple[int, int]] = param(
        "Teeth of each ring and its wheel, from the outside in.",
        _Pairs(),
        default="120:96,40:26",
        always_named=True,
    )
    offset: OptionalListField[float] = param(
        "Each cut-out's distance from its carrier's center, over the carrier's radius.",
        _Offsets(Real(0, 10), 0, MAX_DEPTH - 1),
        default=Omitted("the kit's, or 0.8 of the most that fits"),
        usual=(0, 0.7),
    )
    reach: Field[float | None] = reach_param(_USUAL_REACH)
    drive: Field[str] = param(
        "What moves the wheels.", Choice("hand", "geared", "held"), default="hand"
    )
    wheel_shape: Param[str, names.Source] = wheel_shape_param("the pen's wheel")

    # Named again because mypy gives an inherited parameter the type that its constructor takes.
    kit: KitField = kit_param("offset")
    hole: OptionalListField[int] = Gears.hole
    shift: ShiftField = Gears.shift
    module: Field[float | None] = Gears.module
    phase: Field[float] = Gears.phase
    slack: Param[float, float | str | None] = Gears.slack
    skip: Field[float] = Gears.skip
    laps: ExactField[Fraction | None] = Gears.laps

    default_reach = _USUAL_REACH
    part_params = ("train", "wheel_shape")

    propose = in_module("explore")

    @classmethod
    def on_edit(cls, edit: Edit) -> None:
        """When pairs come and go, each cut-out that stays in its carrier keeps its offset."""
        if edit.path[0] != "train" or not edit.action or not edit.values.get("offset"):
            Gears.on_edit(edit)
            return
        before = edit.machine()
        edit.values["offset"] = None
        Gears.on_edit(edit)
        after, kept = edit.machine(), dict(zip(before.cutouts, before.offsets, strict=True))
        offsets = [*map(kept.get, after.cutouts, after.offsets)]
        edit.values["offset"] = offsets if kept.keys() & {*after.cutouts} else None

    def check_values(self) -> None:
        super().check_values()
        needed = len(self.train) - 1
        with within(self.teeth_field(needed, "wheel")):
            names.check_teeth(self.wheel_shape, self.train[-1][1])
        if self.is_held and not needed:
            raise GearartError("held needs a carrier to hold; give a train of two pairs", "drive")
        if self.offset is not None and len(self.offset) != needed:
            remedy = f"give one value for each cut-out ({needed} here), or auto"
            raise GearartError(f"{list(self.offset)} does not match the train; {remedy}", "offset")

    @property
    def pairs(self) -> Pairs:
        return self.train

    def teeth_field(self, level: int, part: str) -> str:
        return f"train.{level + 1}"

    def teeth_values(self, pairs: Pairs) -> dict[str, object]:
        return {"train": pairs} | ({"offset": None} if self.kit else {})

    @property
    def offsets(self) -> tuple[float, ...]:
        if self.offset is not None:
            return self.offset
        known = self.kit.cutouts if self.kit else {}
        return tuple(
            known.get(carrier, {}).get(cutout, _usual_offset(carrier, cutout))
            for carrier, cutout in self.cutouts
        )

    @property
    def by_hand(self) -> bool:
        return self.drive == "hand" and len(self.train) > 1

    @property
    def is_held(self) -> bool:
        return self.drive == "held"

    @property
    def shapes(self) -> tuple[str, str]:
        return names.ROUND, self.wheel_shape

    def resolve(self, pen_width: float) -> Self:
        sized = super().resolve(pen_width)
        return sized if self.kit else sized.replace(offset=self.offsets)

    def build_curves(self) -> tuple[Curve, ...]:
        require_parts(self)
        if self.by_hand:
            if misfit := next(self._misfits(), None):
                raise GearartError(f"{misfit.problem}, or use --drive geared", misfit.field)
            if self.reach and self.hole_depth(self.reach) < 0:
                raise GearartError(
                    f"{self.reach:g} puts the pen outside its wheel, where a hand cannot push "
                    f"the train; give {'1 or ' * self.is_round}less, or use --drive geared",
                    "reach",
                )
        return super().build_curves()

    def warnings(self) -> Iterator[Caution]:
        yield from super().warnings()
        yield from self._misfits()
        for problem, field in offsets_unlike_kit(self):
            yield Caution(f"{problem}; give auto for the kit's", field)

    def _misfits(self) -> Iterator[Caution]:
        for (carrier, cutout), offset in zip(self.cutouts, self.offsets, strict=True):
            room = 1 - cutout / carrier
            if room <= 0:
                problem = f"a cut-out of {cutout} teeth does not fit in a wheel of {carrier}"
                yield Caution(f"{problem}; give the cut-out fewer teeth", "train")
            elif offset >= room:
                problem = f"{offset:g} pushes the cut-out of {cutout} teeth through the rim"
                remedy = f"keep it under {room:.4g}"
                yield Caution(f"{problem} of its wheel of {carrier}; {remedy}", "offset")


def _usual_offset(carrier: int, cutout: int) -> float:
    return float(f"{_USUAL_OFFSET * max(0, 1 - cutout / carrier):.4g}")
