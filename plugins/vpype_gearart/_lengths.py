"""Lengths without a unit, which are px to vpype and mm to gearart."""

import re
from collections.abc import Callable, Sequence

from gearart.errors import GearartError

_SUBSTITUTION = re.compile(r"%[^%]*%|\{[^}]*\}")


def refusing_typed(words: Sequence[str]) -> Callable[[str], None]:
    """A check for each bare length in an option. Those from expressions pass, as vpype gives px."""
    typed = re.split(r"[\s@,;=:xX]|\.\.+", _SUBSTITUTION.sub("%", " ".join(words)))

    def check(number: str) -> None:
        if number in typed:
            raise GearartError(f"{number} has no unit, so it could mean {number}mm or {number}px")

    return check
