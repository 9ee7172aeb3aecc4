"""Laying parts out in rows on a sheet."""

import math
from collections.abc import Sequence

from gearart.errors import GearartError

GAP = 3.0
"""Between parts, and at the sheet's edge, in mm."""

Size = tuple[float, float]


def arranged(boxes: Sequence[complex], sheet: Size | None) -> tuple[list[complex], Size]:
    """Each part's middle, from the top left, and the sheet: as given, or a small one that fits.

    A box is a part's width and height.
    """
    sides = sorted((box.real + GAP for box in boxes), reverse=True)
    if sheet:
        centers, (width, height) = _in_rows(boxes, sheet[0])
        if width > sheet[0] or height > sheet[1]:
            raise GearartError(
                f"the parts need {width:.0f} x {height:.0f} mm, and the sheet is {sheet[0]:g} x "
                f"{sheet[1]:g} mm; give a larger one, or a smaller --module",
                "sheet",
            )
        return centers, sheet
    widths = (GAP + sum(sides[:count]) for count in range(1, len(sides) + 1))
    centers, size = min(
        (_in_rows(boxes, width + 1e-6) for width in widths),
        key=lambda layout: layout[1][0] + 1.5 * layout[1][1],
    )
    return centers, (math.ceil(size[0]), math.ceil(size[1]))


def _in_rows(boxes: Sequence[complex], width: float) -> tuple[list[complex], Size]:
    """Tallest first. Within a row, a part goes under the last if there is room there."""
    centers = [0j] * len(boxes)
    top = bottom = left = right = below = widest = GAP
    for index in sorted(range(len(boxes)), key=lambda index: -boxes[index].imag):
        wide, tall = boxes[index].real + GAP, boxes[index].imag + GAP
        if below + tall > bottom or left + wide > right:
            if right + wide > width and right > GAP:
                top, right = bottom, GAP
            left, right, below = right, right + wide, top
        centers[index] = complex(left, below) + boxes[index] / 2
        below += tall
        bottom, widest = max(bottom, below), max(widest, right)
    return centers, (widest, bottom)
