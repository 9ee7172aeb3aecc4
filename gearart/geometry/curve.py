"""A pen's path as a function of time, with what is known exactly about it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gearart.errors import GearartError, LimitError, show
from .families import Arms, Member, Placed

Reals = NDArray[np.float64]
Points = NDArray[np.complex128]
Indices = NDArray[np.intp]
Order = int | Literal["continuous"]

SURVEY = 4096
"""Most samples of one curve for a quick estimate."""
MAX_TURNS = 2_000_000
"""Most turns of a design's fastest parts. Each takes work, even if it leaves no mark."""
MAX_POINTS = 5_000_000
"""Most points of a design."""


class Speeds(NamedTuple):
    """The whole-number speeds of the rotors that would sum to a closed curve.

    Each is `first` plus a multiple of `step`, in turns over the span. A step of 0 is a circle.
    """

    first: int
    step: int

    @property
    def passes(self) -> int:
        """How often the pen runs over the same line."""
        return math.gcd(self.first, self.step) or 1

    @property
    def order(self) -> Order:
        return self.step // self.passes or "continuous"


@dataclass(frozen=True, eq=False)
class Curve:
    """The exact path of a pen, in mm as complex numbers: x to the right, y up.

    `path` takes an array of times within `span`, and gives the pen's place at each.
    `laps`, `lobes` and `symmetry` come from whole numbers. They are None where they do not
    apply, as on a figure that does not close.
    """

    path: Callable[[Reals], Points] = field(repr=False)
    span: tuple[float, float]
    """The first and the last moment."""
    turns: float = field(repr=False)
    """How often the fastest part turns over the span, so that sampling misses none of it."""
    closed: bool = False
    laps: Fraction | None = None
    lobes: int | None = None
    symmetry: Order | None = None
    has_fast_swings: bool = field(default=False, repr=False)
    """Whether the pen may swing far in much less time than `turns` allows for."""
    pen_down: Reals | None = field(default=None, repr=False)
    """If the pen lifts, the first and last moment of each stretch that it draws."""
    far_side: Reals | None = field(default=None, repr=False)
    """If the figure's last pen is kept for a far side, the stretches that lie there."""
    _: KW_ONLY
    corners: Reals | None = field(default=None, repr=False)
    """Rising moments at which a chord must end: corners, and the edges of very fine detail."""
    is_polyline: bool = field(default=False, repr=False)
    """Whether the pen moves straight, at an even speed, from each corner to the next."""
    speeds: Speeds | None = field(default=None, repr=False)
    """What is proved of its passes and, if it is closed, its symmetry. Moves build on that."""
    pen: int | None = field(default=None, repr=False)
    """Which of its figure's pens it asks for, from 0."""

    @property
    def drawn(self) -> tuple[tuple[float, float], ...]:
        """The spans of time that are drawn. Between them, the pen waits at the nearest end."""
        return tuple((start, end) for start, end in stretches(self).tolist())

    def at(self, times: ArrayLike) -> Points:
        """Where the pen is at each of `times`."""
        return self.path(as_times(times))


class TimedLine(NamedTuple):
    """A polyline, with the moment on its curve at which the pen passes each point."""

    points: Points
    times: Reals


def polyline(points: Points, pen: int | None = None) -> Curve:
    """A curve whose time is the length drawn. No point may repeat the last, except in a dot."""
    moves = points[1:] - points[:-1]
    times = np.zeros(len(points))
    np.abs(moves).cumsum(out=times[1:])
    closed = bool(points[0] == points[-1] and times[-1])
    times[-1] = times[-1] or 1
    turning = float(np.abs(np.angle(moves[1:] * moves[:-1].conj())).sum()) if len(moves) > 1 else 0
    return Curve(
        lambda at: np.interp(at, times, points),
        (0.0, float(times[-1])),
        max(1, turning / math.tau / 2),
        closed,
        corners=times[1:-1],
        is_polyline=True,
        pen=pen,
    )


def knots(curve: Curve) -> Reals:
    """The first moment, each corner, and the last moment."""
    corners = () if curve.corners is None else curve.corners
    return np.concatenate([curve.span[:1], corners, curve.span[1:]])


def corners_within(span: tuple[float, float], *moments: Reals | None) -> Reals | None:
    """Any of these moments that are inside the span, in order and once each."""
    if not (given := [own for own in moments if own is not None]):
        return None
    times = union(*given)
    return times[(times > span[0]) & (times < span[1])]


def union(*arrays: np.ndarray) -> np.ndarray:
    """As np.union1d, which imports all of numpy.ma."""
    every = np.sort(np.concatenate([np.ravel(array) for array in arrays]))
    return every[np.diff(every, prepend=-np.inf) > 0]


def as_times(times: ArrayLike) -> Reals:
    try:
        return np.asarray(times, dtype=np.float64)
    except (TypeError, ValueError):
        raise GearartError(f"{show(times)} is not numbers; give one or an array", "times") from None


def checked_turns(turns: Fraction | float, field: str, remedy: str, most: int = MAX_TURNS) -> float:
    """`turns` as a float, unless there are too many to follow."""
    if turns > most:
        count = f"{round(turns):,}" if turns < 10**15 else "over 10^15"
        raise LimitError(
            f"the fastest part would turn {count} times, which takes too many points "
            f"(the limit is {most:,} turns); {remedy}",
            field,
        )
    return float(turns)


