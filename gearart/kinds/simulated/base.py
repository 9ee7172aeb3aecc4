"""What the kinds that are simulated share: the solver's settings, and the choice of a duration."""

import math
import tomllib
from abc import abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Any, ClassVar, Self

from gearart.errors import GearartError, LimitError
from gearart.geometry.curve import Curve
from gearart.geometry.ink import time_to_crowd
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import MAX_SWINGS, USUAL_PEN_WIDTH, Cost, Machine
from gearart.mechanics.physics import Physics
from gearart.mechanics.physics.mechanism import Mechanism
from gearart.mechanics.physics.motion import MAX_STEPS, Method, Motion, cached_motion
from gearart.mechanics.physics.stepping import FIXED
from gearart.mechanics.physics.trajectory import Trajectory
from gearart.mechanics.physics.watching import current_watcher
from gearart.params import Field, Omitted, param, units
from gearart.params.values import Choice, Length, Measure, Real, Seconds

MOMENT = Real(0, 1_000_000, units.TIME)
COORDINATE = Length(-100_000)
ANGULAR_SPEED = Real(-1_000_000, 1_000_000, units.SPIN)
_STEP = 0.001
_STEPS_PER_SWING = 200  # fixed steps that are about as much work as an adaptive swing
_MOST_DRIFT = 1e-6
_FEWEST_BEATS, _USUAL_BEATS, _MOST_BEATS = 4, 60, 300  # in a chosen duration


def read_presets(package: str) -> dict[Any, dict[str, Any]]:
    """The known machines in a kind's `presets.toml`, each written as a design file's figure is."""
    return tomllib.loads(files(package).joinpath("presets.toml").read_text("utf-8"))


def friction_param(otherwise: str) -> Any:
    force, default = Measure(0, 10_000, units.FORCE), Omitted(f"the preset's, or {otherwise}")
    return param("The pen's dry drag on the paper.", force, default=default, usual=(0, 0.05))


def half_life_param(otherwise: str, **options: Any) -> Any:
    about = "Time for air drag alone to halve a swing; inf for none."
    default = Omitted(f"the preset's, or {otherwise}")
    return param(about, Seconds(endless=True), default=default, **options)


def strength_param() -> Any:
    about = "Multiplies every starting place and speed, and a rig's kicks."
    return param(about, Real(-1000, 1000), default=1, usual=(0.7, 1.1), rare=True)


def drag_rate(half_life: float | None) -> float:
    """The drag, in N per kg and m/s, that halves a swing in this time."""
    return 2 * math.log(2) / (half_life or math.inf)


