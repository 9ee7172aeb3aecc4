"""How far a curve strays from a chord, measured from samples alone.

A stretch of curve is cut into panels, and a polynomial is laid through seven points of each.
That polynomial lies in the hull of its Bezier control points, so their greatest distance from
the chord bounds all of it, including a tip that pokes out between two samples. The fifth
differences of the samples show how far the polynomial can be trusted, and are added on.
"""

from collections.abc import Callable, Sequence
from math import comb

import numpy as np

from .curve import Curve, Indices, Points, Reals
from .families import together

_DEGREE = 6
_NODES = np.linspace(0, 1, _DEGREE + 1)
_PANELS_PER_TURN = 4


def _samples_to_controls() -> Reals:
    """Maps a panel's samples to the control points of its two halves."""
    bernstein = np.array(
        [comb(_DEGREE, k) * _NODES**k * (1 - _NODES) ** (_DEGREE - k) for k in range(_DEGREE + 1)]
    ).T
    to_powers = np.linalg.inv(np.vander(_NODES))
    first, second = (
        np.linalg.solve(bernstein, np.vander(half) @ to_powers)
        for half in (_NODES / 2, _NODES / 2 + 0.5)
    )
    return np.vstack([first, second[1:]])


_TO_CONTROLS = _samples_to_controls()


def panel_time(curve: Curve) -> float:
    """The longest time that one polynomial is trusted to cover."""
    start, end = curve.span
    return (end - start) / max(1.0, _PANELS_PER_TURN * curve.turns)


def chord_gauge(curves: Sequence[Curve]) -> Callable[[Indices, Reals, Reals], Reals]:
    """It gives for each chord a bound on the distance from its stretch of curve to it.

    It takes which of the curves each chord is on, in rising order, and their starts and steps in
    time. The bound holds the other way too: the curve runs from one end of the chord to the
    other, so it passes beside every point of it.
    """
    panels = np.array([*map(panel_time, curves)])
    along = together([curve.path for curve in curves])
    return lambda owners, starts, steps: _errors(along, owners, panels[owners], starts, steps)


def _errors(
    along: Callable[[Reals, Indices], Points],
    owners: Indices,
    panels: Reals,
    starts: Reals,
    steps: Reals,
) -> Reals:
    counts = np.maximum(1, np.ceil(steps / panels)).astype(np.intp)
    first = np.cumsum(counts) - counts
    chord = np.repeat(np.arange(len(counts)), counts)
    place = np.arange(len(chord)) - first[chord]
    times = starts[chord] + (steps / counts)[chord] * (place + _NODES[:, None])
    points = along(times, owners[chord])

    origin = points[0, first]
    line = points[-1, first + counts - 1] - origin
    length = np.abs(line)
    points -= origin[chord]
    points *= np.divide(line.conj(), length, out=np.ones_like(line), where=length > 1e-100)[chord]

    controls = (_TO_CONTROLS @ points.view(np.float64)).view(np.complex128)
    beyond = np.maximum(0, np.maximum(-controls.real, controls.real - length[chord]))
    distance = np.sqrt((beyond**2 + controls.imag**2).max(axis=0))
    doubt = np.abs(np.diff(points, 5, axis=0)).max(axis=0)
    return np.asarray(np.maximum.reduceat(distance + doubt, first))
