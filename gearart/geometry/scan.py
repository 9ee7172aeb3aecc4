"""The minima and the zeros of a function of time, even between its samples."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from .curve import Reals

Gauge = Callable[[Reals], Reals]

_ZOOM = np.linspace(0, 1, 9)[:, None]
_MOST_DIPS = 8
_BISECTIONS = 50
_NOISE = 1e-14  # in a gauge of about 1


def batches(end: float, count: int, size: int) -> Iterator[Reals]:
    """`count` even steps from 0 to `end`. Batches overlap, so each time has both its neighbors."""
    for first in range(0, count, size):
        yield np.arange(max(0, first - 1), min(first + size, count) + 1) / count * end


def lowest(gauges: Gauge, samples: Iterable[Reals]) -> tuple[Reals, Reals]:
    """The least of each row that `gauges` gives, and when it comes."""
    found = np.concatenate([_dips(times, gauges(times)) for times in samples], axis=-1)
    low, high = _deepest(found)[1:]
    rows = np.arange(len(low))

    def own(times: Reals) -> Reals:
        return np.asarray(gauges(times)[rows, :, rows].swapaxes(0, 1))

    times = _minimized(own, low, high)
    values = own(times[None])[0]
    best = values.argmin(axis=1)
    return values[rows, best], times[rows, best]


def zeros(gauge: Gauge, samples: Iterable[Reals]) -> Reals:
    """Each time at which a smooth `gauge` changes sign, however many lie between two samples."""
    found = []
    for times in samples:
        low, high = _brackets(gauge, times)
        starts_under = gauge(low) < 0
        for _ in range(_BISECTIONS if len(low) else 0):
            middle = (low + high) / 2
            is_early = (gauge(middle) < 0) == starts_under
            low, high = np.where(is_early, middle, low), np.where(is_early, high, middle)
        found.append(low)
    return np.unique(np.concatenate(found))


def _brackets(gauge: Gauge, times: Reals) -> Reals:
    """Pairs of times around one zero each. A step is split while its bend could hide more."""
    steps = times[:, None]
    values = gauge(steps)
    bend, found = 2 * np.abs(np.diff(values[:, 0], 2)).max(initial=0), []
    while steps.size:
        before, after, pairs = values[:-1], values[1:], np.array([steps[:-1], steps[1:]])
        crosses = (before < 0) != (after < 0)
        room = np.where(crosses, np.abs(after - before), 8 * np.minimum(abs(before), abs(after)))
        is_sure = (room >= bend) | (bend < _NOISE)
        found.append(pairs[:, crosses & is_sure])
        low, high = pairs[:, ~is_sure]
        steps = low + (high - low) * _ZOOM
        values, bend = gauge(steps), bend / (len(_ZOOM) - 1) ** 2
    return np.concatenate(found, axis=1)


def _with_neighbors(values: Reals) -> tuple[Reals, Reals, Reals]:
    padded = np.concatenate([values[..., :1], values, values[..., -1:]], axis=-1)
    return padded[..., :-2], values, padded[..., 2:]


def _dips(times: Reals, values: Reals) -> Reals:
    """For the dips of each row that a parabola makes deepest: that depth, and the times around."""
    (early, _, late), (before, here, after) = _with_neighbors(times), _with_neighbors(values)
    with np.errstate(all="ignore"):
        falls, rises = (here - before) / (times - early), (after - here) / (late - times)
        bend = (rises - falls) / (late - early)
        sinks = np.nan_to_num((falls + bend * (times - early)) ** 2 / (4 * bend), posinf=0)
    depths = np.where((here <= before) & (here <= after), here - sinks, np.inf)
    return _deepest(np.stack(np.broadcast_arrays(depths, early, late)))


def _deepest(found: Reals) -> Reals:
    count = min(_MOST_DIPS, found.shape[-1])
    order = np.argpartition(found[0], count - 1, axis=-1)[None, :, :count]
    return np.take_along_axis(found, order, axis=-1)


def _minimized(gauge: Gauge, low: Reals, high: Reals) -> Reals:
    """When `gauge` is least between each pair of times."""
    shares = _ZOOM.reshape(-1, *[1] * low.ndim)
    for _ in range(16):  # each narrows by four
        step = (high - low) / (len(shares) - 1)
        best = low + step * gauge(low + (high - low) * shares).argmin(axis=0)
        low, high = np.maximum(low, best - step), np.minimum(high, best + step)
    return np.asarray(best)
