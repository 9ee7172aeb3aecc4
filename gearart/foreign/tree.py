"""An SVG's elements and its style sheet."""

import io
from dataclasses import dataclass, field
from typing import BinaryIO

from gearart.errors import GearartError
from gearart.foreign import limits
from gearart.foreign.safe_xml import feed, new_parser
from gearart.foreign.styles import Sheet

_SVG = "http://www.w3.org/2000/svg"


@dataclass(slots=True)
class Element:
    tag: str
    """Without its namespace, or empty if that is not SVG's."""
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)


class Tree:
    def __init__(self, file: BinaryIO) -> None:
        limits.check_bytes(file)
        data = file.read(limits.MAX_BYTES + 1)
        limits.check_text(data)
        self.by_id: dict[str, Element] = {}
        self.shows_copies = b"<use" in data and not limits.may_hide(data)
        """Whether it has copies of elements, and all of them are drawn."""
        parser = new_parser()
        path, sheet, count = [Element("", {}, 0)], [], 0

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal count
            count += 1
            limits.check_elements(count)
            space, _, tag = name.rpartition(" ")
            element = Element(
                tag if space in (_SVG, "") else "", attributes, parser.CurrentLineNumber
            )
            path[-1].children.append(element)
            path.append(element)
            if "id" in attributes:
                self.by_id.setdefault(attributes["id"], element)

        def text(data: str) -> None:
            if path[-1].tag == "style":
                sheet.append(data)

        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        parser.EndElementHandler = lambda name: path.pop()
        feed(parser, io.BytesIO(data), "export the drawing again as SVG")
        (self.root,) = path[0].children
        if self.root.tag != "svg":
            raise GearartError("the file is XML but not SVG; export the drawing as SVG")
        self.sheet = Sheet("".join(sheet))
