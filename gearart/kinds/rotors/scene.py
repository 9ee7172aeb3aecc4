"""The arms of a rotor chain, each with the circle that its tip follows."""

import numpy as np

from gearart.geometry.curve import Reals, turned
from gearart.kinds import scenes
from gearart.kinds.scenes import CIRCLE, MOST_BOLD, RigidBody, Scene, SceneFunction, constant
from .machine import Rotors


def scene(machine: Rotors, index: int) -> SceneFunction:
    arms = machine.arms or ()
    starts = np.array([arm.length * turned(arm.phase) for arm in arms])
    rates = np.array([2j * np.pi * float(arm.speed) for arm in arms])

    def at(times: Reals) -> Scene:
        joints = scenes.chain_joints(starts * np.exp(rates * times[:, None]))
        circles = [
            RigidBody("guide", [arm.length * CIRCLE], joints[:, number], constant(1, times))
            for number, arm in enumerate(arms[:MOST_BOLD])
        ]
        return Scene([*circles, *scenes.chain_props(joints)])

    return at
