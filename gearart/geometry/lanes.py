"""How much room each part of a line has between its neighbors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from .curve import Points, Reals
from .extent import Extent
from .fields import Field
from .segments import as_xy

_REACH = 2.5  # of the usual gap nearby: how far to look for a neighbor
_BLUR = 2.5  # in the figure's usual gaps
_MOST_CELLS = 1000
_AT_ONCE = 1 << 15


class Lanes(NamedTuple):
    widths: Reals
    """The mean distance to the next line on either side."""
    middles: Reals
    """How far along the normal the lane's middle lies."""
    densities: Reals
    """Length of line for each unit of area nearby. Where lines cross, it is over 1 / width."""


def lanes_at(
    points: Points,
    normals: Points,
    lengths: Reals,
    lines: Sequence[Points],
    box: Extent,
    widest: float,
) -> Lanes:
    """Each point lies on one of the `lines`, and stands for some length of them."""
    usual = usual_gap(box, float(lengths.sum()), widest)
    densities = _densities(points, lengths, box, usual)
    reaches = np.minimum(_REACH / densities, widest)
    starts = np.concatenate([line[:-1] for line in lines])
    ends = np.concatenate([line[1:] for line in lines])
    tree = shapely.STRtree(_segments(starts, ends))
    sides = np.full((2, len(points)), np.inf)
    for first in range(0, len(points), _AT_ONCE):
        own = slice(first, first + _AT_ONCE)
        probes = reaches[own] * normals[own]
        index, other = tree.query(_segments(points[own] - probes, points[own] + probes))
        index += first
        # In a point's own frame, its normal is the x axis.
        a, b = ((end[other] - points[index]) * normals[index].conj() for end in (starts, ends))
        crosses = (a.imag * b.imag <= 0) & (a.imag != b.imag)
        a, b, index = a[crosses], b[crosses], index[crosses]
        at = a.real + (b.real - a.real) * a.imag / (a.imag - b.imag)
        is_other = (np.abs(at) > 1e-6 * usual) & (np.abs(at) <= reaches[index])
        np.minimum.at(
            sides, ((at > 0).astype(np.intp)[is_other], index[is_other]), np.abs(at[is_other])
        )
    lone = np.minimum(sides.min(axis=0), reaches)  # at the figure's edge, one side stands for both
    behind, ahead = np.where(np.isinf(sides), lone, sides)
    return Lanes((ahead + behind) / 2, (ahead - behind) / 4, densities)


def usual_gap(box: Extent, length: float, widest: float) -> float:
    """If so much line filled the box evenly."""
    width, height = box.size
    return min(widest, (width + widest) * (height + widest) / max(length, 1e-300))


def _blur(count: int, spread: float) -> Reals:
    """The matrix of a Gaussian blur."""
    apart = (np.arange(count) - np.arange(count)[:, None]) / spread
    return np.asarray(np.exp(-np.minimum(apart**2, 200) / 2) / (spread * np.sqrt(2 * np.pi)))


def _segments(starts: Points, ends: Points) -> np.ndarray:
    return np.asarray(shapely.linestrings(np.stack([as_xy(starts), as_xy(ends)], axis=1)))


def _densities(points: Points, lengths: Reals, box: Extent, usual: float) -> Reals:
    cell = max(usual / 3, max(box.size) / _MOST_CELLS)
    counts = [3 + int(side / cell) for side in box.size[::-1]]
    center = complex(box.right - box.left, box.up - box.down) / 2
    places = (points - center) / cell
    limits = [(-count / 2, count / 2) for count in counts]
    sums = np.histogram2d(-places.imag, places.real, counts, limits, weights=lengths)[0]
    down, across = (_blur(count, _BLUR * max(1, usual / cell)) for count in counts)
    return Field(down @ sums @ across / cell**2, center, cell).at(points, 1).clip(1e-300)
