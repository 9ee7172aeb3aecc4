"""The table's own parameters, and their checks."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, Self

from gearart.errors import GearartError
from gearart.geometry.extent import rough_extent
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import in_module
from gearart.kinds.simulated import base
from gearart.mechanics.physics import inertia
from gearart.mechanics.physics.frames import GRAVITY
from gearart.mechanics.physics.mechanism import Mechanism
from gearart.params import Field, ListField, Model, Omitted, OptionalListField, Param, Part, param
from gearart.params.values import Choice, Length, Mass, Pair, Several
from . import dynamics
from .fittings import AXES, Axis, Force, Slide, Support, Turn, Weight

_PRESETS = base.read_presets(__package__)
_Given = Mapping[str, object] | str
_PLAIN = {"mass": 1, "board": (600, 400), "pen_at": (0, 0), "half_life": math.inf, "friction": 0}
_PLAIN |= dict.fromkeys(("supports", "weights", "forces"), ())
_CORD_STRETCH, _CORD_DAMPING = 0.02, 0.2  # estimates; the second is a share of critical


def _axis(model: type[Slide | Turn], help: str) -> Any:
    example = "start=50mm,stiffness=80" if model is Slide else "start=10,speed=20"
    about = f"{help}, by start, speed, stiffness and damping."
    return param(about, Axis(model, "KEY=VALUE,...", example), default="auto", rare=True)


def _list(model: type[Model], example: str, help: str) -> Any:
    items = Several(Part(model, "KEY=VALUE,...", example), 0, 24, repeated=True)
    flag = model.__name__.lower()
    return param(help, items, default=Omitted("the preset's, or none"), flag=flag)


class Table(base.Simulated):
    """A rigid board, hung on cords or springs under a fixed pen.

    It can slide along x, y and z and turn by roll, pitch and yaw. With no supports and a
    stiffness on one or two axes, it is the textbook mass, spring and damper.
    """

    kind = "table"

    preset: Field[str | None] = param(
        "A known machine, which supplies what is left out.",
        Choice(*_PRESETS),
        default=Omitted("cords, filling the page, unless there are supports or stiffnesses"),
        replaces=(*_PLAIN, *AXES, "lock", "duration"),
    )
    mass: Field[float | None] = param(
        "The bare board's mass.", Mass(), default=Omitted("the preset's, or 1kg")
    )
    board: OptionalListField[float] = param(
        "Its sides along x and y.",
        Pair(Length(1), "60cm,40cm"),
        default=Omitted("the preset's, or 600mm,400mm"),
    )
    supports: OptionalListField[Support] = _list(
        Support,
        "x=30cm,y=20cm,height=1.5m",
        "Cords and springs, by type, x, y, height, anchor_x, anchor_y, stiffness and damping.",
    )
    weights: OptionalListField[Weight] = _list(
        Weight, "mass=2kg,x=25cm", "Weights on the board, by mass, x and y."
    )
    forces: OptionalListField[Force] = _list(
        Force,
        "along=x,amplitude=1N,frequency=0.8",
        "Periodic pushes, by along, amplitude, frequency, phase, x and y.",
    )
    x: Param[Slide, Slide | _Given] = _axis(Slide, "Sliding right")
    y: Param[Slide, Slide | _Given] = _axis(Slide, "Sliding up the page")
    z: Param[Slide, Slide | _Given] = _axis(Slide, "Rising")
    roll: Param[Turn, Turn | _Given] = _axis(Turn, "Turning about x")
    pitch: Param[Turn, Turn | _Given] = _axis(Turn, "Turning about y")
    yaw: Param[Turn, Turn | _Given] = _axis(Turn, "Twisting about z")
    lock: ListField[str] = param(
        "Axes that cannot move. With no supports, nor can those that have no stiffness.",
        Several(Choice(*AXES), 0, 6),
        default=(),
        advanced=True,
    )
    pen_at: OptionalListField[float] = param(
        "Where on the board the pen rests. A twist shows only off center.",
        Pair(base.COORDINATE, "20cm,0"),
        default=Omitted("the preset's, or the center"),
    )
    strength: Field[float] = base.strength_param()
    half_life: Field[float | None] = base.half_life_param("inf", usual=(20, 120))
    friction: Field[float | None] = base.friction_param("0")

    no_motion_hint = "start a free x or y, or a yaw with pen_at off center, or add a force"

    scene = in_module("scene")
    propose = in_module("explore")

    @property
    def axes(self) -> dict[str, Slide | Turn]:
        return {name: vars(self)[name] for name in AXES}

    @property
    def has_size(self) -> bool:
        stated = (self.preset, self.board, self.supports, self.pen_at, self.weights)
        return any(stated) or any(axis.stated_values() for axis in self.axes.values())

    @property
    def preset_used(self) -> str | None:
        is_own = self.supports is not None or any(a.stiffness for a in self.axes.values())
        return self.preset or (None if is_own else "cords")

    @property
    def _supplied(self) -> "Table":
        return Table().replace(**_PLAIN | _PRESETS.get(self.preset_used, {}))

    def expand(self, name: str) -> dict[str, object]:
        return {"preset": self.preset_used, name: vars(self._supplied)[name]}

    def with_parts(self) -> Self:
        supplied = vars(self._supplied)
        values = {name: supplied[name] for name in _PLAIN if vars(self)[name] is None}
        for name, own in self.axes.items():
            stated = own.stated_values()
            values[name] = own if name in self.lock else supplied[name].replace(**stated)
        table = self.replace(preset=None, **values)
        return table.replace(supports=[*map(table.completed_support, table.supports or ())])

    @property
    def free_axes(self) -> dict[str, Slide | Turn]:
        held = (name for name, axis in self.axes.items() if self.supports or axis.stiffness)
        return {name: self.axes[name] for name in held if name not in self.lock}

    def completed_support(self, support: Support) -> Support:
        share = self.body.mass / len(self.supports or ())
        stretch = _CORD_STRETCH * math.hypot(*support.to_anchor)
        stiffness = support.stiffness or float(f"{max(0.001, share * GRAVITY / stretch):.4g}")
        damping = 2 * _CORD_DAMPING * math.sqrt(stiffness * share) if support.type == "cord" else 0
        damping = float(f"{damping:.3g}") if support.damping is None else support.damping
        return support.replace(stiffness=stiffness, damping=damping)

    @property
    def body(self) -> inertia.Inertia:
        assert self.mass and self.board
        plate = inertia.box(self.mass, (0, 0, 0), [side / 1000 for side in (*self.board, 0)])
        weights = (inertia.box(w.mass, (w.x / 1000, w.y / 1000, 0)) for w in self.weights or ())
        return inertia.joined([plate, *weights])

    def build_mechanism(self) -> Mechanism:
        if not self.free_axes:
            remedy = "lock fewer, or give it supports, a stiffness or a preset"
            raise GearartError(f"no axis is free; {remedy}", "lock" if self.lock else "supports")
        return dynamics.mechanism(self)

    def short_label(self) -> str:
        periods = self.mechanism.small_swings.periods[:3]
        return " ".join(f"{period:.3g}" for period in periods) + " s"

    def recipe_phrases(self) -> dict[str, str]:
        shown = ("forces", "friction", "half_life", "strength", *base.Simulated.params)
        phrases = {name: text for name, text in super().recipe_phrases().items() if name in shown}
        if not self.forces:
            phrases.pop("forces", None)
        return {"periods": f"periods {self.short_label()}"} | phrases

    def warnings(self) -> Iterator[Caution]:
        yield from super().warnings()
        assert self.board and self.pen_at
        for name, axis in self.axes.items():
            if name not in self.free_axes and any(axis.stated_values().values()):
                is_locked = name in self.lock
                why = "is locked; change lock" if is_locked else "has no stiffness; give it one"
                yield Caution(f"has no effect, as that axis {why}", name)
        mechanism = self.mechanism
        for number, drive in enumerate(mechanism.drives, 1):
            if not mechanism.generalized_force(drive.reach).any():
                problem = "has no effect on the axes that are free; change its along, x or y"
                yield Caution(problem, f"forces.{number}")
        left, right, down, up, _ = rough_extent(self.build_curves())
        (x, y), (width, depth) = self.pen_at, self.board
        over = max(max(left - x, right + x) - width / 2, max(down - y, up + y) - depth / 2)
        if over > 0:
            problem = f"the pen runs {over:,.1f} mm off the board of {width:g} x {depth:g} mm"
            yield Caution(f"{problem}; give a larger one, or a smaller swing", "board")
