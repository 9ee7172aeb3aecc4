"""Making a design's automatic choices. Those that depend on the pen take a rough layout first."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from gearart.design.copies import in_copy
from gearart.design.design import Design, in_figure
from gearart.design.figure import Figure, placement_of
from gearart.design.moves import Curves, Move, resolved_moves
from gearart.design.placing import USUAL_SEED
from gearart.design.series import is_numeric
from gearart.design.sweep import SWEEPS, Sweep
from gearart.errors import GearartError
from gearart.geometry.extent import rough_extent
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine
from .arranging import Arrangement, FigurePlan, Measure
from .caption import Caption, Wording, caption_texts
from .layout import Layout, room_of
from .limits import check_places


class Sizing(NamedTuple):
    layout: Layout
    scales: list[list[float]]
    """For each copy of each figure, the mm on the paper for each of its machine's own."""


def sizing(
    design: Design, arrangements: Sequence[Arrangement], caption: Caption, measure: Measure
) -> Sizing:
    bodies, masks = (
        [own.bodies(measure) for own in arrangements],
        [own.masks for own in arrangements],
    )
    layout = Layout(design, bodies, caption.height, masks)
    each = zip(layout.sizes, arrangements, strict=True)
    return Sizing(layout, [[size * scale for scale in own.scales] for size, own in each])


def arranged(design: Design, plans: Sequence[FigurePlan], caption: Caption) -> list[Arrangement]:
    room, found = room_of(design, caption.height), []
    for index, plan in enumerate(plans):
        with in_figure(index, plans):
            found.append(Arrangement(plan, design, room))
    return found


def rough_sizing(design: Design) -> Sizing:
    """One that takes little work, even for a design that is not resolved."""
    check_places(design)
    return _rough_sizing(design, caption_texts, {})


def _rough_sizing(design: Design, wording: Wording, known: Mapping[int, FigurePlan]) -> Sizing:
    rough, plans, caption = cache(_rough_curves), [], Caption(design, wording)
    for index, figure in enumerate(design.figures):
        with in_figure(index, design.figures):
            copies = known[index].copies if index in known else figure.all_copies()
            curves = known[index].curves if index in known else _curves_by_copy(copies, rough)
            plans.append(FigurePlan(figure, copies, curves))
    return sizing(design, arranged(design, plans, caption), caption, rough_extent)


def resolved_figures(design: Design, wording: Wording) -> list[FigurePlan]:
    """Figures that need the pen's width come last, as that takes a rough layout of all."""
    build, plans, waiting = cache(lambda machine: machine.build_curves()), {}, {}
    for index, figure in enumerate(design.figures):
        with in_figure(index, design.figures):
            if (first := figure.copy_at(0)).machine.needs_pen_width or first.moves_need_pen_width:
                waiting[index] = first
            else:
                plans[index] = _figure_plan(figure, first, USUAL_PEN_WIDTH, 1, build)
    scales = _rough_sizing(design, wording, plans).scales if waiting else []
    for index, first in waiting.items():
        figure, scale = design.figures[index], scales[index][0]
        # Copies that share a center fill it with ink sooner, as a wider pen would.
        shares_center = not any(sweep.path[0] == "position" for sweep in figure.sweep)
        layers = figure.counts.depth if shares_center else 1
        layers *= 1 if first.around_radius else first.around
        width = _widest_pen(first) * layers**0.5 / scale
        curves_of = _rough_curves if first.moves_need_pen_width else build
        with in_figure(index, design.figures):
            plans[index] = _figure_plan(figure, first, width, scale / first.scale, curves_of)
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
    waiting = [
        index
        for index, plan in enumerate(plans)
        if any(c.moves_need_pen_width for c in plan.copies)
    ]
    if not waiting:
        return plans
    design = design.replace(figures=[plan.figure for plan in plans])
    scales = _rough_sizing(design, wording, dict(enumerate(plans))).scales
    build = cache(lambda machine: machine.build_curves())
    for index in waiting:
        figure, copies, _ = plans[index]
        copies = [c.for_pen(_widest_pen(c) / s) for c, s in zip(copies, scales[index], strict=True)]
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
    if figure.sweeps and figure.moves_need_pen_width:
        ends = first, figure.copy_at(figure.copy_count - 1)
        copy = max(ends, key=lambda c: c.scale * max(rough_extent(c.moved.rough_curves()).size))
    return resolved_moves(copy.machine, copy.moves, _widest_pen(copy) / (size * copy.scale))


