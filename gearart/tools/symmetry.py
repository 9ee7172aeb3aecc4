"""Measuring and reporting the symmetry of any drawing."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gearart.errors import GearartError, counted, warn
from gearart.formats.photos import Photo
from gearart.geometry.curve import Order, Points, turned
from gearart.geometry.plot import Plot
from gearart.geometry.symmetry import hull_of, measure
from gearart.params.values import Length, Real, Value, Whole
from .overlay import PICTURED_WIDTH, overlay, save_overlay

SYMMETRY_TOLERANCE = "0.1%"
PHOTO_TOLERANCE = 0.006  # of the width
_MOST_PHOTO_TOLERANCE = 0.015
_FEWEST_STEPS = 24  # of a curve; with fewer, a missing one is a missing side


@dataclass(frozen=True, eq=False)
class Symmetry:
    """What `gearart.symmetry` measured. Lengths are in mm, from the page's top left corner."""

    order: Order | None
    """How many equal turns lay the figure on itself: 1 for none, "continuous" for circles.

    It is None for a mesh that is too dense to measure.
    """
    mirror_axes: tuple[float, ...]
    """In degrees anticlockwise from 3 o'clock, as seen on the paper. Circles list none."""
    center: tuple[float, float]
    residual: float
    """The farthest that these turns and mirrors were found to put a point from the lines."""
    tolerance: float
    """As asked, or less for a mesh so dense that any turn would pass."""
    near_order: int | None
    """A higher order that the figure suggests, but misses by more than the tolerance."""
    near_residual: float | None
    lines: Sequence[Points] = field(repr=False)
    share: float = 1
    """How much of the ink the turns fit. Only in a picture may that be less than all."""

    def save_overlay(
        self, path: str | os.PathLike[str], *, order: int | None = None, overwrite: bool = False
    ) -> None:
        """Write a .svg, .png or .pdf of the figure under its turned self, with its mirror axes.

        The turn is one step of `order`: by default the measured order or, failing that, the near.
        """
        save_overlay(path, self.overlay(order), overwrite)

    def overlay(self, order: int | str | None) -> Plot:
        measured = self.order if isinstance(self.order, int) and self.order > 1 else None
        steps = read_order(order) or measured or self.near_order or 2
        lines = [line - complex(*self.center) for line in self.lines]
        rim = 1.05 * max(float(np.abs(line).max()) for line in lines) * np.array([-1, 1])
        return overlay(
            ("figure", lines),
            (f"turned 1/{steps}", [line * turned(-360 / steps) for line in lines]),
            ("mirror axes", [rim * turned(-angle) for angle in self.mirror_axes]),
        )

    def summary(self) -> str:
        axes = len(self.mirror_axes)
        if self.order is None:
            return "too dense to measure"
        if self.order == "continuous":
            return "continuous (circles)"
        mirrors = f"{axes or 'no'} mirror {'axis' if axes < 2 else 'axes'}"
        return f"{'no turn (order 1)' if self.order == 1 else f'order {self.order}'}, {mirrors}"


def read_order(raw: object) -> int | None:
    return None if raw is None else Whole(2, 1_000_000).read_as("order", raw)


class Tolerance(Value[tuple[float, float]]):
    """A length, or a percentage: as mm, and as a share of the figure's width. One of them is 0."""

    metavar = "LENGTH|N%"
    expects = f"a length, or a share of the figure's width such as {SYMMETRY_TOLERANCE}"

    def read(self, raw: object) -> tuple[float, float]:
        if (text := str(raw).strip()).endswith("%"):
            percent = Real(0.0001, 25)
            percent.expects = "a percentage from 0.0001% to 25%, or a length"
            return 0, percent.read(text[:-1]) / 100
        length = Length(0.00001)
        length.expects += self.expects.removeprefix("a length")
        return length.read(raw), 0


def read_tolerance(raw: object) -> tuple[float, float] | None:
    return None if raw is None else Tolerance().read_as("tolerance", raw)


