"""Adding hatching to a figure's copies."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from gearart.design.hatch import Hatch
from gearart.design.moves import Curves
from gearart.errors import GearartError, warn, within
from gearart.geometry.curve import Points, TimedLine, knots, polyline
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
        problem = "fills nothing, as the line encloses no cell that wide, or runs twice over itself"
        warn(f"{problem}; give a finer spacing", "hatch")
    return found


def _loops(motif: Motif, tolerance: float) -> list[Points]:
    """Strokes that meet end to end count as one line, as do those that pens share."""
    lines = [stroke.line.points for stroke in motif.strokes]
    if all(curve.closed and curve.pen_down is None for curve in motif.whole):
        own: dict[int, list[Points]] = {}
        for stroke in motif.strokes:
            own.setdefault(stroke.curve, []).append(stroke.line.points)
        return [np.concatenate([*parts, parts[0][:1]]) for parts in own.values()]
    from gearart.geometry.threads import join_strokes

    threads = join_strokes(lines, 2 * tolerance)
    loops = [thread.welded for thread in threads if thread.closed]
    if not loops:
        remedy = "give a figure that closes, or for text a TrueType font"
        raise GearartError(f"the line is open, so it has no inside to fill; {remedy}")
    if left := len(threads) - len(loops):
        warn(f"fills only closed lines, and {left:,} of the {len(threads):,} are open", "hatch")
    return loops
