"""What a user can tell `identify` about a drawing."""

from gearart.errors import GearartError
from gearart.kinds.geared.base import Pairs
from gearart.kinds.geared.declarations import KitField
from gearart.kinds.nested.machine import Nested
from gearart.mechanics.gears.contents import MAX_TEETH
from gearart.mechanics.gears.kit import SHIPPED, KitValue
from gearart.params import Field, Model, Omitted, OptionalListField, Param, param
from gearart.params.values import Length, Whole
from gearart.tools.overlay import WIDTHS
from gearart.tools.symmetry import PHOTO_TOLERANCE, Tolerance
from .recognition import TOLERANCE


class IdentifyOptions(Model):
    kit: KitField = param(
        f"Answer with the parts and the nearest hole of {', '.join(SHIPPED)} or a kit file.",
        KitValue(),
        default=Omitted("any gears"),
    )
    width: Field[float | None] = param(
        "The drawing's real size: the greatest distance across it, from tip to tip.",
        Length(*WIDTHS),
        default=Omitted("an SVG's own; for a picture, the kit's"),
    )
    ring: Field[int | None] = param(
        "The fixed ring's teeth, if you know them.", Whole(1, MAX_TEETH), default=Omitted("any")
    )
    wheel: Field[int | None] = param(
        "The teeth of the pen's wheel, if you know them.",
        Whole(1, MAX_TEETH),
        default=Omitted("any"),
    )
    train: OptionalListField[tuple[int, int]] = param(
        "The teeth of one pair or two, if you know them, as in 120:96,40:32.",
        Nested.params["train"].value,
        default=Omitted("any"),
    )
    tolerance: Param[tuple[float, float] | None, float | str | None] = param(
        "How far a point may be from the gears' curve: a length, or a share of the width.",
        Tolerance(),
        default=Omitted(
            f"{TOLERANCE:.1%}, or as the jitter needs; {PHOTO_TOLERANCE:.1%} in a picture"
        ),
    )

    noun = "identify"

    def check_values(self) -> None:
        if self.train and len(self.train) > 2:
            problem = f"has {len(self.train)} pairs, and identify finds at most 2"
            raise GearartError(f"{problem}; give fewer", "train")
        if self.train and (self.ring or self.wheel):
            field = "ring" if self.ring else "wheel"
            raise GearartError(f"{vars(self)[field]} and --train both give teeth; give one", field)

    @property
    def given_teeth(self) -> str:
        """As options, or nothing."""
        values = {name: self.to_table().get(name) for name in ("ring", "wheel", "train")}
        return " ".join(f"--{name} {value}" for name, value in values.items() if value)

    def allows(self, pairs: Pairs) -> bool:
        given = (self.ring, pairs[0][0]), (self.wheel, pairs[-1][1]), (self.train, pairs)
        return all(wanted in (None, own) for wanted, own in given)
