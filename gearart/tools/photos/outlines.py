"""The closed outlines in a photograph: the middles of pen lines, and the edges of solid shapes.

Places are in pixels, with y down.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage
from skimage.filters import threshold_otsu
from skimage.measure import find_contours
from skimage.morphology import skeletonize
from skimage.segmentation import clear_border

from gearart.formats.photos import Photo
from gearart.geometry.curve import Points, length_of, width_of
from gearart.geometry.regions import vertices
from gearart.geometry.segments import as_xy
from .ink import EIGHT_WAYS, Mask, dark_on_light, read_ink
from .loops import loops_of

_SOLID = 0.02  # of the picture's longer side: ink that is anywhere thicker is a shape, not a line
_SPECK = 0.02  # of that side too
_GAP = 3  # line widths
_STEPS = 1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j


class Outlines(NamedTuple):
    loops: list[Points]
    left_out: float
    """The share of the line that is in no closed outline."""


def outlines_in(photo: Photo) -> Outlines:
    side, ink = max(photo.pixels.shape), read_ink(photo)
    solid = _solid_shapes(photo, _SOLID * side)
    edges = [(path - 1) @ np.array([1j, 1]) for path in find_contours(np.pad(solid, 1), 0.5)]
    lines = ink.mask & ~ndimage.maximum_filter(solid, int(4 * ink.line_width))
    lines = ndimage.binary_closing(lines, iterations=2)
    strokes = _strokes(skeletonize(_without_pinholes(lines, 4 * ink.line_width**2)))
    drawn, loose = loops_of(strokes, _GAP * ink.line_width)
    loops = [loop for loop in edges + drawn if width_of(loop) > _SPECK * side]
    lost = loose + length_of(edges + drawn) - length_of(loops)
    return Outlines([*map(_smoothed, loops)], lost / (length_of(edges + strokes) or 1))


def _without_pinholes(mask: Mask, area: float) -> Mask:
    holes, _ = ndimage.label(~mask)
    return np.asarray(mask | (np.bincount(holes.ravel()) < area)[holes])


def _solid_shapes(photo: Photo, thickness: float) -> Mask:
    """Thick, dark patches. In a photograph, those at its edge are the table or a shadow."""
    gray = ndimage.uniform_filter(dark_on_light(photo.pixels).min(axis=2), 3)
    dark = gray <= threshold_otsu(gray)
    if dark.all():
        return np.zeros(dark.shape, bool)
    low, paper, high = np.percentile(gray[~dark], [25, 50, 75])
    dark = dark if low == high else clear_border(dark)
    patches, _ = ndimage.label(dark, EIGHT_WAYS)
    deep = (ndimage.distance_transform_edt(dark) > thickness / 2) & (gray < 0.7 * paper)
    return np.isin(patches, np.unique(patches[deep]))


def _strokes(skeleton: Mask) -> list[Points]:
    """Its paths, each from a fork or an end to the next. Those at one fork share their end."""
    neighbors = ndimage.convolve(skeleton.astype(np.uint8), EIGHT_WAYS.astype(np.uint8)) - 1
    forks, count = ndimage.label(skeleton & (neighbors > 2), EIGHT_WAYS)
    middles = [
        complex(x, y) for y, x in ndimage.center_of_mass(skeleton, forks, range(1, count + 1))
    ]
    fork_at = {complex(x, y): middles[forks[y, x] - 1] for y, x in np.argwhere(forks).tolist()}
    left = dict.fromkeys(complex(x, y) for y, x in np.argwhere(skeleton & (forks == 0)).tolist())

    def walk(place: complex) -> Iterator[complex]:
        while (step := next((way for way in _STEPS if place + way in left), None)) is not None:
            place += step
            del left[place]
            yield place

    def forks_by(place: complex) -> list[complex]:
        return [*dict.fromkeys(fork_at[place + way] for way in _STEPS if place + way in fork_at)]

    strokes = []
    while left:
        start, _ = left.popitem()
        path = [*[*walk(start)][::-1], start, *walk(start)]
        strokes.append(np.array(forks_by(path[0])[:1] + path + forks_by(path[-1])[-1:]))
    return [stroke for stroke in strokes if len(stroke) > 1]


def _smoothed(loop: Points) -> Points:
    """Without the steps of its pixels, and closed."""
    even = ndimage.gaussian_filter1d(loop, 2, mode="wrap")
    return vertices(shapely.LineString(as_xy(np.append(even, even[0]))).simplify(0.1))
