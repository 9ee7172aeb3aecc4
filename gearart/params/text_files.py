"""Text and TOML as people save and type them, for design files and kit files alike."""

import io
import re
from typing import Any

from gearart.errors import GearartError, show, within
from . import normal_key
from .values import Whole

MAX_BYTES = 2_000_000
MAX_DESIGN_BYTES = 64_000_000
"""Of a design with its packed points and its pictures, which do not count toward MAX_BYTES."""
PACKED = "packed:"
PICTURE = "data:image/png;base64,"
_PACKED = re.compile(rf"(?:{PACKED}\d+:|{PICTURE})[\w+/=]*", re.ASCII)
_STRING = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_STRING_OR_COMMENT = rf"(?s:{_STRING})|#[^\n]*+"
# What comes along from a web page or a chat: a code fence, and wide or no-break spaces.
_PASTED = re.compile(rf"({_STRING_OR_COMMENT})|^ *```\w* *$|[\xa0\u202f\u3000]", re.MULTILINE)


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise GearartError(f"the file is over the limit of {MAX_BYTES:,} bytes; split it up")


def check_design_size(text: str) -> None:
    if len(text) > MAX_DESIGN_BYTES:
        raise _design_too_large()
    check_size(_PACKED.sub("", text).encode(errors="replace"))


def _design_too_large() -> GearartError:
    problem = f"the design is over the limit of {MAX_DESIGN_BYTES:,} bytes"
    return GearartError(f"{problem}; simplify its lines, or split it up")


def decode_design(data: bytes) -> str:
    if len(data) > MAX_DESIGN_BYTES:
        raise _design_too_large()
    check_design_size(text := _as_text(data))
    return text


def decode(data: bytes) -> str:
    check_size(data)
    return _as_text(data)


def _as_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, and with any line endings."""
    import json

    try:
        # JSON comes in the same encodings, so its module can tell them apart.
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GearartError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None


def check_format(raw: object, newest: int) -> None:
    with within("format"):
        if raw is None:
            raise GearartError(f"is missing; start the file with format = {newest}")
        if (number := Whole(1, 1_000_000).read(raw)) > newest:
            raise GearartError(
                f"{number} is newer than this gearart, which reads format {newest}; upgrade gearart"
            )


def pop_key(table: dict[str, Any], *names: str) -> Any:
    """Remove and return the value under any spelling of `names`."""
    keys = [key for key in table if normal_key(key) in names]
    if len(keys) > 1:
        raise GearartError(f"is given as both {keys[0]} and {keys[1]}; keep one spelling", names[0])
    return table.pop(keys[0]) if keys else None


def comments_in(toml: str) -> list[str]:
    return [found.rstrip() for found in re.findall(_STRING_OR_COMMENT, toml) if found[0] == "#"]


def without_pasted(toml: str) -> str:
    return _PASTED.sub(lambda found: found[1] or " ", toml)


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    text = without_pasted(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GearartError(_explain(str(error), text.split("\n"))) from None
    except (RecursionError, ValueError):
        raise GearartError("a value is too long or too deeply nested; simplify it") from None


def _explain(error: str, lines: list[str]) -> str:
    """A TOML syntax error as the line at fault and its likely remedy."""
    place = re.search(r" \(at (?:line (\d+)|end).*\)$", error)
    number = int(place[1]) if place and place[1] else len(lines)
    line = lines[number - 1][:500]  # the patterns below are slow on an endless line
    unquoted = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "''", line)
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", unquoted):
        remedy = 'replace the curly quotes with straight ones (")'
    elif re.search(r"=\s*(True|TRUE|False|FALSE)\b", unquoted):
        remedy = "write true and false in lower case"
    elif "overwrite" in error or "twice" in error:
        remedy = "remove the repeated key, or start each figure or part with its own [[line]]"
    elif re.search(r"=\s*-?\d+,\d+\s*('')?$", unquoted):
        remedy = "write decimals with a point, or put the value in quotes"
    elif re.search(r"=.*\d\s*[^\d\s.,\]}'_e]|=[\s\[]*(?!true|false|inf)[^\W\d]", unquoted):
        remedy = 'put words, units and ratios in quotes, as in "12mm"'
    else:
        remedy = error[: place.start() if place else None].lower() + '; write key = "value"'
    return f"line {number}, {show(line.strip())}, is not valid TOML: {remedy}"
