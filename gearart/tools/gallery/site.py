"""Which files in a gallery's folder are its own. Its page lists them, each with a digest."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from urllib.parse import quote

from gearart.formats import seals
from gearart.tools.saving.outputs import Outputs, old_content

INDEX = "index.html"
_LIST = re.compile(rb'<meta name="gearart-files" content="([^"]*)">')


class Site:
    def __init__(self, folder: Path, outputs: Outputs) -> None:
        self._folder, self._outputs = folder, outputs
        self._page = old_content(folder / INDEX)
        listed = _LIST.search(self._page)
        entries = listed[1].decode(errors="replace").split() if listed else []
        self._before = dict(entry.partition(":")[::2] for entry in entries)
        self._now: dict[str, str] = {}

    def check(self, names: Collection[str]) -> None:
        """Refuse to replace or remove a file that this gallery did not leave as it is."""
        self._outputs.check_folder(self._folder, [INDEX, *names])
        if (self._folder / INDEX).exists() and not seals.HTML.is_intact(self._page):
            self._refuse(INDEX, seals.HTML.is_on(self._page))
        for name in sorted({*names, *self._own_files()}):
            path, digest = self._folder / name, self._before.get(_key(name))
            if path.exists() and digest != _digest(old_content(path)):
                self._refuse(name, digest is not None)

    def add(self, name: str, data: bytes) -> tuple[str, bytes]:
        self._now[_key(name)] = _digest(data)
        return name, data

    def removals(self, spared: Collection[str]) -> Iterable[tuple[str, None]]:
        """Remove earlier files that were not added again, except those of the `spared` stems."""
        kept = (_key(name) for name in self._own_files() if Path(name).stem in spared)
        self._now = {key: self._before[key] for key in kept} | self._now
        return [(name, None) for name in self._own_files() if _key(name) not in self._now]

    def listing(self) -> str:
        """The list of files, as a tag for the page's head."""
        entries = " ".join(f"{key}:{digest}" for key, digest in self._now.items())
        return f'<meta name="gearart-files" content="{entries}">'

    def _own_files(self) -> list[str]:
        paths = self._folder.iterdir() if self._before else ()
        return [path.name for path in paths if _key(path.name) in self._before and path.is_file()]

    def _refuse(self, name: str, is_own: bool) -> None:
        why = "was edited since the gallery was built" if is_own else "is not this gallery's own"
        remedy = "move it, choose another folder"
        self._outputs.refuse(self._folder / name, f"{why}, and would be lost", remedy)


def _key(name: str) -> str:
    return quote(os.fsencode(name))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
