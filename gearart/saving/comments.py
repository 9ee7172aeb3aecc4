"""Saving a design over its own file, with that file's comments still in place."""

import tomllib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from gearart.design.toml import read_draft
from gearart.errors import GearartError, held_warnings
from gearart.params import spelled
from gearart.text_files import check_size, comments_in, without_pasted


def with_comments(new: str, old: str) -> str:
    """The design in `new`, laid out like `old`. A comment whose value is gone moves to the end."""
    if not (comments := comments_in(old)):
        return new
    import tomlkit

    text = new
    with suppress(GearartError, ValueError, KeyError), held_warnings(lambda text: None):
        document = tomlkit.parse(without_pasted(old))
        _update(document, tomllib.loads(new))
        merged = tomlkit.dumps(document)
        if read_draft(merged, Path()).build() == read_draft(new, Path()).build():
            text = merged
    if moved := [*(Counter(comments) - Counter(comments_in(text))).elements()]:
        text = "\n".join([text.rstrip("\n"), "", *moved, ""])
    check_size(text.encode())
    return text


def _update(table: Any, values: dict[str, Any]) -> None:
    keys = {"figure" if spelled(key) == "figures" else spelled(key): key for key in table}
    for name in keys.keys() - map(spelled, values):
        del table[keys[name]]
    for name, value in values.items():
        _put(table, keys.get(spelled(name), name), value)


def _put(holder: Any, key: str | int, value: Any) -> None:
    old = holder[key] if isinstance(key, int) else holder.get(key)
    if isinstance(old, dict) and key == "figure" and len(value) == 1:  # as [figure]
        _update(old, value[0])
    elif isinstance(old, dict) and isinstance(value, dict):
        _update(old, value)
    elif isinstance(old, list) and isinstance(value, list) and len(old) == len(value):
        for index, item in enumerate(value):
            _put(old, index, item)
    elif old != value:
        holder[key] = value
