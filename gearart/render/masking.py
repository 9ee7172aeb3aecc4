"""Placing strokes, clipping them, and hiding those that lie under others."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.design.clip import Window
from gearart.design.moves import Curves
from gearart.formats.shapes import route_of
from gearart.geometry.curve import Points, TimedLine, length_of
from gearart.geometry.cutting import Cutter
from gearart.geometry.hiding import Pile, Sheet
from gearart.geometry.plot import without_repeats
from gearart.geometry.regions import transformed
from .inking import Motif, Stroke

Outline = Callable[[], BaseGeometry]
"""An outline is worked out only if something lies under it."""


class Place(NamedTuple):
    """One repeat of a motif, and what shows of it, in mm from the page's center with y up."""

    motif: Motif
    turn: complex
    origin: complex
    strokes: list[Stroke]


Group = tuple[list[Place], Outline | None]
"""Repeats that hide those before them as one, and their outline if they do."""


class Stack:
    """Takes the figures from the top down, and gives what shows of each."""

    def __init__(self, zoom: float, tolerance: float, on_placed: Callable[[int], None]) -> None:
        self._zoom, self._tolerance, self._on_placed = zoom, tolerance, on_placed
        self._cover: BaseGeometry = shapely.Polygon()
        self._waiting: list[tuple[Outline, Window | None]] = []

    def cover(self) -> BaseGeometry:
        """What the figures so far hide."""
        while self._waiting:
            outline, window = self._waiting.pop(0)
            added = outline()
            if window:
                overlay = shapely.intersection if window.keeps_inside else shapely.difference
                parts = shapely.get_parts(overlay(added, window.region))
                added = shapely.union_all(parts[shapely.area(parts) > 0])
            self._cover = shapely.union(self._cover, added)
        return self._cover

    def on_top(self, motifs: Sequence[Motif]) -> list[Place]:
        """The repeats of a figure that nothing clips, hides or zooms."""
        return [place for motif in motifs for place in _places(motif, motif.strokes, 1)]

    def add_below(self, motifs: Sequence[Motif], windows: Sequence[Window | None]) -> list[Place]:
        """The repeats of a figure's copies, in drawing order. Each copy has a window, or none."""
        firsts = {motif.whole: motif for motif in motifs}

        @cache
        def outline(whole: Curves, gap: float) -> BaseGeometry:
            from gearart.geometry.silhouettes import silhouette

            own = [s.line.points for s in firsts[whole].strokes if s.curve < len(whole)]
            # Never less than the tolerance, or a line along the very edge would flicker.
            return silhouette(_chained(own), gap + self._tolerance, self._tolerance / 4)

        runs = [[*run] for _, run in groupby(range(len(motifs)), lambda n: id(windows[n]))]
        shown = [
            self._add([motifs[n] for n in run], windows[run[0]], outline) for run in runs[::-1]
        ]
        return [place for places in reversed(shown) for place in places]

    def _add(
        self,
        motifs: list[Motif],
        window: Window | None,
        outline: Callable[[Curves, float], BaseGeometry],
    ) -> list[Place]:
        groups: list[Group] = []
        for motif in motifs:
            shape = partial(outline, motif.whole, motif.copy.hide_gap) if motif.copy.hide else None
            groups += self._groups(motif, shape)
        places = [place for own, _ in groups for place in own]
        cover, hides = self.cover(), any(shape for _, shape in groups)
        if not (window or hides or not cover.is_empty):
            self._on_placed(len(places))
            return places
        cutter = Cutter([stroke.line for place in places for stroke in place.strokes])
        if hides:
            self._waiting.append((self._piled(cutter, groups).outline, window))
        else:
            self._on_placed(len(places))
        if window:
            cutter.remove(window.region, inside=not window.keeps_inside)
        cutter.remove(cover, inside=True)
        pieces = iter(cutter.pieces())
        return [p._replace(strokes=_kept(p.motif, p.strokes, pieces)) for p in places]

    def _piled(self, cutter: Cutter, groups: list[Group]) -> Pile:
        sheets, end = [], 0
        for index, (places, shape) in enumerate(groups):
            (motif, turn, origin, _), gap = places[0], places[0].motif.copy.hide_gap
            end += sum(len(place.strokes) for place in places)
            look = index if places[1:] else (motif.whole, motif.hatching, gap, shape is None)
            sheets.append(Sheet(end, shape, gap + 2 * self._tolerance, look, turn, origin))
        counts = [*accumulate((len(places) for places, _ in groups), initial=0)]
        return Pile(cutter, sheets, lambda low, high: self._on_placed(counts[high] - counts[low]))

    def _groups(self, motif: Motif, shape: Outline | None) -> list[Group]:
        places = _places(motif, motif.strokes, self._zoom)
        if not shape:
            return [(places, None)]
        outlines = [cache(partial(_moved, shape, turn, origin)) for _, turn, origin, _ in places]
        if not _is_ring(motif):
            return [([place], own) for place, own in zip(places, outlines, strict=True)]
        # Around an open center the first repeat can lie over the last, and leave no seam.
        center = sum(place.origin for place in places) / len(places)
        if (first := outlines[0]()).intersects(shapely.Point(center.real, center.imag)):
            return [([place], own) for place, own in zip(places, outlines, strict=True)]
        shapely.prepare(first)
        ahead = [own() for own in outlines[1 : (len(outlines) + 1) // 2] if first.intersects(own())]
        _, turn, origin, _ = places[0]
        cutter = Cutter([stroke.line for stroke in motif.strokes])
        cutter.remove(transformed(shapely.union_all(ahead), 1 / turn, -origin / turn), inside=True)
        strokes = _kept(motif, motif.strokes, iter(cutter.pieces()))
        whole = cache(lambda: shapely.union_all([own() for own in outlines]))
        return [(_places(motif, strokes, self._zoom), whole)]


def _is_ring(motif: Motif) -> bool:
    """Whether its repeats are all alike about one center."""
    copy = motif.copy
    is_round = not copy.along or (copy.around == 1 and route_of(copy.along).order == 0)
    return len(motif.spots) > 2 and is_round


def _places(motif: Motif, strokes: list[Stroke], zoom: float) -> list[Place]:
    places, pens = [], len(motif.copy.pens)
    for index, spot in enumerate(motif.spots):
        turn, origin, step = spot.turn, spot.origin * zoom, index * motif.alternates
        own = [
            Stroke(
                (pen + step) % pens if pen < pens else pen,
                curve,
                TimedLine(z * turn + origin, times),
            )
            for pen, curve, (z, times) in strokes
        ]
        places.append(Place(motif, turn, origin, own))
    return places


def _kept(motif: Motif, strokes: list[Stroke], pieces: Iterator[list[TimedLine]]) -> list[Stroke]:
    """A piece much shorter than the pen is wide would be only a dot, and is dropped."""
    copy = motif.copy
    pens = [*copy.pens, *filter(None, [copy.hatch_pen])]
    return [
        Stroke(pen, curve, piece)
        for (pen, curve, line), own in zip(strokes, pieces, strict=False)
        for piece in own
        if piece is line or _is_longer(piece.points, (pens[pen].width or copy.pen_width) / 2)
    ]


def _is_longer(line: Points, least: float) -> bool:
    return abs(line[-1] - line[0]) >= least or length_of([line]) >= least


def _chained(lines: list[Points]) -> list[Points]:
    """Strokes that were one curve before they were shared among pens, as one again."""
    chains = [[lines[0]]]
    for line in lines[1:]:
        if line[0] == chains[-1][-1][-1]:
            chains[-1].append(line[1:])
        else:
            chains.append([line])
    return [without_repeats(np.concatenate(chain)) for chain in chains]


def _moved(shape: Outline, turn: complex, origin: complex) -> BaseGeometry:
    return transformed(shape(), turn, origin)
