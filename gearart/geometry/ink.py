"""When a swinging pen starts to clot the middle of its figure."""

import math

import numpy as np
from numpy.typing import NDArray

from .curve import Curve, Points, Reals, scattered
from .rotor_sum import Rotor, rotor_path

# These were chosen by looking at drawings on screen.
_MOST_LAYERS = 1.0  # of ink on one patch: enough to cover it, if no lines crossed
_PATCH_WIDTHS = 26  # a patch's side, in pen widths
_MOST_COVER = {False: 0.28, True: 0.7}  # of a figure's box, by whether it fades to its middle
_SPENT = 1e-4  # of a line's length
_MIDDLE = 0.4  # of the figure's radius

_MOST_PATCHES = 16  # from the center to the middle's edge; finer would outrun the samples
_SAMPLES = 1 << 15


def time_to_clot(rotors: list[Rotor], pen_width: float) -> float:
    """How long a sum of rotors can draw before a patch near its center is heavy with ink."""
    horizon = time_to_fill(rotors, pen_width)
    times = horizon * scattered(_SAMPLES)
    points = rotor_path(rotors)(times)
    speeds = np.abs(rotor_path(r._replace(start=r.start * r.rate) for r in rotors)(times))
    return float(times[_clots(points, speeds * horizon / _SAMPLES, pen_width)].min(initial=horizon))


def time_to_crowd(curve: Curve, pen_width: float, has_middle: bool) -> float | None:
    """When, if ever, a curve has too much ink for its box or its middle, or has died away."""
    (start, end), count = curve.span, min(_SAMPLES // 4, 256 + int(64 * curve.turns))
    times, step = start + (end - start) * scattered(count), (end - start) / count
    points = curve.at(times)
    lengths = 16 * np.abs(curve.at(times + step / 16) - points)
    sides = (np.ptp(side) + _PATCH_WIDTHS * pen_width for side in (points.real, points.imag))
    drawn = np.cumsum(lengths)
    heavy = drawn * pen_width > _MOST_COVER[has_middle] * math.prod(sides)
    if (spent := drawn >= drawn[-1] * (1 - _SPENT)).mean() > 0.25:
        heavy |= spent
    if has_middle:
        heavy |= _clots(points, lengths, pen_width)
    return float(times[heavy][0]) if heavy.any() else None


def _clots(points: Points, lengths: Reals, pen_width: float) -> NDArray[np.bool_]:
    """Which samples, each a length of line, fall on a heavy patch near the center."""
    middle = _MIDDLE * np.abs(points).max()
    side = max(_PATCH_WIDTHS * pen_width, middle / _MOST_PATCHES)
    inside = np.abs(points) < middle
    ink = lengths[inside] * pen_width
    heavy = np.zeros(len(points), dtype=bool)
    for shift in (0, 0.5, 0.5j, 0.5 + 0.5j):  # patches overlap, or a clot could straddle four
        patches = np.round(points[inside] / side + shift)
        numbers = (4 * _MOST_PATCHES * patches.real + patches.imag).astype(np.int16)  # sort faster
        heavy[inside] |= _running_totals(ink, numbers) > _MOST_LAYERS * side**2
    return heavy


def _running_totals(amounts: Reals, groups: NDArray[np.int16]) -> Reals:
    """Each amount plus those before it in the same group."""
    order = np.argsort(groups, kind="stable")
    first = np.flatnonzero(np.diff(groups[order], prepend=groups[order[:1]] - 1))
    counts = np.diff(first, append=len(groups))
    total = np.cumsum(amounts[order])
    within_group = np.empty_like(total)
    within_group[order] = total - np.repeat((total - amounts[order])[first], counts)
    return within_group


def time_to_fill(rotors: list[Rotor], pen_width: float) -> float:
    """When the ink would reach its limit even if it were spread evenly within the pen's reach."""
    times = np.geomspace(0.001, 1_000_000, 1000)
    radius, speed_squared = np.full_like(times, 1e-100), np.zeros_like(times)
    for rotor in rotors:
        arm = abs(rotor.start) * np.exp(-rotor.decay * times)
        radius += arm
        speed_squared += (arm * abs(rotor.rate)) ** 2
    per_second = pen_width * np.sqrt(speed_squared) / (math.pi * radius**2)
    return float(np.interp(_MOST_LAYERS, np.cumsum(per_second * np.diff(times, prepend=0)), times))
