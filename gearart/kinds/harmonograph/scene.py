"""Motions that add up: the arms of a rotor chain, and the swings of an ideal harmonograph."""

import numpy as np

from gearart.geometry.curve import Points, Reals
from gearart.geometry.rotor_sum import rotor_path, turned
from gearart.kinds.harmonograph.machine import Harmonograph
from gearart.kinds.rotors.machine import Rotors
from gearart.kinds.scenes import (
    CIRCLE,
    Body,
    Prop,
    Scene,
    Staging,
    Wires,
    dots,
    oblique,
    staying,
    wire,
)

_MOST_BOLD = 12  # arms or pendulums that are drawn in full; the rest are one thin line
_MOST_HUNG = 5


def rotors(machine: Rotors, index: int) -> Staging:
    arms = machine.arms or ()
    starts = np.array([arm.length * turned(arm.phase) for arm in arms])
    rates = np.array([2j * np.pi * float(arm.speed) for arm in arms])

    def scene(times: Reals) -> Scene:
        joints = _joints(starts * np.exp(rates * times[:, None]))
        circles = [
            Body("guide", [arm.length * CIRCLE], joints[:, number], staying(1, times))
            for number, arm in enumerate(arms[:_MOST_BOLD])
        ]
        return Scene([*circles, *_chain(joints)])

    return scene


def harmonograph(machine: Harmonograph, index: int) -> Staging:
    """Each pendulum's ellipse is centered on the bob of the one before."""
    pendulums = machine.pendulums or machine.interval_pendulums()
    pairs = [pendulum.rotors() for pendulum in pendulums]
    slowest = min(pendulum.frequency for pendulum in pendulums)
    widest = max(abs(a.start) + abs(b.start) for a, b in pairs)

    def scene(times: Reals) -> Scene:
        swings = np.stack([rotor_path(pair)(times) for pair in pairs], axis=-1)
        joints = _joints(swings)
        ellipses = [
            joints[:, [number]]
            + np.exp(-a.decay * times)[:, None] * (a.start * CIRCLE[::2] + b.start / CIRCLE[::2])
            for number, (a, b) in enumerate(pairs[:_MOST_BOLD])
        ]
        # A pendulum's length goes with the square of its period.
        lengths = [max(0.25, float(slowest / pendulum.frequency) ** 2) for pendulum in pendulums]
        inset = _hung(0.2 * swings / widest, np.array(lengths)) if len(pairs) <= _MOST_HUNG else []
        return Scene([Wires("guide", np.stack(ellipses, axis=1)), *_chain(joints)], inset)

    return scene


def _joints(steps: Points) -> Points:
    return np.cumsum(np.pad(steps, ((0, 0), (1, 0))), axis=1)


def _chain(joints: Points) -> list[Prop]:
    bold = joints[:, : _MOST_BOLD + 1]
    thin = [Wires("thread", joints[:, None, _MOST_BOLD:])] * (joints.shape != bold.shape)
    return [Wires("bar", bold[:, None]), *thin, Wires("pin", bold[:, :-1, None])]


def _hung(swings: Points, lengths: Reals) -> list[Prop]:
    """The pendulums side by side under a beam."""
    tops = 0.45 * np.arange(len(lengths)) + 0 * swings.real
    drops = -np.sqrt(lengths**2 - np.abs(swings) ** 2)
    hooks = oblique(tops, 0 * tops, 0 * tops)
    bobs = oblique(tops + swings.real, swings.imag, drops)
    overhang = oblique(*np.array([0.15, 0, 0]))
    return [
        wire("frame", hooks[:, 0] - overhang, hooks[:, -1] + overhang),
        Wires("thread", np.stack([hooks, bobs], axis=-1)),
        dots("pin", *hooks.T),
        dots("bob", *bobs.T),
    ]
