"""The symmetry of the figure in a photograph.

A photograph has stray marks and gaps, so a turn counts if it fits most of the ink, not all of it.
"""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError
from gearart.geometry.curve import Order, Points, Reals, directions, scattered
from .figures import InkFigure
from .ink import NO_LINES, Ink
from .marks import Marks
from .pose import Pose
from .regions import regions
from .view import View

# Lengths are shares of the figure's radius.
LEAST_SHARE = 0.75
_LEAST_GAIN = 0.35
_REGIONS = 4
_ANY_ORDER = 11  # circles have every one
_AXIS_STEP = 0.005  # radians


class Turns(NamedTuple):
    order: Order | None
    axes: tuple[float, ...]
    """In radians, anticlockwise as the picture is seen."""
    view: View
    misses: Reals
    """For some of the figure's marks, how far the turns put them from the ink."""
    nearly: tuple[int, Reals] | None
    """An order that too little of the ink has, and its misses."""


def turns_in(ink: Ink, tolerance: float) -> Turns:
    every = np.ones(ink.marks.size, bool)
    figures = [
        InkFigure(ink, every, own, lambda: None) for own in islice(regions(ink, every), _REGIONS)
    ]
    if not figures:
        raise GearartError(NO_LINES, "source")
    figure = max(figures, key=lambda one: one.promise)
    turner, order = figure.turner, figure.pose.order

    def marks_in(pose: Pose) -> tuple[View, Marks]:
        view = figure.core(pose).view.upright()
        own = view.straightened_marks(figure.body.sample(3000))
        return view, own.pick(np.abs(own.points) < 1 + tolerance)

    def fits(misses: Reals) -> bool:
        return bool(np.mean(misses <= tolerance) >= LEAST_SHARE)

    def by_any_turn(start: View) -> tuple[View, Marks, Reals]:
        view, own = marks_in(Pose(turner.refined(start, _ANY_ORDER).view, 1, 0))
        return (
            view,
            own,
            turner.misses(view, own.turned(directions(math.tau * scattered(own.size)))),
        )

    view, own, chance = min(map(by_any_turn, turner.round), key=lambda found: found[2].mean())
    is_round = np.median(np.abs((own.headings * directions(-np.angle(own.points))).real)) < 0.05
    if fits(chance) and is_round:
        return Turns("continuous", (), view, chance, None)
    if fits(chance) and order == 1:
        return Turns(None, (), view, chance, None)

    nearly = None
    view, own = marks_in(figure.pose)
    misses = turner.misses(view, own.turned(turner.turns(order)[: own.size]))
    if not fits(misses):
        nearly = (order, misses) if np.median(misses) < 2.5 * tolerance else None
        order, (view, own) = 1, marks_in(Pose(turner.flat, 1, 0))
        misses = np.zeros(own.size)

    def mirrored(angles: Points, some: Marks) -> Reals:
        images = Marks(*(np.outer(angles**2, part.conj()).ravel() for part in some))
        return turner.misses(view, images).reshape(len(angles), -1)

    angles = np.arange(0, math.pi / order, min(_AXIS_STEP, 0.1 / order))
    costs = np.log(mirrored(directions(angles), own.pick(slice(250))) + 0.002).mean(axis=1)
    first = angles[[costs.argmin()]]
    is_mirror = costs.min() < np.median(costs) - _LEAST_GAIN and fits(
        mirrored(directions(first), own)
    )
    axes = tuple(float(first[0]) + math.pi * k / order for k in range(order * is_mirror))
    return Turns(order, axes, view, misses, nearly)
