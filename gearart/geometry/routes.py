"""Routes: lines to follow, which give a point and a normal at any length along them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .curve import Points, Reals, distances_along, union, width_of

Frame = tuple[Points, Points]
"""Points, and the unit normal at each."""

_TABLE = 16_384  # steps in which a smooth route's length is summed
_SMOOTH = math.radians(2)  # a polyline that turns less than this at a vertex stands for a curve
_SWING = 0.05  # of a route's width: at a corner, the normal swings as on an arc of this radius


class Route(NamedTuple):
    """A closed route runs anticlockwise from 12 o'clock, with its normal pointing outward."""

    frame: Callable[[Reals], Frame]
    """Takes lengths from 0 to `length`."""
    length: float
    closed: bool
    turns: float
    """How far the normal turns in all, either way."""
    corners: Reals
    """Rising lengths at which the point or the normal is not smooth."""
    order: int = 1
    """Its order of symmetry about the origin, or 0 for a circle."""
    side: int = -1
    """1 if the normal points to the left of the way ahead, and -1 if to the right."""
    first_corner: float = 0
    """Only of a rectangle: the length at the middle of its top left corner."""

    def at(self, lengths: Reals) -> Frame:
        """Past its ends, a closed route goes round again and an open one goes straight on."""
        if self.closed:
            return self.frame(lengths % self.length)
        within = lengths.clip(0, self.length)
        points, normals = self.frame(within)
        return points - 1j * self.side * normals * (lengths - within), normals


def circle(diameter: float) -> Route:
    def frame(lengths: Reals) -> Frame:
        normals = 1j * np.exp(2j / diameter * lengths)
        return diameter / 2 * normals, normals

    return Route(frame, math.pi * diameter, True, 1, np.zeros(0), order=0)


def line(length: float) -> Route:
    def frame(lengths: Reals) -> Frame:
        return (lengths - length / 2).astype(complex), np.broadcast_to(1j, np.shape(lengths))

    return Route(frame, length, False, 0, np.zeros(0), side=1)


def ellipse(width: float, height: float) -> Route:
    def motion(shares: Reals) -> tuple[Points, Points]:
        sin, cos = np.sin(math.tau * shares), np.cos(math.tau * shares)
        return (1j * height * cos - width * sin) / 2, -math.pi * (width * cos + 1j * height * sin)

    if width == height:
        return circle(width)
    return _by_length(motion, 1, -1)._replace(closed=True, order=2)


def spiral(first: float, last: float, turns: float) -> Route:
    """From one diameter to another, starting at 12 o'clock. Negative `turns` run clockwise."""

    def motion(shares: Reals) -> tuple[Points, Points]:
        outward = 1j * np.exp(1j * math.tau * turns * shares)
        radii = (first + (last - first) * shares) / 2
        return radii * outward, ((last - first) / 2 + 1j * math.tau * turns * radii) * outward

    return _by_length(motion, abs(turns), -1 if turns > 0 else 1)


