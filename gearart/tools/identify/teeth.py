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

import numpy as np

from gearart.kinds.geared.base import Gears, Pairs
from gearart.kinds.geared.rules import Rules
from gearart.kinds.nested.machine import Nested
from gearart.kinds.spiro.machine import Spiro
from gearart.mechanics.gears.contents import MAX_TEETH, MODULE
from gearart.mechanics.gears.kit import SHIPPED, Kit
from gearart.params.units import shortest_near
from .findings import NOISE, ExactFit
from .fitting import Fit
from .model import PLACEMENT, GearModel, lobes_to_close
from .options import IdentifyOptions

_USUAL_RING = 100
_LARGEST_RINGS = 260, 1000  # to try; the second only if nothing within the first will do
_MOST_CHECKED = 40
_NEAR_HOLE = 0.06  # in reach; on a small wheel, one and a half modules
_SAME_SIZE = 0.0003
_shipped_kits = cache(lambda: [*map(Kit, SHIPPED)])
_REAL_WIDTH = 200  # mm; a smaller drawing may have been made larger, and reduced

_Teeth = tuple[Pairs, Fit, dict[str, object]]
"""Tooth counts, the fit that they give, and the values that a kit sets."""


class PlacedMachine(NamedTuple):
    """A machine, and how it lies on a path."""

    machine: Gears
    rotation: float
    fit: Fit
    module: float
    """In mm on the drawing. The machine's own is larger where real gears could not be so small."""
    faults: tuple[bool, int]
    """Whether `check` would find an error, and how many faults in all."""


def machines_for(
    match: ExactFit, width: float, settings: IdentifyOptions, known: Collection[Pairs] = ()
) -> Iterator[PlacedMachine]:
    """A machine for each way to draw the curve, or with a kit, all that its parts allow.

    `width` is the path's, in mm. `known` are the teeth behind other curves of the drawing.
    """
    model, times = match.fit.model, match.fit.times
    ways = [(match.fit, match.ratios)]
    if not (model.drive or model.slack):
        ways.append((match.fit._replace(model=model.twin(), times=-times), (1 - match.ratios[0],)))
    for fit, ratios in ways:
        if settings.kit:
            found = _from_kit(fit, ratios, settings.kit, settings)
        else:
            found = _from_any(fit, ratios, width, known, settings)
        for pairs, fitted, parts in found:
            yield _placed_machine(pairs, ratios, fitted, width, parts)


def faults_of(machine: Gears) -> tuple[bool, int]:
    """Whether `check` would find an error, and how many faults in all."""
    severities = [fault.severity for fault in Rules().faults(machine)]
    return "error" in severities, len(severities)


def cutout_error(fit: Fit) -> float:
    """How far the cut-out's share of its carrier may be from what was fitted."""
    is_shown = fit.model.shows_cutout
    return fit.uncertainties(fit.model.free)["cutout"] * leeway_of(fit) if is_shown else math.inf


def _from_any(
    fit: Fit,
    ratios: tuple[Fraction, ...],
    width: float,
    known: Collection[Pairs],
    settings: IdentifyOptions,
) -> Iterator[_Teeth]:
    model, margin = fit.model, cutout_error(fit)

    def shaped(pairs: Pairs) -> GearModel:
        return model.with_cutout(_cutout(pairs))

    def penalty(pairs: Pairs) -> float:
        own = shaped(pairs)
        evidence = _evidence(pairs, own, width) + 2 * (pairs in known)
        # Any cut-out draws a geared curve, but few leave room for the pen.
        is_cramped = model.drive == "geared" and (own.reach > 0.9 or pairs[-1][1] < 12)
        misfit = (own.cutout - model.cutout) / margin
        unusual = abs(math.log(pairs[0][0] / _USUAL_RING))
        return 4 * misfit**2 + unusual - 2 * evidence + 3 * is_cramped

    def cost(pairs: Pairs) -> tuple[bool, float]:
        module = _module(pairs, shaped(pairs), max(width, _REAL_WIDTH))
        has_error, faults = faults_of(_machine(pairs, shaped(pairs)).replace(module=module))
        return has_error, penalty(pairs) + faults

    given = max(settings.ring or 0, *np.ravel(settings.train or 0))
    for largest in (*_LARGEST_RINGS, given)[: 2 + (given > _LARGEST_RINGS[1])]:
        every = [
            pairs
            for pairs in _multiples(ratios, largest)
            if settings.allows(pairs)
            and (not model.drive or shaped(pairs).offset < 1 - _cutout(pairs))
        ]
        if near := [pairs for pairs in every if abs(_cutout(pairs) - model.cutout) <= margin]:
            break
    if choices := sorted(near or every, key=penalty)[: _MOST_CHECKED if near else 1]:
        pairs = min(choices, key=cost)
        fixed = fit._replace(model=shaped(pairs))
        free = [name for name in model.free if name != "cutout"]
        yield pairs, fixed.fitted(free) if model.shows_cutout else fixed, {}


