"""What the page sends, read with the care that anything from outside needs."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from gearart.design.design import Design
from gearart.design.draft import Draft
from gearart.design.toml import read_draft
from gearart.formats.input_files import with_file
from gearart.params.text_files import check_design_size

T = TypeVar("T")
_LARGEST = 1e9


class BadRequest(Exception):
    """Not something that the page would send."""


class Fields:
    def __init__(self, content: object) -> None:
        if not isinstance(content, dict):
            raise BadRequest("the request is not a JSON object")
        self.given: Mapping[str, object] = content

    @classmethod
    def parsed(cls, body: bytes) -> "Fields":
        try:
            return cls(json.loads(body))
        except (ValueError, RecursionError):
            raise BadRequest("the request is not JSON") from None

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        if not isinstance(value := self.given.get(name, default), kind):
            raise BadRequest(f"{name} is not a {kind.__name__}")
        return value

    def number(self, name: str, low: float, high: float) -> float:
        value = self.given.get(name)
        if not isinstance(value, int | float) or not low <= value <= high:
            raise BadRequest(f"{name} is not a number from {low} to {high}")
        return value

    def numbers(self, name: str, count: int) -> list[float]:
        values = self.get(name, list)
        if len(values) != count:
            raise BadRequest(f"{name} is not {count} numbers")
        return [Fields({name: value}).number(name, -_LARGEST, _LARGEST) for value in values]

    def file(self) -> tuple[str, bytes]:
        """The name and content of the file that the user chose. The name is safe in any value."""
        file = Fields(self.given.get("file"))
        name = re.sub(r"[^\w .-]", "_", file.get("name", str)[-100:]).lstrip(" .")
        try:
            return name, base64.b64decode(file.get("data", str))
        except ValueError:
            raise BadRequest("the file is not in base64") from None

    @contextmanager
    def file_at_hand(self) -> Iterator[str]:
        """Let values name the chosen file, if there is one. Yields its name."""
        if not self.given.get("file"):
            yield ""
            return
        name, content = self.file()
        with with_file(name, content):
            yield name

    def draft(self) -> Draft:
        return _draft(self.get("design", str))

    def design(self, name: str = "design") -> Design:
        return read_design(self.get(name, str))


def _draft(text: str) -> Draft:
    check_design_size(text)
    return read_draft(text, Path())


@lru_cache(maxsize=4)
def read_design(text: str) -> Design:
    return _draft(text).build()