def _by_length(motion: Callable[[Reals], tuple[Points, Points]], turns: float, side: int) -> Route:
    """An open route, from its points and velocities at shares from 0 to 1."""
    quarters = math.ceil(4 * turns)
    each = max(256, _TABLE // quarters)
    shares = np.linspace(0, 1, quarters * each + 1)
    speeds = np.abs(motion((shares[1:] + shares[:-1]) / 2)[1])
    lengths = np.append(0, np.cumsum(speeds)) / len(speeds)

    def frame(along: Reals) -> Frame:
        points, velocities = motion(np.interp(along, lengths, shares))
        return points, 1j * side * velocities / np.abs(velocities)

    # The normal may turn far faster than usual: at a thin ellipse's tips, or in a spiral's eye.
    return Route(frame, float(lengths[-1]), False, turns, lengths[each:-1:each], side=side)


def rounded_rectangle(width: float, height: float, radius: float) -> Route:
    order = 4 if width == height else 2
    if not radius:
        corners = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 1 + 1j]) / 2
        sharp = through(width * corners.real + 1j * height * corners.imag)
        return sharp._replace(order=order, first_corner=width / 2)
    across, down, arc = width - 2 * radius, height - 2 * radius, math.pi / 2 * radius
    edges = np.cumsum([0, across / 2, arc, down, arc, across, arc, down, arc, across / 2])
    # It is a smaller rectangle, walked while the normal stands still, and offset by the radius.
    x, y = np.array([[0, -1, -1, -1, -1, 1, 1, 1, 1, 0], [1, 1, 1, -1, -1, -1, -1, 1, 1, 1]])
    centers, angles = (across * x + 1j * down * y) / 2, math.pi / 2 * (np.arange(10) // 2 + 1)

    def frame(lengths: Reals) -> Frame:
        normals = np.exp(1j * np.interp(lengths, edges, angles))
        return np.interp(lengths, edges, centers) + radius * normals, normals

    corners = union(edges[1:-1])
    return Route(frame, float(edges[-1]), True, 1, corners, order, first_corner=(across + arc) / 2)


def through(points: Points) -> Route:
    """Along a polyline with no repeated points. An open one starts at its left end.

    The points are exact. The normal swings round each corner, so that nothing on it jumps.
    """
    closed = bool(points[0] == points[-1])
    if closed:
        points = _from_top(points)
    elif (points[-1].real, points[-1].imag) < (points[0].real, points[0].imag):
        points = points[::-1]
    lengths, moves = distances_along(points), np.diff(points)
    length, side = float(lengths[-1]), -1 if closed else 1
    bends = np.angle(np.roll(moves, -1) * moves.conj())  # at each vertex after the first
    bends[-1] *= closed
    is_sharp = np.abs(bends) > _SMOOTH
    gentle = np.where(is_sharp, 0, bends)
    at_vertices = np.append(-gentle[-1] / 2, np.cumsum(gentle) - gentle / 2)
    at_vertices += np.angle(1j * side * moves[0]) - closed * bends[is_sharp].sum()
    laps = length * np.array([[-1], [0], [1]] if closed else [[0]])
    swings = np.tile(bends[is_sharp], len(laps))
    edges, swung = _ramps((lengths[1:][is_sharp] + laps).ravel(), swings, _SWING * width_of(points))
    corners = union(lengths, edges[(edges > 0) & (edges < length)])
    angles = np.interp(corners, lengths, at_vertices) + np.interp(corners, edges, swung)

    def frame(along: Reals) -> Frame:
        return np.interp(along, lengths, points), np.exp(1j * np.interp(along, corners, angles))

    turns = float(np.abs(bends).sum()) / math.tau
    return Route(frame, length, closed, turns, corners[1:-1], side=side)


def _ramps(middles: Reals, angles: Reals, radius: float) -> tuple[Reals, Reals]:
    """The sum of even swings through `angles`, as lengths and the angle reached at each."""
    if not len(middles):
        return np.zeros(1), np.zeros(1)
    halves = radius * np.abs(angles) / 2
    edges = np.append(middles - halves, middles + halves)
    order = np.argsort(edges)
    slopes = np.cumsum(np.append(np.sign(angles), -np.sign(angles))[order]) / radius
    return edges[order], np.append(0, np.cumsum(slopes[:-1] * np.diff(edges[order])))


def _from_top(loop: Points) -> Points:
    """Anticlockwise, from the highest point above the origin, or else above its own middle."""
    if (loop[:-1].conj() * loop[1:]).imag.sum() < 0:
        loop = loop[::-1]
    left, right, close = loop.real.min(), loop.real.max(), 1e-9 * width_of(loop)
    x = loop.real - (0 if left < 0 < right else (left + right) / 2)
    crossing = np.flatnonzero(x[:-1] * x[1:] <= 0)
    shares = x[crossing] / np.where(x[crossing] == 0, 1, x[crossing] - x[crossing + 1])
    places = loop[crossing] + shares * (loop[crossing + 1] - loop[crossing])
    top, after = places[places.imag.argmax()], crossing[places.imag.argmax()] + 1
    rest = np.concatenate([loop[after:-1], loop[:after]])
    first, last = (int(abs(rest[end] - top) < close) for end in (0, -1))
    return np.concatenate([[top], rest[first : len(rest) - last], [top]])
