"""Reading, writing and drawing a design that is inside another. `kinds.nesting` calls these."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

import numpy as np
import shapely

from gearart.design import gallery
from gearart.design.design import Design, check_nested_figures
from gearart.design.draft import Draft
from gearart.design.figure import Figure
from gearart.design.recipe import label
from gearart.design.toml import design_table, draft_from_table
from gearart.errors import GearartError, LimitError, held_warnings, show
from gearart.formats.input_files import keep_input, own_files
from gearart.geometry.curve import Curve, drawn_only
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import find_kind, require_kind
from gearart.params import normal_key
from gearart.params.compound import counting, so_far
from gearart.render import render
from .sources import open_source

MAX_DEPTH = 10
_depth = ContextVar("depth", default=0)


class _TooDeep(LimitError):
    pass


def with_moves(source: Machine | Figure, moves: Sequence[object]) -> Figure:
    figure = Figure(source)
    return figure.replace(moves=[*figure.moves, *moves])


def read_nested(folder: Path, raw: object) -> Design:
    if isinstance(raw, shapely.Geometry | np.ndarray):
        raw = require_kind("lines")(strokes=raw)
    if isinstance(raw, Machine | Figure | Design):
        design = raw if isinstance(raw, Design) else Design(raw)
        _check_depth(_depth_of(design))
        return design
    with _deeper():
        if isinstance(raw, Mapping):
            is_figure = any(normal_key(key) == "kind" for key in raw)
            draft = draft_from_table({"figure": dict(raw)} if is_figure else dict(raw), folder)
        elif isinstance(raw, str | os.PathLike) and str(raw).strip():
            draft = _opened(folder, str(raw).strip())
        else:
            raise GearartError(f"{show(raw)} is not a design; give a design file or an SVG")
        check_nested_figures(so_far("figures", len(draft.figures)))
        return draft.build()


def _opened(folder: Path, name: str) -> Draft:
    is_named = find_kind(name) or gallery.path_of(name)
    try:
        with own_files() if is_named else nullcontext():
            draft = open_source(name if is_named else folder / name, on_its_page=False)
    except GearartError as error:
        error.field = "" if error.field == "source" else error.field
        raise
    if not is_named:
        keep_input(folder / name)  # the outer design is not its next version
    return draft


@contextmanager
def _deeper() -> Iterator[None]:
    token = _depth.set(_depth.get() + 1)
    try:
        _check_depth(_depth.get())
        with counting():
            yield
    except _TooDeep as error:
        error.field = ""  # or it would list every level
        raise
    finally:
        _depth.reset(token)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        problem = f"designs are nested over {MAX_DEPTH} deep, the limit"
        raise _TooDeep(f"{problem}; nest fewer, and let no file name itself")


def _depth_of(design: Design) -> int:
    level, depth = [design], 0
    while level:
        figures = [figure for outer in level for figure in outer.figures]
        check_nested_figures(len(figures))
        level, depth = [inner for figure in figures for inner in _nested_in(figure)], depth + 1
    return depth


def _nested_in(figure: Figure) -> list[Design]:
    holders = figure.machine, *figure.moves
    values = (value for holder in holders for value in holder.param_values().values())
    return [
        v if isinstance(v, Design) else Design(v) for v in values if isinstance(v, Design | Figure)
    ]


def as_table(design: Design) -> dict[str, object]:
    return design_table(design)


def label_of(design: Design) -> str:
    first = design.figures[0].machine.kind
    return design.title or f"{first} {label(design).removeprefix(first)}".strip()


@lru_cache(maxsize=8)
def drawn(design: Design) -> tuple[Design, tuple[Curve, ...]]:
    with held_warnings():  # they are about its page and its pens, which are not plotted
        rendering = render(design.replace(sort=False, refill=None), must_fit=False)
    curves = []
    for placed in rendering.curves:
        is_whole = np.array_equal(shown := placed.shown, [placed.curve.span])
        curves.append(placed.curve if is_whole else drawn_only(placed.curve, shown))
    return design.replace(figures=rendering.design.figures), tuple(curves)
