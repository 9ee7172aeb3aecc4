"""The patches of ink that may each be a figure, apart from lettering, the ring and the table."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage.measure import block_reduce

from gearart.geometry.curve import Indices, Points
from .ink import EIGHT_WAYS, Ink, Mask

_SIDE = 600  # cells along the picture
_LEAST_WIDTH = 0.1  # of the picture's shorter side
_FEWEST_MARKS = 150
_GAPS = 1, 5  # cells by which ink is spread, so that a faint line's pieces join
_STEM = 0.015  # of a patch's width: what is narrower than twice this is no part of its body
_MOST = 24  # for each of the gaps


class Region(NamedTuple):
    marks: Indices
    """Which of the ink's marks are in its body."""
    outline: Points
    """Places on the edge of its body, in pixels and in no order."""


def regions(ink: Ink, chosen: Mask) -> Iterator[Region]:
    """Of the chosen marks: the patches that hang together, the most ink first, and then those
    that do across wider gaps."""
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
    sizes: list[int] = []
    for gap in _GAPS:
        spread = ndimage.binary_dilation(solid, iterations=gap)
        patches, count = ndimage.label(spread, EIGHT_WAYS)
        counts = np.bincount(patches[at][chosen], minlength=count + 1)[1:]
        boxes = ndimage.find_objects(patches)
        for number in np.argsort(-counts)[:_MOST].tolist():
            box = boxes[number]
            width = min(side.stop - side.start for side in box)
            if counts[number] < _FEWEST_MARKS or width < _LEAST_WIDTH * min(solid.shape):
                continue
            body = np.zeros_like(solid)
            body[box] = _body(patches[box] == number + 1, gap + _STEM * width)
            own = np.flatnonzero(chosen & body[at])
            if len(own) >= _FEWEST_MARKS and all(abs(len(own) / n - 1) > 0.02 for n in sizes):
                sizes.append(len(own))
                body &= solid
                rows, columns = np.nonzero(body & ~ndimage.binary_erosion(body))
                yield Region(own, (columns + 1j * rows + 0.5 + 0.5j) * cell - (0.5 + 0.5j))


def _body(patch: Mask, stem: float) -> Mask:
    """What its lines enclose, without the strokes and letters that stick out of that."""
    filled = ndimage.binary_fill_holes(np.pad(patch, 1))
    core = ndimage.distance_transform_edt(filled) > stem + 1
    if core.sum() < 0.03 * patch.size:  # its outer line has a gap
        return patch
    near = ndimage.distance_transform_edt(~core) < 2 * stem + 2
    return np.asarray((filled & near)[1:-1, 1:-1])
