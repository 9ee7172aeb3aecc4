"""Pens: a color, and if wanted a name and a width."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from typing import Self

import webcolors

from gearart.errors import GearartError, show, suggest
from gearart.params import Field, Model, Omitted, Part, param, units
from gearart.params.lists import split_repeat
from gearart.params.values import Flag, Length, Measure, Several, Text, Value, Whole

MAX_PENS = 10_000
MAX_MAP_PENS = 256
PEN_WIDTH = Length(0.001, 100)
_PEN_HINT = "; a list of pens also takes NAME=COLOR, COLOR@WIDTH, viridis:5 and navy..gold:4"
_INKS = ("#14296b", "#b3263a", "#0f7b6c", "#d98e04", "#6a3d9a", "#2a7fbf", "#222222")
_LIGHT_INKS = ("#f4e9cd", "#f2b84b", "#7fd1c7", "#f08a7e", "#9cc3f5", "#cdb4f0", "#ffffff")
_HEX = re.compile(r"#([0-9a-f]{3}){1,2}")
_MAP = re.compile(r"([^=@]+):\s*(\d+)\s*(@[^=]*)?")


class Color(Value[str]):
    metavar = "COLOR"
    expects = "a CSS color name, #rgb or #rrggbb"

    def __init__(self, hint: str = "") -> None:
        self._hint = hint

    def read(self, raw: object) -> str:
        color = "".join(raw.lower().split()) if isinstance(raw, str) else ""
        names = webcolors.names()
        if not _HEX.fullmatch(color) and color not in names:
            known = names if color.isalpha() else ()
            remedy = suggest(color, known, f"give {self.expects}{self._hint}")
            raise GearartError(f"{show(raw)} is not a color; {remedy}")
        return color


def as_hex(color: str) -> str:
    return str((webcolors.normalize_hex if color[0] == "#" else webcolors.name_to_hex)(color))


class _Codes(Text):
    expects = "codes such as +S20+H40"

    def read(self, raw: object) -> str:
        if not re.fullmatch(r"(\+[A-Za-z]\d+)*", text := super().read(raw).strip(), re.ASCII):
            self.refuse(raw, "is not layer codes")
        return text


class Pen(Model):
    """A pen. Each different pen of a design gets a layer of its own."""

    color: Field[str] = param("The ink's color.", Color(_PEN_HINT), kw_only=False)
    name: Field[str | None] = param("Labels its layer.", Text(), default=Omitted("its color"))
    width: Field[float | None] = param(
        "Width of its line.", PEN_WIDTH, default=Omitted("the figure's pen_width")
    )
    number: Field[int | None] = param(
        "Its layer's number. Pens that share one are plotted in turn, with a pause between.",
        Whole(1, 100_000),
        default=Omitted("the next free one"),
    )
    speed: Field[float | None] = param(
        "How fast it draws.",
        Measure(1.1, 220, units.SPEED),  # what an AxiDraw's layer can ask for
        default=Omitted("the plotter's"),
        usual=(5, 100),
    )
    pause: Field[bool] = param(
        "Pause the plotter before its layer.", Flag(), default=False, rare=True
    )
    codes: Field[str] = param("AxiDraw's codes for its layer.", _Codes(), default="", rare=True)

    @property
    def hex(self) -> str:
        return as_hex(self.color)

    def unused_params(self) -> set[str]:
        return {"number", "pause", "codes", *(() if self.speed else ["speed"])}  # for plotters

    def check_values(self) -> None:
        if self.speed and "+S" in self.codes.upper():
            problem = f"{self.speed:g} mm/s and the codes {self.codes} both set it"
            raise GearartError(f"{problem}; give one of them", "speed")

    def next_item(self, items: Sequence[Self]) -> object:
        return new_ink(items)


def new_ink(pens: Iterable[Pen], paper: str = "white") -> str:
    """One that is not in use, and that shows on the paper."""
    red, green, blue = webcolors.hex_to_rgb(as_hex(paper))
    inks = _LIGHT_INKS if 0.3 * red + 0.59 * green + 0.11 * blue < 128 else _INKS
    used = {pen.hex for pen in pens}
    return next((ink for ink in inks if ink not in used), inks[0])


class PenText(Part[Pen]):
    def __init__(self) -> None:
        super().__init__(Pen, "[NAME=]COLOR[@WIDTH]", "navy or Fine=#222@0.1mm")

    def _parse(self, text: str) -> Mapping[str, object]:
        name, _, ink = text.rpartition("=")
        color, at, width = ink.partition("@")
        return {"color": color, "name": name.strip() or None, "width": width if at else None}

    def write(self, value: Pen) -> object:
        table = value.to_table()
        return value.color if len(table) == 1 else table


class Pens(Several[Pen]):
    """Pens, among which a color map or a repeat stands for several."""

    def __init__(self) -> None:
        super().__init__(PenText(), 1, MAX_PENS)
        self.expects += ", or MAP:N[@WIDTH], as in viridis:5 or navy..gold:4; redx8 repeats one"

    def _items(self, raw: object) -> list[object]:
        if len(given := super()._items(raw)) > MAX_PENS:
            return given
        items: list[object] = []
        for item, times in (split_repeat(item, MAX_PENS) for item in given):
            own = [item]
            if isinstance(item, str) and (match := _MAP.fullmatch(item.strip())):
                colors = _map_colors(
                    match[1].strip().lower(), Whole(2, MAX_MAP_PENS).read(match[2])
                )
                own = [color + (match[3] or "") for color in colors]
            items += islice(cycle(own), min(times * len(own), MAX_PENS + 1))
            if len(items) > MAX_PENS:
                break
        return items


def _map_colors(name: str, count: int) -> list[str]:
    import logging

    import cmap

    if ".." in name:
        blend = cmap.Colormap([as_hex(Color().read(color)) for color in name.split("..")])
        return [blend(step / (count - 1)).hex.lower() for step in range(count)]
    logging.getLogger("cmap").setLevel(logging.ERROR)  # it remarks on names that sets share
    try:
        colormap = cmap.Colormap(plain := name.removesuffix("_r"))
    except ValueError:
        colormap = None
    if colormap is None or colormap.info is None:
        known = () if plain in webcolors.names() else cmap.Catalog().short_keys()
        remedy = suggest(plain, known, "give one such as viridis:4, or a blend as in navy..gold:4")
        raise GearartError(f"{show(name)} is not a color map; {remedy}")
    # The middle of each band, since many maps end in a white that paper would swallow.
    colors = [colormap((step + 0.5) / count).hex.lower() for step in range(count)]
    if colormap.interpolation == "nearest" and len(set(colors)) < count:
        raise GearartError(f"{name} has only {len(set(colors))} colors, not {count}; give fewer")
    return colors if plain == name else colors[::-1]
