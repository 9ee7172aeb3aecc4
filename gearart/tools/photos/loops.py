"""Closed loops that together cover a network of strokes, as a postman's rounds cover streets."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array, csgraph
from scipy.spatial import KDTree

from gearart.errors import LimitError
from gearart.geometry.curve import Indices, Points, length_of
from gearart.geometry.segments import as_xy
from gearart.geometry.threads import join_strokes

MAX_STROKES = 2000


def loops_of(strokes: Sequence[Points], gap: float) -> tuple[list[Points], float]:
    """The loops, and the length of the strokes that lead nowhere. Ends within `gap` meet."""
    if not strokes:
        return [], 0
    ends = np.array([stroke[at] for stroke in strokes for at in (0, -1)])
    near = KDTree(as_xy(ends)).query_pairs(gap, output_type="ndarray")
    graph = coo_array((np.ones(len(near)), near.T), (len(ends), len(ends)))
    count, meetings = csgraph.connected_components(graph, directed=False)
    places = np.zeros(count, complex)
    np.add.at(places, meetings, ends / np.bincount(meetings)[meetings])

    pairs, sizes = meetings.reshape(-1, 2).astype(np.intp), np.array([*map(len, strokes)])
    is_kept = (pairs[:, 0] != pairs[:, 1]) | (sizes > 3 * gap)
    while (
        is_loose := is_kept
        & (np.bincount(pairs[is_kept].ravel(), None, count)[pairs] == 1).any(axis=1)
    ).any():
        is_kept &= ~is_loose
    loose = length_of(
        z for z, kept in zip(strokes, is_kept, strict=True) if not kept and len(z) > 2 * gap
    )
    if (total := is_kept.sum()) > MAX_STROKES:
        problem = f"its lines cross into {total:,} pieces, and the limit is {MAX_STROKES:,}"
        raise LimitError(f"{problem}; give a plainer outline, or try gearart identify", "source")

    used, numbers = np.unique(pairs[is_kept], return_inverse=True)
    kept, pairs, places = np.flatnonzero(is_kept), numbers.reshape(-1, 2), places[used]
    lines = [
        np.concatenate([places[[a]], strokes[n][1:-1], places[[b]]])
        for n, (a, b) in zip(kept.tolist(), pairs, strict=True)
    ]
    # An exact copy would be dropped.
    lines += [np.append(lines[n][0], lines[n]) for n in _to_repeat(pairs, sizes[kept])]
    return [thread.line for thread in join_strokes(lines, gap / 100) if thread.closed], loose


def _to_repeat(pairs: Indices, sizes: Indices) -> set[int]:
    """The strokes to draw twice, so that as many leave each meeting as come to it.

    Meetings of an odd number are paired off, the nearest first. Where two lines cross, a skeleton
    has two such with a short stroke between them, which both lines need.
    """
    degrees = np.bincount(pairs.ravel())
    if not len(odd := np.flatnonzero(degrees % 2)):
        return set()
    shortest = {(min(pairs[n]), max(pairs[n])): int(n) for n in np.argsort(-sizes)}
    graph = coo_array(
        (sizes[[*shortest.values()]], np.array([*shortest], np.int32).T), (len(degrees),) * 2
    )
    lengths, before = csgraph.dijkstra(graph, directed=False, indices=odd, return_predecessors=True)
    lengths = lengths[:, odd] + np.diag(np.full(len(odd), np.inf))
    repeated: set[int] = set()
    for _ in range(len(odd) // 2):
        first, second = np.unravel_index(lengths.argmin(), lengths.shape)
        lengths[[first, second]] = lengths[:, [first, second]] = np.inf
        here = odd[second]
        while here != odd[first]:
            there = before[first, here]
            repeated ^= {shortest[min(here, there), max(here, there)]}
            here = there
    return repeated
