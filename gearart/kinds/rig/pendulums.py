"""What a rig is made of. `at` is always a distance down a pendulum from its pivot."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gearart.errors import GearartError, show
from gearart.kinds.protocol import Caution
from gearart.kinds.simulated.base import MOMENT, PLACE, SPIN
from gearart.mechanics.physics import inertia
from gearart.mechanics.physics.inertia import Inertia
from gearart.params import Field, Model, Param, Part, param, units
from gearart.params.values import (
    Angle,
    Auto,
    Choice,
    Flag,
    Length,
    Mass,
    Measure,
    Seconds,
    Several,
    Whole,
)

MAX_PENDULUMS = 6
_OVERHANG = 50  # mm; a weight may hang this far past the end of its rod
SIZES = {"point": (), "rod": ("length",), "disc": ("radius",), "plate": ("width", "length")}


class RigPart(Model):
    """A piece of a pendulum, centered on its axis."""

    shape: Field[str] = param(Choice(*SIZES), "Uniform and thin.", default="point")
    mass: Field[float] = param(Mass(), "Its mass.")
    at: Field[float] = param(
        PLACE, "How far its center is below the pivot; negative is above.", usual=(-400, 1000)
    )
    length: Field[float | None] = param(
        Auto(Length(0.01), "none"), "A rod's length, or a plate's second side.", default=None
    )
    width: Field[float | None] = param(
        Auto(Length(0.01), "none"), "A plate's side along the pendulum's direction.", default=None
    )
    radius: Field[float | None] = param(
        Auto(Length(0.01), "none"), "A disc's radius.", default=None
    )
    upright: Field[bool] = param(
        Flag(),
        "A disc or plate stands in the plane of the swing, like a clock's bob, and is not level.",
        default=False,
        rare=True,
    )
    slides: Field[bool | None] = param(
        Auto(Flag(), "the heaviest part below the pivot, other than a rod"),
        "Whether this is the weight that tuning may move along the rod.",
        default=None,
    )

    noun = "a part"
    delicate = ("at",)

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


class RigPendulum(Model):
    """One rigid pendulum of a rig."""

    parts: Param[tuple[RigPart, ...], Iterable[RigPart | Mapping[str, object] | str]] = param(
        Several(Part(RigPart, "a table", "{ mass = '2kg', at = '70cm' }"), 1, 50, repeated=True),
        "Its rods and weights. They can be listed only in a file or from Python.",
        flag="part",
    )
    pivot: Field[str] = param(
        Choice("lateral", "gimbal"), "It swings in one plane, or any way.", default="lateral"
    )
    direction: Field[float] = param(
        Angle(), "The way that it swings, seen from above, from 3 o'clock.", default=0
    )
    carries: Field[str] = param(
        Choice("pen", "paper", "nothing"), "What it moves.", default="nothing"
    )
    carries_at: Field[float | None] = param(
        Auto(PLACE, "its top, if that is above the pivot, or else its last part"),
        "Where the pen's arm or the paper is fixed.",
        default=None,
    )
    arm: Field[float | None] = param(
        Auto(Length(0.01), "none"),
        "From there to the pen. Two pendulums that share the pen each need one.",
        default=None,
    )
    pivot_x: Field[float | None] = param(
        Auto(PLACE, "an arm's length behind the center"),
        "Its pivot's place in the room, seen from above.",
        default=None,
    )
    pivot_y: Field[float | None] = param(
        Auto(PLACE, "as for pivot_x"), "The same, along y.", default=None
    )
    hangs_from: Field[int | None] = param(
        Auto(Whole(1, MAX_PENDULUMS), "a fixed pivot"),
        "The number of an earlier pendulum that carries its pivot.",
        default=None,
    )
    hangs_at: Field[float | None] = param(
        Auto(PLACE, "its lower end"), "Where on that pendulum.", default=None
    )
    half_life: Field[float | None] = param(
        Auto(Seconds(endless=True), "the rig's"),
        "Time for air drag alone to halve its swing.",
        default=None,
        usual=(20, 120),
    )
    angle: Field[float] = param(
        Angle(), "How far its foot starts towards its direction.", default=0, usual=(-15, 15)
    )
    speed: Field[float] = param(SPIN, "How fast that angle grows.", default=0, usual=(-50, 50))
    cross_angle: Field[float | None] = param(
        Auto(Angle(), "0"),
        "How far a gimbal's foot starts to the left of its direction.",
        default=None,
        usual=(-15, 15),
    )
    cross_speed: Field[float | None] = param(
        Auto(SPIN, "0"), "How fast that angle grows.", default=None, usual=(-50, 50)
    )

    noun = "a rig's pendulum"

    @staticmethod
    def needs(values: Mapping[str, object]) -> dict[tuple[str, ...], tuple[bool, str]]:
        """Values that count only beside another: whether that is there, and what it is."""
        return {
            ("cross_angle", "cross_speed"): (values["pivot"] == "gimbal", 'pivot = "gimbal"'),
            ("carries_at",): (values["carries"] != "nothing", 'carries = "pen" or "paper"'),
            ("arm",): (values["carries"] == "pen", 'carries = "pen"'),
            ("hangs_at",): (values["hangs_from"] is not None, "hangs_from"),
            ("pivot_x", "pivot_y"): (values["hangs_from"] is None, "a fixed pivot"),
        }

    def check_values(self) -> None:
        for names, (is_met, need) in self.needs(vars(self)).items():
            for name in (name for name in names if vars(self)[name] and not is_met):
                problem = f"{show(self.to_table()[name])} has no effect without {need}"
                raise GearartError(f"{problem}; give that, or remove it", name)
        if sum(bool(part.slides) for part in self.parts) > 1:
            raise GearartError(
                "has two that slide; set slides on one, and list a stack of weights as one part",
                "parts",
            )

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
        """Where it hangs on another pendulum."""
        assert self.hangs_from
        return pendulums[self.hangs_from - 1].foot if self.hangs_at is None else self.hangs_at

    @property
    def axes(self) -> tuple[tuple[str, str], ...]:
        """The names of the starting angle and speed of each way that it can swing."""
        both = ("angle", "speed"), ("cross_angle", "cross_speed")
        return both if self.pivot == "gimbal" else both[:1]


class Kick(Model):
    """A sharp, level push on a pendulum."""

    pendulum: Field[int] = param(Whole(1, MAX_PENDULUMS), "Its number.", default=1)
    impulse: Field[float] = param(
        Measure(-10_000, 10_000, units.IMPULSE), "Force times time.", usual=(-2, 2)
    )
    time: Field[float] = param(MOMENT, "When, from the start of the motion.", default=0)
    at: Field[float | None] = param(
        Auto(PLACE, "its lower end"), "How far below the pivot.", default=None
    )
    direction: Field[float | None] = param(
        Auto(Angle(), "the pendulum's"), "Seen from above, from 3 o'clock.", default=None
    )

    noun = "a kick"
