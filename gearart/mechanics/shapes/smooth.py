"""Outlines that are sums of harmonics: the ellipse, and any polygon with its corners rounded."""

import math

import numpy as np
from numpy.typing import NDArray

from gearart.geometry.curve import Indices, Points, Reals
from .outline import Outline, OutlineSamples

ROUNDING = 0.004
"""The spread of the blur that rounds a polygon's corners, as a share of its length."""
LOPSIDED = 0.003
"""A polygon whose sides stray from a symmetry by less, in radians, is given that symmetry."""
_HARMONICS = math.ceil(6 / (math.tau * ROUNDING))
_NODES = 8192


def ellipse(aspect: float) -> Outline:
    return _summed(np.array([1, -1]), np.array([1 + aspect, 1 - aspect], dtype=complex), 2)


def rounded(corners: Points) -> Outline:
    """A polygon with rounded corners. `corners` run anticlockwise, without repeats."""
    sides = np.roll(corners, -1) - corners
    lengths = np.abs(sides)
    places, headings = (np.cumsum(lengths) - lengths) / lengths.sum(), sides / lengths
    speeds = np.delete(np.arange(-_HARMONICS, _HARMONICS + 1), _HARMONICS)
    # A polygon's second derivative is a kick at each corner, so its harmonics are plain sums.
    kicks = np.exp(-1j * math.tau * np.outer(speeds, places)) @ (np.roll(headings, 1) - headings)
    arms = kicks / speeds**2 * np.exp(-((math.tau * ROUNDING * speeds) ** 2) / 2)

    sway = np.abs(arms * speeds) / np.linalg.norm(arms * speeds)
    order = next(
        n
        for n in (0, *range(_HARMONICS // 2, 0, -1))
        if np.linalg.norm(sway[~_keeps(speeds, n)]) < LOPSIDED
    )
    kept = _keeps(speeds, order)
    details = float(np.abs(speeds[kept & (sway > 1e-4)]).max()) / 4
    return _summed(speeds[kept], arms[kept], order, details).centered().noon_first


def _keeps(speeds: Indices, order: int) -> NDArray[np.bool_]:
    """Which harmonics an outline of this order of symmetry may have."""
    return np.asarray((speeds - 1) % order == 0 if order else speeds == 1)


def _summed(speeds: Indices, arms: Points, order: int, details: float = 0) -> Outline:
    """Tabulates the sum, and reads the table by arc length with cubic interpolation."""
    spectrum = np.zeros(_NODES, dtype=np.complex128)
    spectrum[speeds] = arms
    rates = 1j * np.fft.fftfreq(_NODES, 1 / _NODES)
    spectrum /= np.abs(np.fft.ifft(spectrum * rates)).mean()
    points, velocity, swerve = (np.fft.ifft(spectrum * rates**n) for n in range(3))
    speed = np.abs(velocity)
    lead = np.fft.ifft(np.append(0, np.fft.fft(speed)[1:] / rates[1:])).real
    along = np.append(math.tau * np.arange(_NODES) / _NODES + lead - lead[0], math.tau)

    points, tangents, bends = (
        np.append(column, column[0])
        for column in (points, velocity / speed, (velocity.conj() * swerve).imag / speed**3)
    )
    headings = np.unwrap(np.angle(tangents))

    def at(shares: Reals) -> OutlineSamples:
        places = math.tau * (shares % 1)
        low = np.searchsorted(along[:-1], places, side="right") - 1
        width = along[low + 1] - along[low]
        x = (places - along[low]) / width

        def between(values: np.ndarray, slopes: np.ndarray) -> np.ndarray:
            rise = values[low + 1] - values[low]
            first, last = slopes[low] * width - rise, slopes[low + 1] * width - rise
            return np.asarray(values[low] + x * (rise + (1 - x) * ((1 - x) * first - x * last)))

        bend = bends[low] + x * (bends[low + 1] - bends[low])
        heading = between(headings, bends)
        return OutlineSamples(between(points, tangents), np.exp(1j * heading), bend)

    return Outline(at, order, (float(bends.min()), float(bends.max())), details)
