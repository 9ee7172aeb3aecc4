"""A view of a machine in its room, to show beside the drawing."""

from collections.abc import Callable, Sequence

import numpy as np

from gearart.geometry.curve import Reals
from gearart.kinds.scenes import Prop, Scene, SceneFunction, Wires, oblique
from gearart.mechanics.physics.algebra import Term, compiled
from gearart.mechanics.physics.frames import Vector
from .base import Simulated

PEN_LENGTH = 0.12  # meters of it that show
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
Mark = tuple[str, Sequence[Vector]]
"""A look, and the points of a line in the room, as formulas of the machine's coordinates."""


def inset_scene(machine: Simulated, places: Sequence[Term], marks: Sequence[Mark]) -> SceneFunction:
    track = machine.track()
    formulas: list[tuple[str, Callable[..., list[Reals]]]] = [
        (look, compiled(places, [side for point in points for side in point], on_arrays=True))
        for look, points in marks
    ]

    def at(times: Reals) -> Scene:
        coordinates = track.places(times)
        inset: list[Prop] = []
        for look, formula in formulas:
            sides = np.array(np.broadcast_arrays(times, *formula(*coordinates))[1:])
            inset.append(Wires(look, oblique(sides[::3], sides[1::3], sides[2::3]).T[:, None]))
        return Scene([], inset)

    return at
