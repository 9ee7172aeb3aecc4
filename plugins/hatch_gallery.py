"""Puts the gallery into the wheel. An editable install reads it where it is."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GalleryHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for path in Path(self.root, "gallery").iterdir():
            if path.suffix in (".toml", ".png"):
                build_data["force_include"][str(path)] = f"gearart/design/gallery_files/{path.name}"
