"""Making a design's automatic choices. Those that depend on the pen take a rough layout first."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from gearart.design.design import Design, in_figure
from gearart.design.figure import PLACEMENT, Figure, in_copy
from gearart.design.moves import Curves, Move, resolved_moves
from gearart.geometry.curve import Curve, moved
from gearart.geometry.extent import Extent, rough_extent
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine
from .caption import Caption, Wording, caption_texts
from .layout import Body, Layout
from .limits import check_places

Measure = Callable[[Iterable[Curve]], Extent]


class FigurePlan(NamedTuple):
    """A figure with every automatic choice made, its copies, and the curves of each."""

    figure: Figure
    copies: list[Figure]
    curves: list[Curves]
    """The curves are in the machine's own frame."""


def rough_layout(design: Design) -> Layout:
    """A layout that takes little work, even of a design that is not resolved."""
    check_places(design)
    return _rough_layout(design, caption_texts, {})


def _rough_layout(design: Design, wording: Wording, known: Mapping[int, FigurePlan]) -> Layout:
    rough, found = cache(_rough_curves), []
    for index, figure in enumerate(design.figures):
        with in_figure(index, design.figures):
            copies = known[index].copies if index in known else figure.all_copies()
            curves = known[index].curves if index in known else _curves_by_copy(copies, rough)
            found.append(bodies(copies, curves, rough_extent))
    return Layout(design, found, Caption(design, wording).height)


def resolved_figures(design: Design, wording: Wording) -> list[FigurePlan]:
    """Figures that need the pen's width come last, as that takes a rough layout of all."""
    build, plans, waiting = cache(lambda machine: machine.build_curves()), {}, {}
    for index, figure in enumerate(design.figures):
        with in_figure(index, design.figures):
            if (first := figure.copy_at(0)).machine.needs_pen_width or first.moves_need_pen_width:
                waiting[index] = first
            else:
                plans[index] = _figure_plan(figure, first, USUAL_PEN_WIDTH, 1, build)
    sizes = _rough_layout(design, wording, plans).sizes if waiting else []
    for index, first in waiting.items():
        figure = design.figures[index]
        # Copies that share a center fill it with ink sooner, as a wider pen would.
        shares_center = not any(sweep.path[0] == "position" for sweep in figure.sweep)
        layers = figure.copy_count if shares_center else 1
        layers *= 1 if first.around_radius else first.around
        width = _widest_pen(first) * layers**0.5 / (sizes[index] * first.scale)
        curves_of = _rough_curves if first.moves_need_pen_width else build
        with in_figure(index, design.figures):
            plans[index] = _figure_plan(figure, first, width, sizes[index], curves_of)
    return _for_their_pens(design, wording, [plans[index] for index in sorted(plans)])


def with_pictures_reduced(design: Design) -> Design:
    """The design with no more of any picture than it shows, and its machines as they were."""
    if not any(figure.moves_need_pen_width for figure in design.figures):
        return design
    check_places(design)
    pairs = zip(design.figures, resolved_figures(design, caption_texts), strict=True)
    return design.replace(
        figures=[f.replace(moves=p.figure.moves) if f.moves_need_pen_width else f for f, p in pairs]
    )


def _for_their_pens(design: Design, wording: Wording, plans: list[FigurePlan]) -> list[FigurePlan]:
    """Moves get the pen's width from the resolved design alone, so that a saved one draws alike."""
    waiting = [index for index, plan in enumerate(plans) if plan.figure.moves_need_pen_width]
    if not waiting:
        return plans
    design = design.replace(figures=[plan.figure for plan in plans])
    sizes = _rough_layout(design, wording, dict(enumerate(plans))).sizes
    build = cache(lambda machine: machine.build_curves())
    for index in waiting:
        figure, copies, _ = plans[index]
        copies = [c.for_pen(_widest_pen(c) / (sizes[index] * c.scale)) for c in copies]
        with in_figure(index, plans):
            plans[index] = FigurePlan(figure, copies, _curves_by_copy(copies, build))
    return plans


def _widest_pen(figure: Figure) -> float:
    return max(pen.width or figure.pen_width for pen in figure.pens)


def _rough_curves(machine: Machine) -> Curves:
    return machine.rough_curves()


def _resolved_moves(figure: Figure, first: Figure, size: float) -> list[Move]:
    """A sweep's copies share a picture, which must be fine enough for the larger end."""
    copy = first
    if figure.sweep and figure.moves_need_pen_width:
        ends = first, figure.copy_at(figure.copy_count - 1)
        copy = max(ends, key=lambda c: c.scale * max(rough_extent(c.moved.rough_curves()).size))
    return resolved_moves(copy.machine, copy.moves, _widest_pen(copy) / (size * copy.scale))


def _figure_plan(
    figure: Figure, first: Figure, pen_width: float, size: float, build: Callable[[Machine], Curves]
) -> FigurePlan:
    """The copies of a sweep share the automatic choices of the first."""
    with in_copy(0, figure.copy_count):
        resolved = first.machine.resolve(pen_width)
    swept = (p for name, p in resolved.params.items() if name in figure.swept_keys)
    kept = {p.swept_with: vars(first.machine)[p.swept_with] for p in swept if p.swept_with}
    figure = figure.replace(
        **{name: vars(first)[name] for name in figure.swept_keys & PLACEMENT.keys()},
        machine=resolved.replace(**kept) if kept else resolved,
        moves=_resolved_moves(figure, first.replace(machine=resolved), size),
        copies=figure.copy_count if figure.sweep else None,
        # Lengths that the machine chose for itself are not a stated size.
        fit=figure.fit or (figure.fills_page and resolved.has_size),
    )
    copies = figure.all_copies()
    figure = figure.replace(machine=copies[0].machine)  # a sweep outranks those choices
    for index, copy in enumerate(copies):
        # What the first copy leaves open is not saved, so it must not depend on the rough layout.
        with in_copy(index, len(copies)):
            is_open = copy.machine != resolved
            if is_open and (own := copy.machine.resolve(USUAL_PEN_WIDTH)) is not copy.machine:
                copies[index] = copy.replace(machine=own)
    return FigurePlan(figure, copies, _curves_by_copy(copies, build))


def bodies(copies: list[Figure], curves: list[Curves], measure: Measure) -> list[Body]:
    """Each repeat of each copy of a figure."""
    extent = cache(lambda own, turn: measure(moved(curve, turn) for curve in own))
    return [
        Body(extent(own, turn), copy.scale, position)
        for copy, own in zip(copies, curves, strict=True)
        for turn, position in copy.repeats()
    ]


def _curves_by_copy(copies: list[Figure], curves_of: Callable[[Machine], Curves]) -> list[Curves]:
    found = []
    for index, copy in enumerate(copies):
        with in_copy(index, len(copies)):
            found.append(curves_of(copy.moved))
    return found
