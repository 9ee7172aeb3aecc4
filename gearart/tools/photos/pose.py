"""A figure's center, its order of symmetry and the camera's tilt, all from its ink alone.

Each helps to find the others: only the right view lets a turn lay the ink on itself. The outline
gives a first view, and the spectrum around the center gives orders to try. For each order, the view
is refined by matching turned marks to their nearest, and the best match wins.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage

from gearart.geometry.curve import Points, Reals, directions
from . import first_views
from .first_views import balanced
from .marks import MarkFinder, Marks
from .view import View, nudges, robust_step

# Lengths are shares of the figure's radius.
MAX_ORDER = 250
MOST_TILT = 50  # degrees
PER_RADIAN = 0.12
_FAR, _NEAR = 0.04, 0.002  # a miss is taken to lie between these
_SAME = 0.015
_LEAST_GAIN = 0.3
_LOW_ORDERS = 2, 3, 4, 5, 7
_RINGS, _SECTORS = 128, 512
_CENTERS = np.add.outer(1j * np.arange(-4, 5), np.arange(-4, 5)).ravel() * 0.007


class Pose(NamedTuple):
    view: View
    order: int
    gain: float
    """How much nearer its turns lay the ink on itself than other turns do, as a mean logarithm."""


class Turner:
    """Turns a figure's marks about its center, and sees how they land."""

    def __init__(self, marks: Marks, body: Marks, outline: Points) -> None:
        """`marks` are all that are near the figure, and `body` those that are surely its own."""
        self._some = some = body.sample(8000)
        self._picks = np.random.default_rng(0).random(some.size)
        by_hull = first_views.by_outline(outline)
        self.flat = balanced(View.flat(by_hull.center, by_hull.radius), some, View.shifted)
        by_ink = first_views.by_ink(some, by_hull.radius)
        self.round = [
            *(balanced(view, some, View.refocused) for view in (by_hull, by_ink)),
            by_hull,
        ]
        self.round.append(first_views.by_slants(self.round[0], some.pick(slice(3000))))
        """Views that make it look round. The last suits a dense figure best."""
        self._finder = MarkFinder(marks, PER_RADIAN * by_hull.radius)

    def pose(self, tick: Callable[[], None]) -> Pose:
        """Order 1 if no turn fits, with the view from straight above."""
        starts = [(self.flat, 2), (self.flat, 3), *product(self.round[:3], _LOW_ORDERS[1:])]
        views = [view.refocused(c) for view in self.round[::3] for c in _CENTERS]
        poses = self._all_refined(starts + self._peaks([*self.round, *views]), tick)
        best = max(Pose(self.flat, 1, _LEAST_GAIN), *poses, key=lambda pose: pose.gain)
        for _ in range(3 if best.order > 1 else 0):  # a divisor of the order fits as well as it
            views = [best.view, *self.round] if best.order == 2 else [best.view]
            peaks = {order for _, order in self._peaks([best.view])}
            orders = {best.order * factor for factor in _LOW_ORDERS}
            orders |= {n // k for n in peaks for k in (1, 2, 3) if n % (k * best.order) == 0}
            higher = (n for n in sorted(orders) if best.order < n <= MAX_ORDER)
            poses = self._all_refined([(view, order) for order in higher for view in views], tick)
            if not (alike := [pose for pose in poses if pose.gain > 0.75 * best.gain]):
                break
            best = max(alike, key=lambda pose: pose.order)
        return best

    def _all_refined(
        self, starts: Sequence[tuple[View, int]], tick: Callable[[], None]
    ) -> list[Pose]:
        poses: list[Pose] = []
        with ThreadPoolExecutor(2) as pool:
            for first in range(0, len(starts), 8):
                tick()
                poses += pool.map(lambda start: self.refined(*start), starts[first : first + 8])
        return poses

    def refined(self, view: View, order: int) -> Pose:
        some, turns = self._some.pick(slice(400)), self.turns(order)[:400]
        widest = min(0.06, 0.6 / order)
        for scale in np.geomspace(max(widest, 0.005), 0.004, 10):
            own = view.straightened_marks(some)
            theirs, misses = self._matched(view, own.turned(turns), 2 * scale + 0.01)
            moves = turns * nudges(own.points) - nudges(theirs.points)
            slopes = (moves / theirs.headings).imag * np.isfinite(misses)
            slopes[2:4] *= order > 2  # a half turn fits a figure however it is foreshortened
            view = view.nudged(robust_step(slopes, np.nan_to_num(misses, posinf=0), scale, 1e-3))
        if not (
            view.tilt < MOST_TILT and abs(view.center - self.flat.center) < self.flat.radius / 2
        ):
            return Pose(view, order, 0)
        chance = directions(math.tau * (0.02 + 0.96 * self._picks))
        return Pose(view, order, self._cost(view, chance) - self._cost(view, self.turns(order)))

    def repeats(self, pose: Pose) -> NDArray[np.bool_]:
        """For each mark, whether turns of the symmetry lay it on the ink."""
        own = pose.view.straightened_marks(self._finder.marks)
        turns = directions(math.tau / pose.order * np.array([1, -1, pose.order // 2]))
        votes = sum(self.misses(pose.view, own.turned(turn)) < _SAME for turn in turns)
        return np.asarray(votes) >= 2

    def turns(self, order: int) -> Points:
        """One of the order's turns for each mark."""
        return directions(math.tau * (1 + np.floor(self._picks * (order - 1))) / order)

    def misses(self, view: View, moved: Marks) -> Reals:
        """How far marks of the figure's frame are from ink that runs their way, up to a limit."""
        return np.abs(self._matched(view, moved, _FAR)[1]).clip(0, _FAR)

    def _cost(self, view: View, turns: Points) -> float:
        own = view.straightened_marks(
            self._some.pick(slice(400, 1600)) if self._some.size > 800 else self._some
        )
        return float(np.mean(np.log(self.misses(view, own.turned(turns[-own.size :])) + _NEAR)))

    def _matched(self, view: View, moved: Marks, reach: float) -> tuple[Marks, Reals]:
        found = self._finder.nearest(view.seen_marks(moved), reach * self.flat.radius)
        theirs = view.straightened_marks(self._finder.marks.pick(found.indices))
        misses = ((moved.points - theirs.points) / theirs.headings).imag
        return theirs, np.where(np.isfinite(found.gaps), misses, np.inf)

    def _peaks(self, views: Sequence[View]) -> list[tuple[View, int]]:
        """The counts around the center that stand out most, each with its clearest view."""
        heights = np.array([_harmonics(one.straightened_marks(self._some)) for one in views])
        best = heights.max(axis=0)
        orders = [n for n in np.argsort(-best)[:5].tolist() if n > 1]
        found = [(views[int(heights[:, n].argmax())], n) for n in orders]
        return found + [
            (view, n // k) for view, n in found[:2] for k in (2, 3) if n % k == 0 < n - k
        ]


def _harmonics(marks: Marks) -> Reals:
    """How far each count around the center stands above the counts near it."""
    radii, angles = np.abs(marks.points), np.angle(marks.points)
    rings = (radii * (_RINGS / 1.1)).astype(np.intp).clip(0, _RINGS - 1)
    cells = rings * _SECTORS + (angles * (_SECTORS / math.tau) // 1).astype(np.intp) % _SECTORS
    slants = (marks.headings**2 * directions(-2 * angles)).imag  # tells a line in from a line out
    grids = [np.bincount(cells, weights, _RINGS * _SECTORS) for weights in (None, slants)]
    waves = fft.rfft(np.array(grids, np.float32).reshape(2, _RINGS, _SECTORS))
    energy = (waves.real**2 + waves.imag**2).sum(axis=(0, 1))[: MAX_ORDER + 1]
    return np.asarray(energy / (ndimage.median_filter(energy, 15, mode="mirror") + 1e-9))
