"""Integrators, which advance a state by a few steps at each call."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Reals
from .equations import Rates

NODES = -np.cos(np.linspace(0, np.pi, 8))
"""Where an adaptive step is sampled, from -1 to 1. Eight samples hold its dense output whole."""
_SHARES = (NODES + 1) / 2
_ADAPTIVE_STEPS = 32
_FIXED_STEPS = 512


class Steps(NamedTuple):
    times: Reals
    """One more than there are steps. With no step at all, the method has failed."""
    states: Reals
    """By coordinate, step and sample. The samples include both ends of a step."""

    @property
    def shares(self) -> Reals:
        """How far through a step each sample is."""
        return _SHARES if self.states.shape[-1] == len(NODES) else np.array([0.0, 1.0])


def adaptive(
    rates: Rates, time: float, state: Reals, end: float, first: float, longest: float, error: Reals
) -> Steps:
    """Dormand and Prince's method of order 8. `error` is what a step may add to each number."""
    from scipy.integrate import DOP853

    solver = DOP853(
        lambda time, state: np.array(rates(float(time), state.tolist())),
        time,
        state,
        end,
        max_step=longest,
        rtol=1e-13,
        atol=error,  # type: ignore[arg-type]  # the stubs leave out arrays
        first_step=min(first, end - time),
    )
    times = [time]
    samples: list[Reals] = []
    while solver.status == "running" and len(samples) < _ADAPTIVE_STEPS:
        try:
            if solver.step() is not None:
                break
            samples.append(solver.dense_output()(times[-1] + (solver.t - times[-1]) * _SHARES))
        except (ArithmeticError, ValueError):
            break
        times.append(float(solver.t))
    states = np.array(samples).reshape(-1, len(state), len(NODES))
    return Steps(np.array(times), states.transpose(1, 0, 2))


def fixed(method: str, rates: Rates, time: float, state: Reals, end: float, step: float) -> Steps:
    """Equal steps, and a shorter one if need be to reach `end`."""
    times, states = [time], [state.tolist()]
    while times[-1] < end and len(times) <= _FIXED_STEPS:
        then = time + step * len(times)
        then = end if then > end - step * 1e-6 else then
        try:
            states.append(FIXED[method](rates, times[-1], states[-1], then - times[-1]))
        except (ArithmeticError, ValueError):
            break
        times.append(then)
    rows = np.array(states).T
    return Steps(np.array(times), np.stack([rows[:, :-1], rows[:, 1:]], axis=-1))


def _euler(rates: Rates, time: float, state: list[float], step: float) -> list[float]:
    return [value + step * rate for value, rate in zip(state, rates(time, state), strict=True)]


def _carried(state: list[float], ahead: list[float], step: float) -> list[float]:
    """`ahead`, with the places that its speeds lead to from `state`."""
    count = len(state) // 2
    return [state[i] + step * ahead[count + i] for i in range(count)] + ahead[count:]


def _semi_implicit(rates: Rates, time: float, state: list[float], step: float) -> list[float]:
    return _carried(state, _euler(rates, time, state, step), step)


def _implicit(rates: Rates, time: float, state: list[float], step: float) -> list[float]:
    def improved(guess: list[float]) -> list[float]:
        ahead = _euler(lambda time, _: rates(time + step, guess), time, state, step)
        return _carried(state, ahead, step)

    def is_settled(guess: list[float], better: list[float]) -> bool:
        return math.dist(guess[:-1], better[:-1]) <= 1e-9 * math.hypot(*better[:-1]) + 1e-15

    guess, miss = improved(state), math.inf
    for _ in range(12):  # quick where the step is short
        better = improved(guess)
        if is_settled(guess, better):
            return better
        miss, before, guess = math.dist(guess, better), miss, better
        if miss > before:
            break

    from scipy.optimize import root

    def miss_of(guess: Reals) -> Reals:
        return np.subtract(guess, improved(guess.tolist()))

    guess = root(miss_of, state, tol=1e-13).x.tolist()
    if not is_settled(guess, improved(guess)):
        raise ArithmeticError
    return guess


FIXED: dict[str, Callable[[Rates, float, list[float], float], list[float]]] = {
    "euler": _euler,
    "implicit": _implicit,
    "semi-implicit": _semi_implicit,
}
