"""Placing strokes, clipping them, and hiding those that lie under others."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from gearart.design.clip import Window
from gearart.geometry.curve import Points
from gearart.geometry.regions import cut, silhouette
from gearart.render.inking import Motif, Stroke
from gearart.render.plan import Curves

Outline = BaseGeometry


class Place(NamedTuple):
    """One repeat of a motif, and what cuts it."""

    motif: Motif
    turn: complex
    origin: complex
    pen_step: int
    windows: list[Window]
    """About the page's center."""
    own_windows: list[Window]
    """In the motif's frame."""


class Stack:
    """Takes the figures from the top down, and gives what shows of each."""

    def __init__(self, zoom: float, tolerance: float, on_placed: Callable[[Place], None]) -> None:
        self._zoom, self._tolerance, self._on_placed = zoom, tolerance, on_placed
        self.cover: Outline = shapely.Polygon()
        """What the figures so far hide."""

    def add_below(self, motifs: Sequence[Motif], window: Window | None) -> list[Stroke]:
        """The strokes of a figure in drawing order, in mm from the page's center with y up."""
        lines = {motif.whole: [stroke.line for stroke in motif.strokes] for motif in motifs}

        @cache
        def outline(whole: Curves, gap: float) -> Outline:
            # Never less than the tolerance, or a line along the very edge would flicker.
            grown = silhouette(_chained(lines[whole])).buffer(gap + self._tolerance)
            return grown.simplify(self._tolerance / 4)

        shown = []
        for motif in reversed(motifs):
            shape = outline(motif.whole, motif.copy.hide_gap) if motif.copy.hide else None
            shown.append(self._add_repeats(motif, shape, window))
        return [stroke for strokes in reversed(shown) for stroke in strokes]

    def _add_repeats(
        self, motif: Motif, shape: Outline | None, window: Window | None
    ) -> list[Stroke]:
        copy = motif.copy
        places = [(turn, position * self._zoom) for turn, position in copy.repeats()]
        outlines = [_moved(shape, *place) for place in places] if shape else []
        center = shapely.Point(np.array(copy.position) * self._zoom)
        strokes, widths = motif.strokes, [pen.width or copy.pen_width for pen in copy.pens]
        # Around an open center the first repeat can lie over the last, and leave no seam.
        is_wreath = len(outlines) > 2 and not outlines[0].intersects(center)
        overlaps = []
        if is_wreath:
            turn, origin = places[0]
            ahead = [o for o in outlines[1 : (len(outlines) + 1) // 2] if o.intersects(outlines[0])]
            over = _moved(shapely.union_all(ahead), 1 / turn, -origin / turn)
            overlaps.append(Window(over, False))
            strokes = _cut(strokes, overlaps[0], widths)

        shown = []
        for index, (turn, origin) in reversed(list(enumerate(places))):
            step = index * motif.alternates
            own = [Stroke((pen + step) % len(copy.pens), z * turn + origin) for pen, z in strokes]
            windows = [*filter(None, [window]), Window(self.cover, False)]
            for each in windows:
                own = _cut(own, each, widths)
            shown.append(own)
            if not is_wreath:
                self._cover_with(outlines[index : index + 1], window)
            self._on_placed(Place(motif, turn, origin, step, windows, overlaps))
        self._cover_with(outlines if is_wreath else [], window)
        return [stroke for own in reversed(shown) for stroke in own]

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
    pieces = cut([stroke.line for stroke in strokes], window.region, inside=window.keeps_inside)
    return [
        Stroke(pen, piece)
        for (pen, line), own in zip(strokes, pieces, strict=True)
        for piece in own
        if np.abs(np.diff(piece)).sum() >= widths[pen] / 2 or np.array_equal(piece, line)
    ]


def _chained(lines: list[Points]) -> list[Points]:
    """Strokes that were one curve before they were shared among pens, as one again."""
    chains = [[lines[0]]]
    for line in lines[1:]:
        if line[0] == chains[-1][-1][-1]:
            chains[-1].append(line[1:])
        else:
            chains.append([line])
    return [np.concatenate(chain) for chain in chains]


def _moved(shape: Outline, turn: complex, origin: complex) -> Outline:
    matrix = turn.real, -turn.imag, turn.imag, turn.real, origin.real, origin.imag
    return affine_transform(shape, matrix)
