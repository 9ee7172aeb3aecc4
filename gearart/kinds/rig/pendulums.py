"""What a rig is made of. `at` is always a distance down a pendulum from its pivot."""

import math
from collections.abc import Iterator, Sequence
from typing import Self

from gearart.errors import GearartError, show
from gearart.kinds.findings import Caution
from gearart.kinds.simulated.base import ANGULAR_SPEED, COORDINATE, MOMENT
from gearart.mechanics.physics import inertia
from gearart.mechanics.physics.inertia import Inertia
from gearart.params import SLIGHTLY, Field, ListField, Model, Omitted, Part, param, units, values
from gearart.params.values import Angle, Choice, Flag, Length, Mass, Seconds, Several, Whole

MAX_RIG_PENDULUMS = 6
_OVERHANG = 50  # mm; a weight may hang this far past the end of its rod
SIZES = {"point": (), "rod": ("length",), "disc": ("radius",), "plate": ("width", "length")}


class RigPart(Model):
    """A piece of a pendulum, centered on its axis."""

    shape: Field[str] = param("Uniform and thin.", Choice(*SIZES), default="point")
    mass: Field[float] = param("Its mass.", Mass())
    at: Field[float] = param(
        "How far its center is below the pivot; negative is above.",
        COORDINATE,
        usual=(-400, 1000),
        vary_by=SLIGHTLY,
    )
    length: Field[float | None] = param(
        "A rod's length, or a plate's second side.", Length(0.01), default=Omitted("none")
    )
    width: Field[float | None] = param(
        "A plate's side along the pendulum's direction.", Length(0.01), default=Omitted("none")
    )
    radius: Field[float | None] = param("A disc's radius.", Length(0.01), default=Omitted("none"))
    upright: Field[bool] = param(
        "A disc or plate stands in the plane of the swing, like a clock's bob, and is not level.",
        Flag(),
        default=False,
        rare=True,
    )
    slides: Field[bool | None] = param(
        "Whether this is the weight that tuning may move along the rod.",
        Flag(),
        default=Omitted("the heaviest part below the pivot, other than a rod"),
    )

    noun = "a part"

    def check_values(self) -> None:
        for name in ("length", "width", "radius"):
            size, is_needed = vars(self)[name], name in SIZES[self.shape]
            if is_needed and size is None:
                raise GearartError(f"is missing; give the {self.shape}'s {name}", name)
            if size is not None and not is_needed:
                shapes = " or ".join(shape for shape, sizes in SIZES.items() if name in sizes)
                problem = f"{size:g} mm has no meaning for a {self.shape}"
                raise GearartError(f"{problem}; remove it, or set shape to {shapes}", name)
        if self.upright and self.shape in ("point", "rod"):
            raise GearartError(f"true has no meaning for a {self.shape}; remove it", "upright")
        if self.slides and (self.shape == "rod" or self.at <= 0):
            raise GearartError("true is only for a weight below the pivot; remove it", "slides")

    def unused_params(self) -> set[str]:
        return _unused_by(self.shape)

    def changes_with(self, name: str, value: object) -> dict[str, object]:
        if name != "shape":
            return {}
        shape = self.params[name].value.read(value)
        dropped = {key: self.params[key].default for key in _unused_by(shape)}
        return dropped | {key: vars(self)[key] or "100mm" for key in SIZES[shape]}

    def next_item(self, items: Sequence[Self]) -> object:
        return RigPart(mass="100g", at=self.at)

    @property
    def ends(self) -> tuple[float, float]:
        half = (self.length or 0) / 2 if self.shape == "rod" else 0
        return self.at - half, self.at + half

    @property
    def inertia(self) -> Inertia:
        center = 0, 0, -self.at / 1000
        first, second = ((self.radius or size or 0) / 1000 for size in (self.width, self.length))
        sizes = (first, 0, second) if self.upright or self.shape == "rod" else (first, second, 0)
        return (inertia.disc if self.shape == "disc" else inertia.box)(self.mass, center, sizes)


def _unused_by(shape: str) -> set[str]:
    others = {"point": {"upright"}, "rod": {"upright", "slides"}}.get(shape, set())
    return others | ({name for sizes in SIZES.values() for name in sizes} - {*SIZES[shape]})


