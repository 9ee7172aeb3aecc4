"""The one vocabulary of shapes. Each gives a route to follow, and a closed one a region too."""

import math
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError
from gearart.geometry import routes
from gearart.geometry.curve import Points, width_of
from gearart.geometry.plot import without_repeats
from gearart.geometry.regions import edge, polygon
from gearart.geometry.routes import Route
from gearart.geometry.threads import JOINS, Thread, join_strokes
from gearart.params import Field, Model, param
from gearart.params.compound import Slot
from gearart.params.page import NAMED, PageSize
from gearart.params.values import Length, Real, Whole, stated
from . import strokes
from .strokes import Strokes

MAX_SHAPE_STROKES = 20_000
SIZE = Length(0.01)


def _size(about: str) -> Any:
    return param(about, SIZE, usual=(10, 200), kw_only=False)


_DRAWN_SIZE = replace(_size("Its longer side."), name="size")


class Shape(Model):
    """A line about the origin, in mm with y up. Its text is its name and then its numbers."""

    word: ClassVar[str]
    form: ClassVar[str]

    @classmethod
    def from_words(cls, words: list[str]) -> "Shape | None":
        """None if there are too many or too few."""
        return cls(*words) if len(words) == len(cls.params) else None

    def __str__(self) -> str:
        return ":".join([self.word, *map(str, self.to_table().values())])

    @property
    def label(self) -> str:
        """Its text, or a name if that is too long to show."""
        return str(self)

    def parts(self) -> dict[str, Slot]:
        return {name: Slot(p, vars(self)[name]) for name, p in self.params.items()}

    def with_part(self, name: str, new: Any) -> "Shape":
        return self.replace(**{name: new})

    def scaled(self, factor: float) -> "Shape":
        lengths = {name: self._scaled(slot, factor) for name, slot in self.parts().items()}
        return self.replace(**lengths)

    @staticmethod
    def _scaled(slot: Slot, factor: float) -> object:
        is_length = slot.value and isinstance(stated(slot.param.value), Length)
        return float(f"{slot.value * factor:.5g}") if is_length else slot.value

    def route(self) -> Route:
        raise GearartError(f"{self.label} has more than one edge to follow; give a shape with one")

    def region(self, tolerance: float) -> BaseGeometry:
        """What it encloses. A curved edge is outside the true one, within the tolerance."""
        raise GearartError(f"{self.label} is open, so it has no inside; give a closed shape")


@lru_cache(maxsize=128)
def route_of(shape: Shape) -> Route:
    return shape.route()


class Circle(Shape):
    word, form = "circle", "circle:DIAMETER"
    diameter: Field[float] = _size("The circle's diameter.")

    def route(self) -> Route:
        return routes.circle(self.diameter)

    def region(self, tolerance: float) -> BaseGeometry:
        return _ellipse(self.diameter, self.diameter, tolerance)


class Ring(Shape):
    word, form = "ring", "ring:INNER:OUTER"
    inner: Field[float] = _size("The diameter of the hole.")
    outer: Field[float] = _size("The outer diameter.")

    def check_values(self) -> None:
        if self.inner >= self.outer:
            raise GearartError(f"{self} has no room between its circles; give the smaller first")

    def region(self, tolerance: float) -> BaseGeometry:
        # A line drawn along the inner circle dips inside it by up to the tolerance.
        inner = max(self.inner - 2.5 * tolerance, self.inner / 2)
        hole = _ellipse(inner, inner, tolerance)
        return _ellipse(self.outer, self.outer, tolerance).difference(hole)


class _Boxed(Shape):
    """A shape whose first two numbers are written as WxH."""

    @classmethod
    def from_words(cls, words: list[str]) -> Shape | None:
        is_whole = 0 < len(words) < len(cls.params)
        return cls(*PageSize().read(words[0]), *words[1:]) if is_whole else None

    def check_values(self) -> None:
        PageSize().read([*self.param_values().values()][:2])  # so that its text can be read again

    def __str__(self) -> str:
        sides = PageSize().write((vars(self)["width"], vars(self)["height"]))
        return ":".join([self.word, sides, *map(str, [*self.to_table().values()][2:])])


