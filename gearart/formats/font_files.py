"""Reading glyphs from a font's file: SVG, or TrueType and OpenType through fontTools."""

import io
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from gearart.errors import GearartError, LimitError
from .font_paths import strokes_of, without_overlaps
from .fonts import Kept, Source
from .input_files import errors_naming, open_input
from .svg_reader import safe_xml

MAX_FONT_BYTES = 100_000_000
_EXPECTED = "an SVG, TrueType or OpenType font"
_PAIR_ADJUSTMENT = 2  # a type of GPOS lookup


def open_font(path: Path) -> Source:
    with errors_naming(path, _EXPECTED), open_input(path) as file:
        if len(data := file.read(MAX_FONT_BYTES + 1)) > MAX_FONT_BYTES:
            raise LimitError(f"the font is over {MAX_FONT_BYTES // 10**6} MB; give a smaller one")
        try:
            name = "".join(filter(str.isprintable, path.stem))
            font = _SvgFont(name, data) if path.suffix.lower() == ".svg" else _TrueType(name, data)
            if not 1e-6 < font.capital < 1e6:
                raise GearartError("the font's capitals have no height; give another font")
        except GearartError as error:
            error.field = ""  # this file is not the source
            raise
    return font


@dataclass(frozen=True)
class _FontFile:
    name: str
    data: bytes = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self.data)


def _height_of_h(found: tuple[float, str] | None) -> float:
    heights = [y for stroke in strokes_of(found[1] if found else "") for y in stroke.imag.flat]
    return float(max(heights) - min(heights)) if heights else 0


class _SvgFont(_FontFile):
    """The first <font> of an SVG, as those for Inkscape's Hershey Text are."""

    @cached_property
    def _kept(self) -> Kept:
        found: dict[str, list[dict[str, str]]] = {
            "font": [],
            "font-face": [],
            "glyph": [],
            "hkern": [],
        }

        def start(tag: str, attributes: dict[str, str]) -> None:
            if len(found["font"]) < 2:
                found.get(tag.rpartition("}")[2], []).append(attributes)

        parser = safe_xml.new_parser()
        parser.StartElementHandler = start
        safe_xml.parse(parser, self.data, "give an intact font")
        if not found["font"] or not found["glyph"]:
            raise GearartError("the SVG holds no font; give one with <font> and <glyph> elements")
        usual, face = _number(found["font"][0], "horiz-adv-x", 0), (found["font-face"] or [{}])[0]
        outlines = {
            glyph["unicode"]: (_number(glyph, "horiz-adv-x", usual), glyph.get("d", ""))
            for glyph in reversed(found["glyph"])
            if "unicode" in glyph
        }
        letters = {g.get("glyph-name"): g["unicode"] for g in found["glyph"] if "unicode" in g}

        def side(pair: dict[str, str], number: int) -> list[str]:
            given, names = (pair.get(f"{key}{number}", "") for key in "ug")
            named = (letters.get(name.strip(), "") for name in names.split(","))
            return [*filter(None, [*(given.split(",") if given != "," else given), *named])]

        pairs = {
            a + b: -_number(pair, "k", 0)
            for pair in found["hkern"]
            for a, b in product(side(pair, 1), side(pair, 2))
        }
        # Many state a cap-height that their letters do not have.
        stated = _number(face, "cap-height", 0.7 * _number(face, "units-per-em", 1000))
        return Kept(self.name, _height_of_h(outlines.get("H")) or stated, outlines, pairs)

    @property
    def capital(self) -> float:
        return self._kept.capital

    def outline(self, character: str) -> tuple[float, str] | None:
        return self._kept.outline(character)

    def kerning(self, first: str, second: str) -> float:
        return self._kept.kerning(first, second)


def _number(attributes: dict[str, str], name: str, usual: float) -> float:
    try:
        if abs(number := float(attributes.get(name, usual))) < 1e6:
            return number
    except ValueError:
        pass
    raise GearartError(f"the font's {name} of {attributes[name][:20]!r} is no number; mend it")


@contextmanager
def _reading() -> Iterator[None]:
    """fontTools reads tables on first use, and a broken one may raise anything."""
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        yield
    except GearartError:
        raise
    except Exception as error:
        why = " ".join(str(error).split())[:80] or type(error).__name__
        raise GearartError(f"the font cannot be read ({why}); give {_EXPECTED}") from None


class _TrueType(_FontFile):
    """The first font of a collection, and the default instance of a variable one."""

    @cached_property
    def _font(self) -> Any:
        return TTFont(io.BytesIO(self.data), fontNumber=0, lazy=True)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {chr(code): name for code, name in (self._font.getBestCmap() or {}).items()}

    @cached_property
    def capital(self) -> float:
        with _reading():
            stated = getattr(self._font.get("OS/2"), "sCapHeight", 0)
            return _height_of_h(self.outline("H")) or stated or 0.7 * self._font["head"].unitsPerEm

    def outline(self, character: str) -> tuple[float, str] | None:
        with _reading():
            return _outline(self, name) if (name := self._names.get(character)) else None

    def drawn(self, name: str) -> tuple[float, str]:
        pen = SVGPathPen(every := self._font.getGlyphSet(), ntos=lambda n: f"{n:.6g}")
        every[name].draw(pen)
        return every[name].width, without_overlaps(pen.getCommands())

    def kerning(self, first: str, second: str) -> float:
        with _reading():
            names = self._names.get(first, ""), self._names.get(second, "")
            if self._pair_tables:
                each = ((_adjustment(t, *names) for t in own) for own in self._pair_tables)
                return math.fsum(next((a for a in own if a is not None), 0) for own in each)
            tables = self._font["kern"].kernTables if "kern" in self._font else ()
            return math.fsum(getattr(table, "kernTable", {}).get(names, 0) for table in tables)

    @cached_property
    def _pair_tables(self) -> list[list[Any]]:
        """The subtables of each lookup of the kern feature, for the default or Latin script."""
        gpos = self._font["GPOS"].table if "GPOS" in self._font else None
        if not (gpos and gpos.FeatureList and gpos.ScriptList):
            return []
        scripts = {own.ScriptTag: own.Script.DefaultLangSys for own in gpos.ScriptList.ScriptRecord}
        system = scripts.get("latn") or scripts.get("DFLT")
        features = (
            gpos.FeatureList.FeatureRecord[n] for n in (system.FeatureIndex if system else ())
        )
        numbers = {n for f in features if f.FeatureTag == "kern" for n in f.Feature.LookupListIndex}
        lookups = (gpos.LookupList.Lookup[number].SubTable for number in sorted(numbers))
        plain = ([getattr(table, "ExtSubTable", table) for table in own] for own in lookups)
        return [[table for table in own if table.LookupType == _PAIR_ADJUSTMENT] for own in plain]


@lru_cache(maxsize=4096)
def _outline(font: _TrueType, name: str) -> tuple[float, str]:
    return font.drawn(name)


def _adjustment(table: Any, first: str, second: str) -> float | None:
    """What a GPOS pair table adds to the first glyph's advance, or None if it lacks the pair."""
    if first not in table.Coverage.glyphs:
        return None
    if table.Format == 1:
        records = table.PairSet[table.Coverage.glyphs.index(first)].PairValueRecord
        if not (record := next((own for own in records if own.SecondGlyph == second), None)):
            return None
    else:
        row = table.Class1Record[table.ClassDef1.classDefs.get(first, 0)]
        record = row.Class2Record[table.ClassDef2.classDefs.get(second, 0)]
    return float(getattr(record.Value1, "XAdvance", 0))
