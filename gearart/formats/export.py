"""Any plot as a file's content, in the format that the file's name asks for."""

from collections.abc import Sequence
from pathlib import Path

from gearart.errors import GearartError, show
from gearart.formats import hpgl, hpgl_devices, pdf, png, svg
from gearart.geometry.plot import Plot

PICTURES = (".svg", ".png", ".pdf")

Dpi = float | str | None


def encoded(plot: Plot, suffix: str, dpi: Dpi = None, device: str | None = None) -> bytes:
    match suffix.lower():
        case ".png":
            return png.write_png(plot, png.read_dpi(dpi))
        case ".pdf":
            return pdf.write_pdf(plot)
        case ".hpgl":
            return hpgl.write_hpgl(plot, device).encode()
        case _:
            return svg.write_svg(plot)


def check_options(paths: Sequence[Path], dpi: Dpi, device: str | None) -> None:
    """Refuse options that are wrong, or that none of these outputs would use."""
    suffixes = {path.suffix.lower() for path in paths}
    for name, value, suffix in (("dpi", dpi, ".png"), ("device", device, ".hpgl")):
        if value is not None and suffix not in suffixes:
            raise GearartError(f"{show(value)} is only for {suffix} files; leave it out", name)
    png.read_dpi(dpi)
    if device is not None:
        hpgl_devices.read_device(device)
