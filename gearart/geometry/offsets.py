"""The line that keeps one distance from a polyline, without the loops of a plain offset.

shapely's offsets will not do: they first simplify the line by a hundredth of the distance, which
shows as facets, and they do not say which point came from where.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely

from .curve import Indices, Points, Reals, places_within
from .segments import as_xy

FINE = math.radians(0.25)
"""The most that the offset turns at one point, where it goes round a corner."""
_SHARP = math.radians(3)
_NEARER = 1e-6  # of the distance


class Offset(NamedTuple):
    points: Points
    sources: Reals
    """For each point, the place on the polyline that it is beside, as an index with a fraction."""


def offset_line(line: Points, distance: float, part: slice = slice(None)) -> Offset:
    """To the left, or if negative to the right. It may be empty.

    The line's points must be close together, as loops are found by dropping those too near it.
    Only that `part` of it counts, where the rest repeats it or leads up to it.
    """
    if not distance:
        return Offset(line, np.arange(len(line), dtype=float))
    moves = np.diff(line)
    before = np.append(moves[0], moves) / np.abs(np.append(moves[0], moves))
    bends = np.angle(np.append(moves, moves[-1]) * before.conj())
    # Round the outside of a bend it fans out. Inside a gentle one, its two sides meet at a point.
    sharpest = np.where(bends * distance > 0, _SHARP, FINE)
    counts = np.where(np.abs(bends) > sharpest, np.ceil(np.abs(bends) / FINE - 1e-6) + 1, 1)
    sources = np.repeat(np.arange(len(line)), counts.astype(np.intp))
    is_fan = counts[sources] > 1
    shares = places_within(counts.astype(np.intp)) / np.maximum(1, counts[sources] - 1)
    ways = before[sources] * np.exp(1j * bends[sources] * np.where(is_fan, shares, 0.5))
    points = line[sources] + 1j * distance * ways / np.where(is_fan, 1, np.cos(bends[sources] / 2))

    corners = np.flatnonzero(np.abs(bends[part]) > 1e-10)
    obstacle = shapely.linestrings(as_xy(line[part][[0, *corners, -1]]))
    shapely.prepare(obstacle)
    is_near = shapely.dwithin(
        obstacle, shapely.points(as_xy(points)), abs(distance) * (1 - _NEARER)
    )
    places, joined = _joined(points, ways, np.flatnonzero(~is_near))
    return Offset(joined, np.interp(places, np.arange(len(sources)), sources))


def _joined(points: Points, ways: Points, kept: Indices) -> tuple[Reals, Points]:
    """The kept points and their indices. Each gap gets the corner where its two sides meet."""
    gaps = np.flatnonzero(np.diff(kept) > 1)
    last, first = kept[gaps], kept[gaps + 1]
    across = points[first] - points[last]
    steps = np.abs([points[last + 1] - points[last], points[first] - points[first - 1]])
    with np.errstate(all="ignore"):
        slant = (ways[last].conj() * ways[first]).imag
        runs = np.array([(across.conj() * ways[first]).imag, (ways[last].conj() * across).imag])
        shares = runs / slant / steps
        corners = points[last] + runs[0] / slant * ways[last]
    meets = ((shares > -1e-3) & (shares < 2)).all(axis=0)
    shares, at = shares[:, meets].clip(0, 1), np.repeat(gaps[meets] + 1, 2)
    places = np.column_stack([last[meets] + shares[0], first[meets] - shares[1]]).ravel()
    every = np.maximum.accumulate(np.insert(kept.astype(float), at, places))
    return every, np.insert(points[kept], at, np.repeat(corners[meets], 2))


def sharp_vertices(line: Points) -> Indices:
    """Where a finely divided line has a corner. It may repeat points."""
    moves = np.diff(line)
    real = np.flatnonzero(np.abs(moves) > 1e-7 * np.abs(moves).max(initial=0))
    bends = np.angle(moves[real[1:]] * moves[real[:-1]].conj())
    return real[1:][np.abs(bends) > _SHARP]
