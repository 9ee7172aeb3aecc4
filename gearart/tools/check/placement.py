"""Asking each figure's kind whether it could be drawn at that size and angle."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gearart.design.design import Design
from gearart.errors import GearartError
from gearart.kinds.findings import Fault, PlacedCopy, Placement
from gearart.render.resolving import rough_layout


def zooms(design: Design) -> list[float]:
    """How much a fit enlarges each figure that has rules and a size of its own."""
    fitted = [
        f.machine.has_rules and f.machine.has_size and (f.fit or design.fit) for f in design.figures
    ]
    if any(fitted):
        with suppress(GearartError):  # then it cannot be drawn, which another rule reports
            sizes = rough_layout(design).sizes
            return [size if is_fit else 1 for size, is_fit in zip(sizes, fitted, strict=True)]
    return [1] * len(fitted)


def placement_faults(design: Design) -> Iterator[tuple[int, Fault]]:
    """Each fault, with its figure's index."""
    earlier: dict[Any, Any] = {}
    for index, (figure, zoom) in enumerate(zip(design.figures, zooms(design), strict=True)):
        copies = [
            PlacedCopy(c.machine, c.scale, c.angles, [origin for _, origin in c.repeats()])
            for c in figure.all_copies()
        ]
        placement = Placement(index + 1, copies, figure.swept_keys, zoom)
        yield from ((index, f) for f in figure.machine.placement_faults(placement, earlier))
