"""A chain of turning arms."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Self

from gearart.errors import GearartError, show
from gearart.geometry.curve import Curve, checked_turns, turned
from gearart.geometry.rotor_sum import Rotor, merged, moving_speeds, rotor_path, sum_closure
from gearart.kinds.protocol import Machine, in_module
from gearart.params import ExactField, Field, Model, Omitted, OptionalListField, Part, param
from gearart.params.values import Angle, Exact, Length, Several

MAX_ARMS = 2000
_USUAL_ARMS = ("46mm@1", "14mm@-7", "18mm@161", "10mm@153")


class Arm(Model):
    """One arm of a rotor chain."""

    length: Field[float] = param("From pivot to tip.", Length(0), usual=(0, 80), kw_only=False)
    speed: ExactField[Fraction] = param(
        "Turns in the fixed frame per unit of time, anticlockwise.",
        Exact(-1_000_000, 1_000_000),
        usual=(-30, 30),
        kw_only=False,
        step=1,
    )
    phase: Field[float] = param(
        "Its direction at the start, from 3 o'clock.",
        Angle(),
        default=0,
        usual=(-180, 180),
        kw_only=False,
    )

    def next_item(self, items: Sequence[Self]) -> object:
        """A step in speed that the arms already take keeps their symmetry."""
        step = items[1].speed - items[0].speed if items[1:] else -5 * self.speed
        return Arm(float(f"{self.length / 3:.2g}"), self.speed + (step or 1))


class _ArmText(Part[Arm]):
    def _parse(self, text: str) -> Mapping[str, object]:
        pieces = text.split("@")
        if any("," in piece for piece in pieces[1:-1]):
            raise GearartError(
                f"{show(text)} looks like several arms; give each its own --arm or list item, "
                "and write a speed's decimals with a point"
            )
        if len(pieces) not in (2, 3):
            self.refuse(text, "is not an arm")
        return dict(zip(Arm.params, pieces, strict=False))

    def write(self, value: Arm) -> str:
        return "@".join(map(str, value.to_table().values()))


class Rotors(Machine):
    """A chain of arms, each turning at its own exact speed on the tip of the last.

    Speeds may be decimals or tooth ratios such as -96/36. The pen is on the last tip.
    """

    kind = "rotors"

    arms: OptionalListField[Arm] = param(
        "The arms, from the center outwards.",
        Several(_ArmText(Arm, "LENGTH@SPEED[@PHASE]", "22mm@-7/3"), 1, MAX_ARMS, repeated=True),
        default=Omitted("four arms that fill the page"),
        flag="arm",
    )

    too_long_hint = "use slower speeds or simpler fractions (1/3, not 0.3333)"
    reversible = True

    faults = in_module("rules")
    check_notes = in_module("rules")
    scene = in_module("scene")
    propose = in_module("explore")
    vary = in_module("explore")

    @property
    def has_size(self) -> bool:
        return self.arms is not None

    def resolve(self, pen_width: float) -> Self:
        return self.replace(arms=self.arms or _USUAL_ARMS)

    def to_table(self) -> dict[str, object]:
        # In a file, a key is its option's name.
        return {self.params[name].flag: value for name, value in super().to_table().items()}

    def short_label(self) -> str:
        arms = self.arms or ()
        return f"{len(arms)} arms" if len(arms) > 5 else " ".join(str(a.speed) for a in arms)

    def build_curves(self) -> tuple[Curve, ...]:
        rotors = merged(Rotor(arm.length * turned(arm.phase), arm.speed) for arm in self.arms or ())
        period, symmetry = sum_closure(rotors)
        turns = [abs(speed) * period for speed in moving_speeds(rotors)] or [Fraction(0)]
        fastest = checked_turns(max(turns), "arms", self.too_long_hint)
        path, span = rotor_path(rotors), (0.0, float(period))
        return (Curve(path, span, fastest, closed=True, laps=turns[0], symmetry=symmetry),)
