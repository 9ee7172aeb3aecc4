"""First guesses, from how often a path winds in each direction.

A gear curve is two or three rotors, or nearly. Sampled by arc length and not by time, it has
the same peaks in its spectrum, with the same phases, and weaker ones at their sums and differences.
The peaks' spacing is the curve's symmetry, and their ratios are those of the teeth.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Points, Reals
from .model import GearModel
from .sampling import SampledPath

_LONGEST, _REPEATS = 400, 8  # the most of a path to analyze: in widths, and in times around
_SAMPLES = 1 << 15
_FAINTEST = 1e-4
_SMEAR = 6.5  # turns in the whole of the path
_SPIRO_PEAKS, _NESTED_PEAKS = 4, 9
_MOST_TRAINS, _LIKELY = 20, 4
_MOST_OVERHANG = 2.5
_CUTOUTS = [n / 20 for n in range(2, 19)]


class Peak(NamedTuple):
    freq: float  # radians for each width of line
    start: complex  # amplitude and phase


class Guess(NamedTuple):
    model: GearModel
    pace: float
    """Time for each width of line. It is negative if the path was drawn backwards."""


class Spectrum:
    def __init__(self, path: SampledPath) -> None:
        length = min(_LONGEST, path.length * (_REPEATS if path.closed else 1))
        self._places = np.linspace(-length / 2, length / 2, _SAMPLES)
        points, weights = path.at(self._places), np.hanning(_SAMPLES)
        weights /= weights.sum()
        self.center = complex(points @ weights)
        self._points, self._weights = points - self.center, weights
        self._signal = self._points * weights
        freqs, heights = _find_peaks(self._signal, length)
        ranks = heights.copy()
        self.peaks: list[Peak] = []
        """The strongest first."""
        while len(self.peaks) < _NESTED_PEAKS and ranks.max(initial=0) > _FAINTEST:
            freq, height = freqs[ranks.argmax()], heights[ranks.argmax()]
            self.peaks.append(self._peak_at(float(freq)))
            apart = np.abs(freqs - freq) / math.tau
            # A Hann window's side lobes fall as the cube.
            ranks[heights * (apart * length) ** 3 < 0.8 * height] = 0
            # Uneven points make the pace along a long path waver, which smears each peak.
            smear = min(_SMEAR / min(length, path.length), abs(freq) / math.tau / 8)
            ranks[apart < smear] /= 20

    def _peak_at(self, freq: float) -> Peak:
        return Peak(np.float64(freq), complex(self._signal @ np.exp(-1j * freq * self._places)))

    def spiros(self) -> list[Guess]:
        return [*self._by_winding(), *self._by_ripples()]

    def _by_winding(self) -> Iterator[Guess]:
        """The longer rotor sets how often the path winds around its center. The shorter one
        swings it in and out, once for each turn that it gains or loses."""
        radii, angles = np.abs(self._points), np.unwrap(np.angle(self._points))
        swing = (radii - radii @ self._weights) * self._weights
        rates, heights = _find_peaks(swing.astype(np.complex128), float(np.ptp(self._places)))
        if not len(rates):
            return
        rate = abs(float(rates[heights.argmax()]))
        winding, turn = np.polyfit(self._places, angles, 1, w=np.sqrt(self._weights))
        outermost = cmath.phase(swing @ np.exp(-1j * rate * self._places))
        orbit = Peak(winding, cmath.rect((radii.max() + radii.min()) / 2, turn))
        for way in (-1, 1):
            start = cmath.rect(np.ptp(radii) / 2, turn + way * outermost)
            yield self._guess(orbit, Peak(winding + way * rate, start))

    def _by_ripples(self) -> Iterator[Guess]:
        """The strongest peak with a ripple on it. A ripple has a peak on each side of that one,
        and either may be the rotor's: the wheel may roll inside or outside."""
        main, rates = self.peaks[0], [0.0]
        way = main.start / abs(main.start)
        for peak in self.peaks[1:_SPIRO_PEAKS]:
            rate = abs(peak.freq - main.freq)
            if all(abs(rate - known) > 0.02 * rate for known in rates):
                rates.append(rate)
                pair = peak, self._peak_at(2 * main.freq - peak.freq)
                for own, other in (pair, pair[::-1]):
                    ripple = own.start + (other.start / way).conjugate() * way
                    yield self._guess(main, Peak(own.freq, ripple))
        # Equal gears ripple once a lap, which looks like a shift of the center and has no peak.
        for pen in (1, 1j, -1, -1j):
            yield self._guess(main, Peak(2 * main.freq, pen * main.start / 4))

    def trains(self) -> Iterator[list[Guess]]:
        """For each choice of three peaks, the likeliest first, the ways to drive them."""
        choices = sorted(self._geared(), key=lambda choice: -choice[0])[:_MOST_TRAINS]
        for number, (_, (model, pace)) in enumerate(choices):
            # The size of the cut-out barely shows in the peaks, and a hand's sway depends on it.
            cutouts = [model.cutout, (model.cutout + 1) / 2.5][: 2 if number < _LIKELY else 1]
            by_hand = [_by_hand(model, cutout) for cutout in cutouts]
            yield [Guess(one, pace) for one in (*by_hand, model)]

    def _geared(self) -> Iterator[tuple[float, Guess]]:
        """Both wheels spin against the orbit, and the inner one faster."""
        for peaks in combinations(self.peaks, 3):
            low, middle, high = sorted(peaks, key=lambda peak: peak.freq)
            if low.freq < 0 < high.freq and middle.freq:
                orbit, pen = (high, low) if middle.freq < 0 else (low, high)
                model, pace = self._guess(orbit, pen, middle)
                model = min(map(model.with_cutout, _CUTOUTS), key=overhang)
                if overhang(model) < _MOST_OVERHANG:
                    weight = math.prod(abs(peak.start) for peak in peaks)
                    yield weight / max(1, overhang(model)) ** 2, Guess(model, pace)

    def _guess(self, orbit: Peak, pen: Peak, offset: Peak | None = None) -> Guess:
        pace, turn = orbit.freq - pen.freq, cmath.phase(orbit.start)
        behind = turn - cmath.phase(pen.start)
        model = GearModel(self.center.real, self.center.imag, 1, turn, behind, 1, orbit.freq / pace)
        if offset:
            own = orbit.freq - offset.freq
            carrier = turn - cmath.phase(offset.start)
            model = model._replace(
                outer=orbit.freq / own, inner=own / pace, carrier=carrier, drive="geared"
            )
        arms = abs(orbit.start), abs(offset.start) if offset else 0, abs(pen.start)
        return Guess(model.with_arms(*arms), pace)


