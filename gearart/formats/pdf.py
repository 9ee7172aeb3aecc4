"""A true-size vector PDF."""

import io

from gearart.geometry.plot import Plot
from .coordinates import after_start, as_text

_PT_PER_MM = 72 / 25.4
_ROUND = 1
_JPEG = {
    "Type": "/XObject",
    "Subtype": "/Image",
    "ColorSpace": "/DeviceRGB",
    "BitsPerComponent": 8,
    "Filter": "/DCTDecode",
}


def write_pdf(plot: Plot) -> bytes:
    import pydyf

    width, height = (side * _PT_PER_MM for side in plot.page)
    pair = f"%.{plot.decimals}f %.{plot.decimals}f "
    content = pydyf.Stream(compress=True)
    content.stream.append(f"{_PT_PER_MM:.10f} 0 0 {-_PT_PER_MM:.10f} 0 {height:.6f} cm")
    if plot.paper_color != "#ffffff":
        content.set_color_rgb(*_rgb(plot.paper_color))
        content.rectangle(0, 0, *plot.page)
        content.fill()
    document, resources = pydyf.PDF(), pydyf.Dictionary()
    if plot.backdrop:
        keys = dict(zip(("Width", "Height"), plot.backdrop.pixels, strict=True))
        document.add_object(picture := pydyf.Stream([plot.backdrop.jpeg], _JPEG | keys))
        resources["XObject"] = pydyf.Dictionary({"Backdrop": picture.reference})
        content.stream.append("q {0} 0 0 -{1} 0 {1} cm /Backdrop Do Q".format(*plot.page))
    content.set_line_cap(_ROUND)
    content.set_line_join(_ROUND)
    for layer in plot.layers:
        content.set_color_rgb(*_rgb(layer.color), stroke=True)
        content.set_line_width(layer.width)
        for line in layer.lines:
            rest, closed = after_start(line)
            moves = as_text(line[:1], pair + "m\n") + as_text(rest, pair + "l\n")
            content.stream.append(moves + ("h\nS" if closed else "S"))

    document.add_object(content)
    page = {
        "Type": "/Page",
        "Parent": document.pages.reference,
        "MediaBox": pydyf.Array([0, 0, width, height]),
        "Resources": resources,
        "Contents": content.reference,
    }
    document.add_page(pydyf.Dictionary(page))
    if plot.title:
        document.info["Title"] = pydyf.String(plot.title)
    output = io.BytesIO()
    document.write(output)
    return output.getvalue()


def _rgb(color: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(color[1:])]
