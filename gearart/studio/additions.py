"""What a new item of a list starts as."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gearart.design.figure import Figure
from gearart.design.pens import Pen
from gearart.errors import GearartError
from gearart.kinds.linkage.joints import Joint
from gearart.kinds.linkage.motion import Motion
from gearart.kinds.rig.pendulums import RigPart, RigPendulum
from gearart.kinds.rotors.machine import Arm
from gearart.params import Part
from gearart.params.units import plain
from gearart.params.values import Value
from gearart.studio.controls import sweepable

_INKS = ("#14296b", "#b3263a", "#0f7b6c", "#d98e04", "#6a3d9a", "#2a7fbf", "#222222")
_FIRST_SWEPT = ("reach", "rotation", "scale")


def new_item(name: str, kind: Value[Any], items: Sequence[Any], figure: Figure) -> object:
    if name == "sweep":
        free = sweepable(figure).keys() - {sweep.key for sweep in figure.sweeps}
        if getattr(figure.machine, "hole", None):  # a sweep of the reach would leave the holes
            free -= {"reach"}
        wanted = [key for key in _FIRST_SWEPT if key in free] + sorted(free)
        return new_sweep(figure, wanted[0] if wanted else "")
    if name == "caption":
        return "A line" if "recipe" in items else "recipe"
    if name == "train":
        ring = max(2, items[-1][1] * 2 // 5)
        return ring, ring * 2 // 3
    if not items and isinstance(kind, Part):
        return kind.example
    match last := items[-1]:
        case Pen():
            return new_ink(items)
        case Arm():  # a step that the speeds already take keeps the symmetry
            step = items[1].speed - items[0].speed if items[1:] else -5 * last.speed
            return Arm(float(f"{last.length / 3:.2g}"), last.speed + (step or 1))
        case RigPendulum():
            return last.replace(carries="nothing", carries_at=None, arm=None)
        case RigPart():
            return RigPart(mass="100g", at=last.at)
    return last


def new_ink(pens: Iterable[Pen]) -> str:
    used = {pen.hex for pen in pens}
    return next((ink for ink in _INKS if ink not in used), _INKS[0])


def new_sweep(figure: Figure, key: str) -> str:
    """From the value as it is, a fifth of the way along its slider."""
    if not (node := sweepable(figure).get(key)):
        raise GearartError("has no such number to change; choose one from the list", "sweep")
    step, low, high = node["step"], node.get("min"), node.get("max")
    at = node["at"] if node["at"] is not None else 1 if low is None else (low + high) / 2
    if key == "rotation":
        move = 30
    elif low is None or (step == 1 and not node["unit"]):  # a count gets a copy for each step
        move = 4 * step
    else:
        move = (high - low) / 5 * (-1 if at > low + (high - low) / 3 else 1)
    return f"{key}={plain(at)}..{plain(float(f'{at + move:.6g}'))}"


def new_joint(joints: Mapping[str, Joint], name: str, kind: str) -> Joint:
    """Of a type, at about the place where the joint of this name is, if there is one."""
    motion = Motion(joints)
    places = {key: complex(z[0]) for key, z in motion.places(np.zeros(1)).items()}
    here = places.get(name, 0j)
    if kind in ("fixed", "crank"):
        place = round(here.real, 1), round(here.imag, 1)
        return Joint(fixed=place) if kind == "fixed" else Joint(crank=place, radius=10)
    others = [key for key in joints if name not in motion.moving(key).joints]
    if len(others) < 2:
        raise GearartError(f"{kind} needs two other joints to hang on; add them first", "joints")
    parents = (joints[name].parents if name in joints else ()) or tuple(others[-2:])
    start, end = (places[key] for key in parents)
    if kind == "meet":
        length = max(1, round(abs(end - start)))
        return Joint(meet=parents, lengths=(length, length))
    seen = (here - start) * np.exp(-1j * np.angle(end - start))
    given: dict[str, Any] = {kind: parents}
    return Joint(**given, distance=round(seen.real, 1), offset=round(seen.imag, 1))
