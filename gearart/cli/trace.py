"""`gearart trace`."""

import json
from pathlib import Path

import click

from gearart.formats.files import unused_name
from gearart.tools.sources import lines_of
from gearart.tools.trace import TraceOptions, trace_lines
from .derived import OVERLAY, Files
from .options import ANY_SVG, JSON, OVERWRITE, outputs_option
from .terminal import Progress, wrote
from .verb import verb


@verb(
    ANY_SVG,
    outputs_option(
        "Save the design as a .toml, or draw it as a .svg, .png or .pdf. Repeatable.  "
        "[default: a new .toml named after the file]"
    ),
    OVERLAY,
    OVERWRITE,
    JSON,
    settings=TraceOptions,
)
def trace(
    file: str,
    settings: TraceOptions,
    outputs: tuple[str, ...],
    overlays: tuple[str, ...],
    overwrite: bool,
    as_json: bool,
) -> None:
    """Make a chain of rotors for each closed outline in any program's SVG.

    The error is the farthest that an outline and its chain's curve are from each other.
    """
    outputs = outputs or (unused_name(f"{Path(file).stem}-traced", ".toml"),)
    with Progress("Tracing") as progress:
        lines, files = lines_of(file), Files(outputs, overlays, overwrite)
        made = trace_lines(lines, settings, progress.advance)
        progress.begin("Writing")
        files.write(made.design, made.overlay)
    if as_json:
        pairs = zip(made.arms, made.errors, strict=True)
        figures = [{"arms": arms, "error_mm": round(error, 6)} for arms, error in pairs]
        record = {"figures": figures, "error_mm": round(made.error, 6), "files": files.names}
        click.echo(json.dumps(record))
    else:
        click.echo(f"{wrote(files.names)}: {made.summary()}")
