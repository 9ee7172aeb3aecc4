"""First guesses, from how often a trail winds in each direction.

A gear curve is two or three rotors, or nearly. Taken by its length and not by its time, it has
the same tones in its spectrum, with the same phases, and weaker ones at their sums and differences.
The tones' spacing is the curve's symmetry, and their ratios are those of the teeth.
"""

import cmath
import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Points, Reals
from .roll import Roll
from .sampling import SampledStroke

_LONGEST, _REPEATS = 400, 8  # the most of a trail that is heard: in widths, and in times around
_SAMPLES = 1 << 15
_PADDING = 4
_FAINTEST = 1e-4
_SMEAR = 6.5  # turns in the whole of the trail
_SPIRO_TONES, _NESTED_TONES = 4, 9
_MOST_TRAINS, _LIKELY = 20, 4
_MOST_STRAIN = 2.5
_CUTOUTS = [n / 20 for n in range(2, 19)]


class Tone(NamedTuple):
    pitch: float
    """Radians for each width of line."""
    start: complex


class Guess(NamedTuple):
    roll: Roll
    pace: float
    """Time for each width of line. It is negative if the trail was drawn backwards."""


class Spectrum:
    def __init__(self, trail: SampledStroke) -> None:
        length = min(_LONGEST, trail.length * (_REPEATS if trail.closed else 1))
        self._places = np.linspace(-length / 2, length / 2, _SAMPLES)
        points, weights = trail.at(self._places), np.hanning(_SAMPLES)
        weights /= weights.sum()
        self.center = complex(points @ weights)
        self._points, self._weights = points - self.center, weights
        self._signal = self._points * weights
        pitches, heights = _peaks(self._signal, length)
        ranks = heights.copy()
        self.tones: list[Tone] = []
        """The strongest first."""
        while len(self.tones) < _NESTED_TONES and ranks.max(initial=0) > _FAINTEST:
            pitch, height = pitches[ranks.argmax()], heights[ranks.argmax()]
            self.tones.append(self._tone(float(pitch)))
            apart = np.abs(pitches - pitch) / math.tau
            # The skirt of a Hann window falls as the cube.
            ranks[heights * (apart * length) ** 3 < 0.8 * height] = 0
            # Uneven points make the pace along a long trail waver, which smears each tone.
            smear = min(_SMEAR / min(length, trail.length), abs(pitch) / math.tau / 8)
            ranks[apart < smear] /= 20

    def _tone(self, pitch: float) -> Tone:
        return Tone(np.float64(pitch), complex(self._signal @ np.exp(-1j * pitch * self._places)))

    def spiros(self) -> Iterator[Guess]:
        yield from self._by_winding()
        yield from self._by_ripples()

    def _by_winding(self) -> Iterator[Guess]:
        """The longer rotor sets how often the trail winds around its center. The shorter one
        swings it in and out, once for each turn that it gains or loses."""
        radii, angles = np.abs(self._points), np.unwrap(np.angle(self._points))
        swing = (radii - radii @ self._weights) * self._weights
        rates, heights = _peaks(swing.astype(np.complex128), float(np.ptp(self._places)))
        if not len(rates):
            return
        rate = abs(float(rates[heights.argmax()]))
        winding, turn = np.polyfit(self._places, angles, 1, w=np.sqrt(self._weights))
        outermost = cmath.phase(swing @ np.exp(-1j * rate * self._places))
        orbit = Tone(winding, cmath.rect((radii.max() + radii.min()) / 2, turn))
        for way in (-1, 1):
            start = cmath.rect(np.ptp(radii) / 2, turn + way * outermost)
            yield self._guess(orbit, Tone(winding + way * rate, start))

    def _by_ripples(self) -> Iterator[Guess]:
        """The strongest tone with a ripple on it. A ripple has a tone on each side of that one,
        and either may be the rotor's: the wheel may roll inside or outside."""
        main, rates = self.tones[0], [0.0]
        way = main.start / abs(main.start)
        for tone in self.tones[1:_SPIRO_TONES]:
            rate = abs(tone.pitch - main.pitch)
            if all(abs(rate - known) > 0.02 * rate for known in rates):
                rates.append(rate)
                pair = tone, self._tone(2 * main.pitch - tone.pitch)
                for own, other in (pair, pair[::-1]):
                    ripple = own.start + (other.start / way).conjugate() * way
                    yield self._guess(main, Tone(own.pitch, ripple))
        # Equal gears ripple once a lap, which looks like a shift of the center and has no tone.
        for pen in (1, 1j, -1, -1j):
            yield self._guess(main, Tone(2 * main.pitch, pen * main.start / 4))

    def trains(self) -> Iterator[list[Guess]]:
        """For each choice of three tones, the likeliest first, the ways to drive them."""
        choices = sorted(self._geared(), key=lambda choice: -choice[0])[:_MOST_TRAINS]
        for number, (_, (roll, pace)) in enumerate(choices):
            # The size of the cut-out barely shows in the tones, and a hand's sway depends on it.
            cutouts = [roll.cutout, (roll.cutout + 1) / 2.5][: 2 if number < _LIKELY else 1]
            yield [Guess(one, pace) for one in (*map(partial(_by_hand, roll), cutouts), roll)]

    def _geared(self) -> Iterator[tuple[float, Guess]]:
        """Both wheels spin against the orbit, and the inner one faster."""
        for tones in combinations(self.tones, 3):
            low, middle, high = sorted(tones, key=lambda tone: tone.pitch)
            if low.pitch < 0 < high.pitch and middle.pitch:
                orbit, pen = (high, low) if middle.pitch < 0 else (low, high)
                roll, pace = self._guess(orbit, pen, middle)
                roll = min(map(roll.with_cutout, _CUTOUTS), key=strain)
                if strain(roll) < _MOST_STRAIN:
                    weight = math.prod(abs(tone.start) for tone in tones)
                    yield weight / max(1, strain(roll)) ** 2, Guess(roll, pace)

    def _guess(self, orbit: Tone, pen: Tone, offset: Tone | None = None) -> Guess:
        pace, turn = orbit.pitch - pen.pitch, cmath.phase(orbit.start)
        behind = turn - cmath.phase(pen.start)
        roll = Roll(self.center.real, self.center.imag, 1, turn, behind, 1, orbit.pitch / pace)
        if offset:
            own = orbit.pitch - offset.pitch
            carrier = turn - cmath.phase(offset.start)
            roll = roll._replace(
                outer=orbit.pitch / own, inner=own / pace, carrier=carrier, drive="geared"
            )
        arms = abs(orbit.start), abs(offset.start) if offset else 0, abs(pen.start)
        return Guess(roll.with_arms(*arms), pace)


