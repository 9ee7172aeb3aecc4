"""What can go wrong with rings and wheels on a table."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from gearart.errors import GearartError, counted
from gearart.kinds.findings import Changes, Fault
from gearart.mechanics.gears import interference
from gearart.mechanics.gears.interference import DEDENDUM, FEWEST_WITHOUT_UNDERCUT
from gearart.mechanics.shapes.names import is_estimate
from . import neighbors, shaped_rules
from .base import Gears
from .missing import in_step, missing_holes, missing_parts, offsets_unlike_kit

# Both are estimates: nothing has been cut or drawn to find them.
THIN_WALL = 1.0  # mm of acrylic or plywood
MOST_LAPS = 100
_TEETH_TRIED = 60
_SAME_HOLE = 0.5  # mm between a reach and the kit's hole that stands for it


class Rules(NamedTuple):
    to_cut: bool = False
    """Whether a kit's parts are to be cut too. Bought ones have no walls too thin to cut."""
    hole_size: float | None = None
    """A pen hole's diameter before slack, in place of the machine's own."""

    def faults(self, machine: Gears) -> Iterator[Fault]:
        """Faults come from the outside in, so that a cure does not undo an earlier one."""
        is_bought = machine.uses_kit_size and not self.to_cut
        found = gear_faults(machine, self.hole_in(machine))
        return (fault for fault in found if not (is_bought and fault.rule == "thin-wall"))

    def hole_in(self, machine: Gears) -> float:
        """The diameter of the machine's pen holes. A kit's own slack is in its holes already."""
        if self.hole_size:
            return self.hole_size + 2 * machine.slack
        return machine.hole_size + 2 * max(0, machine.slack - machine.kit_slack)


DRAWING = Rules()


def faults(machine: Gears) -> Iterator[Fault]:
    return DRAWING.faults(machine)


def gear_faults(machine: Gears, hole_size: float) -> Iterator[Fault]:
    if tracks := [*shaped_rules.open_tracks(machine)]:
        yield from tracks  # there is no outline for the other rules to look at
        return
    yield from part_faults(machine)
    yield from _cutout_faults(machine)
    if not machine.is_round:
        yield from shaped_rules.misfits(machine)
        yield from shaped_rules.corners(machine)
    yield from hole_faults(machine, hole_size)
    yield from _tooth_faults(machine)
    if not machine.is_round:
        yield from shaped_rules.close_fits(machine)
    yield from wear_faults(machine)
    yield from _skip_faults(machine)


def check_notes(machine: Gears) -> Iterator[str]:
    kit = machine.kit_parts
    if not machine.has_size:
        yield f"no size is stated, so lengths are for a module of {machine.module_mm:g} mm"
    if kit and kit.module and machine.module_mm != kit.module:
        yield f"{kit.name} has a module of {kit.module:g} mm, so these parts are scaled copies"
    if kit and kit.has_estimates:
        yield f"some figures of {kit.name} are estimates; gearart kit lists them"
    if hole := neighbors.nearest_hole(machine):
        yield f"the kit's nearest hole is {hole.number}, at reach {hole.reach:.3f}"
    wheel = machine.pairs[-1][1]
    if kit and not machine.hole and wheel in kit.wheels and not kit.knows_holes(wheel):
        yield "this wheel's holes are not all known, so whether it has one there was not checked"
    for shape in filter(is_estimate, machine.shapes):
        yield f"the radii of the {shape} are estimates"
    if machine.is_geared:
        yield "the geared drive needs a mechanism, not checked here; a pen draws --drive hand"


def part_faults(machine: Gears) -> Iterator[Fault]:
    for problem, field, _ in missing_parts(machine):
        cures = chain(neighbors.other_side(machine), neighbors.other_teeth(machine, ()))
        yield Fault("kit-part", "error", field, problem, cures)
    for problem, field in offsets_unlike_kit(machine):
        yield Fault("kit-part", "error", field, problem, [{"offset": None}])
    for level, (ring, wheel) in enumerate(machine.pairs):
        if wheel >= ring and machine.rolling_side == "inside":
            why = f"a wheel of {wheel} teeth cannot roll inside a ring of {ring}: it needs fewer"
            others = neighbors.other_teeth(machine, neighbors.fitting(machine, level))
            yield Fault("wheel-fit", "error", machine.teeth_field(level, "wheel"), why, others)


