"""Asking each figure's kind whether it could be drawn at that size and angle."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gearart.design.design import Design
from gearart.errors import GearartError
from gearart.kinds.findings import Fault, PlacedCopy, Placement
from gearart.render.resolving import rough_sizing


def zooms(design: Design) -> list[float]:
    """How much a fit or a `size` enlarges each figure that has rules and a size of its own."""
    fitted = [
        f.machine.has_rules and f.machine.has_size and (f.size or f.fit or design.fit)
        for f in design.figures
    ]
    if any(fitted):
        with suppress(GearartError):  # then it cannot be drawn, which another rule reports
            sizes = [
                own[0] / f.copy_at(0).scale
                for own, f in zip(rough_sizing(design).scales, design.figures, strict=True)
            ]
            return [size if is_fit else 1 for size, is_fit in zip(sizes, fitted, strict=True)]
    return [1] * len(fitted)


def placement_faults(design: Design) -> Iterator[tuple[int, Fault]]:
    """Each fault, with its figure's index."""
    earlier: dict[Any, Any] = {}
    for index, (figure, zoom) in enumerate(zip(design.figures, zooms(design), strict=True)):
        every = figure.all_copies()
        copies = [
            PlacedCopy(c.machine, c.scale, [s.angle for s in spots], [s.origin for s in spots])
            for c, spots in zip(every, figure.counts.spots(every), strict=True)
        ]
        placement = Placement(index + 1, copies, figure.swept_keys, zoom)
        for fault in figure.machine.placement_faults(placement, earlier):
            is_size = fault.field == "fit" and figure.size
            yield index, fault._replace(field="size") if is_size else fault
