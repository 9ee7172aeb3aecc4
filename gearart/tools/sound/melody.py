"""A drawing as a tune: pitch from the pen's radius, and the length of a note from the bend."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gearart.errors import OnProgress
from gearart.geometry.bands import GAUGES
from gearart.geometry.curve import Points, Reals, times_drawn
from gearart.render.strokes import PlacedCurve

_SEMITONES = np.array([0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24])  # two pentatonic octaves
_TICK = 0.125  # seconds; the shortest note
_TICKS = 4, 2, 1  # of a note, from the straightest third of the line to the tightest
_TICKS_PER_TURN = 12
_USUAL_SECONDS = 12, 45
_PARTIALS = 1, 0.3, 0.12, 0.05
_ATTACK, _RELEASE = 0.012, 0.3  # seconds
_HIGHEST = 0.45  # of the sample rate
_SAME = 1e-3  # a measure that varies by less than this share is constant
HIGHEST_RATIO = 2 ** (_SEMITONES[-1] / 12) / _HIGHEST
"""The least sample rate that carries the top of the scale, over the lowest note."""


def melody(
    curves: Sequence[PlacedCurve],
    note: float,
    seconds: float | None,
    rate: int,
    progress: OnProgress,
) -> Points:
    """The whole drawing is walked once. The pen's x sets the place between left and right."""
    turns = sum(placed.turns for placed in curves)
    seconds = seconds or float(np.clip(round(turns * _TICKS_PER_TURN * _TICK), *_USUAL_SECONDS))
    ticks = max(1, int((seconds - _RELEASE) / _TICK))
    radii, bends, across = _measures(curves, ticks)
    degrees = np.round(_normalized(radii) * (len(_SEMITONES) - 1)).astype(int)
    thirds = np.searchsorted(np.quantile(bends, [1 / 3, 2 / 3]) * (1 + _SAME), bends)
    sides = np.exp(0.5j * np.pi * (0.2 + 0.6 * _normalized(across)))

    samples, tick = np.zeros(round(seconds * rate), dtype=np.complex128), 0
    while tick < ticks:
        length, start = min(_TICKS[thirds[tick]], ticks - tick), round(tick * _TICK * rate)
        tone = _tone(note * 2 ** (_SEMITONES[degrees[tick]] / 12), length * _TICK, rate)
        tone = tone[: len(samples) - start]
        samples[start : start + len(tone)] += sides[tick] * tone
        tick += length
        progress(tick / ticks)
    return samples


def _measures(curves: Sequence[PlacedCurve], count: int) -> Reals:
    """Rows of the radius, the curvature and x, at even steps of the time that leaves ink."""
    shares = [np.diff(placed.shown).sum() / np.ptp(placed.curve.span) for placed in curves]
    edges = np.cumsum([0, *np.multiply([placed.turns for placed in curves], shares)])
    steps = np.linspace(0, edges[-1], count, endpoint=False)
    found = []
    for index, own in enumerate(np.split(steps, np.searchsorted(steps, edges[1:-1]))):
        placed = curves[index]
        curve = replace(placed.curve, pen_down=placed.shown)
        times = times_drawn(curve, np.interp(own, edges[index : index + 2], (0, 1)))
        points = curve.at(times)
        radii = np.abs(points - placed.origin)
        found.append([radii, GAUGES["curvature"](curve, times), points.real])
    return np.hstack(found)


def _normalized(values: Reals) -> Reals:
    """`values` scaled to run from 0 to 1."""
    if np.ptp(values) <= _SAME * np.abs(values).max():
        return np.full(len(values), 0.5)
    return np.asarray((values - values.min()) / np.ptp(values))


def _tone(hertz: float, seconds: float, rate: int) -> Reals:
    """A soft bell, which rings on a little under the next note."""
    times = np.arange(round((seconds + _RELEASE) * rate)) / rate
    edges = np.interp(times, (0, _ATTACK, seconds, seconds + _RELEASE), (0, 1, 1, 0))
    wave = np.zeros(len(times))
    for number, size in enumerate(_PARTIALS[: int(_HIGHEST * rate / hertz)], 1):
        wave += size * np.exp(-2.5 * number * times) * np.sin(math.tau * number * hertz * times)
    return np.asarray(wave * np.sin(np.pi / 2 * edges) ** 2)
