"""Putting a photograph's curves, each of which has a view of its own, on one straightened page."""

import cmath
from collections.abc import Sequence

import numpy as np

from gearart.geometry.curve import middle_of
from gearart.tools.photos.view import View
from ..findings import ExactFit, MatchedCurve, fit_alike
from ..fitting import Fit
from .snapping import Agreement

_SAME_CENTER = 0.006  # of the first figure's radius
_NO_SLACK = 0.004  # of the ring's radius
_WITHOUT_SLACK = 0.003  # of the width: the rms up to which a curve without slack is a runner-up


class Page:
    """It is seen as the first curve is, turned as the picture is, and centered on the curves."""

    def __init__(self, views: Sequence[View]) -> None:
        first = views[0].upright()
        self._view = first.shifted(
            middle_of(first.straightened(np.array([v.center for v in views])))
        )

    def view_near(self, view: View) -> View:
        """A figure's own view, with the page's frame."""
        center, factor = self._placing(view)
        return view.scaled(1 / factor).shifted(-center)

    def curve(self, fits: Sequence[Agreement], ink: str | None) -> MatchedCurve:
        origin, factor = self._placing(fits[0].placed.view)
        width = 2 * abs(factor)
        candidates = [
            ExactFit(fit, one.placed.ratios)
            for one in fits
            for fit in _with_and_without_slack(
                _moved(one.fit, self._placing(one.placed.view)[1] / width)
            )
        ]
        return MatchedCurve(
            candidates, width, origin, candidates[0].fit.points * width + origin, ink
        )

    def _placing(self, view: View) -> tuple[complex, complex]:
        """The shift and the factor that take a figure's frame to the page's, near its center."""
        steps = np.array([0, 1, 1j, -1, -1j]) / 10
        center, *around = self._view.straightened(view.seen(steps))
        factor = complex(np.mean((around - center) / steps[1:]))
        return center if abs(center) > _SAME_CENTER else 0j, factor


def _moved(fit: Fit, factor: complex) -> Fit:
    model = fit.model
    model = model._replace(radius=model.radius * abs(factor), turn=model.turn + cmath.phase(factor))
    return fit._replace(points=fit.points * factor).sample().matched_to(model)


def _with_and_without_slack(fit: Fit) -> list[Fit]:
    tight = fit.with_slack(0)
    tight = tight.fitted([name for name in tight.model.free if name != "cutout"], 10)
    tight = tight._replace(model=tight.model.normalized())
    if fit.model.slack < _NO_SLACK and fit_alike(tight, fit):
        return [tight]
    return [fit, tight] if tight.rms() < _WITHOUT_SLACK else [fit]
