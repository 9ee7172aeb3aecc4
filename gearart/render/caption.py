"""Lettering a design's caption at the foot of its page."""

from collections.abc import Callable

from gearart.design.caption import WORDS
from gearart.design.design import Design
from gearart.design.recipe import recipe
from gearart.errors import GearartError, show, warn, within
from gearart.formats.lettering import USUAL_FONT, letter_text, wrap_text
from gearart.geometry.curve import Points

_SMALLER = 2 / 3
_LEADING = 1.9  # of a capital's height
_CLEAR = 1.2  # above the caption, in capitals of its first line

Wording = Callable[[Design], list[str]]
"""Gives the text of each of a design's caption items."""


def caption_items(design: Design) -> list[str]:
    adds_edition = design.edition and "edition" not in design.caption
    return [*design.caption, "edition"] if adds_edition else [*design.caption]


def caption_texts(design: Design) -> list[str]:
    said = {"title": design.title, "edition": design.edition or ""}
    return [recipe(design) if i == "recipe" else said.get(i, i) for i in caption_items(design)]


class Caption:
    """Centered lines that stand on the bottom margin."""

    def __init__(self, design: Design, wording: Wording = caption_texts) -> None:
        self._design = design
        self._width = design.page_size[0] - 2 * design.margin
        self._rows: list[tuple[str, float, str]] = []  # text, size and font
        items = zip(caption_items(design), wording(design), strict=True)
        for index, (item, text) in enumerate(items):
            is_heading = index == 0 and item != "recipe"
            size = design.caption_size * (1 if is_heading else _SMALLER)
            font = design.caption_font if index == 0 else USUAL_FONT
            with within(item if item in ("title", "edition") else "caption"):
                lines = wrap_text(text, size, self._width, font)
            self._rows += ((line, size, font) for line in lines)
        self._depth = sum(_LEADING * size for _, size, _ in self._rows)
        self.height = self._depth + _CLEAR * design.caption_size if self._rows else 0
        """The room that it takes above the margin, in mm."""
        room = design.page_size[1] / 2 - design.margin
        if self._width > 0 and self.height >= room > 0:
            raise GearartError(
                f"at {design.caption_size:g} mm it is {self.height:.0f} mm tall, and reaches the "
                "page's center; give less text, a lower --caption-size or a larger --page",
                "caption",
            )

    def check(self) -> None:
        for text in (line for line in self._design.caption if line not in WORDS):
            import difflib

            words = [word.strip() for word in text.lower().split(",")]
            if all(difflib.get_close_matches(word, WORDS, cutoff=0.75) for word in words):
                problem = f"{show(text)} is lettered as it stands"
                warn(f"{problem}; the words are {', '.join(WORDS)}", "caption")
        for name in ("caption_size", "caption_font", "caption_pen"):
            if not self._rows and not self._design.is_default(name):
                warn("has no effect without a caption; add one, as in --caption title", name)

    def lines(self) -> list[Points]:
        """The strokes, in mm on the page with y down."""
        width, height = self._design.page_size
        top = height - self._design.margin - self._depth
        lines = []
        for text, size, font in self._rows:
            middle = complex(width / 2, top + 0.4 * _LEADING * size)
            lines += letter_text(text, middle, size, self._width, font)
            top += _LEADING * size
        return lines
