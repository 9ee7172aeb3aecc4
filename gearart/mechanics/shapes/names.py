"""Shapes as users name them. A shape is kept as text in one spelling, as in `ellipse:0.7`."""

import math
import os
import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

import shapely

from gearart.errors import GearartError, show, suggest, within
from gearart.geometry.regions import edge
from gearart.params.values import Exact, FileUse, Value, Whole
from . import arcs, drawn, smooth
from .arcs import Piece
from .outline import Outline
from .pitch import PitchLine
from .tracks import EXAMPLE, Track

ROUND = "round"
# The shaped wheels of the Spirograph Deluxe set, and their teeth. The radii are estimates that let
# each run in the set's ring of 96. Saved designs hold these names, so the figures must not change.
_KIT_WHEELS = {
    "bar": ("polygon:2:0.5:2.1", 40),
    "eye": ("polygon:2:0.35:1.4", 60),
    "triangle": ("polygon:3:0.38:1.55", 54),
    "quad": ("polygon:4:0.35:1.4", 60),
}
_FORMS = {
    ROUND: ROUND,
    "ellipse": "ellipse:ASPECT",
    "polygon": "polygon:SIDES:CORNER:SIDE",
    **{name: name for name in _KIT_WHEELS},
    "rack": "rack:END",
    "track": "track:PIECES:REPEATS",
}
_SYNONYMS = {"circle": ROUND, "oval": "ellipse"}
_SIDES_OF = {"triangle": "3", "square": "4"}
_CIRCLES = re.compile(r"[a-z]+\s*:(?:\s*\d+\s*:)?\s*(\d{1,6})\s*/\s*(\d{1,6})")
_USUAL = {"ellipse": ["0.7"], "polygon": ["3", "0.5", "1.5"], "rack": ["12"], "track": ["", "1"]}
_FLAT = "flat"
_ASPECT, _SIDES, _CORNER = Exact(0.05, 1), Whole(2, 100), Exact(0.01, 0.99)
_SIDE, _END = Exact(-1000, 1000), Exact(1, 50_000)

Source = str | os.PathLike[str] | shapely.Polygon


class ShapeValue(Value[str]):
    metavar = "SHAPE"
    expects = f"{', '.join(_FORMS.values())}, or an SVG file"
    files = FileUse("outline", (".svg",))

    def read(self, raw: object) -> str:
        if isinstance(raw, shapely.Polygon):
            return drawn.from_lines([edge(shapely.Polygon(r)) for r in shapely.get_rings(raw)])
        if isinstance(raw, os.PathLike) or _is_file_name(raw):
            return drawn.from_file(Path(str(raw).strip()))
        if not isinstance(raw, str):
            self.refuse(raw, "is not a shape")
        text = raw.strip().lower()
        try:
            return ROUND if text in ("auto", "none") else _spelled(text)
        except GearartError as error:  # a shape's numbers have no paths of their own
            part = f"piece {error.field}" if error.field.isdigit() else error.field
            raise GearartError(f"{part}: {error.args[0]}" if part else error.args[0]) from None

    def relative_to(self, folder: Path, raw: object) -> object:
        return folder / str(raw).strip() if _is_file_name(raw) else raw

    def short_text(self, value: str) -> str:
        return short_name(value) if value.startswith(drawn.PREFIX) else value


def _is_file_name(raw: object) -> bool:
    return isinstance(raw, str) and raw.strip().lower().endswith(".svg")


def known_shape(word: str | None) -> str | None:
    """The shape that a kit's word for a part stands for, if any."""
    with suppress(GearartError):
        return _spelled(word or ROUND)
    return None


@lru_cache(maxsize=256)
def _spelled(text: str) -> str:
    if text.startswith(drawn.PREFIX):
        return drawn.from_text(text.removeprefix(drawn.PREFIX))
    name, *given = (word.strip() for word in text.split(":"))
    name = _SYNONYMS.get(name, name)
    if name in _SIDES_OF and given:
        name, given = "polygon", [_SIDES_OF[name], *given]
    if name == "polygon" and len(given) == 2 and (circles := _circles(text)):
        return f"polygon:{_SIDES.read_as('sides', given[0])}:{circles[0]}/{circles[1]}"
    if name not in _FORMS:
        remedy = suggest(name, _FORMS, f"give {ShapeValue.expects}")
        raise GearartError(f"{show(text)} is not a shape; {remedy}")
    usual = _USUAL.get(name, [])
    if len(given) > len(usual) or (name == "track" and not given):
        form = f"{_FORMS[name]}, as in {EXAMPLE}" if name == "track" else _FORMS[name]
        raise GearartError(f"{show(text)} has the wrong count of values; write {form}")
    words = given + usual[len(given) :]
    if name == "track":
        return str(Track.read(*words))
    if name == "polygon":
        return _polygon(*words)
    if name == "ellipse":
        aspect = _ASPECT.read_as("aspect", words[0])
        return ROUND if aspect == 1 else f"ellipse:{_ASPECT.write(aspect)}"
    if name == "rack":
        with within("end"):
            return _rack(_END.read(words[0]))
    return name


