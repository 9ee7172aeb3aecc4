"""Whether real gears could draw a design, and the nearest design that they could."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from types import ModuleType

from gearart.analysis import linkage_rules, rotor_gears, sphere_rules
from gearart.analysis.gear_rules import Rules
from gearart.analysis.neighbors import nearest_hole
from gearart.analysis.repairs import with_overrides, with_repairs
from gearart.analysis.verdict import Fault, Finding, Verdict
from gearart.compose.effort import simulating
from gearart.design.design import Design, figure_path
from gearart.design.figure import Figure
from gearart.errors import dotted, within
from gearart.machines.base import USUAL_PEN_WIDTH, Machine
from gearart.machines.gears import Gears
from gearart.machines.linkage.machine import Linkage
from gearart.machines.rotors import Rotors
from gearart.machines.sphere.machine import Sphere
from gearart.shapes.names import is_estimate

_RULES: dict[type[Machine], ModuleType] = {Linkage: linkage_rules, Sphere: sphere_rules}


def verdict_on(
    design: Design, progress: Callable[[float], None] = lambda fraction: None
) -> Verdict:
    with simulating(design, progress) as simulates:
        return _verdict(design, (lambda fraction: None) if simulates else progress)


def _verdict(design: Design, progress: Callable[[float], None]) -> Verdict:
    findings: list[Finding] = []
    notes: list[str] = []
    for index, figure in enumerate(design.figures):
        path = figure_path(index, len(design.figures))
        with within(path):
            copies = figure._machines()
        seen: set[tuple[str, str]] = set()
        said: list[str] = []
        for number, copy in copies.items():
            progress((index + number / figure._count) / len(design.figures))
            with within(path):
                known = {(f.rule, dotted(path, f.field)) in seen for f in _faults(copy.machine)}
            if known == {True}:  # cures take far longer to find than faults
                continue
            found, own = _judged(copy, design, path)
            said = said or own
            findings += (
                _of_copy(finding, number, figure) if len(copies) > 1 else finding
                for finding in found
                if (finding.rule, finding.field) not in seen
            )
            seen |= {(finding.rule, finding.field) for finding in found}
        if len(copies) > 1:
            said.append("every copy was checked, and each fault is given for the first that has it")
        notes += (f"{path}: {note}" if path else note for note in said)
    return Verdict(tuple(findings), tuple(notes))


def is_drawable(design: Design) -> bool:
    """Whether a verdict would have no finding at all. It is quick, as it looks for no cures."""
    machines = (copy.machine for figure in design.figures for copy in figure._machines().values())
    return not any(map(_has_fault, machines))


def _has_fault(machine: Machine) -> bool:
    if isinstance(machine, Rotors):
        return bool(_rotor_report(machine, "")[0])
    return any(_faults(machine))


def _faults(machine: Machine) -> Iterator[Fault]:
    if isinstance(machine, Gears):
        yield from Rules().faults(machine)
    elif rules := _RULES.get(type(machine)):
        yield from rules.faults(machine)


def _judged(figure: Figure, design: Design, path: str) -> tuple[list[Finding], list[str]]:
    machine = figure.machine
    if isinstance(machine, Gears):
        return [*gear_findings(machine, Rules(), path)], [*_gear_notes(machine, figure, design)]
    if isinstance(machine, Rotors):
        return _rotor_report(machine, path)
    with within(path):
        if rules := _RULES.get(type(machine)):
            found = [_finding(*pair, path) for pair in with_overrides(machine, rules.faults)]
            return found, [*rules.notes(machine)]
        machine._sketch()
    return [], [
        f"a {machine.kind} has no gears, so no gear rule applies. Checked: that its values are "
        "valid and give a curve. Not checked: whether it could be built or tuned, or how the "
        "paper would take the ink"
    ]


def _of_copy(finding: Finding, number: int, figure: Figure) -> Finding:
    """What mends one copy does not mend the sweep, so it is not offered as a change."""
    message = f"in copy {number} of {figure._count}, {finding.message} for that copy"
    return replace(finding, message=message, changes={})


def _finding(fault: Fault, changes: Mapping[str, str], path: str) -> Finding:
    changes = {dotted(path, key): value for key, value in changes.items()}
    words = " ".join(
        f"--set {shlex.quote(f'{key}={value}')}"
        if "." in key
        else f"--{key.replace('_', '-')} {shlex.quote(value)}"
        for key, value in changes.items()
    )
    without = "Without the kit, the" if changes.get(dotted(path, "kit")) == "auto" else "The"
    message = fault.why + f". {without} nearest design that works has {words}" * bool(words)
    return Finding(fault.rule, fault.severity, dotted(path, fault.field), message, changes)


def gear_findings(machine: Gears, rules: Rules, path: str) -> Iterator[Finding]:
    return (_finding(fault, changes, path) for fault, changes in with_repairs(machine, rules))


def _gear_notes(machine: Gears, figure: Figure, design: Design) -> Iterator[str]:
    kit = machine._parts
    if not machine._sized:
        yield f"no size is stated, so lengths are for a module of {machine._module:g} mm"
    elif figure.scale != 1 or figure.fit or design.fit:
        yield "the gears were checked at their own size, without scale or fit"
    if kit and kit.module and machine._module != kit.module:
        yield f"{kit.name} has a module of {kit.module:g} mm, so these parts are scaled copies"
    if kit and kit._has_estimates:
        yield f"some figures of {kit.name} are estimates; gearart kit lists them"
    if hole := nearest_hole(machine):
        yield f"the kit's nearest hole is {hole.number}, at reach {hole.reach:.3f}"
    elif kit and not machine.hole and machine._pairs[-1][1] in kit.wheels:
        yield "the kit lists no holes for this wheel, so whether it has one there was not checked"
    for shape in filter(is_estimate, machine._shapes):
        yield f"the radii of the {shape} are estimates"
    if len(machine._pairs) > 1 and not machine._by_hand:
        yield "the geared drive needs a mechanism, not checked here; a pen draws --drive hand"


def _rotor_report(machine: Rotors, path: str) -> tuple[list[Finding], list[str]]:
    arms = machine._settled(USUAL_PEN_WIDTH).arms or ()
    speeds = {number: arm.speed for number, arm in enumerate(arms, 1) if arm.speed}
    drive = min(
        (Fraction(1), *list(speeds.values())[:1]), key=lambda d: _misses(speeds.values(), d)
    )
    notes = [f"gears are given as driver:driven, from a shaft at speed {drive}"]
    findings = []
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
        findings.append(_finding(fault, {fault.field: str(nearest * drive)}, path))
    notes.append(
        "not checked: whether the arms clear each other, or how each is driven on the last"
    )
    return findings, notes


def _misses(speeds: Iterable[Fraction], drive: Fraction) -> int:
    return sum(not rotor_gears.is_practical(abs(speed / drive)) for speed in set(speeds))
