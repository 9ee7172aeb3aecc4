"""The rig's own parameters, and their checks."""

from collections.abc import Iterator
from typing import Self

from gearart.errors import GearartError, counted
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import in_module
from gearart.kinds.simulated import base
from gearart.mechanics.physics.mechanism import Mechanism
from gearart.params import Field, ListField, Omitted, OptionalListField, Part, param
from gearart.params.values import Choice, Ratio, Real, Several
from . import dynamics, tuning
from .pendulums import MAX_RIG_PENDULUMS, Kick, RigPendulum

_PRESETS = base.read_presets(__package__)
_ESTIMATES = {"half_life": 60, "friction": 0.01}
_NEAR = 0.02  # a ratio this close to a simple one goes by its name
_PENDULUM = Part(RigPendulum, "TABLE", "[[figure.pendulums]] in a design file")
_KICK = Part(Kick, "KEY=VALUE,...", "pendulum=1,impulse=0.5,time=2")


class Rig(base.Simulated):
    """A real harmonograph, from the masses and lengths of its pendulums.

    Start from a preset, or list your own pendulums in a file. gearart tune says where to clamp
    their weights.
    """

    kind = "rig"

    preset: Field[str | None] = param(
        "A known machine, which supplies what is left out.",
        Choice(*_PRESETS),
        default=Omitted("sims, filling the page, unless pendulums are listed"),
        replaces=("pendulums", "kicks", "half_life", "friction", "duration"),
    )
    pendulums: OptionalListField[RigPendulum] = param(
        "Listed in a file. Change one with --set, as in pendulums.1.angle=8.",
        Several(_PENDULUM, 1, MAX_RIG_PENDULUMS, repeated=True),
        default=Omitted("the preset's"),
        flag="pendulum",
    )
    ratio: Field[tuple[int, int] | None] = param(
        "Slide the weights to this ratio of frequencies: paper to pen, or first to second.",
        Ratio(1000, "3:2"),
        default=Omitted("leave them"),
        swept_with="detune",
    )
    detune: Field[float | None] = param(
        "Tune the faster side fast by this fraction, from the ratio or the nearest simple one.",
        Real(-0.1, 0.1),
        default=Omitted("0"),
        swept_with="ratio",
    )
    kicks: ListField[Kick] = param(
        "Timed pushes, by pendulum, impulse, time, at and direction.",
        Several(_KICK, 0, 100, repeated=True),
        default=(),
        flag="kick",
        rare=True,
    )
    strength: Field[float] = base.strength_param()
    half_life: Field[float | None] = base.half_life_param(
        str(_ESTIMATES["half_life"]), in_parts=True, usual=(5, 200)
    )
    friction: Field[float | None] = base.friction_param(f"{_ESTIMATES['friction']}N")

    no_motion_hint = "give a pendulum that carries the pen or paper an angle, a speed or a kick"

    scene = in_module("scene")
    propose = in_module("explore")

    def check_values(self) -> None:
        if not (pendulums := self.pendulums):
            return
        if self.half_life and all(pendulum.half_life for pendulum in pendulums):
            problem = f"{self.half_life:g} has no effect, as each pendulum has its own"
            raise GearartError(f"{problem}; set it in them, or remove it", "half_life")
        loads = [pendulum.carries for pendulum in pendulums]
        if set(loads) == {"nothing"}:
            raise GearartError('carry nothing; give one carries = "pen" or "paper"', "pendulums")
        for load, most in (("pen", 2), ("paper", 1)):
            if loads.count(load) > most:
                problem = f"{loads.count(load)} carry the {load}, and only {most} can"
                raise GearartError(f"{problem}; change their carries", "pendulums")
        for number, pendulum in enumerate(pendulums, 1):
            if (pendulum.hangs_from or 0) >= number:
                problem = f"{pendulum.hangs_from} is not an earlier pendulum"
                field = f"pendulums.{number}.hangs_from"
                raise GearartError(f"{problem}; list the upper one first", field)
            if pendulum.carries == "pen" and loads.count("pen") == 2 and not pendulum.arm:
                problem = "is missing, and two pendulums share the pen; give its length"
                raise GearartError(problem, f"pendulums.{number}.arm")
        for number, kick in enumerate(self.kicks, 1):
            if kick.pendulum > len(pendulums):
                problem = f"{kick.pendulum} is not on a rig of {counted(len(loads), 'pendulum')}"
                raise GearartError(f"{problem}; count from 1", f"kicks.{number}.pendulum")

    def unused_params(self) -> set[str]:
        has_own = self.pendulums and all(pendulum.half_life for pendulum in self.pendulums)
        return super().unused_params() | ({"half_life"} if has_own else set())

    @property
    def has_size(self) -> bool:
        return bool(self.preset or self.pendulums)

    @property
    def preset_used(self) -> str | None:
        return self.preset or (None if self.pendulums else "sims")

    def expand(self, name: str) -> dict[str, object]:
        return {"preset": self.preset_used, name: _PRESETS.get(self.preset_used, {}).get(name)}

    def with_parts(self) -> Self:
        supplied = _ESTIMATES | _PRESETS.get(self.preset_used, {})
        half_life = supplied.pop("half_life")
        half_life = self.half_life or half_life
        rig = self.replace(**{name: v for name, v in supplied.items() if vars(self)[name] is None})
        pendulums = [p.replace(half_life=p.half_life or half_life) for p in rig.pendulums or ()]
        if self.ratio or self.detune is not None:
            pendulums = [*tuning.tuned(pendulums, self.ratio, self.detune or 0)]
        applied = dict.fromkeys(("preset", "ratio", "detune", "half_life"))
        return rig.replace(pendulums=pendulums, **applied)

    def build_mechanism(self) -> Mechanism:
        return dynamics.mechanism(self.pendulums or (), self.kicks, self.friction, self.strength)

    def short_label(self) -> str:
        if not (ratio := tuning.frequency_ratio(self.with_defaults().pendulums or ())):
            return ""
        a, b = tuning.nearest_simple(ratio)
        return f"{a}:{b}" if abs(ratio * b / a - 1) < _NEAR else f"{ratio:.3g}:1"

    def recipe_phrases(self) -> dict[str, str]:
        phrases = super().recipe_phrases()
        if self.pendulums and not self.ratio and (ratio := tuning.frequency_ratio(self.pendulums)):
            phrases["pendulums"] += f" at {ratio:.4g}:1"
        return phrases

    def warnings(self) -> Iterator[Caution]:
        yield from super().warnings()
        pendulums, end = self.pendulums or (), self._lift_time
        tops: list[int] = []
        for index, pendulum in enumerate(pendulums):
            for problem, field in pendulum.parts_off_rod():
                yield Caution(problem, f"pendulums.{index + 1}.{field}")
            tops.append(tops[pendulum.hangs_from - 1] if pendulum.hangs_from else index)
        working = {top for top, p in zip(tops, pendulums, strict=True) if p.carries != "nothing"}
        for index in sorted(set(tops) - working):
            problem = 'moves neither pen nor paper; give it carries = "pen" or "paper"'
            yield Caution(problem, f"pendulums.{index + 1}")
        mechanism = self.mechanism
        for number, impulse in enumerate(mechanism.impulses, 1):
            if impulse.time >= end:
                problem = f"{impulse.time:g} s is after the pen lifts at {end:g} s"
                yield Caution(f"{problem}; give a longer duration", f"kicks.{number}.time")
            elif not mechanism.generalized_force(impulse.reach).any():
                problem = "has no effect, as it is at the pivot or across the swing"
                yield Caution(f"{problem}; change its at or direction", f"kicks.{number}")
