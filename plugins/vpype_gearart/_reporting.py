"""gearart's errors and warnings as vpype shows its own, and refusing lengths with no unit."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from gearart.errors import GearartError, held_warnings


class BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def reported() -> Iterator[None]:
    try:
        with held_warnings(lambda text: logging.warning("gearart: %s", text)):
            yield
    except GearartError as error:
        raise BadInput(str(error)) from None


_SUBSTITUTION = re.compile(r"%[^%]*%|\{[^}]*\}")


def refusing_typed(words: Sequence[str]) -> Callable[[str], None]:
    """A check for each bare length in an option. Those from expressions pass, as vpype gives px."""
    typed = re.split(r"[\s@,;=:xX]|\.\.+", _SUBSTITUTION.sub("%", " ".join(words)))

    def check(number: str) -> None:
        if number in typed:
            raise GearartError(f"{number} has no unit, so it could mean {number}mm or {number}px")

    return check
