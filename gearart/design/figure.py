"""A figure: one machine, its pens and its place on the page."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, Self

import shapely

from gearart.design.clip import Clip
from gearart.design.paths import lists_with, set_at
from gearart.design.pens import PEN_WIDTH, Pen, Pens
from gearart.design.sweep import MAX_COPIES, USUAL_COPIES, Sweep, Sweeps, count_copies, read_sweep
from gearart.errors import GearartError, within
from gearart.geometry.bands import GAUGES
from gearart.geometry.rotor_sum import turned
from gearart.kinds import KINDS
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine
from gearart.params import Field, Fields, Model, Param, param
from gearart.params.values import Angle, Auto, Choice, Flag, Length, Pair, Real, Value, Whole

KIND = Choice(*KINDS)


class _AnyMachine(Value[Machine]):
    metavar = "KIND"
    expects = "a machine such as Spiro(ring=96, wheel=56)"

    def read(self, raw: object) -> Machine:
        if not isinstance(raw, Machine):
            self.refuse(raw, "is not a machine")
        return raw

    def write(self, value: Machine) -> None:
        """A file holds the machine's values among the figure's own."""


class Figure(Model):
    """A machine with its pens and its place on the page."""

    machine: Param[Machine, Machine] = param(_AnyMachine(), "What draws it.", kw_only=False)
    pens: Fields[Pen] = param(
        Pens(),
        "The pens, or a color map and a count, as in viridis:5.",
        default="black",
        sweeps=False,
    )
    pen_width: Field[float] = param(
        PEN_WIDTH,
        "Line width of pens that state none.",
        default=USUAL_PEN_WIDTH,
        usual=(0.1, 1),
        sweeps=False,
    )
    position: Fields[float] = param(
        Pair(Length(-100_000), "30mm,-2cm"),
        "Where the machine's origin lies: right of and above the page's center.",
        default=(0, 0),
        usual=(-100, 100),
    )
    rotation: Field[float] = param(
        Angle(), "Turns the figure anticlockwise about its origin.", default=0, usual=(-180, 180)
    )
    scale: Field[float] = param(
        Real(0.0001, 10_000),
        "Multiplies the true size, or the size that fills the page.",
        default=1,
        usual=(0.1, 2),
    )
    fit: Field[bool] = param(
        Flag(), "Size this figure from the page, even if it states a size.", default=False
    )
    color_by: Field[str | None] = param(
        Auto(Choice("time", *GAUGES, "copy"), "curves in turn; a lone curve by time", "none"),
        "Split the line among the pens by this. The first pen takes the lowest values.",
        default=None,
    )
    sweep: Param[tuple[str, ...], Mapping[str, object] | Iterable[str] | str] = param(
        Sweeps(),
        "A value that changes evenly from the first copy to the last, as in reach=0.3..0.9.",
        default=(),
        rare=True,
    )
    copies: Field[int | None] = param(
        Auto(Whole(1, MAX_COPIES), f"{USUAL_COPIES}, or one for each whole number"),
        "How many copies a sweep has.",
        default=None,
        usual=(2, 40),
        sweeps=False,
    )
    around: Field[int] = param(
        Whole(1, MAX_COPIES),
        "Repeat the figure this many times around a circle, turning with it.",
        default=1,
        usual=(1, 36),
        rare=True,
    )
    around_radius: Field[float] = param(
        Length(0),
        "The radius of that circle. The first repeat is at 12 o'clock.",
        default=0,
        usual=(0, 100),
        rare=True,
    )
    clip: Param[str | None, shapely.Geometry | str | None] = param(
        Auto(Clip(), "none", "none"),
        "Keep only what lies in a shape about the position, as in circle:12cm, rect:10x15cm, "
        "ring:4cm:12cm, polygon:6:12cm, margin or outside:circle:3cm.",
        default=None,
    )
    hide: Field[bool] = param(
        Flag(), "Hide earlier figures and copies inside its outline.", default=False, rare=True
    )
    hide_gap: Field[float] = param(
        Length(0, 1000),
        "Clear space around an outline that hides.",
        default=0,
        usual=(0, 3),
        rare=True,
    )

    def check_values(self) -> None:
        with within("sweep"):
            vars(self)["sweep"] = figure_params(self.machine.kind)["sweep"].value.read(self.sweep)
        count_copies(self.sweeps, self.copies)

    @property
    def sweeps(self) -> list[Sweep]:
        return [_sweep(text, self.machine.kind) for text in self.sweep]

    @property
    def swept_keys(self) -> set[str]:
        """The values that sweeps leave without effect. A swept position still places a clip."""
        return {sweep.key for sweep in self.sweeps} - {"position"}

    @property
    def copy_count(self) -> int:
        return count_copies(self.sweeps, self.copies)

    def all_copies(self) -> list[Self]:
        return [self.copy_at(index) for index in range(self.copy_count)]

    def distinct_copies(self) -> dict[int, Self]:
        """The first copy that has each different machine, by its number."""
        firsts: dict[Machine, tuple[int, Self]] = {}
        for number, copy in enumerate(self.all_copies(), 1):
            firsts.setdefault(copy.machine, (number, copy))
        return dict(firsts.values())

    def copy_at(self, index: int) -> Self:
        """One step of the sweep, as a figure that has none."""
        if not self.sweep:
            return self
        params, count = figure_params(self.machine.kind), self.copy_count
        changes: dict[str, Any] = {}
        with in_copy(index, count):
            for sweep in self.sweeps:
                read = sweep.reader(Fraction(index, count - 1))
                for name, *rest in self._targets(sweep):
                    if rest and name not in changes:
                        changes |= self._whole(name)
                    with within("sweep"):
                        set_at(changes, params[name], rest, read)
            own = {name: changes.pop(name) for name in PLACEMENT if name in changes}
            machine = self.machine.replace(**changes) if changes else self.machine
            return self.replace(machine=machine, sweep=(), copies=None, **own)

    def _targets(self, sweep: Sweep) -> list[list[str]]:
        """Where the machine lists parts that each have the swept value, it changes in them all."""
        return [
            [listed, str(number), sweep.key]
            for listed, _ in lists_with(self.machine.params, sweep.key)
            for number, _ in enumerate(vars(self.machine)[listed] or (), 1)
        ] or [sweep.path]

    def _whole(self, name: str) -> dict[str, object]:
        """A value of which a sweep changes a part. If it was left out, it is chosen now."""
        given = (vars(self.machine) | vars(self))[name]
        return self.machine.expand(name) if given is None else {name: given}

    def repeats(self) -> list[tuple[complex, complex]]:
        """How each repeat is turned, and where its origin lies."""
        angles = [360 * index / self.around for index in range(self.around)]
        center, top = complex(*self.position), 1j * self.around_radius
        return [(turned(self.rotation + angle), center + top * turned(angle)) for angle in angles]

    @property
    def fills_page(self) -> bool:
        """Whether the page decides this figure's size."""
        if self.fit or self.machine.has_size:
            return self.fit
        own = [sweep for sweep in self.sweeps if sweep.key in self.machine.params]
        ends = ({sweep.key: end} for sweep in own for end in (sweep.first, sweep.last))
        return not any(self.machine.replace(**end).has_size for end in ends)

    def to_table(self) -> dict[str, object]:
        return {"kind": self.machine.kind} | self.machine.to_table() | super().to_table()


