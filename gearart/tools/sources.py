"""Opening what a user names: a kind, a file or an object. Every front end comes through here."""

import os
import re
from collections.abc import Mapping
from io import BufferedReader
from pathlib import Path
from typing import cast

import numpy as np

from gearart.design import gallery
from gearart.design.design import Design
from gearart.design.draft import Draft, FigureDraft
from gearart.design.figure import Figure
from gearart.design.sweep import sweeps_last
from gearart.design.toml import read_draft
from gearart.errors import GearartError, show, suggest, warn, within
from gearart.formats.export import FORMATS, holds_design
from gearart.formats.image_files import SUFFIXES
from gearart.formats.input_files import errors_naming, keep_input, open_input
from gearart.formats.photos import Photo, read_photo, starts_like_picture
from gearart.formats.strokes import as_polylines
from gearart.formats.svg_design import NoDesign, design_text
from gearart.formats.svg_reader import limits
from gearart.geometry.curve import Points
from gearart.geometry.plot import Plot
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import all_kinds, find_kind
from gearart.params import Model
from gearart.params.text_files import MAX_DESIGN_BYTES, decode_design
from gearart.params.values import Choice
from gearart.render import render
from .stored.comparison import compare_with_design
from .stored.lines import LinesDraft, lines_draft

Source = Machine | Figure | Design | str | os.PathLike[str]
_USE = Choice("design", "lines")
_SVG_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")


def design_of(
    source: Source, options: Mapping[str, object], settings: Model | None = None
) -> Design:
    return draft_of(source, options, settings).build()


def draft_of(source: Source, options: Mapping[str, object], settings: Model | None = None) -> Draft:
    """Open a source and apply `options`, which may include `use`."""
    draft = open_source(source, options.get("use"))
    draft.verb_options = ["use", *(settings.params if settings else ())]
    for key, value in sweeps_last(option for option in options.items() if option[0] != "use"):
        draft.set(key, value)
    return draft


def read_use(raw: object) -> str | None:
    return None if raw is None else _USE.read_as("use", raw)


def open_source(source: Source, use: object = None, on_its_page: bool = True) -> Draft:
    """Open a kind, a file or an object. `use` picks an SVG's design or lines.

    An SVG's lines stay where they are `on_its_page`, or else are centered.
    """
    use = read_use(use)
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
        found = _open_file(gallery.path_of(source) or Path(source), use, on_its_page)
    if use == "lines" and not isinstance(found.figures[0], LinesDraft):
        raise GearartError("'lines' is only for an SVG; leave it out", "use")
    return found


def _open_file(path: Path, use: str | None, on_its_page: bool) -> Draft:
    suffix = path.suffix.lower()
    if suffix in FORMATS and not holds_design(suffix):
        raise GearartError(f"{str(path)!r} holds no design; give its .svg or .toml", "source")
    with errors_naming(path, "a design file, an SVG or a kind", "source"):
        with open_input(path, as_design=True) as file:
            is_svg = suffix == ".svg" or starts_like_svg(file.peek())
            if is_svg and use == "design":  # it comes first, however much has been added after it
                data = file.read(limits.MAX_SVG_BYTES)
            else:
                data = limits.read_within_limit(file) if is_svg else file.read(MAX_DESIGN_BYTES + 1)
        if is_svg and (lines := _svg_as_lines(data, path, use, on_its_page)):
            keep_input(path)
            return lines
        return read_draft(design_text(data) if is_svg else decode_design(data), path.parent)


def starts_like_svg(data: bytes) -> bool:
    return bool(_SVG_START.match(data))


def _svg_as_lines(data: bytes, path: Path, use: str | None, on_its_page: bool) -> Draft | None:
    """An SVG's lines, unless it is to be taken as its design."""
    if use:
        return lines_draft(data, on_its_page) if use == "lines" else None
    try:
        found = compare_with_design(data)
    except NoDesign:
        draft = lines_draft(data, on_its_page)
        remedy = "gearart identify or trace can make one, and --use lines takes its lines"
        draft.in_place_of_design = f"{str(path)!r} holds no gearart design; {remedy}"
        return draft
    if found.is_design:
        return None
    draft, why = lines_draft(data, on_its_page, found.pen), f"{str(path)!r} {found.summary}"
    remedy = "--use design takes the design stored in it"
    inner = "for the design stored in it, first save that with draw --use design -o FILE.toml"
    warn(f"{why}, so its lines are used; {remedy if on_its_page else inner}", "source")
    draft.in_place_of_design = f"{why}; {remedy}"
    return draft


def drawing_in(source: object) -> Photo | list[Points]:
    """A picture, or else the lines that an SVG, a design or the like shows, in mm with y down."""
    if isinstance(source, Machine | Figure | Design) or gallery.path_of(source):
        source = render(design_of(cast(Source, source), {}), must_fit=False)
    if isinstance(source, str | os.PathLike):
        return _read_drawing_file(Path(source))
    if isinstance(source, Plot):
        return source.all_lines
    from PIL.Image import Image

    if isinstance(source, Image) and (name := getattr(source, "filename", None)):
        keep_input(Path(os.fsdecode(name)))
    if isinstance(source, np.ndarray) and source.dtype == np.uint8 and source.shape[1:] > (2,):
        raise GearartError("is an array of pixels; give PIL.Image.fromarray of it", "source")
    with within("source"):
        return read_photo(source) if isinstance(source, Image) else as_polylines(source)


def _read_drawing_file(path: Path) -> Photo | list[Points]:
    name, suffix = repr(str(path)), path.suffix.lower()
    if suffix == ".toml" or (find_kind(str(path)) and not path.exists()):
        raise GearartError(f"{name} is no SVG; draw it as one first, or ask gearart info", "source")
    if suffix in (*FORMATS, ".svgz") and suffix not in (".svg", *SUFFIXES):
        raise GearartError(
            f"{name} is no plain SVG or picture; export the drawing as one", "source"
        )
    with errors_naming(path, "an SVG file or a picture", "source"), open_input(path) as file:
        return read_drawing(file, suffix)


def read_drawing(file: BufferedReader, suffix: str = "") -> Photo | list[Points]:
    """A picture or an SVG. Its content says which, or failing that, its `suffix`."""
    from gearart.formats.svg_reader.document import read_svg

    start = file.peek()
    is_picture = starts_like_picture(start) or (suffix in SUFFIXES and not starts_like_svg(start))
    return read_photo(file) if is_picture else read_svg(file)
