"""Clipping polylines to regions, and converting to and from shapely."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .curve import Points, Reals, TimedLine, width_of
from .plot import without_repeats
from .segments import as_xy

_BATCH = 100_000
_LONG = 1000  # points of a loop
_CELLS = 200
_FEW = 1500  # segments to cross with each other at once


def cut(lines: Sequence[Points], region: BaseGeometry, *, inside: bool) -> list[list[Points]]:
    """The pieces of each line that lie inside, or else outside, a region."""
    pieces = cut_timed([TimedLine(line, line.real) for line in lines], region, inside=inside)
    return [[without_repeats(piece.points) for piece in own] for own in pieces]


def cut_timed(
    lines: Sequence[TimedLine], region: BaseGeometry, *, inside: bool
) -> list[list[TimedLine]]:
    """As `cut`. Pieces keep their direction and their times.

    shapely's own overlay would also break a line wherever it crosses itself, and merge the passes
    that it retraces.
    """
    if not lines or region.is_empty:
        return [[] if inside else [line] for line in lines]
    points, times = map(np.concatenate, zip(*lines, strict=True))
    # A place is the index of a vertex, plus the share of the way to the next.
    lasts = np.cumsum([len(line.points) for line in lines]) - 1
    firsts = np.append(0, lasts[:-1] + 1)
    places = np.unique(np.concatenate([firsts, lasts, _crossings(points, lasts, region)]))
    middles = _at(points, (places[:-1] + places[1:]) / 2)
    shapely.prepare(region)
    kept = shapely.contains_xy(region, middles.real, middles.imag) == inside
    kept &= ~np.isin(places[:-1], lasts)
    spans = np.reshape(places[np.diff(kept, prepend=False, append=False)], (-1, 2))

    pieces: list[list[TimedLine]] = [[] for _ in lines]
    owners, ends = np.searchsorted(lasts, spans[:, 0]), (_at(points, spans), _at(times, spans))
    for owner, (start, end), place, time in zip(owners, spans.tolist(), *ends, strict=True):
        inner = slice(int(start) + 1, math.ceil(end))
        piece = np.concatenate([place[:1], points[inner], place[1:]])
        pieces[owner].append(TimedLine(piece, np.concatenate([time[:1], times[inner], time[1:]])))
    return [rejoined(own) for own in pieces]


def polygon(points: Points) -> shapely.Polygon:
    return shapely.Polygon(np.column_stack([points.real, points.imag]))


def edge(shape: shapely.Polygon) -> Points:
    return vertices(shape.exterior)


def vertices(geometry: BaseGeometry) -> Points:
    return shapely.get_coordinates(geometry).view(np.complex128).ravel()


def rejoined(pieces: list[TimedLine]) -> list[TimedLine]:
    """The pieces of a line, with the last and the first as one if they meet.

    The point where they meet is there twice, and its time jumps back to the start.
    """
    if len(pieces) > 1 and pieces[-1].points[-1] == pieces[0].points[0]:
        last, first = pieces[-1], pieces[0]
        joined = TimedLine(np.append(last.points, first.points), np.append(last.times, first.times))
        return [*pieces[1:-1], joined]
    return pieces


def _at(points: np.ndarray, places: Reals) -> np.ndarray:
    index = places.astype(np.intp)
    following = points[np.minimum(index + 1, len(points) - 1)]
    return np.asarray(points[index] + (places - index) * (following - points[index]))


def _crossings(points: Points, lasts: np.ndarray, region: BaseGeometry) -> Reals:
    """The places where segments meet the region's boundary. A few too many do no harm."""
    rings = shapely.get_rings(shapely.get_parts(region))
    xy, ring = shapely.get_coordinates(rings, return_index=True)
    corners = xy.view(np.complex128).ravel()
    edges = _overlapping(corners, np.flatnonzero(ring[1:] == ring[:-1]), points)
    if not len(edges):
        return np.zeros(0)
    segments = _near(points, np.delete(np.arange(len(points)), lasts), corners, edges)
    tree = shapely.STRtree(_segments(corners, edges))
    found = [np.zeros(0)]
    for first in range(0, len(segments), _BATCH):
        batch = segments[first : first + _BATCH]
        near_segment, near_edge = tree.query(_segments(points, batch))
        i, j = batch[near_segment], edges[near_edge]
        move, side = points[i + 1] - points[i], corners[j + 1] - corners[j]
        apart = corners[j] - points[i]
        with np.errstate(all="ignore"):
            skew = (move.conj() * side).imag
            along, across = (apart.conj() * side).imag / skew, (apart.conj() * move).imag / skew
        meets = (np.abs(along - 0.5) < 0.5 + 1e-9) & (np.abs(across - 0.5) < 0.5 + 1e-9)
        found.append(i[meets] + along[meets].round(7))
    return np.concatenate(found)


