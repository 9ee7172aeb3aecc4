"""Each part's cuts and engravings, about its own center with y up and its start mark at noon."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError
from gearart.formats.lettering import letter_text
from gearart.geometry.curve import Points
from gearart.geometry.regions import edge
from gearart.kinds.geared.rules import THIN_WALL
from gearart.mechanics.gears.teeth import Teeth, circle
from gearart.mechanics.rolling import NOON

_RIM = 12.0  # mm of a ring outside its roots
_MARK = 3.0  # mm
_CLEAR = 0.02  # mm between a mark and the edge that it points to
_LETTER = 4.0  # mm, the tallest


class PenHole(NamedTuple):
    place: complex
    """From the wheel's center, with the start mark on the real axis."""
    size: float
    label: str


class Blank(NamedTuple):
    name: str
    cuts: list[Points]
    """Closed, and in the order to cut them: the outline last, as it frees the part."""
    engravings: list[Points]

    @property
    def box(self) -> tuple[complex, complex]:
        """Its middle, and its width and height."""
        x, y = self.cuts[-1].real, self.cuts[-1].imag
        return complex(x.max() + x.min(), y.max() + y.min()) / 2, complex(np.ptp(x), np.ptp(y))


def ring(toothing: Teeth) -> Blank:
    engravings = [_mark(toothing.on_start(_CLEAR), toothing.on_start(_MARK))]
    engravings += _text(str(toothing.teeth), NOON * toothing.on_start(_RIM - _LETTER), _LETTER)
    outer = toothing.past_roots(_RIM + toothing.kerf / 2)
    assert isinstance(outer, shapely.Polygon)
    return Blank(_name("ring", toothing), [_cut(toothing), NOON * edge(outer)], engravings)


def fixed_wheel(toothing: Teeth) -> Blank:
    """What a wheel rolls around. Like a ring, it has a gap at its mark."""
    engravings = [_rim_mark(toothing), *_count(str(toothing.teeth), toothing, [])]
    return Blank(_name("fixed wheel", toothing), [_cut(toothing.held())], engravings)


def carrier(toothing: Teeth, cutout: Teeth, offset: float) -> Blank:
    """With the cut-out towards noon, the two marks are one line across the wall between them."""
    center = NOON * offset * toothing.line.radius * toothing.module
    mark = _mark(center.imag + cutout.on_start(_CLEAR), toothing.on_start(0))
    opening = _disc(center, abs(cutout.on_start(0)))
    count = _count(f"{toothing.teeth};{cutout.teeth}", toothing, [opening])
    cuts = [center + _cut(cutout), _cut(toothing)]
    return Blank(f"wheel {toothing.teeth} with cut-out {cutout.teeth}", cuts, [mark, *count])


def pen_wheel(toothing: Teeth, holes: Sequence[PenHole]) -> Blank:
    """Holes that would crowd each other are turned by whole teeth, each with its own mark."""
    if (size := min(hole.size for hole in holes)) <= toothing.kerf:
        raise GearartError(
            f"{toothing.kerf:g} mm is as wide as the {size:g} mm pen hole; give less", "kerf"
        )
    placed = [(hole, NOON * turn) for hole, turn in _spread(toothing, holes)]
    cuts = [way * hole.place + circle((hole.size - toothing.kerf) / 2) for hole, way in placed]
    taken = [_disc(way * hole.place, hole.size / 2 + _CLEAR) for hole, way in placed]
    marks = [way / NOON * _rim_mark(toothing) for _, way in placed]
    text: list[Points] = []
    for index, (hole, way) in enumerate(placed if len(placed) > 1 else ()):
        # Each mark runs on to its hole, and the hole's number is on the other side.
        marks[index] = np.append(way * hole.place, marks[index])
        if hole.label:
            spot = way * (hole.place - hole.size / 2 - 1)
            text += _label(hole.label, spot, 1.2, toothing, taken, reach=1.5)
    text += _count(str(toothing.teeth), toothing, taken)
    kept_clear = shapely.union_all(taken)
    lines = [line for mark in marks for line in _outside(mark, kept_clear)]
    return Blank(_name("wheel", toothing), [*cuts, _cut(toothing)], lines + text)


