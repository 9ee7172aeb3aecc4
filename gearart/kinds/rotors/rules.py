"""The spur gears that would turn a rotor's arms at their speeds."""

import math
from bisect import bisect
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cache, lru_cache

from gearart.kinds.findings import Fault
from gearart.mechanics.gears.interference import FEWEST_WITHOUT_UNDERCUT
from .machine import Rotors

FEWEST, MOST = 12, 240
"""Teeth on a gear of practical size. They span the parts of the Wild Gears kit."""

Stage = tuple[int, int]
"""Teeth of a driving gear and of the one that it drives."""


def faults(machine: Rotors) -> Iterator[Fault]:
    speeds, drive = _speeds(machine)
    taken = {abs(speed / drive) for speed in speeds}  # arms of one speed would merge
    for number, speed in enumerate(speeds, 1):
        if speed and not described(ratio := speed / drive):
            nearest = nearest_practical(abs(ratio), taken) * (1 if ratio > 0 else -1)
            why = (
                f"no pair of gears of {FEWEST} to {MOST} teeth gives speed {speed}, nor do two in "
                f"series; speed {nearest * drive} {described(nearest)}"
            )
            field = f"arms.{number}.speed"
            yield Fault("gear-ratio", "warning", field, why, [{field: nearest * drive}])


def check_notes(machine: Rotors) -> Iterator[str]:
    speeds, drive = _speeds(machine)
    yield f"gears are given as driver:driven, from a shaft at speed {drive}"
    for number, speed in enumerate(speeds, 1):
        if gears := described(speed / drive) if speed else "is held still":
            yield f"arm {number} at speed {speed} {gears}"
    yield "not checked: whether the arms clear each other, or how each is driven on the last"


def _speeds(machine: Rotors) -> tuple[list[Fraction], Fraction]:
    """The arms' speeds, and the drive shaft's: 1 or the first arm's, whichever suits more."""
    speeds = [arm.speed for arm in machine.with_defaults().arms or ()]
    moving = [speed for speed in speeds if speed]

    def misses(drive: Fraction) -> int:
        return sum(not described(speed / drive) for speed in set(moving))

    return speeds, min([Fraction(1), *moving[:1]], key=misses)


def pairs_for(ratio: Fraction) -> list[Stage]:
    """Every practical pair that gives a positive `ratio`, those without undercut first."""
    terms = ratio.as_integer_ratio()
    factors = range(-(-FEWEST // min(terms)), MOST // max(terms) + 1)
    pairs = [(factor * terms[0], factor * terms[1]) for factor in factors]
    return sorted(pairs, key=lambda pair: min(pair) < FEWEST_WITHOUT_UNDERCUT)


def two_stages_for(ratio: Fraction) -> tuple[Stage, Stage] | None:
    """The two pairs in series that give `ratio` with the smallest largest gear."""
    above, below = ratio.as_integer_ratio()
    trains = []
    for factor in range(1, MOST**2 // max(above, below) + 1):
        drivers, driven = _products().get(factor * above), _products().get(factor * below)
        if drivers and driven:
            trains.append(((drivers[0], driven[0]), (drivers[1], driven[1])))
    return min(trains, key=lambda train: max(*train[0], *train[1]), default=None)


def nearest_practical(ratio: Fraction, avoid: Collection[Fraction] = ()) -> Fraction:
    """The nearest ratio of one pair or, beyond what one can give, of two."""
    large = max(ratio, 1 / ratio)
    if large <= Fraction(MOST, FEWEST):
        sizes = range(FEWEST, MOST + 1)
        near = [Fraction(min(MOST, math.floor(large * n) + up), n) for n in sizes for up in (0, 1)]
    else:
        products = _sorted_products()
        at = bisect(products, large * FEWEST**2)
        near = [Fraction(product, FEWEST**2) for product in products[at - 3 : at + 3]]
    options = (option if ratio >= 1 else 1 / option for option in near)
    return min(options, key=lambda option: (option in avoid, abs(option - ratio)))


@lru_cache(maxsize=8192)
def described(ratio: Fraction) -> str | None:
    """The gears for a signed ratio in words, or None if no practical ones give it."""
    if ratio == 1:
        return "sits on the drive shaft"
    if pairs := pairs_for(abs(ratio)):
        gears = " or ".join(f"{a}:{b}" for a, b in pairs[:3])
        gears += f" or {len(pairs) - 3} more" if len(pairs) > 3 else ""
        meshes = 1
    elif stages := two_stages_for(abs(ratio)):
        gears = "two pairs in series, since no single one gives it: "
        gears, meshes = gears + " then ".join(f"{a}:{b}" for a, b in stages), 2
    else:
        return None
    # Each mesh reverses the turn, and so does an idler.
    how = "meshed directly" if (ratio < 0) == (meshes == 1) else "with an idler"
    return f"takes {gears}, {how}"


@cache
def _products() -> dict[int, Stage]:
    """Each product of two practical gears, with its most even factors."""
    return {a * b: (b, a) for a in range(FEWEST, MOST + 1) for b in range(a, MOST + 1)}


@cache
def _sorted_products() -> list[int]:
    return sorted(_products())
