"""The geometry in an element's attributes: its outline as path data, and its frame."""

import re
from functools import lru_cache
from typing import NamedTuple

import svgelements

from gearart.errors import GearartError, show
from gearart.params.units import PX_PER_MM
from .outlines import MEND, NUMBER, Affine
from .styles import Style
from .tree import Element

SHAPES = frozenset(("path", "line", "polyline", "polygon", "rect", "circle", "ellipse"))
USUAL_FONT_SIZE = 16
_PX = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "rem": USUAL_FONT_SIZE}
_PX_PER_UNIT = {**_PX, "mm": PX_PER_MM, "cm": 10 * PX_PER_MM, "q": PX_PER_MM / 4}
_EMS = {"em": 1, "ex": 0.5, "ch": 0.5}
_LENGTH = re.compile(rf"\s*({NUMBER})\s*(%|[a-z]*)\s*")
_STEP = r"(?:matrix|translate[XY]?|scale[XY]?|rotate|skew[XY])\s*\((?:[-+\d.,\se]|deg|rad|turn)+\)"
_TRANSFORM = re.compile(rf"(?:[\s,]*{_STEP})*[\s,]*", re.IGNORECASE)
_SIDES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
_ACROSS, _DOWN = ("x", "x1", "x2", "cx", "rx", "width"), ("y", "y1", "y2", "cy", "ry", "height")


class Ruler(NamedTuple):
    """What relative lengths refer to, in user units."""

    view: complex
    """The viewport's width and height, for percentages."""
    font_size: float

    def length(self, given: Style, name: str, default: float = 0) -> float:
        """An attribute or a property, in user units."""
        text = given.get(name, "auto")
        try:
            return float(text)
        except ValueError:
            if text.strip() in ("auto", ""):
                return default
        if not is_length(text):
            raise GearartError(f"{name}={show(text)} is not a length; write it as 12, 12px or 12mm")
        number, unit = _LENGTH.findall(text.lower())[0]
        if unit in _EMS:
            return float(number) * _EMS[unit] * self.font_size
        view = self.view
        whole = view.real if name in _ACROSS else view.imag if name in _DOWN else abs(view) / 2**0.5
        return float(number) * _PX_PER_UNIT.get(unit, whole / 100)

    def with_font(self, style: Style) -> "Ruler":
        """The ruler of an element that may set its font size."""
        if not is_length(size := style.get("font-size", "")):
            return self
        of_font = Ruler(self.font_size * (1 + 1j), self.font_size)  # percentages too are of that
        return self._replace(font_size=of_font.length({"x": size}, "x"))


def is_length(text: str) -> bool:
    match = _LENGTH.fullmatch(text.lower())
    return bool(match and match[2] in (*_PX_PER_UNIT, *_EMS, "%"))


def path_data(tag: str, given: Style, ruler: Ruler) -> str:
    """The outline of one of `SHAPES`, from its attributes and properties."""

    def lengths(*names: str) -> list[float]:
        return [ruler.length(given, name) for name in names]

    match tag:
        case "path":
            data = given.get("d", "")
            return "" if data.strip() == "none" else data
        case "line":
            return "M{} {} {} {}".format(*lengths("x1", "y1", "x2", "y2"))
        case "polyline" | "polygon":
            points = given.get("points", "").strip()
            return f"M{points}{'Z' if tag == 'polygon' else ''}" if points else ""
        case "rect":
            x, y, width, height = lengths("x", "y", "width", "height")
            across, down = _radii(given, ruler)
            return _box(x, y, width, height, min(across, width / 2), min(down, height / 2))
        case _:
            x, y, radius = lengths("cx", "cy", "r")
            across, down = (radius, radius) if tag == "circle" else _radii(given, ruler)
            return _box(x - across, y - down, 2 * across, 2 * down, across, down)


def _radii(given: Style, ruler: Ruler) -> tuple[float, float]:
    down = ruler.length(given, "ry", ruler.length(given, "rx"))
    return ruler.length(given, "rx", down), down


def _box(x: float, y: float, width: float, height: float, across: float, down: float) -> str:
    """A rectangle with rounded corners, which at most is an ellipse."""
    if width <= 0 or height <= 0:
        return ""
    right, bottom = x + width, y + height
    if across <= 0 or down <= 0:
        return f"M{x} {y}H{right}V{bottom}H{x}Z"
    arc = f"A{across} {down} 0 0 1 "
    return (
        f"M{x + across} {y}H{right - across}{arc}{right} {y + down}"
        f"V{bottom - down}{arc}{right - across} {bottom}H{x + across}{arc}{x} {bottom - down}"
        f"V{y + down}{arc}{x + across} {y}"
    )


def view_box(element: Element) -> tuple[complex, complex] | None:
    """The corner and the size of an element's `viewBox`."""
    if not (text := element.attrib.get("viewBox", "").strip()):
        return None
    numbers = [float(word) for word in re.findall(NUMBER, text)]
    if len(numbers) != 4 or min(numbers[2:]) <= 0:
        raise GearartError(f"viewBox={show(text)} is no box; give x, y, a width and a height")
    return complex(*numbers[:2]), complex(*numbers[2:])


def viewport(element: Element, corner: complex, size: complex) -> tuple[Affine, complex]:
    """The frame inside an `svg` or a `symbol` that is shown in a box, and its own size."""
    if (box := view_box(element)) is None:
        return (1, 1j, corner), size
    sides = (part for z in (corner, size, *box) for part in (z.real, z.imag))
    fitting = element.attrib.get("preserveAspectRatio")
    return parsed(svgelements.Viewbox.viewbox_transform(*sides, fitting)), box[1]


def transform(style: Style, ruler: Ruler) -> Affine:
    """An element's own transform, about its origin."""
    frame = parsed(style["transform"].replace("px", ""))
    if not (words := style.get("transform-origin", "").split()[:2]):
        return frame
    if (box := style.get("transform-box", "view-box")) != "view-box":
        problem = f"transform-box {show(box)} is not read"
        raise GearartError(f"{problem}; save the file with plain transforms")
    x, y = (*words, "center")[:2]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    place = {"x": _SIDES.get(x, x), "y": _SIDES.get(y, y)}
    origin = complex(ruler.length(place, "x"), ruler.length(place, "y"))
    return composed(composed((1, 1j, origin), frame), (1, 1j, -origin))


@lru_cache(maxsize=4096)
def parsed(text: str) -> Affine:
    try:
        if text.strip() != "none" and not _TRANSFORM.fullmatch(text):
            raise ValueError
        m = svgelements.Matrix(text, ppi=96)
        return complex(m.a, m.b), complex(m.c, m.d), complex(m.e, m.f)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise GearartError(f"{show(text)} is not a transform; {MEND}") from None


def composed(outer: Affine, inner: Affine) -> Affine:
    across, down, origin = (z.real * outer[0] + z.imag * outer[1] for z in inner)
    return across, down, origin + outer[2]
