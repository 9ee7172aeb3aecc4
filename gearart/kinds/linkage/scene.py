"""Cranks, bars and rods, over paper that may turn."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from gearart.geometry.curve import Points, Reals, scattered
from gearart.kinds import scenes
from gearart.kinds.geared.scene import round_teeth, teeth_outline
from gearart.kinds.scenes import CIRCLE, Prop, RigidBody, Scene, SceneFunction, constant, dots, wire
from .joints import Joint
from .machine import Linkage
from .presets import TURNTABLE

_SPARE = 1.06  # a rod's length, over what it needs


def scene(machine: Linkage, index: int) -> SceneFunction:
    motion, center = machine.motion, machine.center
    samples = motion.places(float(machine.end_time) * scattered(512))
    paper_radius = _SPARE * float(np.abs(samples[machine.nib_used] - center).max())

    def at(times: Reals) -> Scene:
        places = {name: place - center for name, place in motion.places(times).items()}
        angles = math.tau * float(machine.paper_speed) * times
        props: list[Prop] = []
        if machine.teeth:
            props += _gears(machine, center, angles)
        elif machine.paper_speed:
            props.append(scenes.still("guide", [paper_radius * CIRCLE], times))
        for name, joint in motion.joints.items():
            if joint.crank:
                axle = constant(complex(*joint.crank) - center, times)
                if not machine.teeth:
                    disc = [(joint.radius or 0) * CIRCLE]
                    props.append(RigidBody("fixed", disc, axle, constant(1, times)))
                props += [wire("frame", axle, places[name]), dots("pin", axle)]
        for name in places:
            props += _bars(name, motion.joints[name], places, samples)
        props.append(dots("pin", *places.values()))
        return Scene(props, paper=angles if machine.paper_speed else None)

    return at


def _bars(
    name: str, joint: Joint, places: Mapping[str, Points], samples: Mapping[str, Points]
) -> Iterator[Prop]:
    if not joint.parents:
        return
    start, end = (places[parent] for parent in joint.parents)
    if joint.meet:
        yield wire("bar", start, places[name], end)
        return
    way = np.exp(1j * np.angle(end - start))
    if joint.slide:
        first, second = (samples[parent] for parent in joint.slide)
        end = start + way * (joint.rod or _SPARE * np.abs(second - first).max())
    yield wire("bar", end, start, start + way * (joint.distance or 0), places[name])


def _gears(machine: Linkage, center: complex, angles: Reals) -> Iterator[Prop]:
    """Each gear has a gap where the turntable has a tooth."""
    table, *others = machine.teeth or ()
    module = 2 * TURNTABLE / table
    rim = [teeth_outline(round_teeth(table, module)), (TURNTABLE - 3 * module) * CIRCLE]
    yield RigidBody("fixed", rim, constant(-center, angles), np.exp(1j * angles))
    for teeth, joint in zip(others, machine.all_joints.values(), strict=False):
        axle = complex(*joint.crank or ())
        towards = np.angle(axle)
        turns = -np.exp(1j * (towards + ((towards - angles) * table - math.pi) / teeth))
        outline = teeth_outline(round_teeth(teeth, module))
        yield RigidBody("inner", [outline], constant(axle - center, angles), turns)
