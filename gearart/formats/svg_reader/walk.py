"""Visiting the elements of an SVG that show, and gathering their outlines."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from gearart.errors import GearartError, show
from gearart.params.units import PX_PER_MM
from . import shapes
from .cascade import Cascade
from .limits import check_elements, check_points, least_points
from .outlines import Affine, Outlines, up_to_missing_number
from .shapes import Ruler
from .styles import INHERITED, Style, color_of, has_effect, is_filled, is_nothing, paint_of
from .tree import Element, Tree

MAX_NESTING = 200
NOT_LINES = ("text", "image", "flowRoot", "foreignObject")
_GROUPS = ("g", "a", "switch")
_CHOICES = {*shapes.SHAPES, *NOT_LINES, *_GROUPS, "svg", "use"}  # of a switch
_HREFS = ("href", "http://www.w3.org/1999/xlink}href")
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape}"


class Appearance(NamedTuple):
    """How a shape shows."""

    paint: str
    """The property that it shows by: "stroke", "fill" or ""."""
    color: str
    width: float | None
    """The stroke's width in mm."""
    layer: Element | None
    """The outermost Inkscape layer that it is on."""

    @property
    def label(self) -> str:
        return self.layer.attrib.get(f"{_INKSCAPE}label", "") if self.layer else ""


class DrawnShape(NamedTuple):
    look: Appearance
    strokes: range
    """Indices into the outlines."""


class _Context(NamedTuple):
    frame: Affine
    ruler: Ruler
    style: Style
    layer: Element | None
    depth: int


class Walk:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.outlines = Outlines()
        self.shapes: list[DrawnShape] = []
        self.skipped: Counter[str] = Counter()
        """Elements that show but are no lines, by tag."""
        self.cut_short: list[int] = []
        """The line numbers of shapes that stop at a missing number."""
        self.names_paint = False
        """Whether any shape is given a stroke or a fill. Plotter files often have none."""
        self.has_effects = False
        self.page = 0j
        """The size of what the page shows, in mm."""
        if tree.has_copies:
            self._count(tree.root, {}, 0)
        self._cascade, self._visits, self._entered = Cascade(tree), count(1), set[Element]()
        box = shapes.view_box(tree.root)
        ruler = Ruler(box[1] if box else 1000 + 1000j, shapes.USUAL_FONT_SIZE)
        to_mm = (1 / PX_PER_MM + 0j, 1j / PX_PER_MM, 0j)
        self._visit(tree.root, _Context(to_mm, ruler, {}, None, 0))

    def _count(
        self, element: Element, known: dict[Element, tuple[int, int]], depth: int
    ) -> tuple[int, int]:
        """Refuse copies of copies that come to too many elements or points, without making them."""
        if element not in known:
            known[element] = 1, 0  # as it counts if it uses itself
            given = element.attrib
            inside = element.children if element.tag in (*_GROUPS, "svg", "symbol") else []
            if element.tag == "use" and (target := self._tree.by_id.get(_link(element)[1:])):
                inside = [target]
            inside = [child for child in inside if child.tag != "symbol" or element.tag == "use"]
            counts = [self._count(c, known, depth + 1) for c in inside if depth <= MAX_NESTING]
            own = least_points(given.get("d", given.get("points", "")).encode())
            known[element] = 1 + sum(n for n, _ in counts), own + sum(n for _, n in counts)
            check_elements(known[element][0])
            check_points(known[element][1])
        return known[element]

    def _visit(self, element: Element, outer: _Context, use: Element | None = None) -> None:
        try:
            inner, children = self._enter(element, outer, use)
        except GearartError as error:
            raise _error_at(element, error) from None
        if children and element in self._entered:
            raise _error_at(element, "uses itself; unlink the copy")
        check_elements(next(self._visits))  # a hidden cycle can make `_count` fall short
        self._entered.add(element)
        for child in children:
            self._visit(child, inner, element if element.tag == "use" else None)
        self._entered.discard(element)

    def _enter(
        self, element: Element, outer: _Context, use: Element | None
    ) -> tuple[_Context, list[Element]]:
        """Draw a shape, or give what is inside anything else. `use` is the <use> that copies it."""
        tag, own = element.tag, self._cascade.style(element)
        if own.get("display") == "none" or ("opacity" in own and is_nothing(own["opacity"])):
            return outer, []
        if outer.depth > MAX_NESTING:
            raise GearartError(f"is over {MAX_NESTING} levels deep; ungroup it")
        frame, ruler, style, layer, _ = outer
        given = element.attrib
        if own:
            style = {**style, **{name: own[name] for name in own.keys() & INHERITED}}
            ruler, given = ruler.with_font(own), given | own
            self.has_effects |= has_effect(own)
        is_viewport = tag == "svg" or (tag == "symbol" and use is not None)
        is_drawn = is_viewport or tag in shapes.SHAPES or tag in (*_GROUPS, "use")
        if is_drawn and "transform" in own:
            frame = shapes.composed(frame, shapes.transform(own, ruler))
        children = element.children if is_viewport or tag in _GROUPS else []

        if tag in shapes.SHAPES and style.get("visibility") not in ("hidden", "collapse"):
            self._draw(element, given, _Context(frame, ruler, style, layer, outer.depth))
        elif tag == "switch":
            children = [child for child in children if _is_chosen(child)][:1]
        elif tag in NOT_LINES:
            self.skipped[tag] += 1
        elif tag == "use":
            frame = shapes.composed(frame, (1, 1j, _corner(given, ruler)))
            children = [self._target(element)]
        elif is_viewport:
            if outer.depth:
                corner = _corner(given, ruler)
                size = _size(given | (use.attrib if use else {}), ruler, 1)
            else:
                corner, size = 0j, _page_size(element, own, ruler)
            inside, view = shapes.viewport(element, corner, size)
            frame, ruler = shapes.composed(frame, inside), ruler._replace(view=view)
            self.page = self.page or size / PX_PER_MM
        elif given.get(f"{_INKSCAPE}groupmode") == "layer":
            layer = layer or element
        return _Context(frame, ruler, style, layer, outer.depth + 1), children

    def _draw(self, element: Element, given: Style, context: _Context) -> None:
        frame, ruler, style, layer, _ = context
        data, first = shapes.path_data(element.tag, given, ruler), self.outlines.stroke_count
        if (start := up_to_missing_number(data)) is not None:
            data = start
            self.cut_short.append(element.line)
        self.outlines.add(data, frame)
        paint, width = paint_of(style, element.tag != "line"), None
        if paint == "stroke":
            scale = abs((frame[0].conjugate() * frame[1]).imag) ** 0.5
            is_stated = shapes.is_length(style.get("stroke-width", ""))
            width = scale * (ruler.length(style, "stroke-width") if is_stated else 1)
            self.has_effects |= is_filled(style)
        self.names_paint |= "stroke" in style or "fill" in style
        look = Appearance(paint, color_of(style, paint), width, layer)
        self.shapes.append(DrawnShape(look, range(first, self.outlines.stroke_count)))

    def _target(self, use: Element) -> Element:
        link = _link(use)
        if not link.startswith("#") or link[1:] not in self._tree.by_id:
            raise GearartError(f"{show(link)} is not in this file; unlink or remove the copy")
        return self._tree.by_id[link[1:]]


