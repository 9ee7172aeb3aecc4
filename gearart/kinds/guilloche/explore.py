"""Random rosettes and borders, and variations of their strands."""

import math
from collections.abc import Collection
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from gearart.formats.shapes import Circle, Drawn, Polygon, Shape, route_of
from gearart.kinds.proposals import ExploreRequest, Values, between, log_between
from .bands import Band, Envelope
from .machine import Guilloche
from .presets import envelope, inner_radius, lobes_for, nest, outermost, usual_width

_MESH = 2.0, 3.0  # mm along the middle of a band, from one strand to the next


def propose(request: ExploreRequest) -> Values:
    """A held preset says what sort of pattern to propose."""
    return _pattern(request) | {"preset": request.held.get("preset")}


def _pattern(request: ExploreRequest) -> Values:
    """Bands nest to the center of a round base. On any other they make a border."""
    rng, held, symmetry, room = request
    base = Guilloche(base=held.get("base")).base
    if held.get("preset"):
        base = Guilloche(preset=held["preset"], base=base).base
        if held["preset"] == "background":
            return _background(rng, Guilloche(preset="background", base=base))
    order = symmetry or rng.choice([5, 6, 6, 7, 8, 8, 9, 10, 12])
    sized: Values = {} if base else {"fit": True}
    if not base:
        is_polygon = 3 <= order <= 8 and rng.random() < 0.25
        base = Polygon(sides=order, diameter=180) if is_polygon else Circle(diameter=180)
    route = route_of(base)
    is_frame = route.first_corner or not route.closed or isinstance(base, Drawn)
    if is_frame or held.get("preset") == "border":
        width = usual_width(base) * between(rng, 0.8, 1.6)
        top, order = outermost(base) * width, lobes_for(base, width * between(rng, 0.9, 2.2))
        levels = _levels(rng, rng.randint(1, 3), top, top - width, order, [1])
    else:
        order *= 1 if not route.order or order % route.order == 0 else route.order
        depth = inner_radius(base) * between(rng, 0.82, 0.93)
        levels = _levels(rng, rng.randint(2, 4), 0, -depth, order, [1, 1, 2, 2, 3])
    if held.get("outer") or held.get("inner"):
        own = Guilloche(base=base, outer=held.get("outer"), inner=held.get("inner")).with_defaults()
        levels, sized = [level for level in (own.outer, own.inner) if level], {}
    pairs = pairwise(levels)
    return (
        nest(levels[0], [_band(rng, base, *pair, order, room) for pair in pairs])
        | sized
        | {"base": base}
    )


def _levels(
    rng: Random, count: int, top: float, bottom: float, order: int, times: list[int]
) -> list[Envelope]:
    """Envelopes that never cross. Those near the center have fewer lobes."""
    shares = [rng.uniform(0.45, 1) for _ in range(count)]
    widths = [(top - bottom) * share / sum(shares) for share in shares]
    levels = []
    for index, depth in enumerate(accumulate(widths, initial=0.0)):
        reach = min(widths[max(0, index - 1) : index + 1]) * rng.uniform(0.16, 0.34)
        lobes = order * (rng.choice(times) if index < 2 and order < 9 else 1)
        reach = min(reach, 130 / lobes) if times[1:] else reach  # or they would be spikes
        reach *= 0.3 if index == count and times[1:] else 1
        terms = [(rng.choice([1, -1]) * reach, lobes)]
        if index < count - 1 and times[1:] and rng.random() < 0.4:
            terms.append((rng.choice([1, -1]) * reach / 3, lobes * rng.choice([2, 3])))
        inward = sum(abs(size) for size, _ in terms) * ((index == count) - (index == 0))
        levels.append(envelope(1, top - depth + inward, *terms))
    return levels


def _band(
    rng: Random, base: Shape, outer: Envelope, inner: Envelope, order: int, room: float
) -> Band:
    route, width = route_of(base), max(1, abs(outer.offset - inner.offset))
    length = route.length + math.pi * (outer.offset + inner.offset) * route.closed
    cells = order * max(1, round(length * room / rng.uniform(*_MESH) / order))
    laps = max(2, round(cells * width * log_between(rng, 0.8, 2.6) / max(length, width)))
    if not route.closed or route.first_corner:
        return Band(inner, order * max(1, round(cells / laps / order)), laps + laps % 2)
    waves = Fraction(cells, laps)
    wave = rng.choice(["sine"] * 6 + ["scalloped", "spiked", "pointed", "1@1,0.2@3"])
    return Band(inner, waves, laps // waves.denominator, wave)


def _background(rng: Random, machine: Guilloche) -> Values:
    own, times, strands = machine.with_defaults(), rng.choice([1, 2, 3]), rng.randint(3, 9)
    assert own.outer
    wave = rng.choice(["sine", "sine", "scalloped", "square", "1@1,0.3@3"])
    rows = [Band(band.inner, band.waves * times, strands, wave) for band in own.all_bands]
    return nest(own.outer, rows)


def vary(machine: Guilloche, rng: Random, leap: int, held: Collection[str]) -> Guilloche:
    """The machine with more or fewer strands in its first band."""
    if "strands" in held or not machine.strands:
        return machine
    return machine.replace(strands=max(1, machine.strands + max(-2, min(2, leap))))
