"""The gear curves of a photograph, figure by figure and from the outside in."""

from collections.abc import Iterator, Sequence

import numpy as np

from gearart.errors import OnProgress
from gearart.tools.photos.figures import InkFigure
from gearart.tools.photos.ink import Ink, Mask
from gearart.tools.photos.inks import separate_inks
from gearart.tools.photos.regions import Region, regions
from .families import Known
from .finder import Effort, Finder
from .snapping import Agreement

LEAST_SHARE = 0.55
"""Of the ink within a figure, which its curves must explain."""
_ENOUGH = 0.93
_LEAST_NEW = 0.3  # of a curve's ink, which no curve before it may have explained
_MOST_REGIONS = 5  # to try in vain
_PLAIN_GAIN = 1.2


class PhotoSurvey:
    def __init__(
        self, ink: Ink, known: Sequence[Known], band: float | None, progress: OnProgress
    ) -> None:
        self._ink, self._known, self._band, self._effort = ink, known, band, Effort(progress)
        self._every = np.ones(ink.marks.size, bool)
        self._explained = ~self._every
        self._within = ~self._every
        """The marks within the circles around the curves."""
        self.curves: list[list[Agreement]] = []
        """For each curve, the fits that convince, best first."""
        self.partial: list[Agreement] = []
        """Curves that leave too much of their figure's ink."""
        self.partial_share = 0.0

        failed = self._quickly(self._every, _MOST_REGIONS)
        failed.sort(key=lambda finder: -finder.figure.promise)
        waiting = failed[:2]
        # A figure that is plainly symmetric is one curve, or copies of one, in whatever inks.
        if waiting and not self.curves and waiting[0].figure.pose.gain > _PLAIN_GAIN:
            self._take(waiting.pop(0).thorough())
        for chosen in separate_inks(ink) if not self.curves else []:
            waiting += self._quickly(chosen, 1)
        while waiting and not self.curves:
            self._take(waiting.pop(0).thorough())
        self.failures = [
            one.figure for one in failed if not self._within[one.figure.region.marks].any()
        ]
        """The figures that hold no curve, the likeliest first."""

    @property
    def share(self) -> float:
        return float(self._explained[self._within].mean()) if self.curves else 0

    @property
    def is_cut_short(self) -> bool:
        return not self._effort.spend(0) and (self.share < _ENOUGH or bool(self.failures))

    def _quickly(self, chosen: Mask, most: int) -> list[Finder]:
        """Take the curves that are easy to find, and give the finders that had none."""
        failed: list[Finder] = []
        for region in regions(self._ink, chosen):
            if len(failed) >= most:
                break
            if not (self._is_taken(region) or (region.is_bridged and self.curves)):
                finder = self._finder(chosen, region)
                if inside := finder.figure.within_ring():
                    finder = self._finder(chosen, inside)
                if self._take(finder.quick()):
                    most = len(failed) + 2
                else:
                    failed.append(finder)
        return failed

    def _is_taken(self, region: Region) -> bool:
        return bool(self._within[region.marks].mean() > 0.5)

    def _finder(self, chosen: Mask, region: Region) -> Finder:
        figure = InkFigure(self._ink, chosen & ~self._explained, region, self._effort.tick)
        return Finder(self._ink, figure, self._known, self._band, self._effort)

    def _take(self, first: list[Agreement]) -> bool:
        """Add a curve, and the others of its figure, unless they leave too much of the ink."""
        if not first:
            return False
        before, curves = self._explained.copy(), [first]
        within = self._circle(first[0])
        self._explained[first[0].marks] = True
        while self._explained[within].mean() < _ENOUGH and (more := self._next(curves, within)):
            curves.append(more)
            within |= self._circle(more[0])
            self._explained[more[0].marks] = True
        if self._explained[within].mean() < LEAST_SHARE:
            self.partial_share = self.partial_share or float(self._explained[within].mean())
            self.partial.append(first[0])
            self._explained = before
            return False
        curves = sorted(_without_parts(curves), key=lambda fits: -self._circle(fits[0]).sum())
        self.curves += _shared_out(curves, self._ink.marks.size)
        self._within |= within
        return True

    def _next(self, curves: list[list[Agreement]], within: Mask) -> list[Agreement]:
        """Another curve among what these leave of a figure."""
        rest = np.flatnonzero(within & ~self._explained)
        if len(rest) < 0.15 * min(len(fits[0].marks) for fits in curves):
            return []
        finder = self._finder(self._every, Region(rest, self._ink.marks.points[rest]))

        def attempts() -> Iterator[list[Agreement]]:
            yield finder.again(curves[-1][0])
            if len(rest) > 0.2 * within.sum() or finder.figure.pose.order > 1:
                yield finder.quick()
            if len(rest) > 0.25 * within.sum():
                yield finder.thorough()

        new = (f for f in attempts() if f and np.mean(~self._explained[f[0].marks]) > _LEAST_NEW)
        return next(new, [])

    def _circle(self, fit: Agreement) -> Mask:
        radius = np.abs(fit.fit.points).max()
        return np.asarray(np.abs(fit.placed.view.straightened(self._ink.marks.points)) <= radius)


def _without_parts(curves: list[list[Agreement]]) -> list[list[Agreement]]:
    """Without any curve that only follows part of a later one."""

    def is_part(number: int) -> bool:
        own = curves[number][0].marks
        return any(np.isin(own, fits[0].marks).mean() > 0.9 for fits in curves[number + 1 :])

    return [fits for number, fits in enumerate(curves) if not is_part(number)]


def _shared_out(curves: list[list[Agreement]], count: int) -> list[list[Agreement]]:
    """With each of the `count` marks in the fits of only the curve that it is nearest to."""
    nearest, owners = np.full(count, np.inf), np.full(count, -1)
    for number, (best, *_) in enumerate(curves):
        misses = np.abs(best.fit.misses())
        is_nearer = misses < nearest[best.fitted]
        nearest[best.fitted[is_nearer]], owners[best.fitted[is_nearer]] = misses[is_nearer], number

    def own_part(one: Agreement, number: int) -> Agreement:
        own = np.isin(owners[one.fitted], (number, -1))
        return one._replace(
            fit=one.fit._replace(points=one.fit.points[own], times=one.fit.times[own])
        )

    return [[own_part(one, number) for one in fits] for number, fits in enumerate(curves)]
