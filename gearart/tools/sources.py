"""Opening what a user names: a kind, a file or an object. Every front end comes through here."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
import shapely

from gearart.design import gallery
from gearart.design.design import Design
from gearart.design.draft import Draft, FigureDraft
from gearart.design.figure import Figure
from gearart.design.toml import read_draft
from gearart.errors import GearartError, OnProgress, no_progress, show, suggest
from gearart.formats.export import FORMATS, holds_design
from gearart.formats.input_files import errors_naming, keep_input, open_input
from gearart.formats.svg_design import NoDesign, design_text
from gearart.formats.svg_reader import limits
from gearart.geometry.curve import Points
from gearart.geometry.plot import Plot
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import all_kinds, find_kind
from gearart.params import Model
from gearart.params.text_files import MAX_BYTES, decode
from gearart.params.values import Choice
from gearart.render import render
from .stored.comparison import compare_with_design
from .stored.lines import SvgLines

Source = Machine | Figure | Design | str | os.PathLike[str]
_USE = Choice("design", "lines")
_SVG_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")


def design_of(
    source: Source, options: Mapping[str, object], settings: Model | None = None
) -> Design:
    return draft_of(source, options, settings).build()


def draft_of(source: Source, options: Mapping[str, object], settings: Model | None) -> Draft:
    return as_draft(open_with_options(source, options, settings))


def as_draft(source: Draft | SvgLines) -> Draft:
    if isinstance(source, SvgLines):
        raise source.refusal()
    return source


def open_with_options(
    source: Source, options: Mapping[str, object], settings: Model | None = None
) -> Draft | SvgLines:
    """Open a source and apply `options`, which may include `use`."""
    found = open_source(source, options.get("use"))
    if isinstance(found, Draft):
        found.verb_options = ["use", *(settings.params if settings else ())]
    for key, value in options.items():
        if key != "use":
            found.set(key, value)
    return found


def plot_source(
    source: Draft | SvgLines, progress: OnProgress = no_progress, *, must_fit: bool = True
) -> Plot:
    """The plot is a Rendering if the source has a design."""
    if isinstance(source, SvgLines):
        return source.plot()
    return render(source.build(), progress, must_fit=must_fit)


def read_use(raw: object) -> str | None:
    return None if raw is None else _USE.read_as("use", raw)


def open_source(source: Source, use: object = None) -> Draft | SvgLines:
    """Open a kind, a file or an object. `use` picks an SVG's design or lines."""
    use = read_use(use)
    found: Draft | SvgLines
    is_word = isinstance(source, str) and (not source or source.isalnum())
    if not isinstance(source, str | os.PathLike):
        found = Draft.of(source if isinstance(source, Design) else Design(source))
    elif isinstance(source, str) and (kind := find_kind(source)):
        found = Draft([FigureDraft(kind)])
    elif is_word and not os.path.lexists(source):
        remedy = suggest(str(source).lower(), all_kinds())
        raise GearartError(
            f"{show(source)} is neither an installed kind nor a file; {remedy}", "source"
        )
    else:
        found = _open_file(gallery.path_of(source) or Path(source), use)
    if use == "lines" and isinstance(found, Draft):
        raise GearartError("'lines' is only for an SVG; leave it out", "use")
    return found


def _open_file(path: Path, use: str | None) -> Draft | SvgLines:
    suffix = path.suffix.lower()
    if suffix in FORMATS and not holds_design(suffix):
        raise GearartError(f"{str(path)!r} holds no design; give its .svg or .toml", "source")
    with errors_naming(path, "a design file, an SVG or a kind", "source"):
        with open_input(path, as_design=True) as file:
            is_svg = suffix == ".svg" or starts_like_svg(file.peek())
            if is_svg and use == "design":  # it comes first, however much has been added after it
                data = file.read(limits.MAX_SVG_BYTES)
            else:
                data = limits.read_within_limit(file) if is_svg else file.read(MAX_BYTES + 1)
        if is_svg and (lines := _svg_as_lines(data, path, use)):
            keep_input(path)
            return lines
        return read_draft(design_text(data) if is_svg else decode(data), path.parent)


def starts_like_svg(data: bytes) -> bool:
    return bool(_SVG_START.match(data))


def _svg_as_lines(data: bytes, path: Path, use: str | None) -> SvgLines | None:
    """An SVG's lines, unless it is to be taken as its design."""
    name = repr(str(path))
    if use == "lines":
        return SvgLines(data, f"{name} is taken as its lines", "leave out --use lines", True)
    if use == "design":
        return None
    try:
        found = compare_with_design(data)
    except NoDesign:
        remedy = "gearart identify or trace can make one, and vpype can lay out its lines"
        return SvgLines(data, f"{name} holds no gearart design", remedy, has_design=False)
    if found.is_design:
        return None
    remedy = "--use design takes the design stored in it"
    return SvgLines(data, f"{name} {found.summary}", remedy, pen=found.pen)


def lines_of(source: object) -> list[Points]:
    """What an SVG file, a design, a drawing or a list of lines shows, in mm with y down."""
    if isinstance(source, Machine | Figure | Design) or gallery.path_of(source):
        source = render(design_of(cast(Source, source), {}), must_fit=False)
    if isinstance(source, str | os.PathLike):
        return _read_svg_file(Path(source))
    if isinstance(source, Plot):
        return source.all_lines
    return _polylines(source)


def _read_svg_file(path: Path) -> list[Points]:
    from gearart.formats.svg_reader.document import read_svg

    name, suffix = repr(str(path)), path.suffix.lower()
    if suffix == ".toml" or (find_kind(str(path)) and not path.exists()):
        raise GearartError(f"{name} is no SVG; draw it as one first, or ask gearart info", "source")
    if suffix != ".svg" and suffix in (*FORMATS, ".jpg", ".jpeg", ".svgz"):
        raise GearartError(f"{name} is no plain SVG; export the drawing as one", "source")
    with errors_naming(path, "an SVG file", "source"), open_input(path) as file:
        return read_svg(file)


def _polylines(given: Any) -> list[Points]:
    """Polylines from a shapely geometry, or from arrays of complex numbers or of (x, y) rows."""
    raw = given
    try:
        if isinstance(given, shapely.Geometry):
            parts = shapely.get_parts(shapely.get_parts(given))
            edges = [edge for p in parts for edge in (shapely.get_rings(p) if p.area else [p])]
            given = [shapely.get_coordinates(edge) for edge in edges]
        elif isinstance(given, np.ndarray) and given.ndim == 2 - np.iscomplexobj(given):
            given = [given]
        lines = [line for line in map(_polyline, given) if len(line)]
    except (TypeError, ValueError):
        lines = []
    if not lines:
        raise GearartError(
            f"{show(raw)} is not lines of finite points; give an SVG file, a Drawing, a shapely "
            "geometry, or a list of arrays of complex numbers or of (x, y) rows",
            "source",
        )
    return lines


def _polyline(given: Iterable[Any]) -> Points:
    points = np.asarray(given)
    line = points if np.iscomplexobj(points) else points.astype(float) @ np.array([1, 1j])
    if line.ndim != 1 or not np.isfinite(line).all():
        raise ValueError
    return line.astype(np.complex128)
