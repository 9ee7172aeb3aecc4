"""Fitting a gear model to a sampled path by least squares.

Each point is matched to the curve in the order of drawing. The nearest line would not do: in a
dense figure, some line is near to everything.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Points, Reals, distances_along
from gearart.geometry.segments import nearest_shares
from .guesses import Guess
from .model import GearModel
from .sampling import SampledPath

_SAMPLES_PER_PERIOD = 24  # in a rough fit
_MOST_POINTS = 1500
_SEARCHES = np.linspace(-1, 1, 25) / 4, np.linspace(-1, 1, 9) / 48  # in periods
_STRIDE = 2  # periods over which distance along the line can be trusted
_ALONG_WEIGHT = 0.05  # how much a miss along the line counts, beside one across it
_TIP_SPEED = 0.06  # of the usual speed
_BATCH = 4096


class Fit(NamedTuple):
    """Points of a path, with the time at which a model passes each."""

    model: GearModel
    points: Points
    times: Reals
    most_independent: int = _MOST_POINTS
    """How many of its misses can count as separate measurements."""

    @property
    def independent(self) -> int:
        return min(len(self.points), self.most_independent)

    @property
    def lobes(self) -> float:
        return float(np.ptp(self.times)) / math.tau

    def misses(self) -> Reals:
        """How far each point is to the left of the curve."""
        return np.asarray(((self.points - self.model.at(self.times)) / self._motion()[0]).imag)

    def worst(self) -> float:
        return float(np.abs(self.points - self.model.at(self.times)).max())

    def rms(self) -> float:
        return float(np.sqrt(np.mean(self.misses() ** 2)))

    def jitter(self) -> float:
        """The part of the rms that changes from each point to the next."""
        return float(np.sqrt(np.mean(np.diff(self.misses(), 2) ** 2) / 6))

    def has_pattern(self, noise: float) -> bool:
        """Whether a spiro's misses come back on each lobe, alike on both its sides.

        Those of another shape do, mostly once or twice. Jitter does not, even if it has been
        smoothed, and coarse Beziers ripple faster.
        """
        some = self.sample()
        angles, misses = (some.times + self.model.pen)[:, None] * np.arange(1, 9), some.misses()

        def share(waves: Reals) -> float:
            return float(np.mean((waves @ np.linalg.lstsq(waves, misses, rcond=1e-3)[0]) ** 2))

        chance = np.mean([share(np.sin(angles)), share(np.cos(angles + angles[:, :1] / 2))])
        repeating, slow = share(np.cos(angles)), share(np.cos(angles[:, :2]))
        return bool(repeating > 3 * chance + noise**2 and slow > 0.1 * repeating)

    def sample(self) -> "Fit":
        if len(self.points) <= _MOST_POINTS:
            return self
        some = np.random.default_rng(0).choice(len(self.points), _MOST_POINTS, replace=False)
        return self._replace(points=self.points[some], times=self.times[some])

    def fitted(self, names: Sequence[str], rounds: int = 3) -> "Fit":
        """The fit with the named parameters optimized."""
        some = self.sample()
        for _ in range(rounds):
            before = some.rms()
            best = _least_squares(some.model.values(names), some.errors(names), steps=12)
            some = some.matched_to(some.model.with_values(names, best))
            if 0.995 * before < some.rms():
                break
        return some if len(some.points) == len(self.points) else self.matched_to(some.model)

    def matched_to(self, model: GearModel) -> "Fit":
        return self._replace(model=model, times=nearest_times(model, self.points, self.times))

    def with_slack(self, slack: float) -> "Fit":
        """Matched again, since a curve's time runs differently with slack than without."""
        return self.matched_to(self.model._replace(slack=slack))

    def uncertainties(self, names: Sequence[str]) -> dict[str, float]:
        """How far each parameter can move, with the others refitted, per unit of added rms."""
        slopes = self.sample().slopes(names)
        sizes = np.sqrt(np.mean(slopes**2, axis=1)) + 1e-12
        slopes /= sizes[:, None]
        spread = np.linalg.inv(slopes @ slopes.T / slopes.shape[1] + 1e-12 * np.eye(len(names)))
        return dict(zip(names, (np.sqrt(np.abs(np.diag(spread))) / sizes).tolist(), strict=True))

    def slopes(self, names: Sequence[str]) -> Reals:
        """For each parameter, how fast each of `errors` changes with it."""
        errors, values = self.errors(names), np.array(self.model.values(names))
        nudged = values + 1e-7 * np.eye(len(names))
        return np.asarray((np.array([*map(errors, nudged)]) - errors(values)) / 1e-7)

    def _motion(self) -> tuple[Points, Reals]:
        """The pen's heading and speed."""
        moves = self.model.at(self.times + 1e-5) - self.model.at(self.times - 1e-5)
        return np.exp(1j * np.angle(moves)), np.abs(moves)

    def errors(self, names: Sequence[str]) -> Callable[[Reals], Reals]:
        """The residuals across the line, and also along it at tips, where the pen nearly stops."""
        (model, points, times, _), (headings, speeds) = self, self._motion()
        tips = speeds < _TIP_SPEED * np.median(speeds)

        def errors(values: Reals) -> Reals:
            misses = (points - model.with_values(names, values).at(times)) / headings
            return np.append(misses.imag, misses.real[tips])

        return errors


