"""An animation's frames and their SVG markup, which holds only numbers and colors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gearart.formats.coordinates import as_text
from gearart.geometry.curve import Points, Reals
from gearart.kinds.scenes import LOOKS
from gearart.render.strokes import Ink
from gearart.render.timeline import Box, Shot, Timeline

_FIRST_PACE = 0.2  # turns a second, at which the eye can follow the teeth

Inking = dict[Ink, list[Points]]


class Film(NamedTuple):
    view: Box
    size: tuple[int, int]
    """In pixels."""
    paper: str
    title: str
    starts: Reals
    """The second at which each frame starts, and then the one at which the last ends."""
    inkings: list[Inking]
    """What each frame adds to the paper."""
    shots: list[Shot]
    """The last frame has none: it shows the drawing alone."""

    @property
    def decimals(self) -> int:
        """Enough for a twentieth of a pixel."""
        return max(0, int(np.ceil(np.log10(10 * max(self.size) / self.view.longer))))

    @property
    def pixel(self) -> float:
        """The side of a pixel in mm."""
        return self.view.size.real / self.size[0]

    def prop_markup(self, look: str, lines: Iterable[Points]) -> str:
        return f'<path {self.style(look)} d="{self.path_data(lines)}"/>'

    def path_data(self, lines: Iterable[Points]) -> str:
        pair = f"%.{self.decimals}f %.{self.decimals}f "
        return "".join(
            f"M{as_text(line, pair).rstrip()}{'h0' if len(line) == 1 else ''}" for line in lines
        )

    def ink_markup(self, inking: Inking) -> str:
        return "".join(
            f'<path stroke="{color}" stroke-width="{width:g}" d="{self.path_data(lines)}"/>'
            for (color, width), lines in inking.items()
        )

    def width(self, look: str) -> float:
        return LOOKS[look].width * self.view.longer / 1000

    def style(self, look: str) -> str:
        stroke, _, fill, opacity = LOOKS[look]
        filled = f' fill="{fill}" fill-opacity="{opacity}"' if fill else ""
        return f'stroke="{stroke}" stroke-width="{self.width(look):.4g}"{filled}'


def document(box: Box, size: Sequence[int], content: str) -> str:
    sides = box.low.real, box.low.imag, box.size.real, box.size.imag
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="{" ".join(f"{side:.8g}" for side in sides)}" fill="none" fill-rule="evenodd" '
        f'stroke-linecap="round" stroke-linejoin="round">{content}</svg>'
    )


def turns_by_frame(turns: float, seconds: float, frames: int, steady: bool) -> Reals:
    """The turns done at each frame. Unless `steady`, a long drawing speeds up as it goes."""
    shares = np.linspace(0, 1, frames + 1)
    even = turns if steady else min(turns, _FIRST_PACE * seconds)
    return np.append((even * shares + (turns - even) * shares**3)[:-1], turns)


def inkings_of(timeline: Timeline, turns: Reals) -> list[Inking]:
    inkings: list[Inking] = [defaultdict(list) for _ in turns]
    for ink, times, points in timeline.strokes:
        first = np.searchsorted(turns, times[0], side="right")
        inner = turns[first : np.searchsorted(turns, times[-1])]
        edges = np.concatenate([times[:1], inner, times[-1:]])
        ends, places = np.interp(edges, times, points), np.searchsorted(times, edges, side="right")
        for step in range(len(edges) - 1):
            piece = [ends[[step]], points[places[step] : places[step + 1]], ends[[step + 1]]]
            inkings[min(first + step, len(turns) - 1)][ink].append(np.concatenate(piece))
    return inkings


def snap_to_pixels(box: Box, pixels: int) -> tuple[Box, tuple[int, int]]:
    """The box, grown a little to a whole number of square pixels."""
    pixel = box.longer / pixels
    width, height = (int(np.ceil(side / pixel - 1e-9)) for side in (box.size.real, box.size.imag))
    half = complex(width, height) * pixel / 2
    return Box(box.middle - half, box.middle + half), (width, height)
