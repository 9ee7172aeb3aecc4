"""Finding one curve of a figure: which searches to make, in what order, and when to stop."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gearart.errors import OnProgress
from gearart.tools.photos.figures import InkFigure
from gearart.tools.photos.ink import Ink
from gearart.tools.photos.pose import Pose
from . import families
from .families import Family, Known
from .search import MOST_EACH, Search
from .snapping import Agreement, Placed, Snapper

MOST_LOBES = 120  # of a train
_USUAL_LOBES = 64
_FEW, _SOME, _MANY = 20_000, 60_000, 250_000  # first trials
_LEADS, _RIVALS = 10, 3
_FINEST = 0.004  # of the figure's radius: the miss that stops counting in full at the last
_SNAPS = (  # the first scale, over the widest; steps; points on each curve; curves that are kept
    (1, 6, 400, 6),
    (0.6, 10, 600, _RIVALS),
    (0.2, 8, 1500, _RIVALS),
)
_WEAK_GAIN = 0.5
_DENSE = 20  # an order from which a spiro is much like its neighbors
_MOST_COPIES = 12
_NEARLY = 8  # a figure of no symmetry may nearly have one of a lower order than this


class Effort:
    """Counts work, so that a search ends in the same place on every computer."""

    SEARCH, POSE = 60_000, 100_000  # as many trials as each is worth, beside its own
    _MOST = 2_600_000

    def __init__(self, progress: OnProgress) -> None:
        self._progress, self._spent = progress, 0.0

    def spend(self, trials: float) -> bool:
        """Whether there was any left."""
        self._spent += trials
        return self._spent - trials < self._MOST

    def tick(self) -> None:
        self._progress(min(1, self._spent / self._MOST))


class Attempt(NamedTuple):
    """One search: of a family, in a pose, with so many first trials."""

    pose: Pose
    family: Family
    trials: int


class Finder:
    def __init__(
        self,
        ink: Ink,
        figure: InkFigure,
        known: Sequence[Known],
        band: float | None,
        effort: Effort,
    ) -> None:
        """`known` gears are tried first. `band` is the tolerance, over the figure's radius."""
        self.figure, self._ink, self._known = figure, ink, known
        self._band, self._effort = band, effort
        self._fits: list[Agreement] = []
        """The best of those that were tried, in order."""
        self._followed: set[object] = set()

    def quick(self) -> list[Agreement]:
        """The convincing fits, best first, among spiros and known gears."""
        if not self._effort.spend(Effort.POSE):
            return []
        return self._first_found(self._quick_attempts(self.figure.pose))

    def thorough(self) -> list[Agreement]:
        return self._first_found(self._long_attempts())

    def again(self, fit: Agreement) -> list[Agreement]:
        """The gears of another curve, with any hole and start."""
        model, ratios, view = fit.placed
        gears = Known(ratios, model.cutout, model.offset)
        pose = Pose(view, gears.order, 0)
        radius = model.radius * view.radius / self.figure.core(pose).view.radius
        same = (
            own._replace(radius=radius) for own in families.known(pose.order, [gears], MOST_LOBES)
        )
        return self._first_found((Attempt(pose, own, _FEW) for own in same), doubts=False)

    def _first_found(self, attempts: Iterable[Attempt], doubts: bool = True) -> list[Agreement]:
        for attempt in attempts:
            self._try(attempt)
            if self._fits and self._fits[0].is_convincing:
                if doubts and not self._fits[0].is_beyond_doubt:
                    for closer in self._closer_attempts():
                        self._try(closer)
                if self._fits[0].is_convincing:
                    return [fit for fit in self._fits if fit.is_convincing]
        return []

    def _quick_attempts(self, pose: Pose) -> Iterator[Attempt]:
        if pose.order > 2:
            yield Attempt(pose, families.spiros(pose.order), min(2500 * pose.order, 100_000))
            if pose.order > _DENSE:
                yield from self._closer_attempts()
        trains = (gears for gears in self._known if gears.ratios[1:])
        for family in families.known(pose.order, trains, MOST_LOBES):
            yield Attempt(pose, family, _SOME)

    def _long_attempts(self) -> Iterator[Attempt]:
        pose, turner = self.figure.pose, self.figure.turner
        order = pose.order
        # Copies of one curve, evenly turned, have a multiple of its order.
        parts = [order // k for k in range(2, min(order, _MOST_COPIES + 1)) if order % k == 0]
        if order > 1 and pose.gain > _WEAK_GAIN:
            yield Attempt(pose, families.trains(order, max(_USUAL_LOBES, 3 * order)), _MANY)
            for part in parts:
                yield from self._quick_attempts(pose._replace(order=part))
            yield from self._closer_attempts()
        if order > 2:
            yield Attempt(pose, families.hoops(order), _FEW)
        if order < _NEARLY or pose.gain < _WEAK_GAIN:
            views = [pose.view] * (order == 2) + [turner.round[-1], turner.flat]
            for view in views:
                yield from self._quick_attempts(Pose(view, 1, 0))
            for view in views:
                yield Attempt(Pose(view, 1, 0), families.trains(1, _USUAL_LOBES), _MANY)
                yield from self._closer_attempts()
        if order > 2:
            yield Attempt(pose, families.trains(order, MOST_LOBES, _USUAL_LOBES), _MANY)
        for part in parts[:2]:
            yield Attempt(pose._replace(order=part), families.trains(part, _USUAL_LOBES), _MANY)

    def _closer_attempts(self) -> Iterator[Attempt]:
        """A curve that comes near has about the right view, first pair and proportions. So look
        around the best, for as long as that changes."""
        while (
            self._fits
            and self._fits[0].is_near
            and self._fits[0].placed.ratios not in self._followed
        ):
            model, ratios, view = self._fits[0].placed
            self._followed.add(ratios)
            order = Known(ratios).order
            if not model.drive:
                yield Attempt(Pose(view, order, 0), families.spiros(order).near(model), _FEW)
            for own in ([order, 1] if 1 < order < 4 else [order]) if model.drive else []:
                family = families.trains(own, _USUAL_LOBES if own == 1 else MOST_LOBES).near(model)
                yield Attempt(Pose(view, own, 0), family, 2 * _SOME)
                if own == order:
                    is_sibling = family.gears[:, 2] == ratios[1].denominator
                    siblings = family._replace(gears=family.gears[is_sibling])
                    yield Attempt(Pose(view, own, 0), siblings, _FEW)

    def _try(self, attempt: Attempt) -> None:
        pose, family, trials = attempt
        rows = len(family.gears)
        work = min(trials, MOST_EACH * rows) + Effort.SEARCH * min(1, 0.3 + rows / _LEADS)
        if not rows or not self._effort.spend(work):
            return
        core = self.figure.core(pose)
        search = Search(core, self._effort.tick)
        leads = search.leads(family, trials, _LEADS * (1 if pose.order > 2 else 2))
        snapper = Snapper(self._ink, self.figure, core, self._band)
        some, widest = [Placed(*lead, core.view) for lead in leads], 0.7 * search.blur(pose.order)
        for share, steps, points, kept in _SNAPS:
            scales, found = np.geomspace(max(_FINEST, share * widest), _FINEST, steps), []
            for placed in some:
                self._effort.tick()
                placed = snapper.snapped(placed, scales, points)
                found.append((snapper.cost(placed), placed))
            found.sort(key=lambda pair: pair[0])
            some = [placed for cost, placed in found[:kept] if cost < found[0][0] + 0.3 + share / 2]
        fits = [*map(snapper.agreement, some)]
        best: dict[object, Agreement] = {}
        for fit in sorted([*self._fits, *fits], key=lambda fit: fit.cost):
            best.setdefault(fit.placed.ratios, fit)
        self._fits = [*best.values()][: 2 * _RIVALS]
