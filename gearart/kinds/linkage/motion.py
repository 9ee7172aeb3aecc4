"""Where the joints of a linkage are at any time, and when its drawing repeats."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from gearart.geometry.curve import Points, Reals, turned
from gearart.geometry.rotor_sum import Closure, closure
from .joints import Joint, in_order

_TINY = 1e-100


@dataclass(frozen=True)
class Kinematics:
    joints: Mapping[str, Joint]

    @cached_property
    def order(self) -> list[str]:
        return in_order(self.joints)

    @cached_property
    def speeds(self) -> dict[str, Fraction]:
        """The speed of each crank that moves, by name."""
        return {name: j.speed for name, j in self.joints.items() if j.speed and j.radius}

    @property
    def fastest(self) -> Fraction:
        return max(map(abs, self.speeds.values()), default=Fraction(0))

    def needed_for(self, name: str) -> "Kinematics":
        needed = {name}
        for other in reversed(self.order):
            if other in needed:
                needed.update(self.joints[other].parents)
        return Kinematics({other: joint for other, joint in self.joints.items() if other in needed})

    def places(self, times: Reals) -> dict[str, Points]:
        """Each joint's places. An elbow that cannot reach lies in line with its parents."""
        found: dict[str, Points] = {}
        for name in self.order:
            joint = self.joints[name]
            if not joint.parents:
                found[name] = _pin_places(joint, times)
                continue
            start, end = (found[parent] for parent in joint.parents)
            apart = np.maximum(np.abs(end - start), _TINY)
            found[name] = start + (end - start) / apart * _local_place(joint, apart)
        return found

    def closure_on(self, paper_speed: Fraction, paper_center: complex) -> Closure:
        """The period and symmetry of what these joints draw on turning paper.

        Seen from the paper, each crank turns at its own speed less the paper's, and so does the
        frame, unless all that is fixed to it stands on the paper's center. The mechanism is the
        same whichever way it faces, so the rule for rotors holds for these speeds.
        """
        speeds = list(self.speeds.values())
        for joint in self.joints.values():
            place = joint.fixed or joint.crank
            if place and (complex(*place) != paper_center or (joint.radius and not joint.speed)):
                speeds.append(Fraction(0))
        return closure([speed - paper_speed for speed in speeds])


def _pin_places(joint: Joint, times: Reals) -> Points:
    center = complex(*joint.fixed or joint.crank or ())
    if not joint.radius:
        return np.full(times.shape, center)
    arm = joint.radius * turned(joint.phase or 0)
    return np.asarray(center + arm * np.exp(1j * math.tau * float(joint.speed or 0) * times))


def _local_place(joint: Joint, apart: Reals) -> Points | complex:
    """A joint's place from its first parent, with the second on the real axis."""
    if not joint.lengths:
        return complex(joint.distance or 0, joint.offset or 0)
    first, second = joint.lengths
    ahead = (apart / 2 + (first**2 - second**2) / (2 * apart)).clip(-first, first)
    aside = np.sqrt((first - ahead) * (first + ahead))
    return np.asarray(ahead + (1j if joint.side == "left" else -1j) * aside)
