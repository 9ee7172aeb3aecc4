"""Known machines. Each is a table of `presets.toml`, written as a figure of a design file is."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _presets() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("presets.toml").read_text(encoding="utf-8"))


def preset_names(kind: str) -> list[str]:
    return list(_presets()[kind])


def preset_values(kind: str, name: str | None) -> dict[str, Any]:
    return dict(_presets()[kind][name]) if name else {}
