"""Least squares between a roll and a trail.

Each point is matched to the curve in the order of drawing. The nearest line would not do: in a
dense figure, some line is near to everything.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Points, Reals, distances_along
from .guesses import Guess
from .roll import Roll
from .sampling import SampledStroke

_PER_BEAT = 24  # samples of the trail in a rough fit
_ROUGH_STEPS, _FINE_STEPS = 20, 12
_MOST_POINTS = 1500
_SEARCHES = np.linspace(-1, 1, 25) / 4, np.linspace(-1, 1, 9) / 48  # in beats
_NUDGE = 1e-5
_STRIDE = 2  # beats over which distance along the line can be trusted
_DETOUR = 0.05  # how much a miss along the line counts, beside one across it
_TIP = 0.06  # of the usual speed
_BATCH = 4096
_SLOW_SHARE = 0.1


class Fit(NamedTuple):
    """Points of a trail, with the time at which a roll passes each."""

    roll: Roll
    points: Points
    times: Reals

    @property
    def lobes(self) -> float:
        return float(np.ptp(self.times)) / math.tau

    def misses(self) -> Reals:
        """How far each point is to the left of the curve."""
        return np.asarray(((self.points - self.roll.at(self.times)) / self._motion()[0]).imag)

    def worst(self) -> float:
        return float(np.abs(self.points - self.roll.at(self.times)).max())

    def rms(self) -> float:
        return float(np.sqrt(np.mean(self.misses() ** 2)))

    def jitter(self) -> float:
        """The part of the rms that changes from each point to the next."""
        return float(np.sqrt(np.mean(np.diff(self.misses(), 2) ** 2) / 6))

    def has_pattern(self, grain: float) -> bool:
        """Whether a spiro's misses come back on each lobe, alike on both its sides.

        Those of another shape do, mostly once or twice. Jitter does not, even if it has been
        smoothed, and coarse Beziers ripple faster.
        """
        some = self.sample()
        angles, misses = (some.times + self.roll.pen)[:, None] * np.arange(1, 9), some.misses()

        def share(waves: Reals) -> float:
            return float(np.mean((waves @ np.linalg.lstsq(waves, misses, rcond=1e-3)[0]) ** 2))

        chance = np.mean([share(np.sin(angles)), share(np.cos(angles + angles[:, :1] / 2))])
        repeating, slow = share(np.cos(angles)), share(np.cos(angles[:, :2]))
        return bool(repeating > 3 * chance + grain**2 and slow > _SLOW_SHARE * repeating)

    def sample(self) -> "Fit":
        if len(self.points) <= _MOST_POINTS:
            return self
        some = np.random.default_rng(0).choice(len(self.points), _MOST_POINTS, replace=False)
        return Fit(self.roll, self.points[some], self.times[some])

    def matched(self) -> "Fit":
        return self._replace(times=nearest_times(self.roll, self.points, self.times))

    def fitted(self, names: Sequence[str], rounds: int = 3) -> "Fit":
        """With these values at their best."""
        some = self.sample()
        for _ in range(rounds):
            before = some.rms()
            best = _solved(some.roll.values(names), some.errors(names), _FINE_STEPS)
            some = some._replace(roll=some.roll.with_values(names, best)).matched()
            if 0.995 * before < some.rms():
                break
        is_all = len(some.points) == len(self.points)
        return some if is_all else self._replace(roll=some.roll).matched()

    def play(self, names: Sequence[str]) -> dict[str, float]:
        """How far each value can go, the others following, for each unit of rms that it adds."""
        errors, values = self.sample().errors(names), np.array(self.roll.values(names))
        nudged = values + 1e-7 * np.eye(len(names))
        slopes = (np.array([*map(errors, nudged)]) - errors(values)) / 1e-7
        sizes = np.sqrt(np.mean(slopes**2, axis=1)) + 1e-12
        slopes /= sizes[:, None]
        spread = np.linalg.inv(slopes @ slopes.T / slopes.shape[1] + 1e-12 * np.eye(len(names)))
        return dict(zip(names, (np.sqrt(np.abs(np.diag(spread))) / sizes).tolist(), strict=True))

    def _motion(self) -> tuple[Points, Reals]:
        """The pen's heading and speed."""
        moves = self.roll.at(self.times + _NUDGE) - self.roll.at(self.times - _NUDGE)
        return np.exp(1j * np.angle(moves)), np.abs(moves)

    def errors(self, names: Sequence[str]) -> Callable[[Reals], Reals]:
        """Across the line. At a tip, where the pen all but stops, falling short counts too."""
        (roll, points, times), (headings, speeds) = self, self._motion()
        tips = speeds < _TIP * np.median(speeds)

        def errors(values: Reals) -> Reals:
            misses = (points - roll.with_values(names, values).at(times)) / headings
            return np.append(misses.imag, misses.real[tips])

        return errors


