"""Any plot to a file, in the format that the file's name asks for."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

from gearart.errors import GearartError, show, within
from gearart.formats import files, hpgl, pdf, png, svg
from gearart.plot import Plot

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
            return svg.write_svg(plot).encode()


def check_outputs(
    paths: Sequence[Path],
    known: Collection[str],
    *,
    dpi: Dpi = None,
    device: str | None = None,
    field: str = "output",
    keep: str | None = None,
) -> None:
    """Refuse outputs that cannot be written, and options that none of them would use.

    `keep` is an input that no output could stand in for.
    """
    for path in paths:
        if path.suffix.lower() not in known:
            raise GearartError(
                f"{show(path.name)} names no known format; end it in one of {', '.join(known)}",
                field,
            )
        if keep and os.path.realpath(path) == os.path.realpath(keep):
            raise GearartError(f"{str(path)!r} would replace the input; name another", field)
        with within(field):
            files.check_writable(path)
    suffixes = {path.suffix.lower() for path in paths}
    for name, value, suffix in (("dpi", dpi, ".png"), ("device", device, ".hpgl")):
        if value is not None and suffix not in suffixes:
            raise GearartError(f"{show(value)} is only for {suffix} files; leave it out", name)
    png.read_dpi(dpi)
    if device is not None:
        hpgl.read_device(device)


def check_folder(folder: Path, names: Iterable[str]) -> None:
    """Refuse a folder that could not be made, or in which these files could not be written."""
    with within("out"):
        existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not existing.is_dir():
            raise GearartError(f"{str(existing)!r} is not a folder; name one, old or new")
        for name in names if existing == folder else [folder.relative_to(existing).parts[0]]:
            files.check_writable(existing / name)


def write_all(paths: Sequence[Path], encode: Callable[[str], bytes]) -> None:
    """Write a file for each suffix. Any format may refuse, so all are made before the first."""
    files.write_each({path: encode(path.suffix.lower()) for path in paths})


def save(
    path: str | os.PathLike[str], known: Collection[str], encode: Callable[[str], bytes]
) -> None:
    """Check one output, and then write it."""
    check_outputs([Path(path)], known)
    write_all([Path(path)], encode)
