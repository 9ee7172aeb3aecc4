"""A plot as a vpype Document."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gearart.geometry.plot import Layer, Plot
from gearart.params.units import PX_PER_MM

if TYPE_CHECKING:
    import vpype


def to_document(plot: Plot) -> "vpype.Document":
    import vpype

    document = vpype.Document(page_size=tuple(side * PX_PER_MM for side in plot.page))
    for place, layer, is_refill in placed(plot):
        document.add(to_lines(layer, layer.number, is_refill), place, with_metadata=True)
    return document


def placed(plot: Plot) -> Iterator[tuple[int, Layer, bool]]:
    """Each layer with its place from 1, and whether it is a refill.

    The place is the pen's number, until refills take places of their own.
    """
    place = 0
    for layer, is_refill in zip(plot.layers, plot.refills, strict=True):
        place = max(place + 1, layer.number)
        yield place, layer, is_refill


def to_lines(layer: Layer, number: int, is_refill: bool) -> "vpype.LineCollection":
    import vpype

    lines = [line * PX_PER_MM for line in layer.lines]
    return vpype.LineCollection(lines, pen_properties(layer, number, is_refill))


def pen_properties(layer: Layer, number: int, is_refill: bool) -> dict[str, object]:
    """What vpype should know of the pen. It writes the name as the layer's label."""
    import vpype

    return {
        vpype.METADATA_FIELD_NAME: layer.label(number, is_refill),
        vpype.METADATA_FIELD_COLOR: vpype.Color(layer.color),
        vpype.METADATA_FIELD_PEN_WIDTH: layer.width * PX_PER_MM,
    }
