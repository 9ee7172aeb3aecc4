"""The shapes that a figure can be clipped to."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError, show, suggest
from gearart.params.values import Length, Value, Whole
from .page import PageSize

_SIZE = Length(0.01)
_FORMS: dict[str, tuple[Value[Any], ...]] = {
    "circle": (_SIZE,),
    "ring": (_SIZE, _SIZE),
    "rect": (PageSize(),),
    "ellipse": (PageSize(),),
    "polygon": (Whole(3, 1000), _SIZE),
    "margin": (),
}
_WKT = re.compile(r"(multi)?polygon\s*\(", re.IGNORECASE)
_OUTSIDE = "outside:"


class Window(NamedTuple):
    """A clip on the page, in mm from its center with y up."""

    region: BaseGeometry
    keeps_inside: bool


class Clip(str):
    """The text of a clip, as in `circle:12cm`, together with what it means."""

    keeps_inside: bool
    shape: str
    sizes: list[Any]
    """The numbers after the shape's name. For WKT, it is the polygon."""

    @property
    def is_margin(self) -> bool:
        """Whether it takes its size from the page, and so does not move or scale."""
        return self.shape == "margin"

    def window(self, center: complex, zoom: float, tolerance: float) -> Window:
        """A clip other than the margin, about `center`, with both then scaled by `zoom`."""
        shift = np.array([center.real, center.imag])
        region = self._region(tolerance / zoom)
        return Window(shapely.transform(region, lambda xy: (xy + shift) * zoom), self.keeps_inside)

    def _region(self, tolerance: float) -> BaseGeometry:
        match self.shape, self.sizes:
            case "rect", [(width, height)]:
                return shapely.Polygon(shapely.box(-width / 2, -height / 2, width / 2, height / 2))
            case "ellipse", [(width, height)]:
                return _ellipse(width, height, tolerance)
            case "polygon", [sides, outer]:
                return _polygon(outer, outer, sides)
            case "circle", [outer]:
                return _ellipse(outer, outer, tolerance)
            case "ring", [inner, outer]:
                # A line drawn along the inner circle dips inside it by up to the tolerance.
                inner = max(inner - 2.5 * tolerance, inner / 2)
                hole = _ellipse(inner, inner, tolerance)
                return _ellipse(outer, outer, tolerance).difference(hole)
        return cast(BaseGeometry, self.sizes[0])


class ClipValue(Value[Clip]):
    metavar = "SHAPE"
    expects = (
        "circle:DIAMETER, ring:INNER:OUTER, rect:WxH, ellipse:WxH, polygon:SIDES:DIAMETER, "
        f"margin or a polygon in WKT, as in circle:12cm; {_OUTSIDE} before it keeps the rest"
    )

    def read(self, raw: object) -> Clip:
        if isinstance(raw, Clip):
            return raw
        if not isinstance(raw, str | BaseGeometry):
            self.refuse(raw, "is not a shape")
        text = str(raw).strip().lower()
        shape = text.removeprefix(_OUTSIDE).strip()
        name, *sizes = (word.strip() for word in shape.split(":"))
        if _WKT.match(shape):
            values: list[Any] = [_read_wkt(shape)]
            name, words = "wkt", [values[0].wkt]
        elif name not in _FORMS:
            remedy = suggest(name, _FORMS, f"give {self.expects}")
            raise GearartError(f"{show(raw)} is not a shape; {remedy}")
        elif len(sizes) != len(forms := _FORMS[name]):
            self.refuse(raw, f"does not have the sizes of a {name}")
        else:
            values = [form.read(size) for form, size in zip(forms, sizes, strict=True)]
            words = [name, *(str(form.write(v)) for form, v in zip(forms, values, strict=True))]
        if name == "ring" and values[0] >= values[1]:
            self.refuse(raw, "has no room between its circles")
        clip = Clip(("" if shape == text else _OUTSIDE) + ":".join(words))
        vars(clip).update(keeps_inside=shape == text, shape=name, sizes=values)
        return clip


def nothing_left(clips: Iterable[str | None]) -> GearartError:
    problem = f"{show(next(filter(None, clips), 'hide'))} leaves nothing to draw"
    return GearartError(f"{problem}; give a shape that the line crosses", "clip")


def _ellipse(width: float, height: float, tolerance: float) -> shapely.Polygon:
    """A polygon that encloses the ellipse, within a quarter of the tolerance."""
    sides = 4 * math.ceil(math.pi * math.sqrt(max(width, height) / tolerance) / 4 + 1)
    growth = (1 + 1e-10) / math.cos(math.pi / sides)
    return _polygon(width * growth, height * growth, sides, 0.5)


def _polygon(width: float, height: float, sides: int, shift: float = 0) -> shapely.Polygon:
    """A polygon whose first corner is `shift` of a side past 12 o'clock."""
    angles = (np.arange(sides) + shift) * math.tau / sides
    return shapely.Polygon(np.column_stack([width * np.sin(angles), height * np.cos(angles)]) / 2)


def _read_wkt(text: str) -> BaseGeometry:
    with np.errstate(all="ignore"):
        region = shapely.from_wkt(text, on_invalid="ignore")
    if region is None or region.is_empty:
        problem = "is not a whole, closed polygon"
    elif not region.is_valid:
        problem = f"is not a valid polygon ({shapely.is_valid_reason(region)})"
    elif max(map(abs, region.bounds)) > _SIZE.high:
        problem = "reaches over 100 m from its center"
    else:
        return shapely.force_2d(region)
    raise GearartError(f"{show(text)} {problem}; give one like POLYGON ((0 0, 50 0, 0 50, 0 0))")
