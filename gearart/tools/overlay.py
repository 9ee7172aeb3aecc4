"""Someone else's drawing, and a picture of one set of lines over another to compare by eye."""

import io
import os
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.errors import GearartError
from gearart.formats.export import encode, suffixes
from gearart.formats.photos import Photo
from gearart.geometry.curve import Points, middle_of, width_of
from gearart.geometry.plot import Backdrop, Layer, Plot
from gearart.params.page import page_around
from .saving.outputs import Outputs

_VIEW_WIDTHS = (100, 400)  # mm; an overlay is scaled into this range
WIDTHS = (0.1, 50_000)  # mm
PICTURED_WIDTH = 150
"""In mm: the size of a drawing in a picture, unless the user gives it."""
_OVER = "#c0002a"
_MARGIN = 10
_SPARE = 1.02  # for a design that runs a little past the lines that it was measured by

Named = tuple[str, Sequence[Points]]


def overlay(under: Named, over: Named, guides: Named = ("", ())) -> Plot:
    """Lines are about the picture's center, in mm with y down."""
    radius = max(float(np.abs(line).max()) for line in (*under[1], *over[1]))
    width = float(np.clip(2 * radius, *_VIEW_WIDTHS))
    side, pen = round(1.1 * width), width / 1000
    scale, middle = width / 2 / radius, complex(side, side) / 2
    inks = (guides, "#bbbbbb", pen), (under, "#7fc8f0", 4 * pen), (over, _OVER, pen)
    layers: list[Layer] = []
    for (name, own), color, thick in inks:
        if lines := tuple(np.resize(z * scale + middle, max(2, len(z))) for z in own):
            layers.append(Layer(name, color, thick, lines, len(layers) + 1))
    return Plot((side, side), tuple(layers), "", 3)


def overlay_on_photo(photo: Photo, name: str, lines: Sequence[Points]) -> Plot:
    """Lines in pixels, over the part of the picture around them. It is paled, for them to show."""
    from PIL import Image

    points, image = np.concatenate(lines), Image.fromarray(photo.pixels)
    spare = 0.08 * width_of(points)
    left, top = (max(0, int(side.min() - spare)) for side in (points.real, points.imag))
    right, bottom = np.minimum(
        image.size, [int(s.max() + spare) + 1 for s in (points.real, points.imag)]
    )
    image = image.crop((left, top, right, bottom))
    image = Image.blend(image, Image.new("RGB", image.size, "white"), 0.5)
    image.save(file := io.BytesIO(), "JPEG", quality=85)
    scale = PICTURED_WIDTH / max(image.size)
    placed = tuple((line - complex(left - 0.5, top - 0.5)) * scale for line in lines)
    page = round(image.width * scale, 3), round(image.height * scale, 3)
    layer = Layer(name, _OVER, PICTURED_WIDTH / 1000, placed, 1)
    return Plot(page, (layer,), "", 3, backdrop=Backdrop(file.getvalue(), image.size))


def save_overlay(path: str | os.PathLike[str], plot: Plot, overwrite: bool) -> None:
    Outputs(overwrite, "overlay").save(path, suffixes("picture"), partial(encode, plot))


class Original:
    def __init__(self, lines: Sequence[Points], width: float | None = None) -> None:
        """`lines` are in mm with y down. A `width` scales their longer side to it."""
        points = np.concatenate(lines)
        own = width_of(points)
        if not own:
            raise GearartError("is a single dot; give lines", "source")
        if not width and not WIDTHS[0] <= own <= WIDTHS[1]:
            raise GearartError(
                f"is {own:.3g} mm wide; scale it to between {WIDTHS[0]} mm and "
                f"{WIDTHS[1] // 1000} m",
                "source",
            )
        self.width = width or own
        middle = middle_of(points)
        self.lines: list[Points] = [(line - middle).conj() * (self.width / own) for line in lines]
        """About the middle of their box, with y up, as machines are."""

    def overlay(self, name: str, lines: Iterable[Points]) -> Plot:
        under, over = ([line.conj() for line in own] for own in (self.lines, lines))
        return overlay(("original", under), (name, over))


def design_on_page(figures: Sequence[Figure], lines: Sequence[Points]) -> Design:
    """A design of the figures, on a page that holds their `lines`."""
    points = np.concatenate(lines)
    across, down = (2 * _SPARE * float(np.abs(side).max()) for side in (points.real, points.imag))
    width, height = page_around(across, down, _MARGIN)
    page = min(width, height), max(width, height)
    return Design(figures, page=page, landscape=width > height, margin=_MARGIN)
