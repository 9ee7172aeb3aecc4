"""A page of labeled thumbnails, which can itself be plotted."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError, warn
from gearart.formats.lettering import letter_text
from gearart.geometry.curve import Points
from gearart.geometry.plot import Layer, Plot, rounded

MAX_CELLS = 400
_MARGIN = 10.0
_LARGEST_CELL = 90.0
_READABLE = 15.0
_LABEL_SHARE = 0.2  # of a cell's width, added below it
_FILLED = 0.88  # of a cell's width
_FINEST_PEN = 0.05


class Cell(NamedTuple):
    plot: Plot
    title: str
    detail: str


class Sheet:
    """A grid for `count` cells."""

    def __init__(self, count: int, page: tuple[float, float]) -> None:
        room = complex(*page) - 2 * _MARGIN * (1 + 1j)

        def cell_width(columns: int) -> float:
            rows = math.ceil(count / columns)
            return min(_LARGEST_CELL, room.real / columns, room.imag / rows / (1 + _LABEL_SHARE))

        self._page, self._columns = page, max(range(count, 0, -1), key=cell_width)
        self.width = cell_width(self._columns)
        remedy = "give a larger page, or a lower --count"
        if self.width < 5:
            problem = f"{page[0]:g} x {page[1]:g} mm has no room for {count} thumbnails"
            raise GearartError(f"{problem}; {remedy}", "sheet")
        if self.width < _READABLE:
            warn(f"the thumbnails are {self.width:.0f} mm wide; {remedy}", "sheet")

    def plot(self, cells: Sequence[Cell], title: str = "") -> Plot:
        """Each drawing fills its cell, whatever its true size. They share a layer for each ink."""
        width = self.width
        step = complex(width, width * (1 + _LABEL_SHARE))
        corner = complex((self._page[0] - self._columns * width) / 2, _MARGIN)
        inks: dict[tuple[str, str], list[Points]] = {}
        labels: list[Points] = []
        widths = []
        for index, (plot, name, detail) in enumerate(cells):
            row, column = divmod(index, self._columns)
            origin = corner + complex(column * step.real, row * step.imag)
            left, top, right, bottom = plot.bounds
            scale = _FILLED * width / max(right - left, bottom - top, 1e-9)
            shift = origin + width * (0.5 + 0.5j) - scale * complex(left + right, top + bottom) / 2
            for layer in plot.layers:
                lines = inks.setdefault((layer.name, layer.color), [])
                widths.append(1.4 * layer.width * scale)  # a little bolder, or it would look faint
                lines += (line * scale + shift for line in layer.lines)
            for text, down, height in ((name, 1.02, 0.055), (detail, 1.11, 0.04)):
                middle = origin + width * complex(0.5, down)
                try:
                    labels += letter_text(text, middle, min(3.5, height * width), 0.92 * width)
                except GearartError:
                    warn("labels with other than Latin letters are left out", "sheet")

        paper = cells[0].plot.paper_color
        is_dark = sum(bytes.fromhex(paper[1:])) < 384
        pen = round(float(np.clip(np.median(widths), _FINEST_PEN, width / 250)), 2)
        layers = [Layer(*ink, pen, _rounded(inks[ink]), n) for n, ink in enumerate(inks, 1)]
        label_pen = round(min(0.3, width / 250), 2)
        label_ink = "#ffffff" if is_dark else "#000000"
        layers.append(Layer("labels", label_ink, label_pen, _rounded(labels), len(layers) + 1))
        return Plot(self._page, tuple(layers), title, 3, paper_color=paper)


def _rounded(lines: list[Points]) -> tuple[Points, ...]:
    return tuple(rounded(line, 3) for line in lines)
