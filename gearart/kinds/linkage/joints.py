"""The joints of a linkage, and the order in which they can be placed."""

from collections.abc import Mapping
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Any

from gearart.errors import GearartError, within
from gearart.params import ExactField, Field, Model, Omitted, OptionalListField, Part, param
from gearart.params.named import Name, Named, inline_table, require_name
from gearart.params.values import Angle, Choice, Exact, Length, Pair, Several

MAX_JOINTS = 100
CRANK_SPEED = Exact(-1_000_000, 1_000_000)
POINT = Pair(Length(-100_000), "30mm,-2cm")

_NEEDED = object()
TYPES: dict[str, dict[str, object]] = {
    "fixed": {},
    "crank": {"radius": _NEEDED, "speed": Fraction(1), "phase": 0.0, "limits": None},
    "meet": {"lengths": _NEEDED, "side": "left", "limits": None},
    "along": {"distance": _NEEDED, "offset": 0.0, "limits": None},
    "slide": {"distance": _NEEDED, "offset": 0.0, "rod": None, "limits": None},
}
"""Each type of joint, with what else it takes and the defaults."""


def _two_joints(help: str) -> Any:
    names = Several(Name(), 2, 2)
    names.expects = 'two joints, as in ["a", "b"]'
    return param(help, names, default=Omitted("none"))


class Joint(Model):
    """One point of a linkage. It is placed by one of fixed, crank, meet, along and slide."""

    fixed: OptionalListField[float] = param(
        "A pin that stands at this place.", POINT, default=Omitted("none"), usual=(-200, 200)
    )
    crank: OptionalListField[float] = param(
        "A pin that circles this place.", POINT, default=Omitted("none"), usual=(-200, 200)
    )
    radius: Field[float | None] = param(
        "The crank's length.", Length(0), default=Omitted("required"), usual=(0, 50)
    )
    speed: ExactField[Fraction | None] = param(
        "The crank's turns per unit of time, anticlockwise.",
        CRANK_SPEED,
        default=Omitted("1"),
        usual=(-10, 10),
        step=1,
    )
    phase: Field[float | None] = param(
        "The crank's angle at the start, from 3 o'clock.",
        Angle(),
        default=Omitted("0"),
        usual=(-180, 180),
    )
    meet: OptionalListField[str] = _two_joints("An elbow, where bars from these two joints meet.")
    lengths: OptionalListField[float] = param(
        "The elbow's bars, from the first joint and from the second.",
        Pair(Length(0.001), "50mm,40mm", names=()),
        default=Omitted("required"),
        usual=(10, 250),
    )
    side: Field[str | None] = param(
        "Where the elbow lies, as seen from the first joint towards the second.",
        Choice("left", "right"),
        default=Omitted("left"),
    )
    along: OptionalListField[str] = _two_joints("A point of the bar that joins these two joints.")
    slide: OptionalListField[str] = _two_joints(
        "A point of a rod that is pinned to the first joint and slides through the second."
    )
    distance: Field[float | None] = param(
        "How far that point is from the first joint, towards the second or past it.",
        Length(-100_000),
        default=Omitted("required"),
        usual=(0, 250),
    )
    offset: Field[float | None] = param(
        "How far that point is to the left of its bar or rod.",
        Length(-100_000),
        default=Omitted("0"),
        usual=(-100, 100),
    )
    rod: Field[float | None] = param(
        "The length of a sliding rod, from its pin.",
        Length(0.001),
        default=Omitted("as long as it takes"),
    )
    limits: OptionalListField[float] = param(
        "The least and greatest angle between an elbow's bars, or else the direction of the "
        "crank, bar or rod, anticlockwise from 3 o'clock.",
        Several(Angle(), 2, 2),
        default=Omitted("none"),
    )

    def check_values(self) -> None:
        given = vars(self)
        types = [name for name in TYPES if given[name] is not None]
        if len(types) != 1:
            problem = f"has both {types[0]} and {types[1]}" if types else "is not placed"
            raise GearartError(f"{problem}; give one of {', '.join(TYPES)}")
        takes = TYPES[self.joint_type]
        for name, p in self.params.items():
            if given[name] is None:
                given[name] = takes.get(name)
            elif name not in (self.joint_type, *takes):
                has = f"takes {', '.join(takes)}" if takes else "takes nothing else"
                raise GearartError(f"has no place beside {self.joint_type}, which {has}", name)
            if given[name] is _NEEDED:
                raise GearartError(f"is missing; give {p.value.expects}", name)
        if self.parents and self.parents[0] == self.parents[1]:
            raise GearartError(f"names {self.parents[0]} twice; give two joints", self.joint_type)
        if self.rod and (self.distance or 0) > self.rod:
            problem = f"{self.distance:g} mm is past the end of a rod of {self.rod:g} mm"
            raise GearartError(f"{problem}; give less, or a longer rod", "distance")
        if self.limits:
            low, high = self.limits
            if not (0 <= low < high <= 180 if self.meet else low < high < low + 360):
                allowed = "from 0 to 180" if self.meet else "under 360 apart, as in [-30, 45]"
                remedy = f"give the least angle, then the greatest, {allowed}"
                raise GearartError(f"{low:g} to {high:g} is no range; {remedy}", "limits")

    def unused_params(self) -> set[str]:
        return self.params.keys() - {self.joint_type, *TYPES[self.joint_type]}

    @property
    def joint_type(self) -> str:
        return next(name for name in TYPES if vars(self)[name] is not None)

    @property
    def parents(self) -> tuple[str, ...]:
        return self.meet or self.along or self.slide or ()


class _JointText(Part[Joint]):
    def _parse(self, text: str) -> Mapping[str, object]:
        return inline_table(text)


JOINTS = Named(
    _JointText(Joint, "{...}", "{fixed = [45, 0]}"),
    MAX_JOINTS,
    "a = {crank = [0, 0], radius = 15}, b = {fixed = [45, 0]}",
)


def in_order(joints: Mapping[str, Joint]) -> list[str]:
    """The names, each after those that it hangs on."""
    for name, joint in joints.items():
        with within(f"{name}.{joint.joint_type}"):
            for parent in joint.parents:
                require_name(parent, joints)
    try:
        return [*TopologicalSorter({n: j.parents for n, j in joints.items()}).static_order()]
    except CycleError as error:
        first, *others = reversed(error.args[1])
        raise GearartError(
            f"{first} hangs on {', which hangs on '.join(others)}; place one of them from joints "
            "outside this circle",
            f"{first}.{joints[first].joint_type}",
        ) from None


def loose_ends(joints: Mapping[str, Joint]) -> list[str]:
    """The joints that carry no other, without pins that only stand there."""
    carriers = {parent for joint in joints.values() for parent in joint.parents}
    ends = [name for name in joints if name not in carriers]
    return [name for name in ends if not joints[name].fixed] or ends
