"""Polylines by pen on a page: what every output format is written from."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gearart.errors import counted
from .bows import Origins
from .curve import Indices, Points, length_of

_SHORT = 100  # points of a line that is quicker to copy than to measure alone
AXIDRAW_PERCENT = 2.008  # mm/s for each unit of a layer's +S code; the default of 25 gives 50.2
_ROUNDING_SHARE = 0.075  # of the tolerance, at most


@dataclass(frozen=True, eq=False)
class Layer:
    """What one pen draws.

    Each line is a read-only complex array in mm, from the page's top left corner with y down,
    as in SVG. A closed line ends on its first point.
    """

    name: str
    color: str
    """As `#rrggbb`."""
    width: float
    lines: tuple[Points, ...] = field(repr=False)
    number: int
    """The pen's number, from 1. Refills share it, and a pen that draws nothing keeps its own."""
    pauses: bool = field(default=False, repr=False)
    codes: str = field(default="", repr=False)
    """AxiDraw's settings, as in `+S20`. A user's label may have had these, and a pause."""
    own_speed: float | None = field(default=None, repr=False)

    @property
    def speed(self) -> float | None:
        """How fast it draws, in mm/s, if not at the plotter's own speed."""
        return self.own_speed or AXIDRAW_PERCENT * self.code("S", 110) or None

    @property
    def delay(self) -> float:
        """Seconds to wait before it."""
        return self.code("D") / 1000

    def code(self, letter: str, most: float = math.inf) -> int:
        """The number of one of its AxiDraw codes, or 0. AxiDraw passes over one out of range."""
        numbers = map(int, re.findall(rf"(?i)\+{letter}(\d+)", self.codes))
        return [0, *(number for number in numbers if 0 < number <= most)][-1]

    def goes_on_from(self, before: "Layer") -> bool:
        """Whether it is the same pen at another speed, and so needs no pause."""
        pens = {(each.number, each.name, each.color, each.width) for each in (self, before)}
        return len(pens) == 1 and self.speed != before.speed

    @property
    def length(self) -> float:
        """The distance drawn, in mm."""
        return length_of(self.lines)

    @property
    def point_count(self) -> int:
        return sum(map(len, self.lines))

    def label(self, number: int, is_refill: bool) -> str:
        """AxiDraw and vpype take a layer's number from its label, and AxiDraw pauses at a `!`."""
        pause = "!" if is_refill or self.pauses else ""
        speed = f"+S{round(self.own_speed / AXIDRAW_PERCENT)}" if self.own_speed else ""
        return f"{pause}{number}{speed}{self.codes} {self.name}"

    def with_lines(self, more: Iterable[Points]) -> "Layer":
        return replace(self, lines=(*self.lines, *more))


class Backdrop(NamedTuple):
    """A picture that covers the page under the lines, in a file that is only to be looked at."""

    jpeg: bytes
    pixels: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Plot:
    page: tuple[float, float]
    """Width and height in mm."""
    layers: tuple[Layer, ...]
    title: str
    decimals: int
    """Every coordinate is already rounded to this many places."""
    paper_color: str = field(default="#ffffff", kw_only=True)
    """The color behind a picture of it."""
    backdrop: Backdrop | None = field(default=None, kw_only=True, repr=False)
    origins: Origins | None = field(default=None, kw_only=True, repr=False)
    """The true curves of its lines, if they are known. Arcs are fitted to those."""

    @property
    def length(self) -> float:
        """The distance drawn by all pens, in mm."""
        return sum(layer.length for layer in self.layers)

    @property
    def point_count(self) -> int:
        return sum(layer.point_count for layer in self.layers)

    @property
    def all_lines(self) -> list[Points]:
        return [line for layer in self.layers for line in layer.lines]

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the lines, in mm."""
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The least x and y and the greatest x and y of the lines, in mm on the page."""
        some = [line for line in self.all_lines if len(line) > _SHORT]
        if short := [line for line in self.all_lines if len(line) <= _SHORT]:
            some.append(np.concatenate(short))
        boxes = np.array([(z.real.min(), z.imag.min(), z.real.max(), z.imag.max()) for z in some])
        (left, top), (right, bottom) = (
            boxes[:, :2].min(axis=0).tolist(),
            boxes[:, 2:].max(axis=0).tolist(),
        )
        return left, top, right, bottom

    @property
    def refills(self) -> list[bool]:
        """For each layer, whether its pen has just drawn the one before, and needs a pause."""
        later = (b.number == a.number and not b.goes_on_from(a) for a, b in pairwise(self.layers))
        return [False, *later][: len(self.layers)]

    def summary(self) -> str:
        are_pens = len({layer.number for layer in self.layers}) == len(self.layers)
        pens = counted(len(self.layers), "pen" if are_pens else "layer")
        length = self.length
        line = f"{length / 1000:,.2f} m" if length >= 1000 else f"{length:.1f} mm"
        return (
            "{:.1f} x {:.1f} mm on a {:g} x {:g} mm page, ".format(*self.size, *self.page)
            + f"{line} of line, {self.point_count:,} points, {pens}"
        )


def rounding_for(tolerance: float) -> tuple[int, float]:
    """The fewest decimals that suit `tolerance`, and how far they can move a point."""
    decimals = max(1, math.ceil(math.log10(math.sqrt(0.5) / (_ROUNDING_SHARE * tolerance))))
    return decimals, math.sqrt(0.5) / 10**decimals


def rounded(line: Points, decimals: int) -> Points:
    """A line as a Layer holds it: rounded, without repeats, and read-only."""
    line = without_repeats(np.round(line, decimals) + 0)  # no -0.0
    line.flags.writeable = False
    return line


def without_repeats(line: Points) -> Points:
    """`line` without its moves of no length. A dot keeps two points."""
    return line[moving_points(line)]


def moving_points(line: Points) -> Indices:
    """The indices of the points that `without_repeats` keeps."""
    kept = np.flatnonzero(np.append(True, line[1:] != line[:-1]))
    return kept if len(kept) > 1 else np.array([0, len(line) - 1])
