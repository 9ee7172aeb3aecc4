"""The gear curves among all the strokes of a drawing, the longest first."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gearart.errors import OnProgress
from gearart.geometry.curve import Points, length_of, width_of
from gearart.geometry.segments import Segments
from gearart.geometry.threads import Thread, join_strokes
from gearart.tools.overlay import Original
from .findings import NOISE, ExactFit, Findings, MatchedCurve, fit_alike
from .model import lobes_to_close
from .recognition import CandidateFit, Recognizer
from .sampling import SampledPath
from .tracking import FEWEST_POINTS

MAX_CURVES = 100
LEAST_SHARE = 0.75
"""The line's share that gears must draw, axes aside. The rest may be a caption or a signature."""
_GAPS = 0.1, 0.005  # of the width: between strokes to join, and to try again with
_MIN_WIDTH = 0.05  # of a curve, over the drawing's
_MIN_AXIS = 0.25  # of the width: the shortest straight line that counts as an axis or a grid line
_MOST_FAILURES = 4


def find_in_lines(
    lines: Sequence[Points], tolerance: tuple[float, float] | None, progress: OnProgress
) -> Findings:
    """`lines` are in mm with y down."""
    original = Original(lines)
    survey, overlay = (
        Survey(original.lines, tolerance, progress),
        partial(original.overlay, "gears"),
    )
    if survey.share < LEAST_SHARE:
        why = survey.hint or (
            "no spiro, and no wheel within a wheel, follows these lines; gearart trace draws any "
            "closed outline"
        )
        return Findings((), survey.share, [why], overlay, partial=next(iter(survey.curves), None))
    left = f"{1 - survey.share:.1%} of the line is no part of these curves, and is left out"
    return Findings(
        survey.curves, survey.share, [left] * (survey.share < 0.9995) + survey.notes, overlay
    )