def _figure_plan(
    figure: Figure, first: Figure, pen_width: float, size: float, build: Callable[[Machine], Curves]
) -> FigurePlan:
    """The copies of a sweep share the automatic choices of the first, if only numbers change."""
    resolved = first.machine
    if is_mixed := any(_changes_kind(sweep, figure.machine) for sweep in figure.sweeps):
        shared = _with_agreed_choices(figure)
    else:
        with in_copy(0, figure.copy_count):
            resolved = first.machine.resolve(pen_width)
        swept = (p for name, p in resolved.params.items() if name in figure.swept_keys)
        kept = {p.swept_with: vars(first.machine)[p.swept_with] for p in swept if p.swept_with}
        shared = resolved.replace(**kept) if kept else resolved
    own = {
        name: vars(first)[name] for name in figure.swept_keys & placement_of(type(shared)).keys()
    }
    if "moves" not in own:
        own["moves"] = _resolved_moves(figure, first.replace(machine=resolved), size)
    figure = figure.replace(
        **own,
        machine=shared,
        **_chosen_counts(figure),
        seed=USUAL_SEED if figure.is_random and figure.seed is None else figure.seed,
        # Lengths that the machine chose for itself are not a stated size.
        fit=figure.fit or (figure.fills_page and shared.has_size),
    )
    copies = figure.all_copies()
    made: dict[int, tuple[Figure, Figure]] = {}
    # A sweep outranks those choices.
    figure = _as_saved(figure.replace(machine=copies[0].machine), [c.machine for c in copies])
    for index, copy in enumerate(copies):
        if id(copy) not in made:
            with in_copy(index, len(copies)):
                made[id(copy)] = copy, _completed(copy, is_mixed or copy.machine != resolved)
        copies[index] = made[id(copy)][1]
    return FigurePlan(figure, copies, _curves_by_copy(copies, build))


def _chosen_counts(figure: Figure) -> dict[str, object]:
    """Those that a default decided are saved. Those that a list decides follow the list."""
    counts = figure.counts
    chosen: dict[str, object] = {"copies": counts.depth if counts.depth > 1 else None}
    if figure.along and not (
        counts.fills_route and counts.is_counted("sweep") and not figure.copies
    ):
        chosen["repeats"] = counts.repeats
    if counts.grid and any(vars(figure)[n] and not counts.is_counted(n) for n in SWEEPS[1:]):
        chosen["grid"] = counts.grid[:2]
    return chosen


def _as_saved(figure: Figure, copies: list[Machine]) -> Figure:
    """With no more of a file than its copies use, also where a sweep lists files."""
    if type(figure.machine).keeping is Machine.keeping:
        return figure

    def kept(sweep: Sweep) -> Sweep:
        if not (sweep.series.is_list and sweep.key in figure.machine.params):
            return sweep
        machines = (figure.machine.replace(**{sweep.key: stop}) for stop in sweep.series.stops)
        return sweep.with_stops(vars(machine.keeping(copies))[sweep.key] for machine in machines)

    sweeps = {name: [*map(kept, vars(figure)[name])] for name in SWEEPS}
    return figure.replace(machine=figure.machine.keeping(copies), **sweeps)


def _completed(copy: Figure, is_open: bool) -> Figure:
    """What the first copy leaves open is not saved, so it must not depend on the rough layout."""
    machine = copy.machine.resolve(USUAL_PEN_WIDTH) if is_open else copy.machine
    return copy if machine is copy.machine else copy.replace(machine=machine)


def _changes_kind(sweep: Sweep, machine: Machine) -> bool:
    """Whether it lists such values as presets or shapes, on which the other choices depend."""
    return sweep.path[0] in machine.params and not is_numeric(sweep.series.value)


def _with_agreed_choices(figure: Figure) -> Machine:
    """Its machine, with those automatic choices made that come out the same for every copy."""
    machines = []
    for number, copy in figure.distinct_copies().items():
        with in_copy(number - 1, figure.copy_count):
            machines.append(copy.machine.with_defaults())
    first, *others = (machine.param_values() for machine in machines)
    unset = [name for name, value in figure.machine.param_values().items() if value is None]
    agreed = {name: first[name] for name in unset if all(o[name] == first[name] for o in others)}
    with suppress(GearartError):  # a choice may rule out a value that it came from
        filled = figure.replace(machine=figure.machine.replace(**agreed))
        if [copy.machine.with_defaults() for copy in filled.distinct_copies().values()] == machines:
            return filled.machine
    return figure.machine


def _curves_by_copy(copies: list[Figure], curves_of: Callable[[Machine], Curves]) -> list[Curves]:
    found = []
    for index, copy in enumerate(copies):
        with in_copy(index, len(copies)):
            found.append(curves_of(copy.moved))
    return found
