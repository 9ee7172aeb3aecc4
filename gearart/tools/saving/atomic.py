"""Changing several files together or not at all."""

import os
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gearart.errors import GearartError

Change = tuple[Path, bytes | None]
"""A file and its new content. With none, it is removed."""


def check_writable(path: Path) -> None:
    """Refuse a path that plainly cannot be written, before any long work is done for it."""
    try:
        target = _target(path)
        if not target.parent.is_dir():
            problem = "its folder does not exist; create the folder"
        elif target.exists() and not target.is_file():
            problem = "it is a folder or a device; name a file"
        elif target.exists() and not os.access(target, os.W_OK):
            problem = "it is read-only; make it writable"
        elif not os.access(target.parent, os.W_OK):
            problem = "its folder is read-only; make that writable"
        else:
            return
    except OSError as error:
        problem = f"{error.strerror}; check the name"
    raise GearartError(f"cannot write {str(path)!r}: {problem}, or choose another path")


def apply(changes: Iterable[Change]) -> list[Path]:
    """Returns the files written. On any failure or signal, what was there stays.

    Each is written under a temporary name as it comes, and all are renamed at the end.
    """
    temporary: list[Path] = []

    def beside(target: Path) -> Path:
        temporary.append(target.with_name(f".gearart-{os.urandom(8).hex()}.tmp"))
        return temporary[-1]

    drafts: dict[Path, Path | None] = {}
    written = []
    with _unwinding_on_signals():
        try:
            for path, data in changes:
                if data is None:
                    drafts.setdefault(_target(path.parent) / path.name, None)
                    continue
                target = _target(path)
                drafts[target] = draft = beside(target)
                with _reported(path):
                    _write_new(draft, data, like=target)
                written.append(path)
            _swap([(target, draft, beside(target)) for target, draft in drafts.items()], temporary)
        finally:
            for path in temporary:
                with suppress(OSError):
                    path.unlink()
    return written


def _write_new(path: Path, data: bytes, like: Path) -> None:
    with path.open("xb") as file:
        if like.exists():
            shutil.copymode(like, path)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _swap(moves: list[tuple[Path, Path | None, Path]], temporary: list[Path]) -> None:
    """Put each draft in its target's place. Old files are set aside until the last is done."""
    begun = []
    try:
        for move in moves:
            target, draft, old = move
            begun.append((*move, existed := os.path.lexists(target)))
            with _reported(target):
                if existed and (len(moves) > 1 or not draft):  # a lone file takes one step
                    target.replace(old)
                if draft:
                    draft.replace(target)
    except BaseException:
        for target, _, old, existed in reversed(begun):
            temporary.remove(old)  # if it cannot go back, it is the only copy
            with suppress(OSError):
                old.replace(target) if existed else target.unlink()
        raise


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = f"cannot write {str(path)!r}: {error.strerror}; mend that, or choose another path"
        raise GearartError(problem, "output") from None


class _Signalled(BaseException):
    """Its argument is the signal."""


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """A signal that would end the process on the spot lets the code inside clean up first."""

    def unwind(number: int, frame: object) -> None:
        for each in taken:
            signal.signal(each, signal.SIG_IGN)
        raise _Signalled(number)

    ending = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    taken = [n for n in ending if is_main and signal.getsignal(n) == signal.SIG_DFL]
    try:
        try:
            for number in taken:
                signal.signal(number, unwind)
            yield
        finally:
            for number in taken:
                signal.signal(number, signal.SIG_DFL)
    except _Signalled as signalled:
        signal.raise_signal(signalled.args[0])
        raise


def _target(path: Path) -> Path:
    """The file behind any links, so that a link is written through and not replaced."""
    return Path(os.path.realpath(path))
