"""The pen's path, sped up into sound: x on the left and y on the right.

The whole drawing becomes one loop with no jump in it. That is rebuilt from those of its
harmonics that the sample rate can carry, so that nothing aliases.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError, warn
from gearart.geometry.curve import Points, Reals, is_within
from gearart.render.strokes import PlacedCurve

USUAL_NOTE = 220.0
_USUAL_SECONDS = 5
_SAMPLES_PER_TURN, _FEWEST_SAMPLES_PER_TURN = 64, 12
_MOST_DOUBLINGS = 22  # of the loop's samples
_JOIN, _SHORT = 0.5, 24  # cycles: to fade between curves, and in a short curve
_LIKE = 4  # machines whose speeds differ by less than this factor
_STRONG = 0.3  # of the strongest motion
_BAND = 0.42, 0.46  # of the sample rate: where harmonics start to fade, and where they end
_FAITHFUL, _BLURRED = 0.002, 0.01  # what is lost of the figure, as a share of its size
_LEAST_TABLE = 1 << 17  # samples; a whole number of them then moves a pitch by under 1e-5
_MOST_OCTAVES = 5


class _Leg(NamedTuple):
    cycles: float
    """Its length in time, in cycles of the note."""
    path: Callable[[Reals], Points]
    """The pen's position at each share of that time."""
    pace: float
    """Turns of its fastest part in a cycle."""


def scope(
    curves: Sequence[PlacedCurve],
    note: float | None,
    seconds: float | None,
    rate: int,
    longest: float,
) -> tuple[Points, float]:
    """The samples, and the note in Hz that was used."""
    legs = _legs(curves)
    cycles = sum(leg.cycles for leg in legs)
    turns = cycles * max(1, *(leg.pace for leg in legs))
    if turns * _FEWEST_SAMPLES_PER_TURN > 2**_MOST_DOUBLINGS:
        raise GearartError(
            "some have far finer detail than the others are long; sound them one at a time",
            "figure",
        )
    doublings = math.ceil(math.log2(_SAMPLES_PER_TURN * turns))
    loop = _sampled(legs, 1 << min(max(14, doublings), _MOST_DOUBLINGS))
    harmonics = np.fft.fft(loop - loop.mean(), norm="forward")
    orders = np.fft.fftfreq(len(loop), 1 / len(loop)).round().astype(np.intp)
    power = np.abs(harmonics) ** 2

    def lost(hertz: float) -> float:
        too_high = np.abs(orders) * hertz / cycles > _BAND[0] * rate
        return math.sqrt(power[too_high].sum() / power.sum())

    if note is None:
        lower = [USUAL_NOTE / 2**octaves for octaves in range(_MOST_OCTAVES + 1)]
        note = next((hertz for hertz in lower if lost(hertz) <= _FAITHFUL), lower[-1])
    if lost(note) > _BLURRED:
        warn(
            f"at {note:.4g} Hz, detail of {lost(note):.0%} of the figure's size is too high for "
            f"{rate:,} samples a second, and is left out; give a lower note or a higher "
            "--sample-rate",
            "note",
        )
    period = cycles / note
    if period > longest:
        raise GearartError(
            f"at {note:.4g} Hz the figure takes {period:,.0f} s, and the limit is {longest:g} s; "
            "give a higher note, or a shorter figure",
            "note",
        )
    once = period / 2 if len(curves) == 1 and not curves[0].curve.closed else period
    if seconds and seconds < once:
        warn(f"{seconds:g} s is only part of the figure, which takes {once:.3g} s", "seconds")

    loops = math.ceil(_LEAST_TABLE / (period * rate))
    table = np.zeros(round(loops * period * rate), dtype=np.complex128)
    gains = _smooth(np.interp(np.abs(orders) * loops / len(table), _BAND, (1, 0)))
    table[orders[gains > 0] * loops] = (harmonics * gains)[gains > 0]
    count = round(rate * (seconds or max(_USUAL_SECONDS, period)))
    return np.resize(np.fft.ifft(table, norm="forward"), count), note


