"""An SVG's elements, and the text of its style sheets."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gearart.errors import GearartError
from . import limits
from .safe_xml import new_parser, parse

_SVG = "http://www.w3.org/2000/svg"


@dataclass(slots=True, eq=False)
class Element:
    """An XML element, with as much of ElementTree's interface as CSS selectors need."""

    tag: str
    """Without its namespace if that is SVG's, and otherwise as `{namespace}name`."""
    attrib: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    text = None

    def get(self, name: str, default: str | None = None) -> str | None:
        return self.attrib.get(name, default)

    def __iter__(self) -> Iterator["Element"]:
        return iter(self.children)


class Tree:
    def __init__(self, data: bytes) -> None:
        limits.check_text(data)
        self.by_id: dict[str, Element] = {}
        self.has_copies = False
        self.elements: list[Element] = []
        """Every element, in the file's order."""
        parser = new_parser()
        path, sheets = [Element("", {}, 0)], []

        def start(name: str, attributes: dict[str, str]) -> None:
            space, _, tag = name.rpartition("}")
            tag = tag if space in (_SVG, "") else f"{{{name}"
            element = Element(tag, attributes, parser.CurrentLineNumber)
            self.elements.append(element)
            limits.check_elements(len(self.elements))
            path[-1].children.append(element)
            path.append(element)
            if "id" in attributes:
                self.by_id.setdefault(attributes["id"], element)
            self.has_copies |= element.tag == "use"
            if element.tag == "style":
                sheets.append((element, list[str]()))

        def text(data: str) -> None:
            if path[-1].tag == "style":
                sheets[-1][1].append(data)

        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        parser.EndElementHandler = lambda name: path.pop()
        parse(parser, data, "export the drawing again as SVG")
        (self.root,) = path[0].children
        if self.root.tag != "svg":
            raise GearartError("the file is XML but not SVG; export the drawing as SVG")
        self.sheets = [(element, "".join(parts)) for element, parts in sheets]
        """Each `style` element, with its text."""
