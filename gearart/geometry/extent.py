"""How far curves reach from the origin."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .chords import chord_gauge, panel_time
from .curve import SURVEY, Curve, Points, Reals, knots, scattered_times, stretches, union

CLOSE = 1.02
"""The most that an exact extent is, over a close one."""
_BATCH = 1 << 16
_EARLY = np.geomspace(1e-10, 0.01, 128)  # a damped motion may be over in a sliver of its span
_ZOOM = np.linspace(-1, 1, 9)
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


def rough_extent(curves: Iterable[Curve], samples: int = SURVEY) -> Extent:
    """A slight underestimate, in a time that does not grow with a curve's length."""
    points = []
    for curve in curves:
        (start, end), times = curve.span, knots(curve)
        if not curve.is_polyline:
            spread = np.append(start + (end - start) * _EARLY, scattered_times(curve, samples))
            times = np.append(spread, times[1 : -1 : 1 + len(times) // samples])
        points.append(curve.path(times))
    every = np.concatenate(points)
    x, y = every.real, every.imag
    return Extent(*map(float, (-x.min(), x.max(), -y.min(), y.max(), np.abs(every).max())))


def close_extent(curves: Iterable[Curve]) -> Extent:
    """Short of the exact one by no more than `CLOSE` allows, and quick for a short, tame curve."""
    curves = list(curves)
    if any(c.has_fast_swings or (32 * c.turns > SURVEY and not c.is_polyline) for c in curves):
        return exact_extent(curves)
    return rough_extent(curves, sys.maxsize)


def exact_extent(curves: Iterable[Curve]) -> Extent:
    curves = list(curves)
    straight = [curve for curve in curves if curve.is_polyline]
    best = np.array(rough_extent(straight)) if straight else np.full(5, -np.inf)
    for curve in (curve for curve in curves if not curve.is_polyline):
        start, end = curve.span
        count = 256 + int(16 * curve.turns)
        step = (end - start) / count
        for first in range(0, count, _BATCH):
            times = start + step * np.arange(first - 1, min(first + _BATCH, count) + 2)
            best = _with_peaks(curve, times.clip(start, end), step, best)
        if curve.has_fast_swings or curve.corners is not None:
            best = _with_swings(curve, best)
    return Extent(*best.tolist())


def _reaches(points: Points) -> Reals:
    """How far each point lies in each of an Extent's five directions, along a new first axis."""
    return np.array([-points.real, points.real, -points.imag, points.imag, np.abs(points)])


def _with_swings(curve: Curve, best: Reals) -> Reals:
    """Quarter each chord from which the curve may stray far enough to pass `best`."""
    (start, end), panel = curve.span, panel_time(curve)
    edges = union(np.arange(start, end, panel), knots(curve), stretches(curve))
    for first in range(0, len(edges) - 1, _BATCH // 16):
        own = edges[first : first + _BATCH // 16 + 1]
        starts, steps = own[:-1], np.diff(own)
        for _ in range(18):
            ends = curve.at([starts, starts + steps])
            heights = _reaches(ends).max(axis=1)
            best = np.maximum(best, heights.max(axis=1))
            room = (best[:, None] - heights).min(axis=0) + _UNSEEN * best[-1]
            errors = chord_gauge([curve])(np.zeros(len(starts), np.intp), starts, steps)
            if not (is_open := errors > room).any():
                break
            # Rounding noise never dies away, so only the likeliest chords go on.
            likeliest = np.argsort(room - errors)[: min(int(is_open.sum()), _BATCH // 16)]
            starts, steps = starts[likeliest], steps[likeliest] / 4
            starts, steps = (starts[:, None] + np.outer(steps, range(4))).ravel(), steps.repeat(4)
    return best


def _with_peaks(curve: Curve, times: Reals, step: float, best: Reals) -> Reals:
    """Climb each sampled peak that might hide a point farther out than `best`."""
    heights = _reaches(curve.at(times))
    best = np.asarray(np.maximum(best, heights.max(axis=1)))
    before, here, after = heights[:, :-2], heights[:, 1:-1], heights[:, 2:]
    may_pass = 3 * here - before - after > best[:, None] + 1e-9
    ways, places = np.nonzero((here >= before) & (here >= after) & may_pass)
    peaks = times[1:-1][places]
    while len(peaks):
        near, rows = (peaks[:, None] + step * _ZOOM).clip(*curve.span), np.arange(len(peaks))
        found = _reaches(curve.at(near))[ways, rows]
        top = found.max(axis=1)
        np.maximum.at(best, ways, top)
        # A peak can rise between samples by no more than it fell around them.
        rising = 2 * top - found.min(axis=1) > (best + 1e-12 * np.abs(best) + 1e-9)[ways]
        peaks, ways = near[rows, found.argmax(axis=1)][rising], ways[rising]
        step /= 4
    return best
