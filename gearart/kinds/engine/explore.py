"""Random engine turning, and variations of its lobes."""

import math
from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise
from random import Random

from gearart.kinds.proposals import ExploreRequest, Values, between, log_between
from .machine import Engine

_ROSETTES = "sine", "sine", "sine", "scalloped", "spiked", "pointed", "1@1,0.3@2", "1@1,0.3@3"


def propose(request: ExploreRequest) -> Values:
    """Cuts shade the work where they draw together, so the depth lets them all but touch."""
    rng, held, symmetry, room = request
    own = Engine(**{n: held[n] for n in ("bed", "cuts", "width", "spacing") if held.get(n)})
    spacing = own.spacing or round(between(rng, 1.0, 1.5) / room, 2)
    lobes = symmetry or round(log_between(rng, 5, 30))
    if held.get("preset"):
        varied = {"lobes": symmetry or 2 * lobes, "spacing": spacing, "fit": not own.has_size}
        return varied | {"preset": held["preset"]}
    phasing = _phasing(rng, lobes)
    steps = (abs(b - a) for a, b in pairwise(phasing) if abs(b - a) < 0.25)
    rosette = rng.choice(_ROSETTES)
    slope = math.tau * float(max(steps, default=0)) * (1.4 if "@" in rosette else 1)
    depth = min(spacing * between(rng, 0.65, 0.95) / (slope or 1.5), 110 / lobes / 2, 9)
    values = {"spacing": spacing, "lobes": lobes, "depth": round(depth, 2), "phasing": phasing}
    if own.bed != "straight" and not own.cuts:
        values["cuts"] = round(depth + between(rng, 5, 9) + lobes * depth / 10), round(92 - depth)
    return values | {"rosette": rosette, "fit": not own.has_size}


def _phasing(rng: Random, lobes: int) -> list[Fraction]:
    """A swirl, a zigzag, or a swing that eases at its ends. More lobes take larger steps."""
    count = rng.randint(10, 18) if lobes > 14 else rng.randint(22, 44)
    way, style = rng.choice([1, -1]), rng.random()
    if style < 0.3:
        return [Fraction(way * step, count) for step in range(count)]
    half = rng.randint(6, 22)
    if style < 0.6:
        return [Fraction(way * (half - abs(half - step)), count) for step in range(2 * half)]
    steps = [min(3, 1 + min(step, half - 1 - step) // 2) for step in range(half)]
    rising = [Fraction(way * sum(steps[:end]), 3 * count) for end in range(half + 1)]
    return rising + rising[-2:0:-1]


def vary(machine: Engine, rng: Random, leap: int, held: Collection[str]) -> Engine:
    if "lobes" in held or not machine.lobes:
        return machine
    return machine.replace(lobes=max(2, machine.lobes + leap))
