"""The likeliest curves of a family, by trying many at random and breeding from the best.

Each trial is a row of the family and six genes from 0 to 1, which set its other sizes. Its scale is
kept near to the ink's, and the chart gives its best turn.
"""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from gearart.geometry.curve import Indices, scattered
from gearart.tools.photos.figures import Core
from ..model import GearModel
from .chart import Chart, Many
from .families import Family

# Lengths are shares of the figure's radius.
_REACH, _CUTOUT, _ROOM = (0.15, 0.97), (0.18, 0.8), (0.3, 0.97)  # room: the offset over its most
MOST_EACH = 3000  # first trials for one row of a family
_HOLES, _FEW_POINTS = 16, 20
_GENES = 6
_SIZE = 0.975, 1.02
_SLACK = 0.001, 0.04  # of the ring's radius
_LENGTHS = 0.1, 2.5  # of a curve, over that of the ink that shows
_UNSURE = 1.4
_BLURS = 0.006, 0.035
_AROUND_THE_TIP = np.array([-0.5, -0.25, 0, 0.25, 0.5, math.pi], np.float32)
_STEP = 0.02  # of time
_POINTS_AT_ONCE = 60_000
_FIRST_POINTS = 16
_ROUNDS = (  # how many are kept, and of one ratio; children of each; their spread; points; blur
    (12_000, 200, 0, 0, 64, 1),
    (1200, 12, 5, 0.08, 80, 1),
    (240, 4, 16, 0.06, 120, 0.6),
    (48, 2, 40, 0.03, 160, 0.4),
)


class Lead(NamedTuple):
    model: GearModel
    ratios: tuple[Fraction, ...]


class _Trials(NamedTuple):
    rows: Indices
    genes: Many


class Search:
    def __init__(self, core: Core, tick: Callable[[], None]) -> None:
        (self._seen, self._length), self._hole, self._tick = core.lengths, core.hole, tick
        self._gap = 0.8 * core.area / self._length
        self._chart = cache(partial(Chart, core.marks, core.spacing))
        self._random = np.random.default_rng(0)

    def blur(self, order: int) -> float:
        """The closer the lines, the sharper a chart must be to tell curves apart. Below order 3,
        the view is only a guess, and the chart must allow for that."""
        return float(np.clip(min(self._gap, 1 / order), *_BLURS)) * (1 if order > 2 else _UNSURE)

    def leads(self, family: Family, trials: int, most: int) -> list[Lead]:
        """The best curve of each of the `most` best ratios, from about so many first trials."""
        some = self._first(family, trials)
        if not len(some.rows):
            return []
        blur = self.blur(family.order)
        _, by_ratio = np.unique(family.gears[:, :3], axis=0, return_inverse=True)

        def kinds(some: _Trials) -> Indices:
            """One wheel often draws from several holes, and each of those is a lead of its own."""
            holes = _HOLES if not family.drive and family.order <= _FEW_POINTS else 0
            return np.asarray(by_ratio[some.rows] * (holes + 1) + some.genes[:, 0] * holes, np.intp)

        with ThreadPoolExecutor(2) as pool:
            scored = partial(self._scored, pool, family)
            *_, scores = scored(some, _FIRST_POINTS, blur)
            for kept, each, children, spread, points, sharper in _ROUNDS:
                best = _best(scores, kinds(some), kept, each)
                some = self._bred(_Trials(some.rows[best], some.genes[best]), children, spread)
                radii, turns, scores = scored(some, points, max(blur * sharper, _BLURS[0] * 0.7))
        leads = []
        for at in _best(scores, kinds(some), most, 1).tolist():
            many = _models(family, _Trials(some.rows[[at]], some.genes[[at]]))
            ratios = family.ratios(some.rows[at])
            names = (*many.free, "cutout", "offset", "carrier", "slack", "pen", "outer", "inner")
            model = many.with_values(names, [np.ravel(value)[0] for value in many.values(names)])
            names = "radius", "turn", *model.ratios
            model = model.with_values(names, [radii[at], turns[at], *map(float, ratios)])
            leads.append(Lead(model, ratios))
        return leads

    def _first(self, family: Family, count: int) -> _Trials:
        """Trials that are about as long as the ink, and keep out of the hole in its middle."""
        found = [_Trials(np.zeros(0, np.intp), np.zeros((0, _GENES), np.float32))]
        count = min(count, MOST_EACH * len(family.gears))
        for _ in range(6):
            if sum(len(own.rows) for own in found) >= count:
                break
            rows = self._random.integers(len(family.gears), size=count)
            genes = self._random.random((count, _GENES), np.float32)
            model = _models(family, _Trials(rows, genes))
            arms = np.abs(np.broadcast_arrays(*model.arms))[..., 0]
            arms /= arms.sum(axis=0)
            laps = model.outer * model.inner
            rates = np.array([laps, laps - model.inner, laps - 1])[..., 0]
            lobes = family.order * family.gears[rows, 2]
            share = math.tau * lobes * np.linalg.norm(arms * rates, axis=0) / self._length
            hole = np.maximum(0, 2 * arms.max(axis=0) - 1)
            is_whole = (share > 0.7 * self._seen / self._length) & (hole < self._hole + 0.12)
            is_likely = is_whole | (self._random.random(count) < 0.3)
            fits = (
                is_likely
                & (hole > self._hole - 0.12)
                & (share > _LENGTHS[0])
                & (share < _LENGTHS[1])
            )
            found.append(_Trials(rows[fits], genes[fits]))
        return _Trials(*(np.concatenate(parts)[:count] for parts in zip(*found, strict=True)))

    def _bred(self, parents: _Trials, children: int, spread: float) -> _Trials:
        changes = self._random.normal(0, spread, (children + 1, *parents.genes.shape))
        changes *= self._random.choice([0.3, 1, 1.5], (children + 1, len(parents.rows), 1))
        changes[0] = 0
        genes = 1 - np.abs(1 - np.abs(parents.genes + changes))
        return _Trials(
            np.tile(parents.rows, children + 1), genes.reshape(-1, _GENES).astype(np.float32)
        )

    def _scored(
        self, pool: ThreadPoolExecutor, family: Family, trials: _Trials, points: int, blur: float
    ) -> tuple[Many, ...]:
        """The ring's radius, the turn and the score of each trial."""
        chart, size = self._chart(family.order, blur), _POINTS_AT_ONCE // (2 * points)
        shares = scattered(points).astype(np.float32) * np.float32(math.tau)

        def score(first: int) -> tuple[Many, ...]:
            some = _Trials(trials.rows[first : first + size], trials.genes[first : first + size])
            lobes = family.gears[some.rows, 2:3].astype(np.float32)
            times, tips = lobes * shares, np.tile(_AROUND_THE_TIP, (len(lobes), 1))
            places = _models(family, some).at(np.hstack([times, times + _STEP, tips]))
            radii = _within(_SIZE, some.genes[:, -1:]) / np.abs(places).max(axis=1, keepdims=True)
            if family.radius:
                radii = np.full_like(radii, family.radius)
            here = places[:, :points] * radii
            moves = places[:, points : 2 * points] * radii - here
            turns, scores = chart.scores(here, moves)
            length = shown = (
                np.abs(moves).mean(axis=1) * lobes[:, 0] * (family.order * math.tau / _STEP)
            )
            if points > _FIRST_POINTS:
                shown = np.minimum(length, chart.spread(here, moves))
            # A short curve may lie on the ink by chance, and a long one may fill a dense figure.
            scores += 0.7 * np.log(np.minimum(shown / self._seen, 1) + 1e-9)
            scores -= 0.4 * np.log(np.maximum(length / self._length / 1.4, 1))
            scores -= (np.abs(here).min(axis=1) - self._hole - 0.15).clip(0)
            return radii[:, 0], turns, scores

        firsts = range(0, len(trials.rows), size)
        found: list[tuple[Many, ...]] = []
        for start in range(0, len(firsts), 16):
            self._tick()
            found += pool.map(score, firsts[start : start + 16])
        return tuple(map(np.concatenate, zip(*found, strict=True)))