class Ellipse(_Boxed):
    word, form = "ellipse", "ellipse:WxH"
    width: Field[float] = _size("Its width.")
    height: Field[float] = _size("Its height.")

    def route(self) -> Route:
        return routes.ellipse(self.width, self.height)

    def region(self, tolerance: float) -> BaseGeometry:
        return _ellipse(self.width, self.height, tolerance)


class Rect(_Boxed):
    word, form = "rect", "rect:WxH[:CORNER]"
    width: Field[float] = _size("Its width.")
    height: Field[float] = _size("Its height.")
    corner: Field[float] = param(
        "The radius of its corners.", Length(0), default=0, usual=(0, 40), kw_only=False, rare=True
    )

    def check_values(self) -> None:
        super().check_values()
        if self.corner > (most := min(self.width, self.height) / 2):
            raise GearartError(f"{self.corner:g} mm is too round; give up to {most:g} mm", "corner")

    def route(self) -> Route:
        return routes.rounded_rectangle(self.width, self.height, self.corner)

    def region(self, tolerance: float) -> BaseGeometry:
        x, y = self.width / 2 - self.corner, self.height / 2 - self.corner
        if not self.corner:
            return shapely.Polygon(shapely.box(-x, -y, x, y))
        circle = edge(_ellipse(2 * self.corner, 2 * self.corner, tolerance))
        return polygon(circle + x * np.sign(circle.real) + 1j * y * np.sign(circle.imag))


class Polygon(Shape):
    word, form = "polygon", "polygon:SIDES:DIAMETER"
    sides: Field[int] = param("How many sides.", Whole(3, 1000), usual=(3, 12), kw_only=False)
    diameter: Field[float] = _size("The diameter of the circle through its corners.")

    def route(self) -> Route:
        return routes.through(edge(self.region(0)))._replace(order=self.sides)

    def region(self, tolerance: float) -> shapely.Polygon:
        return _polygon(self.diameter, self.diameter, self.sides)


class Line(Shape):
    word, form = "line", "line:LENGTH"
    length: Field[float] = _size("The line's length.")

    def route(self) -> Route:
        return routes.line(self.length)


class Spiral(Shape):
    word, form = "spiral", "spiral:FIRST:LAST:TURNS"
    first: Field[float] = param(
        "The diameter at its start.", Length(0), usual=(0, 200), kw_only=False
    )
    last: Field[float] = param("The diameter at its end.", Length(0), usual=(0, 200), kw_only=False)
    turns: Field[float] = param(
        "Its turns, anticlockwise.", Real(-1000, 1000), usual=(1, 12), kw_only=False
    )

    def check_values(self) -> None:
        if abs(self.turns) < 0.001 or max(self.first, self.last) < 0.01:
            raise GearartError(f"{self} does not wind; give it a diameter and some turns")

    def route(self) -> Route:
        return routes.spiral(self.first, self.last, self.turns)


class Margin(Shape):
    """The page's margin. A design gives it its size, which is otherwise that of A4."""

    word = form = "margin"

    def __init__(
        self, size: tuple[float, float] = (NAMED["a4"][0] - 20, NAMED["a4"][1] - 20)
    ) -> None:
        vars(self)["size"] = size

    def param_values(self) -> dict[str, Any]:
        return dict(vars(self))

    def stated_values(self) -> dict[str, Any]:
        return {}

    def route(self) -> Route:
        width, height = vars(self)["size"]
        return routes.rounded_rectangle(width, height, 0)

    def region(self, tolerance: float) -> BaseGeometry:
        return Rect(*vars(self)["size"]).region(tolerance)


