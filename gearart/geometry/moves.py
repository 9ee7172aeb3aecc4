"""Moves: each takes a curve and gives one. In them, `s` runs from 0 to 1 over the curve's time.

A move must raise `turns` to cover the motion that it adds, and pass on any corners. It keeps
closure and symmetry only where whole numbers prove them, which `Speeds` does.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from gearart.errors import GearartError, LimitError
from .curve import (
    MAX_POINTS,
    Curve,
    Points,
    Reals,
    Speeds,
    checked_turns,
    corners_within,
    drawn_only,
    is_within,
    knots,
    places_within,
    scattered,
    stretches,
    union,
    united,
)
from .routes import Route

MAX_BENT_TURNS = 50_000
"""Most turns of a curve that is bent onto a shape with corners."""
_SMALLER = "give a smaller number, or a shorter figure"
_PROBES = scattered(32)


def repeat(curve: Curve, times: int) -> Curve:
    if not curve.closed:
        first, last = curve.at(curve.span)
        raise GearartError(
            f"the curve does not close, so it cannot repeat: it ends {abs(last - first):.3g} mm "
            f"from its start at {first.real:.4g}mm,{first.imag:.4g}mm; close it exactly, and put "
            "repeat before any move that opens it"
        )
    start, period = curve.span[0], curve.span[1] - curve.span[0]
    span, known = (start, start + times * period), _speeds(curve)
    turns = checked_turns(times * max(1, curve.turns), "", _SMALLER)
    check_corners(times * (len(knots(curve)) + len(stretches(curve))))
    laps, ends_up = period * np.arange(times), stretches(curve)[-1, 1] < curve.span[1]

    def tiled(moments: Reals | None) -> Reals | None:
        return None if moments is None else np.concatenate(np.add.outer(laps, moments)).clip(*span)

    def joined(spans: Reals | None) -> Reals | None:
        every = tiled(spans)
        return None if every is None else united(every, 4 * np.spacing(np.abs(span).max()))

    def path(at: Reals) -> Points:
        return curve.path(within_lap(curve.span, at, ends_up))

    has_seam = curve.corners is not None or curve.symmetry is None
    corners = corners_within(span, tiled(knots(curve)[:-1])) if has_seam else None
    repeated = replace(curve, path=path, span=span, turns=turns, corners=corners)
    repeated = replace(
        repeated, laps=curve.laps and times * curve.laps, far_side=joined(curve.far_side)
    )
    if known:
        repeated = replace(repeated, speeds=Speeds(times * known.first, times * known.step))
    down = joined(curve.pen_down)
    return repeated if down is None else drawn_only(repeated, down)


def turn(curve: Curve, turns: Fraction) -> Curve:
    known, rate = _speeds(curve), 1j * math.tau * float(turns)
    speeds = Speeds(known.first + int(turns), known.step) if known and not turns % 1 else None
    return _mapped(curve, lambda z, s: z * np.exp(rate * s), abs(float(turns)), speeds)


def feed(curve: Curve, by: complex) -> Curve:
    if not by:
        return curve
    return _mapped(curve, lambda z, s: z + (s - 0.5) * by, 0, None, is_straight=True)


def grow(curve: Curve, first: float, last: float) -> Curve:
    if first == last:
        return stretch(curve, first, last)
    return _mapped(curve, lambda z, s: z * (first + (last - first) * s), 1, None)


def stretch(curve: Curve, x: float, y: float) -> Curve:
    if speeds := _speeds(curve):  # a mirror reverses each rotor, and a stretch adds its reverse
        first, step = speeds
        speeds = Speeds(
            first if x == y else -first, step if abs(x) == abs(y) else math.gcd(step, 2 * first)
        )
    stretched = _mapped(
        curve, lambda z, s: x * z.real + 1j * y * z.imag, 0, speeds, is_straight=True
    )
    if abs(x) == abs(y):
        return replace(stretched, symmetry=curve.symmetry, lobes=curve.lobes, laps=curve.laps)
    return stretched


def add(curve: Curve, other: Curve) -> Curve:
    """Both run from start to end in the same time. The pen is down while both have it down."""
    speeds, own, theirs = None, _speeds(curve), _speeds(other)
    if own and theirs:
        speeds = Speeds(own.first, math.gcd(own.step, theirs.step, own.first - theirs.first))

    def in_own_time(moments: Reals) -> Reals:
        return np.interp(moments, other.span, curve.span)

    if other.pen_down is not None:
        down = in_own_time(other.pen_down)
        edges = union(stretches(curve), down)
        middles = (edges[:-1] + edges[1:]) / 2
        both = is_within(stretches(curve), middles) & is_within(down, middles)
        if not both.any():
            raise GearartError("the two never have their pens down together; add another")
        curve = replace(curve, pen_down=np.column_stack([edges[:-1], edges[1:]])[both])
    start, length = other.span[0], other.span[1] - other.span[0]
    return _mapped(
        replace(
            curve,
            symmetry=curve.symmetry if _is_explained(other) else None,
            has_fast_swings=curve.has_fast_swings or other.has_fast_swings,
        ),
        lambda z, s: z + other.path(start + length * s),
        max(0, other.turns - curve.turns),
        speeds,
        None if other.corners is None else in_own_time(other.corners),
        is_straight=other.is_polyline,
    )


def travel(curve: Curve, route: Route) -> Curve:
    def carried(z: Points, s: Reals) -> Points:
        points, normals = route.at(s * route.length)
        return points - 1j * normals * z

    known = _speeds(curve) if route.closed else None
    speeds = known and Speeds(1, math.gcd(known.first, known.step, route.order))
    corners = np.interp(route.corners, (0, route.length), curve.span) if route.order else None
    carried_curve = _mapped(curve, carried, route.turns + 1, speeds, corners)
    # The repeats and the shape set its order, whatever symmetry the figure itself has.
    return (
        replace(carried_curve, symmetry=speeds.order)
        if speeds and speeds.order != 1
        else carried_curve
    )


def bend(curve: Curve, route: Route) -> Curve:
    """x runs the way that leaves the normal on its left, so that nothing is mirrored."""
    middle = 0 if route.closed else route.length / 2

    def along(z: Points) -> Reals:
        return middle + route.side * z.real

    def wrapped(z: Points, s: Reals) -> Points:
        points, normals = route.at(along(z))
        return points + z.imag * normals

    (start, end), step = curve.span, 1 / (16 * max(1, curve.turns))
    times = start + (end - start) * (scattered(1024) * (1 - step) + [[0], [step]])
    speed = np.abs(np.diff(curve.path(times).real, axis=0)).max() / step
    corners = _crossings(curve, lambda at: along(curve.path(at)), route) if route.order else None
    return distorted(curve, wrapped, curve.turns + speed / route.length * route.turns, corners)


def distorted(
    curve: Curve,
    place: Callable[[Points, Reals], Points],
    more_turns: float,
    corners: Reals | None = None,
    is_straight: bool = False,
) -> Curve:
    """`place` takes z and s. It leaves a closed curve closed, but with no known symmetry."""
    known = _speeds(curve)
    speeds = known and Speeds(0, known.passes)
    return _mapped(replace(curve, symmetry=None), place, more_turns, speeds, corners, is_straight)


def within_limits(curves: Iterable[Curve]) -> Iterator[Curve]:
    """The curves, as they are made, until together they are past a limit."""
    turns = corners = 0.0
    for curve in curves:
        turns = checked_turns(turns + curve.turns, "", _SMALLER)
        check_corners(corners := corners + (0 if curve.corners is None else len(curve.corners)))
        yield curve


def within_lap(span: tuple[float, float], times: Reals, ahead: bool = False) -> Reals:
    """Times of a repeated curve as times of the curve itself.

    The moment between two laps is the end of one, or with `ahead` the start of the next.
    """
    start, period = span[0], span[1] - span[0]
    laps = np.floor((times - start) / period + (1e-10 if ahead else -1e-10))
    return np.asarray((times - period * np.maximum(0, laps)).clip(*span))


def _mapped(
    curve: Curve,
    place: Callable[[Points, Reals], Points],
    more_turns: float,
    speeds: Speeds | None,
    corners: Reals | None = None,
    is_straight: bool = False,
) -> Curve:
    """`place` takes z and s. The result is closed if it has `speeds`, and open if not."""
    start, length = curve.span[0], curve.span[1] - curve.span[0]
    result = replace(
        curve,
        path=lambda times: place(curve.path(times), (times - start) / length),
        turns=checked_turns(curve.turns + more_turns, "", _SMALLER),
        closed=speeds is not None,
        laps=None,
        lobes=None,
        symmetry=speeds.order if speeds and _is_explained(curve) else None,
        corners=corners_within(curve.span, curve.corners, corners),
        is_polyline=curve.is_polyline and is_straight,
        speeds=speeds,
    )
    return result if curve.pen_down is None else drawn_only(result, curve.pen_down)


def _is_explained(curve: Curve) -> bool:
    """Whether its symmetry is known, and its speeds account for it. A figure of eight has more."""
    return (speeds := _speeds(curve)) is not None and speeds.order == curve.symmetry


def _speeds(curve: Curve) -> Speeds | None:
    """None for an open curve.

    A kind gives an order n. The curve itself then shows which of the n turns it makes in an nth of
    its time, and whether that turn is about the origin.
    """
    if not curve.closed or curve.speeds:
        return curve.speeds if curve.closed else None
    if curve.symmetry is None:
        return Speeds(0, 1)
    step = 0 if curve.symmetry == "continuous" else curve.symmetry
    parts = step or 8 * math.ceil(curve.turns + 1)
    shares = _PROBES * (1 - 1 / parts) + [[0], [1 / parts]]
    now, later = curve.path(np.interp(shares, (0, 1), curve.span))
    first = round(cmath.phase(np.vdot(now, later)) * parts / math.tau)
    error = np.abs(later - now * cmath.rect(1, math.tau * first / parts)).max()
    return Speeds(first, step) if error <= 1e-8 * np.abs(now).max() else Speeds(0, 1)


def _crossings(curve: Curve, along: Callable[[Reals], Reals], route: Route) -> Reals:
    """The times at which the length `along` a route passes one of its corners or ends."""
    turns = checked_turns(curve.turns, "", "bend it onto a circle, or shorten it", MAX_BENT_TURNS)
    times = union(np.linspace(*curve.span, 2 + int(32 * turns)), knots(curve), stretches(curve))
    # Where it turns back, it may just pass a corner between two samples.
    rises = np.diff(along(times))
    tips = np.flatnonzero(rises[1:] * rises[:-1] < 0)
    near = np.linspace(times[tips], times[tips + 2], 17)
    times = union(
        times, near[(along(near) * np.sign(rises[tips])).argmax(axis=0), range(len(tips))]
    )
    marks = union(route.corners, np.array([0] if route.closed else [0, route.length]))
    lengths = along(times)
    laps = np.floor(lengths / route.length) * route.closed
    check_corners(np.abs(np.diff(laps)).sum())
    passed = laps.astype(np.intp) * len(marks) + np.searchsorted(
        marks, lengths - laps * route.length
    )
    counts = np.abs(np.diff(passed))
    check_corners(counts.sum())
    slots = np.repeat(np.arange(len(counts)), counts)
    lap, index = np.divmod(
        np.minimum(passed[:-1], passed[1:])[slots] + places_within(counts), len(marks)
    )
    goals = lap * route.length + marks[index]
    low, high = times[slots], times[slots + 1]
    short, over = lengths[slots] - goals, lengths[slots + 1] - goals
    for _ in range(4):  # by false position; the flattener copes with what error is left
        middle = low - (high - low) * short / np.where(over == short, 1, over - short)
        misses = along(middle) - goals
        is_past = misses * over > 0
        low, short = np.where(is_past, low, middle), np.where(is_past, short, misses)
        high, over = np.where(is_past, middle, high), np.where(is_past, misses, over)
    return np.asarray(middle)


def check_corners(corners: float, remedy: str = _SMALLER) -> None:
    if corners > MAX_POINTS:
        problem = f"gives {corners:,.0f} corners or more, and the limit is {MAX_POINTS:,} points"
        raise LimitError(f"{problem}; {remedy}")
