"""The gear curves of a drawing, whether they were found among strokes or in a photograph."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Points, across
from gearart.geometry.plot import Plot
from .fitting import Fit
from .model import lobes_to_close

NOISE = 0.00005
"""The noise floor of an rms, as a share of the width: rounding and chords make this much."""


class ExactFit(NamedTuple):
    """A fit whose ratios are fractions. Its lengths are shares of its curve's width."""

    fit: Fit
    ratios: tuple[Fraction, ...]

    def line(self) -> Points:
        model, end = self.fit.model, math.tau * lobes_to_close(*self.ratios)
        return model.at(np.linspace(0, end, int(np.clip(128 * end / model.period, 2000, 1e6))))


class MatchedCurve(NamedTuple):
    candidates: Sequence[ExactFit]
    """The best first."""
    width: float
    origin: complex
    """With `width`, it takes a fit's points to the drawing's, in mm with y up."""
    points: Points
    """The drawing's points that belong to it."""
    ink: str | None = None
    """Its color, if the drawing's curves differ in that."""


class Findings(NamedTuple):
    curves: Sequence[MatchedCurve]
    """None, unless they explain enough of the drawing."""
    share: float
    """How much of the drawing they explain."""
    notes: Sequence[str]
    """What they leave open, or why there are none."""
    draw_over: Callable[[Sequence[Points]], Plot]
    """Takes lines at the size at which the curves were found."""
    has_size: bool = True
    partial: MatchedCurve | None = None
    """One that draws too little of the drawing to be the answer."""
    line_width: float = 0
    """That of the ink in a picture."""
    scale: float = 1
    """How much the curves have been scaled since."""

    @property
    def across(self) -> float:
        """The greatest distance between two points of the curves."""
        lines = (own.candidates[0].line() * own.width + own.origin for own in self.curves)
        return across(np.concatenate([*lines]))

    def scaled(self, factor: float) -> "Findings":
        curves = [
            own._replace(
                width=own.width * factor, origin=own.origin * factor, points=own.points * factor
            )
            for own in self.curves
        ]
        return self._replace(
            curves=curves, line_width=self.line_width * factor, scale=self.scale * factor
        )

    def overlay(self, lines: Sequence[Points]) -> Plot:
        """A line for each curve, over the drawing."""
        return self.draw_over([line / self.scale for line in lines])


def fit_alike(fit: Fit, best: Fit) -> bool:
    """Whether the sums of their squared misses differ by no more than chance can make them."""
    return fit.rms() ** 2 <= best.rms() ** 2 * (1 + 12 / best.independent) + NOISE**2 / 4
