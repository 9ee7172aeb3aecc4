"""Setting lines of text in a font."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError, show
from gearart.geometry.beziers import sampled
from gearart.geometry.curve import Points
from gearart.geometry.regions import vertices
from gearart.geometry.segments import as_xy
from .fonts import USUAL_FONT, Font, Hershey
from .glyphs import NoGlyph, characters

USUAL_LEADING = 1.6
_NARROWEST = 0.15
_LINE_BREAK = re.compile(r"\\\\n|(\\n|\r\n|[\r\n\u2028\u2029])")
_BOLD = 0.15  # of a capital's height: half the width of a single stroke that stands for an area
_VIRAMA = 9  # the combining class of a mark that joins Indic letters


class SetLine(NamedTuple):
    """One line's strokes, with y up and capitals 1 tall, centered on their width and height."""

    strokes: list[Points]
    width: float
    spaces: tuple[float, float]
    """The widths of the spaces before and after it."""


def split_lines(text: str) -> list[str]:
    r"""At line breaks, and at a typed \n. A typed \\n stands for those two characters."""
    broken = _LINE_BREAK.sub(lambda found: "\n" if found[1] else "\\n", text)
    return broken.replace("\t", "    ").split("\n")


def as_one_line(text: str) -> str:
    """What `split_lines` leaves as `text`."""
    return text.replace("\\n", "\\\\n")


@lru_cache(maxsize=1024)
def set_line(text: str, font: Font, tracking: float = 0) -> SetLine:
    letters = characters(text)
    strokes: list[Points] = []
    edges = [0.0]
    for letter, following in zip(letters, [*letters[1:], ""], strict=False):
        try:
            glyph = font.glyph(letter)
        except NoGlyph:
            problem = f"{show(letter)} in {show(text)} cannot be lettered"
            raise GearartError(f"{problem}; {font.remedy}, or write it another way") from None
        if any(map(_needs_shaping, letter)):
            problem = (
                f"{show(letter)} in {show(text)} is of a script whose letters join or run left"
            )
            raise GearartError(f"{problem}; export the text as paths, and give that SVG to lines")
        strokes += ((stroke + edges[-1]).conj() for stroke in glyph.strokes)
        edges.append(edges[-1] + glyph.advance + font.kerning(letter, following) + tracking)
    if not strokes:
        return SetLine([], _NARROWEST, (0, 0))
    across = np.concatenate([sampled(stroke, 16) for stroke in strokes]).real
    middle = complex(across.min() + across.max(), 1) / 2
    inked = [index for index, letter in enumerate(letters) if not letter.isspace()]
    spaces = edges[inked[0]], edges[-1] - edges[inked[-1] + 1]
    return SetLine([z - middle for z in strokes], max(float(np.ptp(across)), _NARROWEST), spaces)


def _needs_shaping(character: str) -> bool:
    return (
        unicodedata.bidirectional(character) in ("R", "AL")
        or unicodedata.category(character) == "Mc"
        or unicodedata.combining(character) == _VIRAMA
    )


def set_block(
    lines: list[str],
    font: Font,
    side: int = 0,
    leading: float = USUAL_LEADING,
    tracking: float = 0,
    width: float | None = None,
) -> list[list[Points]]:
    """Each line's strokes, as one centered block. `side` is -1 to align left, and 1 for right."""
    each = [set_line(line, font, tracking) for line in lines]
    indents = [line.spaces[side > 0] if side else 0 for line in each]
    width = width or max(line.width + indent for line, indent in zip(each, indents, strict=True))
    block = []
    for row, (line, indent) in enumerate(zip(each, indents, strict=True)):
        x, y = side * ((width - line.width) / 2 - indent), ((len(each) - 1) / 2 - row) * leading
        block.append([stroke + complex(x, y) for stroke in line.strokes])
    return block


def letter_text(text: str, middle: complex, height: float, widest: float = np.inf) -> list[Points]:
    """`text` centered on `middle`, with y down and capitals `height` tall, or less to fit."""
    strokes, width, _ = set_line(text, Hershey(USUAL_FONT))
    return [stroke.conj() * min(height, widest / width) + middle for stroke in strokes]


def wrap_line(
    text: str, font: Font, widest: float, tracking: float = 0, by_phrases: bool = False
) -> list[str]:
    """`text` broken between words to fit, or `by_phrases` after commas where that will do."""

    def fits(line: str) -> bool:
        return set_line(line, font, tracking).width <= widest

    if fits(text):
        return [text]
    phrases = re.split(r"(?<=[,;]) ", text) if by_phrases else [text]
    lines = [""]
    for word in (w for p in phrases for w in ([p] if fits(p) else filter(None, p.split(" ")))):
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and not fits(longer):
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def letter_edges(text: str, font: Font) -> list[Points]:
    """The outlines of text with capitals 1 tall. A single-stroke font is drawn with a broad pen."""

    def strokes(tracking: float, leading: float) -> list[Points]:
        block = set_block(split_lines(text), font, 0, leading, tracking)
        return [sampled(stroke, 24) for line in block for stroke in line]

    if not (lines := strokes(0, 1.25)):
        raise GearartError(f"{show(text)} has no letters; give some")
    probes = lines
    with suppress(NoGlyph):  # an O is closed in any font
        probes = [*lines, *(sampled(stroke, 1) for stroke in font.glyph("H").strokes)]
    if all(line[0] == line[-1] for line in probes):
        return lines
    paths = shapely.MultiLineString([as_xy(line) for line in strokes(0.8 * _BOLD, 1.45)])
    area: BaseGeometry = shapely.union_all(
        shapely.buffer(shapely.get_parts(paths), _BOLD, quad_segs=24)
    )
    rings = shapely.get_rings(shapely.get_parts(area.simplify(1e-5)))
    return [vertices(ring) * complex(1 / (1 + 2 * _BOLD)) for ring in rings]
