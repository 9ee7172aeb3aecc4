"""Designs inside designs: what a kind follows, and what a move adds.

A design holds machines, and here a machine holds a design. So this one module reaches up to the
packages that read and draw designs, and only when it is called.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gearart.geometry.curve import Curve
from gearart.params.compound import Compound, FileValue, Slot
from gearart.params.values import FileUse

if TYPE_CHECKING:
    from types import ModuleType

    from gearart.design.design import Design
    from gearart.design.figure import Figure

Number = float | Fraction | str


def _above() -> ModuleType:
    from gearart.tools import nesting

    return nesting


class DesignValue(FileValue["Design"], Compound["Design"]):
    """A whole design as a parameter. A saved design holds it inline."""

    metavar = "FILE|KIND"
    expects = "a design file, any SVG, a gallery name or a kind; in a file, also a table"
    files = FileUse("design", (".toml", ".svg"))

    def read_in(self, folder: Path, raw: object) -> Design:
        design: Design = _above().read_nested(folder, raw)
        return design

    def write(self, value: Design) -> object:
        return _above().as_table(value)

    def short_text(self, value: Design) -> str:
        return str(_above().label_of(value))

    def parts(self, value: Design) -> Mapping[str, Slot]:
        """Those of its figure, if it has just one."""
        return {} if value.figures[1:] else value.figures[0].parts()

    def with_part(self, value: Design, name: str, new: object) -> Design:
        return value.replace(figures=value.figures[0].with_part(name, new))


def as_drawn(design: Design) -> tuple[Design, tuple[Curve, ...]]:
    """A design with its choices made, and its curves in mm from its page's center.

    Their pens lift wherever they are clipped or hidden.
    """
    drawn: tuple[Design, tuple[Curve, ...]] = _above().drawn(design)
    return drawn


class Movable:
    """A machine or a figure. Each method gives a figure with one more move, so that they chain."""

    def move(self, *moves: object) -> Figure:
        """Add moves as a design file has them, as in `move("repeat:12", "turn:1")`."""
        figure: Figure = _above().with_moves(self, moves)
        return figure

    def repeat(self, times: int | str) -> Figure:
        return self.move({"repeat": times})

    def turn(self, turns: Number) -> Figure:
        return self.move({"turn": turns})

    def feed(self, x: Number, y: Number = 0) -> Figure:
        return self.move({"feed": (x, y)})

    def grow(self, first: Number, last: Number) -> Figure:
        return self.move({"grow": (first, last)})

    def stretch(self, x: Number, y: Number) -> Figure:
        return self.move({"stretch": (x, y)})

    def travel(self, shape: object) -> Figure:
        return self.move({"travel": shape})

    def bend(self, shape: object) -> Figure:
        return self.move({"bend": shape})

    def relief(self, image: object, height: Number, hide: bool = False) -> Figure:
        return self.move({"relief": (image, height, hide)})

    def tone(self, image: object) -> Figure:
        return self.move({"tone": image})

    def add(self, other: object) -> Figure:
        return self.move({"add": other})

    def __add__(self, other: Any) -> Figure:
        return self.move({"add": other}) if isinstance(other, Movable) else NotImplemented
