"""Sharing curves among pens by a measure, such as curvature."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .curve import (
    Curve,
    Reals,
    distances_along,
    nearest,
    places_within,
    scattered,
    stretches,
    times_drawn,
)

MAX_COLORED_TURNS = 50_000
SHORTEST_STROKE = 3.0  # mm; anything less reads as a speck, and is left to its neighbors
_SAMPLES_PER_TURN = 64
_SAMPLES, _PREVIEW_SAMPLES = 50_000, 4000  # that set the levels
_NOISE = 1e-4  # a measure that varies by less than this share is constant

Gauge = Callable[[Curve, Reals], Reals]


class Bands(NamedTuple):
    """The times at which a curve changes pens, and the pen before, between and after them."""

    cuts: Reals
    pens: list[int]


def _count(curve: Curve) -> int:
    return 512 + int(_SAMPLES_PER_TURN * curve.turns)


def _motion(curve: Curve, times: Reals) -> tuple[np.ndarray, np.ndarray]:
    """Velocity and acceleration."""
    start, end = nearest(stretches(curve), times)
    step = np.minimum((curve.span[1] - curve.span[0]) / _count(curve) / 16, (end - start) / 2)
    middles = times.clip(start + step, end - step)
    before, here, after = (curve.at(middles + shift) for shift in (-step, 0, step))
    return (after - before) / (2 * step), (after - 2 * here + before) / step**2


def _speed(curve: Curve, times: Reals) -> Reals:
    return np.asarray(np.abs(_motion(curve, times)[0]))


def _curvature(curve: Curve, times: Reals) -> Reals:
    velocity, acceleration = _motion(curve, times)
    turning = np.abs((velocity.conj() * acceleration).imag)
    # A straight line's is noise, so none counts as less than that of a 100 m circle.
    return np.asarray(np.maximum(1e-5, turning / np.maximum(np.abs(velocity), 1e-30) ** 3))


GAUGES: dict[str, Gauge] = {
    "curvature": _curvature,
    "radius": lambda curve, times: np.abs(curve.at(times)),
    "speed": _speed,
}


def by_time(curve: Curve, pens: int) -> Bands:
    return Bands(times_drawn(curve, np.arange(1, pens) / pens), list(range(pens)))


def levels_for(curves: Sequence[Curve], gauge: Gauge, pens: int, preview: bool) -> Reals:
    """The values of a measure that part the curves into equal lengths of line."""
    values, lengths = [], []
    for curve in curves:
        count = max(256, (_PREVIEW_SAMPLES if preview else _SAMPLES) // len(curves))
        times = times_drawn(curve, scattered(count))
        values.append(gauge(curve, times))
        lengths.append(_speed(curve, times) * np.diff(stretches(curve)).sum() / count)
    measures = np.concatenate(values)
    order = np.argsort(measures)
    drawn = np.cumsum(np.concatenate(lengths)[order])
    levels = measures[order][np.searchsorted(drawn, drawn[-1] * np.arange(1, pens) / pens)]
    return np.asarray(levels * (1 + _NOISE))


def by_level(curve: Curve, gauge: Gauge, levels: Reals) -> Bands:
    """The first pen takes what lies under the first level, and so on up."""
    times = np.linspace(*curve.span, _count(curve) + 1)
    along = distances_along(curve.at(times))
    bands = np.searchsorted(levels, gauge(curve, times))

    # Each level that is crossed between two samples is found by bisection.
    steps = np.abs(np.diff(bands))
    slots = np.repeat(np.arange(len(steps)), steps)
    nth = places_within(steps)
    rises = bands[slots + 1] > bands[slots]
    after = bands[slots] + np.where(rises, nth + 1, -nth - 1)
    level, low, high = levels[after - rises], times[slots], times[slots + 1]
    for _ in range(12):
        middle = (low + high) / 2
        is_past = (gauge(curve, middle) > level) == rises
        low, high = np.where(is_past, low, middle), np.where(is_past, middle, high)

    places = np.interp(np.maximum.accumulate(low), times, along)
    cuts, pens = _without_specks(places, np.append(bands[0], after), along[-1], curve.closed)
    return Bands(np.interp(cuts, along, times), pens)


def _without_specks(
    cuts: Reals, pens: np.ndarray, length: float, closed: bool
) -> tuple[Reals, list[int]]:
    """Cuts along a line, and its pens, with no run shorter than SHORTEST_STROKE."""
    edges = np.concatenate([[0], cuts, [length]])
    if not closed:
        return _merged(edges, pens)
    # Start in the longest run, so that the curve's own start is treated like any other place.
    runs = np.diff(edges)
    if len(pens) > 1 and pens[0] == pens[-1]:
        runs, pens, edges = np.append(runs[1:-1], runs[0] + runs[-1]), pens[1:], edges[1:]
    longest = int(runs.argmax())
    order = np.append(np.roll(np.arange(len(runs)), -longest), longest)
    cuts, merged = _merged(edges[longest] + np.append(0, np.cumsum(runs[order])), pens[order])
    cuts %= length
    first = int(cuts.argmin()) if len(cuts) else 0
    return np.roll(cuts, -first), merged[first:-1] + merged[: first + 1]


def _merged(edges: Reals, pens: np.ndarray) -> tuple[Reals, list[int]]:
    """Short runs in a row become one, in their middle pen. If still short, it is split in two."""
    runs = np.diff(edges)
    is_long = runs >= SHORTEST_STROKE
    firsts = np.flatnonzero(np.append(True, is_long[1:] | is_long[:-1]))
    starts, ends = edges[firsts], edges[np.append(firsts[1:], len(runs))]
    means = np.add.reduceat(runs * pens, firsts) / np.maximum(ends - starts, 1e-100)
    kept = ends - starts >= min(SHORTEST_STROKE, (ends - starts).max())
    starts, ends, pens = starts[kept], ends[kept], np.floor(means[kept] + 0.501).astype(int)
    changes = pens[1:] != pens[:-1]
    return ((ends[:-1] + starts[1:]) / 2)[changes], pens[np.append(True, changes)].tolist()
