"""`gearart animate`."""

import json
from typing import Any

import click

from gearart.cli.options import (
    JSON,
    OVERWRITE,
    SOURCE,
    STRAY,
    SourceCommand,
    design_from,
    options_for,
    outputs_option,
    settings_from,
)
from gearart.cli.outputs import checked_outputs, wrote
from gearart.cli.terminal import Progress
from gearart.tools.animate import SUFFIXES, Filming, filmed
from gearart.tools.saving.outputs import Outputs


@click.command(cls=SourceCommand, params=options_for(Filming))
@SOURCE
@STRAY
@outputs_option(
    "A .gif, or an .svg that plays in a browser. Repeatable.  "
    "[default: a new GIF named after the source]"
)
@OVERWRITE
@JSON
def animate(
    source: str, outputs: tuple[str, ...], overwrite: bool, as_json: bool, **options: Any
) -> None:
    """Film SOURCE as it is drawn, with its gears, arms or pendulums moving.

    It takes the sources and options of gearart draw.
    """
    design = design_from(source, options)
    settings = settings_from(Filming, options)
    outputs, paths = checked_outputs(outputs, source, SUFFIXES, ".gif", overwrite)
    with Progress("Drawing") as progress:
        made = filmed(design, settings, progress.advance)
        progress.begin("Filming")
        Outputs(overwrite).write_each(paths, lambda suffix: made.encode(suffix, progress.advance))
    if as_json:
        facts = {"seconds": made.seconds, "frames": made.frames, "size_px": made.size}
        click.echo(json.dumps({"files": outputs, **facts}))
    else:
        click.echo(f"{wrote(outputs)}: {made.summary()}")
