"""`gearart sound`."""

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
from gearart.tools.saving.outputs import Outputs
from gearart.tools.sound import SUFFIXES, Recording, recorded


@click.command(cls=SourceCommand, params=options_for(Recording))
@SOURCE
@STRAY
@outputs_option("A .wav file.  [default: a new one named after the source]")
@OVERWRITE
@JSON
def sound(
    source: str, outputs: tuple[str, ...], overwrite: bool, as_json: bool, **options: Any
) -> None:
    """Record SOURCE as sound. An oscilloscope in X-Y mode draws the figure from it, and a 3:2
    harmonograph sounds a fifth. With --voice melody it is a tune instead.

    It takes the sources and options of gearart draw.
    """
    design = design_from(source, options)
    settings = settings_from(Recording, options)
    outputs, paths = checked_outputs(outputs, source, SUFFIXES, ".wav", overwrite)
    with Progress("Recording") as progress:
        made = recorded(design, settings, progress.advance)
        Outputs(overwrite).write_each(paths, made.encode)
    if as_json:
        facts = {"seconds": made.seconds, "sample_rate": made.sample_rate, "note_hz": made.note}
        click.echo(json.dumps({"files": outputs, **facts}))
    else:
        click.echo(f"{wrote(outputs)}: {made.summary()}")
