"""Pitch lines, and how one lies as it rolls on another. Lengths are in modules."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from gearart.geometry.curve import Points, Reals
from gearart.geometry.regions import polygon
from .outline import Outline, OutlineSamples


@dataclass(frozen=True)
class PitchLine:
    """An outline at the size that gives each tooth pi modules of it."""

    outline: Outline
    teeth: int

    def at(self, teeth: Reals) -> OutlineSamples:
        """So many teeth on from the start, anticlockwise."""
        points, tangents, bends = self.outline.at(teeth / self.teeth)
        return OutlineSamples(points * (self.teeth / 2), tangents, bends / (self.teeth / 2))

    @property
    def bends(self) -> tuple[float, float]:
        least, most = self.outline.bends
        return 2 * least / self.teeth, 2 * most / self.teeth

    @property
    def repeat(self) -> Fraction:
        """The teeth after which its shape repeats. That of a circle does so at once."""
        return Fraction(self.teeth, self.outline.order) if self.outline.order else Fraction(0)

    @cached_property
    def radius(self) -> float:
        """The distance to its start."""
        return float(np.abs(self.at(np.zeros(1)).points[0]))

    @cached_property
    def region(self) -> shapely.Polygon:
        return polygon(self.outline.samples * (self.teeth / 2))

    def depth(self, points: Points) -> Reals:
        """How far inside it each point is. One outside is negative."""
        distance = shapely.distance(self.region.exterior, shapely.points(points.real, points.imag))
        is_inside = shapely.contains_xy(self.region, points.real, points.imag)
        return np.where(is_inside, distance, -distance)


class Pose(NamedTuple):
    """A point `z` of the wheel lies at `center + turn * z`."""

    center: Points
    turn: Points
    contact: Points


@dataclass(frozen=True)
class Rolling:
    """A wheel that goes anticlockwise around a fixed ring. Its progress is counted in teeth."""

    ring: PitchLine
    wheel: PitchLine
    inside: bool
    start: int = 0
    """The tooth of the ring that the wheel's start meets."""

    @property
    def way(self) -> int:
        """The direction in which the contact goes around the wheel."""
        return 1 if self.inside else -1

    def traces(self, teeth: Reals, play: float = 0) -> tuple[OutlineSamples, OutlineSamples]:
        """The ring and the wheel where they meet. `play` is teeth by which the wheel slips."""
        return self.ring.at(self.start + teeth), self.wheel.at(self.way * (teeth + play))

    def pose(self, teeth: Reals, play: float = 0) -> Pose:
        ring, wheel = self.traces(teeth, play)
        turn = self.way * ring.tangents * wheel.tangents.conj()
        return Pose(ring.points - turn * wheel.points, turn, ring.points)

    def parting(self, teeth: Reals) -> Reals:
        """How sharply the two curve away from each other. Under 0, the wheel cuts into the ring."""
        ring, wheel = self.traces(teeth)
        return wheel.bends - self.way * ring.bends

    @property
    def repeat(self) -> Fraction:
        """The teeth after which the same shapes meet again."""
        return common_multiple(self.ring.repeat, self.wheel.repeat) or Fraction(1)


def common_multiple(*lengths: Fraction) -> Fraction:
    """The least common multiple of the nonzero lengths, or else 0."""
    if not (some := [length for length in lengths if length]):
        return Fraction(0)
    numerators, denominators = zip(*map(Fraction.as_integer_ratio, some), strict=True)
    return Fraction(math.lcm(*numerators), math.gcd(*denominators))
