"""From a design to timed strokes on a page.

The steps are: resolve, arrange and size it (`plan`), flatten its curves and share them among the
pens (`inking`), fill them (`hatching`), place, clip and hide them (`masking`), and gather them by
pen (`layers`).
"""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from gearart.design.clip import nothing_left
from gearart.design.design import Design, figure_path, in_figure
from gearart.design.figure import Figure
from gearart.design.pens import as_hex
from gearart.errors import LimitError, OnProgress, dotted, no_progress, warn
from gearart.geometry.curve import MAX_POINTS, moved
from gearart.geometry.flatten import Flattener
from gearart.geometry.plot import rounding_for
from .caption import Wording, caption_texts
from .cautions import cautions
from .hatching import hatched
from .inking import motifs
from .layers import MAX_STROKES, Layers
from .limits import simulating
from .masking import Place, Stack
from .plan import Plan
from .strokes import PlacedCurve, Rendering

_PLAYED_TOLERANCE = 1 / 5000  # over the page's shorter side
_SIMULATION_SHARE = 0.8  # of the work, roughly, where there is any


def render(
    design: Design,
    progress: OnProgress = no_progress,
    *,
    must_fit: bool = True,
    preview: bool = False,
    paced: bool = False,
    sketch: bool = False,
    wording: Wording = caption_texts,
) -> Rendering:
    """Draw `design`.

    Without `must_fit`, a drawing that leaves the page gets a warning and is not refused. A
    `preview` is quicker and less exact. A `sketch` is a preview that only aims at the tolerance,
    and a `paced` drawing has points at even times too. `wording` gives the caption's text.
    """
    preview |= sketch
    with simulating(design, lambda part: progress(_SIMULATION_SHARE * part), preview) as simulates:
        plan = Plan(design, preview, wording, paced, sketch)
        plan.layout.check(must_fit)
        plan.caption.check()
        done = _SIMULATION_SHARE if simulates else 0
        tally = _Tally(plan, lambda part: progress(done + (1 - done) * part))

        flattener = Flattener(plan.tolerance, preview, paced, tally.on_found, tally.on_kept, sketch)
        stack, shown = Stack(plan.layout.zoom, plan.tolerance, tally.on_placed), []
        window = cache(plan.layout.window)
        for index, figure in reversed(list(enumerate(plan.figures))):
            with in_figure(index, plan.figures):
                inked = motifs(
                    figure, plan.scales[index], plan.arrangements[index].spots, flattener
                )
                inked = hatched(inked, plan.tolerance, tally.on_kept)
            strokes = sum(len(motif.strokes) * len(motif.spots) for motif in inked)
            tally.count_strokes(strokes - len(figure.curves[0]))
            shown.append(stack.add_below(inked, [*map(window, plan.arrangements[index].masks)]))
        return _rendering(plan, shown[::-1], stack, flattener)


def render_to_play(design: Design, progress: OnProgress) -> Rendering:
    """Render for an animation or a sound: paced, and only as exact as a screen needs."""
    return render(design.for_preview(_PLAYED_TOLERANCE), progress, must_fit=False, paced=True)


def check_limits(design: Design) -> None:
    """Refuse a design that is past a limit, as far as that shows without simulating it."""
    with simulating(design, no_progress) as simulates:
        if not simulates:
            Plan(design, preview=True)


def _rendering(
    plan: Plan, shown: list[list[Place]], stack: Stack, flattener: Flattener
) -> Rendering:
    design, decimals = plan.design, rounding_for(plan.design.tolerance)[0]
    if not any(place.strokes for places in shown for place in places):
        raise nothing_left(figure.clip for figure in design.figures)
    layers, center = Layers(design, decimals), complex(*design.page_size) / 2
    curves: list[PlacedCurve] = []
    for index, (own, places) in enumerate(zip(plan.figures, shown, strict=True)):
        count = len(own.figure.pens)  # the hatching's pen comes after these
        used = {stroke.pen % count for place in places for stroke in place.strokes}
        for problem, field in cautions(own, plan.arrangements[index], used, design.paper_color):
            warn(problem, dotted(figure_path(index, len(shown)), field))
        curves += _drawn(index, own.figure, places, layers, center)
    lettering: list[PlacedCurve] = []
    blank = [_blank_copies(places) for places in shown]
    for index, own, scales, spots in plan.lettering(blank):
        places = stack.on_top(motifs(own, scales, spots, flattener))
        lettering += _drawn(index, own.figure, places, layers, center)

    def cover() -> BaseGeometry:
        return affinity.affine_transform(stack.cover(), (1, 0, 0, -1, center.real, center.imag))

    pens, origins = layers.finished(is_to_plot=not (flattener.preview or flattener.paced))
    plot = design.page_size, pens, design.title, decimals
    paper = as_hex(design.paper_color)
    return Rendering(*plot, design, curves, lettering, cover, paper_color=paper, origins=origins)


def _blank_copies(places: list[Place]) -> set[int]:
    """The indices of the copies of which nothing shows."""
    by_copy = groupby(places, lambda place: id(place.motif))
    return {n for n, (_, own) in enumerate(by_copy) if not any(place.strokes for place in own)}


def _drawn(
    index: int, figure: Figure, places: list[Place], layers: Layers, center: complex
) -> Iterator[PlacedCurve]:
    """Add what shows of a figure to the layers."""
    # The hatching's layer comes first, so that the line covers the links that run along it.
    filling = layers.reserve([*filter(None, [figure.hatch_pen])], figure.pen_width)
    pens = layers.reserve(figure.pens, figure.pen_width) + filling
    for motif, turn, origin, strokes in places:
        for number, group in groupby(strokes, lambda stroke: stroke.curve):
            machine, own_number, curve = motif.source(number)
            placed = moved(curve, turn, origin)
            timed, names = [], []
            for pen, _, (points, times) in group:
                timed.append(layers.add(pens[pen], points.conj() + center, times, placed, machine))
                names.append(pens[pen].name)
            place = motif.size * turn, origin
            yield PlacedCurve(index, machine, own_number, placed, *place, timed, names)


class _Tally:
    """Counts what is drawn, for the progress and for limits that the estimate fell short of."""

    def __init__(self, plan: Plan, progress: OnProgress) -> None:
        self._plan, self._progress, self._expected = plan, progress, sum(plan.points)
        self._places = sum(len(spots) for own in plan.arrangements for spots in own.spots)
        self._found = self._kept = self._placed = self._strokes = 0

    def on_placed(self, places: int) -> None:
        self._placed += places
        self.on_found(0)

    def on_found(self, points: int) -> None:
        self._found += points
        # Repeats are not flattened again, so placing makes up for the points that they spare.
        flattened, placed = min(1, self._found / self._expected), self._placed / self._places
        self._progress(flattened + (1 - flattened) * placed)

    def on_kept(self, points: int) -> None:
        self._kept += points
        if self._kept > MAX_POINTS:
            raise self._plan.too_many("too many")

    def count_strokes(self, count: int) -> None:
        """Those that pens, copies and repeats add to a machine's own."""
        self._strokes += count
        if self._strokes > MAX_STROKES:
            problem = f"make {self._strokes:,} strokes, and the limit is {MAX_STROKES:,}"
            raise LimitError(f"{problem}; give fewer pens or copies", "pens")
