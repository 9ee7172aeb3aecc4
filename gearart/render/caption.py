"""Lettering a design's caption at the foot of its page."""

from collections.abc import Callable
from typing import NamedTuple

from gearart.design.caption import WORDS
from gearart.design.design import Design
from gearart.design.recipe import recipe
from gearart.errors import GearartError, show, warn, within
from gearart.formats.lettering import USUAL_FONT, letter_text, wrap_text
from gearart.geometry.curve import Points

_SMALLER = 2 / 3
_LEADING = 1.9  # of a capital's height
_CLEAR = 1.2  # above the caption, in capitals of its first line
_SETTINGS = ("caption_size", "caption_font", "caption_pen")


Wording = Callable[[Design], list[str]]
"""Gives the text of each of a design's caption items."""


def caption_items(design: Design) -> list[str]:
    return [
        *design.caption,
        *["edition"] * bool(design.edition and "edition" not in design.caption),
    ]


def caption_texts(design: Design) -> list[str]:
    said = {"title": design.title, "edition": design.edition or ""}
    return [recipe(design) if i == "recipe" else said.get(i, i) for i in caption_items(design)]


class _Row(NamedTuple):
    text: str
    size: float
    font: str


class Caption:
    """Centered lines that stand on the bottom margin."""

    def __init__(self, design: Design, wording: Wording = caption_texts) -> None:
        self._design = design
        self._width = design.page_size[0] - 2 * design.margin
        self._rows: list[_Row] = []
        for index, (item, text) in enumerate(
            zip(caption_items(design), wording(design), strict=True)
        ):
            is_heading = index == 0 and item != "recipe"
            size = design.caption_size * (1 if is_heading else _SMALLER)
            font = design.caption_font if index == 0 else USUAL_FONT
            with within(item if item in ("title", "edition") else "caption"):
                lines = wrap_text(text, size, self._width, font)
            self._rows += (_Row(line, size, font) for line in lines)
        self._depth = sum(_LEADING * row.size for row in self._rows)
        self.height = self._depth + _CLEAR * design.caption_size * bool(self._rows)
        """What it takes from the room above the margin."""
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
                warn(
                    f"{show(text)} is lettered as it stands; the words are {', '.join(WORDS)}",
                    "caption",
                )
        for name in _SETTINGS:
            if not self._rows and not self._design.is_default(name):
                warn("has no effect without a caption; add one, as in --caption title", name)

    def lines(self) -> list[Points]:
        """In mm on the page, with y down."""
        width, height = self._design.page_size
        top = height - self._design.margin - self._depth
        lines = []
        for text, size, font in self._rows:
            middle = complex(width / 2, top + 0.4 * _LEADING * size)
            lines += letter_text(text, middle, size, self._width, font)
            top += _LEADING * size
        return lines
