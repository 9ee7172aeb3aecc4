"""Parsing an SVG from anywhere. No entity is expanded and nothing is fetched."""

from typing import BinaryIO
from xml.parsers import expat

from gearart.errors import GearartError
from gearart.foreign import limits

_CHUNK = 1 << 20


def new_parser() -> expat.XMLParserType:
    """A parser that gives a name as its namespace, a space and the name."""

    def refuse_entity(*declaration: object) -> None:
        raise GearartError("the SVG declares XML entities; save it as plain SVG", "source")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.EntityDeclHandler = refuse_entity
    return parser


def feed(parser: expat.XMLParserType, file: BinaryIO, remedy: str) -> None:
    """Parse all of `file`. `remedy` is for when it is broken."""
    try:
        # Editors and scripts leave blank lines before the declaration, which XML forbids.
        chunk = file.read(_CHUNK)
        chunk = chunk if b"\0" in chunk[:4] else chunk.lstrip()
        if not chunk:
            raise GearartError(f"the SVG is an empty file; {remedy}", "source")
        size = 0
        while chunk:
            limits.check_size(size := size + len(chunk))
            parser.Parse(chunk, False)
            # expat reads an unfinished tag again with each chunk, so the chunks grow.
            chunk = file.read(max(_CHUNK, size // 2))
        parser.Parse(b"", True)
    except GearartError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise GearartError(f"the SVG is broken ({error}); {remedy}", "source") from None