def _near(points: Points, starts: np.ndarray, corners: Points, edges: np.ndarray) -> np.ndarray:
    """The starts of the segments whose boxes share a cell of a coarse grid with an edge's box."""
    low, cells = complex(corners.real.min(), corners.imag.min()), min(_CELLS, 2 + len(points) // 64)
    scale = (cells - 3) / (width_of(corners) or 1)

    def boxes(ends: Points, firsts: np.ndarray) -> list[np.ndarray]:
        """Their first cells and those past their last, by column and by row."""
        places = (as_xy(ends - low).T * scale + 1.5).clip(0, cells - 1).astype(np.int32)
        pairs = [(own[firsts], own[firsts + 1]) for own in places]
        return [side for pair in pairs for side in (np.minimum(*pair), np.maximum(*pair) + 1)]

    marks = np.zeros((cells + 1, cells + 1), np.int32)
    left, right, bottom, top = boxes(corners, edges)
    for x, y, sign in ((left, bottom, 1), (right, top, 1), (left, top, -1), (right, bottom, -1)):
        np.add.at(marks, (x, y), np.int32(sign))
    sums = np.pad((marks.cumsum(0).cumsum(1) > 0).cumsum(0).cumsum(1), (1, 0))
    left, right, bottom, top = boxes(points, starts)
    return np.asarray(
        starts[sums[right, top] + sums[left, bottom] > sums[left, top] + sums[right, bottom]]
    )


def _overlapping(points: Points, starts: np.ndarray, others: Points) -> np.ndarray:
    """The starts of the segments whose bounding boxes touch that of `others`."""
    for own, bounds in ((points.real, others.real), (points.imag, others.imag)):
        a, b = own[starts], own[starts + 1]
        starts = starts[(np.maximum(a, b) >= bounds.min()) & (np.minimum(a, b) <= bounds.max())]
    return starts


def _segments(points: Points, starts: np.ndarray) -> np.ndarray:
    return np.asarray(shapely.linestrings(as_xy(points)[starts[:, None] + [0, 1]]))


def silhouette(lines: Sequence[Points]) -> BaseGeometry:
    """The lines and all that they enclose, once each open one is closed by a chord.

    A dense figure crosses itself millions of times. So it is filled a batch at a time, and what
    lies inside the area so far is never looked at.
    """
    loops = [line if line[0] == line[-1] else np.append(line, line[0]) for line in lines]
    solid, loops = _simple_loops_filled(loops)
    if not loops:
        return shapely.GeometryCollection([solid])
    points = np.concatenate(loops)
    starts = np.delete(np.arange(len(points)), np.cumsum([len(loop) for loop in loops]) - 1)
    spurs = _segments(points, starts[:0])
    done, size = 0, _FEW
    while done < len(starts):
        shapely.prepare(solid)
        ahead = _segments(points, starts[done : done + size])
        fresh = np.flatnonzero(~shapely.covers(solid, ahead))[:_FEW]
        used = int(fresh[-1]) + 1 if len(fresh) == _FEW else len(ahead)
        done, size = done + used, min(_BATCH, 2 * used)
        rims = shapely.get_rings(shapely.get_parts(solid))
        noded = shapely.union_all([*rims, *spurs, *ahead[fresh]])
        faces, bridges, dangles, _ = shapely.polygonize_full([noded])
        solid, spurs = _filled(shapely.get_parts(faces)), shapely.get_parts([bridges, dangles])
    return shapely.GeometryCollection([solid, *spurs])


def _simple_loops_filled(loops: list[Points]) -> tuple[BaseGeometry, list[Points]]:
    """The area of the long loops that do not cross themselves, and the loops that may add to it."""
    solid: BaseGeometry = shapely.MultiPolygon()
    rest = [loop for loop in loops if len(loop) < _LONG]
    for loop in sorted((loop for loop in loops if len(loop) >= _LONG), key=width_of, reverse=True):
        shapely.prepare(solid)
        ring = shapely.LinearRing(as_xy(loop))
        if solid.contains_properly(ring):
            continue
        if ring.is_simple:
            solid = _without_holes(solid.union(shapely.Polygon(ring)))
        else:
            rest.append(loop)
    return solid, rest


def _without_holes(area: BaseGeometry) -> BaseGeometry:
    filled = [shapely.Polygon(part.exterior) for part in shapely.get_parts(area)]
    return filled[0] if len(filled) == 1 else shapely.union_all(filled)


def _filled(faces: np.ndarray) -> BaseGeometry:
    try:
        whole = shapely.coverage_union_all(faces)
    except shapely.errors.GEOSException:  # slivers can spoil a coverage
        whole = shapely.union_all(faces)
    return _without_holes(whole if whole.is_valid else shapely.union_all(faces))
