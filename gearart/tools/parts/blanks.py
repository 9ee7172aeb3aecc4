"""Each part's cuts and engravings, about its own center with y up and its start mark at noon."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError
from gearart.formats.lettering import letter_text
from gearart.geometry.curve import Points
from gearart.geometry.regions import edge, vertices
from gearart.geometry.segments import as_xy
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


def ring(gear: Teeth) -> Blank:
    engravings = [_mark(gear.on_start(_CLEAR), gear.on_start(_MARK))]
    engravings += _text(str(gear.teeth), NOON * gear.on_start(_RIM - _LETTER), _LETTER)
    outer = gear.past_roots(_RIM + gear.kerf / 2)
    assert isinstance(outer, shapely.Polygon)
    return Blank(_name("ring", gear), [_cut(gear), NOON * edge(outer)], engravings)


def fixed_wheel(gear: Teeth) -> Blank:
    """What a wheel rolls around. Like a ring, it has a gap at its mark."""
    engravings = [_rim_mark(gear), *_count(str(gear.teeth), gear, [])]
    return Blank(_name("fixed wheel", gear), [_cut(gear.held())], engravings)


def carrier(gear: Teeth, cutout: Teeth, offset: float) -> Blank:
    """With the cut-out towards noon, the two marks are one line across the wall between them."""
    center = NOON * offset * gear.line.radius * gear.module
    mark = _mark(center.imag + cutout.on_start(_CLEAR), gear.on_start(0))
    opening = _disc(center, abs(cutout.on_start(0)))
    count = _count(f"{gear.teeth};{cutout.teeth}", gear, [opening])
    cuts = [center + _cut(cutout), _cut(gear)]
    return Blank(f"wheel {gear.teeth} with cut-out {cutout.teeth}", cuts, [mark, *count])


def pen_wheel(gear: Teeth, holes: Sequence[PenHole]) -> Blank:
    """Holes that would crowd each other are turned by whole teeth, each with its own mark."""
    if (size := min(hole.size for hole in holes)) <= gear.kerf:
        raise GearartError(
            f"{gear.kerf:g} mm is as wide as the {size:g} mm pen hole; give less", "kerf"
        )
    placed = [(hole, NOON * turn) for hole, turn in _hole_turns(gear, holes)]
    cuts = [way * hole.place + circle((hole.size - gear.kerf) / 2) for hole, way in placed]
    taken = [_disc(way * hole.place, hole.size / 2 + _CLEAR) for hole, way in placed]
    marks = [way / NOON * _rim_mark(gear) for _, way in placed]
    text: list[Points] = []
    for index, (hole, way) in enumerate(placed if len(placed) > 1 else ()):
        # Each mark runs on to its hole, and the hole's number is on the other side.
        marks[index] = np.append(way * hole.place, marks[index])
        if hole.label:
            spot = way * (hole.place - hole.size / 2 - 1)
            text += _label(hole.label, spot, 1.2, gear, taken, reach=1.5)
    text += _count(str(gear.teeth), gear, taken)
    kept_clear = shapely.union_all(taken)
    lines = [line for mark in marks for line in _outside(mark, kept_clear)]
    return Blank(_name("wheel", gear), [*cuts, _cut(gear)], lines + text)


def _name(part: str, gear: Teeth) -> str:
    name = f"{part} {gear.teeth}"
    return f"{name} ({gear.name})" if gear.name else name


def _hole_turns(gear: Teeth, holes: Sequence[PenHole]) -> Iterator[tuple[PenHole, complex]]:
    """Each hole on the first free turn of the wheel after the last, which makes a spiral."""
    count = gear.turns
    turns = np.exp(-2j * np.pi * np.arange(count) / count)
    free, tooth = np.ones(count, dtype=bool), 0
    placed: list[tuple[complex, float]] = []
    for hole in holes:
        walls = np.full(count, np.inf)
        for center, size in placed:
            walls = np.minimum(walls, np.abs(turns * hole.place - center) - (size + hole.size) / 2)
        # A shaped wheel has few turns, so its holes may have to share them.
        fits = (walls >= THIN_WALL) & (free | (count < gear.teeth))
        clear = np.flatnonzero(np.roll(fits, -tooth))
        if not len(clear):
            raise GearartError(
                f"{len(holes)} holes of {hole.size:g} mm do not fit in a wheel of {gear.teeth} "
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
    text: str, near: complex, height: float, on: Teeth, taken: list[BaseGeometry], reach: float
) -> list[Points]:
    """`text` on free material within `reach` of a point, smaller if need be. It joins `taken`."""
    solid = shapely.transform(on.past_roots(0), lambda xy: xy[:, ::-1] * [-1, 1])
    free = shapely.difference(solid, shapely.union_all(taken)) if taken else solid
    shapely.prepare(free)
    index = np.arange(600)
    spots = near - NOON * reach * np.sqrt(index / 600) * np.exp(2.39996j * index)
    x, y = spots.real, spots.imag
    for scale in (1, 0.7, 0.5, 0.35, 0.25):
        lines = _text(text, 0, scale * height)
        hull = shapely.MultiPoint(as_xy(np.concatenate(lines))).convex_hull
        left, bottom, right, top = hull.buffer(0.25).bounds
        boxes = shapely.box(x + left, y + bottom, x + right, y + top)
        if len(fits := np.flatnonzero(shapely.contains_properly(free, boxes))):
            taken.append(boxes[fits[0]])
            return [line + spots[fits[0]] for line in lines]
    raise GearartError(
        f"a wheel of {on.teeth} teeth has no room to engrave {text}; give a larger --module",
        "module",
    )


def _text(text: str, middle: complex, height: float) -> list[Points]:
    return [line.conj() + middle for line in letter_text(text, 0, height)]


def _cut(gear: Teeth) -> Points:
    assert gear.path
    return edge(gear.path) * NOON


def _mark(start: complex, end: complex) -> Points:
    return np.array([NOON * start, NOON * end])


def _rim_mark(gear: Teeth) -> Points:
    length = min(_MARK, abs(gear.on_start(0)) / 8)
    return _mark(gear.on_start(length), gear.on_start(_CLEAR))


def _disc(center: complex, radius: float) -> BaseGeometry:
    return shapely.Point(center.real, center.imag).buffer(radius)


def _outside(line: Points, area: BaseGeometry) -> list[Points]:
    rest = shapely.LineString(as_xy(line)).difference(area)
    return [vertices(piece) for piece in shapely.get_parts(rest) if not piece.is_empty]
