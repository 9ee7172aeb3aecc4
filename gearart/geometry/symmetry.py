"""The symmetry of polylines, measured by turning and reflecting them onto themselves.

Only the set of inked points counts: not the vertices, the order of strokes or how often a stroke
is retraced. Candidates are sifted with a few witness points, and the best is then tried with every
point. If it fails, the point that missed joins the witnesses, and rules out others like it.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from .curve import Order, Points, Reals
from .regions import vertices
from .segments import Segments, as_xy

_WITNESSES = 192
_NEAR_SHARE = 0.025  # of the width: the most that a near miss may miss by
_SIFTING = 8000  # distances to spend on ruling candidates out
_MIRROR_BEAM = 1024  # angles kept at each level of the search
_CROWDED = 1000  # line length over width; beyond it, each distance takes ever longer to find
_SOLID = 8000

Motion = Callable[[Points, Reals], Points]
"""Moves each point by one member of a family of symmetries, picked by a number from 0 to 1."""


class Measured(NamedTuple):
    order: Order | None
    """None for a mesh so dense that a symmetry would fit no better than any other turn."""
    axes: tuple[float, ...]
    """In radians from the real axis, from 0 up to pi."""
    center: complex
    residual: float
    tolerance: float
    """As asked, or less for a mesh so dense that any turn would pass."""
    nearly: tuple[int, float] | None
    """A higher order that the figure suggests, and its residual."""


class Hull(NamedTuple):
    center: complex
    radius: float


def hull_of(lines: Sequence[Points]) -> Hull:
    """The point that every symmetry keeps still, and how far the lines reach from it.

    It is the Steiner point: the corners of the convex hull, weighted by their angles. Unlike the
    middle of a box it turns with the figure, and unlike a centroid it ignores retracing.
    """
    points = np.concatenate(lines)
    corners = vertices(shapely.LineString(as_xy(np.append(points, points[0]))).convex_hull)
    if len(corners) > 2:
        sides = np.diff(corners)
        angles = np.abs(np.angle(sides * np.roll(sides, 1).conj()))
        center = complex(np.average(corners[:-1], weights=angles))
    else:
        center = complex(corners.mean())
    return Hull(center, float(np.abs(corners - center).max()))


def measure(lines: Sequence[Points], hull: Hull, tolerance: float) -> Measured:
    """The highest order, and the mirrors, that put every point within `tolerance` of a line."""
    figure = _Figure(lines, hull, tolerance)
    # How badly an arbitrary turn fits. A symmetry has to do clearly better than that.
    chance = figure.residual(_any_turn, give_up=math.inf, most=2000)
    if chance <= tolerance:  # circles, a dense mesh, or either with a blemish that few points show
        is_thin = figure.thickest_band() <= 2 * tolerance
        if figure.crowding > _SOLID and not is_thin:
            return Measured(None, (), hull.center, chance, tolerance, None)
        worst = figure.residual(_any_turn, 2 * tolerance, floor=0 if is_thin else tolerance)
        if worst > tolerance:
            chance = worst
        elif is_thin:
            return Measured("continuous", (), hull.center, worst, tolerance, None)
    asked, tolerance = tolerance, min(tolerance, chance / 2)

    # Any turn is within half a step of a symmetry's, which bounds the order.
    most = min(math.tau * hull.radius / max(chance, 1e-100), len(figure.ink.starts))
    orders = np.arange(math.ceil(most), 1, -1, dtype=np.float64)
    order, residual = figure.highest(orders, tolerance) or (1, 0.0)
    if order == 1 and tolerance < asked and (chance <= asked or figure.highest(orders, asked)):
        return Measured(None, (), hull.center, chance, asked, None)
    loose = min(chance / 3, 2 * hull.radius * _NEAR_SHARE)
    nearly = figure.highest(orders[orders > order], loose) if loose > tolerance else None

    axes: tuple[float, ...] = ()
    if mirror := figure.mirror(order, tolerance):
        first = mirror[0] % (math.pi / order)
        axes = tuple(first + math.pi * k / order for k in range(order))
        residual = max(residual, mirror[1])
    return Measured(order, axes, hull.center, residual, tolerance, nearly)


def _any_turn(points: Points, picks: Reals) -> Points:
    return np.asarray(points * np.exp(1j * math.tau * picks))


def _turns(order: Reals | int) -> Motion:
    """Half the points go one step, which finds a missing piece. The rest find a slow drift."""

    def move(points: Points, picks: Reals) -> Points:
        steps = 1 + np.floor(np.maximum(0, 2 * picks - 1) * (order - 1))
        return np.asarray(points * np.exp(1j * math.tau * steps / order))

    return move


def _mirrors(angle: Reals | float, order: int) -> Motion:
    return lambda points, picks: (
        points.conj() * np.exp(2j * (angle + math.pi * np.floor(picks * order) / order))
    )


def _picks(count: int) -> Reals:
    """Seeded random numbers from 0 to 1, which keep in step with no figure."""
    return np.random.default_rng(0).random(count)


class _Figure:
    """Centered lines, with the sample points that test their symmetries."""

    def __init__(self, lines: Sequence[Points], hull: Hull, tolerance: float) -> None:
        self.radius = hull.radius
        self.ink = Segments([line - hull.center for line in lines], 2 * tolerance)
        self.crowding = float(np.abs(self.ink.moves).sum()) / (2 * hull.radius)
        # A crowded figure is tried at fewer points, so that the time grows only with its length.
        probes = self.ink.starts[:: math.ceil(self.crowding / _CROWDED) or 1]
        if len(probes) < len(self.ink.starts):
            probes = np.append(probes, [line[0] - hull.center for line in lines])
        self._probes = probes
        self._picks = _picks(len(probes))
        spread = probes[(_picks(_WITNESSES) * len(probes)).astype(np.intp)]
        self._witnesses = np.append(probes[np.abs(probes).argmax()], spread)
        self._gaps = np.zeros(len(self._witnesses))
        """How far each witness is from the ink. A symmetry keeps that, on the ink or off it."""
        self._failures: list[complex] = []

    def residual(
        self, motion: Motion, give_up: float, most: int | None = None, floor: float = 0
    ) -> float:
        """The farthest that `motion` puts a point from the ink, or any miss over `give_up`.

        With `most`, only about that many points are tried. Misses under `floor` count as that.
        """
        probes, worst = self._probes, floor
        sizes = {min(size, most or size) for size in (500, 10_000, len(probes))}
        strides = sorted({math.ceil(len(probes) / size) for size in sizes}, reverse=True)
        # Small samples come first. They fail fast, or let the rest be measured less exactly.
        failures = np.repeat(self._failures[-16:], 256)
        samples = [(failures, _picks(len(failures)))] if len(failures) else []
        for sample, picks in samples + [(probes[::n], self._picks[::n]) for n in strides]:
            moved = motion(sample, picks)
            misses = self.ink.distances(moved, enough=worst)
            at = int(misses.argmax())
            worst = max(worst, float(misses[at]))
            if worst > give_up:
                self._failures.append(sample[at])
                self._witnesses = np.append([sample[at], moved[at]] * 4, self._witnesses)
                self._gaps = np.append([0, worst] * 4, self._gaps)
                break
        return worst

    def _misfits(
        self, family: Callable[[Reals], Motion], candidates: Reals, enough: float, limit: float
    ) -> Reals:
        """A lower bound on each candidate's residual, refined between `enough` and `limit`."""
        misfits = np.zeros(len(candidates))
        picks = _picks(len(self._witnesses))
        start = spent = 0
        while start < len(picks) and len(alive := np.flatnonzero(misfits <= limit)):
            if spent > _SIFTING + 8 * len(candidates):  # most are too close to call this way
                break
            batch = slice(start, start + max(2, start, 1024 // len(alive)))
            moved = family(candidates[alive, None])(self._witnesses[batch], picks[batch])
            distances, gaps = self.ink.distances(moved, enough), self._gaps[batch]
            changes = np.abs(distances - gaps) - 0.02 * gaps  # both may be 1% too far
            misfits[alive] = np.maximum(misfits[alive], changes.max(axis=1))
            start, spent = batch.stop, spent + moved.size
        return misfits

    def highest(self, orders: Reals, tolerance: float) -> tuple[int, float] | None:
        """The first of `orders` that fits, and its residual."""
        while True:
            orders = orders[self._misfits(_turns, orders, tolerance, tolerance) <= tolerance]
            if not len(orders):
                return None
            order, orders = int(orders[0]), orders[1:]
            if (residual := self.residual(_turns(order), tolerance)) <= tolerance:
                return order, residual

    def mirror(self, order: int, tolerance: float) -> tuple[float, float] | None:
        """The angle of a mirror axis, and the residual of it and its turned copies."""
        # The turns have shown that the figure repeats, so a share of its points stands for all.
        most = max(10_000, 4 * len(self._probes) // order)
        for _ in range(8):
            if (angle := self._best_axis(order, tolerance)) is None:
                break
            if (residual := self.residual(_mirrors(angle, order), tolerance, most)) <= tolerance:
                return angle, residual
        return None

    def _best_axis(self, order: int, tolerance: float) -> float | None:
        """The angle that suits the witnesses best, by branch and bound."""
        family = partial(_mirrors, order=order)
        step = math.pi / order / 16
        angles = step * np.arange(16.0)
        while True:
            slack = step * self.radius  # the most that half a step of angle moves an image
            misfits = self._misfits(family, angles, slack, tolerance + slack)
            best = np.argsort(misfits, kind="stable")[:_MIRROR_BEAM]
            least = float(misfits[best[0]])
            if least > tolerance + slack:
                return None
            if slack < tolerance / 200:
                break
            step /= 3
            best = best[misfits[best] <= tolerance + slack][: None if slack > tolerance else 6]
            angles = (angles[best, None] + step * np.array([0, -1, 1])).ravel()
        # Noise moves the best angle a little. A level or upright axis that does as well is meant.
        plain = np.array([0, math.pi / 2])
        limit = min(tolerance, 1.5 * least + slack)
        as_good = plain[self._misfits(family, plain, slack, limit) <= limit]
        return float(as_good[0] if len(as_good) else angles[best[0]])

    def thickest_band(self) -> float:
        """The widest range of distances from the center that is inked without a break."""
        starts, moves = self.ink.starts, self.ink.moves
        ends = np.abs([starts, starts + moves])
        order = np.argsort(ends.min(axis=0))
        lows, highs = ends.min(axis=0)[order], np.maximum.accumulate(ends.max(axis=0)[order])
        breaks = np.flatnonzero(lows[1:] > highs[:-1] + 1e-9 * self.radius)
        return float((highs[np.append(breaks, -1)] - lows[np.append(0, breaks + 1)]).max())
