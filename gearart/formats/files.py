"""Names for files."""

import os
import re
from itertools import count
from pathlib import Path


def as_suffix(text: str) -> str:
    """A user's text as the end of a file's name: only its words, each after a hyphen."""
    return "".join(f"-{word}" for word in re.findall(r"\w+", text[:40]))


def unused_name(stem: str, extension: str = ".svg", *, per_pen: bool = False) -> str:
    """A name that would replace nothing, not even as the start of a name for each pen."""
    stems = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    if per_pen:
        present = "/".join(["", *(path.name for path in Path().iterdir())])
        stems = (s for s in stems if not re.search(rf"/{re.escape(s)}-\d", present))
    return next(s + extension for s in stems if not os.path.lexists(s + extension))
