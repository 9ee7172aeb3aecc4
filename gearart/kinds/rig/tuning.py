"""Sliding a rig's weights along their rods until its frequencies are in a ratio."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError
from .dynamics import Pendulums, bare_rig, check_balance
from .pendulums import RigPendulum

CLEARANCE = 25.0  # mm from a weight's center to the pivot, a part or the rod's end; an estimate
_SLOWEST = 0.25  # of a pendulum's top frequency; any slower, and it is all but top-heavy
_SAMPLES = 13  # places tried along a rod
_TOLERANCE = 1e-5  # of a ratio, which weights placed to 0.01 mm can meet
_SIMPLE = sorted({Fraction(a, b) for a in range(1, 11) for b in range(1, 12 - a)})


class Slider(NamedTuple):
    """A weight, and how far below the pivot it can be clamped."""

    part: int
    least: float
    most: float


def sliding_weight(pendulum: RigPendulum) -> Slider | None:
    parts = pendulum.parts
    weights = [(n, p) for n, p in enumerate(parts) if p.shape != "rod"]
    free = [n for n, p in weights if p.at > 0 and p.slides is not False]
    if not free or not pendulum.rod_ends:
        return None
    index = max(free, key=lambda n: (bool(parts[n].slides), parts[n].mass))
    top, foot = pendulum.rod_ends
    at, others = parts[index].at, [p.at for _, p in weights]
    top = max(0, top, *(other for other in others if other < at))
    foot = min([foot, *(other for other in others if other > at)])
    return Slider(index, min(at, top + CLEARANCE), max(at, foot - CLEARANCE))


def _weight_at(pendulum: RigPendulum, at: float) -> RigPendulum:
    weight = sliding_weight(pendulum)
    assert weight
    parts = [*pendulum.parts]
    parts[weight.part] = parts[weight.part].replace(at=float(at))
    return pendulum.replace(parts=parts)


def _moved(rig: Pendulums, index: int, at: float) -> Pendulums:
    return (*rig[:index], _weight_at(rig[index], at), *rig[index + 1 :])


def own_rate(pendulum: RigPendulum) -> float:
    """Its angular frequency on a fixed pivot: a gimbal's mean, and negative if top-heavy."""
    alone = pendulum.replace(hangs_from=None, hangs_at=None)
    square = float(bare_rig([alone])[0].small_swings.modes[0].mean())
    return math.copysign(math.sqrt(abs(square)), square)


def own_period(pendulum: RigPendulum) -> float:
    return math.tau / own_rate(pendulum)


def are_coupled(pendulums: Pendulums) -> bool:
    return any(pendulum.hangs_from for pendulum in pendulums)


def _sides(pendulums: Pendulums) -> tuple[list[int], list[int]]:
    """The pendulums that a ratio's first term and its second stand for."""
    paper, pen = ([n for n, p in enumerate(pendulums) if p.carries == c] for c in ("paper", "pen"))
    return (paper, pen) if paper else (pen[:1], pen[1:])


def frequency_ratio(pendulums: Pendulums) -> float | None:
    """The ratio of frequencies in small swings, or None if there are not two to compare."""
    if are_coupled(pendulums):
        squares = bare_rig(pendulums)[0].small_swings.modes[0]
        is_whole = sum(not pendulum.hangs_from for pendulum in pendulums) == 1
        return math.sqrt(squares[-1] / squares[0]) if is_whole and squares[0] > 0 else None
    rates = [[own_rate(pendulums[n]) for n in side] for side in _sides(pendulums)]
    return float(np.mean(rates[0]) / np.mean(rates[1])) if all(rates) else None


def nearest_simple(ratio: float) -> tuple[int, int]:
    return min(_SIMPLE, key=lambda simple: abs(simple / ratio - 1)).as_integer_ratio()