PLACEMENT = {name: p for name, p in Figure.params.items() if name != "machine"}


@cache
def figure_params(kind: str) -> Mapping[str, Param[Any, Any]]:
    """Everything that a figure of this kind can set, side by side as in a file."""
    params = KINDS[kind].params | PLACEMENT
    # Only the kind can say what the ends of a sweep are: lengths, angles or teeth.
    return params | {"sweep": dataclasses.replace(params["sweep"], value=Sweeps(params, kind))}


@lru_cache(maxsize=256)
def _sweep(text: str, kind: str) -> Sweep:
    return read_sweep(text, figure_params(kind), kind)


@contextmanager
def in_copy(index: int, count: int) -> Iterator[None]:
    """Say which copy of a sweep an error raised inside is about."""
    try:
        yield
    except GearartError as error:
        if count > 1:
            error.args = (f"{error.args[0]} (in copy {index + 1} of {count})",)
        raise


def read_kind(raw: object) -> str:
    with within("kind"):
        if raw is None:
            raise GearartError(f"is missing; give {KIND.expects}")
        return KIND.read(raw)


def build_machine(kind: str, values: Mapping[str, Any]) -> Machine:
    return KINDS[kind](**{name: v for name, v in values.items() if name not in PLACEMENT})


def build_figure(kind: str, values: Mapping[str, Any]) -> Figure:
    placement = {name: v for name, v in values.items() if name in PLACEMENT}
    return Figure(build_machine(kind, values), **placement)


class AnyFigure(Value[Figure]):
    metavar = "FIGURE"
    expects = "a Figure or a machine"

    def read(self, raw: object) -> Figure:
        if not isinstance(raw, Figure | Machine):
            self.refuse(raw, "is not a figure")
        return raw if isinstance(raw, Figure) else Figure(raw)

    def write(self, value: Figure) -> object:
        return value.to_table()
