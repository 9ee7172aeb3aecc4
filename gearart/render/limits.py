"""Limits on a design's size that can be checked early, and the progress of its simulations."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

from gearart.design.copies import in_copy
from gearart.design.design import Design, figure_path, in_figure
from gearart.design.figure import KEEPS_CURVES, PLACEMENT, Figure
from gearart.design.places import MAX_PLACES
from gearart.errors import GearartError, LimitError, OnProgress, dotted
from gearart.geometry.curve import scattered
from gearart.geometry.extent import Extent
from gearart.kinds.protocol import MAX_SWINGS, Cost
from gearart.mechanics.physics.watching import Watcher, watching
from .layout import Body, Layout, Mask

ESTIMATE_SLACK = 1.5
"""How far past a limit an estimate from a sample must be."""
_SAMPLE = 9
_DISC = Extent(1, 1, 1, 1, 1)


def check_places(design: Design) -> None:
    places = 0
    for index, figure in enumerate(design.figures):
        swept = (sweep.series.stops for sweep in figure.sweeps if sweep.key == "around")
        rings = [ring or 1 for ring in next(swept, [figure.around])]
        if (places := places + figure.counts.places * sum(rings) // len(rings)) > MAX_PLACES:
            causes = {"around": rings[0] > 1, "repeats": figure.along, "grid": figure.counts.grid}
            field = next((name for name, is_cause in causes.items() if is_cause), "copies")
            raise LimitError(
                f"brings the design to {places:,} copies and repeats, and the limit is "
                f"{MAX_PLACES:,}; give fewer",
                dotted(figure_path(index, len(design.figures)), field),
            )


def sampled_totals(
    design: Design, measure: Callable[[list[Figure]], Sequence[float]]
) -> Iterator[tuple[Figure, float]]:
    """A running estimate of some total, from a few of a design's many copies or figures.

    `measure` gives a value for each figure of a sample. Each estimate comes with a figure that
    it is about.
    """
    total, many = 0.0, 10 * _SAMPLE
    for figure in design.figures:
        if (count := figure.copy_count) >= many:
            with suppress(GearartError):  # the full plan will say so, and name the copy
                sample = [figure.copy_at(n * (count - 1) // (_SAMPLE - 1)) for n in range(_SAMPLE)]
                total += count * sum(measure(sample)) / _SAMPLE
            yield figure, total
    if len(others := [figure for figure in design.figures if figure.copy_count < many]) >= many:
        sample = [others[int(share * len(others))] for share in scattered(_SAMPLE)]
        # Figures can differ in any way, so a low one of the sample stands for them all.
        try:
            total += len(others) * sorted(measure(sample))[1]
        except GearartError as error:
            if isinstance(error, LimitError) and "." not in error.field:  # the sample's own total
                raise
        yield sample[0], total


@contextmanager
def simulating(design: Design, progress: OnProgress, preview: bool = False) -> Iterator[bool]:
    """Check the cost of simulating, and track its progress. Yields whether there is any."""
    if len(design.figures) > 1 and any(figure.moved.simulates for figure in design.figures):
        for figure, swings in sampled_totals(design, lambda some: [_cost(f).swings for f in some]):
            _check_swings(swings, ESTIMATE_SLACK * MAX_SWINGS, figure)
    swings = seconds = done = 0.0
    for index, figure in enumerate(design.figures):
        with in_figure(index, design.figures):
            cost = _cost(figure)
            swings, seconds = swings + cost.swings, seconds + cost.seconds
            _check_swings(swings, MAX_SWINGS, figure)

    def on_advance(more: float) -> None:
        nonlocal done
        done += more
        progress(min(1, done / seconds))

    with watching(Watcher(on_advance, preview)):
        yield seconds > 0


def _cost(figure: Figure) -> Cost:
    """The cost of all its copies, estimated from the first and the last."""
    changing = [(name, s) for name, s in figure.counts.sweeps if s.path[0] not in KEEPS_CURVES]
    count = math.prod({name: figure.counts.rank(0, name)[1] for name, _ in changing}.values())
    last = figure.copy_count - 1 if changing else 0
    count = last + 1 if any(s.series.spread for _, s in changing) else min(count, last + 1)
    ends = []
    for index in (0, last) if figure.moved.simulates else ():
        machine = figure.copy_at(index).moved
        with in_copy(index, last + 1):
            ends.append(machine.cost())
    return Cost(*(count * sum(both) / 2 for both in zip(*ends, strict=True)))


def _check_swings(swings: float, most: float, figure: Figure) -> None:
    if swings > most:
        raise LimitError(
            f"the design has about {swings:,.0f} swings to simulate, and the limit is "
            f"{MAX_SWINGS:,}; give fewer copies or figures, or {figure.machine.too_long_hint}",
            "copies",
        )


def sampled_points(
    design: Design, points_of: Callable[[Design], Sequence[float]]
) -> Iterable[tuple[Figure, float]]:
    """As `sampled_totals`, for points. A sample is never drawn larger than it is in the design."""
    if any(figure.is_arranged for figure in design.figures):
        return ()  # a copy alone would fill the page, and not its cell
    filling = [figure for figure in design.figures if figure.fills_page]
    places = {(f.position, f.scale, f.around_radius, *f.swept_keys & {*PLACEMENT}) for f in filling}
    if len(design.figures) == 1 or (not design.fit and len(places) <= 1):
        return sampled_totals(design, lambda s: points_of(design.replace(figures=s, caption=())))
    if design.fit and len(filling) < len(design.figures):
        return ()  # any figure of a stated size may be so large that the fit shrinks all the others

    @cache
    def least_page() -> Design:
        """No figure needs more room than a disc around it, so discs give the least size."""
        ends = ([f.copy_at(0), f.copy_at(f.copy_count - 1)] for f in design.figures)
        discs = [
            [Body(_DISC, c.scale, at) for c in two for _, at in c.counts.spots([c])[0]]
            for two in ends
        ]
        masks = [[Mask(f.clip, complex(*f.position))] for f in design.figures]
        side = 2 * Layout(design, discs, 0, masks).sizes[design.figures.index(filling[0])]
        return design.replace(page=(side, side), margin=0, fit=False, caption=())

    def centered(sample: list[Figure]) -> Sequence[float]:
        figures = [figure.replace(position=(0, 0), around_radius=0) for figure in sample]
        return points_of(least_page().replace(figures=figures))

    return sampled_totals(design, centered)
