"""From the cure for one fault to a whole design that works and can be saved."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count

from gearart.analysis import placing_rules
from gearart.analysis.verdict import Fault
from gearart.compose.plan import rough_layout
from gearart.design.design import Design, figure_path
from gearart.design.draft import Draft
from gearart.design.page import NAMED
from gearart.errors import GearartError, dotted, held_warnings

_MOST_STEPS = 12


def typed(fault: Fault, design: Design, index: int) -> dict[str, str]:
    """The cure for a fault of placing, as overrides. Turning off the page's fit ends them all."""
    path = figure_path(index, len(design.figures))
    cure = next(iter(fault.cures), {})
    return {k if k == "fit" else dotted(path, k): str(value) for k, value in cure.items()}


def completed(design: Design, changes: Mapping[str, str]) -> dict[str, str]:
    """`changes`, with those for the errors of placing that are left, and a page that holds it."""
    changes = dict(changes)
    with suppress(GearartError), held_warnings(lambda text: None):
        changes |= _at_true_size(design, changes)
        for _ in range(_MOST_STEPS):
            changed = overridden(design, changes)
            errors = (pair for pair in placing_rules.faults(changed) if pair[1].severity == "error")
            if not (more := next(filter(None, (typed(f, changed, i) for i, f in errors)), None)):
                break
            changes |= more
        if not is_on_page(changed := overridden(design, changes)):
            pages = _pages_above(changed)
            changes["page"] = next(p for p in pages if is_on_page(changed.replace(page=p), 0))
    return changes


def _at_true_size(design: Design, changes: Mapping[str, str]) -> dict[str, str]:
    """A module that cures gears of no stated size is meant unscaled."""
    more: dict[str, str] = {}
    for index, figure in enumerate(design.figures):
        path = figure_path(index, len(design.figures))
        if dotted(path, "module") in changes and not figure.machine._sized:
            more |= {dotted(path, "scale"): "1"} if figure.scale != 1 else {}
            more |= {"fit": "false"} if figure.fit or design.fit else {}
    return more


def is_on_page(design: Design, leeway: float | None = None) -> bool:
    """`leeway` is how far it may run into the margin: by default, all the way."""
    return rough_layout(design).past_margin <= (design.margin if leeway is None else leeway)


def overridden(design: Design, changes: Mapping[str, str]) -> Design:
    draft = Draft.of(design)
    for key, value in changes.items():
        draft.set(key, value)
    return draft.build()


def _pages_above(design: Design) -> Iterator[str]:
    """Ever larger ones, until one is refused as past the limit."""
    series = (name for name in ("a5", "a4", "a3", "a2", "a1", "a0") if name in NAMED)
    yield from (name for name in series if min(NAMED[name]) > min(design.page))
    yield from (f"{2**power}x{2**power}m" for power in count())
