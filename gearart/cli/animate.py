"""`gearart animate`."""

import json
from pathlib import Path

import click

from gearart.formats.files import unused_name
from gearart.tools.animate import ANIMATION_SUFFIXES, AnimateOptions, make_animation
from gearart.tools.saving.outputs import Outputs
from .options import JSON, OVERWRITE, outputs_option
from .terminal import Progress, wrote
from .verb import SOURCE, GivenSource, verb


@verb(
    SOURCE,
    outputs_option(
        "A .gif, or an .svg that plays in a browser. Repeatable.  "
        "[default: a new GIF named after the source]"
    ),
    OVERWRITE,
    JSON,
    settings=AnimateOptions,
)
def animate(
    source: GivenSource,
    settings: AnimateOptions,
    outputs: tuple[str, ...],
    overwrite: bool,
    as_json: bool,
) -> None:
    """Film SOURCE as it is drawn, with its gears, arms or pendulums moving.

    It takes the sources and options of gearart draw.
    """
    design = source.design()
    outputs = outputs or (unused_name(source.stem, ".gif"),)
    Outputs(overwrite).check(paths := [*map(Path, outputs)], ANIMATION_SUFFIXES)
    with Progress("Drawing") as progress:
        made = make_animation(design, settings, progress.advance)
        progress.begin("Filming")
        Outputs(overwrite).write_each(paths, lambda suffix: made.encode(suffix, progress.advance))
    if as_json:
        facts = {"seconds": made.seconds, "frames": made.frames, "size_px": made.size}
        click.echo(json.dumps({"files": outputs, **facts}))
    else:
        click.echo(f"{wrote(outputs)}: {made.summary()}")
