"""Where the segments of polylines meet the boundary of a region."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .curve import Indices, Points, Reals, width_of
from .regions import vertices
from .segments import as_xy

_BATCH = 100_000
_CELLS = 200
_FEW_PAIRS = 250_000  # of a segment and an edge, which are quicker to compare than to index


def crossings(points: Points, starts: Indices, region: BaseGeometry) -> Reals:
    """Each is one of `starts`, plus the share of its segment. A few too many do no harm."""
    corners, edges = _edges(region)
    if len(starts) * len(edges) > _FEW_PAIRS:
        edges = _overlapping(corners, edges, np.append(points[starts], points[starts + 1]))
    if len(starts) * len(edges) > 8 * _FEW_PAIRS:
        starts = _near(points, starts, corners, edges)
    found = [np.zeros(0)]
    for i, j in _pairs(points, starts, corners, edges):
        move, side = points[i + 1] - points[i], corners[j + 1] - corners[j]
        apart = corners[j] - points[i]
        with np.errstate(all="ignore"):
            skew = (move.conj() * side).imag
            along, across = (apart.conj() * side).imag / skew, (apart.conj() * move).imag / skew
        meets = (np.abs(along - 0.5) < 0.5 + 1e-9) & (np.abs(across - 0.5) < 0.5 + 1e-9)
        found.append(i[meets] + along[meets].round(7))
    return np.concatenate(found)


def _edges(region: BaseGeometry) -> tuple[Points, Indices]:
    """Its corners, and the indices of those at which an edge starts."""
    if isinstance(region, shapely.Polygon) and not shapely.get_num_interior_rings(region):
        corners = vertices(region)
        return corners, np.arange(len(corners) - 1)
    xy, ring = shapely.get_coordinates(
        shapely.get_rings(shapely.get_parts(region)), return_index=True
    )
    return xy.view(np.complex128).ravel(), np.flatnonzero(ring[1:] == ring[:-1])


def _pairs(
    points: Points, starts: Indices, corners: Points, edges: Indices
) -> Iterator[tuple[Indices, Indices]]:
    """Batches of the starts of segments and of edges whose boxes meet."""
    if len(starts) * len(edges) <= _FEW_PAIRS:
        (left, right), (bottom, top) = _spans(points, starts)
        (low_x, high_x), (low_y, high_y) = _spans(corners, edges)
        meet = (left[:, None] <= high_x) & (right[:, None] >= low_x)
        i, j = np.divmod(np.flatnonzero(meet), len(edges) or 1)
        meet = (bottom[i] <= high_y[j]) & (top[i] >= low_y[j])
        yield starts[i[meet]], edges[j[meet]]
        return
    tree = shapely.STRtree(_segments(corners, edges))
    for first in range(0, len(starts), _BATCH):
        batch = starts[first : first + _BATCH]
        i, j = tree.query(_segments(points, batch))
        yield batch[i], edges[j]


def _spans(points: Points, starts: Indices) -> list[tuple[Reals, Reals]]:
    """The least and the most of each segment, in x and in y."""
    a, b = points[starts], points[starts + 1]
    return [(np.minimum(u, v), np.maximum(u, v)) for u, v in ((a.real, b.real), (a.imag, b.imag))]


def _near(points: Points, starts: np.ndarray, corners: Points, edges: np.ndarray) -> np.ndarray:
    """The starts of the segments whose boxes share a cell of a coarse grid with an edge's box."""
    low, cells = complex(corners.real.min(), corners.imag.min()), min(_CELLS, 2 + len(starts) // 64)
    scale = (cells - 3) / (width_of(corners) or 1)

    def boxes(ends: Points, firsts: np.ndarray) -> list[np.ndarray]:
        """Their first cells and those past their last, by column and by row."""
        return [
            ((side - origin) * scale + 1.5).clip(0, cells - 1).astype(np.int32) + past
            for span, origin in zip(_spans(ends, firsts), (low.real, low.imag), strict=True)
            for past, side in enumerate(span)
        ]

    marks = np.zeros((cells + 1, cells + 1), np.int32)
    left, right, bottom, top = boxes(corners, edges)
    for x, y, sign in ((left, bottom, 1), (right, top, 1), (left, top, -1), (right, bottom, -1)):
        np.add.at(marks, (x, y), np.int32(sign))
    sums = np.pad((marks.cumsum(0).cumsum(1) > 0).cumsum(0).cumsum(1), (1, 0))
    left, right, bottom, top = boxes(points, starts)
    return np.asarray(
        starts[sums[right, top] + sums[left, bottom] > sums[left, top] + sums[right, bottom]]
    )


def _overlapping(points: Points, starts: np.ndarray, others: Points) -> np.ndarray:
    """The starts of the segments whose bounding boxes touch that of `others`."""
    for own, bounds in ((points.real, others.real), (points.imag, others.imag)):
        a, b = own[starts], own[starts + 1]
        starts = starts[(np.maximum(a, b) >= bounds.min()) & (np.minimum(a, b) <= bounds.max())]
    return starts


def _segments(points: Points, starts: np.ndarray) -> np.ndarray:
    return np.asarray(shapely.linestrings(as_xy(points)[starts[:, None] + [0, 1]]))
