"""A checksum inside a file, which shows that gearart wrote it and that nobody has changed it.

One pen's file is sealed together with the end of its name, as in `-2-blue`. That tells which
output it is part of, and tells it from a whole drawing.
"""

import re
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class _Form(NamedTuple):
    place: Callable[[bytes], int]
    spelled: Callable[[int], bytes]
    pattern: bytes


def png_chunk(body: bytes) -> bytes:
    """`body` starts with the four letters of its type."""
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


_FORMS = {
    ".svg": _Form(
        lambda data: data.index(b"<svg") + 4,
        lambda number: b' data-gearart="%08x"' % number,
        rb"""\sdata-gearart=["'][0-9a-f]{8}["']""",
    ),
    ".html": _Form(
        len, lambda number: b"<!--gearart %08x-->\n" % number, rb"<!--gearart [0-9a-f]{8}-->\n"
    ),
    ".png": _Form(
        lambda data: len(data) - 12,  # before the closing chunk
        lambda number: png_chunk(b"tEXtgearart\0%08x" % number),
        rb"(?s)\0\0\0\x10tEXtgearart\0.{12}",
    ),
    ".pdf": _Form(
        lambda data: data.rindex(b"startxref"),
        lambda number: b"%%gearart %08x\n" % number,
        rb"%gearart [0-9a-f]{8}\n",
    ),
    # Early plotters have no comments, but pass over blanks between commands.
    ".hpgl": _Form(
        lambda data: data.index(b";") + 1,
        lambda number: f"{number:032b}".replace("0", " ").replace("1", "\n").encode(),
        rb"[ \n]{32}",
    ),
}


def sealed(data: bytes, suffix: str, ending: str = "") -> bytes:
    """`ending` is for one pen's file. It takes the place of any earlier seal."""
    form = _FORMS[suffix]
    place = form.place(data)
    if earlier := re.compile(form.pattern).match(data, place):
        data = _cut(earlier)
    return data[:place] + form.spelled(_checksum(data, ending)) + data[place:]


def has_seal(data: bytes, suffix: str) -> bool:
    """Whether gearart sealed a file, whatever has happened to it since."""
    return _seal(data, suffix) is not None


def is_intact(data: bytes, suffix: str, ending: str = "") -> bool:
    found = _seal(data, suffix)
    return bool(found and found[0] == _FORMS[suffix].spelled(_checksum(_cut(found), ending)))


def intact_ending(data: bytes, path: Path) -> str | None:
    """The end of its name that a file is sealed with: empty for a whole one, None if not intact."""
    endings = ["", *(path.stem[found.start() :] for found in re.finditer(r"-\d", path.stem))]
    return next((end for end in endings if is_intact(data, path.suffix.lower(), end)), None)


def _seal(data: bytes, suffix: str) -> re.Match[bytes] | None:
    return re.search(_FORMS[suffix].pattern, data) if suffix in _FORMS else None


def _cut(found: re.Match[bytes]) -> bytes:
    return found.string[: found.start()] + found.string[found.end() :]


def _checksum(data: bytes, ending: str) -> int:
    return zlib.crc32(data, zlib.crc32(ending.encode()))
