"""What a design draws: its counts, its size, and its symmetry as predicted and as measured."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.errors import OnProgress
from gearart.geometry.curve import Order, Points
from gearart.kinds.protocol import Machine
from gearart.mechanics.physics import Physics
from gearart.render.strokes import Rendering
from gearart.tools.symmetry import Symmetry, symmetry_of

T = TypeVar("T")

# A line and its turned self may each stray by the tolerance, and the center a little too.
_STRAYS = 3
_CUT_STRAYS = 0.002  # of the width: where a line grazes an outline, its cut end moves far more


class FigureInfo(NamedTuple):
    kind: str
    curves: int
    closed: bool
    laps: Fraction | None
    """Laps and lobes are per curve, and None if the curves differ."""
    lobes: int | None
    size: tuple[float, float]
    predicted: Order | None
    measured: Symmetry | None
    """None for a figure so small that the tolerance would hide any shape."""
    is_composed: bool
    """Whether it has copies or repeats."""
    physics: Physics | None
    """The first copy's, with the worst energy drift of any."""


def describe_figures(drawing: Rendering, progress: OnProgress) -> list[FigureInfo]:
    infos = []
    figures = drawing.design.figures
    for index, (figure, lines) in enumerate(zip(figures, drawing.figure_lines, strict=True)):
        hides_itself = figure.hide and not figure.is_single
        was_cut = (
            bool(figure.clip or figure.hatch)
            or hides_itself
            or any(f.hide for f in figures[index + 1 :])
        )
        infos.append(_describe(figure, lines, drawing.design.tolerance, was_cut))
        progress(len(infos) / len(figures))
    return infos


def _describe(
    figure: Figure, lines: Sequence[Points], tolerance: float, was_cut: bool
) -> FigureInfo:
    copies = figure.all_copies()
    machines = {m: m.curves() for m in dict.fromkeys(copy.moved for copy in copies)}
    curves = [curve for own in machines.values() for curve in own]
    physics = [own for m in dict.fromkeys(copy.machine for copy in copies) if (own := m.physics())]
    return FigureInfo(
        figure.machine.kind,
        sum(
            len(own) * len(machines[c.moved])
            for c, own in zip(copies, figure.counts.spots(copies), strict=True)
        ),
        all(curve.closed for curve in curves),
        _shared(curve.laps for curve in curves),
        _shared(curve.lobes for curve in curves),
        _size(lines),
        None
        if was_cut or figure.is_arranged
        else _shared_order(copies, lambda m: m.symmetry_of(machines[m])),
        _measured(lines, tolerance, was_cut),
        not figure.is_single,
        replace(physics[0], energy_drift=max(p.energy_drift for p in physics)) if physics else None,
    )


def is_cut(design: Design) -> bool:
    return any(
        figure.clip or figure.hide or figure.hatch or figure.is_arranged
        for figure in design.figures
    )


def drawing_symmetry(drawing: Rendering) -> Symmetry | None:
    """The symmetry of all figures, without the caption."""
    lines = [line for own in drawing.figure_lines for line in own]
    return _measured(lines, drawing.design.tolerance, is_cut(drawing.design))


def _measured(lines: Sequence[Points], tolerance: float, was_cut: bool) -> Symmetry | None:
    """None if the lines are so small that their `tolerance` would hide any shape."""
    if max(_size(lines)) <= 4 * _STRAYS * tolerance:
        return None
    return symmetry_of(lines, (_STRAYS * tolerance, _CUT_STRAYS if was_cut else 0))


def _size(lines: Sequence[Points]) -> tuple[float, float]:
    points = np.concatenate(lines) if lines else np.zeros(1)
    return float(np.ptp(points.real)), float(np.ptp(points.imag))


def predicted_order(figure: Figure) -> Order | None:
    if figure.is_arranged:
        return None
    return _shared_order(figure.all_copies(), cache(lambda machine: machine.predicted_symmetry()))


def _shared_order(copies: list[Figure], of: Callable[[Machine], Order | None]) -> Order | None:
    """The order that all copies share. Together they may happen to have a multiple of it."""
    orders = []
    for copy in copies:
        order = of(copy.moved)
        if copy.around == 1 and order is None:
            return None
        if copy.around_radius and (copy.around > 1 or len(copies) > 1):
            orders.append(copy.around)
        elif order != "continuous":
            orders.append(math.lcm(order or 1, copy.around))
    if len({copy.position for copy in copies}) > 1:
        return None
    return math.gcd(*orders) or "continuous"


def _shared(values: Iterable[T]) -> T | None:
    first, *others = set(values)
    return None if others else first
