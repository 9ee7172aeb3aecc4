"""The gear curves among all the strokes of a drawing, the longest first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gearart.errors import OnProgress
from gearart.geometry.curve import Points, distances_along, width_of
from gearart.geometry.segments import Segments
from gearart.geometry.threads import Thread, threaded
from .pursuit import FEWEST_POINTS
from .recognition import GRAIN, CandidateFit, Recognizer
from .roll import lobes_to_close
from .sampling import SampledStroke

MAX_CURVES = 100
LEAST_SHARE = 0.75
"""Of the line. The rest may be a caption or a signature. A chart's axes do not count."""
_GAPS = 0.1, 0.005  # of the width: between strokes to join, and to try again with
_SMALLEST = 0.05  # of the width
_BETTER = 0.7
_RULE = 0.25  # of the width: the shortest straight line that is taken for an axis or a grid line
_MOST_FAILURES = 4


class MatchedCurve(NamedTuple):
    trail: SampledStroke
    sightings: list[CandidateFit]
    """The best first."""
    strokes: list[Points]
    shown: float
    """The share of the whole curve that the strokes make up."""


class Survey:
    def __init__(
        self,
        lines: Sequence[Points],
        tolerance: tuple[float, float] | None,
        progress: OnProgress,
    ) -> None:
        """`tolerance` is in mm, and as a share of the width."""
        self._width, self._progress = width_of(np.concatenate(lines)), progress
        self._allowed = tolerance and tolerance[0] + tolerance[1] * self._width
        self.curves: list[MatchedCurve] = []
        self.hint = ""
        lines = _without_axes(lines, self._width)
        threads = [t for t in threaded(lines, _GAPS[0] * self._width) if not self._is_frame(t)]
        self._total = sum(thread.length for thread in threads)
        self._waiting: list[Thread] = []
        """The longest last."""
        self._scraps: list[Thread] = []
        """Too small to identify, but they may lie on a curve that is found."""
        self._add(threads)
        self.share = 0.0
        """How much of the line the curves account for."""
        failures = 0
        while self._waiting and failures < _MOST_FAILURES and len(self.curves) < MAX_CURVES:
            failures += not self._take(self._waiting.pop())

    def _add(self, threads: Sequence[Thread]) -> None:
        for thread in threads:
            line = thread.line
            is_enough = len(line) >= FEWEST_POINTS and width_of(line) >= _SMALLEST * self._width
            (self._waiting if is_enough else self._scraps).append(thread)
        self._waiting.sort(key=lambda thread: thread.length)

    def _is_frame(self, thread: Thread) -> bool:
        corners = np.unique(thread.line)
        return thread.closed and len(corners) == 4 and width_of(corners) > 0.999 * self._width

    def _take(self, thread: Thread) -> bool:
        trail = SampledStroke(thread)
        tolerance = self._allowed and self._allowed / trail.width
        recognizer = Recognizer(trail, tolerance or None, lambda: self._progress(self.share))
        sightings = ranked(recognizer.sightings())
        if not sightings:
            self.hint = self.hint or recognizer.hint
            pieces = threaded(thread.strokes, _GAPS[1] * self._width)
            self._add(pieces if len(pieces) > 1 else [])
            return False
        best = sightings[0]
        own = [thread.strokes[number] for number in best.strokes]
        rest = [stroke for n, stroke in enumerate(thread.strokes) if n not in best.strokes]
        self._add(threaded(rest, _GAPS[0] * self._width))
        shown = best.track.lobes / lobes_to_close(*best.ratios)
        more = self._claim(best, trail) if self._waiting or self._scraps else []
        shown *= 1 + _length(more) / _length(own)
        self.curves.append(MatchedCurve(trail, sightings, own + more, min(1, shown)))
        self.share += _length(own + more) / self._total
        return True

    def _claim(self, seen: CandidateFit, trail: SampledStroke) -> list[Points]:
        """Take the waiting threads that lie on a curve."""
        roll, end = seen.track.roll, 2 * np.pi * lobes_to_close(*seen.ratios)
        times = np.linspace(0, end, int(min(128 * end / roll.beat, 1e6)))
        curve = Segments([roll.at(times) * trail.width + trail.origin], trail.width / 100)
        allowed = (seen.allowed + 10 * GRAIN) * trail.width
        taken: list[Points] = []
        for threads in filter(None, (self._waiting, self._scraps)):
            lines = [thread.line for thread in threads]
            # Most are ruled out by their middles alone.
            near = curve.distances(np.array([z[len(z) // 2] for z in lines]), allowed) <= allowed
            for at in np.flatnonzero(near)[::-1].tolist():
                if curve.distances(lines[at], allowed).max() <= allowed:
                    taken += threads.pop(at).strokes
        return taken


def _without_axes(lines: Sequence[Points], width: float) -> list[Points]:
    """Without long strokes that are only level and upright lines: axes, a grid or a frame."""

    def is_axis(line: Points) -> bool:
        moves = np.diff(line)
        slant = np.minimum(np.abs(moves.real), np.abs(moves.imag))
        return len(line) <= 6 and width_of(line) > _RULE * width and slant.max() < 1e-6 * width

    return [line for line in lines if not is_axis(line)] or [*lines]


def ranked(sightings: Sequence[CandidateFit]) -> list[CandidateFit]:
    """Each different curve once. Of those that fit alike, the simplest machine comes first."""
    sightings = sorted(sightings, key=lambda seen: (-len(seen.strokes), seen.track.rms()))
    different: dict[object, CandidateFit] = {}
    for seen in (seen for seen in sightings if seen.strokes == sightings[0].strokes):
        outer, *inner = seen.ratios
        ratios = seen.ratios if inner else min(outer, 1 - outer)
        different.setdefault((_freedom(seen), ratios), seen)
    found = [*different.values()]
    if not found:
        return []
    # More freedom follows any smooth error better, such as that of coarse Beziers. It has found
    # something real only if it does far better, and leaves nothing but jitter.
    simplest = min(found, key=_freedom)
    enough = _BETTER * simplest.track.rms() - GRAIN
    if not (found[0].is_clean and found[0].track.rms() < enough):
        found = [seen for seen in found if _freedom(seen) in _kin(simplest)]
    alike = sorted((seen for seen in found if fit_alike(seen, found[0])), key=_freedom)
    return alike + [seen for seen in found if not fit_alike(seen, found[0])]


def _freedom(seen: CandidateFit) -> int:
    roll = seen.track.roll
    return {"hand": 2, "geared": 3}.get(roll.drive, int(bool(roll.slack)))


def _kin(seen: CandidateFit) -> tuple[int, ...]:
    return (2, 3) if seen.track.roll.drive else (_freedom(seen),)


def fit_alike(seen: CandidateFit, best: CandidateFit) -> bool:
    """Whether the sums of their squared misses differ by no more than jitter can make them."""
    count, least = len(best.track.sample().points), best.track.rms()
    return seen.track.rms() ** 2 <= least**2 * (1 + 12 / count) + GRAIN**2 / 4


def _length(strokes: Sequence[Points]) -> float:
    return sum(float(distances_along(stroke)[-1]) for stroke in strokes)
