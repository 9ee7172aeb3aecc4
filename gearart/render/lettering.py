"""Captions and labels, as uses of the text kind."""

from collections.abc import Sequence
from typing import NamedTuple

from gearart.design.design import Design
from gearart.formats.fonts import USUAL_FONT, Font, Hershey
from gearart.formats.lettering import as_one_line, set_line, wrap_line
from gearart.geometry.extent import Extent
from gearart.kinds.protocol import Machine

LEADING = 1.9
"""From one line to the next, in heights of a capital."""
_BELOW = 0.85  # capitals from a line's middle to the foot of a g


class Lettering(NamedTuple):
    """One line of text, and where its middle is, in mm from the page's center."""

    text: str
    machine: Machine
    position: complex
    extent: Extent


class Row(NamedTuple):
    text: str
    font: Font
    size: float


def small_font(design: Design) -> Font:
    """Of labels, and of a caption's later lines. Ornate Hershey fonts would clot there."""
    return Hershey(USUAL_FONT) if isinstance(design.caption_font, Hershey) else design.caption_font


def wrapped(text: str, font: Font, size: float, width: float) -> list[Row]:
    return [Row(line, font, size) for line in wrap_line(text, font, width / size, by_phrases=True)]


def depth_of(rows: Sequence[Row]) -> float:
    return sum(LEADING * row.size for row in rows)


def lettered(rows: Sequence[Row], top: complex, width: float) -> list[Lettering]:
    """Centered rows that hang from `top`. A word that is wider than `width` is set smaller."""
    from gearart.kinds.text.machine import Text

    found = []
    for text, font, size in rows:
        if (line := set_line(text, font)).strokes:
            height = max(0.001, min(size, width / line.width))
            machine = Text(as_one_line(text), font=font, height=height)
            half = height * line.width / 2
            extent = Extent(half, half, _BELOW * height, _BELOW * height, half + height)
            found.append(Lettering(text, machine, top - 0.4j * LEADING * size, extent))
        top -= 1j * LEADING * size
    return found
