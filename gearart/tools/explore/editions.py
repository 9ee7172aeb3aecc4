"""Editions: a run of prints, numbered as 1/4, 2/4 and so on, each with a seed of its own."""

import re
from random import Random

from gearart.errors import GearartError, counted, show
from gearart.tools.contact_sheet import MAX_CELLS
from . import USUAL_COUNT, ExploreOptions

# Longer numbers that stand alone are more likely years.
_NUMBERED = re.compile(
    r"(?<![\d/])(\d{1,6})(?=\s*(?:/|of)\s*(\d{1,6})(?![\d/]))|(?:^|#\s*|[Nn]o\.?\s*)(\d{1,3})$"
)


def own_seed(run: int, number: int) -> int:
    """The seed of a run's candidate. A run with that seed has the same one first."""
    return 100_000 + int(900_000 * Random(f"{run}/{number}").random()) if number else run


def numbered(edition: str | None, step: int) -> str | None:
    """The edition `step` prints later. Text with no number, such as AP, stays as it is."""
    if not edition or not (found := _number_in(edition)):
        return edition
    start, end = found.span(1 if found[1] else 3)
    return f"{edition[:start]}{int(edition[start:end]) + step:0{end - start}}{edition[end:]}"


def count_wanted(settings: ExploreOptions, edition: str | None) -> int:
    """By default, the rest of the edition."""
    found, named = _number_in(edition or ""), _NUMBERED.search(edition or "")
    if named and not found and len(named[1]) < 4:  # 2026/27 is a year
        raise GearartError(f"{show(edition)} is past its last print; give 1/{named[2]}", "edition")
    if not found or not found[2]:
        return settings.count or USUAL_COUNT
    left = int(found[2]) - int(found[1]) + 1
    has = f"{show(edition)} leaves numbers for {counted(left, 'design')}"
    if settings.count and settings.count > left:
        remedy = f"give --count {left}, a larger edition, or --edition none"
        raise GearartError(f"{has}, not {settings.count}; {remedy}", "edition")
    if not settings.count and left > MAX_CELLS:
        remedy = f"give --count {MAX_CELLS}, and go on from the next number in another run"
        raise GearartError(f"{has}, and a run makes up to {MAX_CELLS}; {remedy}", "edition")
    return settings.count or left


def _number_in(edition: str) -> re.Match[str] | None:
    found = _NUMBERED.search(edition)
    return None if found and found[2] and int(found[1]) > int(found[2]) else found
