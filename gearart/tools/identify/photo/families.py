"""The gears that have a given order of symmetry, and the range of their other sizes.

In one sector of a curve of order n, the contact makes p laps, the cut-out passes it i times and
the pen's hole j times. So the first pair's ratio is p / (n i), and the second's is i / j.
"""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Reals
from gearart.mechanics.gears.kit import Kit
from ..model import GearModel, lobes_to_close

_OUTER, _INNER = (0.25, 0.97), (0.15, 0.93)  # of a train
_LARGEST_OUTSIDE, _LARGEST_HOOP = 2, 3  # over the gear that it rolls around


class Known(NamedTuple):
    """Gears that are likelier than others."""

    ratios: tuple[Fraction, ...]
    cutout: float = math.nan
    offset: float = math.nan

    @property
    def order(self) -> int:
        return lobes_to_close(*self.ratios) // (*self.ratios, Fraction(1))[1].denominator


class Family(NamedTuple):
    """Gears of one sort. Each row of `gears` has p, i, j, the cut-out and the offset."""

    order: int
    gears: Reals
    """The cut-out and the offset are NaN where they are not known."""
    drive: str = ""
    has_slack: bool = True
    like: GearModel | None = None
    """A train whose proportions they have."""
    radius: float = 0
    """The ring's, if it is known."""

    def near(self, model: GearModel) -> "Family":
        """Those with about this model's first ratio, and its proportions."""
        outer = self.gears[:, 0] / self.gears[:, 1] / self.order
        is_near = np.abs(outer - model.outer) < (0.03 if self.drive else 3.5 / self.order)
        return self._replace(gears=self.gears[is_near], like=model)

    def ratios(self, row: int) -> tuple[Fraction, ...]:
        p, i, j = map(int, self.gears[row, :3])
        return (Fraction(p, self.order * i), Fraction(i, j))[: 1 + bool(self.drive)]


def spiros(order: int) -> Family:
    laps = range(-_LARGEST_OUTSIDE * order, order)
    return Family(order, _rows((p, 1, 1, 1, 0) for p in laps if p and math.gcd(p, order) == 1))


def hoops(order: int) -> Family:
    """A ring that rolls around a wheel. A pen outside a wheel that rolls outside draws the same."""
    laps = range(order + 1, _LARGEST_HOOP * order)
    rows = _rows((p, 1, 1, 1, 0) for p in laps if math.gcd(p, order) == 1)
    return Family(order, rows, has_slack=False)


def trains(order: int, most_lobes: int, over_lobes: int = 0) -> Family:
    rows = (
        (p, i, j, math.nan, math.nan)
        for j in range(max(2, over_lobes // order + 1), most_lobes // order + 1)
        for i in range(math.ceil(_INNER[0] * j), int(_INNER[1] * j) + 1)
        if math.gcd(i, j) == 1
        for p in range(math.ceil(_OUTER[0] * order * i), int(_OUTER[1] * order * i) + 1)
        if math.gcd(p, order) == 1
    )
    return Family(order, _rows(rows), "hand")


def known(order: int, gears: Iterable[Known], most_lobes: int) -> list[Family]:
    """Those of this order: the spiros, and the trains."""
    rows: dict[str, set[tuple[float, ...]]] = {"": set(), "hand": set()}
    for own in gears:
        outer, inner = (*own.ratios, Fraction(1))[:2]
        i, j = inner.as_integer_ratio()
        if own.order == order and (j == 1 or order * j <= most_lobes):
            rows["hand" if j > 1 else ""].add((int(outer * order * i), i, j, *own[1:]))
    return [Family(order, _rows(sorted(own)), drive) for drive, own in rows.items() if own]


def in_kit(kit: Kit) -> Iterator[Known]:
    """The trains that can be built from its parts."""
    for carrier, offsets in kit.cutouts.items():
        for ring, cutout, wheel in product(kit.fixed_teeth("inside", carrier), offsets, kit.wheels):
            if ring > carrier and cutout > wheel:
                ratios = Fraction(carrier, ring), Fraction(wheel, cutout)
                yield Known(ratios, cutout / carrier, offsets[cutout])


def _rows(rows: Iterable[tuple[float, ...]]) -> Reals:
    return np.array([*rows], float).reshape(-1, 5)
