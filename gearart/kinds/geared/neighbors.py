"""Gear designs near a given one, as changes to it, nearest first."""

import heapq
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice, product
from typing import NamedTuple

from gearart.kinds.findings import Changes
from gearart.mechanics.gears.interference import largest_wheel
from .base import Gears, Pairs

_FACTORS = (*range(2, 13), 16, 24, 32, 64, 128)
_KIT_TRAINS = 200
_KIT_STEPS = 20_000
_DEPTH_STEPS = 100
SMALLEST_WHEEL = 12
_CLEAR = 10  # a ring with this many more teeth clears the tips of any wheel


class Hole(NamedTuple):
    number: int
    reach: float
    miss_mm: float


def other_teeth(machine: Gears, without_kit: Iterable[Changes]) -> Iterator[Changes]:
    """The kit's trains if there is a kit, and then the same parts without it."""
    if not machine.kit:
        yield from without_kit
        return
    yield from map(machine.teeth_values, islice(_kit_trains(machine), _KIT_TRAINS))
    reach = round(max(machine.reaches, default=machine.default_reach), 3)
    bare: dict[str, object] = {"kit": None, "reach": reach, "module": machine.stated_module}
    yield bare
    yield from ({**bare, **changes} for changes in without_kit)


def other_side(machine: Gears) -> Iterator[Changes]:
    """The same ring, if the kit has its teeth on the other side."""
    kit, side = machine.kit_parts, machine.other_side
    if kit and "side" in machine.params and machine.pairs[0][0] in kit.rings(side):
        yield {"side": side}


def _kit_trains(machine: Gears) -> Iterator[Pairs]:
    """The trains of this depth that the kit can make, by how far their teeth are from these."""
    kit, wanted = machine.kit_parts, [teeth for pair in machine.pairs for teeth in pair]
    assert kit
    side = machine.rolling_side
    queue: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    for _ in range(_KIT_STEPS):
        if not queue:
            return
        distance, teeth = heapq.heappop(queue)
        if len(teeth) == len(wanted):
            yield tuple(zip(teeth[::2], teeth[1::2], strict=True))
            continue
        choices: Iterable[int]
        if not teeth:
            own = [wanted[0]] if wanted[0] in kit.fixed_teeth(side, wanted[1]) else []
            choices = {*kit.rings(side), *own} or kit.fixed_teeth(side, 0)
        elif len(teeth) % 2 == 0:
            choices = kit.cutouts[teeth[-1]]
        else:
            wheels = kit.wheels if len(teeth) == len(wanted) - 1 else kit.cutouts
            choices = (wheel for wheel in wheels if wheel < teeth[-1] or side == "outside")
        for choice in choices:
            step = abs(math.log(choice / wanted[len(teeth)]))
            heapq.heappush(queue, (distance + step, (*teeth, choice)))


def fitting(machine: Gears, level: int) -> Iterator[Changes]:
    """A smaller wheel for this ring, or else a larger ring for this wheel."""
    pairs = machine.pairs
    ring, wheel = pairs[level]
    for pair in ((ring, largest_wheel(ring)), (wheel + _CLEAR, wheel)):
        if pair[1] >= min(wheel, SMALLEST_WHEEL):
            yield machine.teeth_values((*pairs[:level], pair, *pairs[level + 1 :]))


def _scaled(pairs: Pairs, factor: int) -> Pairs:
    return tuple((factor * ring, factor * wheel) for ring, wheel in pairs)


def roomier(machine: Gears, level: int) -> Iterator[Changes]:
    """The same ratios, with this carrier and all outside it larger."""
    outer, inner = machine.pairs[: level + 1], machine.pairs[level + 1 :]
    return (machine.teeth_values(_scaled(outer, factor) + inner) for factor in _FACTORS)


def larger(machine: Gears) -> Iterator[Changes]:
    """The same ratios with more teeth, and the pen no farther out than is usual."""
    pen = {"reach": machine.default_reach} if (machine.reach or 0) > machine.default_reach else {}
    return (machine.teeth_values(_scaled(machine.pairs, factor)) | pen for factor in _FACTORS)


def finer(machine: Gears) -> Iterator[Changes]:
    """The same curve at the same size, from more and smaller teeth."""
    for factor in _FACTORS:
        module = float(f"{machine.module_mm / factor:.5g}") if machine.has_size else None
        yield machine.teeth_values(_scaled(machine.pairs, factor)) | {"module": module}


def simpler(machine: Gears, most_laps: int) -> Iterator[Changes]:
    """Gears of about the same sizes, in ratios that close sooner."""
    given, laps = machine.pairs, range(1, most_laps + 1)
    options = {tuple(_simplified(*pair, most) for pair in given) for most in laps}
    for level, (ring, wheel) in enumerate(given):
        for more, other in product(range(-3, 4), repeat=2):
            pair = max(1, ring + more), max(1, wheel + other)
            options.add((*given[:level], pair, *given[level + 1 :]))

    def distance(pairs: Pairs) -> float:
        return sum(abs(math.log(a / b)) for a, b in zip(chain(*pairs), chain(*given), strict=True))

    yield from map(machine.teeth_values, sorted(sorted(options), key=distance))


def _simplified(ring: int, wheel: int, most_laps: int) -> tuple[int, int]:
    ratio = Fraction(ring, wheel).limit_denominator(most_laps)
    factor = max(1, round(wheel / ratio.denominator))
    return max(1, factor * ratio.numerator), factor * ratio.denominator


def _rounded_down(value: float) -> float:
    return math.floor(1000 * value - 1e-6) / 1000


def at_offset(machine: Gears, level: int, most: float) -> Iterator[Changes]:
    if most > 0.001 and not machine.kit:
        offsets = machine.offsets
        yield {"offset": (*offsets[:level], _rounded_down(most), *offsets[level + 1 :])}


def at_depth(machine: Gears, depth: float) -> Iterator[Changes]:
    """A pen hole at least `depth` mm inside its wheel's pitch line."""
    # Depth changes no faster than the hole moves, so these steps cannot pass a place that will do.
    most, radius = 1.0, machine.wheel_radius * machine.module_mm
    for _ in range(_DEPTH_STEPS):
        if most <= 0 or (short := depth - machine.hole_depth(most)) < 1e-6:
            break
        most -= short / radius
    if machine.hole:
        yield from kit_holes(machine, most)
    elif most > 0.001:
        yield {"reach": _rounded_down(most)}


def kit_holes(machine: Gears, most_reach: float = math.inf) -> Iterator[Changes]:
    """The given holes that the wheel has, or else its nearest hole, or else a reach."""
    holes = [number for number, reach in machine.hole_reaches.items() if reach <= most_reach]
    if holes and (given := machine.hole):
        nearest = min(holes, key=lambda number: abs(number - given[0]))
        repeats = len(given) if len(set(given)) == 1 else 1
        yield {"hole": [number for number in given if number in holes] or [nearest] * repeats}
    elif most_reach > 0.001:
        yield {"reach": min(machine.default_reach, _rounded_down(min(1, most_reach)))}


def nearest_hole(machine: Gears) -> Hole | None:
    """The kit's hole nearest to a pen that is placed by its reach."""
    if (wanted := machine.reach) is None:
        return None
    radius, reaches = machine.wheel_radius * machine.module_mm, machine.hole_reaches
    holes = (Hole(n, reach, abs(reach - wanted) * radius) for n, reach in reaches.items())
    return min(holes, key=lambda hole: hole.miss_mm, default=None)