def moved(curve: Curve, factor: complex, shift: complex = 0) -> Curve:
    """`curve` turned and scaled by `factor` about the origin, then shifted."""
    # A shift adds a rotor that stands still.
    speeds = curve.speeds and (Speeds(0, curve.speeds.passes) if shift else curve.speeds)
    if isinstance(own := curve.path, Placed) and (shift or factor != 1):
        placed = Placed(own.path, own.factor * factor, own.shift * factor + shift)
        return replace(curve, path=placed, speeds=speeds)
    if shift:
        return replace(curve, path=lambda times: curve.path(times) * factor + shift, speeds=speeds)
    if factor != 1 and isinstance(path := curve.path, Member | Arms):
        return replace(curve, path=replace(path, factor=path.factor * factor))
    return curve if factor == 1 else replace(curve, path=lambda times: curve.path(times) * factor)


def lifted(curve: Curve, up: Reals) -> Curve:
    """`curve` with the pen off the paper for some stretches, which must leave something."""
    if not len(up):
        return curve
    down = np.concatenate([curve.span[:1], up.ravel(), curve.span[1:]]).reshape(-1, 2)
    return drawn_only(curve, down[down[:, 0] < down[:, 1]])


def drawn_only(curve: Curve, down: Reals) -> Curve:
    """`curve` with the pen on the paper in these stretches, and waiting between them."""

    def path(times: Reals) -> Points:
        return curve.path(times.clip(*nearest(down, times)))

    return replace(curve, path=path, pen_down=down, is_polyline=False)


def stretches(curve: Curve) -> Reals:
    """Rows of the first and last moment of each stretch that is drawn."""
    return np.array([curve.span]) if curve.pen_down is None else curve.pen_down


def nearest(spans: Reals, times: Reals) -> tuple[Reals, Reals]:
    """The ends of the span that is nearest to each time."""
    index = np.searchsorted((spans[:-1, 1] + spans[1:, 0]) / 2, times)
    return spans[index, 0], spans[index, 1]


def united(spans: Reals, gap: float = 0) -> Reals:
    """Rows of times in order, with those joined that overlap or are at most `gap` apart."""
    if not len(spans):
        return spans
    starts, ends = spans[np.argsort(spans[:, 0])].T
    ends = np.maximum.accumulate(ends)
    is_apart = starts[1:] > ends[:-1] + gap
    return np.column_stack([starts[np.append(True, is_apart)], ends[np.append(is_apart, True)]])


def is_within(spans: Reals, times: Reals) -> NDArray[np.bool_]:
    return np.asarray(np.searchsorted(spans.ravel(), times, side="right") % 2 == 1)


def times_drawn(curve: Curve, shares: Reals) -> Reals:
    """The moments at which these shares of the time with the pen down have passed."""
    starts, ends = stretches(curve).T
    done = np.cumsum(ends - starts)
    index = np.searchsorted(done[:-1], shares * done[-1])
    return np.asarray(starts[index] + shares * done[-1] - np.append(0, done)[index])


def distances_along(line: Points) -> Reals:
    """The arc length at each point."""
    return np.append(0, np.cumsum(np.abs(np.diff(line))))


def length_of(lines: Iterable[Points]) -> float:
    return sum(float(np.add.reduce(np.abs(line[1:] - line[:-1]))) for line in lines)


def width_of(points: Points) -> float:
    """The longer side of the bounding box."""
    return float(max(np.ptp(points.real), np.ptp(points.imag)))


def middle_of(points: Points) -> complex:
    """The middle of the bounding box."""
    return complex(*((side.min() + side.max()) / 2 for side in (points.real, points.imag)))


def across(points: Points) -> float:
    """The greatest distance between two of the points, to within 0.002%."""
    ways = directions(np.linspace(0, math.pi, 250, endpoint=False))
    extents = ((points * way).real for way in ways)
    rim = points[[at for own in extents for at in (own.argmin(), own.argmax())]]
    return float(np.abs(rim[:, None] - rim).max())


def places_within(counts: Indices) -> Indices:
    """0 up to each of `counts`, one after the other: [2, 3] gives [0, 1, 0, 1, 2]."""
    return np.asarray(np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts))


def scattered(count: int) -> Reals:
    """One number in each of `count` equal slots between 0 and 1.

    The place in each slot steps by the golden ratio, so that no periodic motion is always
    caught at the same phase.
    """
    slots = np.arange(count)
    return np.asarray((slots + slots * 0.6180339887 % 1) / count)


def scattered_times(curve: Curve, most: int = SURVEY) -> Reals:
    """Times spread over the span: at most `most`, however long the curve."""
    start, end = curve.span
    return start + (end - start) * scattered(min(most, 128 + int(32 * curve.turns)))


def directions(angles: Reals | float) -> Points:
    """Unit vectors at angles in radians. For 32-bit angles, this is far quicker than np.exp."""
    found = np.empty(np.shape(angles), np.result_type(np.asarray(angles), np.complex64))
    found.real, found.imag = np.cos(angles), np.sin(angles)
    return found


def turned(degrees: float) -> complex:
    """The unit vector at an angle."""
    angle = math.radians(degrees % 360)
    return complex(math.cos(angle), math.sin(angle))
