"""One design, made ready to show."""

from pathlib import Path
from typing import NamedTuple

from gearart.design.command import as_command, as_words
from gearart.design.design import Design
from gearart.design.recipe import recipe
from gearart.errors import GearartError, held_warnings
from gearart.formats.png import write_small_png
from gearart.geometry.plot import Plot
from gearart.render import render
from gearart.render.strokes import Rendering
from gearart.tools.draw import Drawing
from gearart.tools.info.figures import drawing_symmetry
from gearart.tools.info.plot_time import Plotter
from gearart.tools.info.report import total_seconds


class PenUse(NamedTuple):
    name: str
    color: str
    width: float
    length: float


class Print(NamedTuple):
    name: str
    title: str
    recipe: str | None
    """An SVG's bare lines have neither this nor a command."""
    symmetry: str
    page: tuple[float, float]
    paper: str
    inks: list[PenUse]
    seconds: float
    command: str | None
    cautions: list[str]


class PrintJob(NamedTuple):
    """All that a worker needs."""

    name: str
    source: Design | Plot
    pixels: int
    plotter: Plotter

    @property
    def suffixes(self) -> list[str]:
        return [".svg", ".png", *[".toml"] * isinstance(self.source, Design)]


def make_print(order: PrintJob) -> tuple[Print, dict[str, bytes]] | GearartError:
    """A print and its files by suffix, or why there is none."""
    cautions: list[str] = []
    try:
        with held_warnings(cautions.append):
            drawing = render(order.source) if isinstance(order.source, Design) else order.source
            contents = {
                suffix: write_small_png(drawing, order.pixels)
                if suffix == ".png"
                else Drawing.from_plot(drawing).encode(suffix)
                for suffix in order.suffixes
            }
    except GearartError as error:
        return error
    name, design = order.name, drawing.design if isinstance(drawing, Rendering) else None
    symmetry = drawing_symmetry(drawing)
    shown = Print(
        name,
        drawing.title or name.replace("-", " ").replace("_", " "),
        recipe(design) if design else None,
        symmetry.summary() if symmetry else "too small to measure",
        drawing.page,
        drawing.paper_color,
        [PenUse(layer.name, layer.color, layer.width, layer.length) for layer in drawing.layers],
        total_seconds(drawing, order.plotter),
        _command(design, name) if design else None,
        cautions,
    )
    return shown, contents


def _command(design: Design, name: str) -> str:
    """A name that no shell takes as it stands is left for the user to choose."""
    stem = name if as_command([name]) else "design"
    output = ["-o", _as_argument(f"{stem}.svg")]
    sources = filter(None, [as_words(design), [_as_argument(f"{stem}.toml")]])
    return next(filter(None, (as_command(["gearart", "draw", *s, *output]) for s in sources)))


def _as_argument(name: str) -> str:
    return f"./{name}" if Path(name).name.startswith("-") else name
