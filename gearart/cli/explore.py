"""`gearart explore`."""

import json
from pathlib import Path

import click

from gearart.design.page import NAMED, PageSize
from gearart.design.recipe import label
from gearart.design.toml import write_design
from gearart.errors import counted, warn, within
from gearart.formats import export, files
from gearart.kinds.registry import find_kind
from gearart.tools.contact_sheet import Cell, Sheet
from gearart.tools.explore import ExploreOptions
from gearart.tools.explore.runs import RunNames
from gearart.tools.explore.selection import candidate, choose_designs
from gearart.tools.explore.trial import explore_job
from gearart.tools.saving.outputs import Outputs
from gearart.tools.sources import as_draft
from .options import FOLDER, JSON, OVERWRITE, Option
from .terminal import Progress
from .verb import SOURCE, GivenSource, verb

_FITS_A4 = 20
_PREVIEW_PIXELS = 300  # across a cell
_MOST_PIXELS = 2800  # along the sheet


_SHEET = Option(
    ["--sheet"], metavar="NAME|WxH", help=f"The sheet's paper.  [default: a4; a3 past {_FITS_A4}]"
)


@verb(SOURCE, FOLDER, _SHEET, OVERWRITE, JSON, settings=ExploreOptions)
def explore(
    source: GivenSource,
    settings: ExploreOptions,
    output: str | None,
    sheet: str | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Make random designs of a kind, or variations of a design file, and keep the best.

    It writes DIR/sheet.svg and sheet.png, and a design file for each cell, best first. Values
    given as options are held fixed in every design. A later run in DIR goes on with the numbers,
    on sheet-2.svg; with --overwrite it starts again at 001.

    \b
      gearart explore harmonograph --count 20 --seed 1 --output tries
      gearart explore tries/003.toml --spread 0.1 --output near-3
      gearart explore spiro --kit spirograph --symmetry 7 --drawable --max-time 5min
    """
    draft = as_draft(source.open())
    job = explore_job(draft, not find_kind(source.name), settings)
    count, seed = job.search.count, job.search.seed
    with within("sheet"):
        paper = NAMED["a3" if count > _FITS_A4 else "a4"]
        paper = paper if sheet is None else PageSize().read(sheet)
    grid = Sheet(count, paper, ("sheet", "count"))
    folder = Path(files.unused_name(f"explore-{source.stem}", "") if output is None else output)
    outputs = Outputs(overwrite)
    run = RunNames() if overwrite else RunNames.after_those_in(folder)
    outputs.check_folder(folder, [*run.sheets, *(f"{n}.toml" for n in run.numbers(count))])

    with Progress("Exploring") as progress:
        entries = choose_designs(job, progress.advance)
        progress.begin("Writing")
        run = run if overwrite else RunNames.after_those_in(folder)  # another may have ended since
        found = dict(zip(run.numbers(len(entries)), entries, strict=True))
        cells = [Cell(e.thumbnail, number, label(e.design)) for number, e in found.items()]
        plot = grid.plot(cells, run.title(f"{source.stem}, seed {seed}", len(entries)))
        dpi = min(25.4 * _PREVIEW_PIXELS / grid.width, 25.4 * _MOST_PIXELS / max(paper))
        designs = {f"{n}.toml": write_design(entry.design).encode() for n, entry in found.items()}
        sheets = {name: export.encode(plot, name[-4:], dpi=max(1, dpi)) for name in run.sheets}
        outputs.write_folder(folder, (designs | sheets).items())
    older = sorted({path.name for path in folder.glob("[0-9]" * 3 + ".toml")} - designs.keys())
    if overwrite and older:
        warn(f"still holds {counted(len(older), 'older design')}, from {older[0]} on", "output")

    if as_json:
        records = [
            {"file": str(folder / name), "score": c.score, "measures": c.measures}
            for name, c in zip(designs, map(candidate, entries), strict=True)
        ]
        click.echo(
            json.dumps({"seed": seed, "sheet": str(folder / run.sheets[0]), "cells": records})
        )
    else:
        numbers = f", starting at {run.first:03}" * (run.first > 1)
        click.echo(
            f"Wrote {click.format_filename(folder / run.sheets[0])}, {run.sheets[1]} and "
            f"{counted(len(entries), 'design')}{numbers}, from seed {seed}"
        )