def photo_band(tolerance: tuple[float, float] | None) -> float:
    """A tolerance for a picture, over its figure's radius."""
    length, share = tolerance or (0, PHOTO_TOLERANCE)
    if length:
        problem = f"{length:g} mm means nothing in a picture of unknown size"
        raise GearartError(f"{problem}; give a share of the width, such as 1%", "tolerance")
    if share > _MOST_PHOTO_TOLERANCE:
        problem = f"{share:.1%} of the width would let almost anything fit a picture"
        raise GearartError(f"{problem}; give up to {_MOST_PHOTO_TOLERANCE:.1%}", "tolerance")
    return 2 * share


def _symmetry_in_photo(photo: Photo, band: float) -> Symmetry:
    from .photos.ink import read_ink
    from .photos.turns import LEAST_SHARE, turns_in

    ink = read_ink(photo)
    order, angles, view, misses, nearly = turns_in(ink, band)
    radius = PICTURED_WIDTH / 2
    center = view.center * radius / view.radius
    marks = view.straightened_marks(ink.marks)
    points, headings = marks.pick(np.abs(marks.points) < 1.1).sample(20_000)
    dashes = (points[:, None] + np.outer(headings, [-1, 1]) / view.radius).conj() * radius + center
    axes = tuple(sorted(round(math.degrees(angle), 1) % 180 for angle in angles))
    residual, near_miss = (
        radius * float(np.quantile(own, LEAST_SHARE))
        for own in (misses, nearly[1] if nearly else 0)
    )
    near = (nearly[0], near_miss) if nearly else (None, None)
    place, share = (center.real, center.imag), float(np.mean(misses <= band))
    return Symmetry(order, axes, place, residual, radius * band, near[0], near[1], [*dashes], share)


def symmetry_of_any(
    lines: Photo | Sequence[Points], tolerance: tuple[float, float] | None
) -> Symmetry:
    """Measure a picture, or any program's lines, where a loop often omits its last step."""
    if isinstance(lines, Photo):
        return _symmetry_in_photo(lines, photo_band(tolerance))
    tolerance = tolerance or Tolerance().read(SYMMETRY_TOLERANCE)
    found = symmetry_of(lines, tolerance)
    short = {
        n: gap for n, line in enumerate(lines) if (gap := _closing_gap(line)) > found.tolerance
    }
    if short:
        closed = [np.append(z, z[0]) if n in short else z for n, z in enumerate(lines)]
        if (whole := symmetry_of(closed, tolerance)).order not in (None, 1, found.order):
            warn(
                f"a gap of one step, up to {max(short.values()):.2g} mm, is left open in "
                f"{counted(len(short), 'curve')}, and is measured as if it were closed",
                "source",
            )
            return whole
    return found


def _closing_gap(line: Points) -> float:
    """The gap between a curve's ends, if one more step like those beside it would close it."""
    if len(line) < _FEWEST_STEPS:
        return 0
    before, gap, after = line[-1] - line[-2], line[0] - line[-1], line[1] - line[0]
    return abs(gap) if abs(gap - (before + after) / 2) < abs(gap) / 2 else 0


def symmetry_of(lines: Sequence[Points], tolerance: tuple[float, float]) -> Symmetry:
    """Measure lines that are in mm with y down."""
    hull = hull_of(lines)
    if hull.radius <= 1e-9 * max(1, abs(hull.center)):
        raise GearartError("is a single dot, which has no figure to turn; give lines", "source")
    allowed = tolerance[0] + tolerance[1] * 2 * hull.radius
    if allowed > hull.radius:
        raise GearartError(
            f"{allowed:g} mm is over half the figure's width of {2 * hull.radius:.3g} mm, so "
            f"anything would fit; give less, or {SYMMETRY_TOLERANCE}",
            "tolerance",
        )
    found = measure(lines, hull, allowed)
    axes = tuple(sorted(round(-math.degrees(angle) % 180, 3) % 180 for angle in found.axes))
    center = found.center.real, found.center.imag
    near, miss = found.nearly or (None, None)
    return Symmetry(found.order, axes, center, found.residual, found.tolerance, near, miss, lines)
