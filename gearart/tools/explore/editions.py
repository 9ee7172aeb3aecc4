"""Numbering a run of designs from the edition that was given, as 1/4, 2/4 and so on."""

import re

from gearart.errors import GearartError, counted, show, warn
from . import ExploreOptions

# Longer numbers that stand alone are more likely years.
_NUMBERED = re.compile(
    r"(?<![\d/])(\d{1,6})(?=\s*(?:/|of)\s*(\d{1,6})(?![\d/]))|(?:^|#\s*|[Nn]o\.?\s*)(\d{1,3})$"
)


def numbered(edition: str | None, step: int) -> str | None:
    """The edition `step` prints later. Text with no number, such as AP, stays as it is."""
    if not edition or not (found := _number_in(edition)):
        return edition
    start, end = found.span(1 if found[1] else 3)
    return f"{edition[:start]}{int(edition[start:end]) + step:0{end - start}}{edition[end:]}"


def within_edition(settings: ExploreOptions, edition: str | None) -> ExploreOptions:
    """The settings, with `count` cut to the numbers left in the edition."""
    found = _number_in(edition or "")
    if not found or not found[2] or (left := int(found[2]) - int(found[1]) + 1) >= settings.count:
        return settings
    has = f"{show(edition)} leaves numbers for {counted(left, 'design')}"
    if not settings.is_default("count"):
        remedy = f"give --count {left}, a larger edition, or --edition none"
        raise GearartError(f"{has}, not {settings.count}; {remedy}", "edition")
    warn(f"{has}, so that is how many are made", "edition")
    return settings.replace(count=left)


def _number_in(edition: str) -> re.Match[str] | None:
    found = _NUMBERED.search(edition)
    return None if found and found[2] and int(found[1]) > int(found[2]) else found
