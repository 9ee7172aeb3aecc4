"""PNG previews on their paper, rendered by resvg."""

import io
import struct
import sys
from typing import Any

from gearart.errors import GearartError
from gearart.geometry.plot import Plot
from gearart.params.values import Real
from .seals import png_chunk
from .svg import write_preview

USUAL_DPI = 150
MAX_PIXELS = 150_000_000
_QUICK_PIXELS = 20_000_000
_QUICK_LINE_PIXELS = 300_000
_HEADER_BYTES = 33  # the signature and the IHDR chunk


def read_dpi(raw: object) -> float:
    return Real(1, 4800).read_as("dpi", USUAL_DPI if raw is None else raw)


def write_png(plot: Plot, dpi: object) -> bytes:
    return _png(plot, read_dpi(dpi))


def _png(plot: Plot, dpi: float) -> bytes:
    pixels_per_mm = dpi / 25.4
    pixels = plot.page[0] * plot.page[1] * pixels_per_mm**2
    if pixels > MAX_PIXELS:
        raise GearartError(
            f"{dpi:g} makes {pixels / 1e6:,.0f} million pixels on this page, and the limit is "
            f"{MAX_PIXELS // 10**6} million; give --dpi {int(dpi * (MAX_PIXELS / pixels) ** 0.5)} "
            "or less",
            "dpi",
        )
    is_long = plot.length * pixels_per_mm > _QUICK_LINE_PIXELS or pixels > _QUICK_PIXELS
    image = (_render_in_child if is_long else render_svg)(write_preview(plot, pixels_per_mm))
    per_meter = round(1000 * pixels_per_mm)
    density = png_chunk(b"pHYs" + struct.pack(">IIB", per_meter, per_meter, 1))  # for true size
    return image[:_HEADER_BYTES] + density + image[_HEADER_BYTES:]


def write_small_png(plot: Plot, pixels: int) -> bytes:
    """A PNG with `pixels` on its long side, and a palette to keep the file small."""
    from PIL import Image

    # Thin lines keep their true weight only if they are drawn larger and then reduced.
    factor = 2 if pixels <= 2000 else 1
    large = Image.open(io.BytesIO(_png(plot, 25.4 * factor * pixels / max(plot.page))))
    small = large.convert("RGB").reduce(factor)
    colors = min(256, 16 + 16 * len(plot.layers))
    small = small.quantize(colors, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    return png_bytes(small, optimize=True)


def png_bytes(image: Any, **options: object) -> bytes:
    """A Pillow image as a PNG."""
    output = io.BytesIO()
    image.save(output, "PNG", **options)
    return output.getvalue()


def render_svg(svg: str) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(svg, skip_system_fonts=True)


def _render_in_child(svg: str) -> bytes:
    """Render in a child process. resvg holds the GIL, which would stall progress and Ctrl-C."""
    import subprocess

    script = (
        "import sys, resvg_py; svg = sys.stdin.buffer.read().decode(); "
        "sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))"
    )
    command = [sys.executable, "-P", "-c", script]
    child = subprocess.run(command, input=svg.encode(), capture_output=True)
    if child.returncode:
        problem = f"the renderer stopped with status {child.returncode}, perhaps for lack of memory"
        raise GearartError(f"{problem}; lower --dpi, or write a .pdf", "dpi")
    return child.stdout
