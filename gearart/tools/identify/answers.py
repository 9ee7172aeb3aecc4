"""From the machines that fit a drawing to designs, each measured against it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.geometry.curve import Points, Reals, moved, turned, width_of
from gearart.geometry.flatten import flatten
from gearart.geometry.segments import Segments
from gearart.params.units import shortest_near
from gearart.tools.check import severities
from gearart.tools.overlay import design_on_page
from .findings import NOISE, Findings, MatchedCurve, fit_alike
from .options import IdentifyOptions
from .teeth import PlacedMachine, leeway_of, machines_for

_KIT_MISFIT = 0.01  # as an rms over the width; a hole or two, but not another carrier
_SAME_SIZE = 0.05  # as far as a ruler and an estimated module can tell
_SAME_SCALE, _MOST_SCALE = 0.015, 0.12  # by which two curves of one drawing may differ
_SAG = 1e-5  # of the width, in the line that residuals are measured to


@dataclass(frozen=True, eq=False)
class Answer:
    """Gears that draw what was shown. Lengths are in mm, at the size of the drawing, or if that
    is not known, of the design."""

    design: Design
    residual: float
    """The farthest that a point of the drawing is from their curve."""
    rms: float
    share: float
    """How much of the line they explain, or in a picture, of the ink within their figures."""
    drawable: bool
    """Whether `check` finds no error in the design."""
    lines: Sequence[Points] = field(repr=False)


def choices_for(
    curve: MatchedCurve,
    settings: IdentifyOptions,
    has_size: bool,
    others: Sequence[PlacedMachine] = (),
) -> list[PlacedMachine]:
    """Machines for a curve, best first. Of those that fit alike, drawable ones lead.

    `others` drew the drawing's earlier curves.
    """
    known = {one.machine.pairs for one in others}
    best = curve.candidates[0].fit
    ranks: list[tuple[tuple[float, ...], PlacedMachine]] = []
    for number, candidate in enumerate(curve.candidates):
        place = 0 if fit_alike(candidate.fit, best) else number
        for placed in machines_for(candidate, curve.width, settings, known):
            rms = placed.fit.rms()
            if settings.kit and rms < best.rms() + _KIT_MISFIT:
                ranks.append(((), placed))
            elif rms < 1.2 * candidate.fit.rms() + 4 * NOISE:
                ranks.append(
                    ((place, placed.faults[0], placed.fit.model.outer > 1, number), placed)
                )
    if settings.kit:
        return _ranked_parts([placed for _, placed in ranks], has_size, others)
    return [placed for _, placed in sorted(ranks, key=lambda pair: pair[0])]


def _ranked_parts(
    choices: list[PlacedMachine], has_size: bool, others: Sequence[PlacedMachine]
) -> list[PlacedMachine]:
    """A kit may have several multiples of a ratio. Of those, the likeliest draws at the true size,
    with a numbered hole, a plain wheel, and the slack that the kit's holes usually leave."""

    def other_scale(placed: PlacedMachine) -> float:
        return abs(math.log(enlargement(placed) / enlargement(others[0]))) if others else 0

    choices = [one for one in choices if other_scale(one) < _MOST_SCALE]
    nearest = min(choices, key=lambda one: one.fit.rms(), default=None)

    def rank(placed: PlacedMachine) -> tuple[float, ...]:
        machine, (has_error, faults) = placed.machine, placed.faults
        assert machine.kit and nearest
        misfit = 0 if fit_alike(placed.fit, nearest.fit) else placed.fit.rms() // NOISE
        size = has_size and not is_its_size(placed), other_scale(placed) // _SAME_SCALE
        is_new = all(machine.pairs != one.machine.pairs for one in others)
        is_carrier = bool(machine.kit.wheels_by_teeth[machine.pairs[-1][1]][0].cutout)
        likeness = is_new, is_carrier, not machine.hole
        unusual = abs(machine.slack - machine.kit_slack) if machine.kit_slack else 0
        return size[0], misfit, has_error, size[1], faults, *likeness, unusual, placed.fit.rms()

    most = 3 * nearest.fit.rms() + _KIT_MISFIT / 2 if nearest else 0
    choices = [one for one in choices if one.fit.rms() <= most]
    different = {
        one.machine.short_label() + one.machine.kind: one for one in sorted(choices, key=rank)[::-1]
    }
    return sorted(different.values(), key=rank)


def answer_for(found: Findings, choices: Sequence[PlacedMachine]) -> Answer:
    """One machine for each curve. A kit's parts keep their size, and others get the drawing's."""
    curves, zoom = found.curves, 1 / enlargement(choices[0])
    width = width_of(np.concatenate([curve.points for curve in curves])) * zoom
    centers = [
        complex(choice.fit.model.x, choice.fit.model.y) * curve.width + curve.origin
        for curve, choice in zip(curves, choices, strict=True)
    ]
    middle = centers[0] if len(centers) == 1 else 0
    figures = [
        _figure(choice, (center - middle) * zoom, width * leeway_of(choice.fit), curve.ink)
        for curve, choice, center in zip(curves, choices, centers, strict=True)
    ]
    on_page = [_line_of(figure, _SAG * width) for figure in figures]
    lines = [
        (line - (center - middle) * zoom) * enlargement(choice) + center
        for line, center, choice in zip(on_page, centers, choices, strict=True)
    ]
    misses = np.concatenate([*map(_misses, curves, lines)]) * (1 if found.has_size else zoom)
    design = design_on_page(figures, on_page)
    worst, rms = float(misses.max()), math.sqrt(np.mean(misses**2))
    return Answer(design, worst, rms, found.share, "error" not in severities(design), lines)


def is_its_size(placed: PlacedMachine) -> bool:
    return abs(math.log(enlargement(placed))) < _SAME_SIZE


def enlargement(placed: PlacedMachine) -> float:
    """The drawing's size over that at which a kit's parts draw it."""
    return placed.module / placed.machine.module_mm if placed.machine.kit else 1


def _figure(choice: PlacedMachine, place: complex, leeway: float, ink: str | None) -> Figure:
    machine, rotation, _, module, _ = choice
    scale = 1 if machine.kit else float(f"{module / machine.module_mm:.6g}")
    position = shortest_near(place.real, leeway), shortest_near(place.imag, leeway)
    figure = Figure(machine, rotation=rotation, position=position, scale=max(scale, 0.0001))
    return figure.replace(pens=ink) if ink else figure


def _line_of(figure: Figure, sag: float) -> Points:
    """What a figure of one curve and a stated size draws, about the page's center."""
    (curve,) = figure.machine.curves()
    factor = figure.scale * turned(figure.rotation)
    return flatten(moved(curve, factor, complex(*figure.position)), sag, preview=True)


def _misses(curve: MatchedCurve, line: Points) -> Reals:
    return Segments([line], width_of(line) / 500).distances(curve.points)
