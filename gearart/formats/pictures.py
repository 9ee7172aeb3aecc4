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
import warnings
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError, LimitError, show
from gearart.params.compound import FileValue, so_far
from gearart.params.text_files import PICTURE
from .input_files import errors_naming, open_input

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 80_000_000
MAX_DESIGN_PIXELS = 400_000_000
"""Of all the pictures that one design opens."""
KEPT_PIXELS = 4_000_000
"""A larger picture is reduced to this as it is read."""
_FORMATS = "PNG", "JPEG", "TIFF", "WEBP", "AVIF", "BMP", "GIF", "PPM"
_EXPECTED = "a PNG, JPEG, TIFF, WebP, BMP or GIF picture"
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
    expects = f"{_EXPECTED}; in Python, also a Pillow image or an array"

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
            return self._decoded(_from_array(raw))
        if not isinstance(raw, str | os.PathLike) or not (text := str(raw).strip()):
            self.refuse(raw, "is not a picture")
        if text.startswith("data:"):
            try:
                data = base64.b64decode(text.partition("base64,")[2])
            except (binascii.Error, ValueError):
                raise GearartError("the picture in it is damaged; give its file again") from None
            return self._decoded(io.BytesIO(data))
        with errors_naming(folder / text, _EXPECTED), open_input(folder / text) as file:
            return self._decoded(file)

    def _decoded(self, source: Image | IO[bytes]) -> Picture:
        from PIL import Image, ImageOps, UnidentifiedImageError

        try:
            # Pillow warns of damaged metadata, none of which is kept, and of size.
            with warnings.catch_warnings(action="ignore"):
                if not isinstance(source, Image.Image):
                    known = Image.registered_extensions().values()
                    source = Image.open(
                        source, formats=[name for name in _FORMATS if name in known]
                    )
                _check_size(*source.size)
                image = ImageOps.exif_transpose(source) or source
                factor = min(1, math.sqrt(KEPT_PIXELS / math.prod(image.size)))
                return self._gray(image, factor)
        except Image.DecompressionBombError:
            raise _too_large("far more") from None
        except UnidentifiedImageError:
            raise GearartError(f"that is no picture that can be read; give {_EXPECTED}") from None
        except GearartError:
            raise
        except Exception as error:  # Pillow's decoders raise many types
            raise GearartError(f"the picture is damaged ({error}); save it again") from None

    def _gray(self, image: Image, factor: float) -> Picture:
        from PIL import Image

        if image.mode.startswith(("I", "F")):
            brightness = _deep_brightness(image, self._ground)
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


def _deep_brightness(image: Image, ground: int) -> NDArray[np.float32]:
    """Whole numbers run to 65,535 and floats to 1. Past that, as heights are, they are scaled."""
    values = np.array(image, dtype=np.float32)
    is_clear = ~np.isfinite(values) | (values == image.info.get("transparency", np.nan))
    low, high = 0.0, 1.0 if image.mode == "F" else 65_535.0
    if not np.isfinite(values).any():
        raise GearartError("the picture has no finite values; give one that shows something")
    shown = values[~is_clear]
    if image.mode == "I" and shown.max(initial=0) <= 255:  # 8 bits, stored in 32
        high = 255.0
    if len(shown) and (shown.min() < low or shown.max() > high):
        low, high = float(shown.min()), float(shown.max())
    values -= low
    values /= high - low or 1
    values[is_clear] = ground
    return values


def _from_array(array: NDArray[Any]) -> Image:
    from PIL import Image

    is_color = array.ndim == 3 and array.shape[2] in (3, 4) and array.dtype == np.uint8
    if not (is_color or (array.ndim == 2 and array.dtype.kind in "biuf")) or not array.size:
        problem = f"an array of {array.dtype} with shape {show(array.shape)} is not a picture"
        raise GearartError(f"{problem}; give rows of numbers from 0 to 1, or of 8-bit colors")
    _check_size(array.shape[1], array.shape[0])
    is_ready = array.dtype in (np.uint8, np.uint16)
    return Image.fromarray(array if is_ready else array.astype(np.float32))


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise _too_large(f"{width:,} x {height:,}")
    if so_far("pixels", width * height) > MAX_DESIGN_PIXELS:
        problem = f"the design's pictures have over {MAX_DESIGN_PIXELS:,} pixels, the limit"
        raise LimitError(f"{problem}; give fewer or smaller ones")


def _too_large(count: str) -> LimitError:
    problem = f"the limit for a picture is {MAX_PIXELS:,} pixels, and this has {count}"
    return LimitError(f"{problem}; save a smaller copy")
