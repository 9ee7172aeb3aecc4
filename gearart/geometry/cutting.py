"""Removing the parts of polylines that lie in regions.

shapely's own overlay would also break a line wherever it crosses itself, merge the passes that it
retraces, and lose its times.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .crossings import crossings
from .curve import Indices, Points, Reals, TimedLine, union, united
from .plot import without_repeats


def cut(lines: Sequence[Points], region: BaseGeometry, *, inside: bool) -> list[list[Points]]:
    """The pieces of each line that lie inside, or else outside, a region."""
    cutter = Cutter([TimedLine(line, line.real) for line in lines])
    cutter.remove(region, inside=not inside)
    return [[without_repeats(piece.points) for piece in own] for own in cutter.pieces()]


def rejoined(pieces: list[TimedLine]) -> list[TimedLine]:
    """The pieces of a line, with the last and the first as one if they meet.

    The point where they meet is there twice, and its time jumps back to the start.
    """
    if len(pieces) > 1 and pieces[-1].points[-1] == pieces[0].points[0]:
        last, first = pieces[-1], pieces[0]
        joined = TimedLine(np.append(last.points, first.points), np.append(last.times, first.times))
        return [*pieces[1:-1], joined]
    return pieces


class Losses(NamedTuple):
    spans: Reals
    is_left: np.ndarray


class Cutter:
    """Lines that lose what lies in one region after another.

    A place on them is the index of a vertex, plus the share of the way to the next.
    """

    def __init__(self, lines: Sequence[TimedLine]) -> None:
        self._lines = lines
        self.points: Points = np.concatenate(
            [line.points for line in lines] or [np.zeros(0, complex)]
        )
        self.bounds: Indices = np.cumsum([0, *(len(line.points) for line in lines)])
        """Where each line starts, and where the last ends."""
        self._is_left = np.ones(len(self.points), bool)  # whether some of a segment may be
        self._is_left[self.bounds[1:] - 1] = False
        self._gone = [np.zeros((0, 2))]

    def remove(self, region: BaseGeometry, *, inside: bool, lines: slice = slice(None)) -> None:
        """From these lines, remove what lies inside the region, or else outside."""
        first, last, _ = lines.indices(len(self._lines))
        low, high = self.bounds[[first, last]]
        if inside and region.is_empty:
            return
        starts = low + np.flatnonzero(self._is_left[low:high])
        if not len(starts):
            return
        spans = covered(self.points, starts, region, inside)
        if len(spans):
            self._gone.append(spans)
            edges = np.column_stack([np.ceil(spans[:, 0]), spans[:, 1] // 1])
            edges = np.searchsorted(starts, edges[edges[:, 0] < edges[:, 1]].ravel())
            counts = np.diff(edges, prepend=0, append=len(starts))
            self._is_left[starts[np.repeat(np.arange(len(counts)) % 2 == 1, counts)]] = False

    @property
    def progress(self) -> int:
        """A mark for `losses_since`."""
        return len(self._gone)

    def losses_since(self, mark: int, lines: slice) -> Losses:
        """Of these lines, which must be the only ones that were cut since then."""
        low, high = self.bounds[[lines.start, lines.stop]]
        spans = np.concatenate([self._gone[0], *self._gone[mark:]])
        return Losses(spans - low, self._is_left[low:high].copy())

    def repeat(self, losses: Losses, first: int) -> None:
        """Cut lines, from this one on, just as some of the same shape were cut."""
        low = self.bounds[first]
        self._gone.append(losses.spans + low)
        self._is_left[low : low + len(losses.is_left)] = losses.is_left

    def has_any(self, first: int, last: int) -> bool:
        return bool(self._is_left[self.bounds[first] : self.bounds[last]].any())

    def pieces(self) -> list[list[TimedLine]]:
        """What is left of each line, with its direction and its times. A whole line is itself."""
        lasts = self.bounds[1:] - 1
        gone = np.concatenate(self._gone)
        found: list[list[TimedLine]] = [[line] for line in self._lines]
        if not len(gone):
            return found
        is_cut = np.zeros(len(found), bool)
        is_cut[np.searchsorted(lasts, gone[:, 0])] = True
        edges = united(np.concatenate([gone, np.column_stack([lasts, lasts + 1]), [[-1, 0]]]))
        spans = edges.ravel()[1:-1].reshape(-1, 2)
        spans = spans[is_cut[np.searchsorted(lasts, spans[:, 0])]]
        for index in np.flatnonzero(is_cut).tolist():
            found[index] = []
        times = np.concatenate([line.times for line in self._lines])
        owners = np.searchsorted(lasts, spans[:, 0]).tolist()
        for owner, points, own in zip(
            owners, sections(self.points, spans), sections(times, spans), strict=True
        ):
            found[owner].append(TimedLine(points, own))
        return [rejoined(own) for own in found]


def runs_of(starts: Indices) -> tuple[Indices, Indices]:
    """The first and the last vertex of each unbroken run of segments."""
    breaks = np.flatnonzero(starts[1:] != starts[:-1] + 1)
    return np.append(starts[0], starts[breaks + 1]), np.append(starts[breaks], starts[-1]) + 1


def covered(points: Points, starts: Indices, region: BaseGeometry, inside: bool) -> Reals:
    """Rows of the places between which the segments at `starts` lie inside, or else outside."""
    run_starts, run_ends = runs_of(starts)
    places = union(run_starts, run_ends, crossings(points, starts, region))
    is_gap = run_ends[np.searchsorted(run_ends, places[:-1])] == places[:-1]
    middles = _at(points, (places[:-1] + places[1:]) / 2)
    shapely.prepare(region)
    is_covered = (shapely.contains_xy(region, middles.real, middles.imag) == inside) & ~is_gap
    return np.reshape(places[np.diff(is_covered, prepend=False, append=False)], (-1, 2))


def sections(values: np.ndarray, spans: Reals) -> Iterator[np.ndarray]:
    """The values from each span's first place to its last."""
    for (start, end), (first, last) in zip(
        spans.tolist(), _at(values, spans).tolist(), strict=True
    ):
        section = values[int(start) : math.ceil(end) + 1].copy()
        section[0], section[-1] = first, last
        yield section


def _at(points: np.ndarray, places: Reals) -> np.ndarray:
    index = places.astype(np.intp)
    following = points[np.minimum(index + 1, len(points) - 1)]
    return np.asarray(points[index] + (places - index) * (following - points[index]))
