"""A design's curves in the order in which their machines draw them, each with its ink in time."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gearart.design.design import Design
from gearart.geometry.curve import Curve, Points, Reals, checked_turns, is_within, moved
from gearart.geometry.flatten import vertex_times
from gearart.geometry.regions import kept_spans
from gearart.kinds.protocol import Machine
from gearart.render import Rendering, render
from gearart.render.inking import UP
from gearart.render.masking import Place
from gearart.render.plan import Plan

MAX_TURNS = 50_000
_COARSEST = 1 / 5000  # the tolerance, over the page's shorter side
_SAMPLES_PER_TURN = 24  # so that ink keeps pace with the pen along a straight run
_DRAWING = 0.7  # about its share of the work

Ink = tuple[str, float]
"""A color and a width."""


class Run(NamedTuple):
    """A line that one pen draws without a break."""

    ink: Ink
    times: Reals
    points: Points


class Take(NamedTuple):
    """One curve of one repeat of one copy. Lengths are in mm from the page's center, with y up."""

    machine: Machine
    number: int
    """Which of the machine's curves it is, from 0."""
    factor: complex
    origin: complex
    """A point `z` of the machine lies at `origin + factor * z`."""
    curve: Curve
    runs: list[Run]

    @property
    def turns(self) -> float:
        """Its length in time, as turns of its fastest part."""
        return max(1, self.curve.turns)

    @property
    def shown(self) -> Reals:
        """Rows of the first and last moment of each stretch that leaves ink."""
        edges, counts = np.unique([run.times[[0, -1]] for run in self.runs], return_counts=True)
        return np.reshape(edges[counts == 1], (-1, 2))


def takes_of(design: Design, progress: Callable[[float], None]) -> tuple[Rendering, list[Take]]:
    """The drawing is only as exact as a screen needs. A curve that does not show has no take."""
    design = design.for_preview(_COARSEST)
    places: list[Place] = []
    drawing = render(
        design,
        lambda part: progress(_DRAWING * part),
        must_fit=False,
        on_planned=_check_turns,
        on_placed=places.append,
    )

    @cache
    def moments(curve: Curve) -> Reals:
        even = np.linspace(*curve.span, 2 + int(_SAMPLES_PER_TURN * curve.turns))
        return np.union1d(vertex_times(curve, design.tolerance), even)

    takes = []
    for done, place in enumerate(reversed(places), 1):
        motif = place.motif
        for number, own in enumerate(motif.whole):
            curve = moved(own, place.turn, place.origin)
            if runs := [*_runs(place, number, moments(own))]:
                factor = motif.size * place.turn
                takes.append(Take(motif.copy.machine, number, factor, place.origin, curve, runs))
        progress(_DRAWING + (1 - _DRAWING) * done / len(places))
    return drawing, takes


def _check_turns(plans: list[Plan]) -> None:
    turns = sum(plan.turns for plan in plans)
    checked_turns(turns, "figure", "play fewer or shorter figures", MAX_TURNS)


def _runs(place: Place, number: int, times: Reals) -> Iterator[Run]:
    motif, copy = place.motif, place.motif.copy
    cuts, pens = motif.bands[number]
    times = np.union1d(times, cuts)
    own = motif.whole[number].at(times)
    points, indices = own * place.turn + place.origin, np.arange(len(times))
    kept = [
        np.interp(kept_spans(line, indices[-1:], region, inside=inside), indices, times)
        for line, windows in ((own, place.own_windows), (points, place.windows))
        for region, inside in windows
        if inside or not region.is_empty
    ]
    moments = np.unique(np.concatenate([times, *(spans.ravel() for spans in kept)]))
    points = np.interp(moments, times, points)
    drawn = np.array(pens)[np.searchsorted(cuts, moments[:-1], side="right")]
    for spans in kept:
        drawn[~is_within(spans, moments[:-1])] = UP
    for first, last in pairwise([0, *(1 + np.flatnonzero(np.diff(drawn))), len(drawn)]):
        if drawn[first] != UP:
            pen = copy.pens[(drawn[first] + place.pen_step) % len(copy.pens)]
            ink = pen.hex, pen.width or copy.pen_width
            yield Run(ink, moments[first : last + 1], points[first : last + 1])
