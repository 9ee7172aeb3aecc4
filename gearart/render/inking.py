"""Flattening a figure's copies, and giving each stroke its pen."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from gearart.design.figure import Figure
from gearart.design.moves import Curves
from gearart.design.places import Spot
from gearart.errors import GearartError
from gearart.geometry import bands
from gearart.geometry.bands import Bands
from gearart.geometry.curve import Curve, TimedLine, is_within, moved, stretches
from gearart.geometry.cutting import rejoined
from gearart.geometry.flatten import Flattener
from gearart.kinds.protocol import Machine
from .arranging import FigurePlan

_UP, _FAR = -1, -2  # in place of a pen
_BY_PLACE = "copy", "row", "column"
_ONE_BAND = Bands(np.zeros(0), [0])
_SHORTEST = 0.0005  # mm; a curve that only touches a horizon or a seam leaves no dot there


class Stroke(NamedTuple):
    pen: int
    """An index into the figure's pens. One past the last is the pen of its hatching."""
    curve: int
    """An index into the machine's curves. Those past the last are lines of hatching."""
    line: TimedLine


class Motif(NamedTuple):
    """One copy of a figure at its size on the paper, before it is turned and placed."""

    copy: Figure
    strokes: list[Stroke]
    whole: tuple[Curve, ...]
    """Its curves at that size. Copies that differ only in their places share this tuple."""
    alternates: bool
    """Whether each repeat takes the next pen."""
    size: float
    """Millimeters on the paper for each of the machine's own."""
    spots: list[Spot]
    hatching: tuple[Curve, ...] = ()

    def source(self, number: int) -> tuple[Machine, int, Curve]:
        """What draws a stroke's curve, which of its curves that is, and the curve."""
        if number < len(self.whole):
            return self.copy.moved, number, self.whole[number]
        return _BY_HAND, 0, self.hatching[number - len(self.whole)]


class _Hand(Machine):
    """Draws what no machine does, and has no mechanism to show."""

    reversible = True

    def __init__(self) -> None:
        vars(self).update(kind="")

    def build_curves(self) -> Curves:
        return ()


_BY_HAND = _Hand()


def motifs(
    plan: FigurePlan, scales: list[float], spots: list[list[Spot]], flattener: Flattener
) -> list[Motif]:
    figure, last_pen = plan.figure, len(plan.figure.pens) - 1
    pens = max(1, last_pen) if has_far_pen(plan) else last_pen + 1

    @cache
    def scaled(curves: Curves, scale: float) -> Curves:
        return tuple(moved(curve, scale) for curve in curves)

    sized = [*map(scaled, plan.curves, scales)]
    every = [curve for own in sized for curve in own]
    is_single = len(every) == 1 and every[0].pen is None
    alternates = is_single and len(spots[0]) > 1 and not (figure.color_by or has_far_pen(plan))
    by = figure.color_by or ("time" if is_single and not alternates else None)
    split = _splitter(by, every, pens, flattener.preview)

    banded = {
        curve: _with_pen_lifts(curve, split(curve) if split else _ONE_BAND)
        for curve in dict.fromkeys(every)
    }
    flat = flattener.lines({curve: own.cuts for curve, own in banded.items()})
    for curve, (_, order) in banded.items():
        lines = flat[curve]
        if curve.closed and _UP not in (order[0], order[-1]):
            lines[-1].points[-1] = lines[0].points[0]  # so that they meet to the last digit
        flat[curve] = rejoined(lines) if order[0] == order[-1] else lines

    found, drawn = [], 0
    for index, (copy, own) in enumerate(zip(plan.copies, sized, strict=True)):
        inked = []
        for number, curve in enumerate(own):
            rank, count = drawn, len(every)
            if by in ("row", "column") or (figure.is_arranged and len(sized) > 1):
                rank, count = figure.counts.rank(index, by or "")
            turn = rank * pens // count if by in _BY_PLACE else drawn % pens
            if curve.pen is not None and not figure.color_by:
                turn = curve.pen % pens
            for pen, line in zip(banded[curve].pens[-len(flat[curve]) :], flat[curve], strict=True):
                if pen != _UP:
                    pen = last_pen if pen == _FAR else pen if split else turn
                    inked.append(Stroke(pen, number, line))
            drawn += 1
        found.append(Motif(copy, inked, own, alternates, scales[index], spots[index]))
    return found


def has_far_pen(plan: FigurePlan) -> bool:
    return plan.curves[0][0].far_side is not None


def _with_pen_lifts(curve: Curve, shared: Bands) -> Bands:
    """Bands that also change where the pen lifts, or passes to the far side."""
    if curve.pen_down is None and curve.far_side is None:
        return shared
    down, behind = stretches(curve), np.zeros((0, 2)) if curve.far_side is None else curve.far_side
    edges = np.unique(np.concatenate([curve.span, shared.cuts, down.ravel(), behind.ravel()]))
    starts = edges[:-1]
    pens = np.array(shared.pens)[np.searchsorted(shared.cuts, starts, side="right")]
    pens = np.where(is_within(down, starts), np.where(is_within(behind, starts), _FAR, pens), _UP)
    samples = curve.at(np.linspace(starts, edges[1:], 8))
    shows = np.abs(np.diff(samples, axis=0)).sum(axis=0) > _SHORTEST
    if (shows & (pens != _UP)).any():
        pens = np.where(shows, pens, _UP)
    changes = np.append(True, pens[1:] != pens[:-1])
    return Bands(starts[changes][1:], pens[changes].tolist())


def _splitter(
    by: str | None, curves: list[Curve], pens: int, preview: bool
) -> Callable[[Curve], Bands] | None:
    """How to share each curve among the pens, or None if each goes whole to one."""
    if by == "time":
        return lambda curve: bands.by_time(curve, pens)
    if by not in bands.GAUGES or pens == 1:
        return None
    if (turns := sum(curve.turns for curve in curves)) > bands.MAX_COLORED_TURNS:
        raise GearartError(
            f"{by} would cut up each of {turns:,.0f} turns, and the limit is "
            f"{bands.MAX_COLORED_TURNS:,}; draw a shorter figure, or color it by time",
            "color_by",
        )
    gauge = bands.GAUGES[by]
    levels = bands.levels_for(curves, gauge, pens, preview)
    return lambda curve: bands.by_level(curve, gauge, levels)
