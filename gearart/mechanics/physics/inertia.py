"""How the mass of a rigid body is spread. Shapes are uniform and thin, and z is up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Reals


class Inertia(NamedTuple):
    """The sums of m, m r and m r r^T over a body, with r from its frame's origin."""

    mass: float
    moment: Reals
    spread: Reals

    @property
    def tensor(self) -> Reals:
        """The moments of inertia about axes through the origin."""
        return np.asarray(np.trace(self.spread) * np.eye(3) - self.spread)


def _placed(mass: float, center: Sequence[float], variances: Sequence[float]) -> Inertia:
    """The second term is the parallel-axis rule."""
    place = np.array(center, dtype=float)
    return Inertia(mass, mass * place, mass * (np.diag(variances) + np.outer(place, place)))


def box(mass: float, center: Sequence[float], sides: Sequence[float] = (0, 0, 0)) -> Inertia:
    """With no sides it is a point, with one a rod, and with two a plate."""
    return _placed(mass, center, [side**2 / 12 for side in sides])


def disc(mass: float, center: Sequence[float], radii: Sequence[float]) -> Inertia:
    """`radii` are along x, y and z, and that along the disc's own axis is 0."""
    return _placed(mass, center, [radius**2 / 4 for radius in radii])


def joined(parts: Iterable[Inertia]) -> Inertia:
    masses, moments, spreads = zip(*parts, strict=True)
    return Inertia(sum(masses), np.sum(moments, axis=0), np.sum(spreads, axis=0))
