"""A PNG of how often the pens pass over each spot."""

import numpy as np
from numpy.typing import NDArray

from .png import png_bytes

_WIDTH = 1200
_BORDER = 24
_KEY = 96
_LIGHT = np.array([(214, 224, 235), (74, 103, 140)])
_HEAVY = np.array([(255, 140, 0), (176, 0, 32)])


def write_heat_map(counts: NDArray[np.int32], limit: int) -> bytes:
    """Blue up to `limit` passes, and orange to red above. A ring marks the worst spot."""
    from PIL import Image, ImageDraw, ImageFont

    most, zoom = int(counts.max()), _WIDTH / max(counts.shape)
    figure = Image.fromarray(_colors(_pixels(counts, limit), limit, most))

    picture = Image.new("RGB", (_WIDTH + 2 * _BORDER, figure.height + 2 * _BORDER + _KEY), "white")
    left = (picture.width - figure.width) // 2
    picture.paste(figure, (left, _BORDER))
    canvas, font = ImageDraw.Draw(picture), ImageFont.load_default(22)
    if most > limit:
        y, x = np.array(np.unravel_index(counts.argmax(), counts.shape)) * zoom + (_BORDER, left)
        canvas.ellipse((x - 16, y - 16, x + 16, y + 16), outline="black", width=3)

    top = figure.height + 2 * _BORDER
    about = f"Passes over one spot: at most {most:,}; over {limit:,} is heavy"
    canvas.text((_BORDER, top), about, "black", font)
    light, heavy = np.linspace(1, limit, 5), np.linspace(limit + 1, max(most, limit + 1), 5)
    steps = np.unique(np.append(light, heavy).astype(int))
    for index, (step, color) in enumerate(zip(steps, _colors(steps, limit, most), strict=True)):
        x = _BORDER + 120 * index
        canvas.rectangle((x, top + 44, x + 26, top + 70), tuple(color))
        canvas.text((x + 34, top + 44), f"{step:,}", "black", font)
    return png_bytes(picture)


def write_heavy_spots(counts: NDArray[np.int32], limit: int) -> bytes:
    """Only what is over `limit`, on a transparent background, to lay over the drawing."""
    from PIL import Image

    shown = _pixels(counts, limit)
    opacity = np.where(shown > limit, 255, 0).astype(np.uint8)
    colors = _colors(np.maximum(shown, limit + 1), limit, int(counts.max()))
    return png_bytes(Image.fromarray(np.dstack([colors, opacity])), compress_level=1)


def _pixels(counts: NDArray[np.int32], limit: int) -> np.ndarray:
    """Each pixel takes the worst of its spots, and heavy ones spread so that they can be seen."""
    from scipy.ndimage import maximum_filter

    zoom = _WIDTH / max(counts.shape)
    shown = maximum_filter(counts, int(np.ceil(1 / zoom)))
    rows, columns = (np.arange(max(1, int(side * zoom))) / zoom for side in counts.shape)
    shown = shown[np.ix_(rows.astype(int), columns.astype(int))]
    spread = maximum_filter(shown, 3)
    return np.where(spread > limit, spread, shown)


def _colors(counts: np.ndarray, limit: int, most: int) -> NDArray[np.uint8]:
    light = _blend(_LIGHT, (counts - 1) / max(1, limit - 1))
    heavy = _blend(_HEAVY, (counts - limit - 1) / max(1, most - limit - 1))
    colors = np.where(counts[..., None] > limit, heavy, light)
    return np.where(counts[..., None] > 0, colors, 255).astype(np.uint8)


def _blend(ends: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return np.asarray(ends[0] + shares[..., None] * (ends[1] - ends[0]))
