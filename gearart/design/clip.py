"""A clip: a closed shape, and which side of it to keep."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError, show
from gearart.formats.shape_text import ShapeValue
from gearart.formats.shapes import Margin, Shape
from gearart.params.compound import Compound, FileValue, Slot

_OUTSIDE = "outside:"


class Window(NamedTuple):
    """A clip on the page, in mm from its center with y up."""

    region: BaseGeometry
    keeps_inside: bool


class Clip(str):
    """The text of a clip, as in `circle:12cm`, together with what it means."""

    keeps_inside: bool
    shape: Shape

    @classmethod
    def of(cls, shape: Shape, keeps_inside: bool) -> "Clip":
        shape.region(1)  # an open shape has none
        clip = cls(shape if keeps_inside else f"{_OUTSIDE}{shape}")
        vars(clip).update(keeps_inside=keeps_inside, shape=shape)
        return clip

    @property
    def is_margin(self) -> bool:
        """Whether it takes its size from the page, and so does not move or scale."""
        return isinstance(self.shape, Margin)

    @property
    def label(self) -> str:
        return self if len(self) <= 200 else self.removesuffix(str(self.shape)) + self.shape.label

    def window(self, center: complex, zoom: float, tolerance: float) -> Window:
        """A clip other than the margin, about `center`, with both then scaled by `zoom`."""
        shift = np.array([center.real, center.imag])
        region = self.shape.region(tolerance / zoom)
        return Window(shapely.transform(region, lambda xy: (xy + shift) * zoom), self.keeps_inside)


class ClipValue(FileValue[Clip], Compound[Clip]):
    metavar = "SHAPE"
    expects = f"a closed shape, as in circle:12cm; {_OUTSIDE} before it keeps the rest"
    files = ShapeValue.files

    def read_in(self, folder: Path, raw: object) -> Clip:
        if isinstance(raw, Clip):
            return raw
        is_outside = isinstance(raw, str) and raw.strip().lower().startswith(_OUTSIDE)
        shape = ShapeValue().read_in(folder, str(raw).partition(":")[2] if is_outside else raw)
        return Clip.of(shape, not is_outside)

    def short_text(self, value: Clip) -> str:
        return value.label

    def parts(self, value: Clip) -> Mapping[str, Slot]:
        return value.shape.parts()

    def with_part(self, value: Clip, name: str, new: object) -> Clip:
        return Clip.of(value.shape.with_part(name, new), value.keeps_inside)


def nothing_left(clips: Iterable[Clip | None]) -> GearartError:
    problem = f"{show(next((clip.label for clip in clips if clip), 'hide'))} leaves nothing to draw"
    return GearartError(f"{problem}; give a shape that the line crosses", "clip")
