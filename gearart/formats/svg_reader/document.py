"""What an SVG shows: its page, and each line with its pen."""

from typing import BinaryIO, NamedTuple

import numpy as np

from gearart.errors import GearartError, counted, warn
from gearart.geometry.curve import Points
from .limits import read_within_limit
from .shapes import SHAPES
from .tree import Tree
from .walk import NOT_LINES, Appearance, Walk

_WHITE = "#ffffff"
_BOXY = 0.9  # the least share of its box that a backdrop covers; a circle has 0.785


class StyledLine(NamedTuple):
    line: Points
    """Points in mm from the page's top left corner, with y down."""
    look: Appearance


class Picture(NamedTuple):
    page: tuple[float, float]
    strokes: list[StyledLine]
    has_more: bool
    """Whether the file holds more than these plain lines: text, effects or hidden shapes."""


def read_svg(file: BinaryIO) -> list[Points]:
    return [stroke.line for stroke in read_picture(read_within_limit(file)).strokes]


def read_picture(data: bytes) -> Picture:
    """The outlines of the shapes that show.

    As on a plotter, clips, masks, markers and the page's edge are ignored.
    """
    walk = Walk(tree := Tree(data))
    lines = walk.outlines.flattened()
    shapes = [shape for shape in walk.shapes if shape.strokes]
    # Plotter files often name no paint at all, so unpainted shapes count when they stand alone.
    shapes = [shape for shape in shapes if shape.look.paint] or shapes
    for look, numbers in shapes:
        for number in numbers if look.paint == "fill" and walk.names_paint else ():
            lines[number] = _closed(lines[number])
    first = 0
    for look, numbers in shapes[:-1]:
        if len(numbers) > 1 or not _is_backdrop(lines[numbers[0]], look, walk.page):
            break
        first += 1
    strokes = [StyledLine(lines[n], look) for look, numbers in shapes[first:] for n in numbers]
    _report_omissions(walk, bool(strokes))
    drawable = sum(e.tag in SHAPES or e.tag in NOT_LINES for e in tree.elements)
    has_more = walk.has_effects or drawable != len(shapes) - first
    return Picture((walk.page.real, walk.page.imag), strokes, has_more)


def _report_omissions(walk: Walk, has_lines: bool) -> None:
    skipped = " and ".join(f"{count} <{tag}>" for tag, count in walk.skipped.items())
    if not has_lines:
        held = f"only {skipped}; convert them to paths" if skipped else "no lines; draw some"
        raise GearartError(f"the SVG holds {held}, or choose another file")
    if skipped:
        warn(f"{skipped} left out; convert to paths what should count", "source")
    if walk.cut_short:
        warn(
            f"NaN or the like stands for a number in {counted(len(walk.cut_short), 'shape')}, "
            f"first on line {walk.cut_short[0]}; as in a browser, the rest of each is left out",
            "source",
        )


def _closed(line: Points) -> Points:
    """A fill closes its path."""
    return line if line[0] == line[-1] else np.append(line, line[0])


def _is_backdrop(line: Points, look: Appearance, page: complex) -> bool:
    """Whether a line is a filled, upright box, perhaps rounded, that is white or fills the page."""
    if look.paint != "fill":
        return False
    width, height = np.ptp(line.real), np.ptp(line.imag)
    area = abs((line.conj() * np.roll(line, -1)).imag.sum()) / 2
    fills_page = width > 0.98 * page.real and height > 0.98 * page.imag
    return bool(area > _BOXY * width * height and (look.color == _WHITE or fills_page))
