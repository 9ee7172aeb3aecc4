"""Opening a user's picture with Pillow, in any of the formats that gearart takes."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError, LimitError, show
from gearart.params.compound import so_far

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 80_000_000
MAX_DESIGN_PIXELS = 400_000_000
"""Of all the pictures that one design opens."""
EXPECTED = "a PNG, JPEG, HEIC, TIFF, WebP, BMP or GIF picture"
SUFFIXES = ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".tif", ".tiff", ".bmp", ".gif"
_FORMATS = "PNG", "JPEG", "HEIF", "TIFF", "WEBP", "AVIF", "BMP", "GIF", "PPM"


@contextmanager
def upright(source: Image | IO[bytes]) -> Iterator[Image]:
    """The picture, turned as its camera says. Pillow decodes late, so use it within the block."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        # Pillow warns of damaged metadata, none of which is kept, and of size.
        with warnings.catch_warnings(action="ignore"):
            if not isinstance(source, Image.Image):
                source = Image.open(source, formats=_readable())
            _check_size(*source.size)
            yield ImageOps.exif_transpose(source) or source
    except Image.DecompressionBombError:
        raise _too_large("far more") from None
    except UnidentifiedImageError:
        raise GearartError(f"that is no picture that can be read; give {EXPECTED}") from None
    except GearartError:
        raise
    except Exception as error:  # Pillow's decoders raise many types
        raise GearartError(f"the picture is damaged ({error}); save it again") from None


def _readable() -> list[str]:
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return [name for name in _FORMATS if name in Image.registered_extensions().values()]


def deep_brightness(image: Image, ground: int) -> NDArray[np.float32]:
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


def from_array(array: NDArray[Any]) -> Image:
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
