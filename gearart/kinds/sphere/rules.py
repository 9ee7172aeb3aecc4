"""What can go wrong with toothed cones.

Their teeth are judged by Tredgold's approximation: a cone meshes like a flat gear whose teeth
are its own, over the cosine of its half angle.
"""

import math
from collections.abc import Iterator
from contextlib import suppress

from gearart.errors import GearartError
from gearart.kinds.findings import Changes, Fault
from gearart.kinds.geared.rules import too_many_laps
from gearart.mechanics.gears import interference
from gearart.mechanics.gears.interference import ADDENDUM, DEDENDUM, FEWEST_WITHOUT_UNDERCUT
from .machine import Sphere

_RACK = 10**6  # teeth of the flat gear that stands for a cone of 90 degrees


def faults(machine: Sphere) -> Iterator[Fault]:
    ring, wheel, inside = machine.ring, machine.wheel, machine.side == "inside"
    if wheel > (most := ring - 1 if inside else machine.largest_wheel):
        where = f"inside a ring of {ring}" if inside else f"on a sphere that {most} go around"
        why = f"a wheel of {wheel} teeth cannot roll {where}: it needs fewer"
        yield Fault("wheel-fit", "error", "wheel", why, [{"wheel": most}, {"ring": wheel + 1}])
        return
    if ring == wheel == machine.largest_wheel and machine.ring_angle == math.pi / 2:
        why = "two equal gears on the equator lie flat on each other, and cannot roll"
        yield Fault("wheel-fit", "error", "wheel", why, [{"wheel": wheel - 1}])
        return
    yield from _hole_faults(machine)
    yield from _tooth_faults(machine)
    yield from too_many_laps(machine.end_time, "surface")


def check_notes(machine: Sphere) -> Iterator[str]:
    with suppress(GearartError):  # a wheel that does not fit has no angle
        ring, wheel = map(math.degrees, (machine.cones.ring_angle, machine.cones.wheel_angle))
        note = f"the cones have half angles of {ring:.4g} and {wheel:.4g} degrees"
        if machine.has_size:
            note += f", on a sphere of radius {machine.radius_mm:.4g} mm"
            note += f", with a module of {machine.module_mm:.3g} mm"
        yield note
    yield "not checked: the width of the pen hole, or how the cones and the pen would be held"


def _hole_faults(machine: Sphere) -> Iterator[Fault]:
    rim = machine.cones.wheel_angle * machine.radius_mm / machine.module_mm  # in modules
    root, tip = 1 - DEDENDUM / rim, 1 + ADDENDUM / rim
    if machine.reach >= root:
        is_outside = machine.reach > tip
        where = "outside" if is_outside else "in the teeth of"
        why = (
            f"at reach {machine.reach:g} the pen hole is {where} a wheel of {machine.wheel}, whose "
            f"teeth run from reach {max(0, root):.3f} to {tip:.3f}"
        )
        deeper: Changes = {"reach": math.floor(100 * (root - 1 / rim)) / 100}
        rule = "hole-outside-wheel" if is_outside else "hole-in-teeth"
        yield Fault(rule, "error", "reach", why, [deeper, *_finer(machine)])


def _tooth_faults(machine: Sphere) -> Iterator[Fault]:
    cones = machine.cones
    ring, wheel = (
        max(1, min(_RACK, round(teeth / math.cos(angle))))
        for teeth, angle in ((cones.ring, cones.ring_angle), (cones.wheel, cones.wheel_angle))
    )
    flat = "a rack" if ring == _RACK else f"a ring of {ring}"
    like = f"the cones mesh like a flat wheel of {wheel} on {flat}, where standard 20 degree teeth"

    def fault(rule: str, does: str) -> Fault:
        return Fault(rule, "warning", "wheel", f"{like} {does}", _finer(machine))

    if (wheel if cones.inside else min(ring, wheel)) < FEWEST_WITHOUT_UNDERCUT:
        yield fault("undercut", "are undercut")
    elif interference.involute_interferes(ring, wheel, not cones.inside):
        yield fault("involute-interference", "dig into each other's flanks")
    if cones.inside and wheel < _RACK and interference.trochoid_interferes(ring, wheel):
        yield fault("trochoid-interference", "strike at their tips")


def _finer(machine: Sphere) -> Iterator[Changes]:
    """The same curve, from more teeth."""
    for factor in (2, 3, 4, 6, 10, 20):
        module = {"module": f"{machine.module / factor!r}mm"} if machine.module else {}
        yield {"ring": machine.ring * factor, "wheel": machine.wheel * factor} | module