class Drawn(Shape):
    """Any lines: from an SVG, WKT or shapely. What lies inside an odd number of them is inside."""

    word = form = ""

    def __init__(self, lines: Strokes | BaseGeometry) -> None:
        """A geometry is a valid polygon, or several."""
        if isinstance(lines, Strokes) and len(lines) > MAX_SHAPE_STROKES:
            problem = (
                f"has {len(lines):,} strokes, and the limit for a shape is {MAX_SHAPE_STROKES:,}"
            )
            raise GearartError(f"{problem}; keep only its outlines")
        vars(self)["lines"] = lines

    def param_values(self) -> dict[str, Any]:
        return {"lines": vars(self)["lines"]}

    def stated_values(self) -> dict[str, Any]:
        return {}

    def __str__(self) -> str:
        lines = vars(self)["lines"]
        return str(lines.text if isinstance(lines, Strokes) else lines.wkt)

    @property
    def label(self) -> str:
        return "outline"

    def parts(self) -> dict[str, Slot]:
        return {"size": Slot(_DRAWN_SIZE, self._width)}

    def with_part(self, name: str, new: Any) -> Shape:
        factor = SIZE.read(new) / (self._width or 1)
        return Drawn(Strokes([factor * line for line in self._polylines]))

    def scaled(self, factor: float) -> Shape:
        return self.with_part("size", self._width * factor)

    @cached_property
    def _polylines(self) -> list[Points]:
        return strokes.as_polylines(vars(self)["lines"])

    @property
    def _width(self) -> float:
        return width_of(np.concatenate(self._polylines))

    @cached_property
    def _threads(self) -> list[Thread]:
        return join_strokes(self._polylines, JOINS * self._width)

    def route(self) -> Route:
        """Of a shape with holes, its outer edge."""
        if len(threads := self._threads) == 1:
            return routes.through(without_repeats(threads[0].welded))
        if threads and all(thread.closed for thread in threads):
            first, *others = shapely.get_parts(self.region(0))
            if not others:
                return routes.through(edge(first))
        raise GearartError(
            f"the shape has {len(threads):,} separate lines, and only one can be followed; join "
            "them, or keep one"
        )

    def region(self, tolerance: float) -> BaseGeometry:
        return self._region

    @cached_property
    def _region(self) -> BaseGeometry:
        if isinstance(lines := vars(self)["lines"], BaseGeometry):
            return lines
        if loose := [thread for thread in self._threads if not thread.closed]:
            end = loose[0].line[-1]
            where = f"a line ends at {end.real:.4g}mm,{end.imag:.4g}mm"
            raise GearartError(
                f"the shape is open, so it has no inside: {where}; close or remove it"
            )
        edges = (without_repeats(thread.welded) for thread in self._threads)
        loops = [polygon(line) for line in edges if len(line) > 3]
        areas = [_areas(shapely.make_valid(loop)) for loop in loops]
        while len(areas) > 1:
            pairs = shapely.symmetric_difference(areas[:-1:2], areas[1::2])
            areas = [*map(_areas, pairs), *areas[2 * len(pairs) :]]
        if not areas or areas[0].is_empty:
            raise GearartError("the shape encloses nothing; give a closed outline")
        return areas[0]


def _areas(geometry: BaseGeometry) -> BaseGeometry:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon(list(parts[shapely.area(parts) > 0]))


def _ellipse(width: float, height: float, tolerance: float) -> shapely.Polygon:
    """A polygon that encloses the ellipse, within a quarter of the tolerance."""
    sides = 4 * math.ceil(math.pi * math.sqrt(max(width, height) / tolerance) / 4 + 1)
    growth = (1 + 1e-10) / math.cos(math.pi / sides)
    return _polygon(width * growth, height * growth, sides, 0.5)


def _polygon(width: float, height: float, sides: int, shift: float = 0) -> shapely.Polygon:
    """A polygon whose first corner is `shift` of a side past 12 o'clock."""
    angles = (np.arange(sides) + shift) * math.tau / sides
    return shapely.Polygon(np.column_stack([width * np.sin(angles), height * np.cos(angles)]) / 2)
