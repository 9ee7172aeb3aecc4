"""The parts, holes and offsets that a machine asks for and its kit lacks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gearart.errors import GearartError, counted
from gearart.kinds.findings import Caution
from gearart.mechanics.gears.kit import SHIPPED, Kit, list_nearest
from gearart.mechanics.shapes.names import ROUND, short_name

if TYPE_CHECKING:
    from .base import Gears

_SAME_OFFSET = 0.005


def require_parts(machine: "Gears") -> None:
    for problem, field in missing_parts(machine):
        remedy = "choose parts that it has, or give --module and --reach with no kit or hole"
        raise GearartError(f"{problem}; {remedy}", field)
    for problem, field in missing_holes(machine):
        measure = "give --reach, or measure some for a kit file"
        remedy = "give one of them" if machine.hole_reaches else measure
        raise GearartError(f"{problem}; {remedy}", field)


def missing_parts(machine: "Gears") -> Iterator[Caution]:
    if not (machine.kit and (kit := machine.kit_parts)):
        return
    (ring, outermost), wheel, side = machine.pairs[0], machine.pairs[-1][1], machine.rolling_side
    fixed, rolls = ("" if shape == ROUND else f"{short_name(shape)} " for shape in machine.shapes)
    if ring not in kit.fixed_teeth(side, outermost):
        has = list_nearest(kit.rings(side), ring) if kit.rings(side) else "none"
        if ring in kit.rings(machine.other_side):
            has += f", and {ring} on the {machine.other_side}"
        problem = f"{kit.name} has no {fixed}ring with {ring} teeth {side}: it has {has}"
        yield Caution(problem, machine.teeth_field(0, "ring"))
    if wheel not in kit.wheels:
        others = (name for name in SHIPPED if Kit(name).of_shapes(*machine.shapes).wheels)
        elsewhere = (f", but {name} has" for name in others)
        has = list_nearest(kit.wheels, wheel) if kit.wheels else "none" + "".join(elsewhere)
        problem = f"{kit.name} has no {rolls}wheel of {wheel} teeth: it has {has}"
        yield Caution(problem, machine.teeth_field(len(machine.pairs) - 1, "wheel"))
    carriers = machine.kit.cutouts
    for level, (carrier, cutout) in enumerate(machine.cutouts):
        if cutout in (cutouts := carriers.get(carrier, {})):
            continue
        if cutouts:
            has = f"its wheel of {carrier} has {list_nearest(cutouts, cutout)}"
        elif carriers:
            has = f"its wheels with cut-outs are {list_nearest(carriers, carrier)}"
        else:
            has = "none of its wheels has one"
        problem = f"{kit.name} has no wheel of {carrier} teeth with a cut-out of {cutout}: {has}"
        yield Caution(problem, machine.teeth_field(level, "wheel"))


def missing_holes(machine: "Gears") -> Iterator[Caution]:
    kit, wheel = machine.kit_parts, machine.pairs[-1][1]
    if not kit or wheel not in kit.wheels:
        return
    holes = kit.holes(wheel)
    if not (missing := [number for number in machine.hole or () if number not in holes]):
        return
    if not holes:
        has = "the kit lists none for it"
    elif max(holes) == len(holes):
        has = f"it has {counted(len(holes), 'hole')}, numbered from 1"
    else:
        has = f"it has {len(holes)} holes, numbered {list_nearest(holes, missing[0])}"
    yield Caution(f"wheel {wheel} of {kit.name} has no hole {missing[0]}: {has}", "hole")


def offsets_unlike_kit(machine: "Gears") -> Iterator[Caution]:
    known = machine.kit.cutouts if machine.kit else {}
    for (carrier, cutout), offset in zip(machine.cutouts, machine.offsets, strict=True):
        if abs((own := known.get(carrier, {}).get(cutout, offset)) - offset) > _SAME_OFFSET:
            holds = f"its wheel of {carrier} holds the cut-out of {cutout} at {own:g}"
            yield Caution(f"{offset:g} is not the kit's: {holds}", "offset")
