"""A finished drawing, and the ways out of it."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import shapely

from gearart.design.design import Design
from gearart.design.toml import write_design
from gearart.errors import GearartError, counted, warn
from gearart.formats import export, files, png, svg, vpype_document
from gearart.geometry.curve import Points
from gearart.plot import Plot

if TYPE_CHECKING:
    import vpype

SUFFIXES = (".svg", ".toml", ".png", ".pdf", ".hpgl")
_NOTEBOOK_PIXELS = 640
_NOTEBOOK_VECTOR_POINTS = 100_000  # more than this, as SVG, makes a notebook sluggish


def check_outputs(paths: list[Path], dpi: export.Dpi, device: str | None, per_pen: bool) -> None:
    export.check_outputs(paths, SUFFIXES, dpi=dpi, device=device)
    if per_pen and all(path.suffix.lower() == ".toml" for path in paths):
        raise GearartError("has no drawing to split; name a file such as rose.svg", "per_pen")


def _warn_of_older(path: Path, written: Collection[Path]) -> None:
    """An earlier drawing's file for a pen would be plotted with this one's."""
    like = re.compile(rf"{re.escape(path.stem)}-\d+-.*{re.escape(path.suffix)}")
    older = sorted(
        p.name for p in path.parent.iterdir() if like.fullmatch(p.name) and p not in written
    )
    if older and path.suffix.lower() != ".toml":
        more = f" and {len(older) - 1} more" * (len(older) > 1)
        warn(f"another drawing left {older[0]}{more}; do not plot that with these", "per_pen")


@dataclass(frozen=True, eq=False, repr=False)
class Drawing(Plot):
    """Read-only polylines by pen, in mm on the page. `gearart.draw` makes one."""

    design: Design
    """What was drawn, with every automatic choice filled in."""
    _figure_lines: tuple[tuple[Points, ...], ...]
    """The same lines, by figure."""

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        dpi: float | None = None,
        device: str | None = None,
        per_pen: bool = False,
    ) -> None:
        """Write a .svg, .toml, .png, .pdf or .hpgl file, whole or not at all.

        `dpi` is for PNG. `device` is for HPGL, and names one of vpype's plotters. With `per_pen`,
        each layer gets a file, and `rose.svg` stands for `rose-1-crimson.svg` and so on.
        """
        check_outputs([Path(path)], dpi, device, per_pen)
        self._write([Path(path)], dpi, device, per_pen)

    def _write(
        self, paths: list[Path], dpi: export.Dpi, device: str | None, per_pen: bool
    ) -> list[Path]:
        """Gives the files written. Any format may refuse, so all are made before the first."""
        shares: dict[Path, Drawing] = {}
        for path in paths:
            is_split = per_pen and path.suffix.lower() != ".toml"
            shares |= self._by_pen(path) if is_split else {path: self}
        export.check_outputs(list(shares), SUFFIXES)
        files.write_each(
            {p: one._encoded(p.suffix.lower(), dpi, device) for p, one in shares.items()}
        )
        for path in paths if per_pen else ():
            _warn_of_older(path, shares)
        return list(shares)

    def _by_pen(self, path: Path) -> dict[Path, "Drawing"]:
        digits = len(str(len(self.layers)))
        return {
            path.with_stem(f"{path.stem}-{number:0{digits}}{files.as_suffix(layer.name)}"): replace(
                self, layers=(layer,)
            )
            for number, layer in enumerate(self.layers, 1)
        }

    def _encoded(self, suffix: str, dpi: export.Dpi = None, device: str | None = None) -> bytes:
        if suffix == ".toml":
            return write_design(self.design).encode()
        if suffix == ".svg":
            return self.to_svg().encode()
        return export.encoded(self, suffix, dpi, device)

    def to_svg(self) -> str:
        """The plotter-ready SVG, which carries its design."""
        return svg.write_svg(self, write_design(self.design))

    def to_shapely(self) -> shapely.MultiLineString:
        """All lines in drawing order, in the same frame as `Layer.lines`."""
        lines = (line for layer in self.layers for line in layer.lines)
        return shapely.MultiLineString([np.column_stack([z.real, z.imag]) for z in lines])

    def to_vpype(self) -> "vpype.Document":
        """A vpype Document with the page size, and a named, colored layer for each pen."""
        return vpype_document.to_document(self)

    def __repr__(self) -> str:
        return f"<Drawing: {self._summary()}>"

    def _summary(self) -> str:
        left, top, right, bottom = self.bounds
        pens = counted(len(self.layers), "layer" if self.design.refill else "pen")
        length = self.length
        line = f"{length / 1000:,.2f} m" if length >= 1000 else f"{length:.1f} mm"
        return (
            f"{right - left:.1f} x {bottom - top:.1f} mm on a {self.page[0]:g} x {self.page[1]:g} "
            f"mm page, {line} of line, {self.point_count:,} points, {pens}"
        )

    def _repr_svg_(self) -> str | None:
        if self.point_count > _NOTEBOOK_VECTOR_POINTS:
            return None
        return svg.write_preview(self, _NOTEBOOK_PIXELS / max(self.page))

    def _repr_png_(self) -> bytes | None:
        if self.point_count <= _NOTEBOOK_VECTOR_POINTS:
            return None
        return png.write_png(self, 25.4 * _NOTEBOOK_PIXELS / max(self.page))
