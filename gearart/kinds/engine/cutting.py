"""The curves of an engine. Their time counts turns of the work, or lengths of a straight bed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, cycle, islice, pairwise

import numpy as np

from gearart.errors import GearartError
from gearart.geometry.curve import Curve, Points, Reals, checked_turns, corners_within
from gearart.geometry.families import Member, Numbers
from gearart.geometry.moves import check_corners
from gearart.geometry.waves import Wave
from .rosettes import Rosette

TOO_LONG = "give fewer lobes, or a wider spacing"
_HALF = Fraction(1, 2)


@dataclass(frozen=True, eq=False)
class Job:
    bed: str
    radii: Reals
    """Of each cut, or of a spiral at each whole turn. On a straight bed they are heights."""
    step: float
    spiral_turns: float
    phasing: tuple[Fraction, ...]
    rosette: Rosette
    rubber: float

    @cached_property
    def wave(self) -> Wave:
        return self.rosette.felt_by(self.rubber)

    @cached_property
    def _shifts(self) -> Reals:
        """A spiral slides from each to the next in one turn, by the shorter way or else forward."""
        shares = [*islice(cycle(self.phasing), len(self.radii) + 1)]
        if self.bed == "spiral":
            steps = (_HALF - (_HALF - (new - old)) % 1 for old, new in pairwise(shares))
            shares = [*accumulate(steps, initial=shares[0])]
        return np.array(shares, dtype=float)

    def shift(self, times: Reals, cut: Numbers) -> Reals:
        """The phasing, in lobes."""
        if self.bed == "spiral":
            return np.interp(times, np.arange(len(self._shifts)), self._shifts)
        return np.asarray(self._shifts[cut])

    def rocking(self, times: Reals, cut: Numbers) -> Reals | float:
        """How far the rosette has pushed the work."""
        _, lobes, depth, *_ = self.rosette
        return depth and depth * self.wave.height(lobes * times - self.shift(times, cut))

    def cutter(self, times: Reals, cut: Numbers) -> Reals:
        """Its distance from the work's center line at rest."""
        return np.asarray(
            self.radii[0] + self.step * times if self.bed == "spiral" else self.radii[cut]
        )

    def _path(self, times: Reals, cut: Numbers) -> Points:
        heights = 1j * (self.cutter(times, cut) + self.rocking(times, cut))
        if self.bed == "straight":
            return np.asarray(self.rosette.length * (times - 0.5) + heights)
        return np.asarray(heights * np.exp(1j * math.tau * times))

    def curves(self) -> tuple[Curve, ...]:
        lobes = self.rosette.lobes if self.rosette.depth else 0
        laps = self.spiral_turns if self.bed == "spiral" else len(self.radii)
        checked_turns(laps * (1 + lobes * self.rosette.wave.pace), "lobes", TOO_LONG)
        check_corners(laps * lobes * len(self.wave.corners), TOO_LONG)
        if curves := tuple(self._spiral(lobes) if self.bed == "spiral" else self._cuts(lobes)):
            return curves
        raise GearartError("0 mm leaves only a dot; give some radius", "cuts")

    def _cuts(self, lobes: float) -> Iterator[Curve]:
        span, path, is_round = (0.0, 1.0), self._path, self.bed == "round"
        for cut, (radius, shift) in enumerate(zip(self.radii, self._shifts, strict=False)):
            own: Callable[[Reals], Points] = Member(path, cut)
            turns, tips = 1 + lobes * self.wave.pace, None
            if lobes and self.wave.corners:
                tips = (self.wave.corners_between(-shift, lobes - shift) + shift) / lobes
            corners = corners_within(span, tips)
            if not is_round:
                yield Curve(own, span, turns, corners=corners, is_polyline=not lobes)
            elif lobes or abs(radius) > 1e-9:
                count = int(lobes) or None
                yield Curve(
                    own,
                    span,
                    turns,
                    True,
                    Fraction(1),
                    count,
                    count or "continuous",
                    corners=corners,
                )

    def _spiral(self, lobes: float) -> Iterator[Curve]:
        span, whole = (0.0, self.spiral_turns), np.arange(len(self._shifts), dtype=float)
        rates = lobes - np.diff(self._shifts)
        corners = (
            [whole[1:-1][np.abs(np.diff(rates)) > 1e-9]]
            if lobes and len(set(self.phasing)) > 1
            else []
        )
        for turn, rate in enumerate(rates if lobes and self.wave.corners else ()):
            start = lobes * turn - self._shifts[turn]
            tips = self.wave.corners_between(*sorted((start, start + rate)))
            shares = (tips - start) / (rate or math.inf)
            corners.append(turn + shares[(shares >= 0) & (shares < 1)])
        pace = 1 + (lobes and np.abs(rates).max()) * self.wave.pace
        yield Curve(
            Member(self._path, 0), span, span[1] * pace, corners=corners_within(span, *corners)
        )
