"""What real gears cannot do on the page: change their size, or start between two teeth."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from gearart.errors import GearartError
from gearart.kinds.findings import Changes, Fault, PlacedCopy, Placement
from gearart.mechanics.shapes.names import ROUND
from .base import Gears

_SAME_SIZE = 0.002  # as a share
_ON_A_TOOTH = 0.05  # teeth; an estimate of the play in a mesh

Rings = dict[tuple[object, ...], float]
"""The angle at which each ring was first used, by its teeth, size and place, and likewise the
phase of each hole in it."""


def built_at_scale(gears: Gears, factor: float) -> Gears:
    """A kit's own parts stay as they are."""
    if gears.has_size and not gears.uses_kit_size and _differs(factor):
        with suppress(GearartError):  # past the limits of a module
            module = float(f"{gears.module_mm * factor:.4g}")
            return gears.replace(module=module, slack=gears.slack * factor)
    return gears


def placement_faults(machine: Gears, figure: Placement, rings: Rings) -> Iterator[Fault]:
    yield from _sizes(figure)
    yield from _turns(figure, rings)


def _differs(factor: float) -> bool:
    return abs(factor - 1) > _SAME_SIZE


def _sizes(figure: Placement) -> Iterator[Fault]:
    copies, zoom = figure.copies, figure.zoom
    gears, factor = copies[0].machine, copies[0].scale * zoom
    if (count := len({f"{copy.scale * copy.machine.module_mm:.4g}" for copy in copies})) > 1:
        # Modules that are stated one by one are gears that the user means to have.
        is_meant = not gears.kit and len({copy.scale for copy in copies}) == 1
        why = (
            f"the copies come in {count} sizes, and each takes a set of gears of its own; sweep "
            "reach or the teeth instead, or use several holes"
        )
        yield Fault("gear-size", "warning" if is_meant else "error", "sweep", why, ())
    elif gears.uses_kit_size and _differs(factor):
        assert gears.kit
        field = "fit" if _differs(zoom) else "scale"
        cure: dict[str, object] = {"scale": 1} if copies[0].scale != 1 else {}
        cure |= {"fit": False} if zoom != 1 else {}
        why = f"the figure is {factor:.4g} times the size at which {gears.kit.name} draws it"
        yield Fault("gear-size", "error", field, why, [cure])
    elif gears.has_size and _differs(factor) and zoom == 1:
        module = float(f"{gears.module_mm * factor:.4g}")
        why = f"{factor:g} takes gears with a module of {module:g} mm, not {gears.module_mm:g} mm"
        slack = {"slack": f"{gears.slack * factor:.4g}mm"} if gears.slack else {}
        cures = [{"scale": 1, "module": f"{module:g}mm", **slack}]
        yield Fault("gear-size", "warning", "scale", why, cures)


def _turns(figure: Placement, rings: Rings) -> Iterator[Fault]:
    """The first start that lies between teeth: of those that share a ring, or else of any."""
    found: list[Fault] = []
    for copy in figure.copies:
        gears = copy.machine
        if not (starts := _starts(gears)):
            continue
        size = (
            f"{gears.module_mm * copy.scale * figure.zoom:.3g}",
            None if gears.has_size else figure.number,
        )
        ring = gears.pairs[0][0], gears.rolling_side, gears.shapes[0], size
        for repeat, (angle, origin) in enumerate(zip(copy.angles, copy.origins, strict=True)):
            place = ring, round(origin.real, 3), round(origin.imag, 3)
            hole = place, gears.pairs, *gears.reaches
            found += _in_wheel(figure, copy, rings.setdefault(hole, gears.phase))
            is_shared, first = place in rings, rings.setdefault(place, angle)
            if is_shared and _is_between(angle - first, starts):
                found.append(_on_shared_ring(figure, copy, repeat, angle - first, starts))
                break
            if not (is_shared or repeat) and gears.shapes[0] == ROUND:
                found += _on_own_ring(figure, copy, starts)
    yield from sorted(found, key=lambda fault: fault.severity)[:1]


