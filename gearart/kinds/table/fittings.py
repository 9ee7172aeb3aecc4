"""What a table is fitted with. Places are from the board's center, and z is up."""

from gearart.errors import GearartError
from gearart.kinds.simulated.base import PLACE, SPIN
from gearart.params import Field, Model, Part, param, units
from gearart.params.values import Angle, Auto, Choice, Mass, Measure, Real

AXES = ("x", "y", "z", "roll", "pitch", "yaw")
_STIFFNESS, _DAMPING = Measure(0, 10**9, units.STIFFNESS), Measure(0, 10**6, units.DAMPING)
_START = "the preset's, or 0; z, roll and pitch hang from the rest"
_NONE = "the preset's, or 0"


class Slide(Model):
    """One of a table's three ways to move along a line."""

    start: Field[float | None] = param(
        Auto(PLACE, _START), "How far from rest it is let go.", default=None, usual=(-80, 80)
    )
    speed: Field[float | None] = param(
        Auto(Measure(-100_000, 100_000, units.SPEED), _NONE),
        "Its speed at the start.",
        default=None,
        usual=(-200, 200),
    )
    stiffness: Field[float | None] = param(
        Auto(_STIFFNESS, _NONE),
        "Stiffness of an ideal spring on this axis.",
        default=None,
        usual=(10, 500),
    )
    damping: Field[float | None] = param(
        Auto(_DAMPING, _NONE), "Drag of an ideal damper on this axis.", default=None, usual=(0, 0.3)
    )

    noun = "an axis"
    delicate = ("stiffness",)


class Turn(Model):
    """One of a table's three ways to turn."""

    start: Field[float | None] = param(
        Auto(Angle(), _START), "How far from rest it is let go.", default=None, usual=(-20, 20)
    )
    speed: Field[float | None] = param(
        Auto(SPIN, _NONE), "Its speed at the start.", default=None, usual=(-50, 50)
    )
    stiffness: Field[float | None] = param(
        Auto(Measure(0, 10**9, units.TURN_STIFFNESS), _NONE),
        "Stiffness of an ideal spring on this axis.",
        default=None,
    )
    damping: Field[float | None] = param(
        Auto(Measure(0, 10**6, units.TURN_DAMPING), _NONE),
        "Drag of an ideal damper on this axis.",
        default=None,
    )

    noun = "an axis"


class Axis(Part[Slide | Turn]):
    """Left out, it is one that states nothing."""

    def read(self, raw: object) -> Slide | Turn:
        return super().read({} if raw is None or raw == "auto" else raw)


class Support(Model):
    """A cord or spring from the board to a fixed anchor, cut so that the board lies level."""

    type: Field[str] = param(
        Choice("cord", "spring"), "A cord goes slack, and a spring can push.", default="cord"
    )
    x: Field[float] = param(PLACE, "Where it holds the board.", default=0)
    y: Field[float] = param(PLACE, "The same, along y.", default=0)
    height: Field[float] = param(PLACE, "How far its anchor is above the board.", usual=(500, 2000))
    anchor_x: Field[float | None] = param(
        Auto(PLACE, "straight above"), "Where its anchor is.", default=None
    )
    anchor_y: Field[float | None] = param(
        Auto(PLACE, "straight above"), "The same, along y.", default=None
    )
    stiffness: Field[float | None] = param(
        Auto(Measure(0.001, 10**9, units.STIFFNESS), "a cord stretches 2% under an even share"),
        "Force for each meter of stretch. A spring must state it.",
        default=None,
    )
    damping: Field[float | None] = param(
        Auto(_DAMPING, "a fifth of critical in a cord, and none in a spring"),
        "Force for each meter a second of stretch.",
        default=None,
    )

    noun = "a support"
    delicate = ("height",)

    def check_values(self) -> None:
        if self.type == "spring" and self.stiffness is None:
            raise GearartError("is missing; give the spring's, as in 200N/m", "stiffness")
        if sum(side**2 for side in self.to_anchor) < 1e-10:
            problem = f"{self.height:g} mm leaves the {self.type} no length"
            raise GearartError(f"{problem}; raise or move its anchor", "height")

    @property
    def anchor(self) -> tuple[float, float, float]:
        """In meters."""
        x = self.x if self.anchor_x is None else self.anchor_x
        y = self.y if self.anchor_y is None else self.anchor_y
        return x / 1000, y / 1000, self.height / 1000

    @property
    def to_anchor(self) -> tuple[float, float, float]:
        x, y, z = self.anchor
        return x - self.x / 1000, y - self.y / 1000, z


class Weight(Model):
    """A point mass on the board. Moving weights apart slows its twist."""

    mass: Field[float] = param(Mass(), "Its mass.")
    x: Field[float] = param(PLACE, "Where it lies.", default=0, usual=(-400, 400))
    y: Field[float] = param(PLACE, "The same, along y.", default=0, usual=(-400, 400))

    noun = "a weight"
    delicate = ("x", "y")


class Force(Model):
    """A push on the board, of amplitude times cos(2 pi frequency t + phase)."""

    along: Field[str] = param(Choice(*AXES[:3]), "Its direction in the room.", default="x")
    amplitude: Field[float] = param(
        Measure(-100_000, 100_000, units.FORCE), "At its peak.", usual=(0, 2)
    )
    frequency: Field[float] = param(
        Real(0, 10_000, units.FREQUENCY), "Pushes a second.", usual=(0.2, 3)
    )
    phase: Field[float] = param(Angle(), "At the start.", default=0, usual=(-180, 180))
    x: Field[float] = param(PLACE, "Where it acts. Off center, it turns the board too.", default=0)
    y: Field[float] = param(PLACE, "The same, along y.", default=0)

    noun = "a force"
    delicate = ("frequency",)
