"""From the cure for one fault to a whole design that works and can be saved."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count

from gearart.design.design import Design, figure_path
from gearart.design.draft import Draft
from gearart.errors import GearartError, dotted, held_warnings
from gearart.kinds.findings import Changes, Fault, Repairs
from gearart.kinds.protocol import Machine
from gearart.params.page import NAMED
from gearart.render.resolving import rough_sizing
from .placement import placement_faults

MOST_TRIED = 12
"""Faults of one machine after which warnings get no remedy. Each try checks the whole design."""
_MOST_STEPS = 12


def _overrides(cure: Changes, design: Design, index: int) -> dict[str, str]:
    """A cure for one figure, as overrides. Its `fit` stands for all that resizes the figure."""
    path = figure_path(index, len(design.figures))
    found = {dotted(path, key): str(value) for key, value in cure.items() if key != "fit"}
    if "fit" in cure and design.figures[index].size:
        found[dotted(path, "size")] = "auto"
    fits = {"fit": design.fit, f"figure.{index + 1}.fit": design.figures[index].fit}
    return found | {key: "false" for key, is_on in fits.items() if is_on and "fit" in cure}


def placement_cure(fault: Fault, design: Design, index: int) -> dict[str, str]:
    return _overrides(next(iter(fault.cures), {}), design, index)


def completed(design: Design, changes: Mapping[str, str]) -> dict[str, str]:
    """`changes`, plus cures for the placement errors left, and a page that is large enough."""
    changes = dict(changes)
    with suppress(GearartError), held_warnings():
        changes |= _at_true_size(design, changes)
        for _ in range(_MOST_STEPS):
            changed = overridden(design, changes)
            faults = placement_faults(changed)
            cures = (placement_cure(f, changed, i) for i, f in faults if f.severity == "error")
            if not (more := next(filter(None, cures), None)):
                break
            changes |= more
        if not is_on_page(changed := overridden(design, changes)):
            changes["page"] = larger_page(changed)
    return changes


def larger_page(design: Design) -> str:
    """The next page that holds it inside the margin."""
    return next(page for page in _larger_pages(design) if is_on_page(design.replace(page=page), 0))


def _at_true_size(design: Design, changes: Mapping[str, str]) -> dict[str, str]:
    """A cure that gives a machine a size is meant at that size, with no scale or fit."""
    more: dict[str, str] = {}
    for index, figure in enumerate(design.figures):
        path = figure_path(index, len(design.figures))
        own = {
            n: changes[key] for n in figure.machine.params if (key := dotted(path, n)) in changes
        }
        if not figure.moved.has_size and figure.machine.replace(**own).has_size:
            more |= _overrides({"scale": 1} if figure.scale != 1 else {}, design, index)
            more |= _overrides({"fit": False}, design, index)
    return more


def is_on_page(design: Design, leeway: float | None = None) -> bool:
    """`leeway` is how far it may run into the margin: by default, all the way."""
    return rough_sizing(design).layout.past_margin <= (design.margin if leeway is None else leeway)


def overridden(design: Design, changes: Mapping[str, str]) -> Design:
    draft = Draft.of(design)
    for key, value in changes.items():
        draft.set(key, value)
    return draft.build()


def _larger_pages(design: Design) -> Iterator[str]:
    """It has no end: the caller stops at a page that fits or is past the limit."""
    series = "a5", "a4", "a3", "a2", "a1", "a0"
    yield from (name for name in series if min(NAMED[name]) > min(design.page))
    yield from (f"{2**power}x{2**power}m" for power in count())


def tried_cures(machine: Machine) -> Repairs:
    """Each fault, with the options that remove it and every error, or with none."""
    for index, fault in enumerate(machine.faults()):
        is_tried = index < MOST_TRIED or fault.severity == "error"
        yield fault, _cure(machine, fault) if is_tried else {}


def _cure(machine: Machine, fault: Fault) -> dict[str, str]:
    left, typed = fault, dict[str, str]()
    for _ in range(_MOST_STEPS):
        if not (step := next(_cured_machines(machine, left), None)):
            break
        machine, typed = step[0], typed | step[1]
        rest = (f for f in machine.faults() if f.severity == "error" or _remains(fault, f))
        if not (error := next(rest, None)):
            return typed
        left = error
    return {}


def _cured_machines(machine: Machine, fault: Fault) -> Iterator[tuple[Machine, dict[str, str]]]:
    """The machines that the fault's cures give, where those do remove it."""
    for cure in fault.cures:
        typed = {key: str(value) for key, value in cure.items()}
        with suppress(GearartError):
            changed = overridden(Design(machine), typed).figures[0].machine
            if not any(_remains(fault, found) for found in changed.faults()):
                yield changed, typed


def _remains(fault: Fault, found: Fault) -> bool:
    return found.field == fault.field and (found.rule == fault.rule or found.severity == "error")