def _circles(shape: str) -> tuple[int, int] | None:
    """Of a polygon named by side and corner, the teeth of the circles that those are arcs of."""
    if (match := _CIRCLES.fullmatch(shape)) and int(match[1]) > int(match[2]) > 0:
        return int(match[1]), int(match[2])
    return None


def _rack(end: Fraction) -> str:
    return f"rack:{_END.write(end)}".removesuffix(f":{_USUAL['rack'][0]}")


def _polygon(sides: str, corner: str, side: str) -> str:
    text = f"polygon:{_SIDES.read_as('sides', sides)}"
    text += f":{_CORNER.write(_CORNER.read_as('corner', corner))}"
    with within("side"):
        radius = None if side in (_FLAT, "straight", "inf") else _SIDE.read(side)
        if radius is not None and -0.01 < radius <= 1:
            raise GearartError(
                f"{side} is no flatter than a circle; give more than 1, {_FLAT}, or a negative "
                "radius for a hollow side"
            )
        text += f":{_FLAT if radius is None else _SIDE.write(radius)}"
        if outline_of(text, 0).crosses_itself:
            raise GearartError(f"{side} makes the sides cross; give a larger radius")
    return text


@lru_cache(maxsize=256)
def track_of(shape: str) -> Track | None:
    name, *words = shape.split(":")
    return Track.read(*words) if name == "track" else None


def implied_teeth(shape: str) -> int | None:
    """The teeth of a track's pieces, of a named wheel, or midway from a corner's to a side's."""
    if track := track_of(shape):
        return track.teeth
    if circles := _circles(shape):
        return round(math.sqrt(math.prod(circles)))
    return _KIT_WHEELS[shape][1] if shape in _KIT_WHEELS else None


def is_estimate(shape: str) -> bool:
    """Whether it stands for a real part that was not measured."""
    return shape in _KIT_WHEELS


def check_teeth(shape: str, teeth: int) -> None:
    if (track := track_of(shape)) and track.teeth != teeth:
        raise GearartError(
            f"{teeth} is not the {track.teeth} teeth of the track's pieces; give that, or auto"
        )
    if (circles := _circles(shape)) and not circles[1] < teeth < circles[0]:
        side, corner = circles
        raise GearartError(
            f"{teeth} teeth cannot have sides of {side} and corners of {corner}; give the part's "
            "own count, which lies between those"
        )
    if (end := _rack_end(shape)) and teeth < 2 * end + 1:
        raise GearartError(
            f"{teeth} teeth leave a rack no straight between two ends of {end}; give more, or "
            "smaller ends, as in rack:6"
        )


def with_finer_teeth(shape: str, factor: int) -> str:
    """The same outline, for a gear with `factor` times the teeth."""
    if track := track_of(shape):
        return str(track.scaled(factor))
    if circles := _circles(shape):
        return f"{shape.rpartition(':')[0]}:{circles[0] * factor}/{circles[1] * factor}"
    return _rack(end * factor) if (end := _rack_end(shape)) else shape


def _rack_end(shape: str) -> Fraction | None:
    name, _, end = shape.partition(":")
    return _END.read(end or _USUAL["rack"][0]) if name == "rack" else None


def short_name(shape: str) -> str:
    """A shape's text, shortened for a caption or a message."""
    for name, sides in _SIDES_OF.items() if _circles(shape) else ():
        shape = shape.replace(f"polygon:{sides}:", f"{name}:")
    return shape if len(shape) <= 40 and not shape.startswith(drawn.PREFIX) else shape.split(":")[0]


def longest_radius(shape: str, teeth: int) -> float:
    """In modules."""
    if shape == ROUND:
        return teeth / 2
    return PitchLine(outline_of(shape, teeth).tip_first, teeth).radius


def outline_of(shape: str, teeth: int) -> Outline:
    """Raises GearartError for a track that does not close. Some outlines depend on the teeth."""
    if circles := _circles(shape):
        check_teeth(shape, teeth)
        side, corner = (Fraction(circle, teeth) for circle in circles)
        shape = f"{shape.rpartition(':')[0]}:{corner}:{side}"
    if end := _rack_end(shape):
        check_teeth(shape, teeth)
        shape = f"track:{end}@180,{Fraction(teeth, 2) - end}:2"
    return _outline(_KIT_WHEELS[shape][0] if shape in _KIT_WHEELS else shape)


@lru_cache(maxsize=64)
def _outline(shape: str) -> Outline:
    name, *words = shape.split(":")
    if track := track_of(shape):
        if fault := track.fault():
            raise GearartError(f"{fault}; change its pieces, as gearart check suggests")
        return track.outline()
    if name == "ellipse":
        return smooth.ellipse(float(Fraction(words[0])))
    if name == "polygon":
        side = None if words[2] == _FLAT else Fraction(words[2])
        return arcs.joined(arcs.two_radii(int(words[0]), Fraction(words[1]), side))
    if name == ROUND:
        return arcs.joined([Piece(Fraction(1), Fraction(1))])
    return drawn.outline(words[0])
