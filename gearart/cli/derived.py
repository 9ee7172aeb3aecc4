"""What `identify` and `trace` share: each writes a design for a drawing, and an overlay."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from gearart.design.design import Design
from gearart.design.toml import write_design
from gearart.errors import GearartError
from gearart.formats import export
from gearart.geometry.plot import Plot
from gearart.render import render
from gearart.tools.draw import Drawing
from .options import file_option
from .output import VerbOutputs

OVERLAY = file_option(
    "--overlay overlays", "Write a .svg, .png or .pdf of the result over the original. Repeatable."
)


class DerivedFiles:
    def __init__(self, out: VerbOutputs, overlays: Sequence[str], kit: str | None = None) -> None:
        kits = [] if kit is None else [kit]
        self.names = [*out.names, *overlays, *kits]
        self._out = out.checked(export.suffixes("drawing"))
        self._overlays = self._beside("overlay", overlays, export.suffixes("picture"))
        self._kits = self._beside("calibrate", kits, [".toml"])

    def _beside(self, field: str, names: Sequence[str], suffixes: Sequence[str]) -> list[Path]:
        paths = replace(self._out, names=names, field=field).checked(suffixes).paths
        if both := {*map(Path.resolve, self._out.paths)} & {*map(Path.resolve, paths)}:
            raise GearartError(f"{min(both).name!r} is also the output; name another", field)
        return paths

    def write(self, design: Design, overlay: Callable[[], Plot], kit: str = "") -> None:
        drawing = cache(lambda: Drawing.of(render(design)))

        def encoded(suffix: str) -> bytes:
            return write_design(design).encode() if suffix == ".toml" else drawing().encode(suffix)

        contents = {path: encoded(path.suffix.lower()) for path in self._out.paths}
        contents |= {path: export.encode(overlay(), path.suffix) for path in self._overlays}
        contents |= dict.fromkeys(self._kits, kit.encode())
        self._out.write(contents.items())
