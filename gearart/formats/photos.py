"""A color picture of a drawing: its pixels, and nothing of its metadata."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError
from .image_files import deep_brightness, upright

if TYPE_CHECKING:
    from PIL.Image import Image

_START = (
    rb"(?s)\x89PNG|GIF8|\xff\xd8\xff|RIFF....WEBP|II\*\0|MM\0\*|BM....\0|....ftyp(hei|m[is]f1|avif)"
)
FEWEST_PIXELS = 32
_LIGHT = 200  # of 255
_SIDES = 900, 2400
"""The longer side is brought into this range: lines need a few pixels, and more only cost time."""


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: NDArray[np.uint8]
    """Rows from the top, of red, green and blue."""


def starts_like_picture(data: bytes) -> bool:
    return bool(re.match(_START, data))


def read_photo(source: Image | IO[bytes]) -> Photo:
    from PIL import Image

    with upright(source) as image:
        if min(image.size) < FEWEST_PIXELS:
            problem = f"the picture has {image.width} x {image.height} pixels"
            raise GearartError(f"{problem}; give one with at least {FEWEST_PIXELS} on each side")
        zoom = float(np.clip(max(image.size), *_SIDES)) / max(image.size)
        size = max(1, round(zoom * image.width)), max(1, round(zoom * image.height))
        image = _in_color(image).resize(size, Image.Resampling.BICUBIC, reducing_gap=3)
        return Photo(np.asarray(image))


def _in_color(image: Image) -> Image:
    """What is transparent becomes paper that the lines show on."""
    from PIL import Image, ImageStat

    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(np.rint(255 * deep_brightness(image, 1)).astype(np.uint8))
    elif image.has_transparency_data:
        seen = image.convert("RGBA")
        gray = ImageStat.Stat(seen.convert("L"), seen.getchannel("A")).mean[0]
        is_light = gray > _LIGHT and ImageStat.Stat(seen.getchannel("A")).mean[0] < 128
        image = Image.new("RGB", image.size, "black" if is_light else "white")
        image.paste(seen, mask=seen)
    return image if image.mode == "RGB" else image.convert("RGB")
