"""Finding the design that an SVG carries."""

from typing import BinaryIO

from gearart.errors import GearartError
from gearart.foreign import limits
from gearart.foreign.safe_xml import new_parser, parse

NAMESPACE = "urn:gearart:design"
_TAG = f"{NAMESPACE}}}design"
_ENCODINGS = "utf-8", "utf-16-le", "utf-16-be"


class NoDesign(GearartError):
    """A sound SVG that gearart did not write."""


class _Found(Exception):
    """Ends the parse: the megabytes of paths after the design are of no interest."""


def embedded_design(file: BinaryIO, most: int) -> bytes:
    """The design file inside an SVG, cut off soon after `most` bytes."""
    data, design = file.read(4 * most), bytearray()
    if len(data) == 4 * most and not _closes_design(data):
        data += limits.read_within_limit(file)
        # Parsing tells a broken file from a foreign one, which is not worth this long a wait.
        if not any(NAMESPACE.encode(code) in data for code in _ENCODINGS):
            raise _no_design()
    parser = new_parser()

    def collect(text: str) -> None:
        design.extend(text.encode())
        if len(design) > most:
            raise _Found

    def start(tag: str, attributes: object) -> None:
        if tag == _TAG:
            parser.CharacterDataHandler = collect

    def end(tag: str) -> None:
        if tag == _TAG:
            raise _Found

    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        parse(parser, data, "use an intact copy, or its design file")
    except _Found:
        return bytes(design)
    raise _no_design()


def _closes_design(start: bytes) -> bool:
    return NAMESPACE.encode() in start and b":design>" in start


def _no_design() -> NoDesign:
    return NoDesign(
        "the SVG holds no gearart design; use one as gearart draw wrote it, since sheets have "
        "none, and vpype and SVG optimizers drop it, or try gearart identify",
        "source",
    )
