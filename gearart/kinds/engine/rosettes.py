"""A rosette's outline as a wave, and the wave that a round rubber feels on it."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError
from gearart.formats.shapes import Shape, route_of
from gearart.geometry.curve import Points, Reals, union
from gearart.geometry.offsets import offset_line, sharp_vertices
from gearart.geometry.regions import polygon
from gearart.geometry.waves import Wave, tabulated

_PER_LAP = 1 << 14  # samples of an outline
_PER_TURN = 1024  # of a wave's pace
_ALIKE = 0.02  # of the depth: how far an outline's lobes may differ and still count as one
_MOST_LOBES = 360
_UNFELT = 1e-3  # of the depth


class Rosette(NamedTuple):
    wave: Wave
    lobes: float
    depth: float
    radius: float
    """Midway between its crests and its troughs. A straight pattern bar has none: it is 0."""
    length: float = 0
    """Of a pattern bar."""

    def outline(self, phases: Reals) -> Points:
        """A rosette runs anticlockwise from 12 o'clock, and a bar to the right from its middle."""
        heights, shares = self.depth * self.wave.height(phases), phases / self.lobes
        if self.length:
            return self.length * (shares - 0.5) + 1j * heights
        return np.asarray(1j * (self.radius + heights) * np.exp(1j * math.tau * shares))

    def phases(self, first: float, last: float, per_turn: int = _PER_TURN) -> Reals:
        count = math.ceil((last - first) * per_turn * min(16, self.wave.pace + 1 / self.lobes))
        every = union(np.linspace(first, last, count + 1), self.wave.corners_between(first, last))
        return every[np.diff(every, prepend=-np.inf) > 1e-9]

    def felt_by(self, rubber: float) -> Wave:
        """The path of the rubber's center, less its radius. It bridges narrow troughs."""
        if not (rubber and self.depth):
            return self.wave
        own = self.phases(-1, 2)
        points, sources = offset_line(self.outline(own), rubber if self.length else -rubber)
        if self.length:
            phases, heights = (points.real / self.length + 0.5) * self.lobes, points.imag
        else:
            expected = math.tau * np.interp(sources, np.arange(len(own)), own) / self.lobes
            angles = expected + np.angle(-1j * points * np.exp(-1j * expected))
            phases, heights = angles / math.tau * self.lobes, np.abs(points) - self.radius
        phases = np.maximum.accumulate(phases)
        corners = phases[sharp_vertices(points)]
        return tabulated(phases, (heights - rubber) / self.depth, corners, 2 * self.wave.pace)


@lru_cache(maxsize=16)
def rosette_of(shape: Shape) -> Rosette:
    """About the center of its area, with as many lobes as it has alike."""
    route = route_of(shape)
    if not route.closed:
        raise GearartError(f"{shape.label} is open, so it cannot turn; give a closed shape")
    points = route.at(union(np.linspace(0, route.length, _PER_LAP + 1), route.corners))[0]
    center = polygon(points).centroid
    points = points - complex(center.x, center.y)
    shares, radii = np.unwrap(np.angle(-1j * points)) / math.tau, np.abs(points)
    lost = np.maximum.accumulate(shares) - shares
    if lost.max() > 1e-6 or shares[-1] - shares[0] < 0.5:
        place = points[lost.argmax()]
        problem = (
            f"overhangs at {place.real:.3g}mm,{place.imag:.3g}mm, where no rubber could follow"
        )
        raise GearartError(f"{problem}; give a shape whose whole edge is in sight of its center")
    radius, depth = float(radii.max() + radii.min()) / 2, float(np.ptp(radii)) / 2
    if depth < 1e-4 * radius:
        raise GearartError(
            f"{shape.label} is round, so it has no lobes; remove it, and give --depth 0"
        )

    sharp = sharp_vertices(np.append(points[-2], points)) - 1
    shares = np.maximum.accumulate(shares[:-1])
    every = np.concatenate([shares + lap for lap in (-2, -1, 0, 1, 2)])
    heights = np.tile((radii[:-1] - radius) / depth, 5)
    even = np.interp(np.arange(_PER_LAP) / _PER_LAP, every, heights)
    strengths = np.abs(np.fft.rfft(even)) * 2 / _PER_LAP
    lobes = math.gcd(*np.flatnonzero(strengths[1:] > _ALIKE) + 1) or 1
    while lobes > 1 and not _repeats(every, heights, lobes):
        lobes = max(n for n in range(1, lobes) if not lobes % n)
    pace = min(64, 1 + np.flatnonzero(strengths > _UNFELT).max(initial=0) / lobes / 2)
    # What little its lobes differ is taken out evenly, so that the first one joins itself.
    ends = np.interp([0, 1 / lobes], every, heights)
    heights = heights - (ends[1] - ends[0]) * (every * lobes).clip(0, 1)
    wave = tabulated(every * lobes, heights, np.sort(shares[sharp] % 1) * lobes, pace)
    return Rosette(wave, lobes, depth, radius)


def _repeats(shares: Reals, heights: Reals, times: int) -> bool:
    probes = np.add.outer(np.arange(times), np.linspace(0, 1, 257)) / times
    return times <= _MOST_LOBES and bool(
        np.ptp(np.interp(probes, shares, heights), axis=0).max() < _ALIKE
    )
