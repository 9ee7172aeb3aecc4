"""The one flattener: a curve to a polyline within a tolerance, in close to the fewest chords.

From each vertex it takes the longest chord whose measured error fits. That search is serial,
so each curve is cut into lanes of a few dozen chords. NumPy walks the lanes of many curves side
by side.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np
import shapely

from gearart.errors import GearartError
from .chords import chord_gauge, panel_time
from .curve import (
    SURVEY,
    Curve,
    Points,
    Reals,
    TimedLine,
    is_within,
    knots,
    nearest,
    scattered_times,
    stretches,
    union,
)
from .families import by_family

_SIMPLIFY_SHARE = 0.02  # of the tolerance; the chords get the rest
_LONG_ENOUGH = 0.88  # a chord that uses this much of its allowance is taken
_AIM = 0.94
_CHORDS_PER_LANE = 32  # each lane ends in one short chord
_PREVIEW_CHORDS_PER_LANE = 2
_LANES_PER_BATCH = 2048
_MANY_CURVES = 300  # which keep the lanes busy, however unevenly each is cut
_POINTS_PER_TURN = 24  # of a paced line
_POLYLINE_SHARE = 0.6  # of the tolerance; the rest is for the curve that a polyline was taken from
_GENTLE = 0.2  # the tangent of the sharpest bend of a polyline that is not a corner
_FEW_POINTS = 8  # of a polyline, which are quicker to keep than to simplify
_PANELS_PER_CHORD = 32  # bounds the memory for one step


def estimate_points(curve: Curve, tolerance: float, samples: int = SURVEY) -> float:
    """About how many points `flatten` gives, in a time that does not grow with that number."""
    corners = 2 if curve.corners is None else 2 + len(curve.corners)
    if curve.is_polyline:
        return corners
    smooth = float(_chords_per_slot(curve, tolerance, samples).sum())
    return 1.04 * smooth + 2 * _reversals(curve, tolerance, samples) + corners


def flatten(curve: Curve, tolerance: float, preview: bool = False) -> Points:
    """A polyline that is nowhere farther than `tolerance` from `curve`, nor the curve from it."""
    return Flattener(tolerance, preview).lines({curve: np.zeros(0)})[curve][0].points


@dataclass(frozen=True)
class Flattener:
    tolerance: float
    preview: bool = False
    """Take less time, and give more points."""
    paced: bool = False
    """Give points at even times too, so that an animation's ink keeps pace on straight runs."""
    on_found: Callable[[int], None] = lambda points: None
    """Is told how many points each step of the search finds."""
    on_kept: Callable[[int], None] = lambda points: None
    """Is told how many points of each batch are left after simplifying."""
    is_sketch: bool = False
    """Take the least time, and only aim at the tolerance."""

    def lines(self, cuts: Mapping[Curve, Reals]) -> dict[Curve, list[TimedLine]]:
        """Each curve's polyline, in pieces that meet at the times given for it.

        Those are in order and inside the span. Where the pen is up, the line goes straight to its
        next landing.
        """
        found = self._searched({curve: own for curve, own in cuts.items() if not curve.is_polyline})
        return {
            curve: found.get(curve) or self._as_given(curve, own) for curve, own in cuts.items()
        }

    def strokes(self, curves: Iterable[Curve]) -> Iterator[tuple[Curve, TimedLine]]:
        """The polyline of each stretch that is drawn, with its curve."""
        cuts = {c: (down := stretches(c))[(down > c.span[0]) & (down < c.span[1])] for c in curves}
        for curve, pieces in self.lines(cuts).items():
            drawn = is_within(stretches(curve), np.array([p.times[[0, -1]].mean() for p in pieces]))
            yield from ((curve, piece) for piece in compress(pieces, drawn))

    def _as_given(self, polyline: Curve, cuts: Reals) -> list[TimedLine]:
        """A polyline gains no points. It loses only those of gentle bends that it does not need."""
        times = union(knots(polyline), cuts) if len(cuts) else knots(polyline)
        line, leeway = TimedLine(polyline.path(times), times), _POLYLINE_SHARE * self.tolerance
        self.on_found(len(times))
        if len(times) > _FEW_POINTS:
            moves = line.points[1:] - line.points[:-1]
            bends = moves[1:] * moves[:-1].conj()
            is_gentle = np.abs(bends.imag) < _GENTLE * bends.real
            if (is_gentle & (np.abs(bends.imag) < leeway * np.abs(moves[1:] + moves[:-1]))).any():
                line = _simplified(line, np.append(cuts, times[1:-1][~is_gentle]), leeway)
        self.on_kept(len(line.times) - 1)
        return _split([line], cuts) if len(cuts) else [line]

    def _searched(self, cuts: Mapping[Curve, Reals]) -> dict[Curve, list[TimedLine]]:
        given = [*cuts]
        ordered = (given[index] for index in by_family([curve.path for curve in given]))
        cuts = {c: cuts[c].clip(np.nextafter(c.span[0], np.inf), c.span[1]) for c in ordered}
        # Once it has freed a block this large, glibc keeps the steps' memory for the next step.
        np.empty(4_000_000, np.uint8)
        if self.is_sketch and cuts:
            from .sketch import sketch

            lines = zip(cuts.items(), sketch(cuts, self.tolerance), strict=True)
            return {curve: _split([line], own) for (curve, own), line in lines}
        found: dict[Curve, list[TimedLine]] = {curve: [] for curve in cuts}
        for batch in self._batches(cuts):
            for (curve, edges), times in zip(batch, self._walk(batch), strict=True):
                times = np.append(edges[0], times)
                if self.paced:
                    even = np.linspace(*curve.span, 2 + int(_POINTS_PER_TURN * curve.turns))
                    times = union(times, even[(even > edges[0]) & (even < edges[-1])])
                line = TimedLine(curve.at(times), times)
                if not self.paced:
                    line = _simplified(line, cuts[curve], self.tolerance * _SIMPLIFY_SHARE)
                self.on_kept(len(line.times) - 1)
                start = 1 if found[curve] else 0  # it starts where the last ended
                found[curve].append(TimedLine(line.points[start:], line.times[start:]))
        return {curve: _split(found.pop(curve), own) for curve, own in cuts.items()}

    @property
    def _allowance(self) -> float:
        return self.tolerance * (1 - _SIMPLIFY_SHARE)

    @property
    def _per_lane(self) -> int:
        return _PREVIEW_CHORDS_PER_LANE if self.preview or self.paced else _CHORDS_PER_LANE

    def _batches(self, cuts: Mapping[Curve, Reals]) -> Iterator[list[tuple[Curve, Reals]]]:
        """Curves or parts of them, each with the times that bound its lanes."""
        batch: list[tuple[Curve, Reals]] = []
        lanes, samples = 0, SURVEY if len(cuts) <= _MANY_CURVES else SURVEY // 32
        for curve, own in cuts.items():
            edges = _lanes(curve, self._allowance, self._per_lane, samples)
            edges = union(edges, own, stretches(curve), knots(curve))
            for first in range(0, len(edges) - 1, _LANES_PER_BATCH):
                batch.append((curve, edges[first : first + _LANES_PER_BATCH + 1]))
                if (lanes := lanes + len(batch[-1][1])) > _LANES_PER_BATCH:
                    yield batch
                    batch, lanes = [], 0
        if batch:
            yield batch

    def _walk(self, batch: list[tuple[Curve, Reals]]) -> list[Reals]:
        """For each part of a batch, the times of its vertices after the first."""
        curves = [curve for curve, _ in batch]
        errors = chord_gauge(curves)
        longest = _PANELS_PER_CHORD * np.array([*map(panel_time, curves)])
        shortest = 64 * np.spacing(np.abs([c.span for c in curves]).max(axis=1))  # float limit
        owners = np.repeat(np.arange(len(batch)), [len(edges) - 1 for _, edges in batch])
        now, end = np.hstack([(edges[:-1], edges[1:]) for _, edges in batch])
        # A lane between two corners often needs just one chord.
        chords = np.array([self._per_lane if c.corners is None else 1 for c in curves])
        step = (end - now) / chords[owners]
        fits, fails = np.zeros_like(now), np.full_like(now, np.inf)  # the steps tried from `now`
        done = ~np.hstack([is_within(stretches(c), (t[:-1] + t[1:]) / 2) for c, t in batch])
        found, whose = [end[done]], [owners[done]]
        while not done.all():
            if done.any():
                now, end, step, fits, fails = (a[~done] for a in (now, end, step, fits, fails))
                owners = owners[~done]
            room = np.minimum(end - now, longest[owners])
            step = np.minimum(step, room)
            used = errors(owners, now, step) / self._allowance
            good = used <= 1
            if (~good & (step < shortest[owners])).any():
                raise GearartError(
                    f"the curve jumps, or cannot be computed to {self._allowance:.2g} mm; raise it",
                    "tolerance",
                )
            fits, fails = np.where(good, step, fits), np.where(good, fails, step)
            take = (good & ((used >= _LONG_ENOUGH) | (step >= room))) | (1.02 * fits >= fails)

            # Error grows with the square of the step, except at cusps and inflections. There the
            # guess is held well inside what is known, so that it closes in like a bisection.
            step = step * np.sqrt(_AIM / np.maximum(np.fmin(used, 25), 0.1))
            between = ~take & (fits > 0) & (fails < np.inf)
            low, high = fits[between], fails[between]
            step[between] = step[between].clip(0.8 * low + 0.2 * high, 0.2 * low + 0.8 * high)

            done = take & (fits >= end - now)
            now = np.where(done, end, np.where(take, now + fits, now))
            found.append(now[take])
            whose.append(owners[take])
            self.on_found(len(found[-1]))
            step = np.where(take & ~good, fits, step)
            fits[take], fails[take] = 0, np.inf
        times, owners = np.concatenate(found), np.concatenate(whose)
        parts = np.split(times[owners.argsort(kind="stable")], np.bincount(owners).cumsum()[:-1])
        return [np.sort(part) for part in parts]


