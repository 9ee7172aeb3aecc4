"""An SVG's lines as a source. Only their pens and their paper's color can be changed."""

from dataclasses import dataclass, field, replace
from typing import Any

import shapely

from gearart.design.design import SETUP
from gearart.design.figure import PLACEMENT
from gearart.design.paths import set_at
from gearart.design.pens import Pen, as_hex
from gearart.errors import GearartError, counted, warn
from gearart.geometry.plot import Layer, Plot, rounded
from gearart.geometry.regions import cut
from gearart.kinds.protocol import USUAL_PEN_WIDTH
from gearart.params import find_param
from gearart.params.units import OnBarePx, bare_lengths_in_px

_OPTIONS = {p.name: p for p in (PLACEMENT["pens"], PLACEMENT["pen_width"], SETUP["paper_color"])}
_EDGE = 0.001  # mm; a line on the page's edge is on the page


@dataclass
class SvgLines:
    """What an SVG opens as, in place of a Draft, when its design is not used."""

    data: bytes
    why: str
    """Why there is no design to work on."""
    remedy: str
    was_asked: bool = False
    has_design: bool = True
    pen: tuple[int, str] | None = None
    """Its number and name, if these are just one layer of their design, unedited."""
    values: dict[str, Any] = field(default_factory=dict)

    def refusal(self, name: str = "source") -> GearartError:
        return GearartError(f"needs a design, but {self.why}; {self.remedy}", name)

    def set(self, key: str, raw: object, on_bare_px: OnBarePx = None) -> None:
        if not (p := find_param(key, _OPTIONS)):
            raise self.refusal(key)
        with bare_lengths_in_px(on_bare_px):
            set_at(self.values, p, [], lambda value: value.read(raw))

    def plot(self) -> Plot:
        from gearart.formats.svg_lines import as_plot
        from gearart.formats.svg_reader.document import read_picture

        plot = _on_page(as_plot(read_picture(self.data), USUAL_PEN_WIDTH))
        if self.pen:
            number, name = self.pen
            plot = replace(plot, layers=(replace(plot.layers[0], number=number, name=name),))
        if color := self.values.get("paper_color"):
            plot = replace(plot, paper_color=as_hex(color))
        if not self.was_asked:
            hint = f"; {self.remedy}" if self.has_design else ""
            warn(f"{self.why}, so its lines are used{hint}", "source")
        if width := self.values.get("pen_width"):
            plot = replace(plot, layers=tuple(replace(one, width=width) for one in plot.layers))
        return _in_pens(plot, self.values["pens"]) if "pens" in self.values else plot


def _on_page(plot: Plot) -> Plot:
    """Drop the lines that lie off the page, where a plotter would hit its frame."""
    (left, top, right, bottom), (width, height) = plot.bounds, plot.page
    if min(left, top, width - right, height - bottom) >= -_EDGE:
        return plot
    page = shapely.box(-_EDGE, -_EDGE, width + _EDGE, height + _EDGE)
    layers = []
    for layer in plot.layers:
        pieces = (piece for own in cut(layer.lines, page, inside=True) for piece in own)
        inside = (z.real.clip(0, width) + 1j * z.imag.clip(0, height) for z in pieces)
        if lines := tuple(rounded(z, plot.decimals) for z in inside):
            layers.append(replace(layer, lines=lines))
    size = f"{width:.4g} x {height:.4g} mm"
    if not layers:
        raise GearartError(f"all its lines are off its page of {size}; move them on", "source")
    kept = replace(plot, layers=tuple(layers))
    lost = f"{plot.length - kept.length:,.1f} mm of line"
    warn(f"{lost} is off the page of {size}, and is left out", "source")
    return kept


def _in_pens(plot: Plot, pens: tuple[Pen, ...]) -> Plot:
    """Replace the file's pens with `pens`, in turn."""
    places = {n: place for place, n in enumerate(dict.fromkeys(a.number for a in plot.layers))}
    if (unused := len(pens) - len(places)) > 0:
        warn(f"the file has {counted(len(places), 'pen')}, which leaves {unused} unused", "pens")
    loads: list[list[Layer]] = [[] for _ in pens]
    for layer, is_refill in zip(plot.layers, plot.refills, strict=True):
        pen, own = pens[index := places[layer.number] % len(pens)], loads[index]
        if own and not (is_refill or layer.pauses or layer.codes):
            own[-1] = own[-1].with_lines(layer.lines)
        else:
            name, width = pen.name or pen.color, pen.width or layer.width
            own.append(replace(layer, name=name, color=pen.hex, width=width, number=index + 1))
    layers = (
        replace(layer, name=f"{layer.name} ({number} of {len(own)})") if len(own) > 1 else layer
        for own in loads
        for number, layer in enumerate(own, 1)
    )
    return replace(plot, layers=tuple(layers))
