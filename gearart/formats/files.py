"""Writing a file whole or not at all."""

import os
import re
import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from gearart.errors import GearartError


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


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step. On any failure, what was there stays."""
    target = _target(path)
    draft = target.with_name(f".gearart-{os.urandom(8).hex()}.tmp")
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GearartError(
            f"cannot write {str(path)!r}: {error.strerror}; mend that, or choose another path",
            "output",
        ) from None


def write_each(contents: Mapping[Path, bytes]) -> None:
    for path, data in contents.items():
        write_atomically(path, data)


def write_folder(folder: Path, contents: Mapping[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        problem = f"cannot make {str(folder)!r}: {error.strerror}; choose another path"
        raise GearartError(problem, "out") from None
    write_each({folder / name: data for name, data in contents.items()})


def as_suffix(text: str) -> str:
    """A user's text as the end of a file's name: only its words, each after a hyphen."""
    return "".join(f"-{word}" for word in re.findall(r"\w+", text[:40]))


def unused_name(stem: str, extension: str = ".svg", *, per_pen: bool = False) -> str:
    """A name that would replace nothing, not even as the start of a name for each pen."""
    stems = (stem + f"-{n}" * (n > 1) for n in count(1))
    if per_pen:
        present = "/".join(["", *(path.name for path in Path().iterdir())])
        stems = (s for s in stems if not re.search(rf"/{re.escape(s)}-\d", present))
    return next(s + extension for s in stems if not os.path.lexists(s + extension))


def _target(path: Path) -> Path:
    """The file behind any links, so that a link is written through and not replaced."""
    return Path(os.path.realpath(path))
