"""Random pintographs and cycloid machines."""

import math
from fractions import Fraction
from random import Random

from gearart.kinds.proposals import ExploreRequest, Values, between, log_between

# The gears of Joe Freedman's machine, as Jim Bumgardner's simulation of it lists them.
_TURNTABLES = (120, 144, 150)
_GEARS = (30, 32, 34, 36, 40, 48, 50, 58, 60, 66, 72, 74, 80, 90, 94, 98, 100)
_INTERVALS = (1, 1, 1, 2, 3, Fraction(3, 2), Fraction(1, 2), Fraction(4, 3))
_TRIES = 60


def propose(request: ExploreRequest) -> Values | None:
    rng, held, symmetry, room = request
    if held.get("joints"):
        return None
    preset = held.get("preset") or (held.get("teeth") and "cycloid")
    if any(held.get(name) is not None for name in ("speeds", "scissor", "turntable")):
        preset = preset or "pintograph"
    kept = {"preset": held.get("preset")}  # the other values build on it
    if (preset or rng.choice(["cycloid", "pintograph"])) == "pintograph":
        return kept | _pintograph(rng, symmetry, room)
    center = [0, between(rng, -15, 25, 0)] if held.get("teeth") or not held.get("preset") else None
    return kept | {"teeth": _teeth(rng, symmetry, room), "paper_center": center}


def _teeth(rng: Random, symmetry: int | None, room: float) -> list[int]:
    aim = log_between(rng, 15, 50) * room

    def misfit(teeth: list[int]) -> tuple[bool, float]:
        repeat = Fraction(math.lcm(*teeth[1:]), teeth[0])
        order = repeat.denominator
        is_wrong = order != symmetry if symmetry else order < 3
        return is_wrong, abs(math.log(repeat.numerator / aim))

    step = symmetry or 1
    tables = [n for n in _TURNTABLES if n % step == 0] or [min(300, step * max(1, 140 // step))]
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
