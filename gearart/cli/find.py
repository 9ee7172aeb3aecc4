"""`gearart find`."""

import json
from pathlib import Path

import click

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.design.page import PageSize
from gearart.errors import GearartError, OnProgress, counted, show, within
from gearart.formats import export
from gearart.geometry.plot import Plot
from gearart.mechanics.gears.kit import listed
from gearart.render import render
from gearart.tools.contact_sheet import MAX_CELLS, Cell, Sheet
from gearart.tools.find import FindOptions, Match, search, tables
from gearart.tools.saving.outputs import Outputs
from .options import JSON, OVERWRITE, Option, outputs_option
from .terminal import Progress, echo_table, wrote
from .verb import verb


@verb(
    outputs_option(
        "A .svg, .png or .pdf sheet of labelled thumbnails, or a .csv table. Repeatable."
    ),
    Option(["--sheet", "--page"], metavar="NAME|WxH", help="The sheet's paper.  [default: a4]"),
    Option(["--csv", "as_csv"], is_flag=True, help="Print the table as CSV."),
    OVERWRITE,
    JSON,
    settings=FindOptions,
)
def find(
    settings: FindOptions,
    outputs: tuple[str, ...],
    sheet: str | None,
    as_csv: bool,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Find rings and wheels for a number of points, or nested trains for a symmetry.

    With a kit or teeth and no count to look for, it prints their whole chart of points.

    \b
      gearart find --points 7 --kit spirograph -o seven.png
      gearart find --points 11 --ring 60-120 --wheel 20-60 --side inside
      gearart find --nested --symmetry 5 --max-laps 20
      gearart find --kit spirograph --csv
    """
    query, paths = settings, [Path(name) for name in outputs]
    wants_count = query.points or query.symmetry or query.max_laps
    if not (wants_count or query.kit or query.ring or query.wheel):
        raise GearartError("is missing; give --points 7, or --kit spirograph for a chart", "points")
    if as_csv and as_json:
        raise GearartError("would mix with --json; give one of them", "csv")
    Outputs(overwrite).check(paths, (*export.suffixes("picture"), ".csv"))
    has_sheet = any(path.suffix.lower() != ".csv" for path in paths)
    with within("sheet"):
        if sheet is not None and not has_sheet:
            raise GearartError(f"{show(sheet)} is only for a sheet; add -o sheet.svg")
        paper = PageSize().read("a4" if sheet is None else sheet)

    with Progress("Searching") as progress:
        found = search(query)
        matches = found[: query.count]
        is_chart = matches and not wants_count and not query.nested
        rows = tables.chart(matches) if is_chart else tables.listing(matches, query.nested)
        plot = _sheet(matches, paper, progress.advance) if has_sheet and matches else None
        written = [path for path in paths if plot or path.suffix.lower() == ".csv"]
        table = tables.as_csv(rows)
        Outputs(overwrite).write_each(
            written,
            lambda end: export.encode(plot, end) if plot and end != ".csv" else table.encode(),
        )

    if as_json:
        click.echo(json.dumps([*map(tables.record, matches)]))
    elif as_csv:
        click.echo(table, nl=False)
    elif matches:
        echo_table(rows)
    remarks = _remarks(query, len(found), len(matches))
    remarks += ["No sheet was written."] * (has_sheet and not plot)
    remarks += [wrote(written)] * bool(written)
    for remark in remarks:
        click.echo(remark, err=as_json or as_csv)


def _sheet(matches: list[Match], paper: tuple[float, float], progress: OnProgress) -> Plot:
    if len(matches) > MAX_CELLS:
        raise GearartError(
            f"{len(matches):,} answers are too many for one sheet; narrow the search, or give "
            f"--count {MAX_CELLS} or less",
            "output",
        )
    sheet, cells = Sheet(len(matches), paper, ("sheet", "count")), []
    for match in matches:
        count = f"order {match.symmetry}" if match.offset else counted(match.points, "point")
        title = match.name + " outside" * (match.side == "outside")
        figure = Figure(match.machine, fit=True, pens="figures=#1b3a8c")
        small = Design(figure, page=(sheet.width, sheet.width), margin=0, tolerance=0.02)
        cells.append(Cell(render(small), title, f"{count}, {counted(match.laps, 'lap')}"))
        progress(len(cells) / len(matches))
    return sheet.plot(cells)


def _remarks(query: FindOptions, found: int, shown: int) -> list[str]:
    remarks = [f"The first {shown:,} of {found:,} answers."] * (shown < found)
    if query.kit and query.nested:
        remarks.append(f"The parts are those of {query.kit.name}; --kit names another.")
    if not found:
        name = "points" if query.points else "symmetry"
        near = ""
        if wanted := query.points or query.symmetry:
            try:
                others = {getattr(match, name) for match in search(query.replace(**{name: None}))}
            except GearartError:  # too many to list
                others = set()
            near = f" For {name}, they give {listed(others, wanted)}." if others else ""
        remarks.append(f"None of these gears gives that.{near}")
    return remarks
