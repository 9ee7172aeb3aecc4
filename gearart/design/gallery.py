"""The gallery's designs, which come with the package and open as `gallery:NAME`."""

from pathlib import Path

from gearart.errors import GearartError, show, suggest

PREFIX = "gallery:"
_COPY = Path(__file__).with_name("gallery_files")  # only a wheel has it
FOLDER = _COPY if _COPY.is_dir() else _COPY.parents[2] / "gallery"


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def path_of(source: object) -> Path | None:
    """The design file that `gallery:NAME` stands for, or None for any other source."""
    if not isinstance(source, str) or not source.lower().startswith(PREFIX):
        return None
    name = source[len(PREFIX) :].strip().lower().removesuffix(".toml")
    if name not in names():
        remedy = suggest(name, names())
        raise GearartError(f"{show(name)} is not in the gallery; {remedy}", "source")
    return FOLDER / f"{name}.toml"
