"""A gear curve with real-valued parameters for least squares, in place of whole teeth."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np

from gearart.geometry.curve import Points, Reals, directions
from gearart.mechanics.rolling import NOON, follow

PLACEMENT = ("x", "y", "radius", "turn")


class GearModel(NamedTuple):
    """A wheel in a ring, or a wheel in a wheel. Angles are in radians, and so is time: each
    2 pi of it is one lobe. A spiro is a train whose inner wheel fills the whole of the outer.

    With columns of numbers in place of its values, it is many curves, for `at` and `arms`.
    """

    x: float
    y: float
    radius: float  # of the ring
    turn: float
    """The direction of the contact at time 0."""
    pen: float
    """How far the pen's hole is behind the contact then."""
    reach: float
    outer: float
    """The first wheel's teeth over the ring's, and negative if it rolls outside."""
    inner: float = 1
    """The pen's wheel over the cut-out."""
    cutout: float = 1
    """The cut-out over its carrier."""
    offset: float = 0
    carrier: float = 0
    """How far the cut-out is behind the contact at time 0."""
    drive: str = ""  # empty for a spiro
    slack: float = 0
    """The nib's play in its hole, over the ring's radius."""

    @property
    def ratios(self) -> tuple[str, ...]:
        return ("outer", "inner") if self.drive else ("outer",)

    @property
    def shows_cutout(self) -> bool:
        """Whether the cut-out's size affects the curve. On a geared train, only slack shows it."""
        return self.drive == "hand" or bool(self.drive and self.slack)

    @property
    def free(self) -> tuple[str, ...]:
        """The parameters to fit, apart from the ratios. `pen` only says when time starts."""
        train = ("offset", "carrier") * bool(self.drive) + ("cutout",) * self.shows_cutout
        return (*PLACEMENT, "reach", *train, *("slack",) * bool(self.slack))

    @property
    def period(self) -> float:
        """The time of a lobe, or of a turn if the pen goes around more often than that."""
        return math.tau / float(np.clip(abs(self.outer * self.inner - 0.5), 1, 100))

    def values(self, names: Sequence[str]) -> list[float]:
        return [getattr(self, name) for name in names]

    def with_values(self, names: Sequence[str], values: Sequence[float] | Reals) -> Self:
        return self._replace(**dict(zip(names, map(float, values), strict=True)))  # type: ignore[arg-type]

    @property
    def arms(self) -> tuple[float, float, float]:
        """The lengths of the geared motion's three rotors: orbit, offset and pen."""
        carrier = self.radius * self.outer
        cutout = carrier * self.cutout
        orbit = self.radius - carrier + cutout * (1 - self.inner)
        return orbit, carrier * self.offset, cutout * self.inner * self.reach

    def with_arms(self, orbit: float, offset: float, pen: float) -> Self:
        units = self._replace(radius=1, offset=1, reach=1).arms
        radius = orbit / units[0]
        return self._replace(
            radius=radius, offset=offset / units[1] / radius, reach=pen / units[2] / radius
        )

    def with_cutout(self, cutout: float) -> Self:
        """With another cut-out: the same curve if geared, and a similar one if not."""
        return self._replace(cutout=cutout).with_arms(*self.arms)

    def at(self, times: Reals) -> Points:
        center, by_hand = self.x + 1j * self.y, self.drive == "hand"
        if by_hand or np.any(self.slack):
            cutout, reach = self.outer * self.cutout, _within_wheel(self.reach)
            radii = [(1, self.outer), (cutout, cutout * self.inner)][: 1 + bool(self.drive)]
            offsets, phase = [self.offset] * bool(self.drive), self.carrier / self.inner - self.pen
            nib, _ = follow(times + self.pen, radii, offsets, reach, phase, by_hand, self.slack)
            turn = directions(self.turn - self.carrier * self.outer) * (self.radius / NOON)
            return np.asarray(center + turn * nib)
        orbit, offset, pen = self.arms
        spun = orbit + pen * directions(-self.pen - times)
        if self.drive:
            spun += offset * directions(-self.carrier - self.inner * times)
        return np.asarray(center + spun * directions(self.turn + self.outer * self.inner * times))

    def started_at(self, time: float) -> Self:
        return self._replace(
            turn=self.turn + self.outer * self.inner * time,
            pen=self.pen + time,
            carrier=self.carrier + self.inner * time,
        )

    def normalized(self) -> Self:
        """The same curve, with no negative length."""
        is_folded = self.drive == "hand" or self.slack
        model = self._replace(reach=_within_wheel(self.reach)) if is_folded else self
        for length, angle in (("radius", "turn"), ("reach", "pen"), ("offset", "carrier")):
            size, direction = model.values((length, angle))
            if size < 0:
                model = model.with_values((length, angle), (-size, direction + math.pi))
        return model

    def twin(self) -> Self:
        """The other spiro that draws this curve, as its two rotors change places."""
        orbit, _, pen = self.arms
        twin = self._replace(outer=1 - self.outer, turn=self.turn - self.pen, pen=-self.pen)
        return twin.with_arms(pen, 0, orbit).normalized()


def _within_wheel(reach: float) -> float:
    """`reach` reflected at the rim. Clamping would leave least squares no gradient."""
    return 1 - abs((reach + 1) % 4 - 2)


def lobes_to_close(outer: Fraction, inner: Fraction = Fraction(1)) -> int:
    return math.lcm(inner.denominator, (outer * inner).denominator)