def _from_kit(
    fit: Fit, ratios: tuple[Fraction, ...], kit: Kit, settings: IdentifyOptions
) -> Iterator[_Teeth]:
    model = fit.model
    for pairs in filter(settings.allows, _kit_pairs(ratios, _side(model), kit)):
        start = model.with_cutout(_cutout(pairs))
        free = [*PLACEMENT, "slack"] if model.slack else [*PLACEMENT]
        if model.drive:
            start = start._replace(offset=kit.cutouts[pairs[0][1]][pairs[1][0]])
            free.append("carrier")
        best = _refitted(fit._replace(model=start), [*free, "reach"])
        holes = _machine(pairs, start).replace(kit=kit).hole_reaches
        step = max(_NEAR_HOLE, 3 / pairs[-1][1])
        near = sorted(
            (number for number in holes if abs(holes[number] - best.model.reach) < step),
            key=lambda number: abs(holes[number] - best.model.reach),
        )
        # A guess must not bend the fit, and nor must a hole that is far away.
        is_known = bool(holes) and kit.knows_holes(pairs[-1][1])
        if not is_known or (not near and best.model.reach < 1):
            yield pairs, best._replace(model=best.model.normalized()), {"kit": kit}
        for hole in near[: 1 + is_known]:
            at_hole = _refitted(best._replace(model=best.model._replace(reach=holes[hole])), free)
            yield pairs, at_hole, {"kit": kit, "hole": hole}


def _refitted(fit: Fit, names: list[str]) -> Fit:
    """With no less slack than none."""
    if (found := fit.fitted(names)).model.slack >= 0:
        return found
    return fit.with_slack(0).fitted([name for name in names if name != "slack"])


def _multiples(ratios: tuple[Fraction, ...], largest: int) -> Iterator[Pairs]:
    """Teeth in these ratios, up to rings of `largest`, or more if a cut-out needs it."""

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


def _evidence(pairs: Pairs, model: GearModel, width: float) -> float:
    """A score for these teeth over their multiples: a round module, or a kit's parts."""
    (ring, wheel), *inner = pairs
    module = _module(pairs, model, width)
    evidence = [float(abs(module - round(module * 4) / 4) < _SAME_SIZE * module)]
    for kit in _shipped_kits():
        offsets = kit.cutouts.get(wheel, {})
        has_inner = all(cutout in offsets and last in kit.wheels for cutout, last in inner)
        if has_inner and wheel in kit.wheels and ring in kit.rings(_side(model)):
            has_offset = sum(abs(offsets[cutout] - model.offset) < 0.003 for cutout, _ in inner)
            is_its_size = abs((kit.module or 0) - module) < _SAME_SIZE * module
            evidence.append(0.9 + has_offset + is_its_size)
    return max(evidence)


def _side(model: GearModel) -> str:
    return "inside" if model.outer > 0 else "outside"


def _cutout(pairs: Pairs) -> float:
    return pairs[1][0] / pairs[0][1] if len(pairs) > 1 else 1


def _module(pairs: Pairs, model: GearModel, width: float) -> float:
    module = 2 * abs(model.radius) * width / pairs[0][0]
    return min(max(module, float(MODULE.low)), float(MODULE.high))


def leeway_of(fit: Fit) -> float:
    """An rms that could be added without its showing among the misses."""
    return 3 * fit.rms() / math.sqrt(fit.independent) + NOISE / 3


def _machine(pairs: Pairs, model: GearModel, leeway: float = 0) -> Gears:
    """The machine, with values rounded as far as `leeway` allows."""
    _, per_offset, per_reach = map(abs, model._replace(offset=1, reach=1).arms)
    reach = min(shortest_near(abs(model.reach), leeway / per_reach), 1000)
    if not model.drive:
        return Spiro(ring=pairs[0][0], wheel=pairs[0][1], side=_side(model), reach=reach)
    offset = min(shortest_near(abs(model.offset), leeway / per_offset), 0.9999 - _cutout(pairs))
    reach = min(reach, 1) if model.shows_cutout else reach
    return Nested(train=pairs, offset=offset, reach=reach, drive=model.drive)


def _placed_machine(
    pairs: Pairs, ratios: tuple[Fraction, ...], fit: Fit, width: float, parts: dict[str, object]
) -> PlacedMachine:
    model = fit.model
    leeway = NOISE if parts else leeway_of(fit.sample())  # a kit's misfit is no reason to round
    phase, rotation = _start(model, ratios)
    phase = shortest_near(phase, math.degrees(leeway / max(abs(model.arms[2]), NOISE)))
    machine = _machine(pairs, model, leeway).replace(phase=phase, **parts)
    module = _module(pairs, model, width)
    module = shortest_near(module, leeway * module)

    def with_slack(sized: Gears) -> Gears:
        ring = sized.module_mm * pairs[0][0] / 2
        return sized.replace(slack=shortest_near(max(0, model.slack) * ring, leeway * ring))

    if not parts:
        larger = math.ceil(4 * _module(pairs, model, max(width, _REAL_WIDTH))) / 4
        sized = (with_slack(machine.replace(module=size)) for size in (module, larger))
        machine = min(sized, key=lambda one: faults_of(one)[0])
    else:
        machine = with_slack(machine.replace(offset=None) if model.drive else machine)
    return PlacedMachine(
        machine, shortest_near(rotation, math.degrees(leeway)), fit, module, faults_of(machine)
    )


def _start(model: GearModel, ratios: tuple[Fraction, ...]) -> tuple[float, float]:
    """The least phase, and then the least rotation, in degrees.

    A machine starts whenever its contact passes the cut-out, or on a spiro the pen's hole.
    """
    first = model.carrier if model.drive else model.pen
    count = min(round(lobes_to_close(*ratios) * model.inner), MAX_TEETH)
    starts = (model.started_at((math.tau * n - first) / model.inner) for n in range(count))
    angles = (
        (math.remainder(-start.pen, math.tau), math.remainder(start.turn - math.pi / 2, math.tau))
        for start in starts
    )
    phase, rotation = min(angles, key=lambda pair: (round(abs(pair[0]), 6), abs(pair[1])))
    return math.degrees(phase), math.degrees(rotation)
