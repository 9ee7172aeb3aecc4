"""`gearart sound`."""

import json
from pathlib import Path

import click

from gearart.formats.files import unused_name
from gearart.tools.saving.outputs import Outputs
from gearart.tools.sound import SOUND_SUFFIXES, SoundOptions, make_sound
from .options import JSON, OVERWRITE, outputs_option
from .terminal import Progress, wrote
from .verb import SOURCE, GivenSource, verb


@verb(
    SOURCE,
    outputs_option("A .wav file.  [default: a new one named after the source]"),
    OVERWRITE,
    JSON,
    settings=SoundOptions,
)
def sound(
    source: GivenSource,
    settings: SoundOptions,
    outputs: tuple[str, ...],
    overwrite: bool,
    as_json: bool,
) -> None:
    """Record SOURCE as sound. An oscilloscope in X-Y mode draws the figure from it, and a 3:2
    harmonograph sounds a fifth. With --voice melody it is a tune instead.

    It takes the sources and options of gearart draw.
    """
    design = source.design()
    outputs = outputs or (unused_name(source.stem, ".wav"),)
    Outputs(overwrite).check(paths := [*map(Path, outputs)], SOUND_SUFFIXES)
    with Progress("Recording") as progress:
        made = make_sound(design, settings, progress.advance)
        Outputs(overwrite).write_each(paths, made.encode)
    if as_json:
        facts = {"seconds": made.seconds, "sample_rate": made.sample_rate, "note_hz": made.note}
        click.echo(json.dumps({"files": outputs, **facts}))
    else:
        click.echo(f"{wrote(outputs)}: {made.summary()}")
