"""Opening the files that users name, and remembering them so that no output replaces one.

A run is one command, or one Python process.
"""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from io import BufferedReader, BytesIO
from pathlib import Path

from gearart.errors import GearartError, held_warnings, show, warn

Identity = tuple[int, int]
"""A file's device and inode, which all its names share."""

_instead_of_files: ContextVar[str] = ContextVar("instead_of_files", default="")
_given: ContextVar[tuple[str, bytes] | None] = ContextVar("given", default=None)
_read: dict[str, bool] = {}
"""The real path of each input, and whether a new version of a design may replace it."""
_written: dict[str, tuple[int, int]] = {}
"""The real path of each output, with its time of change and its size."""


def begin_run() -> None:
    _read.clear()
    _written.clear()


@contextmanager
def without_files(remedy: str) -> Iterator[None]:
    """Refuse any value that names a file, before the disk is touched."""
    token = _instead_of_files.set(remedy)
    try:
        yield
    finally:
        _instead_of_files.reset(token)


def own_files() -> AbstractContextManager[None]:
    """Allow files again, for one that comes with gearart."""
    return without_files("")


@contextmanager
def with_file(name: str, content: bytes) -> Iterator[None]:
    """Let values name one file that is not on the disk."""
    token = _given.set((name, content))
    try:
        yield
    finally:
        _given.reset(token)


def open_input(path: Path, *, as_design: bool = False) -> BufferedReader:
    """The one way to open a user's file: a design, a drawing, a kit, an outline or a plotter."""
    if (given := _given.get()) and given[0] == str(path):
        return BufferedReader(BytesIO(given[1]))
    if remedy := _instead_of_files.get():
        raise GearartError(f"{show(path.name)} is taken for a file's name; {remedy}")
    if "\0" in str(path):
        raise GearartError("a file's name cannot hold a null character; remove it")
    file, real = path.open("rb"), os.path.realpath(path)
    _read[real] = _read.get(real, True) and as_design
    return file


@contextmanager
def errors_naming(path: Path, expected: str, field: str = "") -> Iterator[None]:
    """Name the file in any error from reading it. `expected` is what to give if it cannot open."""
    try:
        yield
    except GearartError as error:
        raise GearartError(f"{error.args[0]} (in {path})", error.field or field) from None
    except OSError as error:
        problem = f"cannot read {str(path)!r} ({error.strerror}); give {expected}"
        raise GearartError(problem, field) from None


@contextmanager
def open_svg_value(path: Path) -> Iterator[BufferedReader]:
    """Open an SVG that a value names. Its errors and warnings name the file."""

    def name_the_file(text: str) -> None:
        warn(text.removeprefix("source: "), path.name)

    with errors_naming(path, "an SVG file"), open_input(path) as file, held_warnings(name_the_file):
        yield file


def keep_input(path: Path) -> None:
    """Let no design replace this input, as it holds more than a design."""
    _read[os.path.realpath(path)] = False


def note_output(path: Path) -> None:
    _written[os.path.realpath(path)] = _version(path.stat())


def is_own(path: Path) -> bool:
    """Whether this run wrote the file as it is. It may save, measure, and save the next there."""
    return _written.get(os.path.realpath(path)) == _version(path.stat())


def inputs() -> dict[Identity, bool]:
    """The files that this run read, each with whether a new design may replace it."""
    found: dict[Identity, bool] = {}
    for real, is_design in [*_read.items()]:
        with suppress(OSError):
            key = identity(Path(real))
            found[key] = found.get(key, True) and is_design
    return found


def identity(path: Path) -> Identity:
    status = path.stat()
    return status.st_dev, status.st_ino


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size
