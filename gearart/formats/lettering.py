"""Lines of single-stroke text."""

import re
from functools import lru_cache

from gearart.errors import GearartError, show
from gearart.geometry.curve import Points
from .glyphs import NoGlyph, set_line

USUAL_FONT = "futural"


def letter_text(
    text: str, middle: complex, height: float, widest: float = float("inf"), font: str = USUAL_FONT
) -> list[Points]:
    """`text` centered on `middle`, with y down and capitals `height` tall, or less to fit."""
    strokes, width = _strokes(text, font)
    return [stroke * min(height, widest / width) + middle for stroke in strokes]


def wrap_text(text: str, height: float, widest: float, font: str = USUAL_FONT) -> list[str]:
    """`text` broken into lines that fit: after commas if that will do, or else between words."""

    def fits(line: str) -> bool:
        return _strokes(line, font)[1] * height <= widest

    if fits(text):
        return [text]
    phrases = re.split(r"(?<=[,;]) ", text)
    lines = [""]
    for word in (w for phrase in phrases for w in ([phrase] if fits(phrase) else phrase.split())):
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and not fits(longer):
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


@lru_cache(maxsize=1024)
def _strokes(text: str, font: str) -> tuple[list[Points], float]:
    """Centered strokes with capitals 1 tall, and their width."""
    try:
        line = set_line(text, font)
    except NoGlyph as missing:
        raise GearartError(
            f"{show(missing.args[0])} in {show(text)} cannot be lettered, as the fonts have only "
            "Latin letters and common signs; write it with those"
        ) from None
    left, _, right, _ = line.box
    return [z - complex((left + right) / 2, -0.5) for z in line.strokes], max(right - left, 0.15)
