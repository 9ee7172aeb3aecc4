"""Polylines for a picture that follows the hand. Their error is estimated, and not bounded.

Even steps are divided by how far each one's middle lies from its chord's. That takes a few
calls of a curve's path, where the flattener's search takes dozens.
"""

from collections.abc import Mapping

import numpy as np

from .curve import Curve, Reals, TimedLine, is_within, knots, places_within, stretches, union
from .families import together

USUAL_POINTS = 12_000
"""Past this many, the tolerance is loosened."""
_STEPS_PER_TURN, _FEWEST_STEPS = 4, 12
_ROUNDS = 2
_LOOSEST = 30  # times the tolerance
_MOST_PIECES = 64  # of one step in one round; a curve may jump


def sketch(cuts: Mapping[Curve, Reals], tolerance: float) -> list[TimedLine]:
    """A line for each curve, with a point at each of the times given for it."""
    edges = [_edges(curve, own) for curve, own in cuts.items()]
    times = np.concatenate(edges)
    owners = np.repeat(np.arange(len(edges)), [*map(len, edges)])
    is_drawn = np.concatenate([*map(_starts_drawn_step, cuts, edges)])
    along = together([curve.path for curve in cuts])
    points = along(times[None], owners)[0]
    for _ in range(_ROUNDS):
        steps = np.diff(times, append=0) * is_drawn
        middles = along((times + steps / 2)[None], owners)[0]
        strays = np.abs(middles - (points + np.roll(points, -1)) / 2) * is_drawn
        needed = np.sqrt(strays / tolerance)  # the error goes with the square of the step
        excess = min(max(1, needed.sum() / USUAL_POINTS), _LOOSEST**0.5)
        pieces = np.ceil(needed / excess).clip(1, _MOST_PIECES).astype(np.intp)
        times = times.repeat(pieces) + (steps / pieces).repeat(pieces) * places_within(pieces)
        owners, is_drawn = owners.repeat(pieces), is_drawn.repeat(pieces)
        points = along(times[None], owners)[0]
        if excess > 1:
            break
    ends = np.bincount(owners).cumsum()[:-1]
    return [*map(TimedLine, np.split(points, ends), np.split(times, ends))]


def _edges(curve: Curve, cuts: Reals) -> Reals:
    even = np.linspace(*curve.span, _FEWEST_STEPS + int(_STEPS_PER_TURN * curve.turns))
    return union(even, cuts, stretches(curve), knots(curve))


def _starts_drawn_step(curve: Curve, edges: Reals) -> np.ndarray:
    return np.append(is_within(stretches(curve), (edges[:-1] + edges[1:]) / 2), False)
