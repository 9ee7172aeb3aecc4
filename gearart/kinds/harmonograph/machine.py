"""Damped pendulums whose swings add up."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Self

from gearart.errors import GearartError
from gearart.geometry import rotor_sum
from gearart.geometry.curve import Curve, checked_turns, turned
from gearart.geometry.ink import time_to_clot, time_to_fill
from gearart.geometry.rotor_sum import Closure, Rotor
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine, in_module
from gearart.params import ExactField, Field, Model, Omitted, OptionalListField, Part, param, units
from gearart.params.values import Angle, Choice, Exact, Length, Ratio, Real, Seconds, Several

MAX_PENDULUMS = 200
_HALF_LIFE = 24.0  # an estimate: no measured value for a real harmonograph is known to us
_DETUNE = Fraction("0.004")
_NOMINAL_SWING = 55.0
_MOST_IN_RATIO = 1000  # past this, listed frequencies count as detuned, not as a ratio
_SHORTHAND = ("ratio", "mode", "detune", "balance", "phase", "swing")


class Pendulum(Model):
    """One pendulum of a harmonograph. It moves the pen around a shrinking ellipse."""

    swing: Field[float] = param("Amplitude along its axis.", Length(0), usual=(0, 80))
    cross: Field[float] = param(
        "Amplitude across its axis: 0 is lateral, swing is rotary, -swing turns clockwise.",
        Length(-100_000),
        default=0,
        usual=(-80, 80),
    )
    angle: Field[float] = param(
        "Direction of its axis, from 3 o'clock.", Angle(), default=0, usual=(0, 180)
    )
    frequency: ExactField[Fraction] = param(
        "Swings per second.",
        Exact(0.0001, 100_000, units.FREQUENCY),
        default=1,
        usual=(0.5, 5),
        vary_by=0.012,
    )
    phase: Field[float] = param(
        "How far through its swing it starts.", Angle(), default=0, usual=(-180, 180)
    )
    half_life: Field[float | None] = param(
        "Time for its swing to halve.",
        Seconds(endless=True),
        default=Omitted("the harmonograph's"),
        usual=(5, 120),
    )

    def rotors(self) -> tuple[Rotor, Rotor]:
        """An ellipse is two circles that turn opposite ways."""
        axis, phase = turned(self.angle) / 2, turned(self.phase)
        decay = math.log(2) / (self.half_life or _HALF_LIFE)
        return (
            Rotor(axis * (self.swing + self.cross) * phase, self.frequency, decay),
            Rotor(axis * (self.swing - self.cross) / phase, -self.frequency, decay),
        )


_PENDULUM = Part(Pendulum, "KEY=VALUE,...", "swing=50mm,frequency=1.5")


class Harmonograph(Machine):
    """Pendulums that swing the pen as they die down.

    Name a musical interval with ratio, mode and detune, or list the pendulums one by one.
    """

    kind = "harmonograph"

    pendulums: OptionalListField[Pendulum] = param(
        "The pendulums, by swing, cross, angle, frequency, phase and half_life.",
        Several(_PENDULUM, 1, MAX_PENDULUMS, repeated=True),
        default=Omitted("two, tuned to the ratio"),
        flag="pendulum",
        replaces=(*_SHORTHAND, "half_life"),
    )
    ratio: Field[tuple[int, int] | None] = param(
        "The two frequencies. The slower is 1 Hz.",
        Ratio(_MOST_IN_RATIO, "3:2"),
        default=Omitted("3:2"),
    )
    mode: Field[str | None] = param(
        "Swing at right angles, or circle the same way, or circle opposite ways.",
        Choice("lateral", "concurrent", "counter"),
        default=Omitted("counter"),
    )
    detune: ExactField[Fraction | None] = param(
        "The faster pendulum runs fast by this fraction, which makes the figure drift.",
        Exact(-0.5, 0.5),
        default=Omitted(f"{float(_DETUNE)}; 0 if undamped"),
        usual=(-0.02, 0.02),
    )
    balance: Field[float | None] = param(
        "The faster pendulum's swing over the slower one's.",
        Real(0, 100),
        default=Omitted("to suit the ratio and mode"),
        usual=(0.2, 1.5),
    )
    phase: Field[float | None] = param(
        "How far through its swing the faster pendulum starts.",
        Angle(),
        default=Omitted("to suit the ratio and mode"),
        usual=(-180, 180),
        in_parts=True,
    )
    swing: Field[float | None] = param(
        "The slower pendulum's amplitude, which sets the true size.",
        Length(0.001, 1000),
        default=Omitted("fill the page"),
        usual=(20, 80),
        vary_by=0,
        in_parts=True,
    )
    half_life: Field[float | None] = param(
        "Time for the swing to halve; inf for no damping.",
        Seconds(endless=True),
        default=Omitted(f"{_HALF_LIFE:g}"),
        usual=(5, 120),
        in_parts=True,
    )
    duration: Field[float | None] = param(
        "How long the pen stays down.",
        Seconds(),
        default=Omitted("until it closes, or before ink clots the center"),
        usual=(10, 300),
        adds_ink=True,
    )

    too_long_hint = "shorten --duration"

    scene = in_module("scene")
    propose = in_module("explore")

    def check_values(self) -> None:
        if self.pendulums is None:
            return
        unused = self.unused_params()
        for name, value in self.to_table().items():
            if name in unused:
                problem = f"{value} has no effect beside a list of pendulums"
                remedy = "set it in the pendulums, or remove one of the two"
                raise GearartError(f"{problem}; {remedy}", name)

    @property
    def has_size(self) -> bool:
        return self.pendulums is not None or self.swing is not None

    @property
    def needs_pen_width(self) -> bool:
        return self.duration is None

    def unused_params(self) -> set[str]:
        if not self.pendulums:
            return set()
        return {*_SHORTHAND, *(["half_life"] if all(p.half_life for p in self.pendulums) else ())}

    def rough_curves(self) -> tuple[Curve, ...]:
        return self._with_duration(time_to_fill, USUAL_PEN_WIDTH).build_curves()

    def resolve(self, pen_width: float) -> Self:
        return self._with_duration(time_to_clot, pen_width)

    def _with_duration(
        self, end_time: Callable[[list[Rotor], float], float], pen_width: float
    ) -> Self:
        tuned = self.with_defaults()
        if tuned.duration is not None:
            return tuned
        rotors, repeat = tuned.rotors, tuned.closure
        if repeat:
            swings = repeat.period * max(map(abs, rotor_sum.moving_speeds(rotors)), default=0)
            if not tuned.detune and swings <= _MOST_IN_RATIO:
                return tuned
        duration = max(Seconds.SHORTEST, float(f"{end_time(rotors, pen_width):.3g}"))
        if repeat and repeat.period <= duration:
            duration = math.nextafter(float(repeat.period), math.inf)
        return tuned.replace(duration=duration)

    def with_defaults(self) -> Self:
        half_life = self.half_life or _HALF_LIFE
        if self.pendulums:
            pendulums = [p.replace(half_life=p.half_life or half_life) for p in self.pendulums]
            return self.replace(pendulums=pendulums, half_life=None)
        ratio, mode = self.ratio or (3, 2), self.mode or "counter"
        slow, fast = (term // math.gcd(*ratio) for term in sorted(ratio))
        cusps = slow / fast
        balances = {"lateral": 1, "concurrent": min(0.85, cusps**0.5), "counter": 0.68 * cusps}
        usual = {
            "ratio": ratio,
            "mode": mode,
            "half_life": half_life,
            "detune": _DETUNE if half_life < math.inf else 0,
            # Circling pendulums make cusps at slow / fast. Concurrent ones need more for their
            # inner loops; counter ones keep round petals and an open center with less.
            "balance": float(f"{balances[mode]:.2g}"),
            # In step, lateral pendulums would retrace one open arc.
            "phase": round(90 / slow, 3) if mode == "lateral" else 0,
        }
        return self.replace(**{name: v for name, v in usual.items() if vars(self)[name] is None})

    def expand(self, name: str) -> dict[str, object]:
        if name != "pendulums":
            return super().expand(name)
        pendulums = self.with_defaults().interval_pendulums()
        return dict.fromkeys(self.params[name].replaces) | {name: pendulums}

    def interval_pendulums(self) -> tuple[Pendulum, Pendulum]:
        """The two pendulums that ratio, mode and the rest stand for, after `with_defaults`."""
        assert self.ratio and self.detune is not None and self.balance is not None
        small = self.balance * (big := self.swing or _NOMINAL_SWING)
        slow = Pendulum(swing=big, angle=90, half_life=self.half_life)
        frequency = Fraction(max(self.ratio), min(self.ratio)) * (1 + self.detune)
        fast = slow.replace(swing=small, frequency=frequency, phase=self.phase)
        if self.mode != "lateral":
            way = 1 if self.mode == "concurrent" else -1
            return slow.replace(cross=big), fast.replace(cross=way * small)
        # The first term of the ratio swings from side to side.
        if self.ratio[0] < self.ratio[1]:
            return slow.replace(angle=0), fast
        return slow, fast.replace(angle=0)

    @property
    def rotors(self) -> list[Rotor]:
        pendulums = self.pendulums or self.interval_pendulums()
        return rotor_sum.merged(rotor for pendulum in pendulums for rotor in pendulum.rotors())

    @property
    def closure(self) -> Closure | None:
        rotors = self.rotors
        return None if any(r.decay for r in rotors) else rotor_sum.sum_closure(rotors)

    def build_curves(self) -> tuple[Curve, ...]:
        rotors, repeat = self.rotors, self.closure
        duration = self.duration or math.inf
        closed = repeat is not None and repeat.period <= duration
        end = repeat.period if repeat and closed else duration
        pace = max((abs(rotor.speed) for rotor in rotors), default=Fraction(0))
        turns = checked_turns(pace * end, "duration", self.too_long_hint)
        symmetry = repeat.symmetry if repeat and closed else None
        path = rotor_sum.rotor_path(rotors)
        return (Curve(path, (0.0, float(end)), turns, closed, symmetry=symmetry),)

    @property
    def apparent_symmetry(self) -> int | None:
        tuned = self.with_defaults()
        if not tuned.ratio or tuned.mode == "lateral" or tuned.half_life == math.inf:
            return None
        a, b = (term // math.gcd(*tuned.ratio) for term in tuned.ratio)
        return a + b if tuned.mode == "counter" else abs(a - b)

    def short_label(self) -> str:
        if self.pendulums:
            return " ".join(f"{float(p.frequency):g}" for p in self.pendulums[:4]) + " Hz"
        return "{}:{} {}".format(*self.ratio or (3, 2), self.mode or "")

    def recipe_phrases(self) -> dict[str, str]:
        phrases = super().recipe_phrases()
        if self.pendulums and len(self.pendulums) <= 6:
            frequencies = ", ".join(f"{float(p.frequency):g}" for p in self.pendulums)
            phrases["pendulums"] = f"pendulums at {frequencies} Hz"
        return phrases

    def warnings(self) -> Iterator[Caution]:
        repeat = self.closure
        if repeat and self.duration and repeat.period < self.duration * (1 - 1e-9):
            problem = f"the figure closes after {float(repeat.period):g} s, not {self.duration:g} s"
            yield Caution(f"{problem}, and is drawn once", "duration")
