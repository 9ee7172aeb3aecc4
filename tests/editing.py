"""What people and their editors do to an SVG."""

import re
from pathlib import Path
from xml.etree import ElementTree

ADDED = (
    '<g inkscape:groupmode="layer" inkscape:label="signature">'
    '<path d="M20,20 L50,20" stroke="green" stroke-width="0.5" fill="none"/></g>'
)


def changed(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert re.search(old, text)
    Path(path).write_text(re.sub(old, new, text, count=1), encoding="utf-8")


def add_layer(path):
    changed(path, "</svg>", ADDED + "</svg>")


def save_again(path):
    """Indented, in UTF-16, with styles, ids, and relative paths that run the other way."""
    tree = ElementTree.parse(str(path))
    for group in tree.iterfind("{*}g"):
        names = [name for name in group.attrib if name.startswith(("stroke", "fill"))]
        group.set("style", ";".join(f"{name}:{group.attrib.pop(name)}" for name in names))
    for number, element in enumerate(tree.iterfind(".//{*}path")):
        pairs = re.findall(r"([-\d.]+),([-\d.]+)", element.get("d"))
        points = [complex(float(x), float(y)) for x, y in pairs][::-1]
        moves = [b - a for a, b in zip([0, *points], points, strict=False)]
        data = " ".join(f"{z.real:.7g},{z.imag:.7g}" for z in moves)
        element.attrib.update(
            {"d": f"m {data}{' z' * ('Z' in element.get('d'))}", "id": f"p{number}"}
        )
    ElementTree.indent(tree)
    tree.write(str(path), encoding="utf-16")
