"""How many times the pens pass over each spot of the paper."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gearart.errors import OnProgress
from .curve import Points, places_within

_MOST_ACROSS = 3000  # spots
_BATCH = 1 << 19


class Passes(NamedTuple):
    counts: NDArray[np.int32]
    """By row and column, for spots on a square grid."""
    corner: complex
    spacing: float


def count_passes(pens: Sequence[tuple[Sequence[Points], float]], progress: OnProgress) -> Passes:
    """`pens` holds lines and their width. A pass is counted each time a nib comes onto a spot.

    The spots are so close that a nib always covers one, unless the drawing is very large.
    """
    points = np.concatenate([line for lines, _ in pens for line in lines])
    widths = [width for _, width in pens]
    size = complex(np.ptp(points.real), np.ptp(points.imag)) + max(widths) * (1 + 1j)
    spacing = max(0.7 * min(widths), max(widths) / 8, max(size.real, size.imag) / _MOST_ACROSS)
    corner = complex(points.real.min(), points.imag.min()) - max(widths) / 2 * (1 + 1j)
    counts = np.zeros((int(size.imag / spacing) + 2, int(size.real / spacing) + 2), dtype=np.int32)
    done = 0
    for lines, width in pens:
        nibs = (np.concatenate(lines) - corner) / spacing
        sizes = np.array([len(line) for line in lines])
        lasts = np.cumsum(sizes) - 1
        lands = np.zeros(len(nibs), dtype=bool)  # a closed line covers its start as it ends
        lands[lasts - sizes + 1] = [line[0] != line[-1] or len(line) < 3 for line in lines]
        segments = np.delete(np.arange(len(nibs)), lasts)
        work = np.cumsum(np.abs(np.diff(nibs))[segments] + width / spacing + 1)
        for batch in np.split(segments, np.searchsorted(work, np.arange(_BATCH, work[-1], _BATCH))):
            _add(counts, nibs[batch], nibs[batch + 1], lands[batch], width / 2 / spacing)
            done += len(batch)
            progress(done / len(points))
    return Passes(counts, corner, spacing)


def _add(
    counts: NDArray[np.int32], starts: Points, ends: Points, lands: NDArray[np.bool_], radius: float
) -> None:
    """Count the spots within `radius` of each segment that the nib did not cover already."""
    is_steep = np.abs((ends - starts).imag) > np.abs((ends - starts).real)
    for own, grid, flip in ((~is_steep, counts, False), (is_steep, counts.T, True)):
        a, b = (1j * z[own].conj() if flip else z[own] for z in (starts, ends))
        firsts = np.ceil(np.minimum(a.real, b.real) - radius).astype(np.intp)
        spans = np.floor(np.maximum(a.real, b.real) + radius).astype(np.intp) - firsts + 1
        x = np.repeat(firsts, spans) + places_within(spans)
        lengths = np.abs(b - a)
        ways = np.where(lengths > 0, (b - a) / np.maximum(lengths, 1e-100), 1)
        a, ways = np.repeat(a, spans), np.repeat(ways, spans)
        lengths, is_new = np.repeat(lengths, spans), np.repeat(lands[own], spans)

        across = x - a.real
        lowest = np.ceil(a.imag + across * ways.imag / ways.real - radius / np.abs(ways.real))
        for row in range(1 + math.floor(2 * math.sqrt(2) * radius)):
            y = lowest + row
            spot = (across + 1j * (y - a.imag)) * ways.conj()
            side = spot.imag**2
            is_near = (spot.real - spot.real.clip(0, lengths)) ** 2 + side < radius**2
            hits = is_near & (is_new | (spot.real**2 + side >= radius**2))
            np.add.at(grid, (y[hits].astype(np.intp), x[hits]), np.int32(1))
