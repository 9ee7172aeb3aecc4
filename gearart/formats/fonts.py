"""Fonts as a design holds them: a Hershey font by its name, and any other by its glyphs."""

from __future__ import annotations

import math
import os
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

from gearart.errors import GearartError, show, suggest
from gearart.params.compound import FileValue
from gearart.params.units import as_typed
from gearart.params.values import FileUse
from . import glyphs
from .glyphs import Glyph, NoGlyph

HERSHEY = (
    *("futural", "futuram", "rowmans", "rowmand", "rowmant", "timesr", "timesrb", "timesi"),
    *("timesib", "scripts", "scriptc", "cursive", "gothiceng", "gothicger", "gothicita"),
)
USUAL_FONT = HERSHEY[0]
_ASCII = "".join(map(chr, range(32, 127)))
_ACCENTED = "".join(map(chr, range(0xC0, 0x100)))


class Font(ABC):
    name: str

    @abstractmethod
    def glyph(self, character: str) -> Glyph:
        """Raises NoGlyph."""

    @property
    @abstractmethod
    def remedy(self) -> str:
        """For a character that it lacks."""

    def kerning(self, first: str, second: str) -> float:
        return 0

    def keeping(self, lines: Iterable[str]) -> Font:
        """This font with only what these lines of text need."""
        return self

    def for_editing(self, lines: Iterable[str]) -> Font:
        """As a design holds it until it is drawn. A file gives Western letters and these lines."""
        return self

    def written(self) -> object:
        return self.name

    def __str__(self) -> str:
        return self.name


class Hershey(str, Font):
    """It equals its name."""

    remedy = "the built-in fonts have only Latin letters and common signs, so give a font file"

    @property
    def name(self) -> str:  # type: ignore[override]
        return str.__str__(self)

    def glyph(self, character: str) -> Glyph:
        return glyphs.glyph(character, self.name)


class Source(Protocol):
    """Glyphs in a font's own units, with y up."""

    def __hash__(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def capital(self) -> float: ...

    def outline(self, character: str) -> tuple[float, str] | None:
        """Its advance, and its strokes as SVG path data."""

    def kerning(self, first: str, second: str) -> float: ...


@dataclass(frozen=True)
class Kept:
    """The glyphs that a design keeps."""

    name: str
    capital: float
    outlines: Mapping[str, tuple[float, str]] = field(hash=False, repr=False)
    pairs: Mapping[str, float] = field(hash=False, repr=False)

    def outline(self, character: str) -> tuple[float, str] | None:
        return self.outlines.get(character)

    def kerning(self, first: str, second: str) -> float:
        return self.pairs.get(first + second, 0)


@dataclass(frozen=True, repr=False)
class OwnFont(Font):
    """A user's font, from its file or from a design."""

    source: Source

    @property
    def name(self) -> str:  # type: ignore[override]
        return str(self.source.name)

    @property
    def remedy(self) -> str:
        if isinstance(self.source, Kept):
            return "a design keeps only the glyphs that it used, so give the font's file again"
        return f"{self.name} has no such glyph, so give a font that has"

    def glyph(self, character: str) -> Glyph:
        return _glyph(self.source, character)

    def kerning(self, first: str, second: str) -> float:
        return float(self.source.kerning(first, second) / self.source.capital)

    def keeping(self, lines: Iterable[str]) -> Font:
        source = self.source
        each = [glyphs.characters(line) for line in lines]
        used = sorted(
            {part for line in each for letter in line for part in (letter, *letter)} | {" "}
        )
        outlines = {letter: own for letter in used if (own := source.outline(letter))}
        pairs = sorted({pair for line in each for pair in pairwise(line)})
        kerning = {a + b: amount for a, b in pairs if (amount := source.kerning(a, b))}
        return OwnFont(Kept(source.name, source.capital, outlines, kerning))

    def for_editing(self, lines: Iterable[str]) -> Font:
        if isinstance(self.source, Kept):
            return self
        return self.keeping([*lines, *_ACCENTED, *(a + b for a in _ASCII for b in _ASCII)])

    def written(self) -> object:
        if not isinstance(kept := self.source, Kept):
            return self.for_editing(()).written()
        table = {"name": kept.name, "capital": kept.capital}
        table |= {"glyphs": {letter: [*own] for letter, own in kept.outlines.items()}}
        return table | ({"kerning": dict(kept.pairs)} if kept.pairs else {})

    def __repr__(self) -> str:
        return f"<font {self.name}>"


@lru_cache(maxsize=4096)
def _glyph(source: Source, character: str) -> Glyph:
    from .font_paths import strokes_of

    if found := source.outline(character):
        advance, data = found
        strokes = (stroke.conj() / source.capital for stroke in strokes_of(data))
        return Glyph(tuple(strokes), advance / source.capital)
    if character[1:]:  # an accent that has a glyph of its own, after its letter
        return _glyph(source, character[:-1]).then(_glyph(source, character[-1]))
    if unicodedata.category(character) == "Zs":
        return Glyph((), 0.4) if character == " " else _glyph(source, " ")
    raise NoGlyph(character)


class FontValue(FileValue[Font]):
    metavar = "NAME|FILE"
    choices = HERSHEY
    expects = f"{', '.join(HERSHEY)}, or an SVG, TrueType or OpenType font's file"
    files = FileUse("font", (".ttf", ".otf", ".svg"))

    def read_in(self, folder: Path, raw: object) -> Font:
        if isinstance(raw, Font):
            return raw
        if isinstance(raw, Mapping):
            return OwnFont(_kept(raw))
        if not isinstance(raw, str | os.PathLike):
            self.refuse(raw, "is not a font")
        if (word := as_typed(raw)) in HERSHEY:
            return Hershey(word)
        if not Path(word).suffix:
            remedy = suggest(word, HERSHEY, f"give {self.expects}")
            raise GearartError(f"{show(raw)} is unknown; {remedy}")
        from .font_files import open_font

        return OwnFont(open_font(folder / str(raw).strip()))

    def write(self, value: Font) -> object:
        return value.written()

    def short_text(self, value: Font) -> str:
        return value.name


def _kept(table: Mapping[str, Any]) -> Kept:
    try:
        name, capital = table["name"], table["capital"]
        outlines = {letter: (advance, data) for letter, (advance, data) in table["glyphs"].items()}
        pairs = dict(table.get("kerning", {}))
        numbers = [capital, *pairs.values(), *(advance for advance, _ in outlines.values())]
        texts = [name, *(data for _, data in outlines.values())]
        is_sound = all(math.isfinite(n) and abs(n) < 1e6 for n in numbers) and capital > 1e-6
        if is_sound and {*map(type, texts)} == {str} and len(table) == 3 + ("kerning" in table):
            return Kept(name, capital, outlines, pairs)
    except (KeyError, TypeError, ValueError, AttributeError):
        pass
    raise GearartError("the font's table is damaged; use an intact design, or give the font's file")
