"""A line that trembles, so that the share of paper under its ink follows a picture's darkness.

Each part of the line owns a lane, halfway to its neighbors. As the picture darkens, the tremble
widens until it fills the lane, and quickens until its strokes touch. A table of how much paper
each such wave inks, with its overlaps, gives the strength for the cover that is wanted.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError
from .curve import Curve, Points, Reals, TimedLine, distances_along
from .extent import Extent
from .fields import Field, box_of, covering, tracks
from .lanes import lanes_at, usual_gap
from .moves import check_corners, distorted

DARKEST = 0.85
"""The cover that stands for black."""
# Lengths here are in pen widths.
WIDEST_LANE = 40
_SHORTEST_WAVE = 1.75
_LONGEST_WAVE = 1.3  # times the lane, and 2 more
_STEP = 2  # between readings of the picture
_UNSEEN = 0.02
_TIGHTEST = 1.5  # the widest lane, over the radius of its bend
_TABLE = 25, 33  # lanes and strengths
_FEWER = "give fewer or shorter lines, or a wider pen"


class _Readings(NamedTuple):
    """Evenly spaced points of one stretch, from end to end."""

    line: TimedLine
    along: Reals
    points: Points
    normals: Points


def pixel_for(curves: Sequence[Curve], box: Extent, pen: float) -> float:
    """The finest detail that these lines can show."""
    length = sum(distances_along(line.points)[-1] for _, line in tracks(curves, box))
    return max(pen, usual_gap(box, length, WIDEST_LANE * pen) / 3)


def tone(curves: Sequence[Curve], brightness: NDArray[np.float32], pen: float) -> Iterator[Curve]:
    box = box_of(curves)
    field = covering(box, brightness)
    found = [(c, line) for c, line in tracks(curves, box) if (line.points != line.points[0]).any()]
    length = sum(distances_along(line.points)[-1] for _, line in found)
    check_corners(length / (_STEP * pen), _FEWER)
    each = [_readings(line, _STEP * pen) for _, line in found]
    lanes, middles, layers = _room(each, box, length, pen)
    darkness = 1 - field.at(np.concatenate([own.points for own in each]), 1)
    strengths = _strengths(lanes, layers, darkness)
    sizes, rates = pen * _amplitude(lanes, strengths), 1 / (pen * _wavelength(lanes, strengths))
    sizes[sizes < _UNSEEN * pen] = 0
    per_tip = 3 + 2 * int(np.median(lanes) / 8)  # larger waves need more points to look round
    check_corners(2 * per_tip * _STEP * pen * rates[sizes > 0].sum(), _FEWER)

    trembles = defaultdict[Curve, list[tuple[Reals, Points]]](list)
    ends = np.cumsum([len(own.along) for own in each])[:-1]
    parts = zip(*(np.split(own, ends) for own in (sizes, rates, middles)), strict=True)
    for (curve, _), readings, (size, rate, middle) in zip(found, each, parts, strict=True):
        if size.any():
            trembles[curve].append(_tremble(readings, size, rate, middle, per_tip))
    for curve in curves:
        yield _trembling(curve, trembles[curve]) if trembles[curve] else curve


def _readings(line: TimedLine, step: float) -> _Readings:
    vertices = distances_along(line.points)
    along = np.linspace(0, vertices[-1], 2 + int(vertices[-1] / step))
    points = np.interp(along, vertices, line.points)
    return _Readings(line, along, points, 1j * np.exp(1j * np.angle(np.gradient(points))))


def _room(each: list[_Readings], box: Extent, length: float, pen: float) -> list[Reals]:
    """At each reading: the lane's width, its middle as a share of that, and how many cross."""
    stride = max(1, int(usual_gap(box, length, WIDEST_LANE * pen) / (_STEP * pen)))
    picks = [np.arange(min(stride, len(own.along)) // 2, len(own.along), stride) for own in each]
    pairs = [*zip(each, picks, strict=True)]
    found = lanes_at(
        np.concatenate([own.points[some] for own, some in pairs]),
        np.concatenate([own.normals[some] for own, some in pairs]),
        np.concatenate([np.full(len(some), own.along[-1] / len(some)) for own, some in pairs]),
        [own.line.points for own in each],
        box,
        WIDEST_LANE * pen,
    )
    parts, ends = [], np.cumsum([*map(len, picks)])[:-1]
    for (own, some), rows in zip(pairs, np.split(np.array(found), ends, axis=1), strict=True):
        every = np.arange(len(own.along))
        widths, middles, densities = (np.interp(every, some, _smoothed(row)) for row in rows)
        # A tremble wider than a bend would stand out from it like a burr.
        bends = _smoothed(np.abs(np.gradient(own.normals, own.along[1])))
        lanes = np.minimum(widths, _TIGHTEST / bends.clip(1e-300)) / pen
        parts.append(
            [lanes.clip(1 + 1e-6, WIDEST_LANE), middles / widths, (widths * densities).clip(1)]
        )
    return [np.concatenate(part) for part in zip(*parts, strict=True)]


def _smoothed(values: Reals) -> Reals:
    return np.convolve(np.pad(values, 3, "edge"), np.array([1, 2, 3, 4, 3, 2, 1]) / 16, "valid")


def _strengths(lanes: Reals, layers: Reals, darkness: Reals) -> Reals:
    """White is the plain line, so cover runs from what the plain lines usually give."""
    plain = 1 - (1 - 1 / lanes) ** layers
    order, areas = np.argsort(plain[::8]), (lanes / layers)[::8]
    usual = plain[::8][order[np.searchsorted(np.cumsum(areas[order]), areas.sum() / 2)]]
    if usual > 0.9 * DARKEST:
        problem = f"the lines cover {usual:.0%} of the paper already, and have no room to tremble"
        raise GearartError(f"{problem}; set them farther apart, or give a finer --pen-width")
    lightest = np.minimum(plain, usual)
    wanted = np.maximum(plain, lightest + (DARKEST - lightest) * darkness)
    inked = lanes * (1 - (1 - wanted) ** (1 / layers))
    # Ink grows with the square of a faint tremble, so the table runs by its root.
    gains = np.sqrt(((inked - 1) / (lanes - 1)).clip(0, 1))
    down, across = np.log(lanes) / math.log(WIDEST_LANE), gains
    places = (across - 0.5) * (_TABLE[1] - 1) - 1j * (down - 0.5) * (_TABLE[0] - 1)
    return Field(_strength_table(), 0, 1).at(places, 1)


def _amplitude(lanes: Reals, strengths: Reals) -> Reals:
    """Round tips ink little, so those of neighbors may reach just past each other."""
    return strengths * (lanes - 0.55) / 2


def _wavelength(lanes: Reals, strengths: Reals) -> Reals:
    longest = 2 + _LONGEST_WAVE * lanes
    return np.asarray(_SHORTEST_WAVE * (longest / _SHORTEST_WAVE) ** (1 - strengths))


@cache
def _strength_table() -> Reals:
    """By lane, and by the root of the share of its bare paper that the tremble inks."""
    lanes = np.geomspace(1, WIDEST_LANE, _TABLE[0]).clip(1.01)[:, None, None, None]
    strengths = np.linspace(0, 1, _TABLE[1])
    waves = (f(lanes, strengths[:, None, None]) for f in (_amplitude, _wavelength))
    (amplitudes, wavelengths), around = waves, np.linspace(0, math.pi, 21)
    # Above each place along the lane, the top of the ink is the highest that the pen's rim gets.
    phases = (np.arange(16)[:, None] + 0.5) / 32 + np.cos(around) / 2 / wavelengths
    tops = (amplitudes * np.cos(math.tau * phases) + np.sin(around) / 2).max(axis=-1)
    gains = (2 * tops.mean(axis=-1) - 1).clip(0) / (lanes[:, :, 0, 0] - 1)
    rising = np.sqrt(np.maximum.accumulate(gains, axis=1)) + 1e-9 * strengths
    return np.array([np.interp(strengths, row, strengths) for row in rising])


def _tremble(
    own: _Readings, sizes: Reals, rates: Reals, middles: Reals, per_tip: int
) -> tuple[Reals, Points]:
    """The moments and offsets of its vertices. It has whole waves, so that its ends stay put."""
    phases = np.append(0, np.cumsum(rates[1:] + rates[:-1])) * own.along[1] / 2
    count = max(1, round(phases[-1]))
    halves = np.add.outer(np.arange(2 * count), np.arange(1, per_tip + 1) / (per_tip + 1)).ravel()
    halves = np.concatenate([[0], halves, [2 * count]])
    along = np.interp(halves, phases * (2 * count / phases[-1]), own.along)
    waves = np.sin(math.pi * halves) + 2 * np.interp(along, own.along, middles)
    offsets = np.interp(along, own.along, sizes * own.normals) * waves
    offsets[[0, -1]] = 0
    is_needed = np.convolve(offsets != 0, np.ones(3), "same") > 0
    times = np.interp(along[is_needed], distances_along(own.line.points), own.line.times)
    return times, offsets[is_needed]


def _trembling(curve: Curve, trembles: list[tuple[Reals, Points]]) -> Curve:
    times, offsets = map(np.concatenate, zip(*trembles, strict=True))
    shares = (times - curve.span[0]) / (curve.span[1] - curve.span[0])
    if not len(times):
        return curve
    return distorted(
        curve, lambda z, s: z + np.interp(s, shares, offsets), 0, times, is_straight=True
    )
