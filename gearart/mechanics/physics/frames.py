"""Where a rigid body is and how it turns, as formulas of a mechanism's coordinates."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from gearart.geometry.curve import turned
from gearart.params.units import STANDARD_GRAVITY
from .algebra import Num, Term, cos, dot, rates, sin
from .inertia import Inertia

GRAVITY = float(STANDARD_GRAVITY)
STEEPEST = 80
"""The most degrees of tilt for paper under an upright pen, or across a gimbal."""
X, Y, Z = range(3)

Vector = Sequence[Num]


class Frame(NamedTuple):
    origin: Vector = (0.0, 0.0, 0.0)
    axes: Sequence[Vector] = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
    spin: Vector = (0.0, 0.0, 0.0)
    """Its angular velocity, along its own axes."""

    def along(self, vector: Vector) -> Vector:
        """One of its own vectors, in world coordinates."""
        return [dot(vector, row) for row in zip(*self.axes, strict=True)]

    def point(self, place: Vector) -> Vector:
        return [a + b for a, b in zip(self.origin, self.along(place), strict=True)]

    def facing(self, degrees: float) -> Self:
        """Turned about its z by a fixed angle."""
        turn = turned(degrees)
        # Rounding makes a quarter turn's zeros exact, and so spares the work on them.
        return self._turned(Z, round(turn.real, 15), round(turn.imag, 15), 0.0)

    def hinged(self, axis: int, angle: Num, speed: Num) -> Self:
        """Turned anticlockwise about one of its axes."""
        return self._turned(axis, cos(angle), sin(angle), speed)

    def _turned(self, axis: int, cosine: Num, sine: Num, speed: Num) -> Self:
        def mixed(vector: Vector) -> list[Num]:
            i, j = (axis + 1) % 3, (axis + 2) % 3
            new = list(vector)
            new[i] = cosine * vector[i] + sine * vector[j]
            new[j] = cosine * vector[j] - sine * vector[i]
            return new

        spin = mixed(self.spin)
        spin[axis] += speed
        rows = map(mixed, zip(*self.axes, strict=True))
        return self._replace(axes=list(zip(*rows, strict=True)), spin=spin)

    def under(self, x: Num, y: Num) -> tuple[Num, Num]:
        """Where an upright pen at this world position meets the frame's xy plane."""
        (a, c, _), (b, d, _), (_, _, level) = self.axes
        x, y = x - self.origin[X], y - self.origin[Y]
        return (d * x - b * y) / level, (a * y - c * x) / level

    @property
    def levelness(self) -> Num:
        """Positive while it is not too steep to draw on."""
        return self.axes[Z][Z] - turned(STEEPEST).real

    def kinetic(self, body: Inertia, speeds: Mapping[Term, Num]) -> Num:
        """The energy of a body fixed in this frame. `speeds` gives each coordinate's rate."""
        velocity = rates(self.origin, speeds)
        swing = self.along(_cross(self.spin, body.moment.tolist()))
        turning = dot(self.spin, [dot(row, self.spin) for row in body.tensor.tolist()])
        return dot(velocity, velocity) * (body.mass / 2) + dot(velocity, swing) + turning / 2

    def potential(self, body: Inertia) -> Num:
        return (self.origin[Z] * body.mass + self.along(body.moment.tolist())[Z]) * GRAVITY


def _cross(a: Vector, b: Vector) -> Vector:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]
