"""Rings and wheels, with their teeth in mesh."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

import numpy as np
import shapely

from gearart.geometry.curve import Points, Reals, turned
from gearart.geometry.regions import edge
from gearart.kinds.scenes import CIRCLE, Prop, RigidBody, Scene, SceneFunction, constant, still
from gearart.mechanics.gears.teeth import RoundTeeth, Teeth
from gearart.mechanics.rolling import NOON
from .base import Gears

MOST_TEETH = 600  # more are too fine to see, so the pitch line is drawn instead
SHOWN_ADDENDUM = 0.8  # short enough for the tips of close sizes to clear each other
SHOWN_BACKLASH = 0.06  # modules
_RIM = 0.09  # of a ring's mean radius


def round_teeth(teeth: int, module: float, internal: bool = False) -> RoundTeeth:
    return RoundTeeth(teeth, module, internal, SHOWN_ADDENDUM, SHOWN_BACKLASH * module, 0)


@lru_cache(maxsize=256)
def teeth_outline(toothing: Teeth) -> Points:
    if toothing.teeth <= MOST_TEETH and (path := toothing.path):
        return edge(cast(shapely.Polygon, path.simplify(toothing.module / 30)))
    return edge(toothing.line.region) * toothing.module


@lru_cache(maxsize=256)
def held_outlines(toothing: Teeth) -> list[Points]:
    """The teeth of a fixed gear, and the other edge of a band behind them."""
    back = toothing.past_roots(_RIM * toothing.teeth * toothing.module / 2)
    plainer = shapely.simplify(back, toothing.teeth * toothing.module / 4000)
    rings = shapely.get_rings(shapely.get_parts(plainer))
    return [teeth_outline(toothing.held()), *(edge(shapely.Polygon(ring)) for ring in rings)]


def scene(machine: Gears, index: int) -> SceneFunction:
    return lambda times: Scene([*_train(machine, index, times)])


def _train(machine: Gears, index: int, times: Reals) -> Iterator[Prop]:
    train, module = machine.rolling_train(machine.reaches[index]), machine.module_mm
    rings = [round_teeth(ring, module, wheel > 0) for ring, wheel in train.pairs]
    yield still("fixed", [NOON * line for line in held_outlines(rings[0])], times)
    center = constant(0, times)
    turn = constant(NOON * turned(360 * float(machine.start_turn(index))), times)
    for level, contact in enumerate(train.contacts(times)):
        ring, wheel = train.pairs[level]
        center = center + turn * (ring - wheel) * module / 2 * np.exp(1j * contact)
        turn = turn * np.sign(wheel) * np.exp(1j * contact * (1 - ring / wheel))
        rim, radius = teeth_outline(round_teeth(abs(wheel), module)), abs(wheel) * module / 2
        look = ("wheel", "inner")[level % 2]
        if level == len(train.offsets):
            hole = train.reach * radius * turned(train.phase)
            body = RigidBody(look, [rim], center, turn)
            yield from pen_wheel_props(body, hole, radius, machine.slack)
        else:
            offset = train.offsets[level] * radius
            yield RigidBody(look, [rim, offset + teeth_outline(rings[level + 1])], center, turn)
            center = center + turn * offset


def pen_wheel_props(wheel: RigidBody, hole: complex, radius: float, slack: float) -> Iterator[Prop]:
    """The wheel, with a hub and a spoke to the pen hole that show how it turns."""
    yield wheel
    marks = [radius / 20 * CIRCLE[::3], np.array([0, hole])]
    if slack > 0:
        marks.append(hole + slack * CIRCLE[::2])
    yield wheel._replace(look="thread", outlines=marks)
