"""The moves that read a picture. `geometry.relief` and `geometry.tone` have the mathematics."""

from __future__ import annotations

import copy
import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Self

from gearart.errors import GearartError, show
from gearart.formats.pictures import Picture, PictureValue
from gearart.geometry.curve import Curve
from gearart.geometry.extent import Extent
from gearart.geometry.fields import box_of
from gearart.kinds.protocol import USUAL_PEN_WIDTH
from gearart.params import Field, Param, param
from gearart.params.compound import Slot
from gearart.params.units import as_typed
from gearart.params.values import FileUse, Flag, Length
from .moves import Curves, Move

_RELIEF = re.compile(r"(.*?)[:\uff1a]([^:\uff1a]{1,100}?)(?:[:\uff1a]([^\d:]*))?", re.DOTALL)
_USUAL_SIZE = 190  # mm; of a figure that fills a page


class _WithPicture(Move):
    picture: Param[Picture, object]
    is_fine: ClassVar[bool]
    needs_pen_width = True

    @abstractmethod
    def _pixel(self, curves: Curves, box: Extent, pen_width: float) -> float:
        """The finest detail that the lines can show."""

    def resolve(self, pen_width: float, before: Callable[[], Curves]) -> Self:
        box = box_of(curves := before())
        pixel = self._pixel(curves, box, pen_width)
        return self.replace(picture=self.picture.reduced_for(box.size, pixel, self.is_fine))

    def parts(self) -> dict[str, Slot]:
        return {name: slot for name, slot in super().parts().items() if name != "picture"}


class Relief(_WithPicture):
    """Lifts the line by a picture's brightness."""

    after_file = ":3mm"
    word, form, is_fine = "relief", "relief:IMAGE:HEIGHT[:hide]", True
    picture: Param[Picture, object] = param("White is high.", PictureValue(0, is_fine))
    height: Field[float] = param("How far white lifts the line.", Length(-10_000), usual=(0, 20))
    hide: Field[bool] = param("Hide what lies behind a crest.", Flag(), default=False, rare=True)

    has_size = True

    @classmethod
    def split(cls, given: object) -> Sequence[object]:
        """From the right, as a file's name may hold a colon."""
        if not isinstance(given, str):
            values = super().split(given)
            return [*values, False] if len(values) == 2 else values
        if not (parts := _RELIEF.fullmatch(given)):
            return [given]
        if parts[3] and as_typed(parts[3]) != "hide":
            raise GearartError(f"{show(parts[3])} is unknown; write {cls.form}")
        return [parts[1], parts[2], bool(parts[3])]

    def apply(self, curves: Curves) -> Iterator[Curve]:
        from gearart.geometry.relief import relief

        return relief(curves, self.picture.brightness, self.height, self.hide)

    def rough(self, curves: Curves) -> Iterator[Curve]:
        from gearart.geometry.relief import rough_relief

        return rough_relief(curves, self.picture.brightness, self.height)

    def _pixel(self, curves: Curves, box: Extent, pen_width: float) -> float:
        return pen_width

    def file_use(self) -> FileUse | None:
        use = super().file_use()
        return use and use._replace(form=self._text("{}"))

    def _text(self, picture: str) -> str:
        height = self.params["height"].value.write(self.height)
        return f"relief:{picture}:{height}{':hide' * self.hide}"

    def written(self) -> object:
        return self._text(self.picture.text)

    def __str__(self) -> str:
        return self._text("picture")

    def on_a_table(self) -> str:
        lift = ", and lifts it behind each crest" if self.hide else ""
        return (
            "a medal-ruling machine, whose tracer rides over a relief of the picture and pushes "
            f"the pen by up to {abs(self.height):g} mm{lift}"
        )


class Tone(_WithPicture):
    """Makes the line tremble where a picture is dark."""

    word, form, is_fine = "tone", "tone:IMAGE", False
    picture: Param[Picture, object] = param("Dark takes more ink.", PictureValue(1, is_fine))

    def param_values(self) -> dict[str, Any]:
        return super().param_values() | {"pen_width": vars(self).get("pen_width")}

    def stated_values(self) -> dict[str, Any]:
        return {"picture": self.picture}

    def for_pen(self, width: float) -> Self:
        fitted = copy.copy(self)
        vars(fitted)["pen_width"] = width
        return fitted

    def apply(self, curves: Curves) -> Iterator[Curve]:
        """Off the page, it is for the usual pen, and for a figure no larger than a usual page."""
        from gearart.geometry.tone import tone

        width = vars(self).get("pen_width")
        width = width or USUAL_PEN_WIDTH * max(1, max(box_of(curves).size) / _USUAL_SIZE)
        return tone(curves, self.picture.brightness, width)

    def rough(self, curves: Curves) -> Iterator[Curve]:
        return iter(curves)

    def _pixel(self, curves: Curves, box: Extent, pen_width: float) -> float:
        from gearart.geometry.tone import pixel_for

        return pixel_for(curves, box, pen_width)

    def __str__(self) -> str:
        return "tone:picture"

    def on_a_table(self) -> str:
        return "a motor that shakes the pen across its line, harder where the picture is darker"
