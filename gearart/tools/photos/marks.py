"""Points of a line with its direction there, and finding the nearest that runs the same way."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from gearart.geometry.curve import Indices, Points, Reals


class Marks(NamedTuple):
    points: Points
    headings: Points
    """Of length 1. A line has no way of its own, so the opposite heading means the same."""

    @property
    def size(self) -> int:
        return len(self.points)

    def pick(self, which: NDArray[Any] | slice) -> "Marks":
        return Marks(self.points[which], self.headings[which])

    def sample(self, count: int) -> "Marks":
        """At most `count`, and the same ones each time."""
        return self.pick(np.random.default_rng(0).permutation(self.size)[:count])

    def turned(self, turn: complex | Points) -> "Marks":
        return Marks(self.points * turn, self.headings * turn)


class Matches(NamedTuple):
    indices: Indices
    gaps: Reals
    """To the nearest mark, in place and direction together. Infinite where none is in reach."""


class MarkFinder:
    """In a dense figure some line is near every point, but few of them run its way."""

    def __init__(self, marks: Marks, per_radian: float) -> None:
        """`per_radian` is the distance that counts as much as a turn of one radian."""
        self.marks, self._scale = marks, per_radian / 2
        self._tree = KDTree(self._places(marks), balanced_tree=False, compact_nodes=False)

    def _places(self, marks: Marks) -> Reals:
        both = np.column_stack([marks.points, self._scale * marks.headings**2])
        return np.nan_to_num(both.astype(np.complex128).view(np.float64), posinf=1e9, neginf=-1e9)

    def nearest(self, marks: Marks, reach: float) -> Matches:
        gaps, indices = self._tree.query(self._places(marks), distance_upper_bound=reach)
        return Matches(np.minimum(indices, self.marks.size - 1), np.asarray(gaps))
