"""Feeds the parsers mangled input. It is too slow for every run of the tests.

Run it as `python -m tests.fuzz [SECONDS] [SEED]`. Anything but a result or a GearartError is a
find, and so is a slow answer or a design that does not come back from its own file. Keep each find
as a small test of the parser that it broke.
"""

import contextlib
import io
import random
import sys
import time
import traceback
import warnings
from pathlib import Path

import numpy as np

from gearart import GearartError, Kit
from gearart.design.design import SETUP
from gearart.design.draft import Draft, FigureDraft
from gearart.design.figure import figure_params
from gearart.design.toml import read_draft, write_design
from gearart.formats.input_files import without_files
from gearart.formats.pictures import Picture
from gearart.formats.svg_reader.document import read_svg
from gearart.kinds.registry import all_kinds, find_kind
from gearart.mechanics.gears.kit_csv import read_parts_list
from gearart.params.text_files import decode, parse_toml
from gearart.render import check_limits

ROOT = Path(__file__).parents[1]
SLOW = 2  # seconds
PICTURE = Picture(np.array([[0, 90], [255, 9]], np.uint8)).text
PIECES = [
    *[
        "0",
        "1",
        "-1",
        "9",
        "96",
        "1e999",
        "1e-999",
        "1e308",
        "5e-324",
        "nan",
        "inf",
        "-inf",
        "1/0",
        "0/0",
        "0.0",
        "00",
        "1_0",
        "0x1f",
        "true",
    ],
    *[
        "mm",
        "cm",
        "in",
        "px",
        "%",
        "deg",
        "turn",
        "Hz",
        "kg",
        "s",
        "auto",
        "none",
        "e",
        "E",
        ".",
        "..",
        ",",
        ";",
        ":",
        "/",
        "@",
        "=",
        "-",
        "+",
        "x",
        "#",
        "\\",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
    ],
    *[
        "[[figure]]",
        "[figure]",
        "[]",
        "{}",
        "[[]]",
        "{a=1}",
        "1979-05-27",
        "07:32:00",
        '""',
        "'''",
        "z",
        "Z",
        "A",
        "a",
        "c",
    ],
    *["\n", " ", "\t", "\0", '"', "'", "9" * 40, "9" * 5000, "[" * 300, "1," * 300],
    *"\xb2\xbd\xa0\u0663\u2212\u202e\ufeff\uff19\u0130\xdf\u2460\U0001f600",
]
VALUES = {
    "module": ["1,5 mm", "1/16in"],
    "train": ["120:96,40:32", "(200:160;120:60;24:12)"],
    "arms": ["22mm@-7/3@45", "1@0.25"],
    "hole": ["1-9", "1,4,7"],
    "sweep": ["reach=0.3..0.9", "position=0,0..1cm,2cm", "arms.1.length=1..9"],
    "across": ["rotation=0..9..3@in~0..2", "scale=1..2:0.5", "hatch=none,1mm", "label=a;b,c"],
    "down": ["position=0,0~2mm", "clip=margin,circle:9cm", "moves=turn:1/2,repeat:2", "around=1,3"],
    "grid": ["3x4"],
    "grid_step": ["2cm,30mm"],
    "along": ["margin", "spiral:0:9cm:2", "text:O:4cm:timesi"],
    "hatch": ["1mm@30"],
    "text": ["Zo\u00eb\\n\u00bd"],
    "pens": ["viridis:5", "ink=#222@0.5mm,navy"],
    "clip": ["outside:polygon:6:12cm", "ring:4cm:12cm", "rect:10x15cm"],
    "moves": [
        "turn:1/4",
        "feed:1cm,2",
        "grow:0.5..1",
        "bend:rect:4x5cm:3",
        "add:spiro",
        "travel:spiral:1:9cm:2",
        "travel:LINESTRING (0 0, 9 0, 9 9)",
        "stretch:1,-1",
        f"relief:{PICTURE}:5mm:hide",
        f"tone:{PICTURE}",
        "repeat:9",
    ],
    "r": ["1 + cos(5*t)^2/sqrt(abs(t - 1))", "max(tan(t), 2) % 3"],
    "t": ["0..2*pi"],
    "outer": ["18mm,6mm@12,2mm@36@90"],
    "bands": ["-45mm,6mm@6:61/7:1:1@1,0.3@3"],
    "base": ["rect:10x15cm:4mm", "ellipse:18x3cm", "spiral:0:9cm:3", "LINESTRING(0 0,9 0,0 1)"],
    "phasing": ["0x5,1/2..1x5"],
    "cuts": ["2mm..9cm"],
    "rosette": ["1@1,0.3@3@10", "polygon:5:9cm"],
    "let": ["a=1,k=pi/3"],
    "strokes": ["MULTILINESTRING ((0 0, 9 0), (1 1, 5 5, 1 1))"],
    "limits": ["-90..90,free"],
    "page": ["13x9in"],
    "ring_shape": [
        "ellipse:0.7",
        "polygon:5:0.2",
        "track:120,20,120,20,120,20",
        "outline:0,0 4,0 2,3",
    ],
    "links": ["length=45mm,angle=120"],
    "edition": ["3/25"],
    "ratio": ["3:2"],
    "view": ["145,15,0"],
}
CSV = "part,teeth,holes,hole 1,cutout,offset\nmodule,0.64mm\nring,144/96\nwheel,96,21,15mm,40,0.4"
SVG = """<svg viewBox="0 0 99 99" width="9cm"><style>.a{fill:none;stroke:red}</style>
<symbol id="s" viewBox="0 0 2 2"><rect width="50%" height="1" rx=".2"/></symbol>
<g transform="rotate(30 5 5) matrix(1 0 0 2 3 4)" class="a"><use href="#s" width="9"/>
<path d="M1 2c1 2 3 4 5 6s1 1 2 0A5 3 20 1 0 9 9q1 1 2 0t3 3h2V4z"/><circle r="3mm"/>
<polygon points="1,2 3,4 5,0"/></g></svg>"""


