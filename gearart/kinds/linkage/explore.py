"""Random linkages and spheres."""

import math
from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import Any

from gearart.kinds.proposals import Values, between, log_between

# The gears of Joe Freedman's machine, as Jim Bumgardner's simulation of it lists them.
_TURNTABLES = (120, 144, 150)
_GEARS = (30, 32, 34, 36, 40, 48, 50, 58, 60, 66, 72, 74, 80, 90, 94, 98, 100)
_INTERVALS = (1, 1, 1, 2, 3, Fraction(3, 2), Fraction(1, 2), Fraction(4, 3))
_TRIES = 60


def linkage(
    rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float
) -> Values | None:
    if held.get("joints"):
        return None
    preset = held.get("preset") or (held.get("teeth") and "cycloid")
    if not preset and any(
        held.get(name) is not None for name in ("speeds", "scissor", "turntable")
    ):
        preset = "pintograph"
    if (preset or rng.choice(["cycloid", "pintograph"])) == "pintograph":
        return _pintograph(rng, symmetry, room)
    center = [0, between(rng, -15, 25, 0)] if held.get("teeth") or not held.get("preset") else None
    return {"teeth": _teeth(rng, symmetry, room), "paper_center": center}


def _teeth(rng: Random, symmetry: int | None, room: float) -> list[int]:
    aim = log_between(rng, 15, 50) * room

    def misfit(teeth: list[int]) -> tuple[bool, float]:
        repeat = Fraction(math.lcm(*teeth[1:]), teeth[0])
        order = repeat.denominator
        is_wrong = order != symmetry if symmetry else order < 3
        return is_wrong, abs(math.log(repeat.numerator / aim))

    tables = [n for n in _TURNTABLES if n % (symmetry or 1) == 0]
    tables = tables or [min(300, (symmetry or 1) * max(1, 140 // (symmetry or 1)))]
    options = (
        [rng.choice(tables), *rng.sample(_GEARS, rng.choice([1, 2, 2, 2]))] for _ in range(_TRIES)
    )
    return min(options, key=misfit)


def _pintograph(rng: Random, symmetry: int | None, room: float) -> Values:
    """Two cranks drift apart by one turn. Paper that turns gives that figure an order."""
    interval = Fraction(rng.choice(_INTERVALS))
    order = symmetry or rng.choice([1, 1, 3, 4, 5, 6, 8])
    turns = max(2, round(log_between(rng, 50, 130) * room / (order**0.6 * interval.numerator)))
    turns *= interval.denominator
    values: Values = {
        "speeds": [1, rng.choice([1, -1]) * (interval + Fraction(1, turns))],
        "scissor": rng.random() < 0.6,
    }
    if order > 1:
        values["turntable"] = Fraction(rng.choice([1, -1]), turns * order)
        values["paper_center"] = [between(rng, -40, 40, 0), between(rng, 70, 130, 0)]
        values["fit"] = True
    return values


def sphere(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values:
    """A wheel outside a narrow ring can cover nearly all the sphere, as seen from behind."""
    side = held.get("side") or rng.choice(["inside", "outside", "outside"])
    cone = held.get("cone") or (90 if side == "inside" else rng.randrange(25, 60, 5))
    wanted = symmetry or (rng.randint(3, 12) if rng.random() < 0.6 else rng.randint(30, 90))
    factor = max(1, rng.randint(100, 200) // wanted)
    ring = held.get("ring") or wanted * factor
    most = ring - 1 if side == "inside" else int(ring / math.sin(math.radians(cone)))
    wheels = [rng.randint(max(1, most // 2), max(1, round(0.93 * most))) for _ in range(_TRIES * 3)]
    wheel = held.get("wheel") or min(wheels, key=lambda n: abs(ring // math.gcd(ring, n) - wanted))
    reach = between(rng, 0.6, 0.95)
    values: Values = {"ring": ring, "wheel": wheel, "side": side, "reach": reach}
    if not (held.get("radius") and held.get("module")):
        values["cone"] = cone
    is_map = held.get("projection") in ("unwrapped", "stereographic")
    roll = 180 * (side == "outside" and not is_map)
    is_upright = symmetry or (is_map and rng.random() < 0.6)
    tilt = (0, 0) if is_upright else (-rng.randrange(15, 50, 5), rng.randrange(-20, 25, 5))
    values["view"] = [roll + tilt[0], tilt[1], 0]
    passes = round(log_between(rng, 45, 100) * room * math.gcd(ring, wheel) / max(ring, wheel))
    if passes >= 3 and not held.get("sweep") and held.get("reach") is None:
        sweep = {"reach": (between(rng, 0.1, 0.6 * reach), reach)}
        if rng.random() < 0.6 and held.get("phase") is None:
            sweep["phase"] = (0, rng.choice([-1, 1]) * rng.randrange(30, 180, 10))
        values |= {"sweep": sweep, "copies": min(24, passes)}
    return values
