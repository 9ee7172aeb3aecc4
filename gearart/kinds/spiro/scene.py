"""A wheel and a ring of any shapes."""

from collections.abc import Iterator

from gearart.geometry.curve import Reals
from gearart.kinds.geared import scene as gears
from gearart.kinds.scenes import Prop, RigidBody, Scene, SceneFunction, still
from gearart.mechanics.gears.shaped_teeth import ShapedTeeth
from gearart.mechanics.gears.teeth import Teeth
from gearart.mechanics.rolling import NOON
from gearart.mechanics.shapes.names import ROUND
from gearart.mechanics.shapes.pitch import PitchLine
from .machine import Spiro


def scene(machine: Spiro, index: int) -> SceneFunction:
    if machine.is_round:
        return gears.scene(machine, index)
    return lambda times: Scene([*_shaped(machine, index, times)])


def _shaped(machine: Spiro, index: int, times: Reals) -> Iterator[Prop]:
    roulette, module = machine.roulette(machine.reaches[index], index), machine.module_mm
    rolling = roulette.rolling

    def teeth(line: PitchLine, shape: str, internal: bool) -> Teeth:
        if shape == ROUND:
            return gears.round_teeth(line.teeth, module, internal)
        addendum, gap = gears.SHOWN_ADDENDUM, gears.SHOWN_BACKLASH * module
        return ShapedTeeth(line.teeth, module, internal, addendum, gap, 0, line.outline, shape)

    ring = teeth(rolling.ring, machine.ring_shape, rolling.inside)
    yield still("fixed", [NOON * line for line in gears.held_outlines(ring)], times)
    center, turn, _ = rolling.pose(times * machine.ring)
    rim = gears.teeth_outline(teeth(rolling.wheel, machine.wheel_shape, False))
    wheel = RigidBody("wheel", [rim], NOON * module * center, NOON * turn)
    radius = machine.wheel * module / 2
    yield from gears.pen_wheel_props(wheel, roulette.hole * module, radius, machine.slack)
