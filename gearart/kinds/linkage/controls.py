"""Adding joints in the studio, and changing their types."""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np

from gearart.errors import GearartError
from gearart.kinds.editing import Control, Edit
from gearart.params.named import require_name
from gearart.params.values import Choice
from .joints import TYPES, Joint
from .machine import Linkage
from .motion import Kinematics


def controls(machine: Linkage) -> dict[str, Control]:
    about = "What places this joint."
    return {
        f"joints.{name}.type": Control([*TYPES], value=joint.joint_type, help=about)
        for name, joint in (machine.joints or {}).items()
    }


def on_edit(edit: Edit) -> None:
    match edit.path, edit.action:
        case ["joints", name, "type"], "":
            require_name(name, joints := edit.get(["joints"]))
            edit.set(["joints", name], _new_joint(joints, name, Choice(*TYPES).read(edit.value)))
        case ["joints"], "add":
            joints = edit.get(["joints"])
            edit.values["nib"] = edit.machine().nib_used
            name = next(name for number in count(1) if (name := f"j{number}") not in joints)
            edit.set(["joints"], {**joints, name: _new_joint(joints, name, "fixed")})
        case _:
            edit.apply()


def _new_joint(joints: Mapping[str, Joint], name: str, kind: str) -> Joint:
    """A joint of type `kind`, near the place of the joint of this name, if there is one."""
    motion = Kinematics(joints)
    places = {key: complex(z[0]) for key, z in motion.places(np.zeros(1)).items()}
    here = places.get(name, 0j)
    if kind in ("fixed", "crank"):
        place = round(here.real, 1), round(here.imag, 1)
        return Joint(fixed=place) if kind == "fixed" else Joint(crank=place, radius=10)
    others = [key for key in joints if name not in motion.needed_for(key).joints]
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
