"""SVG that plotters read: true size, a numbered layer for each pen, and nothing but paths."""

import base64
from typing import Any
from xml.etree.ElementTree import Comment, Element

from gearart.geometry.curve import Points
from gearart.geometry.plot import Layer, Plot
from . import seals
from .coordinates import after_start, as_text, pieces
from .svg_design import NAMESPACE

_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_PATH_POINTS = 100_000  # lxml and librsvg refuse an attribute over 10 MB
_TEXT_LENGTH = 4_000_000  # and as long a run of text, so comments break it up


def write_svg(plot: Plot, design: str | None = None) -> bytes:
    """The file to plot, with the text of any `design` in its metadata."""
    width, height = plot.page
    document = _document(plot, f"{width:.10g}mm", f"{height:.10g}mm")
    document["xmlns:inkscape"] = _INKSCAPE
    _add_backdrop(document, plot)
    numbers = [layer.number for layer in plot.layers]
    for place, (layer, is_refill) in enumerate(zip(plot.layers, plot.refills, strict=True), 1):
        group = _add_layer(document, layer, plot.decimals)
        is_first = place == 1 or numbers[place - 2] != layer.number
        group["id"] = f"layer{layer.number}" if is_first else f"refill{place}"
        group["inkscape:groupmode"] = "layer"
        group["inkscape:label"] = layer.label(layer.number, is_refill)
    if design is not None:
        note = Element("gearart:design", {"xmlns:gearart": NAMESPACE})
        note.text = "\n" + design[:_TEXT_LENGTH]
        for start in range(_TEXT_LENGTH, len(design), _TEXT_LENGTH):
            note.append(Comment(" "))
            note[-1].tail = design[start : start + _TEXT_LENGTH]
        document.set_metadata(note)
    if plot.title:
        document.set_desc(title=plot.title)
    data = b'<?xml version="1.0" encoding="utf-8"?>\n%b\n' % document.tostring().encode()
    return seals.SVG.apply(data)


def write_preview(plot: Plot, pixels_per_mm: float) -> str:
    """A picture of the plot on its paper. A plotter would draw that paper's outline."""
    document = _document(plot, *(str(max(1, round(side * pixels_per_mm))) for side in plot.page))
    document["preserveAspectRatio"] = "none"
    document.add(document.rect(size=plot.page, fill=plot.paper_color))
    _add_backdrop(document, plot)
    for layer in plot.layers:
        _add_layer(document, layer, plot.decimals)
    return str(document.tostring())


def _document(plot: Plot, width: str, height: str) -> Any:
    import svgwrite

    box = f"0 0 {plot.page[0]:.10g} {plot.page[1]:.10g}"
    # svgwrite's own validation takes ten times as long as writing.
    return svgwrite.Drawing(size=(width, height), viewBox=box, debug=False)


def _add_backdrop(document: Any, plot: Plot) -> None:
    if plot.backdrop:
        address = "data:image/jpeg;base64," + base64.b64encode(plot.backdrop.jpeg).decode()
        document.add(document.image(address, size=plot.page, preserveAspectRatio="none"))


def _add_layer(document: Any, layer: Layer, decimals: int) -> Any:
    group = document.g(
        fill="none",
        stroke=layer.color,
        stroke_width=f"{layer.width:.10g}",  # with a unit, the viewBox would scale it again
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    for line in layer.lines:
        for piece in pieces(line, _PATH_POINTS):
            group.elements.append(_Path(_path_data(piece, decimals)))
    return document.add(group)


class _Path(str):
    """Path data, in place of svgwrite's element, which takes longer than a short line's text."""

    def get_xml(self) -> Element:
        return Element("path", d=str(self))


def _path_data(points: Points, decimals: int) -> str:
    pair = f"%.{decimals}f,%.{decimals}f "
    rest, closed = after_start(points)
    start = pair % (points[0].real, points[0].imag)
    return f"M{start}L{as_text(rest, pair)}{'Z' if closed else ''}".rstrip()
