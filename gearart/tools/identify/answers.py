"""From the machines that fit a drawing to designs, each measured against it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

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
from gearart.tools.overlay import on_paper
from .recognition import GRAIN
from .survey import MatchedCurve, fit_alike
from .teeth import Reading, faults_of, readings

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


class GearChoice(NamedTuple):
    seen: MatchedCurve
    reading: Reading

    @property
    def center(self) -> complex:
        roll, trail = self.reading.track.roll, self.seen.trail
        return complex(roll.x, roll.y) * trail.width + trail.origin


def choices_for(
    seen: MatchedCurve, kit: Kit | None, known: Collection[Pairs] = ()
) -> list[GearChoice]:
    """The best first. Of those that fit alike, that is one that real gears can draw."""
    best = seen.sightings[0]
    ranks: list[tuple[tuple[float, ...], Reading]] = []
    for number, sighting in enumerate(seen.sightings):
        place = 0 if fit_alike(sighting, best) else number
        for reading in readings(sighting, seen.trail.width, kit, known):
            rms, (has_error, faults) = reading.track.rms(), faults_of(reading.machine)
            if kit and rms < best.track.rms() + _KIT_MISFIT:
                ranks.append(((has_error, rms // GRAIN, faults), reading))
            elif rms < 1.2 * sighting.track.rms() + 4 * GRAIN:
                ranks.append(((place, has_error, reading.track.roll.outer > 1, number), reading))
    return [GearChoice(seen, reading) for _, reading in sorted(ranks, key=lambda pair: pair[0])]


def answer_for(choices: Sequence[GearChoice], width: float) -> Answer:
    """A kit's parts keep their own size. Other gears get that of the drawing."""
    first = choices[0]
    zoom = 1 / enlargement(first.reading)
    middle = first.center if len(choices) == 1 else 0
    figures = [_figure(choice, middle, zoom, GRAIN * width * zoom) for choice in choices]
    on_page = [_line_of(figure, _SAG * width * zoom) for figure in figures]
    lines = [line / zoom + middle for line in on_page]
    pairs = zip(choices, lines, strict=True)
    misses = np.concatenate([_misses(c.seen.strokes, z) for c, z in pairs])
    design = on_paper(figures, on_page)
    worst, rms = float(misses.max()), math.sqrt(np.mean(misses**2))
    return Answer(design, worst, rms, "error" not in severities(design), lines)


def enlargement(reading: Reading) -> float:
    """The drawing's size over that at which a kit's parts draw it."""
    return reading.module / reading.machine.module_mm if reading.machine.kit else 1


def _figure(choice: GearChoice, middle: complex, zoom: float, leeway: float) -> Figure:
    (machine, rotation, _, module), place = choice.reading, (choice.center - middle) * zoom
    scale = 1 if machine.kit else float(f"{module / machine.module_mm:.6g}")
    position = shortest_near(place.real, leeway), shortest_near(place.imag, leeway)
    return Figure(machine, rotation=rotation, position=position, scale=max(scale, 0.0001))


def _line_of(figure: Figure, sag: float) -> Points:
    """What a figure of one curve and a stated size draws, about the page's center."""
    (curve,) = figure.machine.curves()
    placed = moved(curve, figure.scale * turned(figure.rotation), complex(*figure.position))
    return flatten(placed, sag, preview=True)


def _misses(strokes: Sequence[Points], line: Points) -> Reals:
    return Segments([line], width_of(line) / 500).distances(np.concatenate(strokes))
