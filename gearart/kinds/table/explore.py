"""Random hanging tables."""

import cmath
import math

from gearart.kinds.proposals import ExploreRequest, Values
from gearart.kinds.simulated.explore import random_detune, with_duration
from gearart.mechanics.physics.frames import GRAVITY
from .machine import Table


def propose(request: ExploreRequest) -> Values | None:
    """A board on four cords, spaced so that it twists nearly in tune with its sway."""
    rng, held, *_ = request
    if any(held.get(name) for name in ("preset", "supports", "lock", "mass", "board", "weights")):
        return None
    if any(getattr(held.get(name), "stiffness", None) for name in ("x", "y", "yaw")):
        return None
    side, height = 1000, rng.randrange(1000, 2000, 50)
    ratio = rng.choice([1, 1, 1, 3 / 2, 3 / 2, 2 / 3, 4 / 3, 1 / 2]) * (1 + 2 * random_detune(rng))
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
    return with_duration(values, Table, request)
