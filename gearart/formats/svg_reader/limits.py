"""How much an SVG may hold, shown or hidden. Reading is slow, so a quick look comes first."""

import os
import re
from typing import BinaryIO

import numpy as np

from gearart.errors import GearartError

MAX_SVG_BYTES = 200_000_000
MAX_ELEMENTS = 1_000_000
MAX_SVG_POINTS = 5_000_000
_SMALL = 4_000_000  # bytes, too few to exceed any limit
_POINTS_START = re.compile(rb"""\s(?:d|points)\s*=\s*(["'])""")
_COMMENTS = re.compile(rb"<!(?:--.*?(?:-->|\Z)|\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
_IN_NUMBER = bytes(int(chr(code) in "0123456789.") for code in range(256))
_CHUNK = 1 << 24


def read_within_limit(file: BinaryIO) -> bytes:
    """The rest of a file. One that can tell its size is refused unread."""
    if file.seekable():
        here = file.tell()
        check_size(file.seek(0, os.SEEK_END))
        file.seek(here)
    data = file.read(MAX_SVG_BYTES + 1)
    check_size(len(data))
    return data


def check_size(count: int) -> None:
    if count > MAX_SVG_BYTES:
        problem = f"the SVG is over the limit of {MAX_SVG_BYTES // 10**6} MB; simplify it"
        raise GearartError(problem, "source")


def check_elements(count: int) -> None:
    if count > MAX_ELEMENTS:
        problem = f"the SVG has over {MAX_ELEMENTS:,} elements, the limit"
        raise GearartError(f"{problem}; join its paths, as with vpype's linemerge")


def check_points(count: int) -> None:
    if count > MAX_SVG_POINTS:
        raise GearartError(f"the SVG has over {MAX_SVG_POINTS:,} points, the limit; simplify it")


def check_text(text: bytes) -> None:
    """Refuse what the bare text shows to be too much. Where that is in doubt, reading will tell."""
    if len(text) < _SMALL:
        return
    text = _COMMENTS.sub(b"", text)
    check_elements(text.count(b"<") - sum(map(text.count, (b"</", b"<!", b"<?"))))
    check_points(_points_in(text))


def _points_in(text: bytes) -> int:
    """A lower bound on the points in an SVG. Counting stops past the limit."""
    points, at, batch = 0, 0, bytearray()
    while points <= MAX_SVG_POINTS and (start := _POINTS_START.search(text, at)):
        at = max(text.find(start[1], start.end()), start.end())
        batch += text[start.end() - 1 : at]
        if len(batch) > _CHUNK:
            points += least_points(batch)
            batch.clear()
    return points + least_points(batch)


def least_points(data: bytes | bytearray) -> int:
    """A lower bound on the points in path data. An arc takes up to seven numbers."""
    count = -data.count(b"e") - data.count(b"E")
    for first in range(0, len(data), _CHUNK):
        marks = np.frombuffer(data[first : first + _CHUNK + 1].translate(_IN_NUMBER), np.int8)
        count += int(np.count_nonzero(marks[1:] > marks[:-1]))
    return count // (7 if any(letter in data for letter in b"ACSQacsq") else 2)
