"""How much a drawing looks like a print, from where its ink lies and which way it runs.

Every threshold here was set by looking at contact sheets, so all are estimates.
"""

from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Points, Reals, scattered
from gearart.geometry.plot import Plot

_SAMPLES = 24_000
_ACROSS = 12, 40  # the fewest and the most patches across a drawing
_PATCH_WIDTHS = 15  # a patch's side, in pen widths
_DIRECTIONS = 12
_RINGS, _SECTORS = 12, 120


class Merit(NamedTuple):
    """Each from 0 to 1, where more is better."""

    symmetry: float
    evenness: float
    clarity: float
    flow: float
    shape: float

    @property
    def score(self) -> float:
        """A product, so that no strength makes up for a clot or a bare page."""
        return (
            (0.75 + 0.25 * self.symmetry)
            * self.evenness
            * self.clarity
            * (0.1 + 0.9 * self.flow)
            * (0.2 + 0.8 * self.shape)
        )


def measure_merit(plot: Plot) -> tuple[Merit, Reals]:
    """A drawing's merit, and a fingerprint that turning, mirroring and scaling leave alone."""
    points, tangents = _samples(plot)
    points -= points.mean()
    radius = max(float(np.abs(points).max()), 1e-9)
    points /= radius
    pen = sum(layer.length * layer.width for layer in plot.layers) / max(plot.length, 1e-9)
    patches = int(np.clip(2 * radius / max(_PATCH_WIDTHS * pen, 1e-9), *_ACROSS))
    side = 2 * radius / patches

    # The line in each patch and direction, in lengths of a patch's side.
    column, row = (((v + 1) / 2.0001 * patches).astype(int) for v in (points.real, points.imag))
    direction = (np.angle(tangents) % np.pi / np.pi * _DIRECTIONS + 0.5).astype(int) % _DIRECTIONS
    index = (row * patches + column) * _DIRECTIONS + direction
    counts = np.bincount(index, minlength=patches**2 * _DIRECTIONS).reshape(-1, _DIRECTIONS)
    lines = counts * plot.length / _SAMPLES / side
    lines = lines[lines.any(axis=1)]
    passes = lines.sum(axis=1)
    shares, layers = passes / passes.sum(), passes * pen / side

    spread = float(np.exp(-(shares * np.log(shares)).sum())) / (np.pi / 4 * patches**2)
    evenness = min(1, spread / 0.52) ** 2.5 * min(1, float(shares @ layers) / 0.22) ** 1.5
    clarity = 1 / (1 + (float(shares[layers > 0.8].sum()) / 0.2) ** 2)
    beside = (lines * (lines + (np.roll(lines, 1, 1) + np.roll(lines, -1, 1)) / 2)).sum(axis=1)
    directions = passes**2 / beside
    crossing = _ramp(float(shares @ directions), 1.8, 4)
    flow = _ramp(float(shares @ (beside / passes)), 1.1, 2.4) * (1 - 0.8 * crossing)

    polar = _polar(points)
    waves = np.abs(np.fft.rfft(polar, axis=1))
    power = (waves[:, 1:25] ** 2).sum(axis=0)
    shape = _ramp(float(np.sqrt(2 * power[1:16].sum() / (waves[:, 0] ** 2).sum())), 0.1, 0.45)
    merit = Merit(_symmetry(polar, power), evenness, clarity, flow, shape)
    fingerprint = waves[:, :25].ravel() * np.tile(np.append(1, np.full(24, 2.0)), _RINGS)
    return merit, fingerprint / np.linalg.norm(fingerprint)


def _samples(plot: Plot) -> tuple[Points, Points]:
    """Points spread evenly along the lines, and the direction at each."""
    lines = plot.all_lines
    starts = np.concatenate([line[:-1] for line in lines])
    moves = np.concatenate([np.diff(line) for line in lines])
    along = np.append(0, np.cumsum(np.abs(moves) + 1e-12))
    places = np.interp(scattered(_SAMPLES) * along[-1], along, np.arange(len(along)))
    index = places.astype(int)
    return starts[index] + (places - index) * moves[index], moves[index]


def _polar(points: Points) -> Reals:
    """Ink by ring and sector, softened and weighted as the eye takes it in."""
    ring = (np.abs(points) * _RINGS / 1.0001).astype(int)
    sector = (np.angle(points) / (2 * np.pi) * _SECTORS % _SECTORS).astype(int) % _SECTORS
    counts = np.bincount(ring * _SECTORS + sector, minlength=_RINGS * _SECTORS)
    grid = counts.reshape(_RINGS, _SECTORS).astype(float)
    return np.asarray(np.sqrt(np.roll(grid, 1, 1) + 2 * grid + np.roll(grid, -1, 1)))


def _symmetry(polar: Reals, power: Reals) -> float:
    """The share of the pattern that the best turn, or else the best mirror, leaves as it is."""
    total = max(float(power.sum()), 1e-9)
    turned = max(float(power[order - 1 :: order].sum()) for order in range(2, 25)) / total
    waves = np.fft.rfft(polar, axis=1)
    waves[:, 0] = waves[:, 25:] = 0
    best_mirror = float(np.fft.irfft((waves**2).sum(axis=0), 4 * _SECTORS).max())
    mirrored = best_mirror * 2 * _SECTORS / total
    return _ramp(max(turned, 0.9 * mirrored), 0.5, 0.95)


def _ramp(value: float, low: float, high: float) -> float:
    return float(np.clip((value - low) / (high - low), 0, 1))