class Simulated(Machine):
    """A machine whose motion comes from its forces."""

    duration: Field[float | None] = param(
        "How long the pen stays down.",
        Seconds(),
        default=Omitted("until it stops, or before the ink is heavy"),
        usual=(10, 300),
        adds_ink=True,
    )
    wait: Field[float] = param(
        "How long it swings before the pen is lowered.",
        MOMENT,
        default=0,
        rare=True,
        usual=(0, 30),
        vary_by=0,
        advanced=True,
    )
    integrator: Field[str] = param(
        "The accurate solver, or one of Euler's methods, which drift.",
        Choice("adaptive", *FIXED),
        default="adaptive",
        advanced=True,
    )
    step: Field[float | None] = param(
        "The time step of Euler's methods, as in 1/60.",
        Real(0.000001, 100, units.TIME),
        default=Omitted(f"{_STEP}"),
        advanced=True,
    )

    may_be_off_center = simulates = True
    too_long_hint = "shorten --duration"
    _dies_to_center: ClassVar[bool] = True
    """Whether its motion dies down onto the center of its figure."""

    def physics(self) -> Physics:
        """Its natural periods, and how well the simulation of its curves kept its energy."""
        machine = self.resolve(USUAL_PEN_WIDTH)
        track = machine.track()
        periods = tuple(machine.mechanism.small_swings.periods.tolist())
        return Physics(periods, track.drift, track.span[1] if track.has_stopped else None)

    @abstractmethod
    def with_parts(self) -> Self:
        """This machine with the parts that were left out filled in."""

    @abstractmethod
    def build_mechanism(self) -> Mechanism:
        """The mechanism, after `with_parts`. One that is not stable at rest is refused."""

    def with_defaults(self) -> Self:
        machine: Self = _cached_with_parts(self.replace(duration=None))
        is_stepless = machine.integrator in FIXED and not machine.step
        return machine.replace(duration=self.duration, step=_STEP if is_stepless else self.step)

    @property
    def _motion_key(self) -> Self:
        """This machine without its duration: all that decides the motion."""
        return self.replace(duration=None).with_defaults()

    @property
    def mechanism(self) -> Mechanism:
        return _cached_mechanism(self._motion_key)

    @property
    def _lift_time(self) -> float:
        return self.wait + (self.duration or 0)

    def cost(self) -> Cost:
        """Fixed steps count as the swings that would be as much work."""
        pace, step = self.mechanism.outlook.pace, self._method.step
        seconds = self.wait + (self.duration or self._capped_duration(_USUAL_BEATS))
        if step and seconds / step > MAX_STEPS:
            raise LimitError(
                f"{step:g} s takes {seconds / step:,.0f} steps to reach {seconds:,.7g} s, and the "
                f"limit is {MAX_STEPS:,}; give a longer step, or {self.too_long_hint}",
                "step",
            )
        if seconds * pace > MAX_SWINGS:
            raise LimitError(
                f"{seconds:,.7g} s is {seconds * pace:,.0f} swings of its fastest motion, at "
                f"{pace:,.5g} Hz, and the limit is {MAX_SWINGS:,}; keep it and any wait under "
                f"{math.floor(MAX_SWINGS / pace * 1000) / 1000:,.6g} s, or slow that motion",
                "wait" if self.wait > seconds / 2 else "duration",
            )
        return Cost(max(seconds * pace, seconds / step / _STEPS_PER_SWING if step else 0), seconds)

    @property
    def _method(self) -> Method:
        step = (self.step or _STEP) if self.integrator in FIXED else None
        return Method(self.integrator, step, self.wait, current_watcher().preview)

    def motion(self) -> Motion:
        method = self._method
        motion = cached_motion((self._motion_key, method), lambda: Motion(self.mechanism, method))
        if not motion.energy > 0:
            raise GearartError(f"nothing sets it moving; {self.no_motion_hint}", self.kind)
        return motion

    def track(self, duration: float | None = None) -> Trajectory:
        """The motion for its own duration, or for another."""
        duration = duration or self.duration
        assert duration
        self.replace(duration=duration).cost()
        track = self.motion().until(self.wait + duration)
        if track.span[0] == track.span[1] and self.wait:
            problem = f"after {self.wait:g} s too little swing is left to move the pen"
            raise GearartError(f"{problem}; give less, or less friction", "wait")
        if track.span[0] == track.span[1]:
            problem = f"{self.mechanism.friction:g} N holds the pen still from the start"
            raise GearartError(f"{problem}; give less, or a larger swing", "friction")
        return track

    @property
    def needs_pen_width(self) -> bool:
        return self.duration is None

    def unused_params(self) -> set[str]:
        return set() if self.integrator in FIXED else {"step"}

    def rough_curves(self) -> tuple[Curve, ...]:
        duration = self.duration or self._least_duration
        return self.with_defaults().replace(duration=duration).build_curves()

    @property
    def _least_duration(self) -> float:
        kicks = (impulse.time - self.wait for impulse in self.mechanism.impulses)
        return max(Seconds.SHORTEST, _FEWEST_BEATS * self.mechanism.outlook.beat) + max([0, *kicks])

    def _capped_duration(self, beats: int) -> float:
        """The seconds that `beats` take, cut short if they would be slow to simulate."""
        _, pace, beat = self.mechanism.outlook
        modest = min(MAX_SWINGS / pace / 10, MAX_STEPS * (self._method.step or math.inf) / 2)
        return max(self._least_duration, min(beats * beat, modest))

    def resolve(self, pen_width: float) -> Self:
        duration = self.duration or self._chosen_duration(pen_width)
        return self.with_defaults().replace(duration=duration)

    def _chosen_duration(self, pen_width: float) -> float:
        horizon = least = self._least_duration
        most = self._capped_duration(_MOST_BEATS)
        while True:
            track = self.track(horizon)
            crowded = time_to_crowd(track.curve(-1), pen_width, self._dies_to_center)
            if track.has_stopped and not (crowded and crowded - self.wait > least):
                return math.ceil((track.span[1] - self.wait) * 1000) / 1000
            if crowded or horizon == most:
                seconds = max(least, crowded - self.wait if crowded else most)
                return float(f"{seconds:.3g}")
            horizon = min(most, 1.15 * horizon + least)

    def build_curves(self) -> tuple[Curve, ...]:
        return tuple(map(self.track().curve, range(len(self.mechanism.pens))))

    def predicted_symmetry(self) -> None:
        return None

    def recipe_phrases(self) -> dict[str, str]:
        return super().recipe_phrases() | ({"step": f"step {self.step:.4g}"} if self.step else {})

    def warnings(self) -> Iterator[Caution]:
        track = self.track()
        if self.step and self.integrator not in FIXED:
            problem = f"{self.step:g} s has no effect on the adaptive solver"
            yield Caution(f"{problem}; give auto, or another --integrator", "step")
        elif self.step and self.duration and self.step > self.duration:
            yield Caution(f"{self.step:g} s is cut to the whole duration; give less", "step")
        is_accurate = self.integrator not in FIXED and not current_watcher().preview
        if is_accurate and track.drift > _MOST_DRIFT:
            problem = f"the solver lost track of {track.drift:.2g} of the energy"
            yield Caution(f"{problem}; shorten it, or enlarge a tiny swing", "duration")
        if track.span[1] < self._lift_time - 0.01 * (self.duration or 0) - Seconds.SHORTEST:
            seconds = track.span[1] - self.wait
            problem = f"friction stops the pen dead after {seconds:.4g} s, not {self.duration:g} s"
            yield Caution(problem, "duration")


@lru_cache(maxsize=4096)
def _cached_with_parts(machine: Simulated) -> Any:
    return machine.with_parts()


@lru_cache(maxsize=256)
def _cached_mechanism(machine: Simulated) -> Mechanism:
    return machine.build_mechanism()
