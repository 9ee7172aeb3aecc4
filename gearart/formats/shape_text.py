"""Reading a shape from its name and numbers, from WKT or shapely, or from an SVG file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError, show, suggest
from gearart.geometry.curve import width_of
from gearart.geometry.regions import vertices
from gearart.geometry.segments import as_xy
from gearart.params.compound import Compound, FileValue, Slot
from gearart.params.units import as_typed
from gearart.params.values import FileUse, Text
from . import strokes
from .shapes import SIZE, Circle, Drawn, Ellipse, Line, Margin, Polygon, Rect, Ring, Shape, Spiral
from .strokes import Strokes

SHAPES = {s.word: s for s in (Circle, Ellipse, Rect, Polygon, Ring, Line, Spiral, Margin)}
_SIMPLIFIED = 1e-5  # of its width: how far a shape may stray from its SVG
_SVG_FILE = re.compile(r"(.+\.svg)\s*(?::([^:]*))?", re.IGNORECASE | re.DOTALL)
_TEXT_FORM = "text:WORDS:HEIGHT[:FONT]"
_TEXT = re.compile(
    r"text:(.+?):\s*([\d.][\d.,/]*\s*[a-z]{0,2})\s*(?::(\D.*|.*\.\w+))?", re.I | re.S
)
_POLYGON = re.compile(r"(multi)?polygon\s*\(", re.IGNORECASE)


class ShapeValue(FileValue[Shape], Compound[Shape]):
    metavar = "SHAPE"
    expects = (
        f"{', '.join(s.form for s in SHAPES.values())}, {_TEXT_FORM}, FILE.svg[:SIZE], WKT, or in "
        "Python a geometry"
    )
    files = FileUse("outline", (".svg",), takes_size=True)

    def read_in(self, folder: Path, raw: object) -> Shape:
        if isinstance(raw, Shape):
            return raw
        is_area = isinstance(raw, shapely.Polygon | shapely.MultiPolygon)
        if isinstance(raw, BaseGeometry | np.ndarray | list | Strokes) and not is_area:
            return Drawn(strokes.from_lines(strokes.as_polylines(raw)))
        if not isinstance(raw, str | os.PathLike | BaseGeometry):
            self.refuse(raw, "is not a shape")
        text = str(raw).strip()
        if _POLYGON.match(text) or isinstance(raw, BaseGeometry):
            return Drawn(_read_polygon(text))
        if strokes.is_strokes_text(text):
            return Drawn(strokes.from_text(text))
        if text[:5].lower() == "text:":
            return Drawn(_letters(folder, text))
        if named := _SVG_FILE.fullmatch(text):
            return Drawn(_outlines(folder / named[1], named[2]))
        word, *words = (word.strip() for word in as_typed(text).split(":"))
        if word == "layer":
            problem = f"{show(raw)} is only for vpype gearart, and not in a sweep"
            raise GearartError(f"{problem}; give an SVG file")
        if word not in SHAPES:
            remedy = suggest(word, SHAPES, f"give {self.expects}")
            raise GearartError(f"{show(raw)} is not a shape; {remedy}")
        if not (shape := SHAPES[word].from_words(words)):
            problem = f"{show(raw)} does not have the sizes of a {word}"
            raise GearartError(f"{problem}; write {SHAPES[word].form}")
        return shape

    def write(self, value: Shape) -> str:
        return str(value)

    def short_text(self, value: Shape) -> str:
        return value.label

    def parts(self, value: Shape) -> Mapping[str, Slot]:
        return value.parts()

    def with_part(self, value: Shape, name: str, new: object) -> Shape:
        return value.with_part(name, new)


def _outlines(path: Path, size: str | None) -> Strokes:
    """`size` is for the longer side."""
    wanted = None if size is None else SIZE.read(size)
    lines = strokes.from_svg(path)
    width = width_of(lines.points)
    factor = wanted / width if wanted and width else 1
    each = [shapely.LineString(as_xy(line)) for line in lines]
    simple = shapely.simplify(each, _SIMPLIFIED * width, preserve_topology=False)
    return Strokes([factor * vertices(line) for line in simple])


def _letters(folder: Path, text: str) -> Strokes:
    from .fonts import USUAL_FONT, FontValue
    from .lettering import letter_edges

    if not (found := _TEXT.fullmatch(Text().read(text.replace("\n", "\\n")))):
        raise GearartError(f"{show(text)} lacks its words or their height; write {_TEXT_FORM}")
    height, font = SIZE.read(found[2]), FontValue().read_in(folder, found[3] or USUAL_FONT)
    return strokes.from_lines([height * edge for edge in letter_edges(found[1], font)])


def _read_polygon(text: str) -> BaseGeometry:
    with np.errstate(all="ignore"):
        region = shapely.from_wkt(text, on_invalid="ignore")
    if region is None or region.is_empty:
        problem = "is not a whole, closed polygon"
    elif not region.is_valid:
        problem = f"is not a valid polygon ({shapely.is_valid_reason(region)})"
    elif max(map(abs, region.bounds)) > SIZE.high:
        problem = "reaches over 100 m from its center"
    else:
        return shapely.force_2d(region)
    raise GearartError(f"{show(text)} {problem}; give one like POLYGON ((0 0, 50 0, 0 50, 0 0))")
