"""Toothed cones on their sphere, as seen from afar."""

import numpy as np

from gearart.geometry.curve import Points, Reals
from gearart.kinds.scenes import CIRCLE, Prop, Scene, SceneFunction, Wires, dots, still, wire
from gearart.mechanics.rolling import NOON
from .cones import rotation_matrix
from .machine import Sphere
from .projections import orthographic

_MOST_TEETH = 240
_TOOTH = np.array([[-0.36, -1], [-0.12, 0.8], [0.12, 0.8], [0.36, -1]])  # teeth along, modules up


def scene(machine: Sphere, index: int) -> SceneFunction:
    """The cones lie over an orthographic drawing, and beside any other."""
    cones, view, radius = machine.cones, rotation_matrix(*machine.view), machine.radius_mm
    module = machine.module_mm / radius

    def seen(points: Reals) -> Points:
        return radius * orthographic(points @ view)

    around, heights = _profile(machine.ring, 0.5)
    lean = cones.ring_angle + module * heights * (-1 if cones.inside else 1)
    level = NOON * np.sin(lean) * np.exp(1j * around)
    ring = seen(np.stack([level.real, level.imag, np.cos(lean)], axis=-1))
    around, heights = _profile(machine.wheel, 0)
    reaches = 1 + module * heights / cones.wheel_angle

    def at(times: Reals) -> Scene:
        axis, pen = seen(cones.on_wheel(times, 0, 0)), seen(cones.pen(times))
        props: list[Prop] = [
            still("guide", [radius * CIRCLE], times),
            still("rim", [ring], times),
            Wires("wheel", seen(cones.on_wheel(times[:, None], reaches, around))[:, None]),
            wire("thread", 0 * axis, axis, pen),
            dots("pin", 0 * axis, axis),
        ]
        if machine.projection == "orthographic":
            return Scene(props, nib=pen)
        return Scene([], [*props, dots("nib", pen)])

    return at


def _profile(teeth: int, lead: float) -> tuple[Reals, Reals]:
    """Angles around a closed rim, and the heights there in modules."""
    if teeth > _MOST_TEETH:
        return np.linspace(0, 2 * np.pi, 121), np.zeros(121)
    along = (np.arange(teeth + 1)[:, None] + lead + _TOOTH[:, 0]).ravel()[:-3]
    return 2 * np.pi * along / teeth, np.tile(_TOOTH[:, 1], teeth + 1)[:-3]
