"""What the page says beside the preview."""

import hashlib
from collections.abc import Iterator

from gearart.design.command import as_command, as_words
from gearart.design.design import Design
from gearart.design.toml import write_design
from gearart.errors import OnProgress
from gearart.formats.files import as_suffix
from gearart.formats.plotters import Plotter
from gearart.render.strokes import Rendering
from gearart.tools.info.figures import FigureInfo, describe_figures
from gearart.tools.info.plot_time import total_seconds
from gearart.tools.info.report import format_duration


def totals(drawing: Rendering) -> dict[str, object]:
    rows = [
        ("Size", "{:.0f} \N{MULTIPLICATION SIGN} {:.0f} mm".format(*drawing.size)),
        ("Line", f"{drawing.length / 1000:,.1f} m"),
        ("Plot time", f"about {format_duration(total_seconds(drawing, Plotter()))}"),
    ]
    pens = [(layer.name, layer.color, f"{layer.length / 1000:,.1f} m") for layer in drawing.layers]
    return {"totals": rows, "pens": pens}


def of_figures(drawing: Rendering, progress: OnProgress) -> list[list[tuple[str, str]]]:
    return [[*_figure_facts(figure)] for figure in describe_figures(drawing, progress)]


def _figure_facts(figure: FigureInfo) -> Iterator[tuple[str, str]]:
    if figure.laps:
        yield "Laps", str(figure.laps)
    yield "Closes", "yes" if figure.closed else "no"
    if figure.lobes:
        yield "Lobes", str(figure.lobes)
    order = (figure.measured and figure.measured.order) or figure.predicted
    names = {None: "not measured", 1: "none", "continuous": "a circle's"}
    yield "Symmetry", names.get(order, f"{order}-fold")
    if figure.physics:
        periods = dict.fromkeys(f"{period:.2f}" for period in figure.physics.periods[:3])
        yield "Periods", ", ".join(periods) + "\N{NO-BREAK SPACE}s"


def file_stem(design: Design) -> str:
    return as_suffix(design.title.lower()).removeprefix("-") or design.figures[0].machine.kind


def commands(design: Design) -> dict[str, object]:
    """Commands that draw the design. Where options fall short, they name a file to download.

    A browser renames a second download of one name, so each design gets a name of its own.
    """
    stem, words = file_stem(design), as_words(design)
    file = f"{stem}-{hashlib.sha256(write_design(design).encode()).hexdigest()[:6]}.toml"
    # vpype would take these for the start of an expression.
    plain = None if set("%{}") & set("".join(words or ())) else words
    lines = {
        "gearart": (words, ["gearart", "draw"], ["-o", f"{stem}.svg"]),
        "vpype": (plain, ["vpype", "gearart"], ["write", f"{stem}.svg"]),
    }
    found: dict[str, object] = {}
    for name, (own, before, after) in lines.items():
        text = as_command([*before, *own, *after]) if own else None
        from_file = as_command([*before, file, *after])
        found[name] = {"text": text or from_file, "needs": None if text else file}
    return found
