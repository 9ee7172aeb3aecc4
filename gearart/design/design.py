"""A design: figures on a page."""

from collections.abc import Iterable

from gearart.design.caption import FONT, Caption, Edition
from gearart.design.figure import AnyFigure, Figure
from gearart.design.page import PageSize
from gearart.design.pens import Color, Pen, PenText
from gearart.errors import GearartError
from gearart.kinds.protocol import Machine
from gearart.params import Field, Model, Param, param
from gearart.params.values import Auto, Flag, Length, Several, Text

MAX_FIGURES = 1000
USUAL_TOLERANCE = 0.01


class _Load(Length):
    def __init__(self) -> None:
        super().__init__(100, 10**8)
        self.expects = "a length of 100 mm or more, as in 20m"


class Design(Model):
    """Figures on a page: all that it takes to make a drawing again."""

    figures: Param[tuple[Figure, ...], Iterable[Figure | Machine] | Figure | Machine] = param(
        Several(AnyFigure(), 1, MAX_FIGURES), "The figures, in drawing order.", kw_only=False
    )
    title: Field[str] = param(
        Text(), "A name, kept in the file. A caption can show it.", default=""
    )
    page: Field[tuple[float, float]] = param(
        PageSize(), "The paper: a name, or width by height as in 13x9in.", default="a4"
    )
    landscape: Field[bool] = param(Flag(), "Lay the page's long side across.", default=False)
    margin: Field[float] = param(
        Length(0), "Space to keep clear at each edge.", default=10, usual=(0, 50)
    )
    fit: Field[bool] = param(
        Flag(), "Scale the whole design to the margin, whatever size it states.", default=False
    )
    tolerance: Field[float] = param(
        Length(0.0001, 10),
        "The most that the line may stray from the true curve, on the paper.",
        default=USUAL_TOLERANCE,
        usual=(0.001, 0.5),
    )
    paper_color: Field[str] = param(
        Color(), "Shown in a PNG or PDF, and never plotted.", default="white", rare=True
    )
    caption: Param[tuple[str, ...], Iterable[str] | str] = param(
        Caption(),
        "A line to letter at the foot of the page, as in title,recipe.",
        default=(),
        rare=True,
    )
    edition: Param[str | None, str | int | None] = param(
        Auto(Edition(), "none", "none", "auto"),
        "The print's number, as in 3/25, for the caption.",
        default=None,
    )
    caption_size: Field[float] = param(
        Length(0.5, 200),
        "Height of the capitals in the first line. The rest have two thirds.",
        default=3,
        usual=(2, 8),
        rare=True,
    )
    caption_font: Field[str] = param(
        FONT, "The Hershey font of the first line.", default="futural", rare=True
    )
    caption_pen: Field[Pen | None] = param(
        Auto(PenText(), "the first pen"), "The pen that letters it.", default=None
    )
    sort: Field[bool] = param(Flag(), "Order each pen's strokes to cut travel.", default=True)
    refill: Field[float | None] = param(
        Auto(_Load(), "never", "never", "none"),
        "Start a new layer each time a pen has drawn this far, as in 20m.",
        default=None,
    )

    def for_preview(self, share: float) -> "Design":
        """For looking at: with a tolerance of at least this share of the page's shorter side."""
        return self.replace(tolerance=min(10, max(self.tolerance, share * min(self.page))))

    def check_values(self) -> None:
        for name in ("title", "edition"):
            if name in self.caption and not vars(self)[name]:
                raise GearartError(f"shows the {name}, but there is none; give --{name}", "caption")

    @property
    def page_size(self) -> tuple[float, float]:
        """The page's width and height as it lies."""
        return (max(self.page), min(self.page)) if self.landscape else self.page


SETUP = {name: p for name, p in Design.params.items() if name != "figures"}


def figure_path(index: int, count: int) -> str:
    """How a message points at a figure. A lone figure needs no pointing at."""
    return f"figure.{index + 1}" if count > 1 else ""
