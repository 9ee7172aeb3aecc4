"""Drawing a curve onto the ink nearest to it, and measuring how well the two agree."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import shapely

from gearart.geometry.curve import Indices, Reals, distances_along, scattered
from gearart.geometry.segments import as_xy
from gearart.tools.photos.figures import Core, InkFigure
from gearart.tools.photos.ink import Ink
from gearart.tools.photos.marks import MarkFinder, Marks
from gearart.tools.photos.pose import MOST_TILT, PER_RADIAN
from gearart.tools.photos.view import View, nudges, robust_step
from ..fitting import Fit
from ..model import GearModel, lobes_to_close
from .families import Known

# Lengths are shares of the figure's radius.
_FAR, _NEAR = 0.04, 0.002  # for a cost, a miss is taken to lie between these
_STRIDE = 1.3  # of a step, since weights that change with each make it fall short
_BAND = 0.012
_LOBE_PARTS = 24
_MOST_BARE, _MOST_SKIPPED, _MOST_MISS = 0.05, 0.12, 0.35  # of what chance would give
_LEAST_SHARE, _LEAST_ARM = 0.04, 0.025
_MOST_SLACK = 0.075  # of the ring's radius: 2.5 mm in a ring of 64 teeth
_INDEPENDENT = 60  # misses along a real line, whose neighbors are all off the same way
_BOUNDS = {
    "reach": (0.08, 0.995),
    "slack": (1e-5, _MOST_SLACK),
    "cutout": (0.08, 0.95),
    "offset": (0, 0.9),
}


class Placed(NamedTuple):
    """A curve in a figure's frame."""

    model: GearModel
    ratios: tuple[Fraction, ...]
    view: View

    def times(self, count: int) -> Reals:
        """Spread evenly along the whole curve."""
        times, along = self._distances()
        return np.asarray(np.interp(scattered(count) * along[-1], along, times))

    @property
    def length(self) -> float:
        return float(self._distances()[1][-1])

    @property
    def is_real(self) -> bool:
        """With no part that has shrunk to nothing, and no slack or tilt beyond belief."""
        model = self.model
        arms = np.abs(model.arms if model.drive else model.arms[::2])
        return bool(
            arms.min() > _LEAST_ARM and model.slack < _MOST_SLACK and self.view.tilt < MOST_TILT
        )

    @property
    def crosses_itself(self) -> bool:
        times = self._distances()[0][:-1]
        return not shapely.LinearRing(as_xy(self.model.at(times))).is_simple

    def marks(self, times: Reals) -> Marks:
        here, there = self.model.at(np.array([times, times + 1e-5]))
        return Marks(here, np.exp(1j * np.angle(there - here)))

    def _distances(self) -> tuple[Reals, Reals]:
        lobes = lobes_to_close(*self.ratios)
        times = np.linspace(
            0, math.tau * lobes, int(32 * lobes * math.tau / self.model.period) + 200
        )
        return times, distances_along(self.model.at(times))


class Agreement(NamedTuple):
    placed: Placed
    cost: float
    band: float
    """Ink within this of the curve may be its own."""
    fit: Fit
    """Of the marks in that band that run its way, straightened."""
    fitted: Indices
    """Which of the ink's marks those are."""
    marks: Indices
    """Which it explains: those, and any others that lie right on it."""
    share: float
    """Of the figure's core, which it explains."""
    inked: float
    """The share of the curve that has ink on it."""
    miss: float
    """The median distance from the curve to ink that runs its way."""
    inked_by_chance: float
    """As `inked`, for points that are moved a little off the curve."""
    miss_by_chance: float

    @property
    def is_near(self) -> bool:
        return (
            self.miss < 0.8 * self.miss_by_chance
            and self.inked > 0.7
            and self.placed.view.tilt < MOST_TILT
        )

    @property
    def is_convincing(self) -> bool:
        """In a dense figure any curve has ink near it, so it must do far better than chance. Part
        of a figure may follow a simpler curve, so one that explains little must fit closely."""
        leeway = 1 if self.share > 0.7 else 0.7
        # A pen may skip, if all the ink that there is lies right on the curve.
        is_exact = self.share > 0.9 and self.fit.rms() < self.band / 5
        most_bare = _MOST_SKIPPED if is_exact else leeway * _MOST_BARE
        return (
            1 - self.inked < 0.005 + most_bare * (1 - self.inked_by_chance)
            and self.miss < min(leeway * self.band / 4, _MOST_MISS * self.miss_by_chance)
            and self.share > _LEAST_SHARE
            and self.placed.is_real
            and not self._has_pattern
            and not (self._is_weave and self.fit.rms() > self.band / 5)
            and (self.placed.crosses_itself or self._is_exact_outline)
        )

    @property
    def _has_pattern(self) -> bool:
        """Whether a lone spiro misses alike on every lobe, as on a star drawn with a ruler."""
        if self.placed.model.drive or self.share < 0.65:
            return False
        fit = self.fit.sample()
        fit = fit.matched_to(fit.model)
        parts = (fit.times * (_LOBE_PARTS / math.tau) % _LOBE_PARTS).astype(np.intp)
        means = np.bincount(parts, fit.misses()) / np.bincount(parts).clip(1)
        return math.sqrt(np.mean(means[parts] ** 2)) > self.band / 10

    @property
    def _is_weave(self) -> bool:
        """Close lines with no symmetry to fix the view by. Other gears weave much the same."""
        return self.inked_by_chance > 0.5 and Known(self.placed.ratios).order < 3

    @property
    def _is_exact_outline(self) -> bool:
        """Gears come close to many an outline, such as a rounded box."""
        return (
            not self.placed.model.drive and self.is_beyond_doubt and self.fit.rms() < self.band / 6
        )

    @property
    def is_beyond_doubt(self) -> bool:
        return self.inked > 0.995 and self.miss < 0.15 * self.miss_by_chance and self.share > 0.9


