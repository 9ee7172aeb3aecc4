"""Reports for people, on standard output."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

import click


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the header. Columns of whole numbers are set flush right."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    sides = [">" if "".join(column[1:]).isdigit() else "<" for column in columns]
    template = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    click.echo("\n".join(template.format(*row).rstrip() for row in rows))


def echo_facts(facts: Iterable[tuple[str, str]], indent: str = "") -> None:
    """Labelled lines. They are wrapped on a terminal, and left whole for other programs."""
    rows = list(facts)
    width = max((len(label) for label, _ in rows), default=0) + 2
    columns = min(100, shutil.get_terminal_size().columns) if sys.stdout.isatty() else 10**9
    for label, text in rows:
        click.echo(
            textwrap.fill(
                text,
                max(columns, width + 30),
                initial_indent=indent + label.ljust(width),
                subsequent_indent=indent + " " * width,
                break_on_hyphens=False,
                break_long_words=False,
            )
        )


def wrote(names: Iterable[str | os.PathLike[str]]) -> str:
    return f"Wrote {', '.join(map(click.format_filename, names))}"
