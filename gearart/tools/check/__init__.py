"""Whether real gears could draw a design, and the nearest design that they could."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from types import ModuleType
from typing import NamedTuple

from gearart.design.command import as_command
from gearart.design.design import Design, figure_path
from gearart.design.figure import Figure
from gearart.errors import GearartError, dotted, held_warnings, within
from gearart.kinds.geared import placing as placing_rules
from gearart.kinds.geared.base import Gears
from gearart.kinds.geared.neighbors import nearest_hole
from gearart.kinds.geared.rules import Rules
from gearart.kinds.linkage import rules as linkage_rules
from gearart.kinds.linkage.machine import Linkage
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine
from gearart.kinds.rotors import rules as rotor_gears
from gearart.kinds.rotors.machine import Rotors
from gearart.kinds.sphere import rules as sphere_rules
from gearart.kinds.sphere.machine import Sphere
from gearart.mechanics.shapes.names import is_estimate
from gearart.render.effort import simulating
from gearart.tools.check import remedies
from gearart.tools.check.repairs import with_overrides, with_repairs
from gearart.tools.check.verdict import Fault, Finding, Severity, Verdict

_RULES: dict[type[Machine], ModuleType] = {Linkage: linkage_rules, Sphere: sphere_rules}

Cured = list[tuple[Fault, dict[str, str]]]


def verdict_on(
    design: Design, progress: Callable[[float], None] = lambda fraction: None
) -> Verdict:
    with simulating(design, progress) as simulates:
        return _verdict(design, (lambda fraction: None) if simulates else progress)


class _Found(NamedTuple):
    fault: Fault
    path: str
    """Of its figure."""
    changes: Mapping[str, str]
    """With their full paths."""
    where: str = ""
    """Which copy has it. What mends one copy does not mend the sweep, so that is only told."""
    is_placing: bool = False
    works: bool = True
    """Whether the changes leave no error. One in a sweep has no cure to offer."""


def _verdict(design: Design, progress: Callable[[float], None]) -> Verdict:
    found: list[_Found] = []
    notes: list[str] = []
    zooms = placing_rules.zooms(design)
    for index, figure in enumerate(design.figures):
        path = figure_path(index, len(design.figures))
        with within(path):
            copies = figure.distinct_copies()
        seen: set[tuple[str, str]] = set()
        said: list[str] = []
        for number, stated in copies.items():
            progress((index + number / figure.copy_count) / len(design.figures))
            copy = placing_rules.at_drawn_size(stated, zooms[index])
            with within(path):
                if {(f.rule, f.field) in seen for f in _faults(copy.machine)} == {True}:
                    continue  # cures take far longer to find than faults
                cured, own = _judged(copy.machine, partial(_stays_on_page, design, index))
            said = said or [*own, *_size_notes(stated, copy)]
            where = f"copy {number} of {figure.copy_count}" * (len(copies) > 1)
            found += (
                _Found(fault, path, _under(path, changes), where)
                for fault, changes in cured
                if (fault.rule, fault.field) not in seen
            )
            seen |= {(fault.rule, fault.field) for fault, _ in cured}
        if len(copies) > 1:
            said.append("every copy was checked, and each fault is given for the first that has it")
        notes += (f"{path}: {note}" if path else note for note in said)
    for index, fault in placing_rules.faults(design):
        path = figure_path(index, len(design.figures))
        found.append(
            _Found(fault, path, remedies.of_placing(fault, design, index), is_placing=True)
        )
    return Verdict(tuple(map(_finding, _with_whole_remedies(design, found))), tuple(notes))


def _with_whole_remedies(design: Design, found: list[_Found]) -> Iterator[_Found]:
    """Each one's changes also mend the errors of other figures, and those of placing."""
    errors = (f for f in reversed(found) if f.fault.severity == "error")
    by_figure = {f.path: f.changes for f in errors if not (f.where or f.is_placing)}

    @cache
    def whole(*changes: tuple[str, str]) -> tuple[dict[str, str], bool]:
        complete = remedies.completed(design, dict(changes))
        with suppress(GearartError), held_warnings(lambda text: None):
            return complete, "error" not in severities(remedies.overridden(design, complete))
        return complete, False

    for one in found:
        if one.changes and not one.where:
            others = (c for path, c in by_figure.items() if path != one.path or one.is_placing)
            merged = {key: value for own in (*others, one.changes) for key, value in own.items()}
            changes, works = whole(*merged.items())
            one = one._replace(changes=changes, works=works)
        yield one


def _stays_on_page(design: Design, index: int, machine: Gears) -> bool:
    figures = [*design.figures]
    try:
        figures[index] = figures[index].replace(machine=machine)
        return remedies.is_on_page(design.replace(figures=figures))
    except GearartError:
        return False


def severities(design: Design) -> Iterator[Severity]:
    """Of what a verdict would find. It is quick, as it looks for no cures."""
    for figure, zoom in zip(design.figures, placing_rules.zooms(design), strict=True):
        for copy in figure.distinct_copies().values():
            machine = placing_rules.at_drawn_size(copy, zoom).machine
            if isinstance(machine, Rotors):
                yield from (fault.severity for fault, _ in _rotor_report(machine)[0])
            yield from (fault.severity for fault in _faults(machine))
    yield from (fault.severity for _, fault in placing_rules.faults(design))


