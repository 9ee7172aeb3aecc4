"""From a fault to the nearest design that works."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from operator import methodcaller
from typing import TypeVar, cast

from gearart.design.draft import FigureDraft
from gearart.design.figure import build_machine
from gearart.errors import GearartError
from gearart.kinds.geared.base import Gears
from gearart.kinds.geared.rules import Rules
from gearart.kinds.protocol import Machine
from gearart.tools.check.verdict import Fault

M = TypeVar("M", bound=Machine)
_MOST_CURES = 150  # in a row, for one design
_MOST_OVERRIDES = 12
_MOST_OPTIONS = 4


def with_repairs(
    machine: Gears, rules: Rules, suits: Callable[[Gears], bool] = lambda machine: True
) -> Iterator[tuple[Fault, dict[str, str]]]:
    """Each fault, with overrides that remove it and every error.

    Of a warning's nearest cures, the first that `suits` is taken.
    Where no cure passes the rules, as with a wheel of one tooth, they give the kind's defaults.
    """

    def found_again(fault: Fault, within: Gears) -> Fault | None:
        same = (f for f in rules.faults(within) if (f.rule, f.field) == (fault.rule, fault.field))
        return next(same, None)

    def free_of(fault: Fault, start: Gears) -> Iterator[Gears]:
        for changes in fault.cures:
            with suppress(GearartError):  # a cure may pass a limit
                if not found_again(fault, changed := start.replace(**changes)):
                    yield changed

    def without_errors(start: Gears | None) -> Gears | None:
        for _ in range(_MOST_CURES):
            if start is None:
                break
            if not (error := next((f for f in rules.faults(start) if f.severity == "error"), None)):
                return start
            start = next(free_of(error, start), None)
        return None

    def trimmed(fault: Fault, works: Gears) -> Gears:
        """Without the changes that a later change of shape has made needless."""
        for name in machine.params if works.shapes != machine.shapes else ():
            with suppress(GearartError):
                fewer = works.replace(**{name: vars(machine)[name]})
                errors = (f for f in rules.faults(fewer) if f.severity == "error")
                if fewer != works and not any(errors) and not found_again(fault, fewer):
                    works = fewer
        return works

    sound = without_errors(machine)
    for fault in rules.faults(machine):
        works = sound
        if sound and (left := found_again(fault, sound)):  # a warning that needs its own cure
            options = filter(None, map(without_errors, free_of(left, sound)))
            cured = (option for option in options if not found_again(left, option))
            works = next(cured, None)
            if works and not suits(works):
                works = next(filter(suits, islice(cured, _MOST_OPTIONS)), works)
        yield fault, _overrides(machine, trimmed(fault, works) if works else type(machine)())


def with_overrides(
    machine: M, faults: Callable[[M], Iterator[Fault]]
) -> Iterator[tuple[Fault, dict[str, str]]]:
    """The same for a kind whose cures are text to type. Where none is found, there are none."""

    def steps(fault: Fault, start: M) -> Iterator[tuple[M, dict[str, str]]]:
        for cure in fault.cures:
            typed = {key: str(value) for key, value in cure.items()}
            with suppress(GearartError):
                changed = _overridden(start, typed)
                if not any(_is_left(fault, found) for found in faults(changed)):
                    yield changed, typed

    def cure(fault: Fault) -> dict[str, str]:
        mended, left, typed = machine, fault, dict[str, str]()
        for _ in range(_MOST_OVERRIDES):
            if not (step := next(steps(left, mended), None)):
                break
            mended, typed = step[0], typed | step[1]
            rest = (f for f in faults(mended) if f.severity == "error" or _is_left(fault, f))
            if not (error := next(rest, None)):
                return typed
            left = error
        return {}

    return ((fault, cure(fault)) for fault in faults(machine))


def _is_left(fault: Fault, found: Fault) -> bool:
    return found.field == fault.field and (found.rule == fault.rule or found.severity == "error")


def _overridden(machine: M, typed: dict[str, str]) -> M:
    draft = FigureDraft(machine.kind, dict(vars(machine)))
    for key, text in typed.items():
        draft.set(key.split("."), methodcaller("read", text))
    return cast(M, build_machine(machine.kind, draft.values))


def _overrides(old: Gears, new: Gears) -> dict[str, str]:
    """What to type to turn one machine into the other."""
    before, after = (
        {name: p.value.write(vars(machine)[name]) for name, p in machine.params.items()}
        for machine in (old, new)
    )
    changed = {name for name in old.params if before[name] != after[name]}
    # If the old pen's place was never typed, other parts could imply another.
    if _has_implied_pen(old) and not _has_implied_pen(new):
        changed.add("hole" if new.hole else "reach")
    # The same goes for what a shape implied.
    for name in changed & old.followers.keys():
        changed |= {*old.implied_by(name)} - {*new.implied_by(name)}
    return {name: _typed(after[name]) for name in old.params if name in changed}


def _has_implied_pen(machine: Gears) -> bool:
    return machine == machine.replace(reach=None, hole=None)


def _typed(written: object) -> str:
    if written is None:
        return "auto"
    return ",".join(map(str, written)) if isinstance(written, list) else str(written)
