"""Telling a photograph's inks apart by hue."""

import math

import numpy as np
from scipy import ndimage

from .ink import Ink, Mask

_HUES = 36
_GRAY = 0.12  # an ink has no hue if it takes the three colors so nearly alike
_LEAST_SHARE = 0.1
_MOST = 3
_STRENGTH = 0.9


def separate_inks(ink: Ink) -> list[Mask]:
    """The marks of each of the commonest inks, or nothing if there is only one."""
    colors = ink.colors / np.maximum(ink.colors.sum(axis=1, keepdims=True), 0.01)
    tints = colors @ np.exp(1j * math.tau * np.arange(3) / 3)
    has_hue = np.abs(tints) > _GRAY
    hues = (np.angle(tints) * _HUES / math.tau // 1).astype(np.intp) % _HUES
    counts = ndimage.gaussian_filter1d(np.bincount(hues, has_hue, _HUES), 1.5, mode="wrap")
    peaks = np.flatnonzero(counts > np.maximum(np.roll(counts, 1), np.roll(counts, -1)))
    if not len(peaks):
        return []
    nearest = np.abs((hues[:, None] - peaks + _HUES // 2) % _HUES - _HUES // 2).argmin(axis=1)
    groups = [~has_hue, *(has_hue & (nearest == n) for n in range(len(peaks)))]
    common = [group for group in groups if _LEAST_SHARE < group.mean() < 1 - _LEAST_SHARE]
    return sorted(common, key=lambda group: -group.sum())[:_MOST]


def color_of(ink: Ink, marks: Mask) -> str:
    """As #rrggbb, and at full strength, since a thin line looks paler than its ink."""
    taken = np.median(ink.colors[marks], axis=0).clip(0.001)
    return "#" + bytes(int(255 * (1 - _STRENGTH * part / taken.max())) for part in taken).hex()
