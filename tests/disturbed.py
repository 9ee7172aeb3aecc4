"""Seeded drawings for `identify`, spoiled as other programs would spoil them.

The tests take a few, and benchmarks/identify.py takes hundreds.
"""

import math
from fractions import Fraction

import numpy as np

import gearart
from gearart import Chain, Harmonograph, Linkage, Nested, Rotors, Sphere, Spiro

JITTER = 0.001  # of the width, each way


def drawable(rng, kind):
    """Random gears in which `check` finds no fault at all. A "loose" train has slack."""
    while True:
        machine = _spiro(rng) if kind == "spiro" else _nested(rng)
        if kind == "loose":
            machine = machine.replace(drive="hand", slack=round(rng.uniform(0.5, 1.6), 2))
        if not gearart.check(machine).findings:
            return machine


def _spiro(rng):
    side = rng.choice(["inside", "outside"], p=[0.6, 0.4])
    ring = int(rng.integers(40, 241))
    wheel = int(rng.integers(18, ring - 8 if side == "inside" else 121))
    return Spiro(ring=ring, wheel=wheel, side=side, reach=round(rng.uniform(0.1, 0.95), 3))


def _nested(rng):
    while True:
        ring = int(rng.integers(80, 241))
        carrier = int(rng.integers(60, ring - 7))
        cutout = int(rng.integers(30, carrier - 15))
        wheel = int(rng.integers(18, cutout - 7))
        laps = math.lcm(
            carrier // math.gcd(ring, carrier),
            carrier * wheel // math.gcd(ring * cutout, carrier * wheel),
        )
        if laps <= 100:
            return Nested(
                train=[(ring, carrier), (cutout, wheel)],
                offset=round(rng.uniform(0.2, 0.9) * (1 - cutout / carrier), 3),
                reach=round(rng.uniform(0.2, 0.9), 3),
                phase=round(rng.uniform(-180, 180)),
                drive=rng.choice(["hand", "geared"], p=[0.7, 0.3]),
            )


def sampled(rng, machine):
    """Its curve at random times, more of them in one half than in the other."""
    (curve,) = machine.curves()
    count = int(max(300, curve.turns * rng.uniform(30, 120), (curve.lobes or 0) * 30))
    shares = np.arange(count) / count
    steps = rng.uniform(0.2, 1.8, count) * (1 + 0.5 * np.sin(math.tau * (shares + rng.random())))
    start, end = curve.span
    return curve.at(start + (end - start) * np.append(0, np.cumsum(steps)) / steps.sum())


def disturbed(rng, line, jitter=JITTER):
    """Strokes of a line that is moved, scaled, turned, perhaps mirrored, cut, and shaken."""
    line = (line.conj() if rng.random() < 0.5 else line) * np.exp(1j * rng.uniform(0, math.tau))
    width = math.exp(rng.uniform(math.log(20), math.log(800)))
    line = line * width / max(np.ptp(line.real), np.ptp(line.imag))
    line = line + complex(*rng.uniform(-300, 300, 2))
    cuts = np.unique([0, len(line) - 1, *rng.integers(1, len(line) - 1, rng.integers(1, 9))])
    strokes = [line[cuts[n] : cuts[n + 1] + 1] for n in rng.permutation(len(cuts) - 1)]
    shaken = (z + jitter * width * rng.uniform(-1, 1, 2 * len(z)).view(complex) for z in strokes)
    return [stroke[:: rng.choice([1, -1])] for stroke in shaken]


def difference(found, true):
    """How an answer is wrong, if it is. Teeth count as ratios, and phase as far as it shows."""

    def ratios(machine):
        return [Fraction(*pair) for pair in machine.pairs]

    def values(machine):
        if getattr(machine, "drive", "") != "geared":
            return np.array([machine.reach, *machine.offsets])
        # Only the lengths of its three rotors show, each over the first.
        (ring, carrier), (cutout, wheel) = machine.train
        arms = np.array([carrier * machine.offset[0], wheel * machine.reach])
        return arms / (ring - carrier + cutout - wheel)

    for name in ("kind", "side", "drive"):
        if getattr(found, name, None) != getattr(true, name, None):
            return f"another {name}"
    if ratios(found) != ratios(true):
        return "other ratios"
    if np.abs(values(found) / values(true) - 1).max() > 0.03:
        return "reach or offset is over 3% off"
    step = 360 / ratios(true)[-1].denominator
    misses = (abs(math.remainder(found.phase + way * true.phase, step)) for way in (1, -1))
    return "phase is over 2 degrees off" if true.kind == "nested" and min(misses) > 2 else ""


