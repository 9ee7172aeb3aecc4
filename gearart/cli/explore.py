"""`gearart explore`."""

import json
import os
from pathlib import Path
from typing import Any

import click

from gearart.cli.options import (
    JSON,
    OUT,
    SOURCE,
    STRAY,
    SourceCommand,
    draft_from,
    options_for,
    settings_from,
)
from gearart.cli.terminal import Progress
from gearart.design.page import NAMED, PageSize
from gearart.design.recipe import label
from gearart.design.toml import write_design
from gearart.errors import GearartError, counted, warn, within
from gearart.exploring.brief import Search
from gearart.exploring.selection import candidate, chosen
from gearart.exploring.trial import brief_for
from gearart.formats import export, files
from gearart.sheet import Cell, Sheet
from gearart.sources import kind_named

_SHEETS = ("sheet.svg", "sheet.png")
_FITS_A4 = 20
_PREVIEW_PIXELS = 300  # across a cell
_MOST_PIXELS = 2800  # along the sheet


@click.command(cls=SourceCommand, params=options_for(Search))
@SOURCE
@STRAY
@OUT
@click.option(
    "--sheet", metavar="NAME|WxH", help=f"The sheet's paper.  [default: a4; a3 past {_FITS_A4}]"
)
@JSON
def explore(source: str, out: str | None, sheet: str | None, as_json: bool, **options: Any) -> None:
    """Make random designs of a kind, or variations of a design file, and keep the best.

    It writes DIR/sheet.svg and sheet.png, and a design file for each cell, best first. Values
    given as options are held fixed in every design.

    \b
      gearart explore harmonograph --count 20 --seed 1 --out tries
      gearart explore tries/003.toml --spread 0.1 --out near-3
      gearart explore spiro --kit spirograph --symmetry 7 --drawable --max-time 5min
    """
    search = settings_from(Search, options)
    brief = brief_for(draft_from(source, options), not kind_named(source), search)
    with within("sheet"):
        paper = NAMED["a3" if search.count > _FITS_A4 else "a4"]
        paper = paper if sheet is None else PageSize().read(sheet)
    grid = Sheet(search.count, paper, ("sheet", "count"))
    folder = Path(files.unused_name(f"explore-{Path(source).stem}", "") if out is None else out)
    cell_names = [f"{number:03}.toml" for number in range(1, search.count + 1)]
    export.check_folder(folder, names := [*_SHEETS, *cell_names])
    if os.path.realpath(source) in (os.path.realpath(folder / name) for name in names):
        problem = f"{out!r} holds the source, which would be replaced; name another"
        raise GearartError(problem, "out")

    with Progress("Exploring") as progress:
        entries = chosen(brief, progress.advance)
        progress.begin("Writing")
        found = dict(zip(cell_names, entries, strict=False))
        cells = [Cell(e.thumbnail, name[:3], label(e.design)) for name, e in found.items()]
        plot = grid.plot(cells, f"{Path(source).stem}, seed {brief.search.seed}")
        dpi = min(25.4 * _PREVIEW_PIXELS / grid.width, 25.4 * _MOST_PIXELS / max(paper))
        contents = {name: write_design(entry.design).encode() for name, entry in found.items()}
        contents |= {name: export.encoded(plot, name[-4:], max(1, dpi)) for name in _SHEETS}
        files.write_folder(folder, contents)
    if stale := sorted({path.name for path in folder.glob("[0-9]" * 3 + ".toml")} - found.keys()):
        warn(f"still holds {counted(len(stale), 'older design')}, from {stale[0]} on", "out")

    if as_json:
        records = [
            {"file": str(folder / name), "score": c.score, "measures": c.measures}
            for name, c in zip(found, map(candidate, entries), strict=True)
        ]
        seed = brief.search.seed
        click.echo(json.dumps({"seed": seed, "sheet": str(folder / _SHEETS[0]), "cells": records}))
    else:
        click.echo(
            f"Wrote {click.format_filename(folder / _SHEETS[0])}, sheet.png and "
            f"{counted(len(entries), 'design')}, from seed {brief.search.seed}"
        )
