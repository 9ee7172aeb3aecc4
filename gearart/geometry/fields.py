"""A picture laid over a figure: centered, upright, and scaled to cover the figure's box."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError
from .curve import Curve, Indices, Points, Reals, TimedLine, checked_turns
from .extent import Extent, exact_extent, rough_extent
from .flatten import Flattener

MAX_PICTURE_TURNS = 50_000
"""Most turns of the curves that one picture is laid over."""
_NEAR_EDGE = 0.02  # of the figure's size
_TRACED = 1e-4  # of the figure's size: the tolerance of its tracks


class Field(NamedTuple):
    """Values on a square grid, in rows from the top."""

    values: NDArray[Any]
    center: complex
    pixel: float

    def at(self, points: Points, order: Literal[1, 2] = 2) -> Reals:
        """By a quadratic B-spline, which is smooth and never overshoots, or else linearly.

        scipy.ndimage could do this, but takes as long to import as a small print takes to draw.
        """
        (rows, columns), flat = self.values.shape, self.values.ravel()
        places = (points - self.center) / self.pixel
        across = _weights((columns - 1) / 2 + places.real, columns, order)
        found = np.zeros(np.shape(points))
        for row, weight in _weights((rows - 1) / 2 - places.imag, rows, order):
            found += weight * sum(own * flat[row * columns + column] for column, own in across)
        return found


def _weights(places: Reals, count: int, order: int) -> list[tuple[Indices, Reals]]:
    """The pixels that count at each place, and by how much. Past the edge, the last one stands."""
    firsts = np.floor(places - (order - 1) / 2)
    past = places - (order - 1) / 2 - firsts
    weights = [1 - past, past]
    if order == 2:
        weights = [weights[0] ** 2 / 2, 0.5 + weights[0] * past, past**2 / 2]
    indices = firsts.astype(np.intp)
    return [(np.minimum(np.maximum(indices + n, 0), count - 1), w) for n, w in enumerate(weights)]


def box_of(curves: Sequence[Curve]) -> Extent:
    """Only the curves that come near its edge are measured exactly. Its radius is not."""
    each = np.array([rough_extent([curve])[:4] for curve in curves])
    farthest = each.max(axis=0)
    is_near = each >= farthest - _NEAR_EDGE * max(farthest[:2].sum(), farthest[2:].sum())
    box = exact_extent(curve for curve, near in zip(curves, is_near, strict=True) if near.any())
    if box.is_point:
        raise GearartError("the pen never moves, so there is nothing to lay the picture on")
    return box


def covering(box: Extent, values: NDArray[Any]) -> Field:
    (width, height), (rows, columns) = box.size, values.shape
    center = complex(box.right - box.left, box.up - box.down) / 2
    return Field(values, center, max(width / columns, height / rows) or 1)


def tracks(curves: Sequence[Curve], box: Extent) -> list[tuple[Curve, TimedLine]]:
    """Each stretch that is drawn, as a rough polyline that keeps pace with the pen."""
    turns = sum(curve.turns for curve in curves if not curve.is_polyline)
    checked_turns(turns, "", "lay the picture over a shorter figure", MAX_PICTURE_TURNS)
    return [*Flattener(_TRACED * max(box.size), paced=True).strokes(curves)]
