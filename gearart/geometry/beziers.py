"""Chains of cubic Bezier pieces, as rows of four control points."""

import numpy as np

from .curve import Curve, Points, Reals


def _points(rows: Points, shares: Reals) -> Points:
    a, b, c, d = np.moveaxis(rows, -1, 0)
    rest = 1 - shares
    return np.asarray(
        rest**2 * (rest * a + 3 * shares * b) + shares**2 * (3 * rest * c + shares * d)
    )


def as_curve(rows: Points, pen: int | None = None) -> Curve:
    """Each piece takes one unit of time."""

    def path(times: Reals) -> Points:
        index = times.astype(np.intp).clip(0, len(rows) - 1)
        return _points(rows[index], times - index)

    closed, corners = bool(rows[0, 0] == rows[-1, -1]), np.arange(1.0, len(rows))
    return Curve(path, (0.0, float(len(rows))), len(rows) / 2, closed, corners=corners, pen=pen)


def sampled(stroke: Points, each: int) -> Points:
    """A polyline with so many points for each piece. One that is a polyline already stays."""
    if stroke.ndim == 1:
        return stroke
    return np.append(_points(stroke[:, None], np.arange(each) / each), stroke[-1, -1])