def loosened(guess: Guess) -> Guess | None:
    """With a nib that has play in its hole, on whichever of the twins has the hole in its wheel."""
    roll, pace = guess.roll.upright(), guess.pace
    roll, pace = (roll, pace) if roll.reach < 1 else (roll.twin(), -pace)
    return Guess(roll._replace(slack=0.001), pace) if roll.outer < 1 else None


def _by_hand(roll: Roll, cutout: float) -> Roll:
    roll = roll.with_cutout(cutout)
    reach, offset = min(roll.reach, 0.9), min(roll.offset, 0.95 - cutout)
    return roll._replace(drive="hand", reach=reach, offset=offset)


def strain(roll: Roll) -> float:
    """Over 1 if the pen is outside its wheel, or the cut-out outside its carrier."""
    return max(roll.reach, roll.offset / (1 - roll.cutout))


def _peaks(signal: Points, length: float) -> tuple[Reals, Reals]:
    """Their pitches, each from a parabola through three samples, and their heights."""
    size = _PADDING * len(signal)
    heights = np.abs(np.fft.fftshift(np.fft.fft(signal, size)))
    before, here, after = heights[:-2], heights[1:-1], heights[2:]
    at = np.flatnonzero((here > before) & (here >= after) & (here > _FAINTEST))
    shifts = (after - before)[at] / (4 * here - 2 * before - 2 * after)[at]
    return (at + 1 - size // 2 + shifts) * math.tau * (len(signal) - 1) / length / size, here[at]
