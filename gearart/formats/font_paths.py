"""A glyph's SVG path data as strokes. A curved stroke has four Bezier control points a row."""

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from gearart.errors import GearartError, show
from gearart.geometry.beziers import sampled
from gearart.geometry.curve import Points
from gearart.geometry.plot import without_repeats
from gearart.geometry.regions import vertices
from gearart.geometry.segments import as_xy

_FARTHEST = 1e6
Point = tuple[float, float]


class _Pen(BasePen):  # type: ignore[misc]
    """Gathers each stroke's pieces, as their points after the first."""

    def __init__(self) -> None:
        super().__init__(None)
        self.strokes: list[list[list[complex]]] = []

    def _moveTo(self, point: Point) -> None:
        self.strokes.append([[complex(*point)]])

    def _lineTo(self, point: Point) -> None:
        self.strokes[-1].append([complex(*point)])

    def _curveToOne(self, *points: Point) -> None:
        self.strokes[-1].append([complex(*point) for point in points])

    def _closePath(self) -> None:
        if (first := self.strokes[-1][0]) != self.strokes[-1][-1][-1:]:
            self.strokes[-1].append(first)


def strokes_of(data: str) -> list[Points]:
    pen = _Pen()
    try:
        parse_path(data, pen)
        strokes = [_stroke(pieces) for pieces in pen.strokes if len(pieces) > 1]
        if all(np.abs(stroke).max() < _FARTHEST for stroke in strokes):
            return strokes
    except (ValueError, IndexError, TypeError, ArithmeticError):
        pass
    raise GearartError(f"the glyph {show(data)} is broken; mend it, or give another font")


def _stroke(pieces: list[list[complex]]) -> Points:
    ends = np.array([piece[-1] for piece in pieces])
    if max(map(len, pieces)) == 1:
        return without_repeats(ends)
    rows = np.linspace(ends[:-1], ends[1:], 4, axis=1)
    for row, piece in zip(rows, pieces[1:], strict=True):
        row[-len(piece) :] = piece
    moves = np.ptp(rows.real, axis=1) + np.ptp(rows.imag, axis=1) > 0
    return rows[moves] if moves.any() else ends[:2]


def without_overlaps(data: str) -> str:
    """A filled glyph's outline. Variable fonts and accented letters join strokes by overlap."""
    loops = [sampled(stroke, 24) for stroke in strokes_of(data)]
    edges = shapely.MultiLineString([as_xy(loop) for loop in loops])
    if edges.is_simple:
        return data
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(edges)]))
    insides = vertices(shapely.MultiPoint(shapely.point_on_surface(faces)))[:, None]
    turns = sum(np.angle((z[1:] - insides) / (z[:-1] - insides)).sum(axis=1) for z in loops)
    filled = shapely.union_all(faces[np.abs(turns) > np.pi]).simplify(0.01)
    rings = map(vertices, shapely.get_rings(shapely.get_parts(filled)))
    return "".join(f"M{' '.join(f'{z.real:.6g} {z.imag:.6g}' for z in own[:-1])}Z" for own in rings)
