"""A cone that rolls on a cone, with their tips together at the center of a sphere.

Points are on the unit sphere, as rows of x, y and z. The ring's axis is z, and time is in laps.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from gearart.geometry.curve import Reals
from gearart.geometry.rotor_sum import Closure, closure
from gearart.mechanics.rolling import NOON


@dataclass(frozen=True)
class Cones:
    ring: int
    wheel: int
    inside: bool
    ring_angle: float
    """From the ring's axis to its pitch circle, in radians."""
    reach: float
    phase: float

    @property
    def wheel_angle(self) -> float:
        """The wheel's half angle. The radii of the pitch circles are in the ratio of the teeth."""
        return math.asin(min(1, math.sin(self.ring_angle) * self.wheel / self.ring))

    @property
    def closure(self) -> Closure:
        return closure([Fraction(1), 1 - self._rate] if self.reach else [Fraction(1)])

    @property
    def pace(self) -> Fraction:
        """A bound on how often anything turns in one lap."""
        return 1 + abs(self._rate) if self.reach else Fraction(1)

    @property
    def _rate(self) -> Fraction:
        """How often the contact goes around the wheel in one lap."""
        return Fraction(self.ring, self.wheel if self.inside else -self.wheel)

    def pen(self, times: Reals) -> Reals:
        return self.on_wheel(times, self.reach, math.radians(self.phase % 360))

    def on_wheel(self, times: Reals, reach: Reals | float, phase: Reals | float) -> Reals:
        """Points of the wheel, placed as the pen is, but with the phase in radians."""
        spread = self.wheel_angle if self.inside else -self.wheel_angle
        lean, arc = self.ring_angle - spread, reach * spread
        spin = phase - math.tau * float(self._rate) * times
        # About the wheel's axis, then leaned towards the contact, then carried around the ring.
        outward, sideways, up = np.sin(arc) * np.cos(spin), np.sin(spin), np.cos(arc)
        flat = outward * math.cos(lean) + up * math.sin(lean) + 1j * np.sin(arc) * sideways
        flat = flat * NOON * np.exp(1j * math.tau * times)
        height = up * math.cos(lean) - outward * math.sin(lean)
        return np.stack([flat.real, flat.imag, height], axis=-1)


def rotation_matrix(roll: float, pitch: float, yaw: float) -> Reals:
    """The matrix that turns rows of points about x, then y, then z. Angles are in degrees."""
    matrix = np.eye(3)
    for axis, degrees in enumerate((roll, pitch, yaw)):
        a, b, angle = (axis + 1) % 3, (axis + 2) % 3, math.radians(degrees % 360)
        step = np.eye(3)
        step[[a, b], [a, b]] = math.cos(angle)
        step[a, b], step[b, a] = math.sin(angle), -math.sin(angle)
        matrix = matrix @ step
    return matrix
