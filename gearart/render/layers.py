"""Gathering strokes by pen, in the order in which to plot them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from gearart.design.design import Design
from gearart.design.pens import Pen
from gearart.errors import GearartError
from gearart.geometry.curve import Points, Reals, distances_along
from gearart.geometry.plot import Layer, moving_points, rounded
from gearart.geometry.travel import nearest_first
from .strokes import TimedStroke

MAX_STROKES = 200_000
MAX_LOADS = 1000


class _Key(NamedTuple):
    name: str
    color: str
    width: float
    number: int | None
    pauses: bool
    codes: str


class Layers:
    def __init__(self, design: Design, decimals: int) -> None:
        self._design, self._decimals = design, decimals
        self._strokes: dict[_Key, list[tuple[Points, bool]]] = {}

    def reserve(self, pens: Sequence[Pen], usual_width: float) -> list[_Key]:
        """Give each pen its number, even if it draws nothing. Its key is for `add`."""
        keys = [
            _Key(p.name or p.color, p.hex, p.width or usual_width, p.number, p.pause, p.codes)
            for p in pens
        ]
        for key in keys:
            self._strokes.setdefault(key, [])
        return keys

    def add(self, pen: _Key, points: Points, times: Reals, reversible: bool) -> TimedStroke:
        """Take over an array of points in mm on the page, and round it as for writing."""
        numbers = points.view(np.float64)
        numbers.round(self._decimals, out=numbers)
        numbers += 0  # no -0.0
        if np.count_nonzero(points[1:] == points[:-1]):
            kept = moving_points(points)
            points, times = points[kept], np.append(times[kept[:-1]], times[-1])
        points.flags.writeable = False
        self._strokes[pen].append((points, reversible))
        return TimedStroke((pen.color, pen.width), times, points)

    def finished(self) -> tuple[Layer, ...]:
        layers, stated = [], {pen.number for pen in self._strokes}
        free = (number for number in count(1) if number not in stated)
        for pen, strokes in self._strokes.items():
            number = pen.number or next(free)
            if not strokes:
                continue
            lines, reversible = zip(*strokes, strict=True)
            if self._design.sort:
                lines = tuple(nearest_first(lines, reversible))
            layers.append(Layer(*pen[:3], lines, number, pen.pauses, pen.codes))
        layers.sort(key=lambda layer: layer.number)
        if not (load := self._design.refill):
            return tuple(layers)
        if (loads := sum(math.ceil(layer.length / load) for layer in layers)) > MAX_LOADS:
            problem = f"{load:g} mm makes {loads:,} layers, and the limit is {MAX_LOADS:,}"
            raise GearartError(f"{problem}; give more", "refill")
        return tuple(part for layer in layers for part in self._loads(layer, load))

    def _loads(self, layer: Layer, load: float) -> Iterator[Layer]:
        """A layer for each load of ink. A stroke is cut where the load runs out."""
        loads: list[list[Points]] = [[]]
        left = load
        for line in layer.lines:
            along = distances_along(line)
            start = 0.0
            while along[-1] - start > left + self._design.tolerance:
                if left > self._design.tolerance:
                    loads[-1].append(self._section(line, along, start, start + left))
                    start += left
                loads.append([])
                left = load
            loads[-1].append(self._section(line, along, start, along[-1]) if start else line)
            left -= along[-1] - start
        for number, lines in enumerate(loads, 1):
            name = f"{layer.name} ({number} of {len(loads)})" if len(loads) > 1 else layer.name
            yield replace(layer, name=name, lines=tuple(lines))

    def _section(self, line: Points, along: np.ndarray, start: float, end: float) -> Points:
        first, last = np.searchsorted(along, [start, end])
        head, tail = np.interp([start, end], along, line)
        return rounded(np.concatenate([[head], line[first:last], [tail]]), self._decimals)
