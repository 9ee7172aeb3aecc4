"""The files that a verb writes: their names before the work, and its word on them after."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

import click

from gearart.formats.files import unused_name
from gearart.tools.saving.outputs import Outputs
from gearart.tools.sources import source_stem


def checked_outputs(
    outputs: tuple[str, ...], source: str, known: Collection[str], ending: str, overwrite: bool
) -> tuple[tuple[str, ...], list[Path]]:
    """As typed, and as paths. With none given, it is a new name: the source's, with `ending`."""
    label, suffix = ending.rsplit(".", 1)
    outputs = outputs or (unused_name(source_stem(source) + label, f".{suffix}"),)
    paths = [Path(name) for name in outputs]
    Outputs(overwrite).check(paths, known)
    return outputs, paths


def wrote(names: Iterable[str | os.PathLike[str]]) -> str:
    return f"Wrote {', '.join(map(click.format_filename, names))}"