class RigPendulum(Model):
    """One rigid pendulum of a rig."""

    parts: ListField[RigPart] = param(
        "Its rods and weights. They can be listed only in a file or from Python.",
        Several(Part(RigPart, "a table", "{ mass = '2kg', at = '70cm' }"), 1, 50, repeated=True),
        flag="part",
    )
    pivot: Field[str] = param(
        "It swings in one plane, or any way.", Choice("lateral", "gimbal"), default="lateral"
    )
    direction: Field[float] = param(
        "The way that it swings, seen from above, from 3 o'clock.", Angle(), default=0
    )
    carries: Field[str] = param(
        "What it moves.", Choice("pen", "paper", "nothing"), default="nothing"
    )
    carries_at: Field[float | None] = param(
        "Where the pen's arm or the paper is fixed.",
        COORDINATE,
        default=Omitted("its top, if that is above the pivot, or else its last part"),
    )
    arm: Field[float | None] = param(
        "From there to the pen. Two pendulums that share the pen each need one.",
        Length(0.01),
        default=Omitted("none"),
    )
    pivot_x: Field[float | None] = param(
        "Its pivot's place in the room, seen from above.",
        COORDINATE,
        default=Omitted("an arm's length behind the center"),
    )
    pivot_y: Field[float | None] = param(
        "The same, along y.", COORDINATE, default=Omitted("as for pivot_x")
    )
    hangs_from: Field[int | None] = param(
        "The number of an earlier pendulum that carries its pivot.",
        Whole(1, MAX_RIG_PENDULUMS),
        default=Omitted("a fixed pivot"),
    )
    hangs_at: Field[float | None] = param(
        "Where on that pendulum.", COORDINATE, default=Omitted("its lower end")
    )
    half_life: Field[float | None] = param(
        "Time for air drag alone to halve its swing.",
        Seconds(endless=True),
        default=Omitted("the rig's"),
        usual=(20, 120),
    )
    angle: Field[float] = param(
        "How far its foot starts towards its direction.", Angle(), default=0, usual=(-15, 15)
    )
    speed: Field[float] = param(
        "How fast that angle grows.", ANGULAR_SPEED, default=0, usual=(-50, 50)
    )
    cross_angle: Field[float | None] = param(
        "How far a gimbal's foot starts to the left of its direction.",
        Angle(),
        default=Omitted("0"),
        usual=(-15, 15),
    )
    cross_speed: Field[float | None] = param(
        "How fast that angle grows.", ANGULAR_SPEED, default=Omitted("0"), usual=(-50, 50)
    )

    noun = "a rig's pendulum"

    def _unmet_needs(self, **changes: object) -> dict[str, str]:
        """Each parameter that has no effect here, and the setting that it would need."""
        given = self.param_values() | changes
        needs = {
            ("cross_angle", "cross_speed"): (given["pivot"] == "gimbal", 'pivot = "gimbal"'),
            ("carries_at",): (given["carries"] != "nothing", 'carries = "pen" or "paper"'),
            ("arm",): (given["carries"] == "pen", 'carries = "pen"'),
            ("hangs_at",): (given["hangs_from"] is not None, "hangs_from"),
            ("pivot_x", "pivot_y"): (given["hangs_from"] is None, "a fixed pivot"),
        }
        return {name: need for names, (met, need) in needs.items() if not met for name in names}

    def unused_params(self) -> set[str]:
        return {*self._unmet_needs()}

    def changes_with(self, name: str, value: object) -> dict[str, object]:
        if name not in ("pivot", "carries", "hangs_from"):
            return {}
        return dict.fromkeys(self._unmet_needs(**{name: self.params[name].value.read(value)}))

    def next_item(self, items: Sequence[Self]) -> object:
        return self.replace(carries="nothing", carries_at=None, arm=None)

    def check_values(self) -> None:
        for name, need in self._unmet_needs().items():
            if vars(self)[name]:
                problem = f"{show(self.to_table()[name])} has no effect without {need}"
                raise GearartError(f"{problem}; give that, or remove it", name)
        if sum(bool(part.slides) for part in self.parts) > 1:
            remedy = "set slides on one, and list a stack of weights as one part"
            raise GearartError(f"has two that slide; {remedy}", "parts")

    @property
    def inertia(self) -> Inertia:
        return inertia.joined(part.inertia for part in self.parts)

    @property
    def foot(self) -> float:
        return max(part.ends[1] for part in self.parts)

    @property
    def rod_ends(self) -> tuple[float, float] | None:
        """The top and the foot of its rods together."""
        ends = [end for part in self.parts if part.shape == "rod" for end in part.ends]
        return (min(ends), max(ends)) if ends else None

    def parts_off_rod(self) -> Iterator[Caution]:
        """Parts that lie well off the rod, as when a rod's `at` is taken for its top."""
        top, foot = self.rod_ends or (-math.inf, math.inf)
        for number, part in enumerate(self.parts, 1):
            if not top - _OVERHANG <= part.at <= foot + _OVERHANG:
                yield Caution(
                    f"{part.at:g} mm is off the rod, which reaches from {top:g} to {foot:g} mm; "
                    "move one of them (a rod's at is its center)",
                    f"parts.{number}.at",
                )

    @property
    def load_at(self) -> float:
        if self.carries_at is not None:
            return self.carries_at
        top = min(part.ends[0] for part in self.parts)
        return top if top < 0 else self.parts[-1].at

    def hook_at(self, pendulums: Sequence["RigPendulum"]) -> float:
        """How far down another pendulum it hangs, in mm."""
        assert self.hangs_from
        return pendulums[self.hangs_from - 1].foot if self.hangs_at is None else self.hangs_at

    @property
    def axes(self) -> tuple[tuple[str, str], ...]:
        """The names of the starting angle and speed of each way that it can swing."""
        both = ("angle", "speed"), ("cross_angle", "cross_speed")
        return both if self.pivot == "gimbal" else both[:1]


class Kick(Model):
    """A sharp, level push on a pendulum."""

    pendulum: Field[int] = param("Its number.", Whole(1, MAX_RIG_PENDULUMS), default=1)
    impulse: Field[float] = param(
        "Force times time.", values.Measure(-10_000, 10_000, units.IMPULSE), usual=(-2, 2)
    )
    time: Field[float] = param(
        "When, from the start of the motion.", MOMENT, default=0, usual=(0, 60), vary_by=0
    )
    at: Field[float | None] = param(
        "How far below the pivot.", COORDINATE, default=Omitted("its lower end")
    )
    direction: Field[float | None] = param(
        "Seen from above, from 3 o'clock.", Angle(), default=Omitted("the pendulum's")
    )

    noun = "a kick"