def _error_at(element: Element, problem: object) -> GearartError:
    return GearartError(f"line {element.line}, <{element.tag}>: {problem}")


def _link(use: Element) -> str:
    return next((use.attrib[name] for name in _HREFS if name in use.attrib), "")


def _is_chosen(child: Element) -> bool:
    """Whether a `switch` would draw it, for a viewer in English that has no extensions."""
    languages = child.attrib.get("systemLanguage", "en").split(",")
    return (
        child.tag in _CHOICES
        and "requiredExtensions" not in child.attrib
        and any(language.strip().split("-")[0] == "en" for language in languages)
    )


def _corner(given: Style, ruler: Ruler) -> complex:
    return complex(ruler.length(given, "x"), ruler.length(given, "y"))


def _size(given: Style, ruler: Ruler, scale: float) -> complex:
    """The box that a viewport fills. A side that is not stated is `scale` times the view's."""
    width, height = (ruler.length(given, side) for side in ("width", "height"))
    usual = scale * ruler.view
    return complex(width if width > 0 else usual.real, height if height > 0 else usual.imag)


def _page_size(root: Element, style: Style, ruler: Ruler) -> complex:
    """A page that states one side keeps its viewBox's shape.

    CSS that sizes it by a browser's window says nothing of paper, and is passed over.
    """
    given = root.attrib | {
        name: text for name, text in style.items() if shapes.is_length(text) and "%" not in text
    }
    width, height = (ruler.length(given, side) for side in ("width", "height"))
    scale = max(width / ruler.view.real, height / ruler.view.imag)
    return _size(given, ruler, scale if scale > 0 else 1)
