from collections.abc import Iterator, Mapping
from itertools import chain

import click

from gearart.design.recipe import label
from gearart.design.toml import write_design
from gearart.errors import counted, held_warnings, warn
from gearart.formats import export
from gearart.kinds.registry import find_kind
from gearart.params.page import PageSize
from gearart.render import render
from gearart.tools.contact_sheet import Cell, Sheet
from gearart.tools.draw import Drawing
from gearart.tools.explore import ExploreOptions
from gearart.tools.explore.runs import RunNames
from gearart.tools.explore.selection import as_candidate, choose_designs
from gearart.tools.explore.trial import Entry, explore_job
from .options import FOLDER, Option
from .output import VerbOutputs
from .terminal import Progress, echo_json, wrote
from .verb import SOURCE, GivenSource, verb

_FITS_A4 = 20
_PREVIEW_PIXELS = 300  # across a cell
_MOST_PIXELS = 2800  # along the sheet
_SHEET = Option(
    ["--sheet"], metavar="NAME|WxH", help=f"The sheet's paper.  [default: a4; a3 past {_FITS_A4}]"
)


@verb(SOURCE, FOLDER, _SHEET, settings=ExploreOptions)
def explore(
    source: GivenSource, settings: ExploreOptions, sheet: str | None, out: VerbOutputs
) -> None:
    """Make random designs of a kind, or variations of a design file, and keep the best.

    It writes DIR/sheet.svg and sheet.png, and a design file for each cell, best first. Values
    given as options are held fixed in every design. A later run in DIR goes on with the numbers,
    on sheet-2.svg; with --overwrite it starts again at 001. With --edition, each design is also
    drawn, with its number and its own seed in its caption.

    \b
      gearart explore harmonograph --count 20 --seed 1 --output tries
      gearart explore tries/003.toml --spread 0.1 --output near-3
      gearart explore tries/003.toml --edition 1/12 --output edition
      gearart explore spiro --kit spirograph --symmetry 7 --drawable --max-time 5min
    """
    job = explore_job(source.open().require_machine(), not find_kind(source.name), settings)
    count, seed = job.wanted, job.settings.seed
    usual = "a3" if count > _FITS_A4 else "a4"
    paper = PageSize().read_as("sheet", usual if sheet is None else sheet)
    grid = Sheet(count, paper)
    folder = out.folder(f"explore-{source.stem}")
    suffixes = (".toml", ".svg") if job.is_edition else (".toml",)
    run = RunNames() if out.overwrite else RunNames.after_those_in(folder)
    out.check_folder(
        folder, [*run.sheets, *(n + suffix for n in run.numbers(count) for suffix in suffixes)]
    )

    with Progress("Exploring") as progress:
        entries = choose_designs(job, progress.advance)
        progress.begin("Writing")
        if not out.overwrite:  # another run may have ended meanwhile
            run = RunNames.after_those_in(folder)
        found = dict(zip(run.numbers(len(entries)), entries, strict=True))
        cells = [Cell(e.thumbnail, number, label(e.design)) for number, e in found.items()]
        plot = grid.plot(cells, run.title(f"{source.stem}, seed {seed}", len(entries)))
        dpi = min(25.4 * _PREVIEW_PIXELS / grid.width, 25.4 * _MOST_PIXELS / max(paper))
        designs = {f"{n}.toml": write_design(entry.design).encode() for n, entry in found.items()}
        sheets = {name: export.encode(plot, name[-4:], dpi=max(1, dpi)) for name in run.sheets}
        prints = _prints(found, progress) if job.is_edition else ()
        out.write_folder(folder, chain((designs | sheets).items(), prints))
    older = sorted({path.name for path in folder.glob("[0-9]" * 3 + ".toml")} - designs.keys())
    if out.overwrite and older:
        warn(f"still holds {counted(len(older), 'older design')}, from {older[0]} on", "output")

    if out.as_json:
        records = [
            {"file": str(folder / name), "score": c.score, "measures": c.measures}
            for name, c in zip(designs, map(as_candidate, entries), strict=True)
        ]
        echo_json({"seed": seed, "sheet": str(folder / run.sheets[0]), "cells": records})
    else:
        start = f", starting at {run.first:03}" if run.first > 1 else ""
        written = wrote([folder / run.sheets[0], run.sheets[1]])
        click.echo(f"{written} and {counted(len(entries), 'design')}{start}, from seed {seed}")


def _prints(found: Mapping[str, Entry], progress: Progress) -> Iterator[tuple[str, bytes]]:
    for done, (number, entry) in enumerate(found.items(), 1):
        with held_warnings():  # they were given when it was chosen
            drawing = Drawing.of(render(entry.design))
        progress.advance(done / len(found))
        yield f"{number}.svg", drawing.to_svg().encode()