def _legs(curves: Sequence[PlacedCurve]) -> list[_Leg]:
    """A lone open curve is run there and back. Of several, each turns quickly into the next."""
    first = curves[0]
    cycles = _fundamental(first)
    if len(curves) == 1:
        once = _Leg(cycles, _bridged(first), first.turns / cycles)
        there = _eased(once)
        back = there._replace(path=lambda shares: there.path(1 - shares))
        return [once] if first.curve.closed else [there, back]

    legs = []
    for placed in curves:
        # Similar machines share one clock, so that a sweep of a frequency is heard as one.
        length = np.ptp(placed.curve.span) / np.ptp(first.curve.span)
        is_like = placed.machine.kind == first.machine.kind
        is_like &= 1 / _LIKE < placed.turns / (length * first.turns) < _LIKE
        own = float(length * cycles) if is_like else _fundamental(placed)
        leg = _Leg(own, _bridged(placed), placed.turns / own)
        legs.append(_lengthened(leg, placed.curve.closed))
    return [*map(_crossfaded, [legs[-1], *legs], legs)]


def _lengthened(leg: _Leg, is_closed: bool) -> _Leg:
    """The leg with time added for a crossfade, and a path that goes on past its end."""
    if not is_closed:
        eased = _eased(leg)
        total = eased.cycles + _JOIN
        return _Leg(total, lambda s: eased.path((s * total - _JOIN) / eased.cycles), leg.pace)
    # A short curve keeps its pitches only if it ends in step with them all.
    repeats = 1 + math.ceil(_JOIN / leg.cycles)
    total = leg.cycles * repeats if leg.cycles < _SHORT else leg.cycles + 1
    return _Leg(total, lambda s: leg.path(s * total / leg.cycles % 1), leg.pace)


def _crossfaded(before: _Leg, leg: _Leg) -> _Leg:
    def path(shares: Reals) -> Points:
        points, times = leg.path(shares), shares * leg.cycles
        early = times < _JOIN
        behind = before.path(1 + times[early] / before.cycles) - points[early]
        points[early] += behind * _smooth(1 - times[early] / _JOIN)
        return points

    return leg._replace(path=path)


def _fundamental(placed: PlacedCurve) -> float:
    """How many cycles the slowest of a curve's strong motions makes."""
    curve = placed.curve
    count = 1 << max(10, math.ceil(math.log2(8 * placed.turns)))
    points = curve.at(np.linspace(*curve.span, count, endpoint=False))
    window, finer = (np.ones(count), 1) if curve.closed else (np.hanning(count), 8)
    points = (points - np.average(points, weights=window)) * window
    spectrum = np.abs(np.fft.fft(points, finer * count))
    sizes = np.hypot(spectrum, np.roll(spectrum[::-1], 1))[: len(spectrum) // 2]
    sizes[0] = 0
    before, here, after = sizes[:-2], sizes[1:-1], sizes[2:]
    peak = int(np.argmax((here >= before) & (here >= after) & (here >= _STRONG * sizes.max())))
    if curve.closed:
        return peak + 1
    # The top of a parabola through the peak and its neighbors.
    bend = before[peak] - 2 * here[peak] + after[peak]
    shift = (before[peak] - after[peak]) / (2 * bend) if bend else 0
    return max(0.5, float(peak + 1 + shift) / finer)


def _bridged(placed: PlacedCurve) -> Callable[[Reals], Points]:
    """Where nothing shows, the beam goes straight to where something does."""
    curve, shown = placed.curve, placed.shown
    ends, period = curve.at(shown.ravel()), np.ptp(curve.span) if curve.closed else None

    def path(shares: Reals) -> Points:
        times = np.interp(shares, (0, 1), curve.span)
        bridges = np.interp(times, shown.ravel(), ends, period=period)
        return np.where(is_within(shown, times), curve.at(times), bridges)

    return path


def _eased(leg: _Leg) -> _Leg:
    """The leg eased in and out, over a cycle at each end."""
    ramp = min(1, leg.cycles)
    total = leg.cycles + ramp

    def covered(times: Reals) -> Reals:
        within = times.clip(0, ramp)
        ramping = within / 2 - ramp * np.sin(np.pi * within / ramp) / math.tau
        return np.asarray(ramping + (times - ramp).clip(0))

    def path(shares: Reals) -> Points:
        times = shares.clip(0, 1) * total
        return leg.path((covered(times) - covered(times - leg.cycles)) / leg.cycles)

    return _Leg(total, path, leg.pace)


def _smooth(shares: Reals) -> Reals:
    return np.asarray(0.5 - 0.5 * np.cos(np.pi * shares))


def _sampled(legs: Sequence[_Leg], count: int) -> Points:
    edges = np.cumsum([0, *(leg.cycles for leg in legs)])
    times = np.linspace(0, edges[-1], count, endpoint=False)
    shares = np.split(times, np.searchsorted(times, edges[1:-1]))
    pieces = zip(legs, edges, shares, strict=False)
    return np.concatenate([leg.path((own - start) / leg.cycles) for leg, start, own in pieces])
