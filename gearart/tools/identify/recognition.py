"""The gear curves that a path follows, with their exact ratios."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import shapely

from gearart.geometry.segments import as_xy
from .findings import NOISE
from .fitting import Fit, RoughFit, rough_fit
from .guesses import Guess, Spectrum, with_slack
from .model import GearModel, lobes_to_close
from .sampling import SampledPath
from .tracking import FEWEST_POINTS, extend_fit

# Lengths are shares of the path's width.
TOLERANCE = 0.002
MOST_JITTER = 0.0012  # as an rms
_SIGMAS = 5
_MAX_ROUGH_RMS, _NEAR_ROUGH_RMS = 0.03, 0.012
_POINTS_PER_LOBE = 5.5
_FEWEST_LOBES = 3
_MAX_CHANCE = 0.02
_SLACK_GUESSES = 4
_FAINT_ARM = 0.02
_MOST_REACH = 2  # of a geared train
_LEAST_CUTOUT, _LEAST_REACH, _LEAST_OFFSET = 0.08, 0.04, 0.01


class CandidateFit(NamedTuple):
    fit: Fit
    ratios: tuple[Fraction, ...]
    strokes: range
    """The indices of the path's strokes that it covers."""
    tolerance: float

    @property
    def is_clean(self) -> bool:
        """Whether jitter is all that is left over."""
        return self.fit.rms() < 1.05 * self.fit.jitter() + NOISE

    @property
    def is_certain(self) -> bool:
        """Clean, and with no faint arm: that shows as a ripple, which other speeds can give too."""
        arms = self.fit.model.arms if self.fit.model.drive else self.fit.model.arms[::2]
        return self.is_clean and min(map(abs, arms)) > _FAINT_ARM


class Recognizer:
    def __init__(
        self, path: SampledPath, tolerance: float | None, tick: Callable[[], None]
    ) -> None:
        self._path, self._tolerance, self._tick = path, tolerance, tick
        self._loosest = tolerance or _SIGMAS * MOST_JITTER
        self._near_misses: list[tuple[float, str]] = []

    @property
    def hint(self) -> str:
        """What kept the nearest miss from being an answer, if anything came near."""
        return min(self._near_misses, default=(0, ""))[1]

    @np.errstate(all="ignore")  # wild guesses divide by zero, and then fail to fit
    def candidates(self) -> list[CandidateFit]:
        """All that fit. Trains are tried only if no spiro fits as well as the jitter allows."""
        if len(self._path.points) < FEWEST_POINTS:
            return []
        if self.is_circle_or_line():
            within = "within this tolerance, " if self._tolerance else ""
            self._near_misses.append((0, f"{within}it is a circle or a line, as any gears draw"))
            return []
        spectrum = Spectrum(self._path)
        if not spectrum.peaks:
            return []
        found: list[CandidateFit] = []
        spiros = spectrum.spiros()
        for guesses in (spiros, filter(None, map(with_slack, spiros[:_SLACK_GUESSES]))):
            for guess in guesses:
                found += self._try(guess)
                if any(match.is_certain for match in found):
                    break
            if any(match.is_clean for match in found):
                return found
        for guesses in spectrum.trains():
            self._tick()
            roughs = [rough_fit(guess, self._path) for guess in guesses]
            found += (match for rough in roughs for match in self._follow(rough))
            # Slack changes a train's curve little, so only one that comes near needs it.
            for rough in sorted(roughs, key=lambda rough: rough.rms):
                loose = rough.rms < _NEAR_ROUGH_RMS and with_slack(rough.guess)
                if loose and not any(match.is_clean for match in found):
                    found += self._try(loose)
            if any(match.is_certain for match in found):
                break
        return [*found, *self._loosened(found)]

    def _loosened(self, found: list[CandidateFit]) -> Iterator[CandidateFit]:
        """The best hand-driven train with slack, which a longer reach can nearly stand in for."""
        trains = [match for match in found if match.fit.model.drive == "hand"]
        for match in sorted(trains, key=lambda match: match.fit.rms())[:1]:
            model = match.fit.model._replace(slack=match.fit.model.slack or 0.001)
            fit = match.fit._replace(model=model).fitted(model.free, rounds=20)
            fit = fit._replace(model=fit.model.normalized())
            if _is_machine(fit.model) and self._fits(fit):
                yield match._replace(fit=fit)

    def is_circle_or_line(self) -> bool:
        points = self._path.at(np.linspace(-0.5, 0.5, 1001) * self._path.length)
        terms = np.column_stack([points.real, points.imag, np.ones(len(points))])
        x, y, _ = np.linalg.lstsq(terms, np.abs(points) ** 2 / 2, rcond=None)[0]
        points -= points.mean()
        across = (points * np.exp(-0.5j * np.angle(np.sum(points**2)))).imag
        roundness = np.ptp(np.abs(terms[:, 0] + 1j * terms[:, 1] - complex(x, y)))
        return bool(min(roundness, np.ptp(across)) < 2 * (self._tolerance or TOLERANCE))

    def _try(self, guess: Guess) -> Iterator[CandidateFit]:
        self._tick()
        return self._follow(rough_fit(guess, self._path))

    def _follow(self, rough: RoughFit) -> Iterator[CandidateFit]:
        if not rough.rms < _MAX_ROUGH_RMS + self._loosest:
            return
        if not (found := extend_fit(self._path, rough, self._loosest, self._tick)):
            return
        fit, strokes = found
        if not _is_machine(fit.model.normalized()):
            return
        exact = self._exact(fit, strokes) if self._fits(fit) else None
        is_possible = exact is not None and _is_machine(exact.fit.model)
        if exact and is_possible and (self._tolerance or not _may_be_chance(exact)):
            yield exact
        elif strokes == range(self._path.strokes[-1] + 1):
            self._near_misses.append((fit.rms(), self._why_rejected(fit, bool(exact))))

    def _why_rejected(self, fit: Fit, is_exact: bool) -> str:
        """Why a curve that follows the whole path is no answer."""
        if len(fit.points) < _POINTS_PER_LOBE * fit.lobes:
            return "it has too few points on each lobe to tell a curve from a polygon"
        if self._fits(fit) and not is_exact and not self._path.closed:
            return "it is like part of a gear curve, but too little of one to count the teeth"
        if not is_exact and fit.worst() <= self._tolerance_for(fit):
            ratios = " and ".join(f"{abs(1 / r):.6g}" for r in fit.model.values(fit.model.ratios))
            return (
                f"wheels in the ratio {ratios} to 1 follow it, but no whole teeth give it and "
                "close where it does"
            )
        plain = ", but no nearer than another shape might" if is_exact else ""
        return (
            f"gears come within {fit.worst():.2%} of its width{plain}; if it was drawn by hand "
            "or scanned, give a --tolerance above that"
        )

    def _tolerance_for(self, fit: Fit) -> float:
        return self._tolerance or max(TOLERANCE, _SIGMAS * min(fit.jitter(), MOST_JITTER))

    def _fits(self, fit: Fit) -> bool:
        """Close, with more points than a star or a cog, whose corners fit a gear curve too."""
        is_close = fit.worst() <= self._tolerance_for(fit)
        is_close &= bool(self._tolerance) or fit.rms() <= MOST_JITTER
        return is_close and len(fit.points) >= _POINTS_PER_LOBE * fit.lobes

    def _exact(self, fit: Fit, strokes: range) -> CandidateFit | None:
        """The fit with the simplest exact ratios, if the drawing closes or they are no accident."""
        model, rms = fit.model, fit.rms()
        ranges = fit.uncertainties((*model.free, *model.ratios))
        measured = model.values(model.ratios)
        noise = _SIGMAS * rms / math.sqrt(len(fit.sample().points))
        for leeway in (noise + NOISE / 10, 3 * noise + NOISE, rms + 10 * NOISE):
            spans = [leeway * ranges[name] for name in model.ratios]
            ratios = tuple(simplest(v - d, v + d) for v, d in zip(measured, spans, strict=True))
            if any(ratio in (0, 1) for ratio in ratios):
                continue
            # About this share of all numbers lies as near to so simple a fraction.
            chance = max(d * r.denominator**2 for r, d in zip(ratios, spans, strict=True))
            closes = fit.lobes > 0.9 * lobes_to_close(*ratios)
            if closes or (fit.lobes >= _FEWEST_LOBES and chance < _MAX_CHANCE):
                fixed = model.with_values(model.ratios, [*map(float, ratios)])
                exact = fit._replace(model=fixed).fitted(model.free, rounds=20)  # tips take many
                if self._fits(exact):
                    exact = exact._replace(model=exact.model.normalized())
                    return CandidateFit(exact, ratios, strokes, self._tolerance_for(fit))
        return None


