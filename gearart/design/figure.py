"""A figure: one machine, its pens and its place on the page."""

import operator
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Any, Self

import shapely

from gearart.errors import GearartError, within
from gearart.formats.shapes import Margin, Shape, route_of
from gearart.geometry.curve import Curve
from gearart.kinds.nesting import Movable
from gearart.kinds.protocol import Machine
from gearart.params import (
    Field,
    ListField,
    Model,
    OptionalListField,
    Param,
    Params,
    find_param,
    param,
    replaced_by,
)
from gearart.params.compound import Slot
from gearart.params.teeth import on_gear
from gearart.params.values import Value
from . import placing
from .clip import Clip
from .copies import Copies, in_copy
from .hatch import Hatch
from .kit_sweeps import kept_to_kit
from .moved import Moved
from .moves import INNER_VALUES, Move
from .paths import has_own_parts, lists_with, set_at
from .pens import Pen
from .sweep import SWEEPS, Sweep, Sweeps

_OF_ALL_COPIES = *SWEEPS, "copies", "grid", "grid_step"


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
    moves: Param[tuple[Move, ...], Iterable[object] | str] = placing.MOVES
    pens: ListField[Pen] = placing.PENS
    pen_width: Field[float] = placing.PEN_WIDTH
    position: ListField[float] = placing.POSITION
    rotation: Field[float] = placing.ROTATION
    scale: Field[float] = placing.SCALE
    size: Field[float | None] = placing.SIZE
    fit: Field[bool] = placing.FIT
    color_by: Field[str | None] = placing.COLOR_BY
    sweep: ListField[Sweep] = placing.SWEEP
    copies: Field[int | None] = placing.COPIES
    seed: Field[int | None] = placing.SEED
    grid: Param[tuple[int, int] | None, object] = placing.GRID
    grid_step: OptionalListField[float] = placing.GRID_STEP
    grid_style: Field[str] = placing.GRID_STYLE
    across: ListField[Sweep] = placing.ACROSS
    down: ListField[Sweep] = placing.DOWN
    along: Param[Shape | None, object] = placing.ALONG
    repeats: Field[int | None] = placing.REPEATS
    stack: Field[bool] = placing.STACK
    label: Field[str | None] = placing.LABEL
    label_size: Field[float | None] = placing.LABEL_SIZE
    around: Field[int] = placing.AROUND
    around_radius: Field[float] = placing.AROUND_RADIUS
    clip: Param[Clip | None, shapely.Geometry | str | None] = placing.CLIP
    hide: Field[bool] = placing.HIDE
    hide_gap: Field[float] = placing.HIDE_GAP
    hatch: Param[Hatch | None, object] = placing.HATCH
    hatch_pen: Field[Pen | None] = placing.HATCH_PEN

    def _read_values(self, values: Mapping[str, object]) -> None:
        if isinstance(inner := values.get("machine"), Figure):
            given = {n: v for n, v in values.items() if v is not self.params[n].default}
            values = inner.param_values() | given | {"machine": inner.machine}
        super()._read_values(values)

    def check_values(self) -> None:
        kind = type(self.machine)
        for name in PLACEMENT.keys() & kind.params.keys() & figure_params(kind).keys():
            if not self.is_default(name):
                problem = f"{kind.kind} has a {name} of its own, which takes this one's place"
                raise GearartError(f"{problem}; give it to the machine", name)
        for name in (name for name in SWEEPS if vars(self)[name]):
            sweeps = sweeps_of(kind, vars(self) | vars(self.machine))
            vars(self)[name] = sweeps.read_as(name, vars(self)[name])
        if self.sweeps:
            vars(self).update(kept_to_kit(self))
        with within("rotation"):
            vars(self)["rotation"] = on_gear(self.rotation, self.machine.teeth_per_turn)
        if self.along:
            with within("along"):
                route_of(self.along)  # some shapes have none
        vars(self)["counts"] = Copies.of(self)

    @property
    def counts(self) -> Copies:
        counts: Copies = vars(self)["counts"]
        return counts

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
        params = self.machine.params
        rivals = () if new is None else replaced_by(params[name], params, vars(self.machine))
        return self.replace(machine=self.machine.replace(**dict.fromkeys(rivals), **{name: new}))

    def within(self, margin: Margin) -> Self:
        """This figure on a page with that margin, which its machine or a move may follow."""
        moves = tuple(move.within(margin) for move in self.moves)
        values = self.machine.param_values().items()
        others = {n: margin for n, value in values if isinstance(value, Margin) and value != margin}
        figure = self.replace(machine=self.machine.replace(**others)) if others else self
        for name in SWEEPS:
            sweeps = [sweep.within(margin) for sweep in vars(self)[name]]
            if any(map(operator.is_not, sweeps, vars(self)[name])):
                figure = figure.replace(**{name: sweeps})
        return figure if moves == self.moves else figure.replace(moves=moves)

    @property
    def moves_need_pen_width(self) -> bool:
        return any(move.needs_pen_width for move in self.moves)

    def for_pen(self, width: float) -> Self:
        """This figure for a pen of that width, in the figure's own mm."""
        return self.replace(moves=[move.for_pen(width) for move in self.moves])

    def unused_params(self) -> set[str]:
        has_grid = self.counts.grid
        needs = {
            "copies": self.sweep,
            "seed": self.is_random,
            "fit": not self.size,
            "grid_step": has_grid,
            "grid_style": has_grid,
            "repeats": self.along,
            "stack": self.sweep and self.is_arranged,
            "label": self.is_arranged,
            "label_size": self.label or "label" in self.swept_keys,
            "hide_gap": self.hide,
            "around_radius": self.around > 1,
            "hatch_pen": self.hatch or "hatch" in self.swept_keys,
        }
        return {name for name, is_met in needs.items() if not is_met}

    @property
    def sweeps(self) -> tuple[Sweep, ...]:
        """Those over its copies, its columns and its rows."""
        return *self.across, *self.down, *self.sweep

    @property
    def swept_keys(self) -> set[str]:
        """The values that sweeps leave without effect. A swept position still places a clip."""
        return {sweep.key for sweep in self.sweeps} - {"position"}

    @property
    def is_random(self) -> bool:
        return any(sweep.series.spread for sweep in self.sweeps)

    @property
    def is_arranged(self) -> bool:
        """Whether it lies in a grid or along a shape."""
        return bool(self.counts.grid or self.along)

    @property
    def copy_count(self) -> int:
        return self.counts.total

    @property
    def is_single(self) -> bool:
        """Whether it is drawn just once."""
        return not (self.sweeps or self.is_arranged) and self.around == 1

    def all_copies(self) -> list[Self]:
        """Copies of the same values are one object."""
        made: dict[tuple[object, ...], Self] = {}
        copies = []
        for index in range(self.copy_count):
            if (values := self.counts.values_at(index)) not in made:
                made[values] = self._copy(index, values)
            copies.append(made[values])
        return copies

    def distinct_copies(self) -> dict[int, Self]:
        """The first copy that has each different machine, by its number."""
        firsts: dict[Machine, tuple[int, Self]] = {}
        for number, copy in enumerate(self.all_copies(), 1):
            firsts.setdefault(copy.machine, (number, copy))
        return dict(firsts.values())

    def copy_at(self, index: int) -> Self:
        """One step of the sweeps, as a figure that has no sweep and no grid."""
        return self._copy(index, self.counts.values_at(index))

    def _copy(self, index: int, values: tuple[object, ...]) -> Self:
        if not self.sweeps and not self.grid:
            return self
        params, placement = figure_params(type(self.machine)), placement_of(type(self.machine))
        changes: dict[str, Any] = {}
        with in_copy(index, self.copy_count):
            for (field, sweep), new in zip(self.counts.sweeps, values, strict=True):
                for name, *rest in self._targets(sweep):
                    if rest and name not in changes:
                        changes |= self._explicit_value(name)
                    with within(field):
                        set_at(changes, params[name], rest, operator.methodcaller("read", new))
            own = {name: changes.pop(name) for name in changes.keys() & placement.keys()}
            machine = self.machine.replace(**changes) if changes else self.machine
            return self.replace(machine=machine, **self._ended, **own)

    @cached_property
    def _ended(self) -> dict[str, object]:
        return {name: self.params[name].default for name in _OF_ALL_COPIES if vars(self)[name]}

    def _targets(self, sweep: Sweep) -> list[list[str]]:
        """The paths that a sweep changes: one in each listed part with that value, or its own."""
        return [
            [listed, str(number), sweep.key]
            for listed, _ in lists_with(self.machine.params, sweep.key)
            for number, _ in enumerate(vars(self.machine)[listed] or (), 1)
        ] or [sweep.path]

    def _explicit_value(self, name: str) -> dict[str, object]:
        """A value for a sweep to change a part of. One that was left out is chosen now."""
        if name not in self.machine.params:
            return {name: vars(self)[name]}
        given = vars(self.machine)[name]
        return self.machine.expand(name) if given is None else {name: given}

    @property
    def fills_page(self) -> bool:
        """Whether the page, or its cell, decides this figure's size."""
        if self.size or self.fit or self.moved.has_size:
            return self.fit and not self.size
        own = [sweep for sweep in self.sweeps if sweep.key in self.machine.params]
        ends = ({sweep.key: sweep.series.stops[end]} for sweep in own for end in (0, -1))
        return not any(self.machine.replace(**end).has_size for end in ends)

    def to_table(self) -> dict[str, object]:
        return {"kind": self.machine.kind} | self.machine.to_table() | super().to_table()