class Snapper:
    def __init__(self, ink: Ink, figure: InkFigure, core: Core, band: float | None) -> None:
        self._ink, self._near, self._radius = ink, figure.near, core.view.radius
        self._band = band or max(_BAND, core.line_width / 2)
        self._marks = ink.marks.pick(figure.near)
        self._body = figure.body.sample(1500)
        self._core = core.view.seen_marks(core.marks.sample(1500))
        self._finder = MarkFinder(self._marks, PER_RADIAN * self._radius)

    def snapped(self, placed: Placed, scales: Reals, count: int) -> Placed:
        """With the curve and the view refined at `count` points: a step for each of `scales`,
        which is the miss that stops counting in full."""
        model, ratios, view = placed
        names, times = [n for n in model.free if n not in ("x", "y")], placed.times(count)
        for scale in scales:
            own = Placed(model, ratios, view).marks(times)
            theirs, misses = self._matched(own, view, 2 * scale + 0.012)
            near = np.isfinite(misses)
            if near.sum() < count / 5:
                break
            fit = Fit(model, theirs.points[near], times[near])
            of_view = (nudges(fit.points) / own.headings[near]).imag
            # Gears of 2:1 draw ellipses, in which only the finest detail shows foreshortening.
            of_view[2:4] *= ratios[0] != Fraction(1, 2) or scale < 0.005
            slopes = np.vstack([fit.slopes(names)[:, : near.sum()], of_view])
            before = np.array(model.values(names))
            for _ in range(3):  # a value that meets its bound is held, or the rest would be off
                step = robust_step(slopes, misses[near], scale, 3 * scale**2) * _STRIDE
                wanted = before + step[: len(names)]
                model = _bounded(model.with_values(names, wanted))
                if not len(held := np.flatnonzero(np.abs(model.values(names) - wanted) > 1e-9)):
                    break
                misses[near] += (model.values(names) - before)[held] @ slopes[held]
                before[held], slopes[held] = np.array(model.values(names))[held], 0
            view = view.nudged(step[len(names) :])
        return Placed(model, ratios, view)

    def cost(self, placed: Placed) -> float:
        """The mean logarithm of the misses, from the curve to the ink and back."""
        own = placed.marks(placed.times(int(np.clip(placed.length / 0.01, 500, 30_000))))
        out = np.abs(self._matched(own.sample(1000), placed.view, _FAR)[1])
        ink = placed.view.straightened_marks(self._body)
        found = MarkFinder(own, PER_RADIAN).nearest(ink, _FAR)
        nearest = own.pick(found.indices)
        back = np.abs(((ink.points - nearest.points) / nearest.headings).imag)
        back[np.isinf(found.gaps)] = _FAR
        return float(np.mean([np.log(way.clip(0, _FAR) + _NEAR).mean() for way in (out, back)]))

    def agreement(self, placed: Placed) -> Agreement:
        (model, _, view), band = placed, self._band
        times = placed.times(int(np.clip(placed.length / 0.004, 1000, 150_000)))
        own, ink = placed.marks(times), view.straightened_marks(self._marks)
        same_way, any_way = MarkFinder(own, 5 * band), MarkFinder(own, 0)
        found = same_way.nearest(ink, 1.3 * band)
        near = np.isfinite(found.gaps)
        fit = Fit(model, ink.points[near], times[found.indices[near]], _INDEPENDENT)
        explained = near | np.isfinite(any_way.nearest(ink, 0.4 * band).gaps)
        core = same_way.nearest(view.straightened_marks(self._core), 1.3 * band)

        def measured(marks: Marks) -> tuple[float, float]:
            misses = np.abs(self._matched(marks, view, _FAR)[1])
            beside = marks.points + 0.25j * band * marks.headings * np.arange(-1, 2)[:, None]
            # Where lines cross or crowd, there is ink but no mark.
            inked = (misses < band) | self._ink.is_inked(view.seen(beside)).any(axis=0)
            return float(inked.mean()), float(np.median(misses.clip(0, _FAR)))

        some = own.sample(2000)
        aside = np.resize([1j, -1j], some.size) * _BAND * (1 + 2 * scattered(some.size))
        moved = some._replace(points=some.points + aside * some.headings)
        found_so = self._near[near], self._near[explained], float(np.isfinite(core.gaps).mean())
        return Agreement(
            placed, self.cost(placed), band, fit, *found_so, *measured(some), *measured(moved)
        )

    def _matched(self, own: Marks, view: View, reach: float) -> tuple[Marks, Reals]:
        """The nearest ink to each point of a curve, and how far it is to the left."""
        found = self._finder.nearest(view.seen_marks(own), reach * self._radius)
        theirs = view.straightened_marks(self._marks.pick(found.indices))
        misses = ((theirs.points - own.points) / own.headings).imag
        return theirs, np.where(np.isfinite(found.gaps), misses, np.inf)


def _bounded(model: GearModel) -> GearModel:
    """With parts that lie within each other."""
    names = [name for name in _BOUNDS if name in model.free]
    spans = np.array([_BOUNDS[name] for name in names]).T
    if model.drive != "hand" and not model.slack:
        spans[1] = np.inf
    model = model.with_values(names, np.clip(model.values(names), *spans))
    return (
        model._replace(offset=min(model.offset, 0.995 - model.cutout))
        if model.shows_cutout
        else model
    )