def _cutout_faults(machine: Gears) -> Iterator[Fault]:
    module = machine.module_mm
    for level, (carrier, cutout) in enumerate(machine.cutouts):
        offset, field = machine.offsets[level], f"offset.{level + 1}"
        room = (carrier - cutout) / 2 - 2 * DEDENDUM  # in modules, from root to root
        wall = (room - offset * carrier / 2) * module
        part = f"the cut-out of {cutout} teeth, at offset {offset:g} in its wheel of {carrier},"
        safe = (room - THIN_WALL / module) / (carrier / 2)
        cures = chain[Changes](
            neighbors.at_offset(machine, level, safe),
            neighbors.other_teeth(machine, neighbors.roomier(machine, level)),
        )
        if wall <= 0:
            limit = f"the offset must be under {2 * room / carrier:.4g}"
            why = f"{part} breaks {abs(wall):.2f} mm through the roots of that wheel's teeth: "
            why += limit if room > 0 else "at any offset, it needs 6 teeth fewer than that wheel"
            yield Fault("cutout-rim", "error", field, why, cures)
        elif wall < THIN_WALL:
            yield Fault("thin-wall", "warning", field, f"{part} leaves {_thin_wall(wall)}", cures)


def _thin_wall(wall: float) -> str:
    return f"a wall of {wall:.2f} mm, and one under about {THIN_WALL:g} mm may break"


def hole_faults(machine: Gears, size: float) -> Iterator[Fault]:
    wheel = machine.pairs[-1][1]
    for problem, field, _ in missing_holes(machine):
        yield Fault("kit-hole", "error", field, problem, neighbors.kit_holes(machine))
    is_known = machine.kit_parts and machine.kit_parts.knows_holes(wheel)
    if is_known and (hole := neighbors.nearest_hole(machine)) and hole.miss_mm > _SAME_HOLE:
        why = f"reach {machine.reach:g} is {hole.miss_mm:.1f} mm from the nearest hole of the kit's"
        why += f" wheel of {wheel}, which is hole {hole.number} at reach {hole.reach:.3f}"
        yield Fault("kit-hole", "error", "reach", why, [{"hole": hole.number}])
    if machine.reaches:
        field = "hole" if machine.hole else "reach"
        yield from _pen_in_teeth(machine, size, field)
        yield from _pen_in_cutout(machine, size, field)


def _at_reach(machine: Gears, reach: float) -> str:
    """Names the first step with this reach. Steps whose holes are missing count too."""
    known = machine.hole_reaches
    return in_step(machine, [*map(known.get, machine.step_holes), reach].index(reach))


def _pen_in_teeth(machine: Gears, size: float, field: str) -> Iterator[Fault]:
    wheel, module = machine.pairs[-1][1], machine.module_mm
    radius, reach = machine.wheel_radius * module, min({*machine.reaches}, key=machine.hole_depth)
    center = reach * radius  # of the hole, in mm from the wheel's
    # The pitch line's radius near the hole. On a round wheel, that is the wheel's radius.
    rim = center + machine.hole_depth(reach)
    root = rim - DEDENDUM * module
    wall = root - center - size / 2
    place = f"at reach {reach:.4g} the {size:.3g} mm pen hole is {center:.2f} mm from the center"
    place += f" of a wheel of {wheel} teeth"
    place = _at_reach(machine, reach) + place
    cures = chain[Changes](
        neighbors.at_depth(machine, DEDENDUM * module + size / 2 + THIN_WALL),
        neighbors.other_teeth(machine, neighbors.larger(machine)),
    )
    if center > rim + interference.ADDENDUM * module:
        why = f"{place}, outside that wheel, whose tips are at {rim + module:.2f} mm"
        yield Fault("hole-outside-wheel", "error", field, why, cures)
    elif center >= root or (wall <= 0 and machine.has_size):
        why = f"{place}, so it runs {abs(wall):.2f} mm into the teeth, which start at {root:.2f} mm"
        yield Fault("hole-in-teeth", "error", field, why, cures)
    elif wall < THIN_WALL and not machine.has_size:
        # Larger gears would draw the same figure, and the hole would not grow with them.
        needed = module * (size / 2 + THIN_WALL) / (root - center)
        left = _thin_wall(wall) if wall > 0 else "no wall before the teeth"
        larger = [{"module": math.ceil(100 * needed + 1e-9) / 100}] if needed < 10 else []
        why = f"{place}, which at a module of {module:g} mm leaves {left}"
        yield Fault("thin-wall", "warning", field, why, chain[Changes](larger, cures))
    elif wall < THIN_WALL:
        why = f"{place}, which leaves {_thin_wall(wall)}"
        yield Fault("thin-wall", "warning", field, why, cures)


