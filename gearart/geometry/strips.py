"""A strip along a route: a point for each share of its length and each offset from it.

Where the route is smooth and the strip narrow enough, that is the route's own point and normal.
At a corner or a tight bend, normals would cross and fold whatever is drawn there. Such a strip
lies between two rails, the true offsets at its two edges, with straight rungs from one to the
other. The rungs lean as they near a corner, so that the shorter rail slows down and never backs.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .curve import Points, Reals, distances_along, places_within, union
from .lookup import Lookup
from .offsets import FINE, offset_line, sharp_vertices
from .routes import Frame, Route

_PROBES = 2048  # along a route, at least
_RUNGS = 1 << 15
_LEANING = 0.75  # of the strip's reach: half the length over which a rail's pace is averaged
_SLOWEST = 0.1  # of the route's pace, at the edge of a strip that follows its normals
_ASKEW = math.sin(math.radians(2))
_CORNER_SHARE = 0.2  # of a rectangle's shorter side, at each end of every side


class Strip(NamedTuple):
    frame: Callable[[Reals], Frame]
    """For shares of a lap: the points at offset 0, and the step for each mm of offset."""
    corners: Reals
    """Shares from 0 up to 1."""
    first_corner: float = 0
    """On a rectangle, the share at the middle of its top left corner."""
    fold: complex | None = None
    """A place where it folds even so, if there is any."""

    @property
    def upright_share(self) -> float:
        """How much of a rectangle's lap lies between its two left corners."""
        return 0.5 - 2 * self.first_corner

    def shift_between_sides(self, shares: Reals) -> Reals:
        """Rises from 0 to 1 along a rectangle's upright sides, and falls along the others.

        It stays level at the corners, so adding it to a phase leaves all four alike.
        """
        upright, level = self.upright_share, 2 * self.first_corner
        clear = _CORNER_SHARE * min(upright, level)
        halves = 2 * (shares - self.first_corner)
        ends = np.array([clear, upright - clear, upright + clear, 0.5 - clear])
        ramp = np.interp(halves - np.floor(halves), 2 * ends, (0, 1, 1, 0))
        return np.asarray(ramp * ramp * (3 - 2 * ramp))


def strip_along(route: Route, low: float, high: float) -> Strip | None:
    """Between two offsets. None if one lies deeper than the middle of the shape."""
    own = Strip(lambda shares: route.at(shares * route.length), route.corners / route.length)
    if not route.order:
        return own
    lengths = _probes(route)
    if not route.first_corner and _follows_normals(route, lengths, (low, high)):
        return own
    return _between_rails(route, lengths, low, max(high, low + 1e-4 * route.length))


def _probes(route: Route) -> Reals:
    """Lengths that divide each piece between two corners evenly, so as to keep any symmetry."""
    edges = union(route.corners, np.array([0, route.length]))
    edges = edges[np.diff(edges, prepend=-np.inf) > 1e-9 * route.length]
    sizes, (points, normals) = np.diff(edges), route.frame(edges)
    is_curved = np.abs(np.diff(points)) < sizes * (1 - 1e-9)
    turns = is_curved * np.abs(np.angle(normals[1:] * normals[:-1].conj()))
    counts = np.ceil(np.maximum(_PROBES * sizes / route.length, 1.1 * turns / FINE) - 1e-6)
    each = counts.clip(1).astype(np.intp)
    steps = np.repeat(sizes / each, each) * places_within(each)
    return np.append(np.repeat(edges[:-1], each) + steps, route.length)


def _follows_normals(route: Route, lengths: Reals, offsets: tuple[float, float]) -> bool:
    points, normals = route.frame(lengths)
    moves, swings = np.diff(points), np.diff(normals)
    askew = (moves * (normals[1:] + normals[:-1]).conj()).real / np.abs(2 * moves)
    paces = 1 + np.outer(offsets, (swings / moves).real)
    return bool(np.abs(askew).max() < _ASKEW and paces.min() > _SLOWEST)


def _between_rails(route: Route, lengths: Reals, low: float, high: float) -> Strip | None:
    lap, own = route.length, slice(len(lengths) - 1, 2 * len(lengths) - 1)
    lengths = np.concatenate([lengths[:-1] - lap, lengths[:-1], lengths + lap])
    line, grid = route.at(lengths)[0], np.arange(-_RUNGS // 2, 3 * _RUNGS // 2 + 1) * lap / _RUNGS
    reach = min(_LEANING * max(high - low, -low, high), lap / 8)
    rails, sharp = [], []
    for offset in (low, high):
        points, sources = offset_line(line, route.side * offset, own)
        beside = np.interp(sources, np.arange(len(lengths)), lengths)
        if np.count_nonzero((beside >= 0) & (beside <= lap)) < 3:
            return None
        along = distances_along(points)
        paced = _averaged(beside, along, grid, max(reach, 4 * lap / _RUNGS))
        rails.append((paced, along, points))
        sharp.append(np.interp(along[sharp_vertices(points)], paced, grid))
    kinks = union(*sharp)
    kinks = kinks[(kinks > -1e-9 * lap) & (kinks < (1 - 1e-9) * lap)].clip(0)
    rungs = union(np.linspace(0, lap, _RUNGS + 1), kinks)
    inner, outer = (
        np.interp(np.interp(rungs, grid, paced), along, points) for paced, along, points in rails
    )
    shares = np.interp(rungs, grid, rails[0][0] + rails[1][0])
    shares = (shares - shares[0]) / (shares[-1] - shares[0])
    steps = (outer - inner) / (high - low)
    lookup = Lookup(shares, inner - low * steps, steps)

    def frame(at: Reals) -> Frame:
        points, steps = lookup(at - np.floor(at) if route.closed else at)
        return points, steps

    first_corner = float(np.interp(route.first_corner, rungs, shares))
    return Strip(frame, np.interp(kinks, rungs, shares), first_corner, _fold(inner, outer, route))


def _averaged(places: Reals, values: Reals, grid: Reals, reach: float) -> Reals:
    """Three running means of a rising function that may jump, on an even grid."""
    for _ in range(3):
        areas = np.append(0, np.cumsum(np.diff(places) * (values[1:] + values[:-1]) / 2))
        ahead, behind = (np.interp(grid + way * reach, places, areas) for way in (1, -1))
        places, values = grid, np.maximum.accumulate((ahead - behind) / (2 * reach))
    return values


def _fold(inner: Points, outer: Points, route: Route) -> complex | None:
    """Where a rail runs backward across its rungs by more than a hair."""
    rungs = (outer - inner)[1:] / np.abs(outer - inner)[1:].clip(1e-12)
    for rail in (inner, outer):
        gained = np.cumsum(route.side * (np.diff(rail).conj() * rungs).imag)
        lost = np.maximum.accumulate(gained) - gained
        if lost.max() > 2e-4 * route.length:
            return complex(rail[lost.argmax()])
    return None