def tuned(pendulums: Pendulums, ratio: tuple[int, int] | None, detune: float) -> Pendulums:
    """The pendulums with their weights slid to `ratio`, or else to the nearest simple one."""
    before = bare_rig(pendulums)[0]
    check_balance(pendulums, before)
    for number, pendulum in enumerate(pendulums, 1):
        for problem, field in pendulum.parts_off_rod():
            raise GearartError(problem, f"pendulums.{number}.{field}")
    if (now := frequency_ratio(pendulums)) is None:
        raise GearartError(
            "needs two frequencies to compare: give the pen and the paper a pendulum each, or "
            "the pen two, or hang all the pendulums from the first",
            "ratio" if ratio else "detune",
        )
    a, b = ratio = ratio or nearest_simple(now)
    is_coupled = are_coupled(pendulums)
    if is_coupled:
        a, b = max(ratio), min(ratio)
    target = a / b * (1 + detune) ** (1 if a >= b else -1)
    rig = _Coupled(pendulums) if is_coupled else _Uncoupled(pendulums)
    if (found := rig.nearest(target)) is None:
        raise _out_of_reach(ratio, detune, rig.reach())

    # Starting speeds follow the frequencies, so that a circle stays a circle.
    count = len(before.places)
    ahead = np.linalg.solve(before.small_swings.to_speeds, np.degrees(before.start[count:]))
    speeds = iter(np.round(bare_rig(found)[0].small_swings.to_speeds @ ahead, 4).tolist())
    return [p.replace(**{name: next(speeds) for _, name in p.axes}) for p in found]


def _out_of_reach(
    ratio: tuple[int, int], detune: float, ends: tuple[float, float] | None
) -> GearartError:
    low, high = ends or (0, 0)
    asked = "{}:{}".format(*ratio) + (f" detuned by {detune:g}" if detune else "")
    simple = [f"{r.numerator}:{r.denominator}" for r in _SIMPLE if low <= r <= high]
    remedy = "use a longer rod"
    if not ends:
        reach = "the two that carry the pen cannot be brought to one frequency"
    elif high - low < _TOLERANCE:
        reach = f"the ratio is {low:.4f}:1, and no weight has a rod to slide on"
        remedy = "list a rod among the parts"
    else:
        reach = f"the weights can give {low:.3f}:1 to {high:.3f}:1"
    others = f"give one of {', '.join(simple)}, or " if simple else ""
    problem = f"{asked} is out of reach of these rods: {reach}"
    return GearartError(f"{problem}; {others}{remedy}", "ratio")


class _Stretch(NamedTuple):
    """A length of rod along which a pendulum only gets faster."""

    places: tuple[float, float]
    slowest: float
    fastest: float


def _stretches(pendulum: RigPendulum) -> list[_Stretch]:
    """The two stretches of its rod, the one that the weight is on first. Raising a weight speeds
    a pendulum up until, near the pivot, the rest of its inertia takes over."""
    from scipy.optimize import brentq, minimize_scalar

    now = own_rate(pendulum)
    if not (weight := sliding_weight(pendulum)):
        return [_Stretch((0, 0), now, now)]

    def rate(at: float) -> float:
        return own_rate(_weight_at(pendulum, at))

    fastest = minimize_scalar(lambda at: -rate(at), bounds=weight[1:], options={"xatol": 0.05})
    peak = float(fastest.x)
    top, slowest = weight.least, min(now, _SLOWEST * rate(peak))
    if rate(top) < slowest:
        top = brentq(lambda at: rate(at) - slowest, top, peak)
    both = [_Stretch((end, peak), *sorted(map(rate, (end, peak)))) for end in (weight.most, top)]
    return both if pendulum.parts[weight.part].at >= peak - 0.1 else both[::-1]


