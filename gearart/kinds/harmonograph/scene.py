"""The swings of an ideal harmonograph, added tip to tail."""

import numpy as np

from gearart.geometry.curve import Points, Reals
from gearart.geometry.rotor_sum import rotor_path
from gearart.kinds import scenes
from gearart.kinds.scenes import CIRCLE, MOST_BOLD, Prop, Scene, SceneFunction, Wires, dots, oblique
from .machine import Harmonograph

_MOST_HUNG = 5


def scene(machine: Harmonograph, index: int) -> SceneFunction:
    """Each pendulum's ellipse is centered on the bob of the one before."""
    pendulums = machine.pendulums or machine.interval_pendulums()
    pairs = [pendulum.rotors() for pendulum in pendulums]
    slowest = min(pendulum.frequency for pendulum in pendulums)
    widest = max(abs(a.start) + abs(b.start) for a, b in pairs)

    def at(times: Reals) -> Scene:
        swings = np.stack([rotor_path(pair)(times) for pair in pairs], axis=-1)
        joints = scenes.chain_joints(swings)
        ellipses = [
            joints[:, [number]]
            + np.exp(-a.decay * times)[:, None] * (a.start * CIRCLE[::2] + b.start / CIRCLE[::2])
            for number, (a, b) in enumerate(pairs[:MOST_BOLD])
        ]
        # A pendulum's length goes with the square of its period.
        lengths = [max(0.25, float(slowest / pendulum.frequency) ** 2) for pendulum in pendulums]
        inset = _hung(0.2 * swings / widest, np.array(lengths)) if len(pairs) <= _MOST_HUNG else []
        return Scene([Wires("guide", np.stack(ellipses, 1)), *scenes.chain_props(joints)], inset)

    return at


def _hung(swings: Points, lengths: Reals) -> list[Prop]:
    """The pendulums side by side under a beam."""
    tops = 0.45 * np.arange(len(lengths)) + 0 * swings.real
    drops = -np.sqrt(lengths**2 - np.abs(swings) ** 2)
    hooks = oblique(tops, 0 * tops, 0 * tops)
    bobs = oblique(tops + swings.real, swings.imag, drops)
    overhang = oblique(*np.array([0.15, 0, 0]))
    return [
        scenes.wire("frame", hooks[:, 0] - overhang, hooks[:, -1] + overhang),
        Wires("thread", np.stack([hooks, bobs], axis=-1)),
        dots("pin", *hooks.T),
        dots("bob", *bobs.T),
    ]
