"""The motion of wheels that roll in round rings, to any depth. Only the last may be shaped.

Lengths are pitch radii in mm, and time is in laps of the outermost contact. A wheel that rolls
outside its ring is a wheel with a negative number of teeth.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

import numpy as np

from gearart.errors import GearartError, counted
from gearart.geometry import rotor_sum
from gearart.geometry.curve import Curve, Points, Reals, checked_turns, directions, turned
from gearart.geometry.families import Placed
from gearart.geometry.rotor_sum import Closure, Rotor, moving_speeds

if TYPE_CHECKING:
    from .roulette import Roulette

NOON = 1j  # the gears first touch at 12 o'clock
TOO_LONG_HINT = "draw part of it with --laps, or choose teeth with a larger common factor"


@dataclass(frozen=True)
class Train:
    pairs: tuple[tuple[int, int], ...]
    """Teeth of each ring and its wheel, from the outside in."""
    offsets: tuple[float, ...]
    """How far off center each wheel but the last holds the next ring, over its radius."""
    reach: float
    by_hand: bool = False
    module: float = 1.0
    phase: float = 0.0
    slack: float = 0.0
    shaped: "Roulette | None" = None
    """The last pair, if its wheel is not round."""

    @cached_property
    def closure(self) -> Closure:
        if self._is_rotor_sum:
            return rotor_sum.sum_closure(self._rotors)
        # These motions repeat when the contacts do, even where rotors would cancel.
        speeds = [] if self.by_hand else moving_speeds(self._rotors)
        last = self._offset_rates[-1:] if self.reach or self.shaped else []
        rates = self._offset_rates if self.by_hand else last
        return rotor_sum.closure([*speeds, Fraction(1), *(1 - rate for rate in rates)])

    def curve(self, laps: Fraction | None, skip: float = 0) -> Curve:
        """The figure from lap `skip` on, until it closes or for `laps`."""
        period, symmetry = self.closure
        drawn = laps_drawn(period, laps, skip)
        turns = checked_turns(drawn * self._pace, "laps", TOO_LONG_HINT)
        if self._is_rotor_sum:
            path, span = rotor_sum.rotor_path(self._rotors), (float(skip), skip + float(drawn))
        else:
            start = self._time_at(skip)
            end = start + float(drawn) if drawn == period else self._time_at(skip + float(drawn))
            path, span = Placed(self), (start, end)
        if drawn < period:
            return Curve(path, span, turns)
        felt = self._offset_rates
        lobes = int(abs(felt[-1]) * period) if felt and symmetry != "continuous" else None
        return Curve(path, span, turns, closed=True, laps=period, lobes=lobes, symmetry=symmetry)

    def __call__(self, times: Reals) -> Points:
        """The nib's places. Equal trains are one path, however each step turns it."""
        return self._follow(times)[0]

    def contacts(self, times: Reals) -> list[Reals]:
        """How far each wheel has rolled around its ring, in radians, from the outside in."""
        if self._is_rotor_sum:
            return [math.tau * float(rate) * times for rate in (Fraction(1), *self._rates[:-1])]
        return self._follow(times)[1]

    def carrier_poses(self, contacts: Sequence[Reals]) -> list[tuple[Points, Points, Points]]:
        """From the carriers' contacts: the center and turn of each, and its cut-out's center."""
        cutout, turn, poses = np.zeros(1, complex), np.full(1, NOON), []
        for (ring, wheel), offset, at in zip(self.pairs, self.offsets, contacts, strict=False):
            center = cutout + turn * (ring - wheel) * self.module / 2 * np.exp(1j * at)
            turn = turn * np.exp(1j * at * (1 - ring / wheel))
            cutout = center + turn * offset * wheel * self.module / 2
            poses.append((center, turn, cutout))
        return poses

    def held_contacts(self, laps: float) -> list[Reals]:
        """Those of the carriers, once the outermost has been rolled so far with the rest in it."""
        return [np.full(1, 0 if level else math.tau * laps) for level in range(len(self.offsets))]

    def held_cutout(self, laps: float) -> tuple[complex, complex]:
        """The turn and the shift that then carry a ring to the place of the last cut-out."""
        _, turn, cutout = self.carrier_poses(self.held_contacts(laps))[-1]
        return complex(turn[0] / NOON), complex(cutout[0])

    @property
    def _is_rotor_sum(self) -> bool:
        return not (self.by_hand or self.slack or self.shaped)

    @cached_property
    def _rates(self) -> list[Fraction]:
        """How often the contact goes around each wheel in one lap."""
        return list(accumulate((Fraction(*pair) for pair in self.pairs), mul))

    @property
    def _offset_rates(self) -> list[Fraction]:
        """The rates of the wheels that hold their load off center. The others leave no trace."""
        *carriers, last = self._rates
        rates = [rate for rate, offset in zip(carriers, self.offsets, strict=True) if offset]
        # With the pen at its center, a shaped wheel repeats at each corner.
        repeats = 1 if self.reach else self.shaped.rolling.wheel.outline.order if self.shaped else 0
        return [*rates, last * repeats] if repeats else rates

    @cached_property
    def _rotors(self) -> list[Rotor]:
        """The geared motion, in which every contact lies in the same direction."""
        tooth = NOON * self.module / 2
        loads = (*self.offsets, self.reach * turned(self.phase))
        orbit = Rotor(tooth * sum(ring - wheel for ring, wheel in self.pairs), Fraction(1))
        spins = (
            Rotor(tooth * wheel * load, 1 - rate)
            for (_, wheel), load, rate in zip(self.pairs, loads, self._rates, strict=True)
        )
        return rotor_sum.merged([orbit, *spins])

    @property
    def _pace(self) -> Fraction:
        """A bound on how often any part turns in one lap."""
        if self._is_rotor_sum:
            return max(map(abs, moving_speeds(self._rotors)), default=Fraction(1))
        rates = [Fraction(1), *map(abs, self._rates)]
        # A wheel larger than its ring gears up the sway that a hand drive passes outwards.
        sway = max(top / rate for top, rate in zip(accumulate(rates, max), rates, strict=True))
        inner = Fraction(self.shaped.pace) * rates[-2] if self.shaped else Fraction(0)
        return (1 + max(*rates, inner)) * (sway if self.by_hand else 1)

    def _follow(self, times: Reals) -> tuple[Points, list[Reals]]:
        radii = [(ring * self.module / 2, wheel * self.module / 2) for ring, wheel in self.pairs]
        if self.shaped:
            laps = times * float(self._rates[-2])
            nib, ray = self.shaped.nib_and_ray(laps)
            back = np.exp(-1j * math.tau * laps)
            pen = nib * back, ray * back, math.tau * laps
            return _outwards(*pen, radii, self.offsets, self.by_hand)
        phase = math.radians(self.phase % 360)
        aim = math.tau * float(self._rates[-1]) * times - phase
        return follow(aim, radii, self.offsets, self.reach, phase, self.by_hand, self.slack)

    def _time_at(self, laps: float) -> float:
        """The time, near `laps`, at which the outermost contact has made exactly that many."""
        time, width = laps, 1 / float(self._pace)
        while True:
            times = time + width * np.linspace(-1, 1, 65)
            short = self._follow(times)[1][0] / math.tau < laps
            crossings = np.flatnonzero(short[:-1] & ~short[1:])
            if not len(crossings):
                width *= 2
                continue
            time = float(times[crossings[np.abs(crossings - 31).argmin()] + 1])
            width /= 32
            if width < 1e-13 * max(1, abs(time)):
                return time


