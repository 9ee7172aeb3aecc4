"""The outline of all that some lines enclose."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyclipper
import shapely
from shapely.geometry.base import BaseGeometry

from .curve import Points, scattered, width_of
from .cutting import covered, runs_of, sections
from .regions import edge, polygon, vertices
from .segments import as_xy

_GRAINS = 64  # of Clipper's whole units, in the tolerance
_LONG = 1000  # points of a loop
_FEW = 600  # segments to cross with each other at once
_NARROW = 8  # tolerances of margin, which close no gap that would show
_RUN = 64  # segments that are taken together

Paths = list[Any]


def silhouette(lines: Sequence[Points], margin: float, tolerance: float) -> BaseGeometry:
    """The lines, all that they enclose, and `margin` beyond, which is over the tolerance.

    An open line is closed by a chord. A dense figure crosses itself millions of times. So it is
    filled a batch at a time, and what lies inside the area so far is passed over. That area is
    kept a little too large, so that it also takes in the passes that nearly retrace it.
    """
    unit = tolerance / _GRAINS
    loops: list[Any] = [
        (line if line[0] == line[-1] else np.append(line, line[0])) / unit for line in lines
    ]
    solid, loops = _simple_loops(loops)
    if not solid and sum(map(len, loops)) <= _FEW and margin <= _NARROW * tolerance:
        return _region(_outer(_offset([*map(_whole, loops)], margin / unit, closed=False)), unit)
    if loops:
        points = np.concatenate(loops)
        starts = np.delete(np.arange(len(points)), np.cumsum([len(loop) for loop in loops]) - 1)
        solid = _with_segments(solid, points, starts)
    grown = _offset(
        [*map(_whole, _simplified(solid, _GRAINS / 4))], margin / unit - _GRAINS * 0.75, closed=True
    )
    return _region(grown, unit)


def _with_segments(solid: Paths, points: Points, starts: np.ndarray) -> Paths:
    """Runs are taken in a scattered order, so that few of the later ones add anything."""
    if len(starts) <= _FEW:
        return _with_lines(solid, [*sections(points, np.column_stack(runs_of(starts)))])
    runs = math.ceil(len(starts) / _RUN)
    order = np.argsort((scattered(runs) * runs) % 1, kind="stable")
    waiting = (order[:, None] * _RUN + np.arange(_RUN)).ravel()
    waiting, size = starts[waiting[waiting < len(starts)]], _FEW
    while len(waiting):
        batch, waiting = np.sort(waiting[:size]), waiting[size:]
        region = shapely.MultiPolygon([*_polygons(solid)])
        fresh = covered(points, batch, region, inside=False)
        counts = np.ceil(fresh[:, 1]) - fresh[:, 0] // 1
        most = max(_FEW, sum(map(len, solid)))
        taken = max(1, int(np.searchsorted(counts.cumsum(), most, side="right")))
        if taken < len(fresh):
            rest = batch[batch >= fresh[taken, 0] // 1]
            waiting, size = np.append(waiting, rest), max(_FEW, size // 2)
        elif counts.sum() < most / 2:
            size *= 2
        if len(fresh):
            solid = _with_lines(solid, [*sections(points, fresh[:taken])])
    return solid


def _with_lines(solid: Paths, lines: list[Points]) -> Paths:
    grown = _offset([*map(_whole, lines)], _GRAINS * 0.75, closed=False)
    return _outer(_outer(grown) + solid if solid else grown)


def _outer(paths: Paths) -> Paths:
    """The union of what the paths that run anticlockwise enclose, without any holes."""
    for _ in range(2):
        if len(paths := [*filter(pyclipper.Orientation, paths)]) < 2:
            break
        clipper = pyclipper.Pyclipper()
        clipper.AddPaths(paths, pyclipper.PT_SUBJECT)
        paths = clipper.Execute(pyclipper.CT_UNION, pyclipper.PFT_NONZERO)
    return [*filter(pyclipper.Orientation, paths)]


def _offset(paths: Paths, distance: float, closed: bool) -> Paths:
    offset = pyclipper.PyclipperOffset(2, _GRAINS / 4)
    ends = pyclipper.ET_CLOSEDPOLYGON if closed else pyclipper.ET_OPENROUND
    offset.AddPaths(paths, pyclipper.JT_ROUND, ends)
    return list(offset.Execute(distance))


def _whole(line: Points) -> list[list[int]]:
    return list(as_xy(line).round().astype(np.int64).tolist())


def _simplified(paths: Paths, leeway: float) -> list[Points]:
    """As closed loops. One that would collapse stays as it is."""
    loops = np.array([shapely.linestrings(np.array([*own, own[0]], float)) for own in paths])
    simple = shapely.simplify(loops, leeway, preserve_topology=False)
    return [*map(vertices, np.where(shapely.get_num_coordinates(simple) > 3, simple, loops))]


def _polygons(paths: Paths) -> np.ndarray:
    if not paths:
        return np.array([], object)
    owners = np.repeat(np.arange(len(paths)), [*map(len, paths)])
    return np.asarray(shapely.polygons(shapely.linearrings(np.concatenate(paths), indices=owners)))


def _region(paths: Paths, unit: float) -> BaseGeometry:
    """Clipper's outlines may touch themselves, which shapely does not allow."""
    polygons = np.array([polygon(loop * unit) for loop in _simplified(paths, _GRAINS / 2)])
    is_outer = np.array([*map(pyclipper.Orientation, paths)], bool)
    if not (is_valid := shapely.is_valid(polygons)).all():
        polygons[~is_valid] = shapely.buffer(polygons[~is_valid], 0)
    if is_outer.all():
        return shapely.union_all(polygons) if len(polygons) > 1 else polygons[0]
    # An island lies in a hole, which lies in a larger outline.
    region: BaseGeometry = shapely.Polygon()
    for index in np.argsort(-shapely.area(polygons)):
        region = (shapely.union if is_outer[index] else shapely.difference)(region, polygons[index])
    return region


def _simple_loops(loops: list[Points]) -> tuple[Paths, list[Points]]:
    """The area of the long loops that do not cross themselves, and the loops that may add to it."""
    solid: BaseGeometry = shapely.MultiPolygon()
    rest = [loop for loop in loops if len(loop) < _LONG]
    for loop in sorted((loop for loop in loops if len(loop) >= _LONG), key=width_of, reverse=True):
        shapely.prepare(solid)
        ring = shapely.LinearRing(as_xy(loop))
        if solid.contains_properly(ring):
            continue
        if ring.is_simple:
            solid = solid.union(shapely.Polygon(ring))
        else:
            rest.append(loop)
    rims = [_whole(edge(part)) for part in shapely.get_parts(solid)]
    rims = [rim if pyclipper.Orientation(rim) else rim[::-1] for rim in rims]
    return _outer(_offset(rims, _GRAINS * 0.75, closed=True)) if rims else [], rest
