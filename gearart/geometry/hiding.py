"""Hiding among many overlapping figures, in a time that grows little faster than their count."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .curve import Indices, Reals
from .cutting import Cutter, Losses
from .regions import transformed

Run = tuple[int, int]
"""The index of a run's first sheet, and of the one after its last."""


class Sheet(NamedTuple):
    """Some of a cutter's lines, which may hide those before them."""

    end: int
    """The index of the line after its last."""
    outline: Callable[[], BaseGeometry] | None
    spare: float
    """How far the outline may reach beyond the box of its lines."""
    look: Hashable
    """Equal for sheets that differ only in their turn and their origin."""
    turn: complex
    origin: complex


class Pile:
    """Removes what later sheets hide of earlier ones, from a cutter whose lines are still whole.

    Each half of the sheets is settled alone, and then the later hides the earlier. So a line meets
    few regions, and outlines are united only where they overlap the other half. A run of sheets
    that lie to each other as an earlier run does takes over its cuts and its outline.
    """

    def __init__(
        self, cutter: Cutter, sheets: Sequence[Sheet], on_done: Callable[[int, int], None]
    ) -> None:
        self._cutter, self._sheets, self._on_done = cutter, sheets, on_done
        self._firsts = [0, *(sheet.end for sheet in sheets)]
        self._boxes = _boxes(cutter, self._firsts, [sheet.spare for sheet in sheets])
        self._models: dict[Run, Run] = {}
        """For each run, the first that is like it."""
        self._find_models(0, len(sheets), {})
        self._uses = Counter(self._models.values())
        self._losses: dict[Run, Losses] = {}
        self._outlines: dict[Run, BaseGeometry] = {}
        self._settle(0, len(sheets))

    def outline(self) -> BaseGeometry:
        """All that the sheets hide."""
        return self._outline(0, len(self._sheets))

    def _find_models(self, low: int, high: int, known: dict[Hashable, Run]) -> Run:
        first, middle = self._sheets[low], (low + high) // 2
        look = first.look
        if high - low > 1:
            other = self._sheets[middle]
            turn, offset = other.turn / first.turn, (other.origin - first.origin) / first.turn
            apart = (
                round(n, 9) for n in (turn.real, turn.imag, offset.real / 100, offset.imag / 100)
            )
            look = (
                self._find_models(low, middle, known),
                self._find_models(middle, high, known),
                *apart,
            )
        self._models[low, high] = known.setdefault(look, (low, high))
        return self._models[low, high]

    def _outline(self, low: int, high: int) -> BaseGeometry:
        if (run := (low, high)) in self._outlines:
            return self._outlines[run]
        own, middle, model = self._sheets[low], (low + high) // 2, self._models[run]
        if high - low == 1:
            found = own.outline() if own.outline else shapely.Polygon()
        elif model != run:
            turn = own.turn / self._sheets[model[0]].turn
            shift = own.origin - turn * self._sheets[model[0]].origin
            found = transformed(self._outline(*model), turn, shift)
        else:
            found = shapely.union(self._outline(low, middle), self._outline(middle, high))
        return self._outlines.setdefault(run, found)

    def _settle(self, low: int, high: int) -> None:
        cutter, firsts, boxes, middle = self._cutter, self._firsts, self._boxes, (low + high) // 2
        if high - low == 1 or (model := self._models[low, high]) in self._losses:
            if high - low > 1:
                cutter.repeat(self._losses[model], firsts[low])
            self._on_done(low, high)
            return
        mark = cutter.progress
        self._settle(low, middle)
        self._settle(middle, high)
        near = middle + _meeting(boxes[middle:high], boxes[low:middle])
        for start, end in _runs(middle, high, near):
            under = low + _meeting(boxes[low:middle], boxes[start:end])
            if len(under) and cutter.has_any(*(ends := (firsts[under[0]], firsts[under[-1] + 1]))):
                cutter.remove(self._outline(start, end), inside=True, lines=slice(*ends))
        if self._uses[model] > 1:
            self._losses[model] = cutter.losses_since(mark, slice(firsts[low], firsts[high]))


def _runs(low: int, high: int, near: Indices) -> Iterator[Run]:
    """Those that hold all the sheets that are `near`, and not many others."""
    first, last = near.searchsorted([low, high]).tolist()
    if 2 * (last - first) > high - low:
        yield low, high
    elif last > first:
        yield from _runs(low, (low + high) // 2, near)
        yield from _runs((low + high) // 2, high, near)


def _boxes(cutter: Cutter, firsts: list[int], spares: list[float]) -> Reals:
    """For each sheet, how far it reaches left, down, right and up. One of no lines is anywhere."""
    boxes = np.full((len(spares), 4), np.inf)
    starts = cutter.bounds[firsts]
    if (has_lines := np.diff(starts) > 0).any():
        x, y, own = cutter.points.real, cutter.points.imag, starts[:-1][has_lines]
        sides = [-np.minimum.reduceat(x, own), -np.minimum.reduceat(y, own)]
        boxes[has_lines] = np.transpose([*sides, *(np.maximum.reduceat(v, own) for v in (x, y))])
    return np.asarray(boxes + np.array(spares)[:, None])


def _meeting(boxes: Reals, others: Reals) -> Indices:
    """Which of the boxes meet the one around all the others."""
    return np.flatnonzero((boxes + others.max(axis=0)[[2, 3, 0, 1]] >= 0).all(axis=1))
