"""Trying a fault's cures in turn, for the nearest machine that works."""

from collections.abc import Iterator
from contextlib import suppress

from gearart.design.design import Design
from gearart.errors import GearartError
from gearart.kinds.findings import Fault, Repairs
from gearart.kinds.protocol import Machine
from gearart.tools.check.remedies import overridden

_MOST_STEPS = 12


def tried_cures(machine: Machine) -> Repairs:
    """Each fault, with the options that remove it and every error, or with none."""
    return ((fault, _cure(machine, fault)) for fault in machine.faults())


def _cure(machine: Machine, fault: Fault) -> dict[str, str]:
    left, typed = fault, dict[str, str]()
    for _ in range(_MOST_STEPS):
        if not (step := next(_without(machine, left), None)):
            break
        machine, typed = step[0], typed | step[1]
        rest = (f for f in machine.faults() if f.severity == "error" or _is_left(fault, f))
        if not (error := next(rest, None)):
            return typed
        left = error
    return {}


def _without(machine: Machine, fault: Fault) -> Iterator[tuple[Machine, dict[str, str]]]:
    """The machines that the fault's cures give, where those do remove it."""
    for cure in fault.cures:
        typed = {key: str(value) for key, value in cure.items()}
        with suppress(GearartError):
            changed = overridden(Design(machine), typed).figures[0].machine
            if not any(_is_left(fault, found) for found in changed.faults()):
                yield changed, typed


def _is_left(fault: Fault, found: Fault) -> bool:
    return found.field == fault.field and (found.rule == fault.rule or found.severity == "error")
