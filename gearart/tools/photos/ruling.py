"""The printed lines of ruled or squared paper, among a photograph's marks."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from skimage.filters import threshold_otsu

from .marks import Marks

_WAYS, _FAN = 90, 11  # steps in half a turn; and how many of them perspective spreads a ruling over
_MOST_OTHERS = 0.1  # of the pale marks, which may run another way
_FEWEST_MARKS = 300
_WIDER, _MOST_WIDER = 1.15, 12  # than the drawing; and than its narrowest way


def is_ruling(marks: Marks, darkness: NDArray[np.float32]) -> NDArray[np.bool_]:
    """A ruling is paler than the drawing, runs only one way or two, and goes on past it."""
    nothing = np.zeros(marks.size, bool)
    if marks.size < 2 * _FEWEST_MARKS:
        return nothing
    is_pale = darkness <= threshold_otsu(darkness)
    ways = (np.angle(marks.headings) * _WAYS / math.pi // 1).astype(np.intp) % _WAYS
    counts, is_ruled = np.bincount(ways[is_pale], minlength=_WAYS), np.zeros(_WAYS, bool)
    for _ in range(2):
        fans = ndimage.convolve1d(counts * ~is_ruled, np.ones(_FAN), mode="wrap")
        if fans.max() > _MOST_OTHERS * counts.sum():
            is_ruled[(fans.argmax() + np.arange(_FAN) - _FAN // 2) % _WAYS] = True
    found = is_pale & is_ruled[ways]
    if (
        min(found.sum(), (~is_pale).sum()) < _FEWEST_MARKS
        or found.sum() < (1 - _MOST_OTHERS) * counts.sum()
    ):
        return nothing
    # A pale figure may have straight parts too, and a dark caption beside it.
    ruled, drawn = marks.points[found], marks.points[~is_pale]
    thinnest = math.sqrt(np.linalg.eigvalsh(np.cov(drawn.real, drawn.imag))[0].clip(0))
    is_around = _WIDER * drawn.std() < ruled.std() < _MOST_WIDER * thinnest
    return np.asarray(found & is_around)