def _split(parts: list[TimedLine], cuts: Reals) -> list[TimedLine]:
    """The parts of one line, joined and then cut at these times."""
    points, times = map(np.concatenate, zip(*parts, strict=True))
    joints = pairwise([0, *np.searchsorted(times, cuts), len(times) - 1])
    return [TimedLine(points[start : end + 1], times[start : end + 1]) for start, end in joints]


def _lanes(curve: Curve, allowance: float, per_lane: int, samples: int) -> Reals:
    """The times that part a curve into lanes of about so many chords."""
    needed = np.concatenate([[0], np.cumsum(_chords_per_slot(curve, allowance, samples))])
    lanes = max(1, round(needed[-1] / per_lane))
    return np.interp(
        np.linspace(0, needed[-1], lanes + 1), needed, np.linspace(*curve.span, len(needed))
    )


def _chords_per_slot(curve: Curve, tolerance: float, samples: int = SURVEY) -> Reals:
    """The integral of sqrt(curvature / (8 tolerance)) over equal slots of the span."""
    start, end = curve.span
    panel = panel_time(curve)
    step = panel / 32
    before, here, after = _triples(curve, step, samples)
    ahead, bend = after - before, after - 2 * here + before
    sideways = np.abs((bend * ahead.conj()).imag) / np.maximum(np.abs(ahead), 1e-100)
    per_time = np.sqrt(sideways / (8 * tolerance)) / step
    floor = 1 / (_PANELS_PER_CHORD * panel)
    return np.asarray(np.fmax(per_time, floor) * (end - start) / len(here))


