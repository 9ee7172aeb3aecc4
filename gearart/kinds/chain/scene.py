"""A chain, swinging on the paper."""

import numpy as np

from gearart.geometry.curve import Reals
from gearart.kinds.scenes import Scene, SceneFunction, constant, dots, wire
from .machine import Chain


def scene(machine: Chain, index: int) -> SceneFunction:
    track = machine.track()
    lengths = np.array([link.length for link in machine.links or ()])

    def at(times: Reals) -> Scene:
        bobs = np.cumsum(-1j * lengths[:, None] * np.exp(1j * track.places(times)), axis=0)
        hook = constant(0, times)
        return Scene([wire("bar", hook, *bobs), dots("pin", hook), dots("bob", *bobs)])

    return at
