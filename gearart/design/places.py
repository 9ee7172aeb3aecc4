"""Where a figure's repeats go: around a circle, along a shape, and in the cells of a grid."""

import math
import re
from typing import NamedTuple

import numpy as np

from gearart.formats.shapes import Shape, route_of
from gearart.geometry.curve import turned
from gearart.params.units import as_typed
from gearart.params.values import Value, Whole

MAX_PLACES = 10_000
"""Most copies and repeats in a design."""
STYLES = "square", "brick", "hex"
HEX_ROWS = math.sqrt(3) / 2
"""The step between the rows of a regular hexagonal grid, over that between its columns."""


class Spot(NamedTuple):
    """How far one repeat is turned in degrees, and where its origin lies."""

    angle: float
    origin: complex

    @property
    def turn(self) -> complex:
        return turned(self.angle)

    def carrying(self, other: "Spot") -> "Spot":
        return Spot(self.angle + other.angle, self.origin + self.turn * other.origin)


def around(count: int, radius: float) -> list[Spot]:
    angles = (360 * index / count for index in range(count))
    return [Spot(angle, 1j * radius * turned(angle)) for angle in angles]


def along(shape: Shape, count: int) -> list[Spot]:
    """Evenly by length. An open shape has one at each end, or a lone one at its middle."""
    route = route_of(shape)
    shares = np.linspace(0, 1, count, endpoint=not route.closed)
    points, normals = route.at(
        route.length * (shares if route.closed or count > 1 else shares + 0.5)
    )
    return [*map(Spot, np.degrees(np.angle(normals / 1j)).tolist(), points.tolist())]


class Grid(NamedTuple):
    columns: int
    rows: int
    style: str

    @property
    def shift(self) -> float:
        """How far every second row lies to the right, in cells."""
        return 0.5 if self.style != "square" and self.rows > 1 else 0

    def centers(self, step: complex) -> list[complex]:
        """In reading order, about the grid's middle. `step` is a cell's width and height."""
        left, top = (self.columns - 1 + self.shift) / 2, (self.rows - 1) / 2
        return [
            complex((column + row % 2 * self.shift - left) * step.real, (top - row) * step.imag)
            for row in range(self.rows)
            for column in range(self.columns)
        ]

    def step_from(self, lengths: tuple[float, ...]) -> complex:
        """One length makes square or regular hexagonal cells."""
        down = lengths[-1] * (HEX_ROWS if self.style == "hex" and len(lengths) == 1 else 1)
        return complex(lengths[0], down)


class GridSize(Value[tuple[int, int]]):
    metavar = "COLUMNSxROWS"
    expects = f"columns by rows, as in 4x5, for up to {MAX_PLACES:,} cells"

    def read(self, raw: object) -> tuple[int, int]:
        is_text = isinstance(raw, str)
        counts = re.split("[x*,\N{MULTIPLICATION SIGN}]", as_typed(raw)) if is_text else raw
        if not isinstance(counts, list | tuple) or len(counts) != 2:
            self.refuse(raw, "is not a grid")
        columns, rows = map(Whole(1, MAX_PLACES).read, counts)
        if columns * rows > MAX_PLACES:
            self.refuse(raw, f"has {columns * rows:,} cells")
        return columns, rows

    def write(self, value: tuple[int, int]) -> str:
        return f"{value[0]}x{value[1]}"
