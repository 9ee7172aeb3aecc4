"""From a path on the unit sphere to the paper. The viewer looks down the z axis."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from gearart.geometry import scan
from gearart.geometry.curve import Points, Reals

Path = Callable[[Reals], Reals]

_SAMPLES_PER_TURN = 32
_BATCH = 1 << 17
# In radii. Both are far above rounding error, and far below what a plotter resolves.
_MARGIN = 2e-8
_POLE_CAP = 2e-6


def orthographic(points: Reals) -> Points:
    return np.asarray(points[..., 0] + 1j * points[..., 1])


def stereographic(points: Reals) -> Points:
    """From the far pole, onto the plane that touches the near one."""
    return np.asarray(2 * orthographic(points) / (1 + points[..., 2]))


def unwrapped(points: Reals) -> Points:
    """Longitude from 12 o'clock, and latitude.

    The seam is a little to one side of 6 o'clock, so that a line along that meridian is drawn.
    """
    x, y, z = np.moveaxis(points, -1, 0)
    east = np.arctan2(-x, y)
    east = east + math.tau * ((x < 2 * _MARGIN) & (east < -math.pi / 2))
    return np.asarray(east + 1j * np.arctan2(z, np.hypot(x, y)))


PROJECTIONS = {f.__name__: f for f in (orthographic, stereographic, unwrapped)}


@dataclass
class PathScan:
    """Searches a path from time 0 to `end`, for stretches as rows of a first and a last time."""

    path: Path
    end: float
    turns: float

    def far_side(self) -> Reals:
        return self._where(lambda points: points[..., 2] + _MARGIN)

    def breaks(self) -> Reals:
        """Where the unwrapped line has no one place: on the seam, and at the poles."""
        return self._where(
            lambda points: _MARGIN - points[..., 0],
            lambda points: points[..., 0] - 3 * _MARGIN,
            lambda points: points[..., 1],
            either=lambda points: np.abs(orthographic(points)) ** 2 - _POLE_CAP**2,
        )

    def farthest(self) -> float:
        """The greatest angle from the near pole, in degrees."""
        (height,), _ = scan.lowest(lambda times: self.path(times)[None, ..., 2], self._samples())
        return math.degrees(math.acos(max(-1, min(1, height))))

    def _where(self, *functions: Path, either: Path | None = None) -> Reals:
        """The stretches in which all of `functions` are negative, or `either` is."""
        every = [*functions, *filter(None, [either])]
        edges = np.unique(np.concatenate([[0, self.end], *map(self._zeros, every)]))
        middles = self.path((edges[:-1] + edges[1:]) / 2)
        holds = np.all([function(middles) < 0 for function in functions], axis=0)
        if either:
            holds |= either(middles) < 0
        return np.reshape(edges[np.diff(holds, prepend=False, append=False)], (-1, 2))

    def _zeros(self, function: Path) -> Reals:
        return scan.zeros(lambda times: function(self.path(times)), self._samples())

    def _samples(self) -> Iterator[Reals]:
        return scan.batches(self.end, 64 + int(_SAMPLES_PER_TURN * self.turns), _BATCH)
