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
from gearart.geometry.threads import join_strokes
from .ink import EIGHT_WAYS, Mask, dark_on_light, read_ink

_SOLID = 0.02  # of the picture's longer side: ink that is anywhere thicker is a shape, not a line
_SPECK = 0.02  # of that side too
_STEPS = 1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j


class Outlines(NamedTuple):
    loops: list[Points]
    left_out: float
    """The share of the line that is in no closed outline."""


def outlines_in(photo: Photo) -> Outlines:
    side, ink = max(photo.pixels.shape), read_ink(photo)
    solid = _solid_shapes(photo, _SOLID * side)
    edges = [path[:, 1] + 1j * path[:, 0] for path in find_contours(solid, 0.5)]
    lines = ink.mask & ~ndimage.maximum_filter(solid, int(4 * ink.line_width))
    lines = ndimage.binary_closing(lines, iterations=2)
    strokes = _strokes(skeletonize(_without_pinholes(lines, 4 * ink.line_width**2)))
    threads = join_strokes(_untangled(strokes, ink.line_width), 3 * ink.line_width)
    drawn = [thread.line for thread in threads if thread.closed]
    loops = [_smoothed(loop) for loop in edges + drawn if width_of(loop) > _SPECK * side]
    return Outlines(loops, 1 - length_of(edges + drawn) / (length_of(edges + strokes) or 1))


def _without_pinholes(mask: Mask, area: float) -> Mask:
    holes, _ = ndimage.label(~mask)
    return np.asarray(mask | (np.bincount(holes.ravel()) < area)[holes])


def _solid_shapes(photo: Photo, thickness: float) -> Mask:
    """Dark patches that lie within the picture, which the table and shadows do not."""
    gray = ndimage.uniform_filter(dark_on_light(photo.pixels).min(axis=2), 3)
    dark = clear_border(gray < threshold_otsu(gray))
    patches, _ = ndimage.label(dark, EIGHT_WAYS)
    deep = (ndimage.distance_transform_edt(dark) > thickness / 2) & (
        gray < 0.7 * np.median(gray[~dark])
    )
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


def _untangled(strokes: list[Points], line_width: float) -> list[Points]:
    """Without whiskers. Where two lines cross, a skeleton has two forks and a short path between
    them; that path is given twice, once for each line."""

    def counts(some: list[Points]) -> dict[complex, int]:
        ends, times = np.unique([z[at] for z in some for at in (0, -1)], return_counts=True)
        return dict(zip(ends.tolist(), times.tolist(), strict=True))

    def is_whisker(stroke: Points) -> bool:
        is_loose = (meeting[stroke[0]] > 1) != (meeting[stroke[-1]] > 1)
        return len(stroke) <= 4 * line_width and (is_loose or stroke[0] == stroke[-1])

    meeting = counts(strokes)
    strokes = [stroke for stroke in strokes if not is_whisker(stroke)]
    meeting, found = counts(strokes), [*strokes]
    for stroke in sorted(strokes, key=len):
        if len(stroke) < 12 * line_width and meeting[stroke[0]] == meeting[stroke[-1]] == 3:
            meeting[stroke[0]] = meeting[stroke[-1]] = 4
            found.append(stroke[[0, -1]])
    return found


def _smoothed(loop: Points) -> Points:
    """Without the steps of its pixels, and closed."""
    even = ndimage.gaussian_filter1d(loop, 2, mode="wrap")
    return vertices(shapely.LineString(as_xy(np.append(even, even[0]))).simplify(0.1))