def laps_drawn(period: Fraction, laps: Fraction | None, skip: float) -> Fraction | float:
    """`laps`, or else all that are left after `skip`, of a figure that closes after `period`."""
    if skip >= period:
        problem = f"the figure closes after {counted(period, 'lap')}, and {skip:g} are skipped"
        raise GearartError(f"{problem}; give fewer", "skip")
    return min(laps, period) if laps else period - skip if skip else period


def follow(
    aim: Reals,
    radii: Sequence[tuple[float, float]],
    offsets: Sequence[float],
    reach: float,
    phase: float,
    by_hand: bool,
    slack: float = 0,
) -> tuple[Points, list[Reals]]:
    """The nib, and the contacts. Angles are in radians.

    Works from the pen outwards, each pair in a frame with its contact on the real axis.
    Driven by hand, each wheel bears just two forces, so the pen and all contacts lie on
    one ray. Where that ray leaves a wheel is where the wheel touches its ring.

    `aim` is the ray's direction on the last wheel, which serves as time in place of the
    contact's. As reach nears 1 the ray swings past the contact ever faster, and this keeps it
    in view.
    """
    ring, wheel = radii[-1]
    is_within = np.max(reach) <= 1
    lean = np.arcsin(np.sin(aim) * (reach if is_within else 1 / reach))
    ray = np.sign(wheel) * (directions(lean) if is_within else -directions(-aim))
    nib = ring - wheel + reach * wheel * directions(lean - aim) + slack * ray
    return _outwards(nib, ray, (aim - lean + phase) * wheel / ring, radii, offsets, by_hand)


def _outwards(
    nib: Points,
    ray: Points,
    on_ring: Reals,
    radii: Sequence[tuple[float, float]],
    offsets: Sequence[float],
    by_hand: bool,
) -> tuple[Points, list[Reals]]:
    """The carriers' part of `follow`, from the last pair's nib, ray and contact."""
    ring, contacts = radii[-1][0], [on_ring]
    for (outer, carrier), offset in zip(radii[-2::-1], offsets[::-1], strict=True):
        center = offset * carrier * directions(-on_ring)
        sway = np.zeros_like(on_ring)
        if by_hand:
            contact = center + ring
            along = (contact * ray.conj()).real
            gap = np.maximum(0, carrier**2 - np.abs(contact) ** 2)
            sway = np.angle(contact + (np.sqrt(along**2 + gap) - along) * ray)
        back = directions(-sway)
        nib, ray = outer - carrier + (center + nib) * back, ray * back
        on_ring, ring = (on_ring + sway) * carrier / outer, outer
        contacts.append(on_ring)
    return NOON * nib * directions(on_ring), contacts[::-1]
