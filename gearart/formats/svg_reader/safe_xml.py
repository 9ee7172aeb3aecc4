"""Parsing an SVG from anywhere. Nothing is fetched, and entities can add only so much."""

import re
from collections import Counter
from functools import cache
from xml.parsers import expat

from gearart.errors import GearartError, show

MAX_GROWTH = 50_000_000
"""Characters that entities may add to a file."""
_REFERENCE = re.compile(rb"&([^&;\s]*+);")
_NOT_PLAIN = re.compile(r"<|&(?!(?:amp|lt|gt|quot|apos);)")


def new_parser() -> expat.XMLParserType:
    """A parser that gives a name as its namespace, a `}` and the name."""
    return expat.ParserCreate(namespace_separator="}")


def parse(parser: expat.XMLParserType, data: bytes, remedy: str) -> None:
    """`remedy` is for when the file is broken."""
    # Editors and scripts leave blank lines before the declaration, which XML forbids.
    data = data if b"\0" in data[:4] else data.lstrip()
    if not data:
        raise GearartError(f"the SVG is an empty file; {remedy}", "source")
    _limit_entities(parser, data)
    try:
        parser.Parse(data, True)
    except GearartError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise GearartError(f"the SVG is broken ({error}); {remedy}", "source") from None


def _limit_entities(parser: expat.XMLParserType, data: bytes) -> None:
    """Allow entities that stand for plain text, as Illustrator's do for namespaces and styles."""
    growth = 0

    @cache
    def uses() -> Counter[bytes]:
        return Counter(_REFERENCE.findall(data.replace(b"\0", b"")))  # UTF-16 has the zeros

    def declared(name: str, is_parameter: bool, text: str | None, *source: object) -> None:
        nonlocal growth
        if text is None or is_parameter or _NOT_PLAIN.search(text) or not name.isascii():
            why = "it names a file, markup or another entity"
            raise _refusal(f"the XML entity {show(name)} is not plain text: {why}")
        growth += len(text) * uses()[name.encode()]
        if growth > MAX_GROWTH:
            added = f"add over {MAX_GROWTH // 10**6} MB to it"
            raise _refusal(f"the SVG's XML entities {added}, the limit")

    parser.EntityDeclHandler = declared


def _refusal(problem: str) -> GearartError:
    return GearartError(f"{problem}; save the drawing as plain SVG", "source")
