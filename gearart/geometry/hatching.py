"""Parallel lines that fill what lies inside an odd number of loops, joined into few strokes."""

from collections.abc import Sequence

import numpy as np

from gearart.errors import LimitError
from .curve import Indices, Points, Reals, places_within, turned
from .plot import without_repeats

MAX_CROSSINGS = 2_000_000
_LONGEST_LINK = 6  # spacings; a link runs over the loop's own line, which would show if long


def hatch(loops: Sequence[Points], spacing: float, degrees: float, shortest: float) -> list[Points]:
    """Lines lie at odd multiples of half the spacing from the origin.

    From the end of one, the pen follows the loop to the next. A lone line under `shortest` is
    left out.
    """
    turn = turned(degrees)
    points = np.concatenate(loops) / turn
    lasts = np.cumsum([len(loop) for loop in loops]) - 1
    starts, shares, rows = _crossings(points.imag / spacing - 0.5, lasts, spacing)
    if not len(starts):
        return []
    moves = np.diff(points, append=0)
    ends = points[starts] + shares * moves[starts]
    lengths = np.append(0, np.abs(moves).cumsum())
    along = lengths[starts] + shares * np.abs(moves[starts])

    # Ends pair up along each row. Those of lines with no length lead nowhere.
    order = np.lexsort((ends.real, rows))
    partners = np.empty_like(order)
    partners[order] = order.reshape(-1, 2)[:, ::-1].ravel()
    is_line = np.abs(ends - ends[partners]) > 1e-6 * spacing

    owners = np.searchsorted(lasts, starts)
    firsts = np.append(0, lasts[:-1] + 1)
    after = _following(owners)
    gaps = (
        along[after]
        - along
        + (after <= np.arange(len(after))) * (lengths[lasts] - lengths[firsts])[owners]
    )
    is_link = (gaps < _LONGEST_LINK * spacing) & is_line & is_line[after]
    strokes = []
    for chain in _chains(order[is_line[order]], partners, after, np.where(is_link, gaps, np.inf)):
        parts = [ends[chain[:1]]]
        for here, there in zip(chain[1:-1:2], chain[2::2], strict=True):
            is_ahead = after[here] == there and (after[there] != here or gaps[here] <= gaps[there])
            a, b = (here, there) if is_ahead else (there, here)
            between = points[starts[a] + 1 : starts[b] + 1]
            if b < a:  # over the loop's start
                between = np.append(
                    points[starts[a] + 1 : lasts[owners[a]]],
                    points[firsts[owners[a]] : starts[b] + 1],
                )
            parts += (
                ends[here : here + 1],
                between if is_ahead else between[::-1],
                ends[there : there + 1],
            )
        line = np.concatenate([*parts, ends[chain[-1:]]])
        if len(chain) > 2 or abs(line[1] - line[0]) >= shortest:
            strokes.append(without_repeats(line * turn))
    return strokes


def _crossings(heights: Reals, lasts: Indices, spacing: float) -> tuple[Indices, Reals, Indices]:
    """In order along the loops: each segment that passes a whole height, where, and which."""
    bands = np.floor(heights).astype(np.intp)
    steps = np.diff(bands, append=0)
    steps[lasts] = 0
    if (total := np.abs(steps).sum()) > MAX_CROSSINGS:
        problem = (
            f"{spacing:g} mm needs {total // 2:,} lines, and the limit is {MAX_CROSSINGS // 2:,}"
        )
        raise LimitError(f"{problem}; give a wider spacing")
    starts, within = np.repeat(np.arange(len(steps)), np.abs(steps)), places_within(np.abs(steps))
    rows = bands[starts] + np.where(steps[starts] > 0, 1 + within, -within)
    return starts, (rows - heights[starts]) / (heights[starts + 1] - heights[starts]), rows


def _following(owners: Indices) -> Indices:
    """For each crossing, the next around its own loop."""
    after = np.arange(1, len(owners) + 1)
    lasts = np.flatnonzero(np.diff(owners, append=-1))
    after[lasts] = np.append(0, lasts[:-1] + 1)
    return after


def _chains(order: Indices, partners: Indices, after: Indices, gaps: Reals) -> list[list[int]]:
    """The ends of lines in the order of drawing, for each stroke. It takes the shorter link."""
    before = np.argsort(after)
    sides = np.column_stack([after, before])
    costs = np.column_stack([gaps, gaps[before]])
    choices = np.take_along_axis(
        np.where(np.isinf(costs), -1, sides), costs.argsort(kind="stable"), 1
    )
    options, partner, is_used = choices.tolist(), partners.tolist(), [False] * len(after) + [True]

    def walked(end: int) -> list[int]:
        found: list[int] = []
        while True:
            near, far = options[end]
            if is_used[start := far if is_used[near] else near]:
                return found
            is_used[start] = is_used[end := partner[start]] = True
            found += start, end

    chains = []
    for start in order.tolist():
        if not is_used[start]:
            is_used[start] = is_used[end := partner[start]] = True
            ahead = walked(end)
            chains.append([*walked(start)[::-1], start, end, *ahead])
    return chains
