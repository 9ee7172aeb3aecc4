"""The one error and the one warning that users see, the pieces of their messages, and progress."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

OnProgress = Callable[[float], None]
"""A callback for the fraction of some work that is done."""


def no_progress(fraction: float) -> None:
    pass


class GearartError(ValueError):
    """Bad input. The message names the field, the value and the remedy.

    `field` is the dotted path of the value at fault (`figure.2.reach`), or empty.
    """

    def __init__(self, problem: str, field: str = "") -> None:
        super().__init__(problem)
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.args[0]}" if self.field else str(self.args[0])


class LimitError(GearartError):
    """A design that would take more work than a stated limit allows."""


class GearartWarning(UserWarning):
    """The design was drawn, but something in it deserves a second look."""


def dotted(*parts: str) -> str:
    return ".".join(filter(None, parts))


@contextmanager
def within(field: str) -> Iterator[None]:
    """Put `field` in front of the path of an error raised inside."""
    try:
        yield
    except GearartError as error:
        error.field = dotted(field, error.field)
        raise


def warn(problem: str, field: str) -> None:
    warnings.warn(f"{field}: {problem}", GearartWarning, stacklevel=2)


@contextmanager
def held_warnings(report: Callable[[str], None] = lambda text: None) -> Iterator[None]:
    """Report each warning once the work has succeeded, so that an error stands alone."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", GearartWarning)
        yield
    for text in dict.fromkeys(str(warning.message) for warning in caught):
        report(text)


def counted(count: object, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def show(value: object) -> str:
    """A user's value for a message: on one line, and short."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of over 60 digits"
    text = repr(value) if isinstance(value, str) else " ".join(str(value).split())
    return text if len(text) <= 60 else text[:57] + "..."


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The remedy for an unknown word: the nearest known one, or else the whole list."""
    import difflib

    choices = list(known)
    if nearest := difflib.get_close_matches(word[:100], choices, n=1):
        return f"did you mean {nearest[0]}?"
    return otherwise or f"use one of {', '.join(choices)}"
