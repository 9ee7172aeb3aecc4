"""The spacing and angle of a figure's hatching."""

from collections.abc import Mapping

from gearart.params import Field, Model, Part, param
from gearart.params.values import Angle, Length

_USUAL_ANGLE = 45


class Hatch(Model):
    spacing: Field[float] = param(
        "The distance between its lines, on the paper.", Length(0.01, 1000), usual=(0.3, 4)
    )
    angle: Field[float] = param(
        "Their angle, anticlockwise from the horizontal.",
        Angle(),
        default=_USUAL_ANGLE,
        usual=(0, 180),
    )


class HatchText(Part[Hatch]):
    def __init__(self) -> None:
        super().__init__(Hatch, "SPACING[@ANGLE]", "1mm or 0.8mm@30")

    def read(self, raw: object) -> Hatch:
        return Hatch(spacing=raw) if isinstance(raw, int | float) else super().read(raw)

    def _parse(self, text: str) -> Mapping[str, object]:
        spacing, at, angle = text.partition("@")
        return Hatch(spacing=spacing, angle=angle if at else _USUAL_ANGLE).param_values()

    def write(self, value: Hatch) -> str:
        return "@".join(map(str, value.to_table().values()))
