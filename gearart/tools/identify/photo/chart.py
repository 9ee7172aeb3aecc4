"""A table of where a figure has ink and which way it runs, to score many curves at every turn."""

import math
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft, ndimage

from gearart.geometry.curve import Indices
from gearart.tools.photos.marks import Marks

Many = NDArray[Any]
"""Of 32-bit numbers, with a row for each curve."""

# Lengths are shares of the figure's radius.
_RIM = 1.1
_SLANTS = 24  # steps in half a turn
_SLANT_BLUR = 0.13  # radians
_EMPTY = 0.04  # of a line's density; it sets the cost of a point on bare paper
_FULL = 0.5  # since a line has no marks where others cross it
_LEVELS = 30  # for each unit of a score, as the table holds bytes


class Chart:
    """By radius, slant to the radius, and angle within one sector of the figure's symmetry."""

    def __init__(self, marks: Marks, spacing: float, order: int, blur: float) -> None:
        """`spacing` is the length of line for each mark."""
        self.order, self._rings = order, math.ceil(1.3 * _RIM / blur)
        self._steps = int(np.clip(math.tau / order / blur * 0.8, 12, 256))
        shape = self._rings + 1, _SLANTS, self._steps
        rows, steps = self._cells(marks.points, marks.headings)
        counts = np.bincount(rows * self._steps + steps, minlength=math.prod(shape)).reshape(shape)
        counts[-1] = 0

        ring, slant, step = _RIM / self._rings, math.pi / _SLANTS, math.tau / order / self._steps
        radii = (np.arange(shape[0])[:, None, None] + 0.5) * ring
        density = counts * spacing / (order * ring * radii * step * slant)
        density = ndimage.gaussian_filter1d(density, blur / ring, 0, mode="nearest")
        density = ndimage.gaussian_filter1d(density, _SLANT_BLUR / slant, 1, mode="wrap")
        waves = order * np.arange(self._steps // 2 + 1)
        density = fft.irfft(
            fft.rfft(density) * np.exp(-((waves * blur / radii) ** 2) / 2), shape[2]
        )
        nearness = (density * math.tau * blur * _SLANT_BLUR / _FULL).clip(0, 1)
        table = np.rint(_LEVELS * np.log(_EMPTY + (1 - _EMPTY) * nearness)).astype(np.int8)
        cells = np.append(np.tile(table, 2), np.zeros(self._steps, np.int8))  # the last scores 0
        self._turned = sliding_window_view(cells, self._steps)

    def scores(self, points: Many, moves: Many) -> tuple[Many, Many]:
        """For each row of points, its best turn and the score there: 0 if all lie on ink.

        Points crowd where the pen is slow, so some of those are left out.
        """
        rows, steps = self._cells(points, moves)
        speeds = np.abs(moves)
        shares = np.arange(points.shape[1], dtype=np.float32) * 0.618 % 1
        counts = speeds >= shares * speeds.mean(axis=1, keepdims=True)
        cells = np.where(counts, rows * (2 * self._steps) + steps, -1)
        totals = self._turned[cells].sum(axis=1, dtype=np.int16)
        turns = totals.argmax(axis=1) * (math.tau / self.order / self._steps)
        return turns, totals.max(axis=1) / (_LEVELS * counts.sum(axis=1).clip(1))

    def spread(self, points: Many, moves: Many) -> Many:
        """About how long each row's curve is, with passes over the same line counted once.

        That shows in how often two of its points fall into one cell.
        """
        rows, steps = self._cells(points, moves)
        cells = np.sort((rows // _SLANTS // 3 * _SLANTS + rows % _SLANTS // 4) * 100 + steps // 3)
        count, different = points.shape[1], 1 + np.count_nonzero(np.diff(cells), axis=1)
        cell = 2 * _RIM / self._rings
        return np.asarray(self.order * cell * different * count / (count - different + 0.01))

    def _cells(self, points: Many, moves: Many) -> tuple[Indices, Indices]:
        angles = np.angle(points)
        rings = np.minimum(np.abs(points) * (self._rings / _RIM), self._rings).astype(np.int32)
        slants = _slots((np.angle(moves) - angles) / math.pi, _SLANTS)
        return rings * _SLANTS + slants, _slots(angles * (self.order / math.tau), self._steps)


def _slots(turns: Many, count: int) -> Indices:
    return np.asarray(((turns - np.floor(turns)) * (count - 0.001)).astype(np.int32))
