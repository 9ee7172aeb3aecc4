"""Gray pictures that a design keeps: from users' files and arrays, to text and back.

The text is a data URI of a gray PNG with 8 or 16 bits, which holds nothing but its pixels.
"""

from __future__ import annotations

import base64
import binascii
import hashlib
import io
import math
import os
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError
from gearart.params.compound import FileValue
from gearart.params.text_files import PICTURE
from gearart.params.values import FileUse
from .image_files import EXPECTED, SUFFIXES, deep_brightness, from_array, upright
from .input_files import errors_naming, open_input

if TYPE_CHECKING:
    from PIL.Image import Image

KEPT_PIXELS = 4_000_000
"""A larger picture is reduced to this as it is read."""
_SLACK = 1.3  # times the pixels needed along a side, before any are dropped


class Picture:
    """Read-only gray levels, in rows from the top, which compare by value."""

    def __init__(self, levels: NDArray[Any]) -> None:
        """Of 8 or 16 bits."""
        self.levels: NDArray[Any] = np.array(levels, order="C")
        self.levels.flags.writeable = False
        self._key = levels.shape, hashlib.sha256(self.levels.data).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<picture of {self.levels.shape[1]} x {self.levels.shape[0]} pixels>"

    @property
    def brightness(self) -> NDArray[np.float32]:
        """From 0 for black to 1 for white."""
        return self.levels.astype(np.float32) / np.float32(np.iinfo(self.levels.dtype).max)

    @cached_property
    def text(self) -> str:
        from PIL import Image

        Image.fromarray(self.levels).save(file := io.BytesIO(), "PNG")
        return PICTURE + base64.b64encode(file.getvalue()).decode()

    def reduced_for(self, size: tuple[float, float], pixel: float, is_fine: bool) -> Picture:
        """Only what covers a box of this size, in pixels of about `pixel`. Doing it again changes
        nothing. `is_fine` keeps the steps between 8-bit levels that averaging gives."""
        rows, columns = self.levels.shape
        own = max(size[0] / columns, size[1] / rows)
        left, top = (
            max(0, int((n - side / own) / 2) - 1)
            for n, side in zip((columns, rows), size, strict=True)
        )
        left, top = (spare if spare > 1 else 0 for spare in (left, top))
        cropped = (
            Picture(self.levels[top : rows - top, left : columns - left]) if left or top else self
        )
        if _SLACK * own >= pixel or max(cropped.levels.shape) <= 8:
            return cropped
        return _quantized(_resized(cropped.brightness, own / pixel), is_fine)


def _resized(brightness: NDArray[np.float32], factor: float) -> NDArray[np.float32]:
    from PIL import Image

    rows, columns = (max(1, int(factor * side)) for side in brightness.shape)
    return np.asarray(Image.fromarray(brightness).resize((columns, rows), Image.Resampling.HAMMING))


def _quantized(brightness: NDArray[np.float32], is_fine: bool) -> Picture:
    kind: Any = np.uint16 if is_fine else np.uint8
    return Picture(np.rint(brightness.clip(0, 1) * np.iinfo(kind).max).astype(kind))


class PictureValue(FileValue[Picture]):
    """`ground` is the brightness behind what is transparent."""

    metavar = "IMAGE"
    expects = f"{EXPECTED}; in Python, also a Pillow image or an array"
    files = FileUse("picture", SUFFIXES)

    def __init__(self, ground: int, is_fine: bool) -> None:
        self._ground, self.is_fine = ground, is_fine

    def read_in(self, folder: Path, raw: object) -> Picture:
        if isinstance(raw, Picture):
            return raw
        from PIL import Image

        if isinstance(raw, Image.Image):
            return self._decoded(raw)
        if isinstance(raw, bytes):
            return self._decoded(io.BytesIO(raw))
        if isinstance(raw, np.ndarray):
            return self._decoded(from_array(raw))
        if not isinstance(raw, str | os.PathLike) or not (text := str(raw).strip()):
            self.refuse(raw, "is not a picture")
        if text.startswith("data:"):
            try:
                data = base64.b64decode(text.partition("base64,")[2])
            except (binascii.Error, ValueError):
                raise GearartError("the picture in it is damaged; give its file again") from None
            return self._decoded(io.BytesIO(data))
        with errors_naming(folder / text, EXPECTED), open_input(folder / text) as file:
            return self._decoded(file)

    def _decoded(self, source: Image | IO[bytes]) -> Picture:
        with upright(source) as image:
            return self._gray(image, min(1, math.sqrt(KEPT_PIXELS / math.prod(image.size))))

    def _gray(self, image: Image, factor: float) -> Picture:
        from PIL import Image

        if image.mode.startswith(("I", "F")):
            brightness = deep_brightness(image, self._ground)
            return _quantized(
                _resized(brightness, factor) if factor < 1 else brightness, self.is_fine
            )
        if image.has_transparency_data:
            seen = image.convert("RGBA")
            image = Image.new("L", seen.size, 255 * self._ground)
            image.paste(seen.convert("L"), mask=seen.getchannel("A"))
        image = image.getchannel("L") if image.mode == "LAB" else image.convert("L")
        if factor == 1:
            return Picture(np.asarray(image))
        whole = image.reduce(int(1 / factor))
        return _quantized(
            _resized(Picture(np.asarray(whole)).brightness, factor * image.width / whole.width),
            self.is_fine,
        )

    def write(self, value: Picture) -> str:
        return value.text

    def short_text(self, value: Picture) -> str:
        return "picture"
