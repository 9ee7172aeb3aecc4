"""From a curve's exact ratios to machines with whole teeth.

A curve shows ratios only. Of their multiples, those come first that real gears can draw, then
those that a kit has or that give a round module, then those of a usual size.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from gearart.analysis.gear_rules import Rules
from gearart.gears.contents import MAX_TEETH
from gearart.gears.kit import SHIPPED, Kit
from gearart.identifying.fitting import Track
from gearart.identifying.recognition import GRAIN, Sighting
from gearart.identifying.roll import PLACE, Roll, lobes_to_close
from gearart.machines.gears import Gears, Pairs
from gearart.machines.nested import Nested
from gearart.machines.spiro import Spiro
from gearart.units import shortest_near

_USUAL_RING = 100
_LARGEST_RINGS = 260, 1000  # to try; the second only if nothing within the first will do
_MOST_JUDGED = 40
_SAME_SIZE = 0.0003
_KITS = cache(lambda: [*map(Kit, SHIPPED)])
_HOLES = 2  # the nearest, and the next


class Reading(NamedTuple):
    """A machine, and how it lies on a trail."""

    machine: Gears
    rotation: float
    track: Track
    faults: tuple[bool, int]
    """Whether `check` would find an error, and how much it would find in all."""


def readings(seen: Sighting, width: float, kit: Kit | None) -> Iterator[Reading]:
    """Without a kit, one for each way to draw the curve. With one, all that its parts allow.

    `width` is the trail's, in mm.
    """
    ways = [(seen.track, seen.ratios)]
    if not seen.track.roll.drive:
        roll, points, times = seen.track
        ways.append((Track(roll.twin(), points, -times), (1 - seen.ratios[0],)))
    for track, ratios in ways:
        yield from _from_kit(track, ratios, kit) if kit else _from_any(track, ratios, width)


def _from_any(track: Track, ratios: tuple[Fraction, ...], width: float) -> Iterator[Reading]:
    roll, doubt = track.roll, math.inf
    if roll.drive == "hand":
        doubt = track.play(roll.free)["cutout"] * _leeway(track)

    def strangeness(pairs: Pairs) -> float:
        misfit = (_cutout(pairs) - roll.cutout) / doubt
        signs = _signs(pairs, roll.with_cutout(_cutout(pairs)), width)
        return 4 * misfit**2 + abs(math.log(pairs[0][0] / _USUAL_RING)) - 2 * signs

    def is_possible(pairs: Pairs) -> bool:
        fitted = roll.with_cutout(_cutout(pairs))
        return not roll.drive or fitted.offset < 1 - fitted.cutout

    def cost(pairs: Pairs) -> tuple[bool, float]:
        has_error, faults = _faults(_machine(pairs, roll.with_cutout(_cutout(pairs))))
        return has_error, strangeness(pairs) + faults

    for largest in _LARGEST_RINGS:
        every = sorted(filter(is_possible, _multiples(ratios, largest)), key=strangeness)
        near = [pairs for pairs in every if abs(_cutout(pairs) - roll.cutout) <= doubt]
        if near:
            break
    if choices := near or every[:1]:
        if roll.drive == "geared":  # any cut-out draws the curve, but few leave room for the pen
            choices.sort(key=lambda pairs: roll.with_cutout(_cutout(pairs)).reach > 0.9)
        pairs = min(choices[:_MOST_JUDGED], key=cost)
        fixed = track._replace(roll=roll.with_cutout(_cutout(pairs)))
        free = [name for name in roll.free if name != "cutout"]
        yield _reading(pairs, ratios, fixed.fitted(free) if roll.drive == "hand" else fixed)


def _from_kit(track: Track, ratios: tuple[Fraction, ...], kit: Kit) -> Iterator[Reading]:
    roll = track.roll
    for pairs in _kit_pairs(ratios, _side(roll), kit):
        start, free = roll.with_cutout(_cutout(pairs)), [*PLACE]
        if roll.drive:
            start = start._replace(offset=kit._cutouts[pairs[0][1]][pairs[1][0]])
            free.append("carrier")
        best = track._replace(roll=start).fitted([*free, "reach"])
        holes = _machine(pairs, start).replace(kit=kit)._hole_reaches
        if not holes:
            yield _reading(pairs, ratios, best._replace(roll=best.roll.upright()), kit=kit)
        for hole in sorted(holes, key=lambda number: abs(holes[number] - best.roll.reach))[:_HOLES]:
            placed = best._replace(roll=best.roll._replace(reach=holes[hole])).fitted(free)
            yield _reading(pairs, ratios, placed, kit=kit, hole=hole)


def _multiples(ratios: tuple[Fraction, ...], largest: int) -> Iterator[Pairs]:
    """Each ratio up to rings of `largest` teeth, or further if it takes that for a cut-out."""

    def pairs(ratio: Fraction, most: int) -> list[tuple[int, int]]:
        ring, wheel = ratio.denominator, abs(ratio.numerator)
        counts = range(1, 1 + min(max(1, most // ring), MAX_TEETH // max(ring, wheel)))
        return [(ring * count, wheel * count) for count in counts]

    room = max(1, ratios[-1].denominator // 50) if len(ratios) > 1 else 1
    trains = product(*(pairs(ratio, largest * room) for ratio in ratios))
    return (train for train in trains if len(train) == 1 or _cutout(train) < 1)


def _kit_pairs(ratios: tuple[Fraction, ...], side: str, kit: Kit) -> Iterator[Pairs]:
    outer, *inner = map(abs, ratios)
    for wheel in kit.wheels:
        if (ring := wheel / outer) not in kit._held(side, wheel):
            continue
        if not inner:
            yield ((int(ring), wheel),)
        for cutout, ratio in product(kit._cutouts.get(wheel, ()), inner):
            if cutout * ratio in kit.wheels:
                yield (int(ring), wheel), (cutout, int(cutout * ratio))


def _signs(pairs: Pairs, roll: Roll, width: float) -> float:
    """How much speaks for these teeth over their multiples: a module, or a kit's parts."""
    (ring, wheel), *inner = pairs
    module = 2 * roll.radius * width / ring
    signs = [float(abs(module - round(module * 4) / 4) < _SAME_SIZE * module)]
    for kit in _KITS():
        offsets = kit._cutouts.get(wheel, {})
        has_inner = all(cutout in offsets and last in kit.wheels for cutout, last in inner)
        if has_inner and wheel in kit.wheels and ring in kit.rings(_side(roll)):
            has_offset = sum(abs(offsets[cutout] - roll.offset) < 0.003 for cutout, _ in inner)
            is_its_size = abs((kit.module or 0) - module) < _SAME_SIZE * module
            signs.append(0.9 + has_offset + is_its_size)
    return max(signs)


