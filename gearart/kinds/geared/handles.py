"""Dragging the pen's hole over its wheel, as the wheel stands when the drawing starts."""

import cmath
import math

import numpy as np

from gearart.kinds.editing import Handle
from gearart.kinds.findings import Changes
from gearart.kinds.scenes import CIRCLE, RigidBody
from . import motion
from .base import Gears
from .scene import scene

_SAME_PHASE = 10  # degrees; a hand that means to change only the reach strays this far
_HOLE_MARK = 0.012  # of the wheel's radius


def handles(machine: Gears) -> dict[str, Handle]:
    if not machine.reaches:
        return {}
    wheel = scene(machine, 0)(np.zeros(1)).props[-2]
    assert isinstance(wheel, RigidBody)
    center = complex(wheel.centers[0])
    spoke = complex(wheel.turns[0]) * motion.roulette(machine, 1).hole * machine.module_mm
    holes = machine.hole_reaches if machine.hole else {}

    def moved_to(place: complex) -> Changes:
        reach, angle = cmath.polar((place - center) / spoke)
        if machine.hole:
            return {"hole": _moved_holes(machine.hole, holes, reach)}
        most = max(machine.reaches[0], *machine.params["reach"].usual or ())
        changes = {"reach": round(min(reach, most), 2)}
        if machine.kit or abs(turn := math.degrees(angle)) < _SAME_PHASE:
            return changes
        return changes | {"phase": round(math.remainder(machine.phase + turn, 360))}

    marks = [center + spoke * (reach + _HOLE_MARK * CIRCLE[::6]) for reach in holes.values()]
    guides = [*wheel.lines(0), np.array([center, center + spoke]), *marks]
    return {"pen": Handle("Pen hole", center + spoke * machine.reaches[0], guides, moved_to)}


def _moved_holes(given: tuple[int, ...], holes: dict[int, float], reach: float) -> list[int]:
    """Several holes move together, as far as the wheel has room for all."""
    runs = ([number - given[0] + first for number in given] for first in holes)
    possible = (run for run in runs if holes.keys() >= {*run})
    return min(possible, key=lambda run: abs(holes[run[0]] - reach), default=[*given])
