"""The command behind `vpype gearart info`."""

from pathlib import Path
from typing import Any

import click
import vpype
import vpype_cli

from gearart.cli.info import HEAT_MAP, echo_report
from gearart.cli.options import option_for, typed_values
from gearart.cli.terminal import Progress, print_as_utf_8
from gearart.errors import GearartError
from gearart.geometry.plot import Layer, Plot
from gearart.kinds.protocol import USUAL_PEN_WIDTH
from gearart.params.units import PX_PER_MM
from gearart.tools.info.report import InfoOptions, check_heat_map, report_on
from ._reporting import reported


def _report(
    state: vpype_cli.State, document: vpype.Document, heat_map: str | None, **options: Any
) -> vpype.Document:
    """Report the plot time and the heavy ink of the pipeline's lines, and leave them as they are.

    It sets the global properties plot_seconds and most_passes, and plot_seconds on each layer.
    """
    with reported():
        typed = typed_values(InfoOptions.params, options)
        settings = InfoOptions(**{p.name: state.substitute(text) for p, text in typed})
        if heat_map is not None:
            check_heat_map(Path(heat_map := state.substitute(heat_map)), overwrite=False)
        drawn = {number: lines for number, lines in sorted(document.layers.items()) if len(lines)}
        if not drawn:
            raise GearartError("has no lines; put this after a command that draws", "pipeline")
        plot = Plot((0, 0), tuple(_layer(*item) for item in drawn.items()), "", 0)
        with Progress("Measuring") as progress:
            report = report_on(plot, settings, progress.advance)
        if heat_map is not None:
            report.save_heat_map(heat_map)
        report.warn_if_heavy()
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
    return Layer(name, "#000000", width / PX_PER_MM if width else USUAL_PEN_WIDTH, in_mm, number)


info = click.Command(
    "gearart info",
    params=[*map(option_for, InfoOptions.params.values()), HEAT_MAP],
    callback=vpype_cli.global_processor(vpype_cli.pass_state(_report)),
    help=_report.__doc__,
    context_settings={"help_option_names": ["-h", "--help"]},
)
