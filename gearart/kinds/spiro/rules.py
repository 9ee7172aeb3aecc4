"""What can go wrong with gears that are not round."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from gearart.errors import GearartError
from gearart.kinds.findings import Changes, Fault
from gearart.kinds.geared import neighbors, rules
from gearart.mechanics.gears import interference
from gearart.mechanics.gears.interference import ADDENDUM, FEWEST_WITHOUT_UNDERCUT
from gearart.mechanics.shapes import fit, names
from gearart.mechanics.shapes.names import ROUND
from .machine import Spiro

SHARPEST = 3  # the least radius, in modules, that teeth can go around; an estimate
_CAVEAT = "; gearart parts tries shorter ones"
_SIZES = 40  # of other gears, tried in turn
_TRIALS = 24  # of those that fit where they touch, tried for collisions


def gear_faults(machine: Spiro, hole_size: float) -> Iterator[Fault]:
    if machine.is_round:
        yield from rules.gear_faults(machine, hole_size)
    elif tracks := [*_open_tracks(machine)]:
        yield from tracks  # there is no outline for the other rules to look at
    else:
        yield from rules.part_faults(machine)
        yield from _misfits(machine)
        yield from _corners(machine)
        yield from rules.hole_faults(machine, hole_size)
        yield from _close_fits(machine)
        yield from rules.wear_faults(machine)


def _open_tracks(machine: Spiro) -> Iterator[Fault]:
    for part, shape in zip(("ring", "wheel"), machine.shapes, strict=True):
        if (track := names.track_of(shape)) and (why := track.fault()):
            field = f"{part}_shape"
            cures: list[Changes] = [{field: str(other), part: None} for other in track.neighbors()]
            yield Fault("track", "error", field, why, [*cures, {field: ROUND}])


def _misfits(machine: Spiro) -> Iterator[Fault]:
    """The first place where the wheel does not fit, as later ones would say nothing new."""
    if machine.side == "inside" and machine.wheel >= machine.ring:
        return
    others: list[Changes] = [{"side": "outside"}, {"wheel_shape": ROUND}, {"ring_shape": ROUND}]
    cures = chain(neighbors.other_teeth(machine, islice(_roomier(machine), _TRIALS)), others)
    if why := machine.misfit():
        yield Fault("too-flat", "error", "wheel", why, cures)
        return
    for rolling in machine.rollings:
        if meeting := fit.collision(rolling, machine.teeth_rolled, 2 * ADDENDUM):
            why = f"{meeting.place}, the wheel strikes the ring at a second place"
            yield Fault("collision", "error", "wheel", why, cures)
            return


def _corners(machine: Spiro) -> Iterator[Fault]:
    rolling = machine.rolling()
    for part, line in (("ring", rolling.ring), ("wheel", rolling.wheel)):
        hollow, bulge = line.bends
        finer = neighbors.other_teeth(machine, neighbors.finer(machine))
        cures = chain(finer, [{f"{part}_shape": ROUND}])
        if line.outline.order and (radius := 1 / max(bulge, -hollow)) < SHARPEST:
            has, needs = radius * machine.module_mm, SHARPEST * machine.module_mm
            why = f"the {part} has a corner of radius {has:.2g} mm, and teeth need about "
            why += f"{needs:.2g} mm; round it more, or use finer teeth"
            yield Fault("sharp-corner", "error", f"{part}_shape", why, cures)
            continue
        sharpest = -hollow if part == "ring" and rolling.inside else bulge
        if sharpest > 0 and (teeth := round(2 / sharpest)) < FEWEST_WITHOUT_UNDERCUT:
            why = (
                f"the {part} curves like a gear of {teeth}, and standard 20 degree teeth are "
                f"undercut on any of under {FEWEST_WITHOUT_UNDERCUT}{_CAVEAT}"
            )
            yield Fault("undercut", "warning", part, why, cures)


def _close_fits(machine: Spiro) -> Iterator[Fault]:
    if not machine.misfit() and (why := _tips_strike(machine)):
        cures = neighbors.other_teeth(machine, chain(_roomier(machine), neighbors.finer(machine)))
        yield Fault("trochoid-interference", "warning", "wheel", why, cures)


def _tips_strike(machine: Spiro) -> str | None:
    """Where the fit is closest, the two are taken as round gears of their curvatures there."""
    for rolling in machine.rollings:
        meeting = fit.tightest(rolling, machine.teeth_rolled)
        ring, wheel = meeting.bends
        hollow, bulge = max((rolling.way * ring, wheel), (-wheel, -rolling.way * ring))
        if hollow < 1e-6 or bulge < 1e-6:
            continue
        outer, inner = round(2 / hollow), max(1, round(2 / bulge))
        if inner >= outer or interference.trochoid_interferes(outer, inner):
            return (
                f"{meeting.place}, the gears fit like a wheel of {inner} in a ring of {outer}, "
                f"where the tips of standard 20 degree teeth strike{_CAVEAT}"
            )
    return None


def _roomier(machine: Spiro) -> Iterator[Changes]:
    """Other teeth for one of the gears, with which the wheel curves clear of the ring."""
    options = []
    for part, old in (("wheel", machine.wheel), ("ring", machine.ring)):
        if names.track_of(vars(machine)[f"{part}_shape"]):
            continue
        for step in range(-_SIZES, _SIZES + 1):
            teeth = round(old * math.exp(step * abs(step) / 600)) + step
            if teeth >= neighbors.SMALLEST_WHEEL:
                options.append((abs(math.log(teeth / old)), part, teeth))
    for _, part, teeth in sorted(set(options))[1:]:
        with suppress(GearartError):
            other = machine.replace(**{part: teeth})
            if not other.misfit() and not _tips_strike(other):
                yield {part: teeth}
