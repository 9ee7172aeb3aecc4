"""Comparing what an SVG shows with what its design draws.

A file with an intact seal is as gearart wrote it. Any other is drawn again from its design, so
that one which an editor merely saved again still counts as that design.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gearart.design.design import Design
from gearart.design.toml import read_draft
from gearart.errors import GearartError, held_warnings, show
from gearart.formats import seals
from gearart.formats.export import seal_of
from gearart.formats.files import as_suffix
from gearart.formats.svg_design import design_text, mentions_design
from gearart.geometry.curve import Points
from gearart.geometry.plot import Layer, Plot
from gearart.geometry.segments import Segments
from gearart.kinds.protocol import USUAL_PEN_WIDTH
from gearart.render import render
from gearart.render.caption import caption_texts
from gearart.render.strokes import Ink
from .format_1_captions import format_1_texts

_ROUNDING = 0.02  # mm; what an editor may round away
_LENGTHS_ALIKE = 0.02
_WIDTHS_ALIKE = 0.01


class Comparison(NamedTuple):
    """With neither value set, the file was edited."""

    is_design: bool = False
    """Whether it holds what its design draws, and nothing else."""
    pen: tuple[int, str] | None = None
    """The number and name of its design's one layer that it holds, if it holds nothing else."""

    @property
    def summary(self) -> str:
        """How the file differs from its design."""
        if self.pen:
            return f"shows only the layer {show(self.pen[1])} of its design"
        return "was edited, and no longer shows just its design"

    def pen_ending(self, path: Path) -> str:
        """The end of a file's name, if it is named after the one layer that it holds."""
        found = self.pen and re.search(rf"-\d+{re.escape(as_suffix(self.pen[1]))}$", path.stem)
        return found[0] if found else ""


_cache: dict[bytes, Comparison] = {}


def compare_with_design(data: bytes) -> Comparison:
    """Raises NoDesign for a sound SVG that has none."""
    text = design_text(data)
    if seals.SVG.is_intact(data):
        return Comparison(is_design=True)
    import hashlib

    if (key := hashlib.sha256(data).digest()) not in _cache:
        with held_warnings():
            _cache[key] = _redrawn(data, read_draft(text, Path()).build())
    return _cache[key]


def was_edited(data: bytes, path: Path) -> bool:
    """Whether this is an SVG of gearart's that somebody has worked on since."""
    return is_gearart(data, seals.SVG) and unedited_ending(data, path) is None


def unedited_ending(data: bytes, path: Path) -> str | None:
    """The pen's part of a file's name: empty for a whole file, and None unless it is unedited."""
    ending = seal.intact_ending(data, path.stem) if (seal := seal_of(path)) else None
    if ending is not None or seal is not seals.SVG:
        return ending
    try:
        found = compare_with_design(data)
    except GearartError:  # it has no design to compare with, or a broken one
        return None
    # Under another name, one layer is what somebody left of a whole drawing.
    return found.pen_ending(path) or ("" if found.is_design else None)


def is_gearart(data: bytes, seal: seals.Seal | None) -> bool:
    """Whether gearart wrote a file, whatever has happened to it since."""
    return bool(seal and seal.is_on(data)) or (seal is seals.SVG and mentions_design(data))


def _redrawn(data: bytes, design: Design) -> Comparison:
    from gearart.formats.svg_lines import as_plot
    from gearart.formats.svg_reader.document import read_picture

    picture = read_picture(data)
    if picture.has_more:
        return Comparison()
    shown = as_plot(picture, USUAL_PEN_WIDTH)
    labels = [*dict.fromkeys(stroke.look.label for stroke in picture.strokes)]
    leeway = 2 * design.tolerance + _ROUNDING
    for drawn in _drawings(design):
        if not np.allclose(drawn.page, shown.page, rtol=0, atol=5 * _ROUNDING):
            continue
        for layers in dict.fromkeys([drawn.layers, *((layer,) for layer in drawn.layers)]):
            if labels in _labels(layers) and _same_inks(shown.layers, layers, leeway):
                pen = (layers[0].number, layers[0].name) if len(layers) == 1 else None
                return Comparison(layers == drawn.layers, pen)
    return Comparison()


def _drawings(design: Design) -> Iterable[Plot]:
    wordings = {tuple(wording(design)): wording for wording in (caption_texts, format_1_texts)}
    for wording in wordings.values():
        with suppress(GearartError):  # then these lines did not come from it
            yield render(design, must_fit=False, wording=wording)


def _labels(layers: Sequence[Layer]) -> list[list[str]]:
    """The labels that layers may have: by pen number, as in format 1, or none (plain SVG)."""
    refills = Plot((0, 0), tuple(layers), "", 0).refills
    return [
        [one.label(one.number, r) for one, r in zip(layers, refills, strict=True)],
        [one.label(place, False) for place, one in enumerate(layers, 1)],
        [""],
    ]


def _same_inks(shown: Sequence[Layer], drawn: Sequence[Layer], leeway: float) -> bool:
    wanted: dict[Ink, list[Points]] = {}
    for layer in drawn:
        wanted.setdefault((layer.color, layer.width), []).extend(layer.lines)
    found: dict[Ink, list[Points]] = {ink: [] for ink in wanted}
    for layer in shown:
        ink = min(wanted, key=lambda ink: (ink[0] != layer.color, abs(ink[1] - layer.width)))
        if ink[0] != layer.color or abs(ink[1] / layer.width - 1) > _WIDTHS_ALIKE:
            return False
        found[ink] += layer.lines
    return all(found.values()) and all(_same_lines(found[i], wanted[i], leeway) for i in wanted)


def _same_lines(first: Sequence[Points], second: Sequence[Points], leeway: float) -> bool:
    lengths = [sum(np.abs(np.diff(line)).sum() for line in lines) for lines in (first, second)]
    if abs(lengths[0] - lengths[1]) > _LENGTHS_ALIKE * lengths[1] + leeway:
        return False
    is_paired = [*map(len, first)] == [*map(len, second)]
    if is_paired and np.abs(np.concatenate(first) - np.concatenate(second)).max() <= leeway:
        return True
    one, other = Segments(first, 10 * leeway), Segments(second, 10 * leeway)
    return all(
        a.distances(b.starts, leeway).max() <= leeway for a, b in ((one, other), (other, one))
    )
