"""Curves that share one formula, such as the strands of a band, and are computed in one call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

_Reals = NDArray[np.float64]
_Points = NDArray[np.complex128]
Numbers = int | NDArray[np.intp]
Family = Callable[[_Reals, Numbers], _Points]
"""Takes times, and which member each is for. The numbers run along the times' last axis."""


@dataclass(frozen=True)
class Member:
    """The path of one curve of a family."""

    family: Family
    number: int
    factor: complex = 1

    def __call__(self, times: _Reals) -> _Points:
        points = self.family(times, self.number)
        return points if self.factor == 1 else points * self.factor


def along_paths(
    paths: Sequence[Callable[[_Reals], _Points]], owners: NDArray[np.intp], times: _Reals
) -> _Points:
    """Each column of `times` on the path that `owners`, which rise, gives for it."""
    points = np.empty(times.shape, np.complex128)
    ends = np.searchsorted(owners, np.arange(len(paths) + 1)).tolist()
    numbers = np.array([path.number if type(path) is Member else 0 for path in paths])
    kin = [(p.family, p.factor) if type(p) is Member else None for p in paths]
    for shared, group in groupby(range(len(paths)), kin.__getitem__):
        indices = [*group]
        for first, last in (
            [(indices[0], indices[-1])] if shared else zip(indices, indices, strict=True)
        ):
            if (own := slice(ends[first], ends[last + 1])).start == own.stop:
                continue
            if shared:
                points[:, own] = shared[0](times[:, own], numbers[owners[own]]) * shared[1]
            else:
                points[:, own] = paths[first](times[:, own])
    return points
