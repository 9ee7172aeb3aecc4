"""Outlines of teeth, as a laser would follow them and as it would leave them."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import shapely

from gearart.geometry.curve import Points
from gearart.geometry.regions import polygon
from gearart.mechanics.shapes.names import ROUND, outline_of
from gearart.mechanics.shapes.pitch import PitchLine
from .interference import DEDENDUM, PRESSURE_ANGLE, involute

SAG = 0.002
"""How far a flank's chords stray from the involute, in modules."""
_CIRCLE_SAG = 0.002  # mm


@dataclass(frozen=True)
class Teeth(ABC):
    """A gear's teeth about the origin, in mm with y up. Its start is towards 3 o'clock."""

    teeth: int
    module: float
    internal: bool
    addendum: float
    """In modules. The roots keep their full depth when this is shortened."""
    backlash: float
    """The mesh's play along the pitch circle. Each of the two gears gives up half."""
    kerf: float
    lead: float = field(default=0, kw_only=True)
    """Teeth from the start to the middle of the first bulge."""

    @property
    def name(self) -> str:
        """Its shape's name, unless it is round."""
        return ""

    def held(self) -> Self:
        """These teeth as the fixed gear, which has a gap at its start."""
        return self if self.internal else replace(self, lead=0.5)

    @property
    @abstractmethod
    def _ideal(self) -> shapely.Polygon | None:
        """A wheel, or a ring's opening, which has the same form. None if flanks would cross."""

    @property
    @abstractmethod
    def line(self) -> PitchLine: ...

    @abstractmethod
    def past_roots(self, distance: float) -> shapely.Geometry:
        """Bounded by the line that lies so far into the solid from the teeth's roots."""

    @abstractmethod
    def on_start(self, distance: float) -> complex:
        """The point of that line at the start."""

    @property
    def turns(self) -> int:
        """In how many ways it can be turned and be the same."""
        return math.gcd(self.line.outline.order, self.teeth)

    @property
    def _into_solid(self) -> int:
        """The radial direction from the teeth into the material."""
        return 1 if self.internal else -1

    @property
    def _extra_width(self) -> float:
        """What each bulge has over half the pitch, along the pitch line."""
        # The chords of a hollow flank stand proud of it, so the teeth give up a little more.
        return (self.backlash / 2 + 2 * SAG * self.module) * self._into_solid

    @cached_property
    def path(self) -> shapely.Polygon | None:
        """What the middle of the beam follows. None if these teeth cannot be cut."""
        if self._ideal is None:
            return None
        outwards = -self._into_solid * self.kerf / 2
        path = self._ideal.buffer(outwards, join_style="mitre") if self.kerf else self._ideal
        return path if path.geom_type == "Polygon" and not path.is_empty else None

    @cached_property
    def as_cut(self) -> shapely.Polygon | None:
        """What the beam leaves. Being round, it cannot reach into the corners of the roots."""
        inwards = self._into_solid * self.kerf / 2
        return self.path.buffer(inwards, quad_segs=3) if self.path and self.kerf else self.path


@dataclass(frozen=True)
class RoundTeeth(Teeth):
    """A circle of involute teeth."""

    @property
    def line(self) -> PitchLine:
        return PitchLine(outline_of(ROUND, self.teeth), self.teeth)

    def past_roots(self, distance: float) -> shapely.Geometry:
        return polygon(circle(abs(self.on_start(distance))))

    def on_start(self, distance: float) -> complex:
        root = self.radius + DEDENDUM * self.module * self._into_solid
        return root + distance * self._into_solid

    @property
    def radius(self) -> float:
        """The pitch radius."""
        return self.teeth * self.module / 2

    @cached_property
    def _ideal(self) -> shapely.Polygon | None:
        tip = self.radius - self.addendum * self.module * self._into_solid
        low, high = sorted((self.on_start(0).real, tip))
        if low <= 0:
            return None
        base = self.radius * math.cos(PRESSURE_ANGLE)
        first, last = (math.sqrt(max(0, (r / base) ** 2 - 1)) ** 1.5 for r in (low, high))
        # Even steps in the roll angle to the power 1.5 give every chord the same sag.
        chords = math.ceil((last - first) / 1.5 * math.sqrt(base / (8 * SAG * self.module)))
        rolls = np.linspace(first, last, chords + 1) ** (1 / 1.5)
        radii = base * np.hypot(1, rolls)
        width = math.pi * self.module / 2 + self._extra_width
        angles = width / 2 / self.radius + involute(PRESSURE_ANGLE) - rolls + np.arctan(rolls)
        half_pitch = math.pi / self.teeth
        if angles[-1] <= 0 or angles[0] >= half_pitch:
            return None
        if low < base:  # below the base circle, a flank is radial
            radii, angles = np.append(low, radii), np.append(angles[0], angles)
        flank = radii * np.exp(-1j * angles)
        tooth = np.concatenate([flank, [high], flank[::-1].conj(), [low * np.exp(1j * half_pitch)]])
        turns = np.exp(2j * half_pitch * (np.arange(self.teeth) + self.lead))
        return polygon((turns[:, None] * tooth).ravel())


def circle(radius: float) -> Points:
    """A closed polyline, fine enough to cut."""
    sides = 4 * max(8, math.ceil(math.pi / 4 * math.sqrt(radius / (2 * _CIRCLE_SAG))))
    return np.asarray(radius * np.exp(2j * np.pi * (np.arange(sides + 1) % sides) / sides))
