"""The patches of ink that may each be a figure, apart from lettering, the ring and the table."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage.measure import block_reduce

from gearart.geometry.curve import Indices, Points
from .ink import EIGHT_WAYS, Ink, Mask

_SIDE = 600  # cells along the picture
_LEAST_WIDTH = 0.1  # of the picture's shorter side
_FEWEST_MARKS = 150
_ALIKE = 0.08  # as a share of its marks, by which bridging must change a patch to count
_GAPS = 1, 4, 14  # cells by which ink is spread, so that a faint line's pieces join
_STEM = 0.015  # of a patch's width: what is narrower than twice this is no part of its body
_MOST = 24  # for each of the gaps


class Region(NamedTuple):
    marks: Indices
    """Which of the ink's marks are in its body."""
    outline: Points
    """Places on the edge of its body, in pixels and in no order."""
    is_bridged: bool = False


def regions(ink: Ink, chosen: Mask) -> Iterator[Region]:
    """The patches of the chosen marks that hang together, those with the most ink first. After
    each comes what it grows to when gaps are bridged, if that is more."""
    cell = max(1, round(max(ink.mask.shape) / _SIDE))
    solid = block_reduce(ink.mask, cell, np.any)
    places = ink.marks.points / cell
    at = tuple(
        side.astype(np.intp).clip(0, count - 1)
        for side, count in zip((places.imag, places.real), solid.shape, strict=True)
    )
    if not chosen.all():
        cells = np.zeros_like(solid)
        cells[at[0][chosen], at[1][chosen]] = True
        solid &= ndimage.binary_dilation(cells, iterations=3)

    def patches(gap: int) -> Iterator[Region]:
        numbers, count = ndimage.label(ndimage.maximum_filter(solid, 2 * gap + 1), EIGHT_WAYS)
        counts = np.bincount(numbers[at][chosen], minlength=count + 1)[1:]
        boxes = ndimage.find_objects(numbers)
        for number in np.argsort(-counts)[:_MOST].tolist():
            box = boxes[number]
            width = min(side.stop - side.start for side in box)
            if counts[number] >= _FEWEST_MARKS and width - 2 * gap >= _LEAST_WIDTH * min(
                solid.shape
            ):
                body = np.zeros_like(solid)
                body[box] = _body(numbers[box] == number + 1, gap + _STEM * width)
                rows, columns = np.nonzero(body & solid & ~ndimage.binary_erosion(body & solid))
                outline = (columns + 1j * rows + 0.5 + 0.5j) * cell - (0.5 + 0.5j)
                yield Region(np.flatnonzero(chosen & body[at]), outline, gap > _GAPS[0])

    sizes: list[int] = []
    for region in filter(None, chain.from_iterable(zip_longest(*map(patches, _GAPS)))):
        size = len(region.marks)
        is_new = not region.is_bridged or all(abs(size / other - 1) > _ALIKE for other in sizes)
        if size >= _FEWEST_MARKS and is_new:
            sizes.append(size)
            yield region


def _body(patch: Mask, stem: float) -> Mask:
    """What its lines enclose, without the strokes and letters that stick out of that."""
    filled = ndimage.binary_fill_holes(np.pad(patch, 1))
    core = ndimage.distance_transform_edt(filled) > stem + 1
    if core.sum() < 0.03 * patch.size:  # its outer line has a gap
        return patch
    near = ndimage.distance_transform_edt(~core) < 2 * stem + 2
    return np.asarray((filled & near)[1:-1, 1:-1])