def _side(roll: Roll) -> str:
    return "inside" if roll.outer > 0 else "outside"


def _cutout(pairs: Pairs) -> float:
    return pairs[1][0] / pairs[0][1] if len(pairs) > 1 else 1


def _leeway(track: Track) -> float:
    """An rms that could be added without its showing among the misses."""
    return 3 * track.rms() / math.sqrt(len(track.sample().points)) + GRAIN / 3


def _machine(pairs: Pairs, roll: Roll, leeway: float = 0) -> Gears:
    """With its values as short as `leeway` allows."""
    _, per_offset, per_reach = map(abs, roll._replace(offset=1, reach=1).arms)
    reach = min(shortest_near(abs(roll.reach), leeway / per_reach), 1000)
    if not roll.drive:
        return Spiro(ring=pairs[0][0], wheel=pairs[0][1], side=_side(roll), reach=reach)
    offset = min(shortest_near(abs(roll.offset), leeway / per_offset), 0.9999 - _cutout(pairs))
    reach = min(reach, 1) if roll.drive == "hand" else reach
    return Nested(train=pairs, offset=offset, reach=reach, drive=roll.drive)


def _faults(machine: Gears) -> tuple[bool, int]:
    severities = [fault.severity for fault in Rules().faults(machine)]
    return "error" in severities, len(severities)


def _reading(pairs: Pairs, ratios: tuple[Fraction, ...], track: Track, **parts: object) -> Reading:
    roll, leeway = track.roll, _leeway(track.sample())
    least = leeway if not parts else GRAIN  # a kit's misfit is no reason to round
    machine, (phase, rotation) = _machine(pairs, roll, least), _start(roll, ratios)
    phase = shortest_near(phase, math.degrees(least / max(abs(roll.arms[2]), GRAIN)))
    machine = machine.replace(phase=phase, **parts)
    if parts and roll.drive:
        machine = machine.replace(offset=None)
    return Reading(machine, shortest_near(rotation, math.degrees(least)), track, _faults(machine))


def _start(roll: Roll, ratios: tuple[Fraction, ...]) -> tuple[float, float]:
    """The least phase, and then the least rotation, in degrees.

    A machine starts whenever its contact passes the cut-out, or on a spiro the pen's hole.
    """
    first = roll.carrier if roll.drive else roll.pen
    count = min(round(lobes_to_close(*ratios) * roll.inner), MAX_TEETH)
    starts = (roll.started_at((math.tau * n - first) / roll.inner) for n in range(count))
    angles = (
        (math.remainder(-start.pen, math.tau), math.remainder(start.turn - math.pi / 2, math.tau))
        for start in starts
    )
    phase, rotation = min(angles, key=lambda pair: (round(abs(pair[0]), 6), abs(pair[1])))
    return math.degrees(phase), math.degrees(rotation)
