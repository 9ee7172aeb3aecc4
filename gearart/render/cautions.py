"""What to warn of in a figure that can still be drawn."""

import math
from collections.abc import Iterator

from gearart.design.pens import as_hex
from gearart.design.places import Spot
from gearart.kinds.findings import Caution
from .arranging import Arrangement, FigurePlan
from .inking import has_far_pen

_OVER_ITSELF = "repeat it less, or follow with a move that parts the passes, such as turn:1/7"
_NEEDS = {
    "grid_step": "--grid",
    "grid_style": "--grid",
    "repeats": "--along",
    "stack": "a --sweep, and --grid or --along",
    "label": "--grid or --along",
    "label_size": "--label",
    "hatch_pen": "--hatch",
}


def cautions(
    plan: FigurePlan, arrangement: Arrangement, used: set[int], paper_color: str
) -> Iterator[Caution]:
    """`used` holds the indices of the pens that draw something."""
    figure, count = plan.figure, len(plan.copies)
    seen = set()
    firsts = {id(copy): number for number, copy in reversed([*enumerate(plan.copies, 1)])}
    for number in sorted(firsts.values()):
        copy = plan.copies[number - 1]
        where = f" (first in copy {number} of {count})" if count > 1 else ""
        own = [c for c in copy.moved.warnings() if c.field not in seen]
        seen |= {caution.field for caution in own}
        yield from (Caution(problem + where, field) for problem, field in own)
    yield from _retracing(plan, arrangement.spots)
    if (passes := max(c.speeds.passes if c.speeds else 1 for own in plan.curves for c in own)) > 1:
        hint = Caution(_OVER_ITSELF, "moves") if figure.moves else figure.machine.retrace_hint
        yield Caution(
            f"the pen runs {passes:,} times over the same line; {hint.problem}", hint.field
        )
    paper = as_hex(paper_color)
    if paper != "#ffffff" and any(pen.hex == paper for pen in figure.pens):
        problem = f"one is {paper_color} like the paper, and will not show; give another"
        yield Caution(problem, "pens")
    if (gap := max(copy.hide_gap for copy in plan.copies)) and not any(c.hide for c in plan.copies):
        yield Caution(f"{gap:g} mm has no effect; add --hide", "hide_gap")
    for name in sorted(figure.unused_params() & _NEEDS.keys()):
        if not figure.is_default(name):
            yield Caution(f"has no effect without {_NEEDS[name]}", name)
    if figure.fit and figure.size:
        yield Caution(f"has no effect beside a size of {figure.size:g} mm; remove one", "fit")
    if figure.color_by in ("row", "column") and not figure.counts.grid:
        yield Caution(f"{figure.color_by} needs a --grid; add one, or color by copy", "color_by")
    if figure.color_by and len(figure.pens) == 1:
        problem = f"{figure.color_by} has no effect with one pen; give more, as in --pens viridis:4"
        yield Caution(problem, "color_by")
    if has_far_pen(plan) and len(figure.pens) == 1:
        yield Caution("the far side needs a second pen; give two, as in black,silver", "pens")
    if not used:
        yield Caution("none of it shows; move it, or what clips or hides it", figure.machine.kind)
    elif unused := len(figure.pens) - len(used):
        curves = sum(map(len, plan.curves))
        if has_far_pen(plan) and len(figure.pens) - 1 not in used:
            cause = "nothing shows on the far side in this view, which leaves"
        elif figure.color_by in (None, "copy") and len(figure.pens) - unused == curves:
            cause = f"{curves} curves leave" if curves > 1 else "one curve leaves"
        else:
            cause = "what shows of the figure leaves"
        yield Caution(f"{cause} {unused} of the pens unused", "pens")


def _are_apart(spots: list[list[Spot]]) -> bool:
    origins = [origin for own in spots for _, origin in own]
    return len({(round(z.real, 6), round(z.imag, 6)) for z in origins}) == len(origins)


def _retracing(plan: FigurePlan, spots: list[list[Spot]]) -> Iterator[Caution]:
    """Curves, copies and repeats that their own symmetry lays on each other."""
    seen: set[tuple[object, ...]] = set()
    copies = whole = twice = 0
    if all(len(own) == 1 for own in plan.curves) and _are_apart(spots):
        return
    for copy, curves, own in zip(plan.copies, plan.curves, spots, strict=True):
        patterns = copy.moved.patterns(curves)
        for turn, origin in ((spot.turn, spot.origin) for spot in own):
            places = []
            for pattern, start, order in patterns:
                phase = 1 if order == "continuous" else (turn * start) ** (order or 1)
                numbers = phase.real, phase.imag, origin.real, origin.imag, math.log(copy.scale)
                places.append(
                    (pattern, copy.clip, copy.hatch, *(round(number, 6) for number in numbers))
                )
            copies, whole = copies + 1, whole + seen.issuperset(places)
            twice += len(places) - len(set(places) - seen)
            seen.update(places)
    field = "sweep" if plan.figure.sweeps else "around"
    if whole:
        yield Caution(
            f"{whole} of its {copies} copies would retrace another, as values repeat or the "
            "figure turns onto itself; change the count, the values or the angles",
            field,
        )
    elif twice:
        remedy, own_field = plan.figure.machine.retrace_hint
        problem = f"{twice} of its {twice + len(seen)} curves would retrace another; {remedy}"
        yield Caution(problem, field if copies > 1 else own_field)
