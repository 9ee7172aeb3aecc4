"""`trace`: chains of rotors that draw closed outlines."""

import cmath
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.errors import GearartError, LimitError, OnProgress, counted, no_progress, warn
from gearart.formats.photos import Photo
from gearart.geometry.curve import Points, middle_of, width_of
from gearart.geometry.fourier import FASTEST, Series
from gearart.geometry.plot import Plot
from gearart.geometry.segments import Segments
from gearart.geometry.threads import Thread, join_strokes
from gearart.kinds.lines.machine import Lines
from gearart.kinds.rotors.machine import MAX_ARMS, Arm, Rotors
from gearart.params import Field, Model, Omitted, Param, param
from gearart.params.units import shortest_near
from gearart.params.values import Length, Whole
from .overlay import PICTURED_WIDTH, WIDTHS, Original, design_on_page, save_overlay
from .symmetry import Tolerance

MAX_OUTLINES = 500
MAX_ALL_ARMS = 20_000
_USUAL_ERROR = 0.002  # of the width
_ROUNDING = 1e-6  # of the width, for each value
_SPECK = 1e-5  # of the width
_STRAY = 0.03  # of a picture's line: so much may be whiskers and specks
_GAP = 0.005  # of the width: ends that are nearer than this meet


class TraceOptions(Model):
    arms: Field[int | None] = param(
        "Arms for each outline.", Whole(1, MAX_ARMS), default=Omitted("as the error needs")
    )
    tolerance: Param[tuple[float, float] | None, float | str | None] = param(
        "Use as few arms as keep within this of the outline: a length, or a share of the width.",
        Tolerance(),
        default=Omitted(f"{_USUAL_ERROR:.1%}"),
    )
    symmetry: Field[int | None] = param(
        "Keep only the arms that have this order of symmetry.",
        Whole(1, FASTEST // 4),
        default=Omitted("none"),
    )
    width: Field[float | None] = param(
        "Scale the drawing's longer side to this.",
        Length(*WIDTHS),
        default=Omitted(f"as drawn; {PICTURED_WIDTH}mm for a picture"),
    )

    noun = "trace"

    def check_values(self) -> None:
        if self.arms and self.tolerance:
            raise GearartError(
                f"{self.arms} and --tolerance both set the number of arms; give one of them", "arms"
            )


@dataclass(frozen=True, eq=False)
class Trace:
    """What `gearart.trace` made: a `rotors` figure for each outline."""

    design: Design
    arms: tuple[int, ...]
    """The number of arms in each figure."""
    errors: tuple[float, ...]
    """For each figure, the farthest that it and its outline are from each other, in mm."""
    original: Original = field(repr=False)
    lines: Sequence[Points] = field(repr=False)

    @property
    def error(self) -> float:
        """The greatest of `errors`."""
        return max(self.errors)

    def save_overlay(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a .svg, .png or .pdf of the rotors' line over the outlines."""
        save_overlay(path, self.overlay(), overwrite)

    def summary(self) -> str:
        chains = f" in {len(self.arms)} chains" if len(self.arms) > 1 else ""
        arms = counted(sum(self.arms), "arm") + chains
        share = self.error / self.original.width
        return f"{arms}, greatest error {self.error:.3g} mm ({share:.2%} of the width)"

    def overlay(self) -> Plot:
        return self.original.overlay("rotors", self.lines)


def outlines_of(source: Photo | Sequence[Points]) -> Sequence[Points]:
    """Lines as they are, or the closed outlines of a picture, at its usual size."""
    if not isinstance(source, Photo):
        return source
    from .photos.outlines import outlines_in

    loops, left_out = outlines_in(source)
    if not loops:
        problem = "no closed outline or solid shape shows clear of the picture's edges"
        raise GearartError(f"{problem}; give one with a margin, and close any gaps", "source")
    if left_out > _STRAY:
        warn(f"{left_out:.0%} of the line is in no closed outline, and is left out", "source")
    scale = PICTURED_WIDTH / width_of(np.concatenate(loops))
    return [loop * scale for loop in loops]


def trace_outlines(
    source: Photo | Sequence[Points],
    settings: TraceOptions,
    progress: OnProgress = no_progress,
    keeps_open: bool = False,
) -> Trace:
    """Lines are in mm with y down. If it `keeps_open` paths, they become a last figure."""
    lines = outlines_of(source)
    original = Original(lines, settings.width)
    loops, open_lines = _loops(original, keeps_open)
    _check_total(len(loops) * (settings.arms or 1), len(loops))
    length, share = settings.tolerance or (0, _USUAL_ERROR)
    allowed = length + share * original.width
    figures, counts, errors, drawn = [], [], [], []
    for number, loop in enumerate(loops):
        progress(number / len(loops))
        outline = _Outline(loop, settings.symmetry or 1, len(loops) == 1)
        if settings.arms:
            count = min(max(1, settings.arms - outline.fixed), outline.most)
        else:
            count = outline.fewest(allowed)
        counts.append(count + outline.fixed)
        _check_total(sum(counts), len(loops))
        figures.append(outline.figure(count))
        errors.append(outline.error(count))
        drawn.append(outline.series.line(count))
    if settings.arms and max(counts) < settings.arms:
        warn(
            f"only {max(counts)} of the {settings.arms} have any length, among speeds up to "
            f"{FASTEST:,}; the rest are left out",
            "arms",
        )
    if not settings.arms and max(errors) > allowed:
        _report_excess_error(settings, max(errors), allowed)
    if open_lines:
        verb = "is open, and is" if len(open_lines) == 1 else "are open, and are"
        warn(f"{counted(len(open_lines), 'path')} {verb} kept as plain lines", "source")
        middle = middle_of(np.concatenate(open_lines))
        lines_figure = Lines([line - middle for line in open_lines])
        figures.append(
            Figure(lines_figure, position=(round(middle.real, 4), round(middle.imag, 4)))
        )
        drawn += open_lines
    return Trace(design_on_page(figures, drawn), tuple(counts), tuple(errors), original, drawn)


def _report_excess_error(settings: TraceOptions, error: float, wanted: float) -> None:
    order = settings.symmetry or 1
    why = f"symmetry {order}" if order > 1 else f"arms of speeds up to {FASTEST:,}"
    problem = f"{wanted:.3g} mm is out of reach with {why}, which leaves {error:.3g} mm"
    if settings.tolerance:
        raise GearartError(f"{problem}; allow more than that, or give --arms", "tolerance")
    if order == 1:
        warn(problem, "tolerance")


def _check_total(arms: int, outlines: int) -> None:
    if arms > MAX_ALL_ARMS:
        raise LimitError(
            f"{outlines} outlines take over {MAX_ALL_ARMS:,} arms, the limit; give --arms "
            f"{MAX_ALL_ARMS // outlines} or fewer",
            "arms",
        )


def _loops(original: Original, keeps_open: bool) -> tuple[list[Points], list[Points]]:
    """The closed outlines, and the open lines."""
    every = join_strokes(original.lines, _GAP * original.width)
    threads, open_ones = ([t for t in every if t.closed == closed] for closed in (True, False))
    if open_ones and not (keeps_open and threads):
        raise GearartError(_gap_message(open_ones, len(every), original), "source")
    if len(threads) > MAX_OUTLINES:
        raise GearartError(
            f"has {len(threads):,} outlines, and the limit is {MAX_OUTLINES}; remove some", "source"
        )
    loops = [t.line for t in threads if width_of(t.line) > _SPECK * original.width]
    if not loops:
        raise GearartError("has only dots; give closed outlines", "source")
    if specks := len(threads) - len(loops):
        warn(f"{counted(specks, 'speck')} too small to draw left out", "source")
    return loops, [thread.line for thread in open_ones]


def _gap_message(threads: Sequence[Thread], count: int, original: Original) -> str:
    line = max(threads, key=lambda thread: thread.length).line
    points = np.concatenate(original.lines)
    across, down = line[0].real - points.real.min(), points.imag.max() - line[0].imag
    verb = "is open" if len(threads) == 1 else "are open, the longest"
    which = "the path is open" if count == 1 else f"{len(threads):,} of {count} paths {verb}"
    return (
        f"{which} with a gap of {abs(line[-1] - line[0]):.3g} mm, at {across:.1f}, {down:.1f} mm "
        "from the drawing's top left; close it, or remove it"
    )


class _Outline:
    def __init__(self, loop: Points, symmetry: int, is_alone: bool) -> None:
        self._width = width_of(loop)
        self.series = Series(loop, symmetry)
        self.fixed = int(not is_alone and abs(self.series.center) > _ROUNDING * self._width)
        """1 if a still arm holds it off center, so that outlines turn and scale as one."""
        self.most = min(MAX_ARMS - self.fixed, len(self.series.speeds))
        if not self.most:
            raise GearartError(
                f"{symmetry} leaves no arm of this outline; give another", "symmetry"
            )
        self._ink = Segments([np.append(loop, loop[0])], self._width / 1000)
        self.error = cache(self._error)

    def _error(self, count: int) -> float:
        line = self.series.line(count)
        away = _farthest(line, self._ink, 0)
        return _farthest(self._ink.starts, Segments([line], self._width), away)

    def fewest(self, allowed: float) -> int:
        """The number of arms that just keeps within `allowed`, or else that comes nearest.

        With a symmetry that the outline lacks, more arms soon stop helping, and may do harm.
        """
        counts = sorted({min(2**n, self.most) for n in range(self.most.bit_length() + 1)})
        high = next((count for count in counts if self.error(count) <= allowed), 0)
        if not high:
            least = min(map(self.error, counts))
            return next(count for count in counts if self.error(count) < least + allowed / 100)
        low = counts[counts.index(high) - 1] if high > 1 else 0
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.error(middle) > allowed else (low, middle)
        return high

    def figure(self, count: int) -> Figure:
        series, leeway = self.series, _ROUNDING * self._width
        terms = [(series.center, 0)] * self.fixed
        terms += zip(series.starts[:count].tolist(), series.speeds.tolist(), strict=False)
        arms = [
            Arm(
                shortest_near(abs(start), leeway),
                speed,
                shortest_near(math.degrees(cmath.phase(start)), math.degrees(leeway / abs(start))),
            )
            for start, speed in terms
        ]
        center = 0j if self.fixed else series.center
        position = [shortest_near(side, leeway) for side in (center.real, center.imag)]
        return Figure(Rotors(arms=arms), position=position)


def _farthest(points: Points, lines: Segments, least: float) -> float:
    """The greatest distance to `lines`. A sample goes first, to spare exact work on the rest."""
    least = max(least, float(lines.distances(points[::37], least).max()))
    return max(least, float(lines.distances(points, least).max()))
