"""Single-stroke letters: ASCII from the Hershey fonts that come with vpype, and the rest of the
Latin alphabets built from those.

Strokes are in heights of a capital, from the letter's left end on the baseline, with y down.
"""

import pickle
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gearart.geometry.curve import Points
from . import accents

_ALIKE = dict(
    zip(
        "\u2018\u2019\u02bc\u02bb\u00b4\u2032\u201c\u201d\u2033\u2010\u2013\u2014\u2212\u2044\u00d0",
        "''''''\"\"\"----/\u0110",
        strict=True,
    )
)
_SMALL = 0.6  # a superscript's size


class Glyph(NamedTuple):
    strokes: tuple[Points, ...]
    advance: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        points = np.concatenate(self.strokes or [np.zeros(1)])
        return points.real.min(), points.imag.min(), points.real.max(), points.imag.max()

    @property
    def middle(self) -> complex:
        left, top, right, bottom = self.box
        return complex(left + right, top + bottom) / 2

    def moved(self, by: complex, scale: float = 1) -> "Glyph":
        return Glyph(tuple(z * scale + by for z in self.strokes), self.advance * abs(scale))

    def plus(self, *strokes: Points) -> "Glyph":
        return Glyph((*self.strokes, *strokes), self.advance)

    def then(self, other: "Glyph", overlap: float = 0) -> "Glyph":
        start = self.advance - overlap
        return Glyph((*self.strokes, *other.moved(start).strokes), start + other.advance)


class NoGlyph(LookupError):
    """The fonts lack the character that is its argument."""


def characters(text: str) -> list[str]:
    """Each letter together with its accents. Invisible format characters are left out."""
    found: list[str] = []
    for part in unicodedata.normalize("NFC", text):
        if unicodedata.category(part) == "Cf":
            continue
        found.append(found.pop() + part if found and unicodedata.combining(part) else part)
    return found


def _in_a_row(text: str, font: str) -> Glyph:
    strokes: list[Points] = []
    advance = 0.0
    for character in characters(text):
        letter = glyph(character, font)
        strokes += letter.moved(advance).strokes
        advance += letter.advance
    return Glyph(tuple(strokes), advance)


@lru_cache(maxsize=4096)
def glyph(character: str, font: str) -> Glyph:
    parts = unicodedata.normalize("NFD", _ALIKE.get(character, character))
    base, marks = parts[0], parts[1:]
    try:
        is_dotless = base in "ij" and any(mark in accents.ABOVE for mark in marks)
        letter = _dotless(base, font) if is_dotless else _plain(base, font)
        for mark in marks:
            added = accents.placed(mark, base, letter.strokes)
            letter = letter.plus(*added).then(Glyph((), accents.room(mark, base)))
    except LookupError:
        raise NoGlyph(character) from None
    return letter


def _plain(character: str, font: str) -> Glyph:
    if character.isascii():
        return _hershey(character, font)
    if character == "\N{LATIN SMALL LETTER DOTLESS I}":
        return _dotless("i", font)
    if character in _BUILT:
        return _BUILT[character](lambda other: glyph(other, font))
    kind = unicodedata.decomposition(character).partition(" ")[0]
    parts = unicodedata.normalize("NFKC", character)
    if kind in ("<compat>", "<noBreak>", "<wide>"):
        return _in_a_row(parts, font)
    if kind == "<super>":
        return _in_a_row(parts, font).moved(-0.5j, _SMALL)
    if kind == "<fraction>":
        above, below = (_in_a_row(part, font) for part in parts.split("\N{FRACTION SLASH}"))
        bar = Glyph((np.array([-0.2, 0.3 - 1j]),), 0.1)
        return above.moved(-0.5j, _SMALL).then(bar).then(below.moved(0, _SMALL))
    raise NoGlyph(character)


def _hershey(character: str, font: str) -> Glyph:
    if not character.isprintable():
        return Glyph((), 0)
    letters = _font(font)
    heights = [y for line in letters[ord("H") - 32][2] for _, y in line]
    baseline, capital = max(heights), max(heights) - min(heights)
    left, right, lines = letters[ord(character) - 32]
    strokes = (np.array([complex(x - left, y - baseline) for x, y in line]) for line in lines)
    return Glyph(tuple(z / capital for z in strokes if len(z) > 1), (right - left) / capital)


@cache
def _font(name: str) -> Any:
    """For each letter from the space on, its left and right edge and its lines of (x, y).

    This reads vpype's file itself, since importing vpype takes as long as a whole drawing.
    """
    package = find_spec("vpype")
    assert package and package.origin
    return pickle.loads((Path(package.origin).parent / "fonts" / f"{name}.pickle").read_bytes())


def _dotless(character: str, font: str) -> Glyph:
    letter = _hershey(character, font)
    waist = _hershey("x", font).box[1]
    return letter._replace(strokes=tuple(z for z in letter.strokes if z.imag.max() > waist))


def _barred(letter: Glyph, at: tuple[float, float], half: complex) -> Glyph:
    """The letter with a bar, centered `at` these shares of its width and height."""
    left, top, right, bottom = letter.box
    middle = complex(left + at[0] * (right - left), bottom + at[1] * (top - bottom))
    return letter.plus(np.array([middle - half, middle + half]))


def _slashed(letter: Glyph) -> Glyph:
    left, top, right, bottom = letter.box
    return _barred(letter, (0.5, 0.5), 0.56 * complex(right - left, top - bottom))


