"""Moving, scaling and turning a figure on the paper, so that nothing else changes.

A figure that the page sizes would shrink as it left the center, and take others with it. So the
first gesture states the sizes that the page had chosen.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from gearart.design.clip import Clip
from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.design.sweep import SWEEPS, Sweep
from gearart.errors import no_progress
from gearart.formats.shapes import Margin, Shape
from gearart.geometry.extent import exact_extent
from gearart.params.teeth import ToothCount
from gearart.render.limits import simulating
from gearart.render.plan import Plan


def placed(
    design: Design, index: int, shift: complex, factor: float, turn: float, pivot: complex
) -> Design:
    """Places are in mm from the page's center with y up. `factor` scales about the `pivot`."""
    design = _with_stated_sizes(design, index)
    figures = [*design.figures]
    figure = _scaled(figures[index], factor, pivot) if factor != 1 else figures[index]
    figure = _shifted(figure, lambda place: place + shift) if shift else figure
    figures[index] = _turned(figure, turn) if turn else figure
    return design.replace(figures=figures)


@lru_cache(maxsize=2)  # each step of a gesture starts from the same design
def _with_stated_sizes(design: Design, index: int) -> Design:
    shares_size = [figure.fills_page and not figure.is_arranged for figure in design.figures]
    if not (design.fit or _follows_page(design.figures[index])):
        return design
    with simulating(design, no_progress, preview=True):
        plan = Plan(design, preview=False)
        figures = [
            _stated(design, plan, number)
            if design.fit or number == index or (shares_size[index] and shares_size[number])
            else figure
            for number, figure in enumerate(design.figures)
        ]
    if design.fit:
        figures = [_scaled(figure, _rounded_down(plan.layout.zoom, 4), 0) for figure in figures]
    return design.replace(figures=figures, fit=False)


def _follows_page(figure: Figure) -> bool:
    return not figure.grid_step if figure.counts.grid else figure.fills_page


def _stated(design: Design, plan: Plan, index: int) -> Figure:
    """The figure with the size that the page gave it, before any fit of the whole design."""
    figure, (_, copies, curves) = design.figures[index], plan.figures[index]
    if not _follows_page(figure):
        return figure
    if figure.counts.grid:
        step = plan.arrangements[index].step
        is_fitted = figure.fit or (design.fit and not (figure.fills_page or figure.size))
        figure = _shifted(figure, lambda place: place + 0.5j * plan.caption.height)
        steps = [_rounded_down(side, 2) for side in (step.real, step.imag)]
        return figure.replace(grid_step=steps, fit=is_fitted)
    if "size" in figure.machine.params:  # the kind's own takes the place of the figure's
        return figure
    sized_together = curves[: figure.counts.depth] if figure.is_arranged else curves
    radius = exact_extent({curve for own in sized_together for curve in own}).radius
    factor = plan.scales[index][0] / copies[0].scale / plan.layout.zoom
    return figure.replace(size=_rounded_down(2 * radius * factor, 1), fit=False)


def _rounded_down(number: float, decimals: int) -> float:
    """So that what touched the margin does not pass it."""
    return float(math.floor(number * 10**decimals + 1e-6) / 10**decimals) or number


def _scaled(figure: Figure, factor: float, pivot: complex) -> Figure:
    def times(number: float) -> float:
        return float(f"{number * factor:.5g}")

    def larger(shape: Shape) -> Shape:
        return shape if isinstance(shape, Margin) else shape.scaled(factor)

    changes: dict[str, Callable[[Any], object]] = {
        "grid_step": lambda step: [_rounded_down(side * factor, 2) for side in step],
        "around_radius": times,
        "label_size": times,
        "along": larger,
        "clip": lambda clip: Clip.of(larger(clip.shape), clip.keeps_inside),
    }
    if not (figure.fills_page and figure.counts.grid):  # then its cell sizes it
        changes["size" if figure.size else "scale"] = times
    for name, change in changes.items():
        figure = _changed(figure, name, change)
    return _shifted(figure, lambda place: pivot + (place - pivot) * factor)


def _shifted(figure: Figure, move: Callable[[complex], complex]) -> Figure:
    def moved(x: float, y: float) -> tuple[float, float]:
        place = move(complex(x, y))
        return round(place.real, 2) + 0, round(place.imag, 2) + 0

    figure = _changed(figure, "position", lambda pair: moved(*pair))
    figure = _in_sweeps(figure, "position.1", lambda x, _: moved(x, 0)[0])
    return _in_sweeps(figure, "position.2", lambda y, _: moved(0, y)[1])


def _turned(figure: Figure, turn: float) -> Figure:
    def later(angle: float, sweep: Sweep) -> float:
        if isinstance(sweep.series.value, ToothCount):
            return angle + round(turn / 360 * (figure.machine.teeth_per_turn or 0))
        return round(angle + turn, 4)

    rotation = round(math.remainder(figure.rotation + turn, 360), 4) + 0
    return _in_sweeps(figure.replace(rotation=rotation), "rotation", later)


def _changed(figure: Figure, name: str, change: Callable[[Any], object]) -> Figure:
    """With a value changed wherever it is given: in the figure, and in its sweeps."""
    if (value := vars(figure)[name]) is not None:
        figure = figure.replace(**{name: change(value)})
    if name in figure.machine.params:  # then a sweep of that name is the machine's
        return figure
    return _in_sweeps(figure, name, lambda stop, _: stop if stop is None else change(stop))


def _in_sweeps(figure: Figure, key: str, change: Callable[[Any, Sweep], object]) -> Figure:
    if all(sweep.key != key for sweep in figure.sweeps):
        return figure

    def own(sweep: Sweep) -> Sweep:
        stops = (change(stop, sweep) for stop in sweep.series.stops)
        return sweep.with_stops(stops) if sweep.key == key else sweep

    return figure.replace(**{name: [*map(own, vars(figure)[name])] for name in SWEEPS})
