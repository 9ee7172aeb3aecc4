"""What a caption says."""

import re
from collections.abc import Iterable

from gearart.params.values import Several, Text

WORDS = ("title", "recipe", "edition")


class CaptionLines(Several[str]):
    """Lines of text. Each of WORDS stands for a line, and they may be joined by commas."""

    choices = WORDS
    noun = "line"

    def __init__(self) -> None:
        super().__init__(Text(), 0, 12, repeated=True)
        self.metavar = f"{'|'.join(WORDS)}|TEXT"
        self.expects = f"up to {self.most} lines, each {', '.join(WORDS)} or any text"

    def _items(self, raw: object) -> list[object]:
        lines = [line for item in super()._items(raw) for line in _lines(item)]
        return [] if lines in (["auto"], [None], [""]) else lines


def _lines(item: object) -> Iterable[object]:
    if not isinstance(item, str):
        return [item]
    words = re.split(r"\s*,\s*", item.strip().lower())
    return words if set(words) <= set(WORDS) else item.splitlines() or [""]


class Edition(Text):
    """Text, which a file may give as a bare number."""

    def read(self, raw: object) -> str:
        return super().read(str(raw) if type(raw) is int else raw)
