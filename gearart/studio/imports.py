"""Designs to offer for a picture or any SVG: gears or rotors that draw it, its lines, its tones."""

import io
from dataclasses import replace

import numpy as np

from gearart.design.design import Design
from gearart.design.recipe import label
from gearart.design.toml import write_design
from gearart.errors import LimitError, OnProgress, counted, held_warnings
from gearart.formats.photos import Photo
from gearart.formats.png import write_small_png
from gearart.geometry.curve import Points, width_of
from gearart.geometry.plot import Plot
from gearart.render import render
from gearart.tools.identify import identify_gears
from gearart.tools.identify.options import IdentifyOptions
from gearart.tools.sources import read_drawing
from gearart.tools.stored.lines import lines_draft
from gearart.tools.trace import TraceOptions, outlines_of, trace_outlines
from .facts import for_the_page
from .gallery import FOR_PICTURES
from .requests import Fields, read_design

THUMBNAIL = 420  # pixels
_LONGEST_DESIGN = 3_000_000  # characters; a request may hold it twice
_ARMS = 8, 32, 128, 512
_ICON, _ENLARGED = 40, 180  # mm


def as_lines(request: Fields, progress: OnProgress) -> dict[str, object]:
    design = lines_draft(request.get("file", bytes), on_its_page=True).build()
    if len(text := write_design(design)) > _LONGEST_DESIGN:
        raise LimitError("it has too many points to edit here; draw it with the gearart command")
    drawing = render(design, progress, preview=True)
    card = {"design": text, "label": label(design), "detail": "to move, bend or plot"}
    return {"cards": [card | {"png": write_small_png(drawing, THUMBNAIL)}], "notes": []}


def engrave(request: Fields, progress: OnProgress) -> dict[str, object]:
    """Each design keeps only as much of the picture as it shows, which keeps requests small."""
    cards, file = [], request.get("file", bytes)
    for name, (text, word, values) in FOR_PICTURES.items():
        plain = read_design(text)
        figure = plain.figures[0].move({word: (file, *values) if values else file})
        drawing = render(plain.replace(figures=figure), progress, preview=True)
        card = {"design": write_design(drawing.design), "label": name, "detail": f"by {word}"}
        cards.append(card | {"png": write_small_png(drawing, THUMBNAIL)})
    return {"cards": cards, "notes": []}


def identify(request: Fields, progress: OnProgress) -> dict[str, object]:
    found = identify_gears(_drawing(request), IdentifyOptions(), progress)
    cards = []
    for answer in found.answers:
        name = label(answer.design) + ("" if answer.drawable else " (not with real gears)")
        overlay = found.findings.overlay(answer.lines)
        share = f", for {answer.share:.0%} of the ink" if answer.share < 0.995 else ""
        cards.append(_card(answer.design, name, _within(answer.residual) + share, overlay))
    return {"cards": cards, "notes": [*map(_for_the_dialog, found.notes)]}


def _for_the_dialog(note: str) -> str:
    """The dialog has no options, so a remedy that needs one is for the command."""
    problem, _, remedy = note.rpartition("; ")
    return f"{problem}; with gearart identify, {remedy}" if "--" in remedy else for_the_page(note)


def trace(request: Fields, progress: OnProgress) -> dict[str, object]:
    lines = outlines_of(_drawing(request))
    width = _ENLARGED if width_of(np.concatenate(lines)) < _ICON else None
    cards = {}
    for arms in _ARMS:
        try:
            with held_warnings():  # each card says how many arms it has
                made = trace_outlines(lines, TraceOptions(arms=arms, width=width), progress)
        except LimitError:
            break
        name = counted(max(made.arms), "arm") + (" each" if len(made.arms) > 1 else "")
        cards[name] = _card(made.design, name, _within(made.error), made.overlay())
    note = f"the drawing is under {_ICON} mm wide, and is enlarged to {width} mm"
    return {"cards": [*cards.values()], "notes": [note] if width else []}


def _drawing(request: Fields) -> Photo | list[Points]:
    return read_drawing(io.BufferedReader(io.BytesIO(request.get("file", bytes))))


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
