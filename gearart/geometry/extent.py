"""How far curves reach from the origin."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from gearart.geometry.chords import chord_errors, panel_time
from gearart.geometry.curve import Curve, Points, Reals, scattered_times

_GAUGES: tuple[Callable[[Points], Reals], ...] = (
    lambda z: -z.real,
    lambda z: z.real,
    lambda z: -z.imag,
    lambda z: z.imag,
    np.abs,
)
_BATCH = 1 << 16
_EARLY = np.geomspace(1e-10, 0.01, 128)  # a damped motion may be over in a sliver of its span
_ZOOM = np.linspace(-1, 1, 9)
_QUARTERINGS = 18
_UNSEEN = 2e-6  # of the radius, the most that a sudden swing may add unnoticed


class Extent(NamedTuple):
    """The farthest reach in each direction. A side that is never reached is negative."""

    left: float
    right: float
    down: float
    up: float
    radius: float

    @property
    def size(self) -> tuple[float, float]:
        return self.left + self.right, self.down + self.up

    @property
    def is_point(self) -> bool:
        return max(self.size) <= 1e-9 * max(1, self.radius)


def rough_extent(curves: Iterable[Curve]) -> Extent:
    """A slight underestimate, in a time that does not grow with a curve's length."""
    surveys = []
    for curve in curves:
        start, end = curve.span
        surveys.append(curve.at(np.append(start + (end - start) * _EARLY, scattered_times(curve))))
    points = np.concatenate(surveys)
    return Extent(*(float(gauge(points).max()) for gauge in _GAUGES))


def exact_extent(curves: Iterable[Curve]) -> Extent:
    best = [-np.inf] * len(_GAUGES)
    for curve in curves:
        start, end = curve.span
        count = 256 + int(16 * curve.turns)
        step = (end - start) / count
        for first in range(0, count, _BATCH):
            times = start + step * np.arange(first - 1, min(first + _BATCH, count) + 2)
            times = times.clip(start, end)
            points = curve.at(times)
            for index, gauge in enumerate(_GAUGES):
                best[index] = _highest(curve, gauge, times, gauge(points), step, best[index])
        if curve.has_fast_swings:
            best = _with_swings(curve, np.array(best)).tolist()
    return Extent(*best)


def _with_swings(curve: Curve, best: Reals) -> Reals:
    """Quarter each chord from which the curve may stray far enough to pass `best`."""
    (start, end), panel = curve.span, panel_time(curve)
    every = np.arange(start, end, panel)
    for first in range(0, len(every), _BATCH // 16):
        starts, step = every[first : first + _BATCH // 16], panel
        for _ in range(_QUARTERINGS):
            steps = np.minimum(step, end - starts)
            ends = curve.at([starts, starts + steps])
            heights = np.array([gauge(ends).max(axis=0) for gauge in _GAUGES])
            best = np.maximum(best, heights.max(axis=1))
            room = (best[:, None] - heights).min(axis=0) + _UNSEEN * best[-1]
            starts, step = starts[chord_errors(curve, starts, steps) > room], step / 4
            starts = (starts[:, None] + step * np.arange(4)).ravel()
            if not len(starts := starts[starts < end]):
                break
    return best


def _highest(
    curve: Curve,
    gauge: Callable[[Points], Reals],
    times: Reals,
    heights: Reals,
    step: float,
    best: float,
) -> float:
    """Climb each sampled peak that might hide a point higher than `best`."""
    best = max(best, float(heights.max()))
    before, here, after = heights[:-2], heights[1:-1], heights[2:]
    promising = (here >= before) & (here >= after) & (3 * here - before - after > best + 1e-9)
    peaks = times[1:-1][promising]
    while len(peaks):
        near = (peaks[:, None] + step * _ZOOM).clip(*curve.span)
        found = gauge(curve.at(near))
        top = found.max(axis=1)
        best = max(best, float(top.max()))
        # A peak can rise between samples by no more than it fell around them.
        rising = 2 * top - found.min(axis=1) > best * (1 + 1e-12 * np.sign(best)) + 1e-9
        peaks = near[np.arange(len(near)), found.argmax(axis=1)][rising]
        step /= 4
    return best
