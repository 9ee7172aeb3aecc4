"""What a verb prints: reports on standard output, and progress and warnings on standard error."""

import io
import os
import shutil
import sys
import textwrap
import threading
from collections.abc import Iterable, Sequence

import click

_BAR_DELAY = 0.5  # seconds


def print_as_utf_8() -> None:
    """Redirected on Windows, output would be in a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def echo_warning(text: str) -> None:
    click.echo(f"Warning: {text}", err=True)


class Progress:
    """A bar that appears only on a terminal, and only if the work turns out to be long."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._fraction: float | None = None
        self._finished = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def advance(self, fraction: float) -> None:
        self._fraction = fraction

    def begin(self, label: str) -> None:
        """Go on to a step of unknown length."""
        self._label, self._fraction = label, None

    def __enter__(self) -> "Progress":
        if sys.stderr.isatty():
            self._painter.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._finished.set()
        if self._painter.is_alive():
            self._painter.join()

    def _paint(self) -> None:
        if self._finished.wait(_BAR_DELAY):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        console = Console(stderr=True)
        with Live(
            console=console, auto_refresh=False, transient=True, redirect_stdout=False
        ) as live:
            while not self._finished.is_set():
                fraction = self._fraction
                bar = ProgressBar(None if fraction is None else 1, fraction or 0, width=30)
                row = Table.grid(padding=(0, 1))
                row.add_row(Text(self._label), bar, "" if fraction is None else f"{fraction:.0%}")
                live.update(row, refresh=True)
                self._finished.wait(0.1)


def echo_json(value: object) -> None:
    import json

    click.echo(json.dumps(value))


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the header. Columns of whole numbers are set flush right."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    sides = [">" if "".join(column[1:]).isdigit() else "<" for column in columns]
    template = "  ".join(f"{{:{side}{width}}}" for side, width in zip(sides, widths, strict=True))
    click.echo("\n".join(template.format(*row).rstrip() for row in rows))


def echo_facts(facts: Iterable[tuple[str, str]], indent: str = "") -> None:
    """Labeled lines. They are wrapped on a terminal, and left whole for other programs."""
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
