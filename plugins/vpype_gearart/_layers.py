"""Putting a plot on the pipeline's layers."""

from itertools import count

import vpype
import vpype_cli
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from gearart.errors import GearartError
from gearart.formats.vpype_document import pen_properties, placed, to_lines
from gearart.geometry.cutting import cut
from gearart.geometry.plot import Layer, Plot
from gearart.params.units import PX_PER_MM


def add_layers(
    state: vpype_cli.State,
    document: vpype.Document,
    plot: Plot,
    layer: int | None,
    names_pens: bool,
) -> None:
    """Add each pen's lines, from `layer` on. The last layer becomes the pipeline's target.

    Unless the user names pens, a layer that is in use keeps its own.
    """
    first = vpype_cli.single_to_layer_id(layer, document)
    targets: dict[int, int] = {}
    """vpype's layer for each place. A pen's number is that of the layer at its own place."""
    for place, pen, is_refill in placed(plot):
        target = first + place - 1
        if layer == vpype_cli.LayerType.NEW:
            target = document.free_id()
        elif layer is None and names_pens:
            target = _layer_for(pen, is_refill, targets.get(pen.number), document, target)
        number = targets.get(pen.number, target)
        targets[place] = target
        sets_pen = names_pens or not _in_use(document, target)
        if sets_pen and _holds_other_refill(document, target, pen.label(number, is_refill)):
            problem = f"{target} holds another pen's refill; give --layer new, or leave it out"
            raise GearartError(problem, "layer")
        document.add(to_lines(pen, number, is_refill), target, with_metadata=sets_pen)
        state.target_layer_id = target


def hide_under(document: vpype.Document, cover: BaseGeometry) -> None:
    """Remove the pipeline's lines inside `cover`, which is in mm on the page."""
    region = affinity.scale(cover, PX_PER_MM, PX_PER_MM, origin=(0, 0))
    for number, lines in [*document.layers.items()]:
        pieces = cut([*lines], region, inside=False)
        document.replace([piece for own in pieces for piece in own], number)


def _layer_for(
    pen: Layer, is_refill: bool, number: int | None, document: vpype.Document, first: int
) -> int:
    """The layer that holds this pen, or else an unused one: sharing would repaint what is there."""
    for target, lines in document.layers.items():
        if pen_properties(pen, number or target, is_refill).items() <= lines.metadata.items():
            return int(target)
    return next(target for target in count(first) if not _in_use(document, target))


def _holds_other_refill(document: vpype.Document, target: int, label: str) -> bool:
    """A refill is labeled with its pen's number, so the user cannot tell its layer is taken."""
    lines = document.layers.get(target)
    name = "" if lines is None else lines.property(vpype.METADATA_FIELD_NAME) or ""
    return name.startswith("!") and name != label


def _in_use(document: vpype.Document, number: int) -> bool:
    lines = document.layers.get(number)
    return lines is not None and bool(len(lines) or lines.metadata)
