"""`layer:N` as a shape: the pipeline's lines, where they lie."""

import re

import vpype

from gearart.design.design import SETUP
from gearart.design.draft import Draft
from gearart.errors import GearartError
from gearart.formats.strokes import from_lines
from gearart.params import find_param
from gearart.params.units import PX_PER_MM

_LAYER = re.compile(r"^((?:outside|travel|bend):)?\s*layer:\s*(\d{1,9})\s*$", re.IGNORECASE)
_KEY = re.compile(r"(figures?\.(\d+)\.)?(moves?(\.\d+)?|[\w-]+)", re.IGNORECASE)


def places_layers(key: str) -> bool:
    """Whether an option decides where a layer lies for a figure, and so must be set first."""
    return bool({"page", "landscape", "position"} & {*key.lower().split(".")})


def with_layers(text: str, key: str, draft: Draft, document: vpype.Document) -> str:
    """An option's text, with the layer that it names written out as points."""
    if not ((taker := _KEY.fullmatch(key)) and (named := _LAYER.match(text))):
        return text
    params = (find_param(taker[3].partition(".")[0], figure.params) for figure in draft.figures)
    if not any(p and (p.name == "moves" or "SHAPE" in p.value.metavar) for p in params):
        return text
    lines = document.layers.get(int(named[2]))
    if lines is None or not len(lines):
        raise GearartError(f"layer {named[2]} is empty; read or draw its lines first", key)
    figures = draft.figures[int(taker[2]) - 1 :][:1] if taker[2] else draft.figures
    position, *others = {figure.read("position") for figure in figures} or {(0, 0)}
    if others:
        problem = "the figures have different positions"
        raise GearartError(
            f"{problem}; give each its layer, as in --set figure.1.{key}={text}", key
        )
    page, is_landscape = (
        SETUP[name].value.read_as(name, draft.setup.get(name, SETUP[name].default))
        for name in ("page", "landscape")
    )
    center = complex(*(sorted(page, reverse=True) if is_landscape else page)) / 2
    moved = [(line / PX_PER_MM - center).conj() - complex(*position) for line in lines]
    return (named[1] or "") + from_lines(moved).text
