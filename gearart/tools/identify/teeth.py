"""From a curve's exact ratios to machines with whole teeth.

A curve shows ratios only. Of their multiples, those come first that real gears can draw, then
those that a kit has or that give a round module, then those of a usual size.
"""

import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from gearart.kinds.geared.base import Gears, Pairs
from gearart.kinds.geared.rules import Rules
from gearart.kinds.nested.machine import Nested
from gearart.kinds.spiro.machine import Spiro
from gearart.mechanics.gears.contents import MAX_TEETH, MODULE
from gearart.mechanics.gears.kit import SHIPPED, Kit
from gearart.params.units import shortest_near
from .fitting import Fit
from .recognition import GRAIN, CandidateFit
from .roll import PLACE, Roll, lobes_to_close

_USUAL_RING = 100
_LARGEST_RINGS = 260, 1000  # to try; the second only if nothing within the first will do
_MOST_JUDGED = 40
_SAME_SIZE = 0.0003
_KITS = cache(lambda: [*map(Kit, SHIPPED)])
_HOLES = 2  # the nearest, and the next
_REAL_WIDTH = 200  # mm; a smaller drawing may have been made larger, and reduced

_Teeth = tuple[Pairs, Fit, dict[str, object]]
"""With the track that they give, and the values that a kit sets."""


class Reading(NamedTuple):
    """A machine, and how it lies on a trail."""

    machine: Gears
    rotation: float
    track: Fit
    module: float
    """In mm on the drawing. The machine's own is larger where real gears could not be so small."""


def readings(
    seen: CandidateFit, width: float, kit: Kit | None, known: Collection[Pairs] = ()
) -> Iterator[Reading]:
    """Without a kit, one for each way to draw the curve. With one, all that its parts allow.

    `width` is the trail's, in mm. `known` are the teeth behind other curves of the drawing.
    """
    ways = [(seen.track, seen.ratios)]
    if not (seen.track.roll.drive or seen.track.roll.slack):
        roll, points, times = seen.track
        ways.append((Fit(roll.twin(), points, -times), (1 - seen.ratios[0],)))
    for track, ratios in ways:
        found = _from_kit(track, ratios, kit) if kit else _from_any(track, ratios, width, known)
        for pairs, fitted, parts in found:
            yield _reading(pairs, ratios, fitted, width, parts)


def faults_of(machine: Gears) -> tuple[bool, int]:
    """Whether `check` would find an error, and how much it would find in all."""
    severities = [fault.severity for fault in Rules().faults(machine)]
    return "error" in severities, len(severities)


def cutout_doubt(track: Fit) -> float:
    """How far the cut-out's share of its carrier may be from what was fitted."""
    is_shown = track.roll.drive == "hand"
    return track.play(track.roll.free)["cutout"] * _leeway(track) if is_shown else math.inf


def _from_any(
    track: Fit, ratios: tuple[Fraction, ...], width: float, known: Collection[Pairs]
) -> Iterator[_Teeth]:
    roll, doubt = track.roll, cutout_doubt(track)

    def shaped(pairs: Pairs) -> Roll:
        return roll.with_cutout(_cutout(pairs))

    def strangeness(pairs: Pairs) -> float:
        own = shaped(pairs)
        signs = _signs(pairs, own, width) + 2 * (pairs in known)
        # Any cut-out draws a geared curve, but few leave room for the pen.
        is_cramped = roll.drive == "geared" and (own.reach > 0.9 or pairs[-1][1] < 12)
        misfit = (own.cutout - roll.cutout) / doubt
        return 4 * misfit**2 + abs(math.log(pairs[0][0] / _USUAL_RING)) - 2 * signs + 3 * is_cramped

    def cost(pairs: Pairs) -> tuple[bool, float]:
        module = _module(pairs, shaped(pairs), max(width, _REAL_WIDTH))
        has_error, faults = faults_of(_machine(pairs, shaped(pairs)).replace(module=module))
        return has_error, strangeness(pairs) + faults

    for largest in _LARGEST_RINGS:
        every = [
            pairs
            for pairs in _multiples(ratios, largest)
            if not roll.drive or shaped(pairs).offset < 1 - _cutout(pairs)
        ]
        if near := [pairs for pairs in every if abs(_cutout(pairs) - roll.cutout) <= doubt]:
            break
    if choices := sorted(near or every, key=strangeness)[: _MOST_JUDGED if near else 1]:
        pairs = min(choices, key=cost)
        fixed = track._replace(roll=shaped(pairs))
        free = [name for name in roll.free if name != "cutout"]
        yield pairs, fixed.fitted(free) if roll.drive == "hand" else fixed, {}


