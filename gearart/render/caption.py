"""Lettering a design's caption at the foot of its page."""

from collections.abc import Callable, Iterable

from gearart.design.caption import WORDS
from gearart.design.design import Design
from gearart.design.recipe import recipe
from gearart.errors import GearartError, show, warn, within
from gearart.formats.fonts import Font
from .lettering import Lettering, Row, depth_of, lettered, small_font, wrapped

_SMALLER = 2 / 3
_CLEAR = 1.2  # above the caption, in capitals of its first line

Wording = Callable[[Design], list[str]]
"""Gives the text of each of a design's caption items."""


def caption_items(design: Design) -> list[str]:
    adds_edition = design.edition and "edition" not in design.caption
    return [*design.caption, "edition"] if adds_edition else [*design.caption]


def caption_texts(design: Design) -> list[str]:
    seeds = [f"seed {figure.seed}" for figure in design.figures if figure.seed is not None]
    shows_seed = design.edition and "recipe" not in design.caption
    edition = ", ".join([design.edition or "", *(seeds[:1] if shows_seed else ())])
    said = {"title": design.title, "edition": edition}
    return [recipe(design) if i == "recipe" else said.get(i, i) for i in caption_items(design)]


class Caption:
    """Centered lines of text that stand on the bottom margin."""

    def __init__(self, design: Design, wording: Wording = caption_texts) -> None:
        self._design = design
        self._width = design.page_size[0] - 2 * design.margin
        self._rows: list[Row] = []
        items = zip(caption_items(design), wording(design), strict=True)
        for index, (item, text) in enumerate(items):
            is_heading = index == 0 and item != "recipe"
            size = design.caption_size * (1 if is_heading else _SMALLER)
            font = design.caption_font if index == 0 else small_font(design)
            with within(item if item in ("title", "edition") else "caption"):
                self._rows += wrapped(text, font, size, self._width)
        self.height = depth_of(self._rows) + _CLEAR * design.caption_size if self._rows else 0
        """The room that it takes above the margin, in mm."""
        room = design.page_size[1] / 2 - design.margin
        if self._width > 0 and self.height >= room > 0:
            raise GearartError(
                f"at {design.caption_size:g} mm it is {self.height:.0f} mm tall, and reaches the "
                "page's center; give less text, a lower --caption-size or a larger --page",
                "caption",
            )

    def kept_font(self, labels: Iterable[Lettering]) -> Font:
        """Its font as the design is saved, which also letters these labels."""
        whole = " ".join(row.text for row in self._rows)
        return self._design.caption_font.keeping([whole, *(label.text for label in labels)])

    def check(self) -> None:
        figures = self._design.figures
        seeds = [figure.seed for figure in figures if figure.seed is not None]
        if seeds and not (self._design.edition or any(figure.is_random for figure in figures)):
            remedy = "add one, as in --sweep rotation=0~15"
            warn(f"{seeds[0]} has no effect without a random spread; {remedy}", "seed")
        for text in (line for line in self._design.caption if line not in WORDS):
            import difflib

            words = [word.strip() for word in text.lower().split(",")]
            if all(difflib.get_close_matches(word, WORDS, cutoff=0.75) for word in words):
                problem = f"{show(text)} is lettered as it stands"
                warn(f"{problem}; the words are {', '.join(WORDS)}", "caption")
        for name in sorted(self._design.unused_params(), reverse=True):
            if not self._design.is_default(name):
                warn("has no effect without a caption; add one, as in --caption title", name)

    def lines(self) -> list[Lettering]:
        foot = self._design.margin - self._design.page_size[1] / 2
        return (
            lettered(self._rows, 1j * (foot + depth_of(self._rows)), self._width)
            if self._rows
            else []
        )
