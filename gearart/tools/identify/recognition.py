"""The gear curves that a trail follows, with their exact ratios."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import shapely

from gearart.geometry.segments import as_xy
from .fitting import Fit, roughly
from .guesses import Guess, Spectrum, loosened
from .pursuit import FEWEST_POINTS, followed
from .roll import Roll, lobes_to_close
from .sampling import SampledStroke

# Lengths are over the trail's width.
TOLERANCE = 0.002
MOST_JITTER = 0.0012  # as an rms
GRAIN = 0.00005
"""Differences in rms under this say nothing: rounding and chords make them."""
_SIGMAS = 5
_PROMISING = 0.03
_POINTS_PER_LOBE = 5.5
_FEWEST_LOBES = 3
_CHANCE = 0.02
_LOOSE_GUESSES = 4
_FAINT_ARM = 0.02
_LAST_ROUNDS = 20  # tips take many
_MOST_REACH = 2  # of a geared train
_LEAST_CUTOUT, _LEAST_REACH, _LEAST_OFFSET = 0.08, 0.04, 0.01


class CandidateFit(NamedTuple):
    track: Fit
    ratios: tuple[Fraction, ...]
    strokes: range
    """Those of the thread that it follows."""
    allowed: float

    @property
    def is_clean(self) -> bool:
        """Whether jitter is all that is left over."""
        return self.track.rms() < 1.05 * self.track.jitter() + GRAIN

    @property
    def is_certain(self) -> bool:
        """A faint arm shows only as a ripple, which other speeds can give too."""
        arms = self.track.roll.arms
        return (
            self.is_clean
            and min(map(abs, arms if self.track.roll.drive else arms[::2])) > _FAINT_ARM
        )


class Recognizer:
    def __init__(
        self, trail: SampledStroke, tolerance: float | None, tick: Callable[[], None]
    ) -> None:
        self._trail, self._tolerance, self._tick = trail, tolerance, tick
        self._loosest = tolerance or _SIGMAS * MOST_JITTER
        self._near_misses: list[tuple[float, str]] = []

    @property
    def hint(self) -> str:
        """What kept the nearest miss from being an answer, if anything came near."""
        return min(self._near_misses, default=(0, ""))[1]

    def sightings(self) -> list[CandidateFit]:
        """All that fit. Trains are tried only if no spiro fits as well as the jitter allows."""
        if len(self._trail.points) < FEWEST_POINTS:
            return []
        if self._is_plain():
            within = "within this tolerance, " * bool(self._tolerance)
            self._near_misses.append((0, f"{within}it is a circle or a line, as any gears draw"))
            return []
        with np.errstate(all="ignore"):  # wild guesses divide by zero, and then fail to fit
            return self._searched()

    def _searched(self) -> list[CandidateFit]:
        spectrum = Spectrum(self._trail)
        if not spectrum.tones:
            return []
        found: list[CandidateFit] = []
        spiros = [*spectrum.spiros()]
        for guesses in (spiros, filter(None, map(loosened, spiros[:_LOOSE_GUESSES]))):
            for guess in guesses:
                found += self._tried(guess)
                if any(seen.is_certain for seen in found):
                    break
            if any(seen.is_clean for seen in found):
                return found
        for guesses in spectrum.trains():
            found += (seen for guess in guesses for seen in self._tried(guess))
            if any(seen.is_certain for seen in found):
                break
        return found

    def _is_plain(self) -> bool:
        points = self._trail.at(np.linspace(-0.5, 0.5, 1001) * self._trail.length)
        terms = np.column_stack([points.real, points.imag, np.ones(len(points))])
        x, y, _ = np.linalg.lstsq(terms, np.abs(points) ** 2 / 2, rcond=None)[0]
        points -= points.mean()
        across = (points * np.exp(-0.5j * np.angle(np.sum(points**2)))).imag
        roundness = np.ptp(np.abs(terms[:, 0] + 1j * terms[:, 1] - complex(x, y)))
        return bool(min(roundness, np.ptp(across)) < 2 * (self._tolerance or TOLERANCE))

    def _tried(self, guess: Guess) -> Iterator[CandidateFit]:
        self._tick()
        rough = roughly(guess, self._trail)
        if not rough.rms < _PROMISING + self._loosest:
            return
        if not (found := followed(self._trail, rough, self._loosest, self._tick)):
            return
        track, strokes = found
        if not _is_machine(track.roll.upright()):
            return
        exact = self._exact(track) if self._fits(track) else None
        if exact and _is_machine(exact[0].roll.upright()):
            upright = exact[0]._replace(roll=exact[0].roll.upright())
            seen = CandidateFit(upright, exact[1], strokes, self._allowed(track))
            if self._tolerance or not _may_be_chance(seen):
                yield seen
                return
        if strokes == range(self._trail.strokes[-1] + 1):
            self._near_misses.append((track.rms(), self._fault(track, bool(exact))))

    def _fault(self, track: Fit, is_exact: bool) -> str:
        """Why a curve that follows the whole trail is no answer."""
        if len(track.points) < _POINTS_PER_LOBE * track.lobes:
            return "it has too few points on each lobe to tell a curve from a polygon"
        if self._fits(track) and not is_exact and not self._trail.closed:
            return "it is like part of a gear curve, but too little of one to count the teeth"
        if not is_exact and track.worst() <= self._allowed(track):
            ratios = " and ".join(f"{abs(1 / r):.6g}" for r in track.roll.values(track.roll.ratios))
            return (
                f"wheels in the ratio {ratios} to 1 follow it, but no whole teeth give it and "
                "close where it does"
            )
        plain = ", but no nearer than another shape might" * is_exact
        return (
            f"gears come within {track.worst():.2%} of its width{plain}; if it was drawn by hand "
            "or scanned, give a --tolerance above that"
        )

    def _allowed(self, track: Fit) -> float:
        return self._tolerance or max(TOLERANCE, _SIGMAS * min(track.jitter(), MOST_JITTER))

    def _fits(self, track: Fit) -> bool:
        """The corners of a star or a cog lie on a gear curve too, so there must be more."""
        is_close = track.worst() <= self._allowed(track)
        is_close &= bool(self._tolerance) or track.rms() <= MOST_JITTER
        return is_close and len(track.points) >= _POINTS_PER_LOBE * track.lobes

    def _exact(self, track: Fit) -> tuple[Fit, tuple[Fraction, ...]] | None:
        """With the simplest fractions that fit, if the drawing closes or they are no accident."""
        roll, rms = track.roll, track.rms()
        play = track.play((*roll.free, *roll.ratios))
        measured = roll.values(roll.ratios)
        doubt = _SIGMAS * rms / math.sqrt(len(track.sample().points))
        for leeway in (doubt + GRAIN / 10, 3 * doubt + GRAIN, rms + 10 * GRAIN):
            spans = [leeway * play[name] for name in roll.ratios]
            ratios = tuple(simplest(v - d, v + d) for v, d in zip(measured, spans, strict=True))
            if any(ratio in (0, 1) for ratio in ratios):
                continue
            # About this share of all numbers lies as near to so simple a fraction.
            chance = max(d * r.denominator**2 for r, d in zip(ratios, spans, strict=True))
            closes = track.lobes > 0.9 * lobes_to_close(*ratios)
            if closes or (track.lobes >= _FEWEST_LOBES and chance < _CHANCE):
                fixed = roll.with_values(roll.ratios, [*map(float, ratios)])
                exact = track._replace(roll=fixed).fitted(roll.free, _LAST_ROUNDS)
                if self._fits(exact):
                    return exact, ratios
        return None


def _may_be_chance(seen: CandidateFit) -> bool:
    """Another shape may come close to a spiro, but its misses have a pattern. Gears come closer
    still to many an outline that never crosses itself, such as a rounded box."""
    track, lobes = seen.track, lobes_to_close(*seen.ratios)
    times = np.linspace(0, math.tau * lobes, min(32 * lobes + 64, 4096), endpoint=False)
    if not shapely.LinearRing(as_xy(track.roll.at(times))).is_simple:
        return not track.roll.drive and track.has_pattern(10 * GRAIN)
    can_do_more = track.roll.drive or track.roll.slack
    return track.rms() > 2 * GRAIN if can_do_more else track.has_pattern(GRAIN)


def _is_machine(roll: Roll) -> bool:
    """Any two rotors are a spiro. Three are a train only if its parts lie within each other, and
    none has shrunk to nothing."""
    if roll.slack:
        return roll.outer < 1 and 0 < roll.slack < abs(roll.outer) * (1 - roll.reach)
    if not roll.drive:
        return True
    if not (0 < roll.outer < 1 and 0 < roll.inner < 1 and 0 < roll.cutout < 1):
        return False
    if min(map(abs, roll.arms[1:])) < TOLERANCE:  # then a spiro fits
        return False
    is_geared = roll.drive == "geared"
    return any(
        one.cutout >= _LEAST_CUTOUT
        and _LEAST_REACH <= one.reach <= _MOST_REACH
        and _LEAST_OFFSET <= one.offset < (1 if is_geared else 1.02) * (1 - one.cutout)
        for one in ([roll.with_cutout(n / 100) for n in range(1, 100)] if is_geared else [roll])
    )


def simplest(low: float | Fraction, high: float | Fraction) -> Fraction:
    """The fraction of least denominator between two numbers, by continued fractions."""
    low, high = Fraction(low), Fraction(high)
    whole = math.ceil(low)
    if whole <= high:
        return Fraction(whole)
    return whole - 1 + 1 / simplest(1 / (high - whole + 1), 1 / (low - whole + 1))
