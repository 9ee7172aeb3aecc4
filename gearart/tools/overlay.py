"""A picture of one set of lines over another, to compare them by eye."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from gearart.formats import export
from gearart.geometry.curve import Points
from gearart.geometry.plot import Layer, Plot
from gearart.tools.saving.outputs import Outputs

_WIDTHS = (100, 400)  # mm; a figure outside these is scaled, to be fit to look at

Named = tuple[str, Sequence[Points]]


def overlay(under: Named, over: Named, guides: Named = ("", ())) -> Plot:
    """Lines are about the picture's center, in mm with y down."""
    radius = max(float(np.abs(line).max()) for line in (*under[1], *over[1]))
    width = float(np.clip(2 * radius, *_WIDTHS))
    side, pen = round(1.1 * width), width / 1000
    scale, middle = width / 2 / radius, complex(side, side) / 2
    inks = (guides, "#bbbbbb", pen), (under, "#7fc8f0", 4 * pen), (over, "#c0002a", pen)
    layers: list[Layer] = []
    for (name, own), color, thick in inks:
        if lines := tuple(np.resize(z * scale + middle, max(2, len(z))) for z in own):
            layers.append(Layer(name, color, thick, lines, len(layers) + 1))
    return Plot((side, side), tuple(layers), "", 3)


def check_overlays(paths: Sequence[Path], overwrite: bool) -> None:
    Outputs(overwrite, "overlay").check(paths, export.suffixes("picture"))


def save_overlay(path: str | os.PathLike[str], plot: Plot, overwrite: bool) -> None:
    Outputs(overwrite, "overlay").save(
        path, export.suffixes("picture"), partial(export.encode, plot)
    )
