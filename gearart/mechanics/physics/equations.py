"""Lagrange's equations of a mechanism, with dry friction at its pen.

A state is the places, the speeds, and the work done so far by all but gravity and springs.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from gearart.geometry.curve import Reals
from . import algebra
from .algebra import Num, Term, at_least, compiled, dot, gradient, rates, sqrt
from .mechanism import Mechanism

Rates = Callable[[float, list[float]], list[float]]
_TINY = 1e-100


class Equations:
    """`grip` is the time in which friction stops a pen that is all but still."""

    def __init__(self, mechanism: Mechanism, grip: float) -> None:
        self._mechanism = m = mechanism
        self._time = Term()
        self._state = [*m.places, *m.speeds, Term()]
        self._moving = dict(zip(m.places, m.speeds, strict=True))

        momenta = gradient(m.kinetic, m.speeds)
        self._over_mass = algebra.solver(algebra.jacobian(momenta, m.speeds))
        pushes = (algebra.cos(self._time * drive.rate + drive.phase) for drive in m.drives)
        driven = gradient(dot(pushes, (drive.reach for drive in m.drives)), m.places)
        self._working = _minus(driven, gradient(m.drag, m.speeds))
        pulls = gradient(m.kinetic - m.potential, m.places)
        self._conserving = _minus(pulls, rates(momenta, self._moving))

        self._slip = rates(m.pens[0], self._moving)
        self._slip_speed = sqrt(at_least(dot(self._slip, self._slip), _TINY))
        self._levers = [gradient(part, m.speeds) for part in self._slip]
        levers = m.levers
        mobility = np.trace(levers @ np.linalg.solve(m.small_swings.mass, levers.T))
        self.creep = float(m.friction * mobility * grip)
        """Above this speed of the pen on the paper, friction is exactly Coulomb's."""

    def rates(self, pen_down: bool) -> Rates:
        """The rates of a state at a time."""
        if not (pen_down and self.creep):
            free = self._free
            return lambda time, state: free(time, *state)
        sliding, creep = self._sliding, self.creep

        def with_friction(time: float, state: list[float]) -> list[float]:
            found = sliding(time, *state)
            return found if found.pop() >= creep else self._gripping(time, *state)

        return with_friction

    @cached_property
    def _free(self) -> Callable[..., list[float]]:
        return self._compiled(self._rates_under([0.0, 0.0]))

    @cached_property
    def _sliding(self) -> Callable[..., list[float]]:
        share = -self._mechanism.friction / self._slip_speed
        force = [part * share for part in self._slip]
        return self._compiled([*self._rates_under(force), self._slip_speed])

    @cached_property
    def _gripping(self) -> Callable[..., list[float]]:
        """As the pen slows, the force blends into the one that holds it, so far as friction can.

        So the force has no jump for a solver to chatter on, and a held pen does not creep.
        """
        limit, holding = self._mechanism.friction, self._holding_force()
        held = limit / sqrt(at_least(dot(holding, holding), limit**2))
        held *= 1 - self._slip_speed / self.creep
        pairs = zip(holding, self._slip, strict=True)
        force = [hold * held - slip * (limit / self.creep) for hold, slip in pairs]
        return self._compiled(self._rates_under(force))

    def _holding_force(self) -> list[Num]:
        """What would keep the pen's velocity as it is: a least-squares solution, since a pen
        may be free to move along one line only."""
        m = self._mechanism
        free = self._rates_under([0.0, 0.0])[: 2 * len(m.places)]
        x, y = rates(self._slip, dict(zip(self._state, free, strict=False)))
        yields = [self._over_mass(lever) for lever in self._levers]
        a, b, d = (dot(self._levers[i], yields[j]) for i, j in ((0, 0), (0, 1), (1, 1)))
        determinant, slack = a * d - b * b, (a + d) * (a + d) * 1e-10
        scale = determinant * determinant + slack * (a * a + 2 * b * b + d * d) + _TINY
        return [
            (determinant * (b * y - d * x) - slack * (a * x + b * y)) / scale,
            (determinant * (b * x - a * y) - slack * (b * x + d * y)) / scale,
        ]

    def _rates_under(self, pen_force: Sequence[Num]) -> list[Num]:
        speeds = self._mechanism.speeds
        levers = zip(*self._levers, strict=True)
        working = [w + dot(pen_force, arm) for w, arm in zip(self._working, levers, strict=True)]
        forces = [a + b for a, b in zip(self._conserving, working, strict=True)]
        return [*speeds, *self._over_mass(forces), dot(working, speeds)]

    def _compiled(self, results: Sequence[Num]) -> Callable[..., list[float]]:
        return compiled([self._time, *self._state], results)

    def struck(self, state: Reals, reach: Num) -> Reals:
        """The state just after an impulse."""
        m = self._mechanism
        impulse = gradient(reach, m.places)
        gains = self._over_mass(impulse)
        work = dot(impulse, (speed + gain / 2 for speed, gain in zip(m.speeds, gains, strict=True)))
        changes = compiled(self._state, [*[0.0] * len(gains), *gains, work])(*state.tolist())
        return np.asarray(state + changes)

    def released(self) -> Reals:
        """The state at the start."""
        m = self._mechanism
        state, loose = np.array([*m.start, 0.0]), list(m.loose)
        if loose:
            from scipy.optimize import minimize

            slopes = gradient(m.potential, [m.places[index] for index in loose])
            energy = compiled(self._state, [m.potential, *slopes])

            def hanging(places: Reals) -> tuple[float, Reals]:
                state[loose] = places
                value, *slope = energy(*state.tolist())
                return value, np.array(slope)

            state[loose] = minimize(hanging, state[loose], jac=True, method="BFGS", tol=1e-9).x
        return state

    @cached_property
    def energy(self) -> Callable[[Reals], Reals]:
        """The energy above rest of each column of states."""
        m = self._mechanism
        formula = compiled(self._state, [m.kinetic + m.potential], on_arrays=True)
        # A small swing is a tiny difference between large potentials, so use all the digits.
        (rest,) = formula(*np.zeros(len(self._state), np.longdouble))
        return lambda states: np.asarray(formula(*states.astype(np.longdouble))[0] - rest, float)

    @cached_property
    def gauges(self) -> Callable[..., list[Any]]:
        """The pen's speed on the paper, then each guard's margin, from the rows of states."""
        margins = (guard.margin for guard in self._mechanism.guards)
        return compiled(self._state, [self._slip_speed, *margins], on_arrays=True)


def _minus(first: Sequence[Num], second: Sequence[Num]) -> list[Num]:
    return [a - b for a, b in zip(first, second, strict=True)]
