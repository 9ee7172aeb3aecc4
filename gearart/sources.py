"""Opening what a user names: a kind, a file or an object. Every front end comes through here."""

import os
from collections.abc import Iterable, Mapping
from io import BufferedReader
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from gearart.design.design import Design
from gearart.design.draft import Draft, FigureDraft
from gearart.design.figure import Figure
from gearart.design.toml import read_draft
from gearart.drawing import SUFFIXES
from gearart.errors import GearartError, show, suggest
from gearart.formats.svg_design import embedded_design
from gearart.geometry.curve import Points
from gearart.input_files import open_input
from gearart.machines import KINDS
from gearart.machines.base import Machine
from gearart.params import Model
from gearart.plot import Plot
from gearart.render import render
from gearart.text_files import MAX_BYTES, decode

Source = Machine | Figure | Design | str | os.PathLike[str]


def design_of(
    source: Source, options: Mapping[str, object], settings: Model | None = None
) -> Design:
    return draft_of(source, options, settings).build()


def draft_of(source: Source, options: Mapping[str, object], settings: Model | None) -> Draft:
    if isinstance(source, str):
        draft = open_source(source)
    elif isinstance(source, os.PathLike):
        draft = open_file(Path(source))
    else:
        draft = Draft.of(source if isinstance(source, Design) else Design(source))
    draft.verb_options = [*settings._params] if settings else []
    for key, value in options.items():
        draft.set(key, value)
    return draft


def kind_named(source: str) -> str | None:
    return source.lower() if source.lower() in KINDS else None


def open_source(source: str) -> Draft:
    """What a user names first: a kind, or else a file."""
    if kind := kind_named(source):
        return Draft([FigureDraft(kind)])
    if not source or (source.isalnum() and not os.path.lexists(source)):
        remedy = suggest(source.lower(), KINDS)
        raise GearartError(f"{show(source)} is neither a kind nor a file; {remedy}", "source")
    return open_file(Path(source))


def open_file(path: Path) -> Draft:
    if path.suffix.lower() in set(SUFFIXES) - {".svg", ".toml"}:
        raise GearartError(f"{str(path)!r} holds no design; give its .svg or .toml", "source")
    try:
        with open_input(path, as_design=True) as file:
            text = design_text(file, path.suffix)
        return read_draft(text, path.parent)
    except OSError as error:
        raise GearartError(
            f"cannot read {str(path)!r} ({error.strerror}); give a design file, an SVG that "
            f"gearart wrote, or a kind: {', '.join(KINDS)}",
            "source",
        ) from None
    except GearartError as error:
        raise GearartError(f"{error.args[0]} (in {path})", error.field) from None


def design_text(file: BufferedReader, suffix: str) -> str:
    """Of a design file, or from inside an SVG."""
    is_svg = suffix.lower() == ".svg" or file.peek().lstrip().startswith(b"<")
    return decode(embedded_design(file, MAX_BYTES) if is_svg else file.read(MAX_BYTES + 1))


def lines_of(source: object) -> list[Points]:
    """What an SVG file, a design, a drawing or a list of lines shows, in mm with y down."""
    if isinstance(source, str | os.PathLike):
        return _svg_lines(Path(source))
    if isinstance(source, Machine | Figure | Design):
        source = render(design_of(source, {}), must_fit=False)
    if isinstance(source, Plot):
        return [line for layer in source.layers for line in layer.lines]
    return as_lines(source)


def _svg_lines(path: Path) -> list[Points]:
    from gearart.foreign.document import read_svg

    suffix = path.suffix.lower()
    if suffix == ".toml" or (kind_named(str(path)) and not path.exists()):
        raise GearartError(
            f"{str(path)!r} is no SVG; draw it as one first, or ask gearart info", "source"
        )
    if suffix in (".png", ".jpg", ".jpeg", ".pdf", ".hpgl", ".dxf", ".svgz"):
        raise GearartError(f"{str(path)!r} is no plain SVG; export the drawing as one", "source")
    try:
        with open_input(path) as file:
            return read_svg(file)
    except OSError as error:
        problem = f"cannot read {str(path)!r} ({error.strerror}); give an SVG file"
    except GearartError as error:
        problem = f"{error.args[0]} (in {path})"
    raise GearartError(problem, "source")


def as_lines(given: Any) -> list[Points]:
    """Polylines from a shapely geometry, or from arrays of complex numbers or of (x, y) rows."""
    raw = given
    try:
        if isinstance(given, shapely.Geometry):
            parts = shapely.get_parts(shapely.get_parts(given))
            edges = [edge for p in parts for edge in (shapely.get_rings(p) if p.area else [p])]
            given = [shapely.get_coordinates(edge) for edge in edges]
        elif isinstance(given, np.ndarray) and given.ndim == 2 - np.iscomplexobj(given):
            given = [given]
        lines = [line for line in map(_as_line, given) if len(line)]
    except (TypeError, ValueError):
        lines = []
    if not lines:
        raise GearartError(
            f"{show(raw)} is not lines of finite points; give an SVG file, a Drawing, a shapely "
            "geometry, or a list of arrays of complex numbers or of (x, y) rows",
            "source",
        )
    return lines


def _as_line(given: Iterable[Any]) -> Points:
    points = np.asarray(given)
    line = points if np.iscomplexobj(points) else points.astype(float) @ np.array([1, 1j])
    if line.ndim != 1 or not np.isfinite(line).all():
        raise ValueError
    return line.astype(np.complex128)
