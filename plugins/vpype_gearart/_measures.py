"""`vpype gearart info` and `vpype gearart symmetry`, which measure the pipeline's lines."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import vpype
import vpype_cli

from gearart.cli.info import HEAT_MAP, echo_report
from gearart.cli.options import option_for, typed_values
from gearart.cli.symmetry import tolerance_option
from gearart.cli.terminal import Progress, print_as_utf_8
from gearart.errors import GearartError
from gearart.geometry.plot import Layer, Plot
from gearart.kinds.protocol import USUAL_PEN_WIDTH
from gearart.params.units import PX_PER_MM, bare_lengths_in_px
from gearart.tools.info.report import InfoOptions, report_on
from gearart.tools.saving.outputs import Outputs
from gearart.tools.symmetry import SYMMETRY_TOLERANCE, Tolerance, symmetry_of_any
from ._reporting import refusing_typed, reported


def _info(
    state: vpype_cli.State, document: vpype.Document, heat_map: str | None, **options: Any
) -> vpype.Document:
    """Report the plot time and the heavy ink of the pipeline's lines, and leave them as they are.

    It sets the global properties plot_seconds and most_passes, and plot_seconds on each layer.
    """
    with reported():
        typed = typed_values(InfoOptions.params, options)
        settings = InfoOptions(**{p.name: state.substitute(text) for p, text in typed})
        if heat_map is not None:
            heat_map = state.substitute(heat_map)
            Outputs(False, "heat_map").check([Path(heat_map)], [".png"])
        drawn = {number: lines for number, lines in sorted(document.layers.items()) if len(lines)}
        if not drawn:
            raise GearartError("has no lines; put this after a command that draws", "pipeline")
        width, height = document.page_size or document.bounds()[2:]
        layers = tuple(_layer(*item) for item in drawn.items())
        plot = Plot((width / PX_PER_MM, height / PX_PER_MM), layers, "", 0)
        with Progress("Measuring") as progress:
            report = report_on(plot, settings, progress.advance)
        if heat_map is not None:
            report.save_heat_map(heat_map)
        report.warn_of_faults()
    print_as_utf_8()
    echo_report(report)
    for lines, pen in zip(drawn.values(), report.pens, strict=True):
        lines.set_property("plot_seconds", pen.seconds)
    document.set_property("plot_seconds", report.seconds)
    document.set_property("most_passes", report.most_passes)
    return document


def _layer(number: int, lines: vpype.LineCollection) -> Layer:
    name = lines.property(vpype.METADATA_FIELD_NAME) or f"layer {number}"
    width = lines.property(vpype.METADATA_FIELD_PEN_WIDTH)
    in_mm = tuple(line / PX_PER_MM for line in lines)
    codes = re.match(r"!?\d*((?:\+[A-Za-z]\d{1,9})*)", name)
    pen = name, "#000000", width / PX_PER_MM if width else USUAL_PEN_WIDTH
    return Layer(*pen, in_mm, number, codes=codes[1] if codes else "")


def _symmetry(
    state: vpype_cli.State, document: vpype.Document, tolerance: str | None, layer: int | list[int]
) -> vpype.Document:
    """Measure the symmetry of the pipeline's lines, and keep it in global properties.

    They are symmetry_order, symmetry_mirror_axes (degrees, anticlockwise), symmetry_center and
    symmetry_residual (px). Print one with propget, or use it as {symmetry_order}.
    """
    with reported():
        # A lone % is a percentage. vpype would take it for the start of an expression.
        tolerance = SYMMETRY_TOLERANCE if tolerance is None else tolerance
        text = tolerance if tolerance.count("%") == 1 else state.substitute(tolerance)
        with bare_lengths_in_px(refusing_typed([tolerance])):
            allowed = Tolerance().read_as("tolerance", text)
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


def _command(name: str, run: Callable[..., object], *params: click.Parameter) -> click.Command:
    return click.Command(
        f"gearart {name}",
        params=[*params],
        callback=vpype_cli.global_processor(vpype_cli.pass_state(run)),
        help=run.__doc__,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


_LAYERS = click.Option(
    ["-l", "--layer"],
    type=vpype_cli.LayerType(accept_multiple=True),
    default="all",
    help="The layers to measure together.  [default: all]",
)
MEASURES = {
    "info": _command("info", _info, *map(option_for, InfoOptions.params.values()), HEAT_MAP),
    "symmetry": _command("symmetry", _symmetry, tolerance_option(SYMMETRY_TOLERANCE), _LAYERS),
}
