"""Placing strokes, clipping them, and hiding those that lie under others."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from gearart.design.clip import Window
from gearart.design.moves import Curves
from gearart.geometry.curve import Points, TimedLine
from gearart.geometry.plot import without_repeats
from gearart.geometry.regions import cut_timed, silhouette
from .inking import Motif, Stroke

Outline = BaseGeometry


class Place(NamedTuple):
    """One repeat of a motif, and what shows of it, in mm from the page's center with y up."""

    motif: Motif
    turn: complex
    origin: complex
    strokes: list[Stroke]


class Stack:
    """Takes the figures from the top down, and gives what shows of each."""

    def __init__(self, zoom: float, tolerance: float, on_placed: Callable[[], None]) -> None:
        self._zoom, self._tolerance, self._on_placed = zoom, tolerance, on_placed
        self.cover: Outline = shapely.Polygon()
        """What the figures so far hide."""

    def add_below(self, motifs: Sequence[Motif], window: Window | None) -> list[Place]:
        """The repeats of a figure's copies, in drawing order."""
        lines = {motif.whole: [stroke.line.points for stroke in motif.strokes] for motif in motifs}

        @cache
        def outline(whole: Curves, gap: float) -> Outline:
            # Never less than the tolerance, or a line along the very edge would flicker.
            grown = silhouette(_chained(lines[whole])).buffer(gap + self._tolerance)
            return grown.simplify(self._tolerance / 4)

        shown = []
        for motif in reversed(motifs):
            shape = outline(motif.whole, motif.copy.hide_gap) if motif.copy.hide else None
            shown.append(self._add_repeats(motif, shape, window))
        return [place for places in reversed(shown) for place in places]

    def _add_repeats(
        self, motif: Motif, shape: Outline | None, window: Window | None
    ) -> list[Place]:
        copy = motif.copy
        places = [(turn, position * self._zoom) for turn, position in copy.repeats()]
        outlines = [_moved(shape, *place) for place in places] if shape else []
        center = shapely.Point(np.array(copy.position) * self._zoom)
        strokes, widths = motif.strokes, [pen.width or copy.pen_width for pen in copy.pens]
        # Around an open center the first repeat can lie over the last, and leave no seam.
        is_cyclic = len(outlines) > 2 and not outlines[0].intersects(center)
        if is_cyclic:
            turn, origin = places[0]
            ahead = [o for o in outlines[1 : (len(outlines) + 1) // 2] if o.intersects(outlines[0])]
            over = _moved(shapely.union_all(ahead), 1 / turn, -origin / turn)
            strokes = _cut(strokes, Window(over, False), widths)

        shown = []
        for index, (turn, origin) in reversed(list(enumerate(places))):
            step = index * motif.alternates
            own = [
                Stroke((pen + step) % len(copy.pens), curve, TimedLine(z * turn + origin, times))
                for pen, curve, (z, times) in strokes
            ]
            for each in filter(None, [window, Window(self.cover, False)]):
                own = _cut(own, each, widths)
            shown.append(Place(motif, turn, origin, own))
            if not is_cyclic:
                self._cover_with(outlines[index : index + 1], window)
            self._on_placed()
        self._cover_with(outlines if is_cyclic else [], window)
        return shown[::-1]

    def _cover_with(self, outlines: list[Outline], window: Window | None) -> None:
        if not outlines:
            return
        added = shapely.union_all(outlines)
        if window:
            overlay = shapely.intersection if window.keeps_inside else shapely.difference
            parts = shapely.get_parts(overlay(added, window.region))
            added = shapely.union_all(parts[shapely.area(parts) > 0])
        self.cover = shapely.union(self.cover, added)


def _cut(strokes: list[Stroke], window: Window, widths: list[float]) -> list[Stroke]:
    """A piece much shorter than the pen is wide would be only a dot, and is dropped."""
    if window.region.is_empty and not window.keeps_inside:
        return strokes
    pieces = cut_timed([s.line for s in strokes], window.region, inside=window.keeps_inside)
    return [
        Stroke(pen, curve, piece)
        for (pen, curve, line), own in zip(strokes, pieces, strict=True)
        for piece in own
        if np.abs(np.diff(piece.points)).sum() >= widths[pen] / 2
        or np.array_equal(piece.points, line.points)
    ]


def _chained(lines: list[Points]) -> list[Points]:
    """Strokes that were one curve before they were shared among pens, as one again."""
    chains = [[lines[0]]]
    for line in lines[1:]:
        if line[0] == chains[-1][-1][-1]:
            chains[-1].append(line[1:])
        else:
            chains.append([line])
    return [without_repeats(np.concatenate(chain)) for chain in chains]


def _moved(shape: Outline, turn: complex, origin: complex) -> Outline:
    matrix = turn.real, -turn.imag, turn.imag, turn.real, origin.real, origin.imag
    return affine_transform(shape, matrix)
