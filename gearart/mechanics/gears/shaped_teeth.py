"""Teeth on an outline of any shape, as a straight 20 degree rack would cut them.

Gears that mesh with one rack mesh with each other. On a circle these are the involute teeth.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from gearart.geometry.curve import Points, Reals
from gearart.geometry.regions import polygon
from gearart.mechanics.shapes.outline import Outline
from gearart.mechanics.shapes.pitch import PitchLine
from .interference import DEDENDUM, PRESSURE_ANGLE
from .teeth import SAG, Teeth

_ROLLS = np.linspace(-2.5, 2.5, 201)  # teeth from where a flank crosses the pitch line
_LEVELS = 33
_LAND = np.linspace(0, 1, 6)[1:-1]


@dataclass(frozen=True)
class ShapedTeeth(Teeth):
    outline: Outline
    shape: str

    @cached_property
    def line(self) -> PitchLine:
        return PitchLine(self.outline, self.teeth)

    @property
    def name(self) -> str:
        return self.shape

    def _outside(self, distance: float) -> float:
        """How far outside the pitch line a point is that lies `distance` past the roots."""
        return (DEDENDUM + distance / self.module) * self._into_solid

    def past_roots(self, distance: float) -> shapely.Geometry:
        grown = self.line.region.buffer(self._outside(distance), quad_segs=64).simplify(SAG)
        return shapely.transform(grown, lambda xy: xy * self.module)

    def on_start(self, distance: float) -> complex:
        return complex(self._placed(np.zeros(1), np.array(self._outside(distance)))[0])

    def _placed(self, along: Reals, heights: Reals) -> Points:
        """From teeth along the pitch line and modules outside it, to mm."""
        points, tangents, _ = self.line.at(along)
        return np.asarray((points - 1j * tangents * heights) * self.module)

    @cached_property
    def _ideal(self) -> shapely.Polygon | None:
        inner, outer = (self.addendum, DEDENDUM) if self.internal else (DEDENDUM, self.addendum)
        heights = np.linspace(-inner, outer, _LEVELS)
        middles = np.arange(self.teeth) + self.lead
        half = (0.5 + self._extra_width / (math.pi * self.module)) / 2
        rises, falls = (self._flanks(middles + way * half, way, heights) for way in (-1, 1))
        nexts = np.append(rises[1:, 0], rises[0, 0] + self.teeth)
        tops, gaps = falls[:, -1] - rises[:, -1], nexts - falls[:, 0]
        if min(tops.min(), gaps.min()) <= 0:
            return None
        top, root = rises[:, -1:] + tops[:, None] * _LAND, falls[:, :1] + gaps[:, None] * _LAND
        along = np.hstack([rises, top, falls[:, ::-1], root])
        levels = np.concatenate([heights, 0 * _LAND + outer, heights[::-1], 0 * _LAND - inner])
        shape = polygon(self._placed(along, levels).ravel())
        if not shape.is_valid:
            return None
        return shapely.Polygon(shapely.get_coordinates(shape.simplify(SAG * self.module / 2)))

    def _flanks(self, crossings: Reals, faces: int, heights: Reals) -> Reals:
        """How far along the pitch line each flank is at each height.

        As the rack rolls, it touches a flank on the line through the pitch point at the pressure
        angle. Where that flank turns back, as at a base circle, it goes on straight down or up.
        """
        along = crossings[:, None] + _ROLLS
        points, tangents, _ = self.line.at(along)
        action = math.cos(PRESSURE_ANGLE) * np.exp(-1j * faces * PRESSURE_ANGLE)
        flanks = points - math.pi * _ROLLS * action * tangents

        along = crossings[:, None] + 0 * _ROLLS
        for _ in range(8):  # project onto the pitch line
            points, tangents, bends = self.line.at(along)
            seen = (flanks - points) * tangents.conj()
            along = along + seen.real / np.maximum(0.5, 1 - bends * seen.imag) / math.pi
        rows = zip(along[:, ::-faces], -seen.imag[:, ::-faces], strict=True)
        return np.array([_while_rising(heights, *row) for row in rows])


def _while_rising(wanted: Reals, along: Reals, heights: Reals) -> Reals:
    middle, falls = len(heights) // 2, np.flatnonzero(np.diff(heights) <= 0)
    first = falls[falls < middle].max(initial=-1) + 1
    last = falls[falls >= middle].min(initial=len(heights))
    return np.interp(wanted, heights[first : last + 1], along[first : last + 1])
