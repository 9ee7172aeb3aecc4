"""A figure among the ink: its marks, its pose, and the part of it that is symmetric."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from gearart.geometry.curve import Indices, directions
from .ink import Ink, Mask
from .marks import Marks
from .pose import Pose, Turner
from .regions import Region
from .view import View

# Lengths are shares of the figure's radius.
_NEAR = 1.3  # times its outline's reach, since faint tips may have come loose
_MARKS_PER_PIXEL = 1.1
_CELL = 0.06
_FEWEST_TEETH, _TEETH = 40, 0.92  # of a ring; and the least radius of their tips
_RING = 0.008
_THIN = 0.25  # of the ink that one line leaves in a ring of each sector


class Core(NamedTuple):
    """A figure's marks without those that do not repeat, and without a ring around it."""

    view: View
    """It gives them a radius of 1."""
    marks: Marks
    """Straightened."""
    line_width: float
    hole: float
    """The radius of the bare paper in its middle."""

    @property
    def spacing(self) -> float:
        """The length of line for each mark."""
        return 1 / (_MARKS_PER_PIXEL * self.view.radius)

    @property
    def lengths(self) -> tuple[float, float]:
        """That of the line that shows, and a high estimate with what is hidden where it crowds."""
        seen = self.marks.size * self.spacing
        return seen, seen * (1 + 3.5 * seen * self.line_width / self.area)

    @property
    def area(self) -> float:
        """That of the cells of a coarse grid that have marks."""
        return len(np.unique(np.round(self.marks.points / _CELL))) * _CELL**2


class InkFigure:
    def __init__(self, ink: Ink, chosen: Mask, region: Region, tick: Callable[[], None]) -> None:
        """Only the `chosen` marks shape it."""
        middle = region.outline.mean()
        is_near = np.abs(ink.marks.points - middle) < _NEAR * np.abs(region.outline - middle).max()
        self.near: Indices = np.flatnonzero(is_near)
        """Which of the ink's marks are on or near it, chosen or not."""
        self.region, self.body = region, ink.marks.pick(region.marks)
        self._ink, self._marks, self._tick = ink, ink.marks.pick(is_near & chosen), tick
        self.turner = Turner(self._marks, self.body, region.outline)

    @cached_property
    def pose(self) -> Pose:
        return self.turner.pose(self._tick)

    @property
    def promise(self) -> float:
        """Greater for a figure that is likelier to be the picture's subject."""
        return self.body.size * (self.pose.gain if self.pose.order > 2 else 0.5)

    def within_ring(self) -> Region | None:
        """What lies inside, if the symmetry that stands out is that of a ring's teeth."""
        if self.pose.order < _FEWEST_TEETH:
            return None
        core = self.core(self.pose)
        radii = np.abs(core.view.straightened(self.body.points))
        inside = radii < _TEETH
        if np.median(np.abs(core.marks.points)) < _TEETH or inside.sum() < 0.1 * self.body.size:
            return None
        return Region(self.region.marks[inside], self.body.points[inside])

    def core(self, pose: Pose) -> Core:
        own = pose.view.straightened_marks(self.body)
        radius = float(np.quantile(np.abs(own.points), 0.995))
        if pose.order > 1:
            repeating = pose.view.straightened_marks(self._marks.pick(self.turner.repeats(pose)))
            if repeating.size > 0.1 * own.size:
                edge = self._edge(pose, repeating)
                own = repeating.pick(np.abs(repeating.points) <= edge)
                # Where the outermost lines run together, there is ink but no mark.
                radius = _radius(own, pose.order)
                radius = edge - _RING if edge - 2.5 * _RING > radius > edge - 0.15 else radius
        view, own = pose.view.scaled(radius), own._replace(points=own.points / radius)
        # Where lines run together, as at the center of a rose, there is ink but no mark.
        radii = np.linspace(0, np.quantile(np.abs(own.points), 0.002), 40)
        rings = np.outer(radii, directions(np.linspace(0, math.tau, 90)))
        hole = radii[self._ink.is_inked(view.seen(rings)).mean(axis=1) > 0.5].min(initial=radii[-1])
        return Core(view, own, self._ink.line_width / view.radius, float(hole))

    def _edge(self, pose: Pose, marks: Marks) -> float:
        """Where the figure ends. A curve leaves no radius bare between its least and its greatest.
        Of the bands that are so inked, the figure is wide, with much ink that runs in or out."""
        order, rings = pose.order, (np.abs(marks.points) / _RING).astype(np.intp).clip(0, 250)
        counts, steps = np.bincount(rings, minlength=rings.max() + 12), math.ceil(2000 / order)
        radii = (np.arange(len(counts)) + 0.5) * _RING
        around = directions(np.linspace(0, math.tau, order * steps, endpoint=False))
        inked = self._ink.is_inked(pose.view.seen(np.outer(radii, around)))
        in_most_sectors = (inked.reshape(-1, order, steps).mean(axis=1) > 0.6).any(axis=1)
        fewest = min(_THIN * _RING * order * pose.view.radius, counts.max() / 20)
        bands = ndimage.label(in_most_sectors | (counts > fewest))[0]
        outwards = np.abs(np.cos(np.angle(marks.headings) - np.angle(marks.points)))
        weights = np.bincount(bands[rings], outwards * (bands[rings] > 0), bands.max() + 1)
        best = (weights * np.bincount(bands)).argmax()
        return float(radii[bands == best].max() + _RING / 2)


def _radius(marks: Marks, order: int) -> float:
    """How far most sectors reach, so that a stray mark in one does not count."""
    sectors = (np.angle(marks.points) * order / math.tau // 1).astype(np.intp) % order
    reaches = np.zeros(order)
    np.maximum.at(reaches, sectors, np.abs(marks.points))
    return float(np.quantile(reaches[reaches > 0], 0.5, method="lower"))
