"""The command behind `vpype gearart symmetry`."""

import logging

import click
import vpype
import vpype_cli

from gearart.cli.symmetry import TOLERANCE
from gearart.cli.terminal import Progress
from gearart.errors import GearartError
from gearart.params.units import PX_PER_MM, bare_lengths_in_px
from gearart.tools.symmetry import read_tolerance, symmetry_of_any
from ._reporting import refusing_typed, reported


def _measure(
    state: vpype_cli.State, document: vpype.Document, tolerance: str, layer: int | list[int]
) -> vpype.Document:
    """Measure the symmetry of the pipeline's lines, and keep it in global properties.

    They are symmetry_order, symmetry_mirror_axes (degrees, anticlockwise), symmetry_center and
    symmetry_residual (px). Print one with propget, or use it as {symmetry_order}.
    """
    with reported():
        # A lone % is a percentage. vpype would take it for the start of an expression.
        text = tolerance if tolerance.count("%") == 1 else state.substitute(tolerance)
        with bare_lengths_in_px(refusing_typed([tolerance])):
            allowed = read_tolerance(text)
        layers = document.layers_from_ids(vpype_cli.multiple_to_layer_ids(layer, document))
        if not (lines := [line / PX_PER_MM for chosen in layers for line in chosen]):
            raise GearartError("no lines are there to measure; read or draw some first", "layer")
        with Progress("Measuring"):
            found = symmetry_of_any(lines, allowed)
    document.set_property("symmetry_order", found.order or "unknown")
    document.set_property("symmetry_mirror_axes", found.mirror_axes)
    document.set_property("symmetry_center", tuple(mm * PX_PER_MM for mm in found.center))
    document.set_property("symmetry_residual", found.residual * PX_PER_MM)
    logging.info("gearart: %s", found.summary())
    return document


symmetry = click.Command(
    "gearart symmetry",
    params=[
        TOLERANCE,
        click.Option(
            ["-l", "--layer"],
            type=vpype_cli.LayerType(accept_multiple=True),
            default="all",
            help="The layers to measure together.  [default: all]",
        ),
    ],
    callback=vpype_cli.global_processor(vpype_cli.pass_state(_measure)),
    help=_measure.__doc__,
    context_settings={"help_option_names": ["-h", "--help"]},
)
