"""Extending a fit outward from the middle of a path, refitting as it grows."""

from collections.abc import Callable

import numpy as np

from gearart.geometry.curve import Reals
from .fitting import Fit, RoughFit, times_along
from .sampling import SampledPath

FEWEST_POINTS = 24
_GROWTH = 2.5
_LEAST_GROWTH = 1.05
_EXTRA_MISS = 0.008  # of the width, beyond what is allowed in the end


class _Side:
    """The points to one side of the middle, outwards, and the times of those that are reached."""

    def __init__(self, path: SampledPath, rough: RoughFit, way: int) -> None:
        own = np.flatnonzero((path.places >= 0) == (way > 0))[::way]
        self.points, self.strokes = path.points[own], path.strokes[own]
        self._places = way * path.places[own] * rough.stretch
        self._pace = way * rough.guess.pace / rough.stretch
        self.times: Reals = np.zeros(0)

    @property
    def is_done(self) -> bool:
        return len(self.times) == len(self.points)

    def advance(self, fit: Fit, least: float, max_miss: float) -> bool:
        """Go on to `least` or further, as far as the curve keeps near. Says whether it did."""
        count = len(self.times)
        place, time = (self._places[count - 1], self.times[-1]) if count else (0, 0)
        goal = np.searchsorted(self._places, max(least, _GROWTH * place))
        new = slice(count, max(int(goal), count + FEWEST_POINTS // 2))
        points, places = self.points[new], self._places[new]
        times = times_along(fit.model, self._pace, points, places - place, time)
        lost = np.flatnonzero(~(np.abs(points - fit.model.at(times)) < max_miss))
        self.times = np.append(self.times, times[: lost[0]] if len(lost) else times)
        return not len(lost) or (lost[0] > 0 and places[lost[0]] > _LEAST_GROWTH * place)

    def give_up(self, first: int) -> bool:
        """Leave out the stroke where it stopped, and those beyond, unless that is the `first`."""
        stroke = self.strokes[len(self.times)]
        end = int(np.argmax(self.strokes == stroke))
        self.points, self.strokes = self.points[:end], self.strokes[:end]
        self.times = self.times[:end]
        return bool(stroke != first)


def extend_fit(
    path: SampledPath, rough: RoughFit, allowed: float, tick: Callable[[], None]
) -> tuple[Fit, range] | None:
    """The fit, and the strokes that it covers. Joined strokes need not belong together, so it
    may end where two meet."""
    model = rough.guess.model
    left, right = sides = _Side(path, rough, -1), _Side(path, rough, 1)
    first = int(path.strokes[len(left.points) - 1])
    fit = Fit(model, path.points[:0], np.zeros(0))
    while not (left.is_done and right.is_done):
        tick()
        max_miss = allowed + _EXTRA_MISS + (0 if len(fit.times) else 4 * rough.rms)
        for side in (side for side in sides if not side.is_done):
            if not side.advance(fit, rough.half, max_miss) and not side.give_up(first):
                return None
        count = len(left.times)
        points = np.append(left.points[:count][::-1], right.points[: len(right.times)])
        if len(points) < FEWEST_POINTS:
            return None
        grown = Fit(fit.model, points, np.append(left.times[::-1], right.times))
        fit = grown.fitted((*model.free, *model.ratios), 2 if len(fit.times) else 4)
        if not fit.rms() < allowed / 2:
            return None
        left.times, right.times = fit.times[:count][::-1], fit.times[count:]
    strokes = np.append(left.strokes, right.strokes)
    return fit, range(strokes.min(), strokes.max() + 1)
