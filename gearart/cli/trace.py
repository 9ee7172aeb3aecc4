"""`gearart trace`."""

import json
from pathlib import Path
from typing import Any

import click

from gearart.cli.derived import OVERLAY, Files
from gearart.cli.options import ANY_SVG, JSON, OVERWRITE, options_for, outputs_option, settings_from
from gearart.cli.outputs import wrote
from gearart.cli.terminal import Progress
from gearart.formats.files import unused_name
from gearart.tools.sources import lines_of
from gearart.tools.trace import Tracing, traced


@click.command(params=options_for(Tracing))
@ANY_SVG
@outputs_option(
    "Save the design as a .toml, or draw it as a .svg, .png or .pdf. Repeatable.  "
    "[default: a new .toml named after the file]"
)
@OVERLAY
@OVERWRITE
@JSON
def trace(
    file: str,
    outputs: tuple[str, ...],
    overlays: tuple[str, ...],
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Make a chain of rotors for each closed outline in any program's SVG.

    The error is the farthest that an outline and its chain's curve are from each other.
    """
    outputs = outputs or (unused_name(f"{Path(file).stem}-traced", ".toml"),)
    settings = settings_from(Tracing, options)
    with Progress("Tracing") as progress:
        lines, files = lines_of(file), Files(outputs, overlays, overwrite)
        made = traced(lines, settings, progress.advance)
        progress.begin("Writing")
        files.write(made.design, made.overlay)
    if as_json:
        pairs = zip(made.arms, made.errors, strict=True)
        figures = [{"arms": arms, "error_mm": round(error, 6)} for arms, error in pairs]
        record = {"figures": figures, "error_mm": round(made.error, 6), "files": files.names}
        click.echo(json.dumps(record))
    else:
        click.echo(f"{wrote(files.names)}: {made.summary()}")