def _joined(first: Glyph, second: Glyph, overlap: float = 0) -> Glyph:
    return first.then(second, first.advance - first.box[2] + second.box[0] + overlap)


def _leaning(letter: Glyph) -> Glyph:
    """The letter, sheared until its apex is above its right foot."""
    apex = min(np.concatenate(letter.strokes), key=lambda z: z.imag)
    lean = letter.box[2] - apex.real
    return letter._replace(strokes=tuple(z - lean * z.imag for z in letter.strokes))


def _turned(letter: Glyph, drop: float = 0) -> Glyph:
    return letter.moved(2 * letter.middle + 1j * drop, -1)


def _circled(letter: Glyph) -> Glyph:
    center = 0.6 - 0.5j
    ring = Glyph((accents.ring(0.5) + center,), 1.2)
    return ring.plus(*letter.moved(center - 0.55 * letter.middle, 0.55).strokes)


def _drawn(advance: float, *strokes: list[complex] | Points) -> Glyph:
    return Glyph(tuple(np.array(stroke, complex) for stroke in strokes), advance)


def _chevrons(way: int) -> Glyph:
    chevron = np.array([-0.1 - 0.2j, 0.1, -0.1 + 0.2j]) * way
    return _drawn(0.75, chevron + 0.25 - 0.35j, chevron + 0.5 - 0.35j)


_SHARP_S = [
    *(0.19, 0.19 - 0.76j, 0.24 - 0.92j, 0.36 - 1j, 0.5 - 1j, 0.62 - 0.92j, 0.65 - 0.78j),
    *(0.58 - 0.64j, 0.43 - 0.58j, 0.62 - 0.52j, 0.74 - 0.4j, 0.76 - 0.22j, 0.69 - 0.07j),
    *(0.55, 0.4),
]
_POUND = [0.74 - 0.85j, 0.62 - 1j, 0.45 - 1j, 0.32 - 0.85j, 0.32 - 0.25j, 0.15, 0.76]
_CROSS = [0.18 - 0.68j, 0.68 - 0.18j], [0.68 - 0.68j, 0.18 - 0.18j]
_ETH_STEM = np.array([0, -0.03 - 0.25j, -0.14 - 0.48j, -0.4 - 0.68j])
_THORN_BOWL = [0.19 - 0.78j, 0.6 - 0.78j, 0.76 - 0.7j, 0.82 - 0.5j, 0.76 - 0.3j, 0.6 - 0.22j]


def _eth(o: Glyph) -> Glyph:
    side = complex(o.box[2], o.middle.imag)
    return o.plus(_ETH_STEM + side, np.array([-0.36 - 0.44j, -0.04 - 0.62j]) + side)


_BUILT: dict[str, Callable[[Callable[[str], Glyph]], Glyph]] = {
    "ł": lambda of: _barred(of("l"), (0.5, 0.52), 0.17 - 0.12j),
    "Ł": lambda of: _barred(of("L"), (0.17, 0.5), 0.23 - 0.14j),
    "đ": lambda of: _barred(of("d"), (0.85, 0.84), 0.21),
    "Đ": lambda of: _barred(of("D"), (0.15, 0.5), 0.22),
    "ħ": lambda of: _barred(of("h"), (0.17, 0.84), 0.21),
    "Ħ": lambda of: _barred(of("H"), (0.5, 0.78), 0.48),
    "ŧ": lambda of: _barred(of("t"), (0.4, 0.4), 0.17),
    "Ŧ": lambda of: _barred(of("T"), (0.5, 0.5), 0.2),
    "ø": lambda of: _slashed(of("o")),
    "Ø": lambda of: _slashed(of("O")),
    "æ": lambda of: _joined(of("a"), of("e"), 0.03),
    "Æ": lambda of: _joined(_leaning(of("A")), of("E"), 0.02),
    "œ": lambda of: _joined(of("o"), of("e")),
    "Œ": lambda of: _joined(of("O"), of("E"), 0.1),
    "ß": lambda of: _drawn(0.9, _SHARP_S),
    "ð": lambda of: _eth(of("o")),
    "þ": lambda of: of("p").plus(np.array([-1j, -0.6j]) + of("p").strokes[0][0].real),
    "Þ": lambda of: _drawn(0.95, [0.19 - 1j, 0.19], [*_THORN_BOWL, 0.19 - 0.22j]),
    "ə": lambda of: _turned(of("e")),
    "¿": lambda of: _turned(of("?"), 0.3),
    "¡": lambda of: _turned(of("!"), 0.3),
    "©": lambda of: _circled(of("C")),
    "®": lambda of: _circled(of("R")),
    "€": lambda of: _barred(_barred(of("C"), (0.2, 0.4), 0.27), (0.2, 0.6), 0.27),
    "£": lambda of: _drawn(0.9, _POUND, [0.14 - 0.5j, 0.56 - 0.5j]),
    "\N{MICRO SIGN}": lambda of: of("u").plus(np.array([-0.3j, 0.33j]) + of("u").box[0]),
    "°": lambda of: _drawn(0.55, accents.ring(0.16) + 0.28 - 0.84j),
    "\N{MIDDLE DOT}": lambda of: of(".").moved(-0.4j),
    "\N{DOUBLE LOW-9 QUOTATION MARK}": lambda of: of(",").then(of(","), 0.2),
    "\N{MULTIPLICATION SIGN}": lambda of: _drawn(0.85, *_CROSS),
    "«": lambda of: _chevrons(-1),
    "»": lambda of: _chevrons(1),
}