def _pen_in_cutout(machine: Gears, size: float, field: str) -> Iterator[Fault]:
    """A kit's carrier can hold the pen, but only on the side away from its cut-out."""
    wheel, module = machine.pairs[-1][1], machine.module_mm
    kit = machine.kit_parts
    copies = kit.wheels_by_teeth.get(wheel, []) if kit else []
    if not (kit and copies and all(copy.cutout for copy in copies)):
        return
    radius, reach = machine.wheel_radius * module, min(machine.reaches)
    past_center, cutout = min(
        ((teeth / 2 + DEDENDUM) * module - offset * radius, teeth)
        for teeth, offset in kit.cutouts[wheel].items()
    )
    least = (past_center + size / 2) / radius
    if reach < least:
        why = (
            f"{_at_reach(machine, reach)}"
            f"at reach {reach:.4g} the pen hole is in the cut-out of {cutout} teeth that the kit's "
            f"wheel of {wheel} has: on any side, it needs a reach of {least:.3f} or more"
        )
        farther: Changes = {"reach": math.ceil(1000 * least) / 1000}
        cures = chain([farther], neighbors.other_teeth(machine, ()))
        yield Fault("hole-in-cutout", "error", field, why, cures)


def _tooth_faults(machine: Gears) -> Iterator[Fault]:
    outside = machine.rolling_side == "outside"
    caveat = "; toys use other teeth, and gearart parts tries shorter ones"

    def fault(rule: str, field: str, why: str) -> Fault:
        cures = neighbors.other_teeth(machine, neighbors.finer(machine))
        return Fault(rule, "warning", field, f"with standard 20 degree teeth, {why}{caveat}", cures)

    for level, (ring, wheel) in enumerate(machine.pairs[: None if machine.is_round else -1]):
        if wheel >= ring and not outside:
            continue
        field = machine.teeth_field(level, "wheel")
        clear = ""
        if not outside:
            low, high = interference.smallest_wheel(ring), interference.largest_wheel(ring)
            clear = f" (wheels of {low} to {high} clear it)" if low <= high else " (none clears it)"
        if interference.involute_interferes(ring, wheel, outside):
            large, small = sorted((ring, wheel), reverse=True)
            why = f"the flanks of a gear of {small} are dug into by the tips of one of {large}"
            yield fault("involute-interference", field, why + clear)
        if not outside and interference.trochoid_interferes(ring, wheel):
            why = f"a wheel of {wheel}, as it leaves the mesh, strikes the tips of a ring of {ring}"
            yield fault("trochoid-interference", field, why + clear)
        external = {"ring": ring, "wheel": wheel} if outside else {"wheel": wheel}
        for part, teeth in external.items():
            if teeth < FEWEST_WITHOUT_UNDERCUT:
                why = f"a gear of {teeth} is undercut at its roots"
                why += f", as is any of under {FEWEST_WITHOUT_UNDERCUT}"
                yield fault("undercut", machine.teeth_field(level, part), why)


def wear_faults(machine: Gears) -> Iterator[Fault]:
    if machine.reaches:
        period = machine.closure(max(machine.reaches)).period
        cures = neighbors.other_teeth(machine, neighbors.simpler(machine, MOST_LAPS))
        yield from too_many_laps(min(period, machine.laps or period), "paper", cures)


def with_less_ink(machine: Gears) -> Iterator[Changes]:
    """The nearest gears that close in far fewer laps, and then every other hole."""

    def laps(gears: Gears) -> Fraction:
        return Fraction(gears.closure(max(gears.reaches)).period)

    for most in (laps(machine) // 2, laps(machine) // 5) if machine.reaches else ():
        simpler = neighbors.simpler(machine, min(most, MOST_LAPS))
        for changes in islice(neighbors.other_teeth(machine, simpler), _TEETH_TRIED):
            with suppress(GearartError):
                other = machine.replace(**changes)
                works = other.kit == machine.kit and all(
                    f.severity != "error" for f in faults(other)
                )
                if works and laps(other) <= most:
                    yield changes
                    break
    if machine.hole and machine.hole[1:] and not isinstance(machine.shift, tuple):
        yield {"hole": machine.hole[::2]}


def _skip_faults(machine: Gears) -> Iterator[Fault]:
    if machine.skip and machine.reaches and not machine.is_held:
        period = machine.closure(max(machine.reaches)).period
        if machine.skip >= period:
            why = f"the figure closes after {counted(period, 'lap')}, so none is left to draw"
            yield Fault("skip", "error", "skip", why, [{"skip": 0}])


def too_many_laps(laps: Fraction, sheet: str, cures: Iterable[Changes] = ()) -> Iterator[Fault]:
    if laps > MOST_LAPS:
        count = f"{math.ceil(laps):,}" if laps < 10**15 else "over 10^15"
        why = f"the pen makes {count} laps, and past about {MOST_LAPS} the {sheet} may wear through"
        yield Fault("paper-wear", "warning", "laps", why, chain(cures, [{"laps": MOST_LAPS}]))