def _reversals(curve: Curve, tolerance: float, samples: int) -> float:
    """About how often the pen turns back. Samples of curvature miss such sharp tips."""
    start, end = curve.span
    step = panel_time(curve) / 4
    before, here, after = _triples(curve, step, samples)
    turns_back = ((after - here) * (here - before).conj()).real < 0
    shows = np.abs(after - 2 * here + before) > tolerance / 4
    return float(np.mean(turns_back & shows)) * (end - start) / step


def _triples(curve: Curve, step: float, samples: int) -> Points:
    """The curve at scattered times, and one step before and after."""
    times = scattered_times(curve, samples).clip(curve.span[0] + step, curve.span[1] - step)
    ends = curve.span if curve.pen_down is None else nearest(curve.pen_down, times)
    offsets = step * np.array([[-1], [0], [1]])
    if curve.corners is None:
        return curve.at((times + offsets).clip(*ends))
    # A triple across a corner would pass for a tight bend, so it is taken within one piece.
    edges = union(knots(curve), stretches(curve))
    piece = np.searchsorted(edges[1:-1], times.clip(*ends), side="right")
    shrunk = np.minimum(1, (edges[piece + 1] - edges[piece]) / (2 * step))
    times = times.clip(edges[piece] + shrunk * step, edges[piece + 1] - shrunk * step)
    before, here, after = curve.at(times + shrunk * offsets)
    ahead = (after - before) / (2 * shrunk)
    bend = np.where(shrunk > 1e-4, (after - 2 * here + before) / (2 * shrunk**2), 0)
    return np.array([here - ahead + bend, here, here + ahead + bend])


def _simplified(line: TimedLine, held: Reals, leeway: float) -> TimedLine:
    """Without the vertices that straight runs do not need, except those at the `held` times.

    Runs are simplified apart, cut wherever the pen turns back. In one piece, shapely would
    drop whole passes of a stroke that retraces itself.
    """
    points, times = line
    moves = np.diff(points)
    corners = 1 + np.flatnonzero((moves[1:] * moves[:-1].conj()).real <= 0)
    held = held[(held > times[0]) & (held < times[-1])]
    corners = union(corners, np.searchsorted(times, held))
    order = np.sort(np.concatenate([np.arange(len(points)), corners]))
    run = np.concatenate([[0], np.cumsum(np.diff(order) == 0)])
    # Each vertex carries its index as z, which shapely keeps and does not measure.
    runs = shapely.linestrings(points.real[order], points.imag[order], order, indices=run)
    runs = shapely.simplify(runs, leeway, preserve_topology=False)
    kept = np.zeros(len(points), bool)
    kept[shapely.get_coordinates(runs, include_z=True)[:, 2].astype(np.intp)] = True
    return TimedLine(points[kept], times[kept])
