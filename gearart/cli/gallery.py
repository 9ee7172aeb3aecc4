"""`gearart gallery`."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gearart.analysis.report import PlotterField, Timing
from gearart.cli.completing import FILES
from gearart.cli.folder import designs_in
from gearart.cli.options import JSON, OUT, STRAY, options_for, refuse_stray, settings_from
from gearart.cli.terminal import Progress
from gearart.design.design import Design
from gearart.errors import GearartError, counted, warn
from gearart.exhibit.page import write_page
from gearart.exhibit.prints import Order, Print, made
from gearart.formats import export, files
from gearart.params import Field, param
from gearart.values import Text, Whole
from gearart.workers import spread, workers_param

_INDEX = "index.html"


class Hanging(Timing):
    title: Field[str] = param(Text(), "The page's heading.", default="Gallery")
    pixels: Field[int] = param(Whole(16, 4000), "The long side of a preview.", default=1000)
    workers: Field[int | None] = workers_param()
    plotter: PlotterField = Timing.plotter


@click.command(params=options_for(Hanging))
@click.argument("designs_dir", shell_complete=FILES)
@STRAY
@OUT
@JSON
def gallery(designs_dir: str, out: str | None, as_json: bool, **options: Any) -> int:
    """Draw each design in DESIGNS_DIR as an SVG and a PNG, and show them in DIR/index.html.

    It takes design files, and SVGs that gearart wrote. If a design cannot be drawn, the rest are
    still built, and the exit status is 2.
    """
    refuse_stray(options["stray"])
    hanging = settings_from(Hanging, options)
    folder = Path(files.unused_name("prints", "") if out is None else out)
    designs, failures = designs_in(Path(designs_dir))
    if os.path.realpath(folder) == os.path.realpath(designs_dir):
        raise GearartError(
            f"{out!r} holds the designs, which would be replaced; name another", "out"
        )
    names = (path.stem + suffix for path in designs for suffix in (".svg", ".png", ".toml"))
    export.check_folder(folder, [_INDEX, *names])

    with Progress("Drawing") as progress:
        prints = _built(designs, folder, hanging, failures, progress.advance)
    failures = dict(sorted(failures.items()))
    if prints:
        files.write_folder(folder, {_INDEX: write_page(hanging.title, prints, failures)})
    for name, problem in failures.items():
        click.echo(f"Error: {click.format_filename(name)}: {problem}", err=True)
    if as_json:
        index = str(folder / _INDEX) if prints else None
        click.echo(
            json.dumps({"index": index, "prints": [*map(_record, prints)], "failures": failures})
        )
    elif prints:
        left_out = f", and left out {len(failures)}" * bool(failures)
        index = click.format_filename(folder / _INDEX)
        click.echo(f"Wrote {index} with {counted(len(prints), 'print')}{left_out}")
    return 2 if failures else 0


def _built(
    designs: dict[Path, Design],
    folder: Path,
    hanging: Hanging,
    failures: dict[str, str],
    progress: Callable[[float], None],
) -> list[Print]:
    orders = [Order(p.stem, d, hanging.pixels, hanging.plotter) for p, d in designs.items()]
    prints = []
    with spread(hanging.workers, len(orders)) as mapped:
        for done, (path, outcome) in enumerate(zip(designs, mapped(made, orders), strict=True), 1):
            progress(done / len(orders))
            if isinstance(outcome, GearartError):
                failures[path.name] = str(outcome)
                continue
            shown, contents = outcome
            files.write_folder(folder, {path.stem + end: data for end, data in contents.items()})
            for caution in shown.cautions:
                warn(caution, path.name)
            prints.append(shown)
    return prints


def _record(shown: Print) -> dict[str, object]:
    keys = ("name", "title", "recipe", "symmetry", "command")
    pens = [ink.name for ink in shown.inks]
    return {key: getattr(shown, key) for key in keys} | {
        "pens": pens,
        "seconds": round(shown.seconds, 3),
    }