class _Uncoupled:
    """Pendulums on pivots of their own. The slower side stays as it is, if it can."""

    def __init__(self, pendulums: Pendulums) -> None:
        self._pendulums, self._sides = pendulums, _sides(pendulums)
        self._stretches = {n: _stretches(pendulums[n]) for side in self._sides for n in side}

    def _ranges(self, stretches: int) -> Iterator[tuple[float, float]]:
        """The rates that all of each side can have, on their first so many stretches."""
        for side in self._sides:
            own = [self._stretches[n][:stretches] for n in side]
            yield (
                max(min(stretch.slowest for stretch in some) for some in own),
                min(max(stretch.fastest for stretch in some) for some in own),
            )

    def reach(self) -> tuple[float, float] | None:
        """The range of ratios, or None if the pendulums of one side share no rate."""
        (low, high), (other_low, other_high) = self._ranges(2)
        is_split = max(low / high, other_low / other_high) > 1 + _TOLERANCE
        return None if is_split else (low / other_high, high / other_low)

    def nearest(self, target: float) -> Pendulums | None:
        first, second = (own_rate(self._pendulums[side[0]]) for side in self._sides)
        for stretches in (1, 2):
            (low, high), (other_low, other_high) = self._ranges(stretches)
            low, high = max(low / target, other_low), min(high / target, other_high)
            if low <= high * (1 + _TOLERANCE):
                rate = min(max(second if target >= 1 else first / target, low), high)
                tuned = [*self._pendulums]
                for side, aim in zip(self._sides, (rate * target, rate), strict=True):
                    for index in side:
                        tuned[index] = self._at_rate(index, aim)
                return tuned
        return None

    def _at_rate(self, index: int, rate: float) -> RigPendulum:
        from scipy.optimize import brentq

        pendulum = self._pendulums[index]
        if not sliding_weight(pendulum) or abs(own_rate(pendulum) / rate - 1) < _TOLERANCE / 10:
            return pendulum
        places, slowest, fastest = min(
            self._stretches[index],
            key=lambda s: max(s.slowest / rate, rate / s.fastest, 1 + _TOLERANCE),
        )
        aim = min(max(rate, slowest), fastest)
        at = brentq(lambda at: own_rate(_weight_at(pendulum, at)) - aim, *places, xtol=1e-4)
        return _weight_at(pendulum, round(at, 2))


class _Coupled:
    """Pendulums that hang from one another. One weight moves, if one is enough."""

    def __init__(self, pendulums: Pendulums) -> None:
        self._pendulums = tuple(pendulums)
        self._ratio = cache(lambda rig: frequency_ratio(rig) or math.nan)
        self._sliders = {n: found for n, p in enumerate(pendulums) if (found := sliding_weight(p))}

    def _scan(self, rig: Pendulums, index: int) -> dict[float, float]:
        """The ratio with one weight at each of some places. NaN is top-heavy."""
        part, least, most = self._sliders[index]
        places = sorted({*np.linspace(least, most, _SAMPLES).tolist(), rig[index].parts[part].at})
        return {at: self._ratio(_moved(rig, index, at)) for at in places}

    def _approaches(self, target: float) -> Iterator[Pendulums]:
        """The rig as it is, then with each weight in turn put where it comes nearest."""
        rig: Pendulums = self._pendulums
        yield rig
        for index in [*self._sliders] * 2:
            misses = {at: abs(ratio - target) for at, ratio in self._scan(rig, index).items()}
            best = min(misses, key=lambda at: np.nan_to_num(misses[at], nan=np.inf))
            rig = _moved(rig, index, best)
            yield rig

    def reach(self) -> tuple[float, float]:
        low, high = (self._ratio([*self._approaches(far)][-1]) for far in (0, 1e6))
        return low, high

    def nearest(self, target: float) -> Pendulums | None:
        for rig in self._approaches(target):
            if abs(self._ratio(rig) / target - 1) < _TOLERANCE:
                return rig
            for index in self._sliders:
                if (at := self._crossing(rig, index, target)) is not None:
                    return [*_moved(rig, index, round(at, 2))]
        return None

    def _crossing(self, rig: Pendulums, index: int, target: float) -> float | None:
        from scipy.optimize import brentq

        scan, now = self._scan(rig, index), rig[index].parts[self._sliders[index].part].at
        gaps = [(a, b) for a, b in pairwise(scan) if (scan[a] - target) * (scan[b] - target) <= 0]
        if not gaps:
            return None
        gap = min(gaps, key=lambda gap: abs(sum(gap) / 2 - now))
        at = brentq(lambda at: self._ratio(_moved(rig, index, at)) - target, *gap, xtol=1e-3)
        return float(at)