PLACEMENT = {name: p for name, p in Figure.params.items() if name != "machine"}
KEEPS_CURVES = PLACEMENT.keys() - {"moves"}
"""The values that place or ink a figure's curves, and leave the curves as they are."""


@cache
def placement_of(machine: type[Machine]) -> Params:
    """The figure's own parameters that a machine of this kind leaves to it."""
    return {n: p for n, p in PLACEMENT.items() if not (p.yields and n in machine.params)}


@cache
def figure_params(machine: type[Machine]) -> Params:
    """Everything that a figure of this kind can set, side by side as in a file."""
    from .design import SETUP

    if "kind" not in vars(machine):
        problem = f"{machine.__name__} has none of its own, so it could not be saved"
        raise GearartError(f'{problem}; set one in its class, as in kind = "star"', "kind")
    if machine.__abstractmethods__:
        raise GearartError("has no build_curves method; its author must add one", machine.kind)
    own = placement_of(machine)
    if taken := sorted(machine.params.keys() & {*own, *SETUP, "figure", "use", "move"}):
        problem = f"has a parameter named {taken[0]}, which every design has already"
        raise GearartError(f"{problem}; its author must rename it", machine.kind)
    return {**machine.params, **own}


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


class AnyFigure(Value[Figure]):
    metavar = "FIGURE"
    expects = "a Figure or a machine"

    def read(self, raw: object) -> Figure:
        if not isinstance(raw, Figure | Machine):
            self.refuse(raw, "is not a figure")
        return raw if isinstance(raw, Figure) else Figure(raw)

    def write(self, value: Figure) -> object:
        return value.to_table()