def mangled(rng, text):
    for _ in range(rng.choice([0, 1, 1, 1, 2, 4])):
        at, size = rng.randint(0, len(text)), rng.choice([0, 0, 1, 2, 8])
        new = rng.choice([rng.choice(PIECES)] * 3 + ["", 2 * text[at : at + size]])
        text = text[:at] + new + text[at + size :]
    return text


def built(draft):
    design = draft.build()
    assert read_draft(write_design(design), Path()).build() == design, "changed in its file"
    if len(repr(design)) % 8 == 0:  # it takes longer
        check_limits(design)


def option(kind, name, text):
    draft = Draft([FigureDraft(find_kind(kind))])
    draft.set(name, text)
    built(draft)


def design(text):
    built(read_draft(decode(text.encode()), Path()))


def kit(text):
    Kit(parse_toml(text))


def parts_list(text):
    Kit(read_parts_list(text.encode(errors="replace")))


def svg(text):
    read_svg(io.BytesIO(text.encode()))


def cases(rng):
    designs = [path.read_text("utf-8") for path in sorted(ROOT.glob("gallery/*.toml"))]
    kits = [(ROOT / "tests/fixtures/kit-1.toml").read_text("utf-8")]
    files = [(design, designs), (design, designs), (kit, kits), (parts_list, [CSV]), (svg, [SVG])]
    while True:
        read, samples = rng.choice(files)
        yield read, mangled(rng, rng.choice(samples))
        kind = rng.choice(list(all_kinds()))
        params = {**figure_params(find_kind(kind)), **SETUP}
        for name in (rng.choice(list(params)), *(name for name in params if name in VALUES)):
            text = mangled(rng, rng.choice(VALUES.get(name, PIECES)))
            yield option, kind, mangled(rng, f"{name}.1") if rng.random() < 0.05 else name, text


def main(seconds="60", seed="0"):
    warnings.simplefilter("ignore", UserWarning)
    warnings.simplefilter("error", RuntimeWarning)
    end, finds, count = time.monotonic() + float(seconds), set(), 0
    for read, *given in cases(random.Random(seed)):
        if (start := time.monotonic()) > end:
            break
        count, fault = count + 1, ""
        try:
            with without_files("none is opened"), contextlib.suppress(GearartError):
                read(*given)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
        fault = fault or f"slow {read.__name__}" * (time.monotonic() - start > SLOW)
        if fault and fault not in finds:
            finds.add(fault)
            print(fault, ascii(given)[:1500], flush=True)
    print(f"{count:,} cases, {len(finds)} finds")
    return bool(finds)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
