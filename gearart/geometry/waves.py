"""Wave forms, for a guilloche's strands and an engine's rosettes. A phase counts whole waves."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .curve import Reals
from .scan import lowest

_SQUARENESS = 2.5


class Wave(NamedTuple):
    height: Callable[[Reals], Reals]
    """From -1 to 1 at each phase."""
    pace: float = 1
    """How many turns a rotor would need for its finest detail, in one wave."""
    corners: tuple[float, ...] = ()
    """Phases from 0 up to 1."""
    swing: float = 0
    """How far the pen swings back and forth along its way, in waves."""

    def corners_between(self, first: float, last: float) -> Reals:
        whole = np.arange(math.floor(first), math.ceil(last) if self.corners else 0)
        return np.ravel(whole[:, None] + np.array(self.corners))


def _sine(phases: Reals) -> Reals:
    return np.cos(math.tau * phases)


NAMED = {
    "sine": Wave(_sine),
    "pointed": Wave(lambda x: 1 - 4 * np.abs(x - np.rint(x)), corners=(0, 0.5)),
    "scalloped": Wave(lambda x: 2 * np.abs(np.cos(math.pi * x)) - 1, corners=(0.5,)),
    "spiked": Wave(lambda x: 1 - 2 * np.abs(np.sin(math.pi * x)), corners=(0,)),
    "square": Wave(lambda x: np.tanh(_SQUARENESS * _sine(x)) / math.tanh(_SQUARENESS), pace=4),
    "looped": Wave(_sine, pace=2, swing=0.36),
}


def harmonics(terms: Sequence[tuple[float, int, float]]) -> Wave | None:
    """A sum of cosines, each a weight, a count and degrees, scaled to fit. None if it is flat."""

    def total(phases: Reals) -> Reals:
        each = (weight * _sine(count * phases + angle / 360) for weight, count, angle in terms)
        return sum(each, 0 * phases)

    pace = max(count for _, count, _ in terms)
    samples = [np.linspace(-0.25, 1.25, 96 * pace + 1)]
    low, high = lowest(lambda x: np.array([total(x), -total(x)]), samples)[0] * [1, -1]
    if high - low <= 1e-9 * max(abs(weight) for weight, _, _ in terms):
        return None
    return Wave(lambda phases: (2 * total(phases) - high - low) / (high - low), pace)


def tabulated(phases: Reals, heights: Reals, corners: Reals, pace: float) -> Wave:
    """A wave through many close points, which cover the phases from 0 to 1."""
    own = corners[(corners >= -1e-9) & (corners < 1 - 1e-9)].clip(0)
    return Wave(lambda x: np.interp(x - np.floor(x), phases, heights), pace, tuple(own.tolist()))
