"""A figure: one machine, its pens and its place on the page."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self

import shapely

from gearart.errors import GearartError, within
from gearart.formats.shapes import Margin
from gearart.geometry.bands import GAUGES
from gearart.geometry.curve import Curve, turned
from gearart.kinds.nesting import Movable
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine
from gearart.params import Field, ListField, Model, Omitted, Param, Params, find_param, param
from gearart.params.compound import Slot
from gearart.params.values import Angle, Choice, Flag, Length, Pair, Real, Value, Whole
from .clip import Clip, ClipValue
from .move_text import Moves
from .moved import Moved
from .moves import INNER_VALUES, Move
from .paths import has_own_parts, lists_with, set_at
from .pens import PEN_WIDTH, Pen, Pens
from .sweep import MAX_COPIES, USUAL_COPIES, Sweep, Sweeps, count_copies


class _AnyMachine(Value[Machine]):
    metavar = "KIND"
    expects = "a machine such as Spiro(ring=96, wheel=56)"

    def read(self, raw: object) -> Machine:
        if not isinstance(raw, Machine):
            self.refuse(raw, "is not a machine")
        return raw

    def write(self, value: Machine) -> None:
        """A file holds the machine's values among the figure's own."""


class Figure(Model, Movable):
    """A machine with its moves, its pens and its place on the page.

    Given a figure in place of a machine, it starts from that figure's values.
    """

    machine: Param[Machine, "Machine | Figure"] = param(
        "What draws it.", _AnyMachine(), kw_only=False
    )
    moves: Param[tuple[Move, ...], Iterable[object] | str] = param(
        "Moves the figure while it is drawn, as in turn:1/4 or travel:circle:12cm.",
        Moves(),
        default=(),
        flag="move",
        rare=True,
        examples=(
            *("repeat:24", "turn:1/12", "feed:10cm,0cm", "grow:0.3..1", "stretch:1,0.6"),
            *("travel:circle:8cm", "travel:spiral:2cm:12cm:3", "bend:circle:8cm", "add:rotors"),
        ),
    )
    pens: ListField[Pen] = param(
        "The pens, or a color map and a count, as in viridis:5.",
        Pens(),
        default="black",
        sweeps=False,
    )
    pen_width: Field[float] = param(
        "Line width of pens that state none.",
        PEN_WIDTH,
        default=USUAL_PEN_WIDTH,
        usual=(0.1, 1),
        sweeps=False,
    )
    position: ListField[float] = param(
        "Where the machine's origin lies: right of and above the page's center.",
        Pair(Length(-100_000), "30mm,-2cm"),
        default=(0, 0),
        usual=(-100, 100),
    )
    rotation: Field[float] = param(
        "Turns the figure anticlockwise about its origin.", Angle(), default=0, usual=(-180, 180)
    )
    scale: Field[float] = param(
        "Multiplies the true size, or the size that fills the page.",
        Real(0.0001, 10_000),
        default=1,
        usual=(0.1, 2),
    )
    fit: Field[bool] = param(
        "Size this figure from the page, even if it states a size.", Flag(), default=False
    )
    color_by: Field[str | None] = param(
        "Split the line among the pens by this. The first pen takes the lowest values.",
        Choice("time", *GAUGES, "copy"),
        default=Omitted("curves in turn; a lone curve by time", "none"),
    )
    sweep: ListField[Sweep] = param(
        "A value that changes evenly from the first copy to the last, as in reach=0.3..0.9.",
        Sweeps(),
        default=(),
        rare=True,
    )
    copies: Field[int | None] = param(
        "How many copies a sweep has.",
        Whole(1, MAX_COPIES),
        default=Omitted(f"{USUAL_COPIES}, or one for each whole number"),
        usual=(2, 40),
        sweeps=False,
    )
    around: Field[int] = param(
        "Repeat the figure this many times around a circle, turning with it.",
        Whole(1, MAX_COPIES),
        default=1,
        usual=(1, 36),
        rare=True,
    )
    around_radius: Field[float] = param(
        "The radius of that circle. The first repeat is at 12 o'clock.",
        Length(0),
        default=0,
        usual=(0, 100),
        rare=True,
    )
    clip: Param[Clip | None, shapely.Geometry | str | None] = param(
        "Keep only what lies in a shape about the position, as in circle:12cm, rect:10x15cm, "
        "ring:4cm:12cm, polygon:6:12cm, logo.svg, margin or outside:circle:3cm.",
        ClipValue(),
        default=Omitted("none", "none"),
        examples=("circle:12cm", "ring:4cm:12cm", "rect:10x15cm", "polygon:6:12cm", "margin"),
    )
    hide: Field[bool] = param(
        "Hide earlier figures and copies inside its outline.", Flag(), default=False, rare=True
    )
    hide_gap: Field[float] = param(
        "Clear space around an outline that hides.",
        Length(0, 1000),
        default=0,
        usual=(0, 3),
        rare=True,
    )

    def _read_values(self, values: Mapping[str, object]) -> None:
        if isinstance(inner := values.get("machine"), Figure):
            given = {n: v for n, v in values.items() if v is not self.params[n].default}
            values = inner.param_values() | given | {"machine": inner.machine}
        super()._read_values(values)

    def check_values(self) -> None:
        sweeps = sweeps_of(type(self.machine), vars(self.machine) | vars(self))
        vars(self)["sweep"] = sweeps.read_as("sweep", self.sweep)
        count_copies(self.sweep, self.copies)

    @cached_property
    def moved(self) -> Machine:
        """What draws the figure: its machine, with any moves."""
        return Moved(self.machine, self.moves) if self.moves else self.machine

    def curves(self) -> tuple[Curve, ...]:
        """The machine's strokes after the moves, and before any sweep, scale or placing."""
        return self.moved.curves()

    def parts(self) -> dict[str, Slot]:
        """What a path can reach in a figure that is inside another."""
        machine = self.machine.with_defaults()
        own = {name: Slot(self.params[name], vars(self)[name]) for name in INNER_VALUES}
        return own | {name: Slot(p, vars(machine)[name]) for name, p in machine.params.items()}

    def with_part(self, name: str, new: object) -> Self:
        if name not in self.machine.params:
            return self.replace(**{name: new})
        rivals = dict.fromkeys(self.machine.params[name].replaces if new is not None else ())
        return self.replace(machine=self.machine.replace(**rivals, **{name: new}))

    def within(self, margin: Margin) -> Self:
        """This figure on a page with that margin, which its machine or a move may follow."""
        moves = tuple(move.within(margin) for move in self.moves)
        values = self.machine.param_values().items()
        others = {n: margin for n, value in values if isinstance(value, Margin) and value != margin}
        figure = self.replace(machine=self.machine.replace(**others)) if others else self
        return figure if moves == self.moves else figure.replace(moves=moves)

    @property
    def moves_need_pen_width(self) -> bool:
        return any(move.needs_pen_width for move in self.moves)

    def for_pen(self, width: float) -> Self:
        """This figure for a pen of that width, in the figure's own mm."""
        return self.replace(moves=[move.for_pen(width) for move in self.moves])

    def unused_params(self) -> set[str]:
        needs = {"copies": self.sweep, "hide_gap": self.hide, "around_radius": self.around > 1}
        return {name for name, is_met in needs.items() if not is_met}

    @property
    def swept_keys(self) -> set[str]:
        """The values that sweeps leave without effect. A swept position still places a clip."""
        return {sweep.key for sweep in self.sweep} - {"position"}

    @property
    def copy_count(self) -> int:
        return count_copies(self.sweep, self.copies)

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
        params, count = figure_params(type(self.machine)), self.copy_count
        changes: dict[str, Any] = {}
        with in_copy(index, count):
            for sweep in self.sweep:
                read = sweep.reader(Fraction(index, count - 1))
                for name, *rest in self._targets(sweep):
                    if rest and name not in changes:
                        changes |= self._explicit_value(name)
                    with within("sweep"):
                        set_at(changes, params[name], rest, read)
            own = {name: changes.pop(name) for name in PLACEMENT if name in changes}
            machine = self.machine.replace(**changes) if changes else self.machine
            return self.replace(machine=machine, sweep=(), copies=None, **own)

    def _targets(self, sweep: Sweep) -> list[list[str]]:
        """The paths that a sweep changes: one in each listed part with that value, or its own."""
        return [
            [listed, str(number), sweep.key]
            for listed, _ in lists_with(self.machine.params, sweep.key)
            for number, _ in enumerate(vars(self.machine)[listed] or (), 1)
        ] or [sweep.path]

    def _explicit_value(self, name: str) -> dict[str, object]:
        """A value for a sweep to change a part of. One that was left out is chosen now."""
        given = getattr(self if name in PLACEMENT else self.machine, name)
        return self.machine.expand(name) if given is None else {name: given}

    @property
    def angles(self) -> list[float]:
        """How far each repeat is turned, in degrees."""
        return [self.rotation + 360 * index / self.around for index in range(self.around)]

    def repeats(self) -> list[tuple[complex, complex]]:
        """How each repeat is turned, and where its origin lies."""
        angles = [360 * index / self.around for index in range(self.around)]
        center, top = complex(*self.position), 1j * self.around_radius
        return [(turned(self.rotation + angle), center + top * turned(angle)) for angle in angles]

    @property
    def fills_page(self) -> bool:
        """Whether the page decides this figure's size."""
        if self.fit or self.moved.has_size:
            return self.fit
        own = [sweep for sweep in self.sweep if sweep.key in self.machine.params]
        ends = ({sweep.key: end} for sweep in own for end in (sweep.first, sweep.last))
        return not any(self.machine.replace(**end).has_size for end in ends)

    def to_table(self) -> dict[str, object]:
        return {"kind": self.machine.kind} | self.machine.to_table() | super().to_table()


