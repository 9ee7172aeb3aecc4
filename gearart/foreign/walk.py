"""What an SVG shows, element by element."""

from collections import Counter
from typing import BinaryIO, NamedTuple

import numpy as np

from gearart.errors import GearartError, show, warn
from gearart.foreign import shapes
from gearart.foreign.limits import check_elements, check_points, least_points
from gearart.foreign.outlines import Affine, Outlines
from gearart.foreign.styles import INHERITED, is_nothing, paint_of
from gearart.foreign.tree import Element, Tree
from gearart.geometry.curve import Points
from gearart.units import PX_PER_MM

MAX_DEPTH = 200
_GROUPS = ("g", "a", "switch")
_NOT_LINES = ("text", "image", "flowRoot", "foreignObject")
_HREFS = ("href", "http://www.w3.org/1999/xlink href")


class _Context(NamedTuple):
    frame: Affine
    view: complex
    style: dict[str, str]
    depth: int


def read_svg(file: BinaryIO) -> list[Points]:
    """The outlines of the shapes that show, in mm from the page's top left corner with y down.

    As on a plotter, clips, masks, markers and the page's edge are ignored.
    """
    walk = _Walk(Tree(file))
    strokes = list(zip(walk.outlines.flattened(), walk.paints, strict=True))
    # Plotter files often name no paint at all, so unpainted shapes count when they stand alone.
    strokes = [stroke for stroke in strokes if stroke[1]] or strokes
    while len(strokes) > 1 and _is_backdrop(*strokes[0], walk.page):
        del strokes[0]
    lines = [line for line, _ in strokes]
    skipped = " and ".join(f"{count} <{tag}>" for tag, count in walk.skipped.items())
    if not lines:
        held = f"only {skipped}; convert them to paths" if skipped else "no lines; draw some"
        raise GearartError(f"the SVG holds {held}, or choose another file")
    if skipped:
        warn(f"{skipped} left out; convert to paths what should count", "source")
    return lines


def _is_backdrop(line: Points, paint: str, page: complex) -> bool:
    """Whether a line is a filled, upright rectangle that is white or fills the page."""
    if paint not in ("white", "fill"):
        return False
    moves = np.diff(line)
    if len(np.unique(line)) != 4 or np.abs(moves.real * moves.imag).max() > 1e-6:
        return False
    fills_page = np.ptp(line.real) > 0.98 * page.real and np.ptp(line.imag) > 0.98 * page.imag
    return paint == "white" or bool(fills_page)


class _Walk:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._visits = tree, 0
        self.outlines = Outlines()
        self.paints: list[str] = []
        """For each stroke. One of several in a shape is an "outline", and no backdrop."""
        self.skipped: Counter[str] = Counter()
        box = shapes.view_box(tree.root)
        to_mm = (1 / PX_PER_MM + 0j, 1j / PX_PER_MM, 0j)
        self.page = 0j
        """The size of what the page shows, in mm."""
        if tree.shows_copies:
            self._weigh(tree.root, {}, 0)
        self._visit(tree.root, _Context(to_mm, box[1] if box else 1000 + 1000j, {}, 0))

    def _weigh(
        self, element: Element, known: dict[int, tuple[int, int]], depth: int
    ) -> tuple[int, int]:
        """Refuse copies of copies that come to too many elements or points, without making them."""
        if id(element) not in known:
            known[id(element)] = 1, 0  # as it counts if it uses itself, which the walk refuses
            given = element.attributes
            inside = element.children if element.tag in (*_GROUPS, "svg", "symbol") else []
            if element.tag == "use" and (target := self._tree.by_id.get(_link(element)[1:])):
                inside = [target]
            inside = [child for child in inside if child.tag != "symbol" or element.tag == "use"]
            weights = [
                self._weigh(child, known, depth + 1) for child in inside if depth < MAX_DEPTH
            ]
            own = least_points(given.get("d", given.get("points", "")).encode())
            known[id(element)] = 1 + sum(n for n, _ in weights), own + sum(n for _, n in weights)
            check_elements(known[id(element)][0])
            check_points(known[id(element)][1])
        return known[id(element)]

    def _visit(self, element: Element, outer: _Context, user: Element | None = None) -> None:
        self._visits += 1
        check_elements(self._visits)
        try:
            inner, children = self._enter(element, outer, user or element)
        except GearartError as error:
            raise GearartError(f"line {element.line}, <{element.tag}>: {error}") from None
        for child in children:
            self._visit(child, inner, element if element.tag == "use" else None)

    def _enter(
        self, element: Element, outer: _Context, user: Element
    ) -> tuple[_Context, list[Element]]:
        """Draw a shape, or give what is inside anything else. `user` is its `use`, or itself."""
        tag, own = element.tag, self._tree.sheet.style(element.tag, element.attributes)
        if own.get("display") == "none" or ("opacity" in own and is_nothing(own["opacity"])):
            return outer, []
        if outer.depth > MAX_DEPTH:
            raise GearartError(f"is over {MAX_DEPTH} levels deep, or uses itself; ungroup it")
        frame, view, style = outer.frame, outer.view, outer.style
        if own:
            style = style | {name: own[name] for name in own.keys() & INHERITED}
        is_viewport = tag == "svg" or (tag == "symbol" and user is not element)
        is_drawn = is_viewport or tag in shapes.SHAPES or tag in (*_GROUPS, "use")
        if is_drawn and "transform" in own:
            frame = shapes.composed(frame, shapes.transform(own, view))
        children = element.children if is_viewport or tag in _GROUPS else []

        if tag in shapes.SHAPES and style.get("visibility") not in ("hidden", "collapse"):
            self.outlines.add(shapes.path_data(element, view), frame)
            paint, count = (
                paint_of(style, tag != "line"),
                self.outlines.stroke_count - len(self.paints),
            )
            self.paints += ["outline" if paint and count > 1 else paint] * count
        elif tag == "switch":
            children = [c for c in children if c.tag and "requiredExtensions" not in c.attributes][
                :1
            ]
        elif tag in _NOT_LINES:
            self.skipped[tag] += 1
        elif tag == "use":
            frame = shapes.composed(frame, (1, 1j, _corner(element, view)))
            children = [self._target(element)]
        elif is_viewport:
            corner = _corner(element, view) if outer.depth else 0j
            inside, view = shapes.viewport(element, corner, _size(element, user, outer))
            frame = shapes.composed(frame, inside)
            self.page = self.page or complex(abs(frame[0]) * view.real, abs(frame[1]) * view.imag)
        return _Context(frame, view, style, outer.depth + 1), children

    def _target(self, use: Element) -> Element:
        link = _link(use)
        if not link.startswith("#") or link[1:] not in self._tree.by_id:
            raise GearartError(f"{show(link)} is not in this file; unlink or remove the copy")
        return self._tree.by_id[link[1:]]


def _link(use: Element) -> str:
    return next((use.attributes[name] for name in _HREFS if name in use.attributes), "")


def _corner(element: Element, view: complex) -> complex:
    return complex(shapes.length(element, "x", view), shapes.length(element, "y", view))


def _size(element: Element, user: Element, outer: _Context) -> complex:
    """The box that a viewport fills. A page that states one side keeps its viewBox's shape."""
    view = outer.view
    width, height = (
        shapes.length(user, side, view, shapes.length(element, side, view, -1))
        for side in ("width", "height")
    )
    scale = 1 if outer.depth else max(width / view.real, height / view.imag)
    scale = scale if scale > 0 else 1
    return complex(
        width if width > 0 else scale * view.real, height if height > 0 else scale * view.imag
    )