def _starts(gears: Gears) -> int:
    """How many ways round its pattern can lie in a ring that stays put. A circle has 0."""
    teeth = gears.pairs[0][0] if gears.shapes[0] == ROUND else 1
    order = _order(gears)
    return 0 if order == "continuous" else math.lcm(teeth, int(order or 1))


@lru_cache(maxsize=64)
def _order(gears: Gears) -> int | str | None:
    with suppress(GearartError):
        return gears.predicted_symmetry()
    return None


def _is_between(angle: float, starts: int) -> bool:
    return abs(math.remainder(angle * starts / 360, 1)) > _ON_A_TOOTH


def _nearest(angle: float, starts: int) -> float:
    return angle - math.remainder(angle, 360 / starts)


def _on_own_ring(figure: Placement, copy: PlacedCopy, starts: int) -> Iterator[Fault]:
    if _is_between(copy.angles[0], starts):
        ring = copy.machine.pairs[0][0]
        why = (
            f"{copy.angles[0]:.4g} degrees is {copy.angles[0] * ring / 360:.2f} teeth of the ring "
            f"of {ring}, so the ring itself must be pinned at an angle"
        )
        cure = {"rotation": f"{_nearest(copy.angles[0], starts):.7g}"}
        is_swept = "rotation" in figure.swept
        yield Fault("whole-teeth", "warning", "rotation", why, [cure] * (not is_swept))


def _on_shared_ring(
    figure: Placement, copy: PlacedCopy, repeat: int, turn: float, starts: int
) -> Fault:
    ring, step = copy.machine.pairs[0][0], 360 / starts
    why = f"a pattern is turned {turn:.4g} degrees from the first in the same ring"
    if copy.machine.shapes[0] != ROUND:
        field = "around" if repeat else "rotation"
        return Fault("whole-teeth", "warning", field, f"{why}, so that must be pinned again", ())
    why += f", which is {turn * ring / 360:.2f} of its {ring} teeth, and a wheel starts on a tooth"
    cures: list[Changes] = []
    if repeat:
        # A count that shares a factor with the pattern's order would retrace it.
        order = int(_order(copy.machine) or 1)
        counts = (n for n in range(starts, 0, -1) if starts % n == 0 and math.gcd(n, order) == 1)
        field = "around"
        why += f"; a sweep of rotation can step by {step:.7g}"
        cures.append({field: min(counts, key=lambda count: abs(count - len(copy.angles)))})
    elif "rotation" in figure.swept and copy != figure.copies[0]:
        first, gaps = figure.copies[0].angles[0], len(figure.copies) - 1
        each = _nearest(span := (figure.copies[-1].angles[0] - first) / gaps, starts)
        last = first + gaps * (each or math.copysign(step, span))
        field = "sweep"
        why += f"; step by a multiple of {step:.7g}, as in rotation={first:g}..{last:.7g}"
    else:
        field = "rotation"
        cures.append({field: f"{copy.angles[0] - turn + _nearest(turn, starts):.7g}"})
    return Fault("whole-teeth", "error", field, why, cures * (field not in figure.swept))


def _in_wheel(figure: Placement, copy: PlacedCopy, first: float) -> Iterator[Fault]:
    """Another phase for the same hole turns the wheel in its mesh, which goes by whole teeth."""
    gears = copy.machine
    wheel, turn = gears.pairs[-1][1], gears.phase - first
    if _is_between(turn, wheel):
        why = (
            f"a phase is {turn:.4g} degrees from the first, which is {turn * wheel / 360:.2f} "
            f"of the wheel's {wheel} teeth; they go by steps of {360 / wheel:.7g}"
        )
        if "phase" in figure.swept:
            yield Fault("whole-teeth", "error", "sweep", why, ())
        else:
            cure = {"phase": f"{first + _nearest(turn, wheel):.7g}"}
            yield Fault("whole-teeth", "error", "phase", why, [cure])
