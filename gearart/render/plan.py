"""Settling a design, and refusing an endless one as soon as it shows to be one."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from gearart.design.design import Design, figure_path
from gearart.design.figure import PLACEMENT, Figure, in_copy
from gearart.errors import GearartError, LimitError, within
from gearart.geometry.curve import Curve, checked_turns, moved
from gearart.geometry.extent import Extent, rough_extent
from gearart.geometry.flatten import estimate_points
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine
from gearart.render.caption import Caption
from gearart.render.layout import Body, Layout

MAX_POINTS = 5_000_000
MAX_PLACES = 5000
"""Most copies and repeats in a design."""
_SAMPLE, _SAMPLE_DOUBT = 9, 1.5

Curves = tuple[Curve, ...]


class Plan(NamedTuple):
    figure: Figure
    """With every automatic choice made."""
    copies: list[Figure]
    curves: list[Curves]
    """Those of each copy, in the machine's own frame."""
    points: float
    """About how many they will take."""

    @property
    def turns(self) -> float:
        """Of the fastest parts, over all copies and repeats."""
        pairs = zip(self.copies, self.curves, strict=True)
        return sum(copy.around * curve.turns for copy, own in pairs for curve in own)


def planned(design: Design, tolerance: float, caption_height: float) -> list[Plan]:
    """Both choices and limits depend on the figures' sizes, for which a rough layout will do."""
    _refuse_long_sweeps(design, tolerance, caption_height)
    count = len(design.figures)
    rough = rough_layout(design, caption_height)
    plans: list[Plan] = []
    points = turns = 0.0
    for index, (figure, size) in enumerate(zip(design.figures, rough.sizes, strict=True)):
        with within(figure_path(index, count)):
            figure, copies = _settled(figure, size)
            curves = _for_each(copies, cache(lambda machine: machine.build_curves()))
        plans.append(Plan(figure, copies, curves, 0))
        for copy, own in zip(copies, curves, strict=True):
            scaled = (moved(curve, size * copy.scale) for curve in own)
            needed = copy.around * sum(estimate_points(curve, tolerance) for curve in scaled)
            plans[-1] = plans[-1]._replace(points=plans[-1].points + needed)
            points += needed
            turns += copy.around * sum(curve.turns for curve in own)
            checked_turns(turns, "figure", "draw fewer or shorter figures on one page")
            if points > MAX_POINTS:
                rough.check(must_fit=True)
                about = "about" if len(plans) == count and copy is copies[-1] else "over"
                raise too_many(f"{about} {points / 1e6:,.1f} million", design, plans)
    return plans


def rough_layout(design: Design, caption_height: float | None = None) -> Layout:
    """From sketches of the curves. The caption is the design's own unless its height is given."""
    sketch = cache(lambda machine: machine.rough_curves())
    found = []
    for index, copies in enumerate(_all_copies(design)):
        with within(figure_path(index, len(design.figures))):
            found.append(bodies(copies, _for_each(copies, sketch), rough_extent))
    return Layout(
        design, found, Caption(design).height if caption_height is None else caption_height
    )


def bodies(
    copies: list[Figure], curves: list[Curves], measure: Callable[[Iterable[Curve]], Extent]
) -> list[Body]:
    """Each repeat of each copy of a figure."""
    extent = cache(lambda own, turn: measure(moved(curve, turn) for curve in own))
    return [
        Body(extent(own, turn), copy.scale, position)
        for copy, own in zip(copies, curves, strict=True)
        for turn, position in copy.repeats()
    ]


def too_many(count: str, design: Design, plans: list[Plan]) -> GearartError:
    longest = max(plans, key=lambda plan: plan.points).figure
    fewer = "draw fewer copies, " * (longest.copy_count * longest.around > 1)
    return LimitError(
        f"{design.tolerance:g} mm needs {count} points here, and the limit is "
        f"{MAX_POINTS / 1e6:g} million; raise --tolerance, {fewer}or "
        + longest.machine.too_long_hint,
        "tolerance",
    )


def _refuse_long_sweeps(design: Design, tolerance: float, caption_height: float) -> None:
    """Even a survey of thousands of copies is slow, so a few of them are tried first."""
    for figure in design.figures:
        if (count := figure.copy_count) < 10 * _SAMPLE:
            continue
        try:
            sample = [figure.copy_at(n * (count - 1) // (_SAMPLE - 1)) for n in range(_SAMPLE)]
            plans = planned(design.replace(figures=sample), tolerance, caption_height)
        except GearartError:  # the full plan will say so, and name the copy
            continue
        points = count * sum(plan.points for plan in plans) / _SAMPLE
        if points > _SAMPLE_DOUBT * MAX_POINTS:
            about = f"about {points / 1e6:,.0f} million"
            raise too_many(about, design, [plans[0]._replace(figure=figure)])


def _all_copies(design: Design) -> list[list[Figure]]:
    found, places = [], 0
    for index, figure in enumerate(design.figures):
        with within(figure_path(index, len(design.figures))):
            found.append(figure.all_copies())
            places += sum(copy.around for copy in found[-1])
            if places > MAX_PLACES:
                raise LimitError(
                    f"brings the design to {places:,} copies and repeats, and the limit is "
                    f"{MAX_PLACES:,}; give fewer",
                    "around" if found[-1][0].around > 1 else "copies",
                )
    return found


def _for_each(copies: list[Figure], curves_of: Callable[[Machine], Curves]) -> list[Curves]:
    found = []
    for index, copy in enumerate(copies):
        with in_copy(index, len(copies)):
            found.append(curves_of(copy.machine))
    return found


def _settled(figure: Figure, size: float) -> tuple[Figure, list[Figure]]:
    """The figure and its copies with every automatic choice made. Copies share the first's."""
    first = figure.copy_at(0)
    widest = max(pen.width or first.pen_width for pen in first.pens)
    # Copies that share a center clot it sooner.
    shares_center = not any(sweep.path[0] == "position" for sweep in figure.sweep)
    layers = (figure.copy_count if shares_center else 1) * (
        1 if first.around_radius else first.around
    )
    width = widest * layers**0.5 / (size * first.scale)
    swept = (p for name, p in first.machine.params.items() if name in figure.swept_keys)
    needed = (p.swept_with for p in swept if p.swept_with)
    machine = first.machine.resolve(width)
    machine = machine.replace(**{name: vars(first.machine)[name] for name in needed})
    figure = figure.replace(
        **{name: vars(first)[name] for name in figure.swept_keys & PLACEMENT.keys()},
        machine=machine,
        copies=figure.copy_count if figure.sweep else None,
        # Lengths that the machine chose for itself are not a stated size.
        fit=figure.fit or (figure.fills_page and machine.has_size),
    )
    figure = figure.replace(machine=figure.copy_at(0).machine)  # a sweep outranks those choices
    # What the first copy leaves open is not saved, so it must not depend on the rough layout.
    copies = figure.all_copies()
    return figure, [c.replace(machine=c.machine.resolve(USUAL_PEN_WIDTH)) for c in copies]
