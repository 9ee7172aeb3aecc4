"""A solver's steps as the paths of pens, with their energy error."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Curve, Points, Reals
from .algebra import compiled
from .mechanism import Mechanism
from .stepping import NODES, Steps

_TO_POWERS = np.linalg.inv(np.vander(NODES))


class Stretch(NamedTuple):
    """Consecutive steps. The last axis of each array runs over them."""

    starts: Reals
    lengths: Reals
    places: Reals
    """By sample and coordinate: a fixed step's two ends, or an adaptive one's polynomial."""
    spins: Reals
    """The greatest speed of any coordinate."""
    errors: Reals
    """The energy that work does not account for."""
    supplied: Reals
    """The most energy that it should have had so far."""


def stretch_of(steps: Steps, errors: Reals, supplied: Reals) -> Stretch:
    count = len(steps.states) // 2
    places = steps.states[:count]
    if places.shape[-1] == len(NODES):
        # From the step's start, or the powers of an angle of many turns would lose digits.
        first = places[:, :, 0]
        places = (places - first[:, :, None]) @ _TO_POWERS.T
        places[:, :, -1] += first
    spins = np.abs(steps.states[count:-1]).max(axis=(0, 2))
    samples = places.transpose(2, 0, 1).copy()
    return Stretch(steps.times[:-1], np.diff(steps.times), samples, spins, errors, supplied)


@dataclass(eq=False)
class Trajectory:
    _mechanism: Mechanism
    _stretches: Sequence[Stretch]
    span: tuple[float, float]
    has_stopped: bool

    @cached_property
    def _steps(self) -> Stretch:
        whole = [np.concatenate(arrays, axis=-1) for arrays in zip(*self._stretches, strict=True)]
        count = max(1, int(np.searchsorted(whole[0], self.span[1])))
        return Stretch(*(array[..., :count] for array in whole))

    @property
    def drift(self) -> float:
        """The most energy that work does not account for, as a share of the most it had."""
        return float(self._steps.errors.max() / max(self._steps.supplied[-1], 1e-300))

    def curve(self, pen: int) -> Curve:
        pace = max(self._mechanism.outlook.pace, self._steps.spins.max() / (2 * np.pi))
        return Curve(self._path(pen), self.span, float(pace * (self.span[1] - self.span[0])))

    def places(self, times: Reals) -> Reals:
        """Each coordinate at each of `times`. Outside the steps, it stays as they begin or end."""
        starts, lengths, samples, *_ = self._steps
        step = (np.searchsorted(starts, times, side="right") - 1).clip(0)
        share = (2 * (times - starts[step]) / lengths[step] - 1).clip(-1, 1)
        places = samples[0].take(step, axis=1)
        if len(samples) < len(NODES):
            return np.asarray(places + (samples[1].take(step, axis=1) - places) * (share + 1) / 2)
        for power in samples[1:]:
            places = places * share + power.take(step, axis=1)
        return np.asarray(places)

    def _path(self, pen: int) -> Callable[[Reals], Points]:
        """In mm. Fixed steps give straight lines on the paper."""
        formula = compiled(self._mechanism.places, self._mechanism.pens[pen], on_arrays=True)
        starts, lengths, samples, *_ = self._steps

        def on_paper(places: Reals) -> Points:
            x, y = formula(*places)
            return np.asarray(np.broadcast_to(1000 * (x + 1j * y), places.shape[1:]).copy())

        if len(samples) == len(NODES):
            return lambda times: on_paper(self.places(times))
        knots = np.append(starts[0], starts + lengths)
        corners = on_paper(np.column_stack([samples[0, :, 0], samples[1]]))
        return lambda times: np.asarray(np.interp(times, knots, corners))
