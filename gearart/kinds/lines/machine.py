"""Lines of the user's own."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from gearart.errors import GearartError, counted
from gearart.formats import strokes
from gearart.formats.strokes import Strokes
from gearart.geometry.curve import Curve, Points, polyline
from gearart.geometry.plot import Plot
from gearart.kinds.protocol import Machine, in_module
from gearart.params import Omitted, Param, param
from gearart.params.compound import FileValue
from gearart.params.values import FileUse


class _StrokesValue(FileValue[Strokes]):
    metavar = "FILE.svg"
    expects = "an SVG file, or WKT in mm with y up; in Python, also shapely geometry or arrays"
    files = FileUse("drawing", (".svg",))

    def read_in(self, folder: Path, raw: object) -> Strokes:
        if isinstance(raw, Strokes):
            return raw
        if isinstance(raw, str) and strokes.is_strokes_text(text := raw.strip()):
            return strokes.from_text(text)
        if isinstance(raw, Plot):
            from gearart.formats.svg_lines import centered_strokes

            return centered_strokes(raw)[0]
        if isinstance(raw, str | os.PathLike):
            return strokes.from_svg(folder / str(raw).strip())
        if callable(raw):
            raise GearartError("a function is not lines; use Lines.sample(function, (first, last))")
        return strokes.from_lines(strokes.as_polylines(raw))

    def write(self, value: Strokes) -> str:
        return value.text

    def short_text(self, value: Strokes) -> str:
        return value.text if len(value.points) <= 12 else counted(len(value), "stroke")


class Lines(Machine):
    """Lines of your own, from any SVG, at true size and centered on their box.

    In Python it also takes a shapely geometry, or arrays of complex numbers or of (x, y) rows.
    Those are in mm with y up, and stay where they are.
    """

    kind = "lines"

    strokes: Param[Strokes | None, object] = param(
        "The lines. A saved design holds their points.",
        _StrokesValue(),
        default=Omitted("a star of chords that fills the page"),
        flag="file",
        alias="strokes",
        kw_only=False,
    )

    too_long_hint = "simplify the lines"
    no_motion_hint = "give a line with two different points"
    reversible = True
    may_be_off_center = True

    propose = in_module("explore")

    @classmethod
    def sample(
        cls,
        function: Callable[[Any], Any],
        span: tuple[float, float],
        tolerance: float | str | None = None,
    ) -> Self:
        """The path of a function from a time to a point, as x + iy or (x, y) in mm.

        The points keep within `tolerance` of it: by default 0.002 mm, or 1/100,000 of its width
        if that is less. The pen lifts where it jumps or has no value.
        """
        from .sampling import sampled

        return cls(strokes=sampled(function, span, tolerance))

    @property
    def has_size(self) -> bool:
        return self.strokes is not None

    def resolve(self, pen_width: float) -> Self:
        return self if self.strokes else self.replace(strokes=chords(7, 30, 2.5, 0.55))

    def build_curves(self) -> tuple[Curve, ...]:
        return _curves(self.strokes)

    def short_label(self) -> str:
        return counted(len(self.strokes), "stroke") if self.strokes else ""

    def recipe_phrases(self) -> dict[str, str]:
        return {"strokes": f"of {self.short_label()}"} if self.strokes else {}


@lru_cache(maxsize=1)
def _curves(lines: Strokes) -> tuple[Curve, ...]:
    return tuple(map(polyline, lines, lines.pens or [None] * len(lines)))


def chords(order: int, each: int, stride: float, inner: float) -> Points:
    """One line of chords across a star with `order` points, with `each` ends between two tips.

    A chord spans about `stride` tips, and the star's inner corners lie at `inner` of its radius.
    """
    count = order * each
    step = next(n for n in range(round(stride * each), 9 * count) if np.gcd(n, count) == 1)
    star = 90j * np.exp(1j * np.pi * np.arange(2 * order + 1) / order)
    star[1::2] *= inner
    return np.asarray(
        np.interp(np.arange(count + 1) * step % count, np.linspace(0, count, len(star)), star)
    )
