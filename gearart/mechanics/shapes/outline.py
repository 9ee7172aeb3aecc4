"""A closed outline without corners, followed by arc length."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from gearart.geometry.curve import Points, Reals
from gearart.geometry.regions import polygon

_SAMPLES = 2048


class OutlineSamples(NamedTuple):
    points: Points
    tangents: Points  # of unit length
    bends: Reals
    """Curvature: positive where the outline bulges, and negative where it is hollow."""


@dataclass(frozen=True, eq=False)
class Outline:
    """As long as the unit circle, and about its own center.

    It runs anticlockwise as a share of its length goes from 0 to 1, and then repeats. Its own
    12 o'clock, where it starts, is on the real axis.
    """

    at: Callable[[Reals], OutlineSamples]
    order: int
    """Its order of symmetry. A circle's is 0, which every number divides."""
    bends: tuple[float, float]
    """The least curvature and the most."""
    details: float = 0
    """About how many features follow each other around it, however faint."""

    @property
    def pace(self) -> float:
        """How often a circle would have to turn in one trip, to change as fast."""
        return max(*map(abs, self.bends), self.details)

    @cached_property
    def samples(self) -> Points:
        return self.at(np.arange(_SAMPLES) / _SAMPLES).points

    @property
    def crosses_itself(self) -> bool:
        return not shapely.is_simple(polygon(self.samples).exterior)

    def centered(self) -> "Outline":
        """This outline about its center of symmetry, or else its centroid."""
        if self.order == 1:
            center = complex(*polygon(self.samples).centroid.coords[0])
        else:
            count = self.order or 2
            center = complex(self.at(np.arange(count) / count).points.mean())
        return self.moved(shift=-center)

    def moved(self, start: float = 0, turn: complex = 1, shift: complex = 0) -> "Outline":
        """Starting a share of the way around, turned about the origin, and then shifted."""

        def at(shares: Reals) -> OutlineSamples:
            points, tangents, bends = self.at(shares + start)
            return OutlineSamples(points * turn + shift, tangents * turn, bends)

        return replace(self, at=at)

    @cached_property
    def tip_first(self) -> "Outline":
        """Starting at the end of its longest radius, which is turned to the real axis."""
        radii = np.abs(self.samples)
        share = int(np.argmax(radii >= radii.max() * (1 - 1e-9))) / _SAMPLES
        share = self.where(lambda trace: -(trace.points.conj() * trace.tangents).real, share)
        tip = complex(self.at(np.array(share)).points)
        return self.moved(share, abs(tip) / tip)

    @cached_property
    def noon_first(self) -> "Outline":
        """Starting where it crosses the real axis farthest out."""
        here, ahead = self.samples, np.roll(self.samples, -1)
        rises = (here.imag <= 0) & (ahead.imag > 0)
        share = int(np.argmax(np.where(rises, here.real, -np.inf))) / _SAMPLES
        return self.moved(self.where(lambda trace: trace.points.imag, share))

    def where(self, gauge: Callable[[OutlineSamples], Reals], near: float) -> float:
        """The share, within a sample of `near`, at which `gauge` rises through zero."""
        if abs(gauge(self.at(np.array(near)))) < 1e-12:
            return near
        for width in 1 / _SAMPLES / 256.0 ** np.arange(5):
            shares = near + width * np.linspace(-1, 1, 513)
            near = float(shares[np.argmax(gauge(self.at(shares)) >= 0)])
        return near
