"""Joined strokes, smoothed and measured by arc length. Lengths are shares of their width."""

import numpy as np

from gearart.geometry.curve import Points, Reals, distances_along, width_of
from gearart.geometry.threads import Thread

_BLUR = 0.006  # several times the jitter, and far less than a lobe
_MAX_STEP, _TARGET_POINTS = 0.01, 6000  # for thinning the points that are fitted


class SampledPath:
    def __init__(self, thread: Thread) -> None:
        line = thread.line
        self.closed, self.width, self.origin = thread.closed, width_of(line), complex(line.mean())
        line = (line - self.origin) / self.width
        smooth, along = _smoothed(line)
        ends = np.cumsum([len(stroke) for stroke in thread.strokes])
        self.length = float(along[-1] + thread.closed * abs(smooth[0] - smooth[-1]))
        self._smooth, self._along = smooth, along - self.length / 2

        # SVG's Z may jump back to its start from anywhere, so that point is left out.
        step = min(_MAX_STEP, self.length / _TARGET_POINTS)
        slots = (along // step)[: -1 if line[0] == line[-1] else None]
        kept = np.flatnonzero(np.diff(slots, prepend=-1))
        self.points: Points = line[kept]
        """Vertices as they were drawn, thinned where they crowd."""
        self.places: Reals = self._along[kept]
        """Each point's arc length from the path's middle."""
        self.strokes = np.searchsorted(ends, kept, side="right")
        """The index of each point's stroke."""

    def at(self, places: Reals) -> Points:
        """The smoothed path at these arc lengths. A closed path wraps around."""
        half = self.length / 2
        places = (places + half) % self.length - half if self.closed else places
        last = self._smooth[0 if self.closed else -1]
        along, points = np.append(self._along, half), np.append(self._smooth, last)
        return np.asarray(np.interp(places, along, points))


def _smoothed(line: Points) -> tuple[Points, Reals]:
    """Each vertex as the mean of those near it. Jitter lengthens a line, most where it is dense,
    so what counts as near is found again from each pass."""
    sums, along, own = np.append(0, np.cumsum(line)), distances_along(line), np.arange(len(line))
    for _ in range(5):
        before = own - np.searchsorted(along, along - _BLUR)
        after = np.searchsorted(along, along + _BLUR, side="right") - own - 1
        side = np.minimum(before, after)
        smooth = (sums[own + side + 1] - sums[own - side]) / (2 * side + 1)
        along = distances_along(smooth)
    return smooth, along