class Rough(NamedTuple):
    """A roll that is fitted to the middle of a trail, length for length."""

    guess: Guess
    half: float
    """How far along the trail that goes, each way."""
    stretch: float
    """The curve's length over the trail's, which chords and smoothing have cut short."""
    rms: float


def roughly(guess: Guess, trail: SampledStroke) -> Rough:
    """It needs no matching of points, and so finds its way from far off."""
    roll, pace = guess
    slowest = min(roll.inner, 1 - roll.inner) if roll.drive else 1
    half = float(np.clip(1 / slowest, 2 if roll.drive else 1.5, 10)) * math.tau / abs(pace)
    half = half if trail.closed else min(half, trail.length / 2)
    count = int(_PER_BEAT * max(2, 2 * half * abs(pace) / roll.beat))
    shares = np.linspace(-1, 1, count)
    points, steps = trail.at(shares * half), np.linspace(-1, 1, 3 * count // 2)
    names = (*roll.free, *roll.ratios, "pen")

    def laid(values: Reals) -> tuple[Reals, Points]:
        times = values[-1] * half * pace * steps
        line = roll.with_values(names, values[:-1]).at(times)
        along = distances_along(line)
        places = along[-1] * (shares + 1) / 2
        return np.interp(places, along, times), np.asarray(np.interp(places, along, line))

    def errors(values: Reals) -> Reals:
        return np.asarray((laid(values)[1] - points).view(np.float64))

    best = _solved([*roll.values(names), 1], errors, _ROUGH_STEPS)
    fitted = roll.with_values(names, best[:-1]).started_at(np.interp(0, shares, laid(best)[0]))
    rms = float(np.sqrt(2 * np.mean(errors(best) ** 2)))
    pace *= best[-1]
    stretch = distances_along(fitted.at(half * pace * steps))[-1] / (2 * half)
    return Rough(Guess(fitted, pace), half, float(stretch), rms)


def walked(roll: Roll, pace: float, points: Points, places: Reals, time: float) -> Reals:
    """The times of points that lie `places` further along than the curve is at `time`.

    The places rise from 0, and `pace` is the time for each unit of them. The walk goes in
    strides, each from where the last one found the points to be.
    """
    found, first, place, way = [np.zeros(0)], 0, 0.0, math.copysign(1, pace)
    while first < len(points):
        stride = max(_STRIDE * roll.beat / abs(pace), places[first] - place)
        last = int(
            np.clip(np.searchsorted(places, place + stride), first + 1, first + _BATCH // 16)
        )
        beats = min(3 * stride * abs(pace) / roll.beat, 100)
        times = time + way * roll.beat * np.arange(-0.1, beats, 1 / 48)
        line, own = roll.at(times), places[first:last] - place
        along = distances_along(line)
        along -= np.interp(way * time, way * times, along)
        count = max(3, int(np.searchsorted(along, 1.2 * own[-1])) + 12)
        detours = _DETOUR * np.abs(along[: count - 1, None] - own).T[:, : len(line) - 1]
        rough = _nearest(line[:count] - points[first:last, None], times[:count], detours)
        found.append(nearest_times(roll, points[first:last], rough, _SEARCHES[1:]))
        tail = slice(-max(1, len(own) // 3), None)
        slip = np.median(np.interp(way * found[-1][tail], way * times, along) - own[tail])
        time, place, first = float(np.interp(own[-1] + slip, along, times)), places[last - 1], last
    return np.concatenate(found)


def nearest_times(
    roll: Roll, points: Points, times: Reals, searches: Sequence[Reals] = _SEARCHES
) -> Reals:
    """When the curve is nearest to each point, within a quarter of a beat of `times`."""
    found = times.copy()
    for first in range(0, len(points), _BATCH):
        own = slice(first, first + _BATCH)
        for steps in (search * roll.beat for search in searches):
            found[own] += _nearest(roll.at(found[own, None] + steps) - points[own, None], steps)
    return found


def _nearest(lines: Points, times: Reals, handicaps: Reals | float = 0) -> Reals:
    """When each row, which has a vertex at each of the even `times`, is nearest to 0."""
    starts, moves = lines[:, :-1], np.diff(lines)
    shares = (-(starts * moves.conj()).real / np.maximum(np.abs(moves) ** 2, 1e-200)).clip(0, 1)
    best = (np.abs(starts + shares * moves) + handicaps).argmin(axis=1)
    return np.asarray(times[best] + shares[np.arange(len(best)), best] * (times[1] - times[0]))


def _solved(start: Sequence[float], errors: Callable[[Reals], Reals], steps: int) -> Reals:
    from scipy.optimize import leastsq

    # MINPACK sizes its steps by the values themselves, and many here are near 0.
    shift, most = 1 - np.array(start), steps * (len(start) + 1)

    def shifted(values: Reals, /, *args: object, **more: object) -> Reals:
        return errors(values - shift)

    found = leastsq(shifted, [1.0] * len(start), full_output=True, maxfev=most, ftol=1e-4)
    return np.asarray(found[0] - shift)
