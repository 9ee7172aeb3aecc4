"""What goes to standard error while work runs: progress and warnings."""

import io
import sys
import threading

import click

_PATIENCE = 0.5  # seconds before a bar appears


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
        if self._finished.wait(_PATIENCE):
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