def _may_be_chance(match: CandidateFit) -> bool:
    """Another shape may come close to a spiro, but its misses have a pattern. Gears come closer
    still to many an outline that never crosses itself, such as a rounded box."""
    fit, lobes = match.fit, lobes_to_close(*match.ratios)
    times = np.linspace(0, math.tau * lobes, min(32 * lobes + 64, 4096), endpoint=False)
    if not shapely.LinearRing(as_xy(fit.model.at(times))).is_simple:
        return not fit.model.drive and fit.has_pattern(10 * NOISE)
    can_do_more = fit.model.drive or fit.model.slack
    return fit.rms() > 2 * NOISE if can_do_more else fit.has_pattern(NOISE)


def _is_machine(model: GearModel) -> bool:
    """Any two rotors are a spiro. Three are a train only if its parts lie within each other, and
    none has shrunk to nothing."""
    wheel = abs(model.outer * model.cutout * model.inner)
    if model.slack and not (model.outer < 1 and 0 < model.slack < wheel * (1 - model.reach)):
        return False
    if not model.drive:
        return True
    if not (0 < model.outer < 1 and 0 < model.inner < 1 and 0 < model.cutout < 1):
        return False
    if min(map(abs, model.arms[1:])) < TOLERANCE:  # then a spiro fits
        return False
    is_geared = not model.shows_cutout
    return any(
        one.cutout >= _LEAST_CUTOUT
        and _LEAST_REACH <= one.reach <= _MOST_REACH
        and _LEAST_OFFSET <= one.offset < (1 if is_geared else 1.02) * (1 - one.cutout)
        for one in ([model.with_cutout(n / 100) for n in range(1, 100)] if is_geared else [model])
    )


def simplest(low: float | Fraction, high: float | Fraction) -> Fraction:
    """The fraction of least denominator between two numbers, by continued fractions."""
    low, high = Fraction(low), Fraction(high)
    whole = math.ceil(low)
    if whole <= high:
        return Fraction(whole)
    return whole - 1 + 1 / simplest(1 / (high - whole + 1), 1 / (low - whole + 1))
