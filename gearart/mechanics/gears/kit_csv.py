"""A list of parts, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from gearart.errors import GearartError, show, suggest, warn
from gearart.params.text_files import MAX_BYTES, check_size
from .contents import RING, WHEEL, Contents, Ring, Wheel

_SETTINGS = [name for name in Contents.params if name not in ("rings", "wheels")]
_SYNONYMS = {
    **dict.fromkeys(("kind", "type", "part_type", "parts", "gear"), "part"),
    **dict.fromkeys(("tooth_count", "number_of_teeth", "teeth_count"), "teeth"),
    **dict.fromkeys(("inside_teeth", "teeth_inside", "inner"), "inside"),
    **dict.fromkeys(("outside_teeth", "teeth_outside", "outer"), "outside"),
    **dict.fromkeys(("note", "comment", "comments"), "notes"),
    "cut_out": "cutout",
    "rings": "ring",
    "wheels": "wheel",
}
_PARTS = {
    **dict.fromkeys(("wheel", "wheels", "carrier", "gear", "cog"), "wheel"),
    **dict.fromkeys(("ring", "rings"), "ring"),
    "rack": "rack",
}
_UNIT = re.compile(r'(?i)(?:[\s_,]+|\s*[(\[])(mm|cm|in|inch|inches|")[)\]]?$')
_BARE = re.compile(r"^~?[\d.,]*\d(?=$|\s*\(?(?i:est|measured))")
_COLUMNS = {"part", "notes", "ring", "wheel", *Ring.params, *Wheel.params, *_SETTINGS}
_HOLE = re.compile(r"hole_?(\d+)")
# Spreadsheets also save in the system's code page. Only a name or a note can be misread in another.
_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"
_BLANKS = ("", "-", "n/a", "na", "none", "null")


def read_parts_list(data: bytes) -> dict[str, Any]:
    """The same table as a kit file would give. Titles above the header are passed over."""
    import chardet

    check_size(data)
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    titles, rows = _rows(unicodedata.normalize("NFKC", text))
    header, units = _header(titles), [_split_unit(title)[1] for title in titles]
    for name in header:
        if name not in ("", "notes") and header.count(name) > 1:
            raise GearartError(f"the column {show(name)} is there twice; remove one")
        if name and name not in _COLUMNS and not _HOLE.fullmatch(name):
            warn(f"the column {show(name)} is not one that a kit has, and is left out", "kit")
    table: dict[str, Any] = {"ring": [], "wheel": []}
    for line, cells in rows:
        try:
            if cells != titles:
                paired = zip_longest(cells, units, fillvalue="")
                _add_row(table, header, [_BARE.sub(rf"\g<0>{unit}", cell) for cell, unit in paired])
        except GearartError as error:
            raise GearartError(f"line {line}: {error}") from None
    return table


def _word(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.lower()))


def _split_unit(title: str) -> tuple[str, str]:
    """A column's title, and the unit that it gives its bare numbers."""
    match = _UNIT.search(title[-30:])
    return (title[: -len(match[0])], match[1]) if match else (title, "")


def _header(titles: list[str]) -> list[str]:
    """A column of names says what each part is, unless another does."""
    words = (_word(_split_unit(title)[0]) for title in titles)
    header = [_SYNONYMS.get(word, word) for word in words]
    named = "notes" if {"part", "ring", "wheel"} & set(header) else "part"
    return [named if name == "name" else name for name in header]


def _rows(text: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue
        for index, (_, cells) in enumerate(rows[:100]):
            names = set(_header(cells))
            is_list = "part" in names and names & {"teeth", "inside", "outside"}
            if is_list or names >= {"ring", "wheel"}:
                return cells, iter(rows[index + 1 :])
    raise GearartError(
        "no header names the columns; start with part,teeth and go on with rows such as wheel,56"
    )


def _add_row(table: dict[str, Any], header: list[str], cells: list[str]) -> None:
    if not any(cells) or cells[0].startswith("#"):
        return
    for name, cell in zip([*header, *[""] * len(cells)], cells, strict=False):
        if cell and not name:
            raise GearartError(
                f"{show(cell)} is under no column; name its column, or put a value that holds "
                "a comma in quotes"
            )
    row = {n: c for n, c in zip(header, cells, strict=False) if c.lower() not in _BLANKS}
    holes = {match[1]: row[name] for name in row if (match := _HOLE.fullmatch(name))}
    row = {name: cell for name, cell in row.items() if name in _COLUMNS - {"notes"}}
    part = row.pop("part", "")
    named = {_PARTS[w] for w in re.findall("[a-z]+", part.lower()) if w in _PARTS}
    word = named.pop() if len(named) == 1 else _word(part)  # "Big wheel 56" is a wheel
    if word in _SETTINGS:  # a row such as: module,0.635mm
        if len(row) != 1:
            raise GearartError(f"{word} needs one value; put it in the next column")
        row, word = {word: row.popitem()[1]}, ""
    for name in row.keys() & _SETTINGS:
        setting = Contents(**{name: row.pop(name)})
        if table.setdefault(name, vars(setting)[name]) != vars(setting)[name]:
            raise GearartError("differs from an earlier row; a kit has only one", name)

    given: dict[str, Any] = {**row, "distances": holes} if holes else row
    if word == "rack":
        word, given = "ring", {"shape": "rack", "outside": given.pop("teeth", None), **given}
    if "part" not in header:  # a column of rings beside a column of wheels
        if "ring" in given:
            table["ring"].append(RING.read(given.pop("ring")))
        if "wheel" in given:
            word, given["teeth"] = "wheel", given.pop("wheel")
    if word in ("ring", "wheel"):
        table[word].append((RING if word == "ring" else WHEEL).read(given))
    elif word or given:
        remedy = suggest(word, ["ring", "wheel", "rack", *_SETTINGS])
        raise GearartError(f"{show(part)} is unknown; {remedy}", "part")
