from dataclasses import replace
from pathlib import Path

import click

from gearart.formats.files import unused_name
from gearart.tools.sources import drawing_in
from gearart.tools.trace import TraceOptions, trace_outlines
from .derived import OVERLAY, DerivedFiles
from .options import ANY_DRAWING
from .output import VerbOutputs
from .terminal import Progress, echo_json, wrote
from .verb import verb


@verb(
    ANY_DRAWING,
    OVERLAY,
    outputs="Save the design as a .toml, or draw it as a .svg, .png or .pdf. Repeatable.  "
    "[default: a new .toml named after the file]",
    settings=TraceOptions,
)
def trace(file: str, settings: TraceOptions, overlays: tuple[str, ...], out: VerbOutputs) -> None:
    """Make a chain of rotors for each closed outline in a picture or any program's SVG.

    The error is the farthest that an outline and its chain's curve are from each other.
    """
    out = replace(out, names=out.names or [unused_name(f"{Path(file).stem}-traced", ".toml")])
    with Progress("Tracing") as progress:
        drawing, files = drawing_in(file), DerivedFiles(out, overlays)
        made = trace_outlines(drawing, settings, progress.advance)
        progress.begin("Writing")
        files.write(made.design, made.overlay)
    if out.as_json:
        pairs = zip(made.arms, made.errors, strict=True)
        figures = [{"arms": arms, "error_mm": round(error, 6)} for arms, error in pairs]
        echo_json({"figures": figures, "error_mm": round(made.error, 6), "files": files.names})
    else:
        click.echo(f"{wrote(files.names)}: {made.summary()}")
