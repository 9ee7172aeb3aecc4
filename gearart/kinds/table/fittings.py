"""What a table is fitted with. Places are from the board's center, and z is up."""

from gearart.errors import GearartError
from gearart.kinds.simulated.base import ANGULAR_SPEED, COORDINATE
from gearart.params import SLIGHTLY, Field, Model, Omitted, Part, param, units
from gearart.params.values import Angle, Choice, Mass, Measure, Real

AXES = ("x", "y", "z", "roll", "pitch", "yaw")
_STIFFNESS, _DAMPING = Measure(0, 10**9, units.STIFFNESS), Measure(0, 10**6, units.DAMPING)
_START = Omitted("the preset's, or 0; z, roll and pitch hang from the rest")
_ZERO = Omitted("the preset's, or 0")


class Slide(Model):
    """One of a table's three ways to move along a line."""

    start: Field[float | None] = param(
        "How far from rest it is let go.", COORDINATE, default=_START, usual=(-80, 80)
    )
    speed: Field[float | None] = param(
        "Its speed at the start.",
        Measure(-100_000, 100_000, units.SPEED),
        default=_ZERO,
        usual=(-200, 200),
    )
    stiffness: Field[float | None] = param(
        "Stiffness of an ideal spring on this axis.",
        _STIFFNESS,
        default=_ZERO,
        usual=(10, 500),
        vary_by=SLIGHTLY,
    )
    damping: Field[float | None] = param(
        "Drag of an ideal damper on this axis.", _DAMPING, default=_ZERO, usual=(0, 0.3)
    )

    noun = "an axis"


class Turn(Model):
    """One of a table's three ways to turn."""

    start: Field[float | None] = param(
        "How far from rest it is let go.", Angle(), default=_START, usual=(-20, 20)
    )
    speed: Field[float | None] = param(
        "Its speed at the start.", ANGULAR_SPEED, default=_ZERO, usual=(-50, 50)
    )
    stiffness: Field[float | None] = param(
        "Stiffness of an ideal spring on this axis.",
        Measure(0, 10**9, units.TURN_STIFFNESS),
        default=_ZERO,
    )
    damping: Field[float | None] = param(
        "Drag of an ideal damper on this axis.",
        Measure(0, 10**6, units.TURN_DAMPING),
        default=_ZERO,
    )

    noun = "an axis"


class Axis(Part[Slide | Turn]):
    """A Slide or a Turn. One that is left out has no values."""

    def read(self, raw: object) -> Slide | Turn:
        return super().read({} if raw is None or raw == "auto" else raw)


class Support(Model):
    """A cord or spring from the board to a fixed anchor, cut so that the board lies level."""

    type: Field[str] = param(
        "A cord goes slack, and a spring can push.", Choice("cord", "spring"), default="cord"
    )
    x: Field[float] = param("Where it holds the board.", COORDINATE, default=0)
    y: Field[float] = param("The same, along y.", COORDINATE, default=0)
    height: Field[float] = param(
        "How far its anchor is above the board.", COORDINATE, usual=(500, 2000), vary_by=SLIGHTLY
    )
    anchor_x: Field[float | None] = param(
        "Where its anchor is.", COORDINATE, default=Omitted("straight above")
    )
    anchor_y: Field[float | None] = param(
        "The same, along y.", COORDINATE, default=Omitted("straight above")
    )
    stiffness: Field[float | None] = param(
        "Force for each meter of stretch. A spring must state it.",
        Measure(0.001, 10**9, units.STIFFNESS),
        default=Omitted("a cord stretches 2% under an even share"),
    )
    damping: Field[float | None] = param(
        "Force for each meter a second of stretch.",
        _DAMPING,
        default=Omitted("a fifth of critical in a cord, and none in a spring"),
    )

    noun = "a support"

    def check_values(self) -> None:
        if self.type == "spring" and self.stiffness is None:
            raise GearartError("is missing; give the spring's, as in 200N/m", "stiffness")
        if sum(side**2 for side in self.to_anchor) < 1e-10:
            problem = f"{self.height:g} mm leaves the {self.type} no length"
            raise GearartError(f"{problem}; raise or move its anchor", "height")

    def changes_with(self, name: str, value: object) -> dict[str, object]:
        needs_one = (name, value) == ("type", "spring") and self.stiffness is None
        return {"stiffness": "200N/m"} if needs_one else {}

    @property
    def anchor(self) -> tuple[float, float, float]:
        """Its anchor's place, in meters."""
        x = self.x if self.anchor_x is None else self.anchor_x
        y = self.y if self.anchor_y is None else self.anchor_y
        return x / 1000, y / 1000, self.height / 1000

    @property
    def to_anchor(self) -> tuple[float, float, float]:
        x, y, z = self.anchor
        return x - self.x / 1000, y - self.y / 1000, z


class Weight(Model):
    """A point mass on the board. Moving weights apart slows its twist."""

    mass: Field[float] = param("Its mass.", Mass())
    x: Field[float] = param(
        "Where it lies.", COORDINATE, default=0, usual=(-400, 400), vary_by=SLIGHTLY
    )
    y: Field[float] = param(
        "The same, along y.", COORDINATE, default=0, usual=(-400, 400), vary_by=SLIGHTLY
    )

    noun = "a weight"


class Force(Model):
    """A push on the board, of amplitude times cos(2 pi frequency t + phase)."""

    along: Field[str] = param("Its direction in the room.", Choice(*AXES[:3]), default="x")
    amplitude: Field[float] = param(
        "At its peak.", Measure(-100_000, 100_000, units.FORCE), usual=(0, 2)
    )
    frequency: Field[float] = param(
        "Pushes a second.", Real(0, 10_000, units.FREQUENCY), usual=(0.2, 3), vary_by=SLIGHTLY
    )
    phase: Field[float] = param("At the start.", Angle(), default=0, usual=(-180, 180))
    x: Field[float] = param(
        "Where it acts. Off center, it turns the board too.", COORDINATE, default=0
    )
    y: Field[float] = param("The same, along y.", COORDINATE, default=0)

    noun = "a force"
