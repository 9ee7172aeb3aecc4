"""`gearart gallery`."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import click

from gearart.errors import GearartError, counted, warn
from gearart.formats import files
from gearart.params import Field, param
from gearart.params.values import Text, Whole
from gearart.tools.gallery.folder import designs_in
from gearart.tools.gallery.page import write_page
from gearart.tools.gallery.prints import Print, PrintJob, make_print
from gearart.tools.gallery.site import INDEX, Site
from gearart.tools.info.report import PlotterField, PlotterOptions
from gearart.tools.saving.outputs import Outputs
from gearart.tools.sources import read_use
from gearart.tools.workers import Mapper, process_map, workers_param
from .options import FILES, FOLDER, JSON, OVERWRITE, USE
from .terminal import Progress
from .verb import verb


class GalleryOptions(PlotterOptions):
    title: Field[str] = param("The page's heading.", Text(), default="Gallery")
    pixels: Field[int] = param("The long side of a preview.", Whole(16, 4000), default=1000)
    workers: Field[int | None] = workers_param()
    plotter: PlotterField = PlotterOptions.plotter


@verb(
    click.Argument(["designs_dir"], shell_complete=FILES),
    USE,
    FOLDER,
    OVERWRITE,
    JSON,
    settings=GalleryOptions,
)
def gallery(
    designs_dir: str,
    settings: GalleryOptions,
    use: str | None,
    output: str | None,
    overwrite: bool,
    as_json: bool,
) -> int:
    """Draw each design in DESIGNS_DIR as an SVG and a PNG, and show them in DIR/index.html.

    It takes design files, and SVGs that gearart wrote. If a design cannot be drawn, the rest are
    still built, and the exit status is 2. Built again, it removes its prints of designs that are
    gone, and touches no other file.
    """
    folder = Path(files.unused_name("prints", "") if output is None else output)
    with Progress("Reading") as progress:
        designs, failures = designs_in(Path(designs_dir), read_use(use))
        if os.path.realpath(folder) == os.path.realpath(designs_dir):
            problem = f"{output!r} holds the designs, which would be replaced; name another"
            raise GearartError(problem, "output")
        orders = {
            p: PrintJob(p.stem, d, settings.pixels, settings.plotter) for p, d in designs.items()
        }
        site = Site(folder, outputs := Outputs(overwrite))
        site.check([order.name + end for order in orders.values() for end in order.suffixes])
        prints: list[Print] = []

        def contents(mapped: Mapper) -> Iterator[tuple[str, bytes | None]]:
            outcomes = zip(orders, mapped(make_print, orders.values()), strict=True)
            for done, (path, outcome) in enumerate(outcomes, 1):
                progress.advance(done / len(orders))
                if isinstance(outcome, GearartError):
                    failures[path.name] = str(outcome)
                    continue
                shown, own = outcome
                yield from (site.add(path.stem + end, data) for end, data in own.items())
                for caution in shown.cautions:
                    warn(caution, path.name)
                prints.append(shown)
            if prints:
                yield from site.withdrawn(spared={Path(name).stem for name in failures})
                yield INDEX, write_page(settings.title, prints, site.listing())

        progress.begin("Drawing")
        with process_map(settings.workers, len(orders)) as mapped:
            outputs.write_folder(folder, contents(mapped))
    failures = dict(sorted(failures.items()))
    for name, problem in failures.items():
        click.echo(f"Error: {click.format_filename(name)}: {problem}", err=True)
    if as_json:
        index = str(folder / INDEX) if prints else None
        click.echo(
            json.dumps({"index": index, "prints": [*map(_record, prints)], "failures": failures})
        )
    elif prints:
        left_out = f", and left out {len(failures)}" * bool(failures)
        index = click.format_filename(folder / INDEX)
        click.echo(f"Wrote {index} with {counted(len(prints), 'print')}{left_out}")
    return 2 if failures else 0


def _record(shown: Print) -> dict[str, object]:
    keys = ("name", "title", "recipe", "symmetry", "command")
    pens = [ink.name for ink in shown.inks]
    return {key: getattr(shown, key) for key in keys} | {
        "pens": pens,
        "seconds": round(shown.seconds, 3),
    }
