"""The road from a design to a drawing."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from gearart.design.clip import nothing_left
from gearart.design.design import Design, figure_path
from gearart.design.pens import as_hex
from gearart.errors import GearartError, dotted, warn, within
from gearart.geometry.curve import Points
from gearart.geometry.extent import exact_extent, rough_extent
from gearart.geometry.flatten import flatten
from gearart.geometry.plot import Plot, rounding_for
from gearart.render.caption import Caption, Wording, caption_texts
from gearart.render.cautions import cautions
from gearart.render.effort import simulating
from gearart.render.inking import Flattener, Stroke, motifs
from gearart.render.layers import MAX_STROKES, Layers
from gearart.render.layout import Layout
from gearart.render.masking import Place, Stack
from gearart.render.plan import MAX_POINTS, Plan, bodies, planned, too_many

_LOOSEST = 10  # times the tolerance, for a drawing that is over its budget
_SIMULATING = 0.8  # about its share of the work, where there is any


@dataclass(frozen=True, eq=False, repr=False)
class Rendering(Plot):
    design: Design
    """What was drawn, with every automatic choice filled in."""
    figure_lines: tuple[tuple[Points, ...], ...]
    """The same lines, by figure."""
    cover: BaseGeometry
    """Where its figures hide what lies under them, in mm on the page."""


def render(
    design: Design,
    progress: Callable[[float], None] = lambda fraction: None,
    *,
    must_fit: bool = True,
    hurried: bool = False,
    budget: float = math.inf,
    on_planned: Callable[[list[Plan]], None] = lambda plans: None,
    on_placed: Callable[[Place], None] = lambda place: None,
    wording: Wording = caption_texts,
) -> Rendering:
    """Draw `design`. `progress` is told what fraction of the work is done.

    Without `must_fit`, a drawing that leaves the page gets a warning and is not refused. A
    `hurried` one is for looking at: it has more points, may be a shade too large, and is
    simulated and shared among its pens less exactly. One that needs more points than `budget`
    gives up some of its tolerance instead. `on_planned` may refuse the work before it starts.
    `on_placed` is told of each repeat of each copy, the last first. `wording` gives the caption.
    """
    with simulating(design, lambda part: progress(_SIMULATING * part), hurried) as simulates:
        done = _SIMULATING * simulates

        def on_progress(part: float) -> None:
            progress(done + (1 - done) * part)

        plans = _plans(design, wording)
        on_planned(plans)
        return _drawn(design, plans, on_progress, must_fit, hurried, budget, on_placed, wording)


def check_size(design: Design) -> None:
    """Refuse a design that is past a limit, as far as that shows without simulating it."""
    with simulating(design, lambda part: None) as simulates:
        if not simulates:
            _plans(design)


def _plans(design: Design, wording: Wording = caption_texts) -> list[Plan]:
    _, rounding = rounding_for(design.tolerance)
    return planned(design, design.tolerance - rounding, Caption(design, wording).height)


def _drawn(
    design: Design,
    plans: list[Plan],
    progress: Callable[[float], None],
    must_fit: bool,
    hurried: bool,
    budget: float,
    on_placed: Callable[[Place], None],
    wording: Wording,
) -> Rendering:
    decimals, rounding = rounding_for(design.tolerance)
    tolerance = design.tolerance - rounding
    design = design.replace(figures=[plan.figure for plan in plans])
    caption = Caption(design, wording)
    measure = rough_extent if hurried else exact_extent
    layout = Layout(design, [bodies(p.copies, p.curves, measure) for p in plans], caption.height)
    layout.check(must_fit)
    caption.check()

    work = _Work(design, plans, progress, on_placed)
    excess = sum(plan.points for plan in plans) / budget  # points go with 1 / sqrt(tolerance)
    to_lines = work.counting(tolerance * min(max(1, excess**2), _LOOSEST), hurried)
    stack = Stack(layout.zoom, tolerance, work.on_placed)
    shown = []
    for index, plan in reversed(list(enumerate(plans))):
        with within(figure_path(index, len(plans))):
            inked = motifs(plan, layout.sizes[index], to_lines, hurried)
        work.count_strokes(sum(len(motif.strokes) * motif.copy.around for motif in inked))
        shown.append(stack.add_below(inked, layout.window(index)))
    shown.reverse()
    if not any(shown):
        raise nothing_left(figure.clip for figure in design.figures)

    layers, center = Layers(design, decimals), complex(*design.page_size) / 2
    by_figure = []
    for index, (plan, strokes) in enumerate(zip(plans, shown, strict=True)):
        for problem, field in cautions(plan, strokes, design.paper_color):
            warn(problem, dotted(figure_path(index, len(plans)), field))
        on_page = [Stroke(pen, line.conj() + center) for pen, line in strokes]
        figure = plan.figure
        by_figure.append(
            layers.add(figure.pens, figure.pen_width, on_page, figure.machine.reversible)
        )
    first = design.figures[0]
    if lettering := [Stroke(0, line) for line in caption.lines()]:
        layers.add([design.caption_pen or first.pens[0]], first.pen_width, lettering, True)
    return Rendering(
        design.page_size,
        layers.finished(),
        design.title,
        decimals,
        design,
        tuple(by_figure),
        affinity.affine_transform(stack.cover, (1, 0, 0, -1, center.real, center.imag)),
        paper_color=as_hex(design.paper_color),
    )


class _Work:
    """Counts what is drawn, for the progress and for limits that the estimate fell short of."""

    def __init__(
        self,
        design: Design,
        plans: list[Plan],
        progress: Callable[[float], None],
        on_placed: Callable[[Place], None],
    ) -> None:
        self._design, self._plans, self._progress = design, plans, progress
        self._on_placed = on_placed
        self._expected = sum(plan.points for plan in plans)
        self._places = sum(copy.around for plan in plans for copy in plan.copies)
        self._found = self._kept = self._placed = self._strokes = 0

    def counting(self, tolerance: float, hurried: bool) -> Flattener:
        counters = self._on_found, self._on_kept
        return lambda curve, cuts: flatten(curve, tolerance, cuts, *counters, hurried)

    def on_placed(self, place: Place) -> None:
        self._on_placed(place)
        self._placed += 1
        self._report()

    def count_strokes(self, count: int) -> None:
        self._strokes += count
        if self._strokes > MAX_STROKES:
            raise GearartError(
                f"make {self._strokes:,} strokes, and the limit is {MAX_STROKES:,}; give fewer "
                "pens or copies",
                "pens",
            )

    def _on_found(self, points: int) -> None:
        self._found += points
        self._report()

    def _on_kept(self, points: int) -> None:
        self._kept += points
        if self._kept > MAX_POINTS:
            raise too_many("too many", self._design, self._plans)

    def _report(self) -> None:
        # Repeats are not flattened again, so placing makes up for the points that they spare.
        flattened, placed = min(1, self._found / self._expected), self._placed / self._places
        self._progress(flattened + (1 - flattened) * placed)
