"""What the CSS properties of a shape say about how it shows."""

import re
from collections.abc import Mapping
from functools import lru_cache

from tinycss2.color3 import parse_color

INHERITED = frozenset(
    ("visibility", "color", "fill", "fill-opacity", "marker-start", "marker-mid", "marker-end")
) | {"stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"}
_ZERO = re.compile(r"[0.]+[a-z%]*|rgba\(.*[,/]\s*[0.]+\s*\)|#[0-9a-f]{6}00|none|transparent")
_EFFECTS = {"stroke-dasharray", "marker-start", "marker-mid", "marker-end", "filter", "clip-path"}
_EFFECTS |= {"mask", "opacity", "stroke-opacity"}

Style = Mapping[str, str]


def is_nothing(value: str) -> bool:
    """Whether a paint, a width or an opacity leaves no mark."""
    return bool(_ZERO.fullmatch(value))


def paint_of(style: Style, can_fill: bool) -> str:
    """The property that a shape shows by: "stroke", or else "fill", or neither."""
    stroke = (style.get("stroke", "none"), style.get("stroke-opacity"), style.get("stroke-width"))
    if not any(map(is_nothing, filter(None, stroke))):
        return "stroke"
    return "fill" if can_fill and is_filled(style) else ""


def is_filled(style: Style) -> bool:
    return not any(map(is_nothing, (style.get("fill", "black"), style.get("fill-opacity", "1"))))


def has_effect(style: Style) -> bool:
    """Whether it has dashes, markers or anything else that a pen does not draw."""
    return any(style[name] not in ("none", "1") for name in style.keys() & _EFFECTS)


def color_of(style: Style, paint: str) -> str:
    value = style.get(paint, "black")
    return _as_hex(style.get("color", "black") if value == "currentcolor" else value)


@lru_cache(maxsize=1024)
def _as_hex(color: str) -> str:
    """A gradient or a pattern counts as black."""
    found = parse_color(color[:200])
    channels = found[:3] if isinstance(found, tuple) else (0, 0, 0)
    return "#" + bytes(round(255 * min(max(part, 0), 1)) for part in channels).hex()
