"""Whole patterns, in proportion to their base. Every number here was chosen by eye."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from gearart.errors import GearartError
from gearart.formats.shapes import Circle, Drawn, Line, Shape, route_of
from gearart.geometry.curve import Points, width_of
from gearart.kinds.proposals import Values
from .bands import Band, Envelope, Lobes

USUAL_BASE = Circle(diameter=140)
ROSETTE_BASE = Circle(diameter=190)
_MESH = 2.0  # mm along the base, from one strand to the next


def envelope(unit: float, offset: float, *lobes: tuple[float, int]) -> Envelope:
    """Lengths count in `unit`. A negative depth puts a trough at the start."""
    terms = [
        Lobes(depth=_tidy(abs(depth) * unit), count=count, phase=180 * (depth < 0))
        for depth, count in lobes
    ]
    return Envelope(offset=_tidy(offset * unit), lobes=terms)


def _tidy(length: float) -> float:
    return round(length, 2) if abs(length) > 1 else float(f"{length:.2g}")


def nest(outer: Envelope, bands: Sequence[Band]) -> Values:
    return {"outer": outer, **bands[0].param_values(), "bands": bands[1:]}


def outline_of(base: Shape) -> Points:
    route = route_of(base)
    return route.at(np.linspace(0, route.length, 1025))[0]


def inner_radius(base: Shape) -> float:
    """About how far a closed shape's edge is from its middle, where it is nearest."""
    points = outline_of(base)[:-1]
    return float(np.abs(points - points.mean()).min())


def lobes_for(base: Shape, size: float, inset: float = 0) -> int:
    """About how many lobes of this size go round, such that the base keeps its symmetry."""
    route = route_of(base)
    length = route.length - math.tau * inset * route.closed
    if route.first_corner:
        level = 2 * route.first_corner - math.pi / 2 * inset
        return 2 * sum(max(1, round(side / size)) for side in (level, length / 2 - level))
    step = route.order if 1 < route.order <= 24 else 2 if route.closed else 1
    return step * max(1, round(length / size / step))


def usual_width(base: Shape) -> float:
    """Of a band that leaves the base its shape."""
    points, route = outline_of(base), route_of(base)
    if not route.closed:
        return width_of(points) / 8 / max(1, route.turns)
    side = float(min(np.ptp(points.real), np.ptp(points.imag)))
    return side / (20 if isinstance(base, Drawn) else 10)


def outermost(base: Shape) -> float:
    """Where a band starts, as a share of its width. An outline may have no room inside."""
    return 0.5 if not route_of(base).closed else 1 if isinstance(base, Drawn) else 0


def _in_step(count: int, waves: int) -> int:
    """The divisor or multiple of `waves` that is nearest to `count`."""
    options = [n for n in range(1, min(waves, 10_000) + 1) if not waves % n]
    options += range(waves, 2 * count, waves)
    return min(options, key=lambda n: abs(math.log(n / count)))


def plain_band(base: Shape, given: Mapping[str, Any]) -> Values:
    """What one band lacks."""
    outer, inner, width = given.get("outer"), given.get("inner"), usual_width(base)
    if not (outer or inner):
        count, top = lobes_for(base, 1.5 * width, width / 2), outermost(base)
        count = _in_step(count, given["waves"].numerator) if "waves" in given else count
        outer, inner = (
            envelope(width, top - at, (way, count)) for at, way in ((0.1, 0.1), (0.9, -0.1))
        )
        waves = Fraction(count)
    else:
        outer = outer or envelope(1, inner.offset + width if inner.offset >= 0 else 0)  # type: ignore[union-attr]
        inner = inner or envelope(1, 0 if outer.offset > 0 else outer.offset - width)
        size = max(abs(outer.offset - inner.offset), width / 8)
        step = math.gcd(*(lobes.count for lobes in (*outer.terms, *inner.terms))) or 1
        waves = Fraction(step * max(1, round(lobes_for(base, 1.3 * size) / step)))
    waves = given.get("waves", waves)
    mesh = _MESH * (2 if given.get("wave") == "looped" else 1)  # a loop passes each place thrice
    strands = round(route_of(base).length / waves.numerator / mesh / 2)
    return {"outer": outer, "inner": inner, "waves": waves, "strands": 2 * min(max(1, strands), 8)}


def rosette(base: Shape) -> Values:
    route = route_of(base)
    if not route.closed:
        raise GearartError(
            f"{base.label} is open, and a rosette needs a closed shape; give one", "base"
        )
    unit = inner_radius(base) / 95
    n = route.order * max(1, round(6 / route.order)) if 2 < route.order <= 12 else 6
    n = 8 if route.first_corner else n
    few = partial(_strands, min(unit, 1.5))
    cells, laps = n * few(24), few(14)
    bands = [
        Band(envelope(unit, -35, (4, 2 * n)), 4 * n, few(10)),
        Band(envelope(unit, -39, (4, 2 * n)), (12 if unit > 0.6 else 6) * n, 2),
        Band(envelope(unit, -70, (-6, n)), Fraction(cells, laps), math.gcd(cells, laps)),
        Band(envelope(unit, -89), n, few(8)),
    ]
    return nest(envelope(unit, -8, (6, 2 * n), (2, 6 * n)), bands)


def _strands(scale: float, usual: int) -> int:
    """An even number, which keeps the mesh about as fine at any size."""
    return 2 * max(1, round(scale * usual / 2))


def border(base: Shape) -> Values:
    width, top = usual_width(base) * (2 if isinstance(base, Drawn) else 1), outermost(base)
    n = lobes_for(base, 1.15 * width, (0.5 - top) * width)
    rope = (4 if width > 12 else 2) * n
    bands = [
        Band(envelope(width, top - 0.22, (0.07, n)), rope, 2),
        Band(envelope(width, top - 0.76, (-0.06, n)), n, _strands(min(width, 40) / 19, 8)),
        Band(envelope(width, top - 0.92), rope // 2, 4),
        Band(envelope(width, top - 0.98)),
    ]
    return nest(envelope(width, top - 0.07, (0.07, n)), bands) | {"edges": True}


def background(base: Shape) -> Values:
    """Rows along a line, which fill the rectangle."""
    if not route_of(base).first_corner:
        problem = f"a background fills a rectangle, and {base.label} is none"
        raise GearartError(f"{problem}; give margin or rect:WxH, and --clip for any shape", "base")
    points = outline_of(base)
    width, height = float(np.ptp(points.real)), float(np.ptp(points.imag))
    size = max(min(width, height) / 12, height / 200)
    rows, n = max(2, round(height / size)), max(1, round(width / size / 2))
    row = math.floor(100 * height) / 100 / rows
    lobes = [[((-1) ** k * 0.3, n)] if 0 < k < rows else [] for k in range(rows + 1)]
    outer, *inner = (envelope(row, rows / 2 - k, *own) for k, own in enumerate(lobes))
    return nest(outer, [Band(own, n, 8) for own in inner]) | {
        "base": Line(length=math.floor(100 * width) / 100)
    }


PRESETS: dict[str, Callable[[Shape], Values]] = {
    "rosette": rosette,
    "border": border,
    "background": background,
}
