"""The designs to start from."""

import tomllib
from pathlib import Path

from gearart.design.gallery import FOLDER

FIRST_DESIGN = """
format = 1
page = "21x21cm"

[[figure]]
kind = "spiro"
ring = 120
wheel = 74
reach = 0.84
pens = ["#d98e04", "#d1495b", "#087e8b", "#0b3954"]
"""
"""One curve that fills the page, so that it looks good wherever a slider is put."""
STARTS = (
    (
        "recipe-feather",
        "Kit recipe",
        "Real gears draw this. Choose another Wheel, then download the Card with its steps.",
    ),
    (
        "guilloche-rosette",
        "Rosette",
        "Strands weave between two envelopes. Change Waves and Strands, or open a Band.",
    ),
    (
        "harmonograph-starfish",
        "Pendulums",
        "A harmonograph at 3:2. Slide Detune to make it drift, and press Play to watch it swing.",
    ),
    (
        "page-field",
        "Field",
        "One figure in every cell. Under Grid, Across and Down change it from cell to cell.",
    ),
    (
        "tone-planet",
        "Photograph",
        "One spiral trembles where a picture is dark. Drop a photograph of your own on the page.",
    ),
)
"""Gallery designs for a newcomer, each with a label and what to try."""
_BED = 'format = 1\npage = "21x21cm"\n[[figure]]\nkind = "engine"\ndepth = 0\n'
_RULES = _BED + 'bed = "straight"\ncuts = "-86mm..86mm"\n'
FOR_PICTURES = {
    "Tonal spiral": (_BED + 'bed = "spiral"\ncuts = "0mm..93mm"\nspacing = "1.5mm"', "tone", ()),
    "Tonal rules": (_RULES + 'spacing = "1.6mm"', "tone", ()),
    "Ruled relief": (_RULES + 'spacing = "0.8mm"', "relief", ("3mm", True)),
}
"""Lines that suit a picture, the move that lays it on them, and that move's other values."""


def previews() -> list[Path]:
    return sorted(FOLDER.glob("*.png"))


def entries() -> list[dict[str, str]]:
    found = []
    for preview in previews():
        table = tomllib.loads(text := preview.with_suffix(".toml").read_text(encoding="utf-8"))
        title, kind = table.get("title", preview.stem), table["figure"][0]["kind"]
        found.append({"name": preview.stem, "title": title, "kind": kind, "design": text})
    return found
