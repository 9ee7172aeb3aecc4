"""A closed line as a sum of rotors, run through at an even speed."""

import math

import numpy as np

from .curve import Indices, Points, distances_along

FASTEST = 4096
_SAMPLES = 1 << 17
_NEGLIGIBLE = 1e-6  # of the longest arm
_PER_TURN = 16


class Series:
    """The Fourier series of a closed line along its length, with the longest arm first.

    No other choice of as many arms has a lower mean squared error.
    """

    def __init__(self, loop: Points, symmetry: int = 1) -> None:
        """With a `symmetry`, only speeds that differ by multiples of it are kept."""
        loop = np.append(loop, loop[0])
        along = distances_along(loop)
        even = np.interp(np.arange(_SAMPLES) * along[-1] / _SAMPLES, along, loop)
        terms = np.fft.fft(even) / _SAMPLES
        self.center = complex(terms[0])
        speeds = np.outer(np.arange(1, FASTEST + 1), [1, -1]).ravel()
        sizes = np.abs(terms[speeds])
        # A part of the way around turns the figure by a whole step only for these remainders.
        weights = np.bincount(speeds % symmetry, sizes**2, symmetry)
        remainders = (n for n in range(symmetry) if math.gcd(n, symmetry) == 1)
        is_kept = speeds % symmetry == max(remainders, key=lambda n: weights[n])
        is_kept &= sizes > _NEGLIGIBLE * sizes.max()
        order = np.argsort(-np.round(sizes[is_kept] / sizes.max(), 12), kind="stable")
        self.speeds: Indices = speeds[is_kept][order]
        self.starts: Points = terms[self.speeds]

    def line(self, count: int) -> Points:
        """What the first `count` arms draw, finely enough to measure."""
        speeds = self.speeds[:count]
        size = 1 << max(12, int(_PER_TURN * np.abs(speeds).max()).bit_length())
        terms = np.zeros(size, dtype=np.complex128)
        terms[speeds] = self.starts[:count]
        points = np.fft.ifft(terms) * size + self.center
        return np.append(points, points[0])
