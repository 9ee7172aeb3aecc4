"""Linear interpolation in a long table whose places are spread about evenly."""

import numpy as np

from .curve import Points, Reals


class Lookup:
    """As np.interp on each column, but it goes straight to a place where that would search."""

    def __init__(self, places: Reals, *columns: Points) -> None:
        """The places rise from 0 to 1."""
        is_new = np.diff(places, prepend=-1) > 1e-13
        self._places, self._count = places[is_new], 2 * len(places)
        self._ends = np.append(self._places[1:-1], np.inf)
        self._firsts = np.searchsorted(self._ends, np.arange(self._count + 1) / self._count)
        values = [column[is_new] for column in columns]
        self._lines = [(own, np.diff(own) / np.diff(self._places)) for own in values]

    def __call__(self, at: Reals) -> list[Points]:
        flat = np.ravel(at).clip(0, 1)
        index = self._firsts[(flat * self._count).astype(np.intp)]
        index += self._ends[index] < flat
        behind = np.flatnonzero(self._ends[index] < flat)
        index[behind] = np.searchsorted(self._ends, flat[behind])
        past = flat - self._places[index]
        found = (values[index] + slopes[index] * past for values, slopes in self._lines)
        return [own.reshape(np.shape(at)) for own in found]