PLACEMENT = {name: p for name, p in Figure.params.items() if name != "machine"}
KEEPS_CURVES = PLACEMENT.keys() - {"moves"}
"""The values that place or ink a figure's curves, and leave the curves as they are."""


@cache
def figure_params(machine: type[Machine]) -> Params:
    """Everything that a figure of this kind can set, side by side as in a file."""
    from .design import SETUP

    if "kind" not in vars(machine):
        problem = f"{machine.__name__} has none of its own, so it could not be saved"
        raise GearartError(f'{problem}; set one in its class, as in kind = "star"', "kind")
    if machine.__abstractmethods__:
        raise GearartError("has no build_curves method; its author must add one", machine.kind)
    if taken := sorted(machine.params.keys() & {*PLACEMENT, *SETUP, "figure", "use", "move"}):
        problem = f"has a parameter named {taken[0]}, which every design has already"
        raise GearartError(f"{problem}; its author must rename it", machine.kind)
    return machine.params | PLACEMENT


def sweeps_of(machine: type[Machine], values: Mapping[str, object]) -> Sweeps:
    """Only the kind and the moves can say what a sweep's ends are: lengths, angles or teeth."""

    def values_for(name: str) -> Mapping[str, object]:
        """One that was left out is chosen now, if its parts depend on what it is."""
        p = find_param(name, machine.params)
        if not p or not has_own_parts(p) or values.get(p.name) is not None:
            return values
        own = {key: value for key, value in values.items() if key in machine.params}
        return {**values, **machine(**own).expand(p.name)}

    return Sweeps(figure_params(machine), machine.kind, values_for)


@contextmanager
def in_copy(index: int, count: int) -> Iterator[None]:
    """Say which copy of a sweep an error raised inside is about."""
    try:
        yield
    except GearartError as error:
        if count > 1:
            error.args = (f"{error.args[0]} (in copy {index + 1} of {count})",)
        raise


class AnyFigure(Value[Figure]):
    metavar = "FIGURE"
    expects = "a Figure or a machine"

    def read(self, raw: object) -> Figure:
        if not isinstance(raw, Figure | Machine):
            self.refuse(raw, "is not a figure")
        return raw if isinstance(raw, Figure) else Figure(raw)

    def write(self, value: Figure) -> object:
        return value.to_table()
