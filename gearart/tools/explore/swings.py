"""Proposals for the kinds that are simulated. Most of their beauty is in a near miss of a ratio."""

import cmath
import math
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np

from gearart.design.figure import build_machine
from gearart.kinds.proposals import Values, between, log_between
from gearart.kinds.rig.machine import Rig
from gearart.kinds.simulated.base import Simulated
from gearart.mechanics.physics.frames import GRAVITY

_SWINGS_WITH_ROOM = 40  # slow ones, in a usual length of line
_RATIOS = {
    "sims": ((3, 2), (3, 2), (4, 3), (4, 3), (5, 4), (1, 1)),
    "lateral": ((1, 1), (3, 2), (2, 3), (4, 3), (5, 4)),
    "twin-elliptic": ((3, 1), (5, 2), (7, 3)),
    "blackburn": ((2, 1), (3, 2), (4, 3), (5, 4), (5, 3)),
}


def _near_miss(rng: Random) -> float:
    return round(rng.choice([-1, 1]) * log_between(rng, 0.001, 0.009), 4)


def _timed(values: Values, kind: str, held: Mapping[str, Any], room: float) -> Values:
    if room < 1:
        machine = build_machine(kind, values | {k: v for k, v in held.items() if v is not None})
        assert isinstance(machine, Simulated)
        seconds = room * _SWINGS_WITH_ROOM * machine.mechanism.small_swings.periods[0]
        values["duration"] = float(f"{seconds:.3g}")
    return values | {"fit": True}


def rig(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values | None:
    if held.get("pendulums"):
        return None
    preset = held.get("preset") or rng.choice(["sims", "twin-elliptic", *_RATIOS])
    ratio, detune = held.get("ratio") or rng.choice(_RATIOS[preset]), held.get("detune")
    tuned = Rig(preset=preset, ratio=ratio, detune=_near_miss(rng) if detune is None else detune)
    tuned = tuned.with_defaults()
    pendulums = _restarted(rng, tuned)
    half_life = round(tuned.mechanism.small_swings.periods[0] * rng.uniform(18, 45))
    values = {"preset": preset, "pendulums": pendulums, "half_life": half_life}
    return _timed(values, "rig", held, room)


def _restarted(rng: Random, tuned: Rig) -> list[Any]:
    """Its pendulums, started so that the slow modes and the fast ones each draw a new ellipse."""
    mechanism = tuned.mechanism
    squares, shapes = mechanism.small_swings.modes
    levers = mechanism.levers
    is_fast = squares > (squares[0] + squares[-1]) / 2
    start, way = np.zeros(len(squares), complex), rng.choice([-1, 1])
    is_rotary = len(squares) > 2
    for own, size in ((~is_fast, 1), (is_fast, rng.uniform(0.25, 0.8) if is_rotary else 1)):
        roundness = way * rng.choice([1, 1, 1, rng.uniform(0.3, 1)])
        ellipse = np.array([1, 1j * roundness]) * cmath.rect(size * 0.05, rng.uniform(0, math.tau))
        start += shapes[:, own] @ np.linalg.lstsq(levers @ shapes[:, own], ellipse, rcond=None)[0]
        way *= rng.choice([-1, -1, -1, 1])
    angles, speeds = (
        iter(np.degrees(part).round(2).tolist())
        for part in (start.real, mechanism.small_swings.to_speeds @ start.imag)
    )
    return [
        pendulum.replace(
            half_life=None,
            **{angle: next(angles) for angle, _ in pendulum.axes},
            **{speed: next(speeds) for _, speed in pendulum.axes},
        )
        for pendulum in tuned.pendulums or ()
    ]


def chain(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values | None:
    """Chains that whirl draw lace. Those that are let go from high up are shown as a fan."""
    if held.get("links"):
        return None
    count = max([2, *(held.get("bob") or ())])
    links = [
        {
            "length": rng.randrange(300, 1000, 10),
            "mass": round(2.0**-n * rng.uniform(0.2, 2), 2) or 0.01,
        }
        for n in range(count)
    ]
    values: Values = {"links": links}
    if room == 1 and not held.get("sweep") and rng.random() < 0.35:
        for link in links:
            link["angle"] = rng.randint(70, 175)
        first = links[0]["angle"]
        sweep = {"links.1.angle": (first, first + rng.choice([2, 4, 8]))}
        return values | {
            "sweep": sweep,
            "copies": 24,
            "duration": between(rng, 1.5, 2.6, 1),
            "fit": True,
        }
    for link in links:
        link["angle"] = rng.choice([0, 180])
        link["speed"] = rng.choice([-1, 1]) * rng.randrange(500, 2400, 10)
    values = _timed(values, "chain", held, room / 4 if room < 1 else room)
    return values | {"damping": rng.choice([0, 0.01, 0.03])}


def table(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values | None:
    """A board on four cords, spaced so that it twists nearly in tune with its sway."""
    if any(held.get(name) for name in ("preset", "supports", "lock", "mass", "board", "weights")):
        return None
    if any(getattr(held.get(name), "stiffness", None) for name in ("x", "y", "yaw")):
        return None
    side, height = 1000, rng.randrange(1000, 2000, 50)
    ratio = rng.choice([1, 1, 1, 3 / 2, 3 / 2, 2 / 3, 4 / 3, 1 / 2]) * (1 + 2 * _near_miss(rng))
    # It twists faster than it sways by its cords' radius over its radius of gyration.
    out = round(ratio * side / math.sqrt(12), 1)
    corners = [(x * out, y * out) for x in (-1, 1) for y in (-1, 1)]
    rate, pen = math.sqrt(1000 * GRAVITY / height), rng.randrange(200, 380, 10)
    twist = cmath.rect(math.degrees(rng.uniform(25, 70) / pen), rng.uniform(0, math.tau))
    sway = cmath.rect(rng.uniform(20, 65), math.pi / 2 * rng.uniform(0.3, 1.7))
    values = {
        "mass": 10,
        "board": (side, side),
        "supports": [{"x": x, "y": y, "height": height} for x, y in corners],
        "pen_at": (pen, 0),
        "x": {"start": 65},
        "y": {"start": round(sway.real), "speed": round(sway.imag * rate)},
        "yaw": {"start": round(twist.real, 1), "speed": round(twist.imag * rate * ratio, 1)},
        "half_life": round(math.tau / rate * rng.uniform(14, 35)),
        "friction": 0.005,
    }
    return _timed(values, "table", held, room)
