"""The settings of an animation, and its files."""

import os

import numpy as np

from gearart.design.design import Design
from gearart.errors import GearartError, OnProgress, counted, no_progress
from gearart.params import Field, Model, Omitted, param
from gearart.params.units import TIME
from gearart.params.values import Flag, Real, Whole
from gearart.render.timeline import Timeline
from gearart.tools.saving.outputs import Outputs
from .film import Film, inkings_of, snap_to_pixels, turns_by_frame
from .smil import write_smil

ANIMATION_SUFFIXES = (".gif", ".svg")
MAX_FRAMES = 5000
MAX_GIF_PIXELS = 500_000_000  # in all frames together
_USUAL_SECONDS = 5, 12


class AnimateOptions(Model):
    seconds: Field[float | None] = param(
        "How long the drawing takes on screen.",
        Real(0.1, 600, TIME),
        default=Omitted("{} to {}, by the length of the line".format(*_USUAL_SECONDS)),
    )
    hold: Field[float] = param(
        "How long the finished drawing stays, if longer than a frame.", Real(0, 54, TIME), default=2
    )
    fps: Field[float] = param("Frames a second.", Real(1, 50), default=25)
    pixels: Field[int] = param("The picture's long side.", Whole(16, 2000), default=480)
    mechanism: Field[bool] = param("Show the gears, arms or pendulums.", Flag(), default=True)
    steady: Field[bool] = param(
        "Keep one pace, in place of starting slowly and speeding up.", Flag(), default=False
    )

    noun = "animate"

    def check_values(self) -> None:
        if (frames := round((self.seconds or 0) * self.fps)) > MAX_FRAMES:
            raise GearartError(
                f"{self.seconds:g} s at {self.fps:g} a second is {frames:,} frames, and the limit "
                f"is {MAX_FRAMES:,}; give less, or a lower --fps",
                "seconds",
            )


class Animation:
    """A machine at work. `gearart.animate` makes one, and a notebook plays it."""

    def __init__(self, film: Film, /) -> None:
        self._film = film

    @property
    def seconds(self) -> float:
        """The length of one loop, with the pause at its end."""
        return float(self._film.starts[-1])

    @property
    def frames(self) -> int:
        return len(self._film.inkings)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self._film.size

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a .gif or an animated .svg, whole or not at all."""
        Outputs(overwrite).save(path, ANIMATION_SUFFIXES, self.encode)

    def encode(self, suffix: str, progress: OnProgress = no_progress) -> bytes:
        if suffix == ".svg":
            return write_smil(self._film)
        if (pixels := self.frames * self.size[0] * self.size[1]) > MAX_GIF_PIXELS:
            raise GearartError(
                f"{max(self.size)} makes {pixels / 1e6:,.0f} million pixels in {self.frames:,} "
                f"frames, and the limit is {MAX_GIF_PIXELS // 10**6:,} million; give fewer "
                "--pixels, --seconds or --fps, or write an .svg",
                "pixels",
            )
        from .gif import write_gif

        return write_gif(self._film, progress)

    def summary(self) -> str:
        width, height = self.size
        return f"{width} x {height} pixels, {counted(self.frames, 'frame')}, {self.seconds:g} s"

    def __repr__(self) -> str:
        return f"<Animation: {self.summary()}>"

    def _repr_svg_(self) -> str:
        return self.encode(".svg").decode()


def make_animation(
    design: Design, settings: AnimateOptions, progress: OnProgress = no_progress
) -> Animation:
    timeline = Timeline(design, progress)
    seconds = settings.seconds or float(np.clip(round(2 * timeline.turns), *_USUAL_SECONDS))
    count = max(1, round(seconds * settings.fps))
    turns = turns_by_frame(timeline.turns, seconds, count, settings.steady)
    hold = max(settings.hold, 1 / settings.fps)
    film = Film(
        *snap_to_pixels(timeline.view(settings.mechanism), settings.pixels),
        timeline.drawing.paper_color,
        design.title,
        np.append(np.linspace(0, seconds, count + 1), seconds + hold),
        inkings_of(timeline, turns),
        [*timeline.shots(turns[:-1])] if settings.mechanism else [],
    )
    return Animation(film)
