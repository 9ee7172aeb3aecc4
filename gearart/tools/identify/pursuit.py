"""Following a trail outwards from its middle, fitting again as more of it is known."""

from collections.abc import Callable

import numpy as np

from gearart.geometry.curve import Reals
from .fitting import Fit, Rough, walked
from .sampling import SampledStroke

FEWEST_POINTS = 24
_GROWTH = 2.5
_LEAST_GROWTH = 1.05
_ASTRAY = 0.008  # of the width, beyond what is allowed in the end


class _Side:
    """The points to one side of the middle, outwards, and the times of those that are reached."""

    def __init__(self, trail: SampledStroke, rough: Rough, way: int) -> None:
        own = np.flatnonzero((trail.places >= 0) == (way > 0))[::way]
        self.points, self.strokes = trail.points[own], trail.strokes[own]
        self._places = way * trail.places[own] * rough.stretch
        self._pace = way * rough.guess.pace / rough.stretch
        self.times: Reals = np.zeros(0)

    @property
    def is_done(self) -> bool:
        return len(self.times) == len(self.points)

    def advance(self, track: Fit, least: float, astray: float) -> bool:
        """Go on to `least` or further, as far as the curve keeps near. Says whether it did."""
        count = len(self.times)
        place, time = (self._places[count - 1], self.times[-1]) if count else (0, 0)
        goal = np.searchsorted(self._places, max(least, _GROWTH * place))
        new = slice(count, max(int(goal), count + FEWEST_POINTS // 2))
        points, places = self.points[new], self._places[new]
        times = walked(track.roll, self._pace, points, places - place, time)
        lost = np.flatnonzero(~(np.abs(points - track.roll.at(times)) < astray))
        self.times = np.append(self.times, times[: lost[0]] if len(lost) else times)
        return not len(lost) or (lost[0] > 0 and places[lost[0]] > _LEAST_GROWTH * place)

    def give_up(self, first: int) -> bool:
        """Leave out the stroke where it stopped, and those beyond, unless that is the `first`."""
        stroke = self.strokes[len(self.times)]
        end = int(np.argmax(self.strokes == stroke))
        self.points, self.strokes = self.points[:end], self.strokes[:end]
        self.times = self.times[:end]
        return bool(stroke != first)


def followed(
    trail: SampledStroke, rough: Rough, allowed: float, tick: Callable[[], None]
) -> tuple[Fit, range] | None:
    """The track, and the strokes that it covers. Joined strokes need not belong together, so it
    may end where two meet."""
    roll = rough.guess.roll
    left, right = sides = _Side(trail, rough, -1), _Side(trail, rough, 1)
    first = int(trail.strokes[len(left.points) - 1])
    track = Fit(roll, trail.points[:0], np.zeros(0))
    while not (left.is_done and right.is_done):
        tick()
        astray = allowed + _ASTRAY + (0 if len(track.times) else 4 * rough.rms)
        for side in (side for side in sides if not side.is_done):
            if not side.advance(track, rough.half, astray) and not side.give_up(first):
                return None
        count = len(left.times)
        points = np.append(left.points[:count][::-1], right.points[: len(right.times)])
        if len(points) < FEWEST_POINTS:
            return None
        grown = Fit(track.roll, points, np.append(left.times[::-1], right.times))
        track = grown.fitted((*roll.free, *roll.ratios), 2 if len(track.times) else 4)
        if not track.rms() < allowed / 2:
            return None
        left.times, right.times = track.times[:count][::-1], track.times[count:]
    strokes = np.append(left.strokes, right.strokes)
    return track, range(strokes.min(), strokes.max() + 1)
