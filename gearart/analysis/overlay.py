"""A picture of one set of lines over another, to compare them by eye."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gearart.formats import export
from gearart.geometry.curve import Points
from gearart.plot import Layer, Plot

_WIDTHS = (100, 400)  # mm; a figure outside these is scaled, to be fit to look at

Named = tuple[str, Sequence[Points]]


def overlay(under: Named, over: Named, guides: Named = ("", ())) -> Plot:
    """Lines are about the picture's center, in mm with y down."""
    radius = max(float(np.abs(line).max()) for line in (*under[1], *over[1]))
    width = float(np.clip(2 * radius, *_WIDTHS))
    side, pen = round(1.1 * width), width / 1000
    scale, middle = width / 2 / radius, complex(side, side) / 2
    inks = (guides, "#bbbbbb", pen), (under, "#7fc8f0", 4 * pen), (over, "#c0002a", pen)
    layers = (
        Layer(name, color, thick, tuple(np.resize(z * scale + middle, max(2, len(z))) for z in own))
        for (name, own), color, thick in inks
        if own
    )
    return Plot((side, side), tuple(layers), "", 3)


def check_overlays(paths: Sequence[Path], keep: str | None = None) -> None:
    export.check_outputs(paths, export.PICTURES, field="overlay", keep=keep)


def save_overlay(path: str | os.PathLike[str], plot: Plot) -> None:
    check_overlays([Path(path)])
    export.write_all([Path(path)], lambda suffix: export.encoded(plot, suffix))