def _models(family: Family, trials: _Trials) -> GearModel:
    """With time 0 at the outermost lobe."""
    p, i, j, cutout, offset = family.gears[trials.rows].astype(np.float32).T[..., None]
    reach, phase, size, room, slack, _ = trials.genes.T[..., None]
    cutout = np.where(np.isnan(cutout), _within(_CUTOUT, size), cutout)
    offset = np.where(np.isnan(offset), _within(_ROOM, room) * (1 - cutout), offset)
    zero: Any = np.float32(0)
    model = GearModel(
        zero, zero, zero + 1, zero, zero, _within(_REACH, reach), p / (family.order * i)
    )
    model = model._replace(
        inner=i / j,
        cutout=cutout,
        offset=offset,
        carrier=_within((-math.pi, math.pi), phase) / j * bool(family.drive),
        drive=family.drive,
        slack=_within(_SLACK, slack) * family.has_slack,
    )
    if not (family.like and family.drive):
        return model
    orbit, *arms = family.like.arms
    changes = _within((0.93, 1.07), room), _within((0.75, 1.25), reach)
    like = model.with_arms(orbit, arms[0] * changes[0], arms[1] * changes[1])
    offset, reach = np.minimum(like.offset, 0.99 - cutout), np.minimum(like.reach, _REACH[1])
    return model._replace(offset=offset, reach=reach)


def _within(span: tuple[float, float], gene: Many) -> Any:
    return span[0] + (span[1] - span[0]) * gene


def _best(scores: Many, kinds: Indices, count: int, each: int) -> Indices:
    """The places of the `count` best scores, with at most `each` of one kind."""
    order = np.argsort(-scores, kind="stable")
    grouped = np.argsort(kinds[order], kind="stable")
    ranks, in_groups = np.empty_like(grouped), kinds[order][grouped]
    ranks[grouped] = np.arange(len(order)) - np.searchsorted(in_groups, in_groups)
    return order[ranks < each][:count]
