"""The rings, wheels and holes that a machine's kit has to choose from."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from gearart.kinds.geared.base import Gears


class Pair(NamedTuple):
    ring: int
    wheel: int
    rings: list[int]
    wheels: list[int]


def pairs(machine: Gears) -> Iterator[Pair]:
    """From the outside in: the kit's nearest parts, and all that could follow those before."""
    kit, depth = machine.kit_parts, len(machine.pairs)
    assert kit
    rings = kit.fixed_teeth(machine.rolling_side, machine.pairs[0][1])
    for level, (ring, wheel) in enumerate(machine.pairs, 1):
        wheels = sorted(kit.wheels if level == depth else kit.cutouts)
        if machine.rolling_side == "inside":
            rings = [teeth for teeth in rings if teeth > min(wheels, default=0)]
        ring = _nearest(rings, ring)
        wheels = [teeth for teeth in wheels if teeth < ring or machine.rolling_side == "outside"]
        wheel = _nearest(wheels, wheel)
        yield Pair(ring, wheel, rings, wheels)
        rings = sorted(kit.cutouts.get(wheel, ()))


def fitted(machine: Gears, to_holes: bool) -> Gears:
    """With the kit's nearest parts. With `to_holes`, the nearest hole takes a reach's place."""
    teeth = tuple((pair.ring, pair.wheel) for pair in pairs(machine))
    if teeth != machine.pairs:
        machine = machine.replace(**machine.teeth_values(teeth))
    reaches = machine.hole_reaches
    if machine.hole:
        holes = [_nearest(reaches, number) for number in machine.hole if reaches]
        is_same = tuple(holes) == machine.hole
        return machine if is_same else machine.replace(hole=[*dict.fromkeys(holes)] or None)
    if to_holes and reaches:
        return machine.replace(
            hole=min(reaches, key=lambda n: abs(reaches[n] - machine.reaches[0]))
        )
    return machine


def without_kit(machine: Gears) -> Gears:
    """With the first hole as a reach."""
    return machine.replace(kit=None, hole=None, shift=0, reach=round(machine.reaches[0], 3))


def _nearest(numbers: Collection[int], wanted: int) -> int:
    return min(numbers, key=lambda number: abs(number - wanted), default=wanted)
