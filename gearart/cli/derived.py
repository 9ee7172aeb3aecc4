"""What `identify` and `trace` share: each writes a design for an SVG, and an overlay of the two."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from gearart.design.design import Design
from gearart.design.toml import write_design
from gearart.errors import GearartError
from gearart.formats import export
from gearart.geometry.plot import Plot
from gearart.render import render
from gearart.tools.draw import Drawing
from gearart.tools.overlay import check_overlays
from gearart.tools.saving.outputs import Outputs
from .options import file_option

OVERLAY = file_option(
    "--overlay overlays", "Write a .svg, .png or .pdf of the result over the original. Repeatable."
)


class Files:
    def __init__(self, outputs: Sequence[str], overlays: Sequence[str], overwrite: bool) -> None:
        self.names = [*outputs, *overlays]
        self._outputs, self._overlays = [*map(Path, outputs)], [*map(Path, overlays)]
        self._files = Outputs(overwrite)
        self._files.check(self._outputs, export.suffixes("drawing"))
        check_overlays(self._overlays, overwrite)
        if both := {*map(Path.resolve, self._outputs)} & {*map(Path.resolve, self._overlays)}:
            raise GearartError(f"{min(both).name!r} is also the output; name another", "overlay")

    def write(self, design: Design, overlay: Callable[[], Plot]) -> None:
        drawing = cache(lambda: Drawing.from_plot(render(design)))

        def encoded(suffix: str) -> bytes:
            return write_design(design).encode() if suffix == ".toml" else drawing().encode(suffix)

        contents = {path: encoded(path.suffix.lower()) for path in self._outputs}
        contents |= {path: export.encode(overlay(), path.suffix) for path in self._overlays}
        self._files.write(contents.items())
