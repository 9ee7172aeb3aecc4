"""Sums of turning arms, and when they repeat. Most machines reduce to one."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from .curve import Order, Points, Reals
from .families import Arms

_MANY = 48
_SPARSEST = 16  # speeds from one rotor to the next
_AT_ONCE = 4096


class Rotor(NamedTuple):
    """Adds `start * exp((2 pi i speed - decay) t)` to the pen's position."""

    start: complex
    speed: Fraction
    decay: float = 0.0

    @property
    def rate(self) -> complex:
        return complex(-self.decay, math.tau * self.speed)


class Closure(NamedTuple):
    period: Fraction
    symmetry: Order


def merged(rotors: Iterable[Rotor]) -> list[Rotor]:
    """The same sum, with rotors that move alike joined and those of no length dropped."""
    groups: dict[tuple[Fraction, float], list[complex]] = defaultdict(list)
    for start, speed, decay in rotors:
        groups[speed, decay].append(start)
    # Opposed arms of equal length leave rounding error behind, not a real arm.
    return [
        Rotor(sum(starts), *motion)
        for motion, starts in groups.items()
        if abs(sum(starts)) > 1e-12 * max(map(abs, starts))
    ]


def moving_speeds(rotors: Iterable[Rotor]) -> list[Fraction]:
    """The speeds that shape a merged sum. A fixed arm only moves its center."""
    return [rotor.speed for rotor in rotors if rotor.speed]


def closure(speeds: Collection[Fraction]) -> Closure:
    """The shortest time in which every speed makes whole turns, and the order of symmetry.

    Scaled to coprime integers, the speeds all leave the same remainder modulo the gcd of their
    differences. That fraction of the period therefore turns the whole figure onto itself.
    """
    if not any(speeds):
        return Closure(Fraction(1), "continuous")
    period = Fraction(
        math.lcm(*(speed.denominator for speed in speeds)),
        math.gcd(*(speed.numerator for speed in speeds)),
    )
    turns = [int(speed * period) for speed in speeds]
    return Closure(period, math.gcd(*(n - turns[0] for n in turns)) or "continuous")


def sum_closure(rotors: Collection[Rotor]) -> Closure:
    """The closure of a merged, undamped sum, with the symmetry that speeds alone do not show.

    A sum whose rotors come in opposed pairs may be a straight stroke, or like a figure of eight
    be laid on itself backwards by a half turn. Such pairs allow no order above 2.
    """
    period, order = closure(moving_speeds(rotors))
    starts = {int(rotor.speed * period): rotor.start for rotor in rotors if rotor.speed}
    if order != 1 or not all(
        math.isclose(abs(a), abs(starts.get(-n, 0))) for n, a in starts.items()
    ):
        return Closure(period, order)
    directions = [a / starts[-n].conjugate() for n, a in starts.items()]
    is_straight = all(abs(direction - directions[0]) < 1e-9 for direction in directions)
    # z(c - t) = -z(t) asks that each of these be exp(i n c), for one c.
    is_eight = _are_powers({n: -starts[-n] / a for n, a in starts.items() if n > 0})
    return Closure(period, 2 if is_straight or is_eight else 1)


def _are_powers(powers: Mapping[int, complex]) -> bool:
    """Whether one unit number gives all the values, when raised to their keys. By Euclid."""
    (n, a), *others = ((n, cmath.phase(value)) for n, value in powers.items())
    for m, b in others:
        while m:
            n, a, m, b = m, b, n % m, math.remainder(a - n // m * b, math.tau)
        if abs(b) > 1e-7:
            return False
    return True


def rotor_path(rotors: Iterable[Rotor]) -> Callable[[Reals], Points]:
    rotors = list(rotors)
    if len(rotors) >= _MANY and not any(rotor.decay for rotor in rotors):
        period = closure(moving_speeds(rotors)).period
        turns = [int(rotor.speed * period) for rotor in rotors]
        if max(turns) - min(turns) < _SPARSEST * len(rotors):
            return _series_path([rotor.start for rotor in rotors], turns, float(period))
    starts, rates = zip(*[(r.start, r.rate) for r in rotors] or [(0j, 0j)], strict=True)
    return Arms(starts, rates)


def _series_path(
    starts: list[complex], turns: list[int], period: float
) -> Callable[[Reals], Points]:
    """For many rotors of neighboring speeds, as a traced outline has.

    Each speed is a coarse step plus a fine one, so that a few exponentials serve for all.
    """
    low, step = min(turns), math.isqrt(max(turns) - min(turns)) + 1
    flat = np.zeros(step * step, dtype=np.complex128)
    np.add.at(flat, np.array(turns) - low, starts)
    table, counts = flat.reshape(step, step), np.arange(step)[:, None]

    def path(times: Reals) -> Points:
        points = np.empty(times.size, dtype=np.complex128)
        for first in range(0, times.size, _AT_ONCE):
            angles = times.flat[first : first + _AT_ONCE] * (1j * math.tau / period)
            fine, coarse = np.exp(counts * angles), np.exp((low + step * counts) * angles)
            points[first : first + _AT_ONCE] = (coarse * (table @ fine)).sum(axis=0)
        return points.reshape(times.shape)

    return path
