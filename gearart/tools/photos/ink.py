"""The ink of a photograph, as points along the middle of each line.

A line is a ridge of darkness. Its direction and its middle come from the second derivatives of
the blurred picture, by C. Steger's method ("An unbiased detector of curvilinear structures", 1998).
Places are in pixels, with y down.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from skimage.morphology import skeletonize

from gearart.formats.photos import Photo
from gearart.geometry.curve import Indices, Points
from .marks import Marks
from .ruling import is_ruling

Levels = NDArray[np.float32]
Mask = NDArray[np.bool_]

NO_LINES = "no figure of thin lines shows; give a sharp picture that the drawing mostly fills"
EIGHT_WAYS = np.ones((3, 3), bool)
_PAPER_BLOCK, _PAPER_BLOCKS = 4, 15  # pixels, and blocks: the widest line is their product
_FAINT, _CLEAR = 3, 7  # times the noise: a line is nowhere fainter, and somewhere clearer
_LEAST_NOISE = 0.0015  # of the paper's brightness
_SPECK = 8  # line widths
_CROSSING = 0.45  # of the bend across a line: a greater bend along it shows a crossing


class Ink(NamedTuple):
    marks: Marks
    """About one to each pixel of line, but none where lines cross."""
    colors: NDArray[np.float32]
    """How much of the red, green and blue light each mark takes away, from 0 to 1."""
    mask: Mask
    """Which pixels are inked."""
    line_width: float

    def is_inked(self, points: Points) -> Mask:
        """Points off the picture are not."""
        places = np.rint([points.imag, points.real])
        return np.asarray(ndimage.map_coordinates(self.mask, places, order=0))


def read_ink(photo: Photo, tick: Callable[[], None] = lambda: None) -> Ink:
    pixels = dark_on_light(photo.pixels)
    shade = _shade(pixels)
    darkness = (sum(shade) / 3 + np.maximum.reduce(shade)) / 2
    tick()
    bold = _bold(darkness)
    width = _line_width(bold, darkness)
    blur = max(1, width / 3)
    strength, is_line, normals, shifts = _ridges(darkness, blur)
    tick()
    noise = max(_LEAST_NOISE, 1.5 * float(np.median(np.abs(strength[::3, ::3]))))
    is_middle = (np.abs(shifts.real) <= 0.55) & (np.abs(shifts.imag) <= 0.55)
    is_middle &= strength > _FAINT * noise
    rows, columns = np.nonzero(is_middle)
    crests = np.array(
        [columns + 1j * rows + shifts[is_middle], width * normals[is_middle]], complex
    )
    is_middle[is_middle] = _runs_on(darkness, *crests) & _is_valley(pixels, *crests)
    pieces, count = ndimage.label(is_middle | bold, EIGHT_WAYS)
    clear = np.bincount(pieces[is_middle & (strength > _CLEAR * noise)], minlength=count + 1)
    is_kept = (clear > _SPECK * width / 2)[pieces]
    rows, columns = at = np.nonzero(is_kept & is_middle & is_line)
    marks = Marks(
        columns + 1j * rows + shifts[at].astype(complex), 1j * normals[at].astype(complex)
    )
    colors = np.column_stack([ndimage.uniform_filter(channel, 3)[at] for channel in shade])
    mask = is_kept & bold | ndimage.binary_dilation(is_kept & is_middle)
    if (ruled := is_ruling(marks, darkness[at])).any():
        rules, own = (_around(mask.shape, rows[n], columns[n], width) for n in (ruled, ~ruled))
        return Ink(marks.pick(~ruled), colors[~ruled], mask & (own | ~rules), width)
    return Ink(marks, colors, mask, width)


def _around(shape: tuple[int, ...], rows: Indices, columns: Indices, width: float) -> Mask:
    """The pixels within two line widths of these."""
    found = np.zeros(shape, bool)
    found[rows, columns] = True
    return np.asarray(ndimage.maximum_filter(found, 1 + 2 * round(2 * width)))


def _runs_on(darkness: Levels, crests: Points, across: Points) -> Mask:
    """Whether each ridge goes on both ways. Grain and the rough edge of a line do not."""

    def at(step: complex) -> Levels:
        return _levels_at(darkness, crests + step * across)

    beside = np.minimum(at(1.5), at(-1.5))
    along = np.minimum(at(0.8j) + at(1.6j), at(-0.8j) + at(-1.6j)) / 2
    return np.asarray(along - beside > 0.45 * (at(0) - beside))


def _is_valley(pixels: NDArray[np.uint8], crests: Points, across: Points) -> Mask:
    """Whether it is lighter on both sides, as it is not at the edge of the paper."""
    gray = ndimage.uniform_filter(pixels.sum(axis=2, dtype=np.float32), 3)
    one, other = (
        np.max([_levels_at(gray, crests + way * step * across) for step in (1, 2, 4)], axis=0)
        - _levels_at(gray, crests)
        for way in (1, -1)
    )
    return np.asarray(np.minimum(one, other) > 0.2 * np.maximum(one, other))


def _levels_at(levels: Levels, points: Points) -> Levels:
    return np.asarray(ndimage.map_coordinates(levels, [points.imag, points.real], order=1))


def dark_on_light(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Light ink on dark paper becomes its negative. The picture's middle decides."""
    rows, columns, _ = pixels.shape
    rim = min(15, rows // 4, columns // 4)  # or a sliver at the middle's edge would pass for a line
    top, left = rows // 4 - rim, columns // 4 - rim
    wider = pixels[top : rows - top, left : columns - left].mean(axis=2)
    middle = np.s_[rim : -rim or None, rim : -rim or None]
    gray = wider[middle]
    light = np.mean(ndimage.white_tophat(wider, (15, 15))[middle] > 40)
    is_light = light > 0.002 + 1.5 * np.mean(ndimage.black_tophat(wider, (15, 15))[middle] > 40)
    detail = gray - ndimage.uniform_filter(gray, 31)
    is_light |= light > 0.05 and np.mean(detail**3) > 0  # between close lines, both are thin
    return 255 - pixels if is_light and np.median(gray) < 128 else pixels


def _shade(pixels: NDArray[np.uint8]) -> list[Levels]:
    """For each of red, green and blue, the share of the paper's light that is missing."""
    picture, shades = Image.fromarray(pixels), []
    for channel in picture.split():
        blocks = np.asarray(channel.reduce(_PAPER_BLOCK), np.float32)
        paper = ndimage.grey_closing(blocks, (_PAPER_BLOCKS, _PAPER_BLOCKS))
        paper = ndimage.uniform_filter(paper, 3)
        whole = np.asarray(Image.fromarray(paper).resize(picture.size, Image.Resampling.BILINEAR))
        shades.append((whole - np.asarray(channel)) / (whole + 30))
    return shades


def _bold(darkness: Levels) -> Mask:
    """Pixels well above the paper's grain, and over half as dark as the darkest near them."""
    smooth = ndimage.uniform_filter(darkness, 3)
    low, usual = np.percentile(smooth[::3, ::3], [10, 40])
    floor = usual + max(0.04, 8 * (usual - low))
    sharp = (smooth + darkness) / 2
    return np.asarray(sharp > np.maximum(floor, (usual + ndimage.maximum_filter(sharp, 11)) / 2))


def _line_width(bold: Mask, darkness: Levels) -> float:
    """That of the usual line. Dark ones and those near the picture's middle count most."""
    rows, columns = at = np.nonzero(skeletonize(bold))
    if not len(rows):
        return 2
    middle, size = np.array(bold.shape) / 2, max(bold.shape)
    weights = darkness[at] * np.exp(
        -((np.hypot(rows - middle[0], columns - middle[1]) / size * 3) ** 2)
    )
    widths = np.asarray(2 * ndimage.distance_transform_edt(bold) - 1)[at]
    order = np.argsort(widths)
    shares = np.cumsum(weights[order]) / weights.sum()
    return max(2, float(np.mean(widths[order][np.searchsorted(shares, np.linspace(0.2, 0.6, 9))])))


def _ridges(
    darkness: Levels, blur: float
) -> tuple[Levels, Mask, NDArray[np.complex64], NDArray[np.complex64]]:
    """At each pixel: how sharp a ridge is, whether it is a lone line, the way across it, and the
    step to its crest."""
    down = [ndimage.gaussian_filter1d(darkness, blur, 0, order, truncate=5) for order in range(3)]
    x, xx, y, xy, yy = (
        ndimage.gaussian_filter1d(down[dy], blur, 1, dx, truncate=5)
        for dx, dy in ((1, 0), (2, 0), (0, 1), (1, 1), (0, 2))
    )
    del down
    mean, half = (xx + yy) / -2, np.hypot((xx - yy) / 2, xy)
    across, along = mean + half, mean - half
    angles = np.arctan2(-2 * xy, yy - xx) / 2
    normals = np.cos(angles) + 1j * np.sin(angles)
    shifts = normals * ((x * normals.real + y * normals.imag) / np.maximum(across, 1e-9))
    return across * np.float32(blur**2), np.abs(along) < _CROSSING * across, normals, shifts
