"""Adding hatching to a figure's copies."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby

import numpy as np

from gearart.design.hatch import Hatch
from gearart.design.moves import Curves
from gearart.errors import GearartError, warn, within
from gearart.geometry.curve import Curve, Points, TimedLine, knots, polyline
from .inking import Motif, Stroke


def hatched(
    motifs: Sequence[Motif], tolerance: float, on_kept: Callable[[int], None]
) -> list[Motif]:
    """The hatching is at its angle on the paper, and turns only with a repeat."""
    firsts = {motif.whole: motif for motif in reversed(motifs) if motif.copy.hatch}

    @cache
    def loops(whole: Curves) -> list[Points]:
        return _loops(firsts[whole], tolerance)

    @cache
    def filling(whole: Curves, style: Hatch, rotation: float) -> tuple[Curves, list[TimedLine]]:
        from gearart.geometry.hatching import hatch

        shortest = firsts[whole].copy.pen_width / 2
        lines = hatch(loops(whole), style.spacing, style.angle - rotation, shortest)
        curves = tuple(map(polyline, lines))
        return curves, [TimedLine(line, knots(c)) for line, c in zip(lines, curves, strict=True)]

    found = []
    for motif in motifs:
        if style := (copy := motif.copy).hatch:
            with within("hatch"):
                curves, lines = filling(motif.whole, style, copy.rotation)
            on_kept(len(motif.spots) * sum(len(line.points) for line in lines))
            pen = len(copy.pens) if copy.hatch_pen else motif.strokes[0].pen
            added = [
                Stroke(pen, number, line) for number, line in enumerate(lines, len(motif.whole))
            ]
            motif = motif._replace(strokes=motif.strokes + added, hatching=curves)
        found.append(motif)
    if firsts and not any(motif.hatching for motif in found):
        problem = "fills nothing, as the line encloses no cell that wide"
        warn(f"{problem}; give a finer spacing", "hatch")
    return found


def _loops(motif: Motif, tolerance: float) -> list[Points]:
    """Strokes that meet end to end count as one line, as do those that pens share."""
    if all(curve.closed and curve.pen_down is None for curve in motif.whole):
        by_curve = groupby(motif.strokes, lambda stroke: stroke.curve)
        return [_one_pass(motif.whole[n], [s.line for s in own]) for n, own in by_curve]
    from gearart.geometry.threads import join_strokes

    threads = join_strokes([stroke.line.points for stroke in motif.strokes], 2 * tolerance)
    loops = [thread.welded for thread in threads if thread.closed]
    if not loops:
        remedy = "give a figure that closes, or for text a TrueType font"
        raise GearartError(f"the line is open, so it has no inside to fill; {remedy}")
    if left := len(threads) - len(loops):
        warn(f"fills only closed lines, and {left:,} of the {len(threads):,} are open", "hatch")
    return loops


def _one_pass(curve: Curve, lines: list[TimedLine]) -> Points:
    """A second pass over the same line would empty the cells that the first fills."""
    points, times = map(np.concatenate, zip(*lines, strict=True))
    (start, end), order = curve.span, np.argsort(times, kind="stable")
    passes = curve.speeds.passes if curve.speeds else 1
    loop = points[order[times[order] < start + (end - start) / passes]]
    return np.append(loop, loop[0])