def _from_kit(track: Fit, ratios: tuple[Fraction, ...], kit: Kit) -> Iterator[_Teeth]:
    roll = track.roll
    for pairs in _kit_pairs(ratios, _side(roll), kit):
        start, free = roll.with_cutout(_cutout(pairs)), [*PLACE, *["slack"] * bool(roll.slack)]
        if roll.drive:
            start = start._replace(offset=kit.cutouts[pairs[0][1]][pairs[1][0]])
            free.append("carrier")
        best = track._replace(roll=start).fitted([*free, "reach"])
        holes = _machine(pairs, start).replace(kit=kit).hole_reaches
        if not holes:
            yield pairs, best._replace(roll=best.roll.upright()), {"kit": kit}
        for hole in sorted(holes, key=lambda number: abs(holes[number] - best.roll.reach))[:_HOLES]:
            placed = best._replace(roll=best.roll._replace(reach=holes[hole])).fitted(free)
            yield pairs, placed, {"kit": kit, "hole": hole}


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
        if (ring := wheel / outer) not in kit.fixed_teeth(side, wheel):
            continue
        if not inner:
            yield ((int(ring), wheel),)
        for cutout, ratio in product(kit.cutouts.get(wheel, ()), inner):
            if cutout * ratio in kit.wheels:
                yield (int(ring), wheel), (cutout, int(cutout * ratio))


def _signs(pairs: Pairs, roll: Roll, width: float) -> float:
    """How much speaks for these teeth over their multiples: a module, or a kit's parts."""
    (ring, wheel), *inner = pairs
    module = _module(pairs, roll, width)
    signs = [float(abs(module - round(module * 4) / 4) < _SAME_SIZE * module)]
    for kit in _KITS():
        offsets = kit.cutouts.get(wheel, {})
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


def _module(pairs: Pairs, roll: Roll, width: float) -> float:
    return min(
        max(2 * abs(roll.radius) * width / pairs[0][0], float(MODULE.low)), float(MODULE.high)
    )


def _leeway(track: Fit) -> float:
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


def _reading(
    pairs: Pairs, ratios: tuple[Fraction, ...], track: Fit, width: float, parts: dict[str, object]
) -> Reading:
    roll = track.roll
    leeway = GRAIN if parts else _leeway(track.sample())  # a kit's misfit is no reason to round
    phase, rotation = _start(roll, ratios)
    phase = shortest_near(phase, math.degrees(leeway / max(abs(roll.arms[2]), GRAIN)))
    machine = _machine(pairs, roll, leeway).replace(phase=phase, **parts)
    module = _module(pairs, roll, width)
    module = shortest_near(module, leeway * module)
    if not parts:
        larger = math.ceil(4 * _module(pairs, roll, max(width, _REAL_WIDTH))) / 4
        sized = (machine.replace(module=size) for size in (module, larger))
        machine = min(sized, key=lambda one: faults_of(one)[0])
    elif roll.drive:
        machine = machine.replace(offset=None)
    ring = machine.module_mm * pairs[0][0] / 2
    machine = machine.replace(slack=shortest_near(max(0, roll.slack) * ring, 2 * leeway * ring))
    return Reading(machine, shortest_near(rotation, math.degrees(leeway)), track, module)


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
