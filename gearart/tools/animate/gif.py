"""A film as a GIF, with one palette so that only what moves is stored again."""

import io
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from gearart.formats.png import render_svg
from gearart.geometry.curve import Points
from gearart.kinds.scenes import RigidBody
from gearart.render.timeline import Box, Shot
from gearart.tools.animate.film import Film, Inking, document

if TYPE_CHECKING:
    from PIL.Image import Image

_FINE = 2  # thin lines keep their true weight only if they are drawn larger and then reduced
_COLORS = 32, 12  # for the paper and the mechanism, and for each ink


def write_gif(film: Film, progress: Callable[[float], None]) -> bytes:
    from PIL import Image

    poses = [(shot, moment) for shot in film.shots for moment in range(len(shot.frames))]
    palette = _palette(film, poses)

    def made() -> Iterator[Image.Image]:
        paper = _Paper(film)
        for number, inking in enumerate(film.inkings):
            paper.add(inking)
            picture = paper.under(*poses[number]) if number < len(poses) else paper.seen()
            yield picture.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
            progress(number / len(film.inkings))

    output, frames = io.BytesIO(), made()
    delays = 10 * np.diff(np.round(100 * film.starts)).astype(int)  # a GIF counts in hundredths
    next(frames).save(
        output, "GIF", save_all=True, append_images=frames, duration=delays.tolist(), loop=0
    )
    return output.getvalue()


def _palette(film: Film, poses: list[tuple[Shot, int]]) -> "Image":
    """From the finished drawing, alone and under the mechanism."""
    from PIL import Image

    whole: Inking = defaultdict(list)
    for ink, lines in (item for inking in film.inkings for item in inking.items()):
        whole[ink] += lines
    paper = _Paper(film)
    paper.add(whole)
    pictures = [paper.seen(), *(paper.under(*pose) for pose in poses[:: 1 + len(poses) // 4])]
    sheet = Image.fromarray(np.vstack([np.asarray(picture)[..., :3] for picture in pictures]))
    count = min(255, _COLORS[0] + _COLORS[1] * len(whole))
    colors = np.reshape(
        sheet.quantize(count, Image.Quantize.MAXCOVERAGE, 1).getpalette() or [], (-1, 3)
    )
    # Pillow may take a neighbor for the nearest color, so the paper's has none.
    own = np.array(sheet.getpixel((0, 0)))
    palette = Image.new("P", (1, 1))
    palette.putpalette([*own, *colors[np.abs(colors - own).max(axis=1) > 6].ravel()])
    return palette


class _Paper:
    def __init__(self, film: Film) -> None:
        from PIL import Image

        self._film = film
        self._sheet = Image.new("RGBA", (_FINE * film.size[0], _FINE * film.size[1]), film.paper)

    def add(self, inking: Inking) -> None:
        if inking:
            lines = [line for lines in inking.values() for line in lines]
            widest = max(width for _, width in inking)
            self._paint(self._sheet, self._film.ink_markup(inking), lines, widest)

    def seen(self, pivot: complex = 0, angle: float = 0) -> "Image":
        from PIL import Image

        sheet, view = self._sheet, self._film.view
        if angle:
            at = (pivot - view.low) * sheet.width / view.size.real
            smooth, paper = Image.Resampling.BILINEAR, self._film.paper
            sheet = sheet.rotate(
                -math.degrees(angle), smooth, center=(at.real, at.imag), fillcolor=paper
            )
        return sheet.reduce(_FINE)

    def under(self, shot: Shot, moment: int) -> "Image":
        film, picture = self._film, self.seen(shot.pivot, shot.angles[moment])
        for _, props in groupby(
            shot.props, lambda prop: isinstance(prop, RigidBody) and prop.is_still
        ):
            parts = [(prop.look, prop.lines(moment)) for prop in props]
            markup = "".join(
                f'<path {film.style(look)} d="{film.path_data(lines)}"/>' for look, lines in parts
            )
            widest = max(film.width(look) for look, _ in parts)
            self._paint(picture, markup, [line for _, lines in parts for line in lines], widest)
        return picture

    def _paint(self, image: "Image", markup: str, lines: list[Points], widest: float) -> None:
        """Only the pixels around the lines are rendered, since each pixel takes time."""
        view = self._film.view
        pixel, corners = view.size.real / image.width, np.array(Box.around(lines)) - view.low
        spare = (widest / pixel + 2) * np.array([[-1], [1]])
        edges = (corners.view(np.float64).reshape(2, 2) / pixel + spare).clip(0, image.size)
        (left, top), (right, bottom) = edges.astype(int).tolist()
        if right > left and bottom > top:
            box = Box(
                view.low + pixel * complex(left, top), view.low + pixel * complex(right, bottom)
            )
            patch = _rendered(document(box, (right - left, bottom - top), markup))
            image.alpha_composite(patch, (left, top))


@lru_cache(maxsize=8)  # for the parts that stand still
def _rendered(svg: str) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(render_svg(svg))).convert("RGBA")