def as_svg(strokes):
    paths = (" ".join(f"{z.real:.4f},{z.imag:.4f}" for z in stroke) for stroke in strokes)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="300mm" height="300mm" '
        'viewBox="0 0 300 300" fill="none" stroke="black">'
        + "".join(f'<polyline points="{points}"/>' for points in paths)
        + "</svg>"
    )


def _around(count=2000):
    return np.linspace(0, math.tau, count + 1)


def _polygon(corners, each):
    places = np.linspace(0, len(corners), len(corners) * each + 1)
    return np.interp(places, np.arange(len(corners) + 1), np.append(corners, corners[0]))


def _star(rng):
    count = int(rng.integers(5, 40))
    spokes = np.exp(1j * _around(2 * count)[:-1])
    return _polygon(spokes * np.tile([1, rng.uniform(0.4, 0.9)], count), rng.choice([1, 20]))


def _blob(rng):
    t = _around()
    return np.exp(1j * t) + sum(
        complex(*rng.normal(size=2)) * 0.15 / k * np.exp(1j * way * k * t)
        for k in range(2, 7)
        for way in (1, -1)
    )


def _lissajous(rng):
    a, b = [(3, 2), (5, 4), (4, 3), (5, 3), (2, 1)][rng.integers(5)]
    return np.sin(a * _around() + rng.uniform(0.2, 0.6)) + 1j * np.sin(b * _around())


def _superellipse(rng):
    turn, power = np.exp(1j * _around()), rng.uniform(3, 6)
    return turn / (abs(turn.real) ** power + abs(turn.imag * 1.2) ** power) ** (1 / power)


def _stretched(rng):
    line = sampled(rng, Spiro(ring=105, wheel=int(rng.integers(30, 80)), reach=0.7))
    return line + rng.uniform(0.02, 0.1) * line.real


def _shrinking(rng):
    line = sampled(rng, Spiro(ring=96, wheel=int(rng.integers(50, 80)), reach=0.7))
    return line * np.linspace(1, rng.uniform(0.8, 0.97), len(line))


def _arms(rng):
    speeds = 1 + rng.integers(3, 8) * rng.choice([-4, -3, -2, -1, 1, 2, 3], 3, replace=False)
    return Rotors(arms=["50mm@1", *(f"{rng.uniform(5, 25):.1f}mm@{speed}" for speed in speeds)])


def _machine(make):
    return lambda rng: sampled(rng, make(rng))


NOT_GEARS = {
    "star": _star,
    "polygon": lambda rng: _polygon(np.exp(1j * _around(int(rng.integers(3, 9)))[:-1]), 60),
    "blob": _blob,
    "lissajous": _lissajous,
    "superellipse": _superellipse,
    "spiral": lambda rng: (_around() + 1) * np.exp(1j * rng.uniform(2, 12) * _around()),
    "scribble": lambda rng: np.cumsum(np.exp(1j * np.cumsum(rng.normal(0, 0.2, 1500)))),
    "stretched spiro": _stretched,
    "shrinking spiro": _shrinking,
    "four rotors": _machine(_arms),
    "harmonograph": _machine(
        lambda rng: Harmonograph(
            ratio=rng.choice(["3:2", "2:1", "4:3"]),
            mode=rng.choice(["lateral", "counter", "concurrent"]),
            duration=40,
        )
    ),
    "oval wheel": _machine(
        lambda rng: Spiro(ring=96, wheel=int(rng.integers(30, 45)), wheel_shape="ellipse:0.85")
    ),
    "three wheels": _machine(
        lambda rng: Nested(train="200:160,120:60,24:12", reach=round(rng.uniform(0.4, 0.8), 2))
    ),
    "pintograph": _machine(lambda rng: Linkage(preset="pintograph")),
    "tilted sphere": _machine(
        lambda rng: Sphere(ring=96, wheel=56, view=(int(rng.integers(15, 30)), 0, 0))
    ),
    "double pendulum": _machine(lambda rng: Chain(duration=round(rng.uniform(3, 6), 1))),
}