def with_slack(guess: Guess) -> Guess | None:
    """The guess with some slack, and with the pen's hole inside its wheel."""
    model, pace = guess.model.normalized(), guess.pace
    if model.reach >= 1 and model.drive:
        model = model.with_cutout(min(0.95, model.cutout * model.reach / 0.8))
    elif model.reach >= 1:
        model, pace = model.twin(), -pace
    return Guess(model._replace(slack=0.001), pace) if model.outer < 1 else None


def _by_hand(model: GearModel, cutout: float) -> GearModel:
    model = model.with_cutout(cutout)
    reach, offset = min(model.reach, 0.9), min(model.offset, 0.95 - cutout)
    return model._replace(drive="hand", reach=reach, offset=offset)


def overhang(model: GearModel) -> float:
    """Over 1 if the pen is outside its wheel, or the cut-out outside its carrier."""
    return max(model.reach, model.offset / (1 - model.cutout))


def _find_peaks(signal: Points, length: float) -> tuple[Reals, Reals]:
    """The frequencies of a spectrum's peaks, by parabolic interpolation, and their heights."""
    size = 4 * len(signal)  # zero-padded
    heights = np.abs(np.fft.fftshift(np.fft.fft(signal, size)))
    before, here, after = heights[:-2], heights[1:-1], heights[2:]
    at = np.flatnonzero((here > before) & (here >= after) & (here > _FAINTEST))
    shifts = (after - before)[at] / (4 * here - 2 * before - 2 * after)[at]
    return (at + 1 - size // 2 + shifts) * math.tau * (len(signal) - 1) / length / size, here[at]
