"""A wheel and a ring of any shapes."""

from collections.abc import Iterator

from gearart.geometry.curve import Reals
from gearart.kinds.geared import scene as round_gears
from gearart.kinds.geared.scene import (
    SHOWN_ADDENDUM,
    SHOWN_BACKLASH,
    held_outlines,
    pen_wheel_props,
    round_teeth,
    teeth_outline,
)
from gearart.kinds.scenes import Prop, RigidBody, Scene, SceneFunction, still
from gearart.mechanics.gears.shaped_teeth import ShapedTeeth
from gearart.mechanics.gears.teeth import Teeth
from gearart.mechanics.rolling import NOON
from gearart.mechanics.shapes.names import ROUND
from gearart.mechanics.shapes.pitch import PitchLine
from .machine import Spiro


def scene(machine: Spiro, index: int) -> SceneFunction:
    if machine.is_round:
        return round_gears.scene(machine, index)
    return lambda times: Scene([*_shaped(machine, index, times)])


def _shaped(machine: Spiro, index: int, times: Reals) -> Iterator[Prop]:
    roulette, module = machine.roulette(machine.reaches[index], index), machine.module_mm
    rolling = roulette.rolling

    def teeth(line: PitchLine, shape: str, internal: bool) -> Teeth:
        if shape == ROUND:
            return round_teeth(line.teeth, module, internal)
        gap = SHOWN_BACKLASH * module
        return ShapedTeeth(
            line.teeth, module, internal, SHOWN_ADDENDUM, gap, 0, line.outline, shape
        )

    ring = teeth(rolling.ring, machine.ring_shape, rolling.inside)
    yield still("fixed", [NOON * line for line in held_outlines(ring)], times)
    center, turn, _ = rolling.pose(times * machine.ring)
    rim = teeth_outline(teeth(rolling.wheel, machine.wheel_shape, False))
    wheel = RigidBody("wheel", [rim], NOON * module * center, NOON * turn)
    yield from pen_wheel_props(
        wheel, roulette.hole * module, machine.wheel * module / 2, machine.slack
    )
