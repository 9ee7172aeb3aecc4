"""`gearart animate`."""

import json
from pathlib import Path

import click

from gearart.cli.options import JSON, OVERWRITE, outputs_option
from gearart.cli.terminal import Progress
from gearart.cli.text import wrote
from gearart.cli.verb import SOURCE, GivenSource, verb
from gearart.formats.files import unused_name
from gearart.tools.animate import SUFFIXES, Filming, filmed
from gearart.tools.saving.outputs import Outputs


@verb(
    SOURCE,
    outputs_option(
        "A .gif, or an .svg that plays in a browser. Repeatable.  "
        "[default: a new GIF named after the source]"
    ),
    OVERWRITE,
    JSON,
    settings=Filming,
)
def animate(
    source: GivenSource, settings: Filming, outputs: tuple[str, ...], overwrite: bool, as_json: bool
) -> None:
    """Film SOURCE as it is drawn, with its gears, arms or pendulums moving.

    It takes the sources and options of gearart draw.
    """
    design = source.design()
    outputs = outputs or (unused_name(source.stem, ".gif"),)
    Outputs(overwrite).check(paths := [*map(Path, outputs)], SUFFIXES)
    with Progress("Drawing") as progress:
        made = filmed(design, settings, progress.advance)
        progress.begin("Filming")
        Outputs(overwrite).write_each(paths, lambda suffix: made.encode(suffix, progress.advance))
    if as_json:
        facts = {"seconds": made.seconds, "frames": made.frames, "size_px": made.size}
        click.echo(json.dumps({"files": outputs, **facts}))
    else:
        click.echo(f"{wrote(outputs)}: {made.summary()}")
