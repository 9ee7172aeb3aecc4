"""From the machines that fit a drawing to designs, each measured against it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.geometry.curve import Points, Reals, moved, turned, width_of
from gearart.geometry.flatten import flatten
from gearart.geometry.segments import Segments
from gearart.kinds.geared.base import Pairs
from gearart.mechanics.gears.kit import Kit
from gearart.params.units import shortest_near
from gearart.tools.check import severities
from gearart.tools.overlay import design_on_page
from .recognition import NOISE
from .survey import MatchedCurve, fit_alike
from .teeth import PlacedMachine, faults_of, machines_for

_KIT_MISFIT = 0.01  # as an rms over the width; a hole or two, but not another carrier
_SAG = 1e-5  # of the width, in the line that residuals are measured to


@dataclass(frozen=True, eq=False)
class Answer:
    """Gears that draw what was shown. Lengths are in mm, at the size of the drawing."""

    design: Design
    residual: float
    """The farthest that a point of the drawing is from their curve."""
    rms: float
    drawable: bool
    """Whether `check` finds no error in the design."""
    lines: Sequence[Points] = field(repr=False)


def choices_for(
    curve: MatchedCurve, kit: Kit | None, known: Collection[Pairs] = ()
) -> list[PlacedMachine]:
    """Machines for a curve, best first. Of those that fit alike, drawable ones lead."""
    best = curve.candidates[0]
    ranks: list[tuple[tuple[float, ...], PlacedMachine]] = []
    for number, candidate in enumerate(curve.candidates):
        place = 0 if fit_alike(candidate, best) else number
        for placed in machines_for(candidate, curve.path.width, kit, known):
            rms, (has_error, faults) = placed.fit.rms(), faults_of(placed.machine)
            if kit and rms < best.fit.rms() + _KIT_MISFIT:
                ranks.append(((has_error, rms // NOISE, faults), placed))
            elif rms < 1.2 * candidate.fit.rms() + 4 * NOISE:
                ranks.append(((place, has_error, placed.fit.model.outer > 1, number), placed))
    return [placed for _, placed in sorted(ranks, key=lambda pair: pair[0])]


def answer_for(
    curves: Sequence[MatchedCurve], choices: Sequence[PlacedMachine], width: float
) -> Answer:
    """One machine for each curve. A kit's parts keep their size, and others get the drawing's."""
    zoom = 1 / enlargement(choices[0])
    centers = [
        complex(choice.fit.model.x, choice.fit.model.y) * curve.path.width + curve.path.origin
        for curve, choice in zip(curves, choices, strict=True)
    ]
    middle = centers[0] if len(centers) == 1 else 0
    figures = [
        _figure(choice, (center - middle) * zoom, NOISE * width * zoom)
        for choice, center in zip(choices, centers, strict=True)
    ]
    on_page = [_line_of(figure, _SAG * width * zoom) for figure in figures]
    lines = [line / zoom + middle for line in on_page]
    misses = np.concatenate([*map(_misses, curves, lines)])
    design = design_on_page(figures, on_page)
    worst, rms = float(misses.max()), math.sqrt(np.mean(misses**2))
    return Answer(design, worst, rms, "error" not in severities(design), lines)


def enlargement(placed: PlacedMachine) -> float:
    """The drawing's size over that at which a kit's parts draw it."""
    return placed.module / placed.machine.module_mm if placed.machine.kit else 1


def _figure(choice: PlacedMachine, place: complex, leeway: float) -> Figure:
    machine, rotation, _, module = choice
    scale = 1 if machine.kit else float(f"{module / machine.module_mm:.6g}")
    position = shortest_near(place.real, leeway), shortest_near(place.imag, leeway)
    return Figure(machine, rotation=rotation, position=position, scale=max(scale, 0.0001))


def _line_of(figure: Figure, sag: float) -> Points:
    """What a figure of one curve and a stated size draws, about the page's center."""
    (curve,) = figure.machine.curves()
    factor = figure.scale * turned(figure.rotation)
    return flatten(moved(curve, factor, complex(*figure.position)), sag, preview=True)


def _misses(curve: MatchedCurve, line: Points) -> Reals:
    return Segments([line], width_of(line) / 500).distances(np.concatenate(curve.strokes))
