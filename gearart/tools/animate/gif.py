"""A film as a GIF, with one palette so that only the pixels that change are stored again."""

from collections import defaultdict

import numpy as np
from PIL import GifImagePlugin, Image

from gearart.errors import OnProgress
from .film import Film, Inking
from .frames import Paper, frames, still_painter

_COLORS = 32, 12  # for the paper and the mechanism, and for each ink
_SAMPLED_POSES = 4


def write_gif(film: Film, progress: OnProgress) -> bytes:
    palette = _palette(film)
    levels = palette.getpalette() or []
    clear = len(levels) // 3  # the index after the colors is transparent
    nearest = _nearest_colors(palette)
    delays = 10 * np.diff(np.round(100 * film.starts)).astype(int)  # a GIF counts in hundredths

    first = Image.new("P", film.size)
    first.putpalette([*levels, 0, 0, 0])
    chunks, _ = GifImagePlugin.getheader(first, info={"loop": 0})
    shown = np.full(film.size[::-1], clear, np.uint8)
    before = np.full(film.size[::-1], -1)  # no color
    for number, (picture, delay) in enumerate(zip(frames(film), delays.tolist(), strict=True)):
        pixels = np.frombuffer(picture.tobytes("raw", "RGBX"), "<u4").reshape(before.shape)
        at, before = np.flatnonzero(pixels != before), pixels
        rgb = pixels.ravel()[at]
        colors = nearest[(rgb >> 2 & 0x3F) | (rgb >> 4 & 0xFC0) | (rgb >> 6 & 0x3F000)]
        is_new = colors != shown.ravel()[at]
        changes = np.full_like(shown, clear)
        changes.ravel()[at[is_new]] = shown.ravel()[at[is_new]] = colors[is_new]
        rows, columns = np.divmod(at[is_new] if is_new.any() else [0], shown.shape[1])
        left, top = int(columns.min()), int(rows[0])
        patch = Image.fromarray(changes[top : rows[-1] + 1, left : columns.max() + 1])
        chunks += GifImagePlugin.getdata(
            patch, (left, top), duration=delay, transparency=clear, disposal=1
        )
        progress(number / len(delays))
    return b"".join([*chunks, b";"])


def _nearest_colors(palette: Image.Image) -> np.ndarray:
    """The palette's index for each color of six bits a channel, with red in the lowest."""
    blue, green, red = 4 * np.indices((64, 64, 64), np.uint8).reshape(3, 512, 512)
    every = Image.fromarray(np.dstack([red, green, blue]))
    return np.asarray(every.quantize(palette=palette, dither=Image.Dither.NONE)).ravel()


def _palette(film: Film) -> Image.Image:
    """A palette sampled from the finished drawing, alone and under the mechanism."""
    whole: Inking = defaultdict(list)
    for ink, lines in (item for inking in film.inkings for item in inking.items()):
        whole[ink] += lines
    paper = Paper(film)
    paper.add(whole)
    poses = [(shot, moment) for shot in film.shots for moment in range(len(shot.frames))]
    pictures = [paper.picture()]
    for shot, moment in poses[:: 1 + len(poses) // _SAMPLED_POSES]:
        pictures.append(paper.picture())
        for prop in shot.props:
            still_painter(film, prop, moment)(pictures[-1], moment)
    sample = Image.fromarray(np.vstack([np.asarray(picture)[::2, ::2] for picture in pictures]))
    count = min(254, _COLORS[0] + _COLORS[1] * len(whole))
    found = sample.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=1).getpalette()
    colors = np.reshape(found or [], (-1, 3))
    # Colors are matched coarsely, so the paper's must have no close neighbor.
    own = np.array([*bytes.fromhex(film.paper[1:])])
    palette = Image.new("P", (1, 1))
    palette.putpalette([*own, *colors[np.abs(colors - own).max(axis=1) > 6].ravel()])
    return palette
