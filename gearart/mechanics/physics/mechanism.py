"""A machine as the solver sees it: its energies, as formulas of its coordinates."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError
from gearart.geometry.curve import Reals
from .algebra import Num, Term, compiled, gradient, jacobian


class Impulse(NamedTuple):
    time: float
    reach: Num
    """The impulse, dotted with the place of the point that it strikes."""


class Drive(NamedTuple):
    """A force that goes as cos(rate t + phase)."""

    rate: float
    phase: float
    reach: Num
    """The force at its peak, dotted with the place of the point that it pushes."""


class Guard(NamedTuple):
    """The model holds while `margin` is positive."""

    margin: Num
    error: Callable[[float], GearartError]
    """Says what went wrong at a given time."""


@dataclass(frozen=True, eq=False)
class Mechanism:
    """A Lagrangian model, at rest where all its coordinates are 0."""

    places: Sequence[Term]
    speeds: Sequence[Term]
    kinetic: Num
    potential: Num
    drag: Num
    """Rayleigh's function: half the power that viscous drag takes."""
    pens: Sequence[tuple[Num, Num]]
    """Each pen's place on the paper."""
    start: Sequence[float]
    """The places, then the speeds."""
    loose: Sequence[int] = ()
    """The places that are not held at the start, but hang from those that are."""
    friction: float = 0
    """The first pen's drag on the paper."""
    impulses: Sequence[Impulse] = ()
    drives: Sequence[Drive] = ()
    guards: Sequence[Guard] = ()
    tolerance: float = 1e-9
    """The solver's error in one step, as a share of the swing."""

    def at_rest(self, formulas: Sequence[Num]) -> Reals:
        inputs = [*self.places, *self.speeds]
        return np.array(compiled(inputs, formulas)(*[0.0] * len(inputs)), dtype=float)

    def generalized_force(self, reach: Num) -> Reals:
        """What an impulse or a drive gives each coordinate, at rest."""
        return self.at_rest(gradient(reach, self.places))

    @property
    def levers(self) -> Reals:
        """How far the first pen moves along x and y with each coordinate, at rest."""
        return np.array([self.generalized_force(side) for side in self.pens[0]])

    @cached_property
    def small_swings(self) -> "SmallSwings":
        pairs = (self.kinetic, self.speeds), (self.potential, self.places), (self.drag, self.speeds)
        rows = (row for energy, by in pairs for row in jacobian(gradient(energy, by), by))
        entries = self.at_rest([entry for row in rows for entry in row])
        return SmallSwings(*entries.reshape(3, len(self.places), -1))

    @cached_property
    def outlook(self) -> "MotionEstimate":
        small = self.small_swings
        slowest, fastest = small.periods[[0, -1]].tolist()
        rate = max([math.tau / fastest, *(drive.rate for drive in self.drives)])
        energy, spin = 0.0, max(1e-9, *map(abs, self.start[len(self.places) :]))
        for reach in [*(i.reach for i in self.impulses), *(d.reach / rate for d in self.drives)]:
            impulse = self.generalized_force(reach)
            gains = np.linalg.solve(small.mass, impulse)
            energy, spin = energy + float(impulse @ gains) / 2, max(spin, np.abs(gains).max())
        pace = max(rate, spin, small.fastest_decay) / math.tau
        return MotionEstimate(energy, float(pace), float(min(slowest, 5 * math.tau / spin)))


class MotionEstimate(NamedTuple):
    """Estimates for a motion, made before it is simulated."""

    energy: float
    """What its impulses and drives will add."""
    pace: float
    """Turns a second of its fastest motion."""
    beat: float
    """The time of its slowest swing, or of a few turns if it whirls."""


class SmallSwings(NamedTuple):
    """The matrices of the motion near rest: mass q'' + damping q' + stiffness q = 0."""

    mass: Reals
    stiffness: Reals
    damping: Reals

    def _against_mass(self, matrix: Reals) -> tuple[Reals, Reals]:
        unmass = np.linalg.inv(np.linalg.cholesky(self.mass))
        values, vectors = np.linalg.eigh(unmass @ matrix @ unmass.T)
        return values, unmass.T @ vectors

    @property
    def modes(self) -> tuple[Reals, Reals]:
        """Each mode's squared angular frequency, slowest first, and its shape as a column."""
        return self._against_mass(self.stiffness)

    @property
    def periods(self) -> Reals:
        return np.asarray(2 * np.pi / np.sqrt(self.modes[0]))

    @property
    def fastest_decay(self) -> float:
        return float(self._against_mass(self.damping)[0][-1])

    @property
    def to_speeds(self) -> Reals:
        """Takes a swing's places a quarter turn from now to its speeds now."""
        squares, shapes = self.modes
        return np.asarray(shapes * np.sqrt(squares) @ shapes.T @ self.mass)
