"""Opening a dropped file, and the designs to offer for a picture or any SVG."""

import io
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from gearart.design.design import Design
from gearart.design.recipe import label
from gearart.design.toml import write_design
from gearart.errors import GearartError, LimitError, OnProgress, counted, held_warnings
from gearart.formats.fonts import FontValue
from gearart.formats.photos import Photo, starts_like_picture
from gearart.formats.plotters import USUAL_FOR_GCODE, Plotter, PlotterValue
from gearart.formats.png import write_small_png
from gearart.formats.svg_design import NoDesign, design_text
from gearart.geometry.curve import Points, width_of
from gearart.geometry.plot import Plot
from gearart.mechanics.gears.contents import Contents
from gearart.mechanics.gears.kit import KitValue
from gearart.params import find_param, normal_key
from gearart.params.text_files import decode_design, parse_toml
from gearart.render import render
from gearart.tools.identify import identify_gears
from gearart.tools.identify.options import IdentifyOptions
from gearart.tools.sources import read_drawing, starts_like_svg
from gearart.tools.stored.comparison import compare_with_design
from gearart.tools.stored.lines import lines_draft
from gearart.tools.trace import TraceOptions, outlines_of, trace_outlines
from .gallery import FOR_PICTURES
from .requests import Fields, read_design
from .widgets import Node, widget
from .wording import for_the_page, title

THUMBNAIL = 420  # pixels
_LONGEST_DESIGN = 3_000_000  # characters; a request may hold it twice
_ARMS = 8, 32, 128, 512
SMALLEST_DRAWING = 40  # mm; anything less is taken for an icon, which has no true size
_ENLARGED = 180  # mm


def open_file(request: Fields, progress: OnProgress) -> dict[str, object]:
    """Its design, or else the `noun` for what it holds."""
    name, data = request.file()
    if starts_like_picture(data):
        return {"noun": "picture"}
    if re.match(rb"%PDF|RIFF", data):
        raise GearartError("this file holds no design; open its .svg or .toml")
    if not starts_like_svg(data):
        return _design_or_part(request, name, data)
    try:
        design = read_design(design_text(data))
    except NoDesign:
        return {"noun": "outline"}
    if (found := compare_with_design(data)).is_design:
        return {"design": write_design(design)}
    note = f"this file {found.summary}"
    stored = {"design": write_design(design), "label": label(design), "note": note}
    return {"noun": "outline", "stored": stored}


def _design_or_part(request: Fields, name: str, data: bytes) -> dict[str, object]:
    """A design, or a font, a kit or a plotter to use in one."""
    suffix = Path(name).suffix.lower()
    keys = {*map(normal_key, parse_toml(decode_design(data)))} if suffix == ".toml" else set()
    for value in (FontValue(), KitValue()):
        assert value.files
        if suffix in value.files.suffixes and (suffix != ".toml" or _is_kit(keys)):
            with request.file_at_hand():
                value.read(name)
            return {"noun": value.files.noun}
    if keys - {"format"}:
        with suppress(GearartError), request.file_at_hand():
            PlotterValue(USUAL_FOR_GCODE).read(name)
            return {"noun": "plotter"}
    return {"design": write_design(read_design(decode_design(data)))}


def _is_kit(keys: set[str]) -> bool:
    parts = (
        find_param(key, Contents.params) and not find_param(key, Plotter.params) for key in keys
    )
    return not keys & {"figure", "figures"} and any(parts)


def as_lines(request: Fields, progress: OnProgress) -> dict[str, object]:
    design = lines_draft(request.file()[1], on_its_page=True).build()
    if len(text := write_design(design)) > _LONGEST_DESIGN:
        raise LimitError("it has too many points to edit here; draw it with the gearart command")
    drawing = render(design, progress, preview=True)
    card = {"design": text, "label": label(design), "detail": "to move, bend or plot"}
    return {"cards": [card | {"png": write_small_png(drawing, THUMBNAIL)}], "notes": []}


def engrave(request: Fields, progress: OnProgress) -> dict[str, object]:
    """Each design keeps only as much of the picture as it shows, which keeps requests small."""
    cards, file = [], request.file()[1]
    for name, (text, word, values) in FOR_PICTURES.items():
        plain = read_design(text)
        figure = plain.figures[0].move({word: (file, *values) if values else file})
        drawing = render(plain.replace(figures=figure), progress, preview=True)
        card = {"design": write_design(drawing.design), "label": name, "detail": f"by {word}"}
        cards.append(card | {"png": write_small_png(drawing, THUMBNAIL)})
    return {"cards": cards, "notes": []}


def identify(request: Fields, progress: OnProgress) -> dict[str, object]:
    given = {name: text for name, text in request.get("options", dict, {}).items() if text}
    found = identify_gears(_drawing(request), IdentifyOptions(**given), progress)
    cards = []
    for answer in found.answers:
        name = label(answer.design) + ("" if answer.drawable else " (not with real gears)")
        overlay = found.findings.overlay(answer.lines)
        share = f", for {answer.share:.0%} of the ink" if answer.share < 0.995 else ""
        cards.append(_card(answer.design, name, _within(answer.residual) + share, overlay))
    return {
        "cards": cards,
        "notes": [
            for_the_page(n.replace("gearart trace draws", "rotors, below, draw"))
            for n in found.notes
        ],
    }


def identify_fields() -> list[Node]:
    """What the user may tell it."""
    params = IdentifyOptions.params.items()
    return [{"name": n, "label": title(n)} | widget(p, p.value, None, None) for n, p in params]


def trace(request: Fields, progress: OnProgress) -> dict[str, object]:
    lines = outlines_of(_drawing(request))
    width = _ENLARGED if width_of(np.concatenate(lines)) < SMALLEST_DRAWING else None
    cards, cautions = {}, list[str]()
    for arms in _ARMS:
        try:
            with held_warnings(cautions.append):
                options = TraceOptions(arms=arms, width=width)
                made = trace_outlines(lines, options, progress, keeps_open=True)
        except LimitError:
            break
        name = counted(max(made.arms), "arm") + (" each" if len(made.arms) > 1 else "")
        cards[name] = _card(made.design, name, _within(made.error), made.overlay())
    # Each card says how many arms it has, so only what is said of the source is news.
    notes = [text.removeprefix("source: ") for text in cautions if text.startswith("source: ")]
    if width:
        notes.append(
            f"the drawing is under {SMALLEST_DRAWING} mm wide, and is enlarged to {width} mm"
        )
    return {"cards": [*cards.values()], "notes": [*dict.fromkeys(notes)]}


def _drawing(request: Fields) -> Photo | list[Points]:
    return read_drawing(io.BufferedReader(io.BytesIO(request.file()[1])))


def _within(error: float) -> str:
    return f"within {max(error, 0.01):.2f} mm"


def _card(design: Design, name: str, detail: str, overlay: Plot) -> dict[str, object]:
    bold = tuple(replace(layer, width=2.5 * layer.width) for layer in overlay.layers)
    return {
        "design": write_design(design),
        "label": name,
        "detail": detail,
        "png": write_small_png(replace(overlay, layers=bold), THUMBNAIL),
    }