def _name(part: str, toothing: Teeth) -> str:
    return f"{part} {toothing.teeth}" + f" ({toothing.name})" * bool(toothing.name)


def _spread(toothing: Teeth, holes: Sequence[PenHole]) -> Iterator[tuple[PenHole, complex]]:
    """Each hole on the first free turn of the wheel after the last, which makes a spiral."""
    count = toothing.turns
    turns = np.exp(-2j * np.pi * np.arange(count) / count)
    free, tooth = np.ones(count, dtype=bool), 0
    placed: list[tuple[complex, float]] = []
    for hole in holes:
        walls = np.full(count, np.inf)
        for center, size in placed:
            walls = np.minimum(walls, np.abs(turns * hole.place - center) - (size + hole.size) / 2)
        # A shaped wheel has few turns, so its holes may have to share them.
        fits = (walls >= THIN_WALL) & (free | (count < toothing.teeth))
        clear = np.flatnonzero(np.roll(fits, -tooth))
        if not len(clear):
            raise GearartError(
                f"{len(holes)} holes of {hole.size:g} mm do not fit in a wheel of {toothing.teeth} "
                f"teeth with {THIN_WALL:g} mm between them; give fewer, or a larger --module",
                "hole",
            )
        tooth = (tooth + int(clear[0])) % count
        free[tooth] = False
        placed.append((turns[tooth] * hole.place, hole.size))
        yield hole, complex(turns[tooth])


def _count(text: str, on: Teeth, taken: list[BaseGeometry]) -> list[Points]:
    root = abs(on.on_start(0))
    return _label(text, 0, min(_LETTER, root / 3), on, taken, reach=root)


def _label(
    text: str,
    near: complex,
    height: float,
    on: Teeth,
    taken: list[BaseGeometry],
    reach: float,
) -> list[Points]:
    """`text` on free material within `reach` of a point, smaller if need be. It joins `taken`."""
    solid = shapely.transform(on.past_roots(0), lambda xy: xy[:, ::-1] * [-1, 1])
    free = shapely.difference(solid, shapely.union_all(taken)) if taken else solid
    shapely.prepare(free)
    index = np.arange(600)
    spots = near - NOON * reach * np.sqrt(index / 600) * np.exp(2.39996j * index)
    for scale in (1, 0.7, 0.5, 0.35, 0.25):
        lines = _text(text, 0, scale * height)
        left, bottom, right, top = _around(lines).bounds
        boxes = shapely.box(
            spots.real + left, spots.imag + bottom, spots.real + right, spots.imag + top
        )
        if len(fits := np.flatnonzero(shapely.contains_properly(free, boxes))):
            taken.append(boxes[fits[0]])
            return [line + spots[fits[0]] for line in lines]
    raise GearartError(
        f"a wheel of {on.teeth} teeth has no room to engrave {text}; give a larger --module",
        "module",
    )


def _text(text: str, middle: complex, height: float) -> list[Points]:
    return [line.conj() + middle for line in letter_text(text, 0, height)]


def _cut(toothing: Teeth) -> Points:
    assert toothing.path
    return edge(toothing.path) * NOON


def _mark(start: complex, end: complex) -> Points:
    return np.array([NOON * start, NOON * end])


def _rim_mark(toothing: Teeth) -> Points:
    length = min(_MARK, abs(toothing.on_start(0)) / 8)
    return _mark(toothing.on_start(length), toothing.on_start(_CLEAR))


def _disc(center: complex, radius: float) -> BaseGeometry:
    return shapely.Point(center.real, center.imag).buffer(radius)


def _around(lines: Sequence[Points]) -> BaseGeometry:
    points = np.concatenate(lines)
    hull = shapely.MultiPoint(np.column_stack([points.real, points.imag])).convex_hull
    return hull.buffer(0.25)


def _outside(line: Points, area: BaseGeometry) -> list[Points]:
    rest = shapely.LineString(np.column_stack([line.real, line.imag])).difference(area)
    pieces = (shapely.get_coordinates(piece) for piece in shapely.get_parts(rest))
    return [xy.view(np.complex128).ravel() for xy in pieces if len(xy)]