class RoughFit(NamedTuple):
    """A model fitted to the middle of a path, at equal arc lengths."""

    guess: Guess
    half: float
    """The arc length that is covered on each side of the middle."""
    stretch: float
    """The curve's length over the path's, which chords and smoothing have cut short."""
    rms: float


def rough_fit(guess: Guess, path: SampledPath) -> RoughFit:
    """Needs no matching of points, and so converges from a poor guess."""
    model, pace = guess
    slowest = min(model.inner, 1 - model.inner) if model.drive else 1
    half = float(np.clip(1 / slowest, 2 if model.drive else 1.5, 10)) * math.tau / abs(pace)
    half = half if path.closed else min(half, path.length / 2)
    count = int(_SAMPLES_PER_PERIOD * max(2, 2 * half * abs(pace) / model.period))
    shares = np.linspace(-1, 1, count)
    points, steps = path.at(shares * half), np.linspace(-1, 1, 3 * count // 2)
    names = (*model.free, *model.ratios, "pen")

    def resampled(values: Reals) -> tuple[Reals, Points]:
        times = values[-1] * half * pace * steps
        line = model.with_values(names, values[:-1]).at(times)
        along = distances_along(line)
        places = along[-1] * (shares + 1) / 2
        return np.interp(places, along, times), np.asarray(np.interp(places, along, line))

    def errors(values: Reals) -> Reals:
        return np.asarray((resampled(values)[1] - points).view(np.float64))

    best = _least_squares([*model.values(names), 1], errors, steps=20)
    middle = np.interp(0, shares, resampled(best)[0])
    fitted = model.with_values(names, best[:-1]).started_at(middle)
    rms = float(np.sqrt(2 * np.mean(errors(best) ** 2)))
    pace *= best[-1]
    stretch = distances_along(fitted.at(half * pace * steps))[-1] / (2 * half)
    return RoughFit(Guess(fitted, pace), half, float(stretch), rms)


def times_along(model: GearModel, pace: float, points: Points, places: Reals, time: float) -> Reals:
    """The times of points that lie `places` further along than the curve is at `time`.

    The places rise from 0, and `pace` is the time for each unit of them. The walk goes in
    strides, each from where the last one found the points to be.
    """
    found, first, place, way = [np.zeros(0)], 0, 0.0, math.copysign(1, pace)
    while first < len(points):
        stride = max(_STRIDE * model.period / abs(pace), places[first] - place)
        last = int(np.searchsorted(places, place + stride).clip(first + 1, first + _BATCH // 16))
        periods = min(3 * stride * abs(pace) / model.period, 100)
        times = time + way * model.period * np.arange(-0.1, periods, 1 / 48)
        line, own = model.at(times), places[first:last] - place
        along = distances_along(line)
        along -= np.interp(way * time, way * times, along)
        count = max(3, int(np.searchsorted(along, 1.2 * own[-1])) + 12)
        penalties = _ALONG_WEIGHT * np.abs(along[: count - 1, None] - own).T[:, : len(line) - 1]
        rough = _nearest(line[:count] - points[first:last, None], times[:count], penalties)
        found.append(nearest_times(model, points[first:last], rough, _SEARCHES[1:]))
        tail = slice(-max(1, len(own) // 3), None)
        slip = np.median(np.interp(way * found[-1][tail], way * times, along) - own[tail])
        time, place, first = float(np.interp(own[-1] + slip, along, times)), places[last - 1], last
    return np.concatenate(found)


def nearest_times(
    model: GearModel, points: Points, times: Reals, searches: Sequence[Reals] = _SEARCHES
) -> Reals:
    """When the curve is nearest to each point, within a quarter of a period of `times`."""
    found = times.copy()
    for first in range(0, len(points), _BATCH):
        own = slice(first, first + _BATCH)
        for steps in (search * model.period for search in searches):
            found[own] += _nearest(model.at(found[own, None] + steps) - points[own, None], steps)
    return found


def _nearest(lines: Points, times: Reals, penalties: Reals | float = 0) -> Reals:
    """When each row, which has a vertex at each of the even `times`, is nearest to 0."""
    starts, moves = lines[:, :-1], np.diff(lines)
    shares = nearest_shares(-starts, moves)
    best = (np.abs(starts + shares * moves) + penalties).argmin(axis=1)
    return np.asarray(times[best] + shares[np.arange(len(best)), best] * (times[1] - times[0]))


def _least_squares(start: Sequence[float], errors: Callable[[Reals], Reals], steps: int) -> Reals:
    from scipy.optimize import leastsq

    # MINPACK sizes its steps by the values themselves, and many here are near 0.
    shift, most = 1 - np.array(start), steps * (len(start) + 1)

    def shifted(values: Reals, /, *args: object, **more: object) -> Reals:
        return errors(values - shift)

    found = leastsq(shifted, [1.0] * len(start), full_output=True, maxfev=most, ftol=1e-4)
    return np.asarray(found[0] - shift)