class Survey:
    def __init__(
        self, lines: Sequence[Points], tolerance: tuple[float, float] | None, progress: OnProgress
    ) -> None:
        """`tolerance` is in mm, and as a share of the width."""
        self._width, self._progress = width_of(np.concatenate(lines)), progress
        self._allowed = tolerance and tolerance[0] + tolerance[1] * self._width
        self.curves: list[MatchedCurve] = []
        self.notes: list[str] = []
        self.hint = ""
        lines = _without_axes(lines, self._width)
        threads = [t for t in join_strokes(lines, _GAPS[0] * self._width) if not self._is_frame(t)]
        self._total = sum(thread.length for thread in threads)
        self._waiting: list[Thread] = []
        """The longest last."""
        self._fragments: list[Thread] = []
        """Too small to identify, but they may lie on a curve that is found."""
        self._add(threads)
        self.share = 0.0
        """How much of the line the curves account for."""
        failures = 0
        while self._waiting and failures < _MOST_FAILURES and len(self.curves) < MAX_CURVES:
            failures += not self._identify(self._waiting.pop())

    def _add(self, threads: Sequence[Thread]) -> None:
        for thread in threads:
            line = thread.line
            is_enough = len(line) >= FEWEST_POINTS and width_of(line) >= _MIN_WIDTH * self._width
            (self._waiting if is_enough else self._fragments).append(thread)
        self._waiting.sort(key=lambda thread: thread.length)

    def _is_frame(self, thread: Thread) -> bool:
        corners = np.unique(thread.line)
        return thread.closed and len(corners) == 4 and width_of(corners) > 0.999 * self._width

    def _identify(self, thread: Thread) -> bool:
        path = SampledPath(thread)
        tolerance = self._allowed and self._allowed / path.width
        recognizer = Recognizer(path, tolerance or None, lambda: self._progress(self.share))
        if not (found := recognizer.candidates()):
            # Any drawing may have a round or a straight part.
            if 2 * thread.length > self._total or not recognizer.is_circle_or_line():
                self.hint = self.hint or recognizer.hint
            pieces = join_strokes(thread.strokes, _GAPS[1] * self._width)
            self._add(pieces if len(pieces) > 1 else [])
            return False
        candidates = _ranked(found)
        best = candidates[0]
        own = [thread.strokes[number] for number in best.strokes]
        rest = [stroke for n, stroke in enumerate(thread.strokes) if n not in best.strokes]
        self._add(join_strokes(rest, _GAPS[0] * self._width))
        shown = best.fit.lobes / lobes_to_close(*best.ratios)
        more = self._claim(best, path) if self._waiting or self._fragments else []
        shown *= 1 + length_of(more) / length_of(own)
        fits = [ExactFit(match.fit, match.ratios) for match in candidates]
        self.curves.append(MatchedCurve(fits, path.width, path.origin, np.concatenate(own + more)))
        if shown < 0.95:
            self.notes.append(
                f"the drawing shows about {shown:.0%} of the curve; the design draws it all"
            )
        if not (best.is_clean or any(fit_alike(other.fit, best.fit) for other in fits[1:])):
            self.notes.append(
                "the misses are not random: the line was smoothed, or is not quite this curve"
            )
        self.share += length_of(own + more) / self._total
        return True

    def _claim(self, match: CandidateFit, path: SampledPath) -> list[Points]:
        """Take the waiting threads that lie on a curve."""
        line = ExactFit(match.fit, match.ratios).line()
        curve = Segments([line * path.width + path.origin], path.width / 100)
        allowed = (match.tolerance + 10 * NOISE) * path.width
        taken: list[Points] = []
        for threads in filter(None, (self._waiting, self._fragments)):
            lines = [thread.line for thread in threads]
            # Most are ruled out by their middles alone.
            near = curve.distances(np.array([z[len(z) // 2] for z in lines]), allowed) <= allowed
            for at in np.flatnonzero(near)[::-1].tolist():
                if curve.distances(lines[at], allowed).max() <= allowed:
                    taken += threads.pop(at).strokes
        return taken


def _without_axes(lines: Sequence[Points], width: float) -> list[Points]:
    """`lines` without long horizontal and vertical strokes: axes, a grid or a frame."""

    def is_axis(line: Points) -> bool:
        moves = np.diff(line)
        slant = np.minimum(np.abs(moves.real), np.abs(moves.imag))
        return len(line) <= 6 and width_of(line) > _MIN_AXIS * width and slant.max() < 1e-6 * width

    return [line for line in lines if not is_axis(line)] or [*lines]


def _ranked(candidates: Sequence[CandidateFit]) -> list[CandidateFit]:
    """Each different curve once. Of those that fit alike, the simplest machine comes first."""
    candidates = sorted(candidates, key=lambda match: (-len(match.strokes), match.fit.rms()))
    different: dict[object, CandidateFit] = {}
    for match in (match for match in candidates if match.strokes == candidates[0].strokes):
        outer, *inner = match.ratios
        ratios = match.ratios if inner else min(outer, 1 - outer)
        different.setdefault((_complexity(match), ratios), match)
    found = [*different.values()]
    # A freer model follows any smooth error better, such as that of coarse Beziers. It has found
    # something real only if it does far better, and leaves nothing but jitter.
    simplest = min(found, key=_complexity)
    enough = 0.7 * simplest.fit.rms() - NOISE
    if not (simplest.fit.model.drive or (found[0].is_clean and found[0].fit.rms() < enough)):
        found = [match for match in found if _complexity(match) == _complexity(simplest)]
    alike = sorted(
        (match for match in found if fit_alike(match.fit, found[0].fit)), key=_complexity
    )
    return alike + [match for match in found if not fit_alike(match.fit, found[0].fit)]


def _complexity(match: CandidateFit) -> int:
    model = match.fit.model
    return {"": 0, "hand": 2, "geared": 3}[model.drive] + bool(model.slack) * (
        2 if model.drive else 1
    )