def _faults(machine: Machine) -> Iterator[Fault]:
    if isinstance(machine, Gears):
        yield from Rules().faults(machine)
    elif rules := _RULES.get(type(machine)):
        yield from rules.faults(machine)


def _judged(machine: Machine, suits: Callable[[Gears], bool]) -> tuple[Cured, list[str]]:
    if isinstance(machine, Gears):
        return [*with_repairs(machine, Rules(), suits)], [*_gear_notes(machine)]
    if isinstance(machine, Rotors):
        return _rotor_report(machine)
    if rules := _RULES.get(type(machine)):
        return [*with_overrides(machine, rules.faults)], [*rules.notes(machine)]
    machine.rough_curves()
    return [], [
        f"a {machine.kind} has no gears, so no gear rule applies. Checked: that its values are "
        "valid and give a curve. Not checked: whether it could be built or tuned, or how the "
        "paper would take the ink"
    ]


def _under(path: str, changes: Mapping[str, str]) -> dict[str, str]:
    return {dotted(path, key): value for key, value in changes.items()}


def _finding(found: _Found) -> Finding:
    fault, path, changes, where, _, works = found
    words = as_command(word for pair in changes.items() for word in _option(*pair))
    without = "Without the kit, the" if changes.get(dotted(path, "kit")) == "auto" else "The"
    offer = f"{without} nearest design that works has" if works else "Other errors remain with"
    message = fault.why + f". {offer} {words}" * bool(words)
    if where:
        message, changes = f"in {where}, {message}{' for that copy' * bool(words)}", {}
    return Finding(fault.rule, fault.severity, dotted(path, fault.field), message, changes)


def _option(key: str, value: str) -> list[str]:
    if key == "fit":
        return ["--no-fit"]
    return ["--set", f"{key}={value}"] if "." in key else [f"--{key.replace('_', '-')}", value]


def gear_findings(machine: Gears, rules: Rules, path: str) -> Iterator[Finding]:
    cured = with_repairs(machine, rules)
    return (_finding(_Found(fault, path, _under(path, changes))) for fault, changes in cured)


def _size_notes(stated: Figure, drawn: Figure) -> Iterator[str]:
    if drawn.machine != stated.machine and isinstance(drawn.machine, Gears):
        yield f"the gears were checked at the size drawn, a module of {drawn.machine.module_mm:g} mm"


def _gear_notes(machine: Gears) -> Iterator[str]:
    kit = machine.kit_parts
    if not machine.has_size:
        yield f"no size is stated, so lengths are for a module of {machine.module_mm:g} mm"
    if kit and kit.module and machine.module_mm != kit.module:
        yield f"{kit.name} has a module of {kit.module:g} mm, so these parts are scaled copies"
    if kit and kit.has_estimates:
        yield f"some figures of {kit.name} are estimates; gearart kit lists them"
    if hole := nearest_hole(machine):
        yield f"the kit's nearest hole is {hole.number}, at reach {hole.reach:.3f}"
    elif kit and not machine.hole and machine.pairs[-1][1] in kit.wheels:
        yield "the kit lists no holes for this wheel, so whether it has one there was not checked"
    for shape in filter(is_estimate, machine.shapes):
        yield f"the radii of the {shape} are estimates"
    if len(machine.pairs) > 1 and not machine.by_hand:
        yield "the geared drive needs a mechanism, not checked here; a pen draws --drive hand"


def _rotor_report(machine: Rotors) -> tuple[Cured, list[str]]:
    arms = machine.resolve(USUAL_PEN_WIDTH).arms or ()
    speeds = {number: arm.speed for number, arm in enumerate(arms, 1) if arm.speed}
    drive = min(
        (Fraction(1), *list(speeds.values())[:1]), key=lambda d: _misses(speeds.values(), d)
    )
    notes = [f"gears are given as driver:driven, from a shaft at speed {drive}"]
    findings: Cured = []
    taken = {abs(speed / drive) for speed in speeds.values()}  # arms of one speed would merge
    for number, arm in enumerate(arms, 1):
        ratio = arm.speed / drive
        if gears := rotor_gears.described(ratio) if ratio else "is held still":
            notes.append(f"arm {number} at speed {arm.speed} {gears}")
            continue
        nearest = rotor_gears.nearest_practical(abs(ratio), taken) * (1 if ratio > 0 else -1)
        why = (
            f"no pair of gears of {rotor_gears.FEWEST} to {rotor_gears.MOST} teeth gives speed "
            f"{arm.speed}, nor do two in series; speed {nearest * drive} "
            f"{rotor_gears.described(nearest)}"
        )
        fault = Fault("gear-ratio", "warning", f"arms.{number}.speed", why, ())
        findings.append((fault, {fault.field: str(nearest * drive)}))
    notes.append(
        "not checked: whether the arms clear each other, or how each is driven on the last"
    )
    return findings, notes


def _misses(speeds: Iterable[Fraction], drive: Fraction) -> int:
    return sum(not rotor_gears.is_practical(abs(speed / drive)) for speed in set(speeds))
