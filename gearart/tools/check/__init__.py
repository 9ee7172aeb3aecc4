"""Whether real gears could draw a design, and the nearest design that they could."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from gearart.design.command import as_command
from gearart.design.design import Design, figure_path
from gearart.design.figure import Figure
from gearart.errors import GearartError, OnProgress, dotted, held_warnings, no_progress, within
from gearart.kinds.findings import Fault, Severity
from gearart.kinds.protocol import Machine
from gearart.render.limits import simulating
from . import remedies
from .placement import placement_faults, zooms
from .verdict import Finding, Verdict


def verdict_on(design: Design, progress: OnProgress = no_progress) -> Verdict:
    with simulating(design, progress) as simulates:
        return _verdict(design, no_progress if simulates else progress)


class _Found(NamedTuple):
    fault: Fault
    path: str
    """The path of its figure."""
    changes: Mapping[str, str]
    """Overrides that cure it, by full path."""
    where: str = ""
    """Which copy has it. What mends one copy does not mend the sweep, so that is only told."""
    is_placement: bool = False
    works: bool = True
    """Whether the changes leave no error. One in a sweep has no cure to offer."""


def _verdict(design: Design, progress: OnProgress) -> Verdict:
    found: list[_Found] = []
    notes: list[str] = []
    for index, (figure, zoom) in enumerate(zip(design.figures, zooms(design), strict=True)):
        path = figure_path(index, len(design.figures))
        with within(path):
            copies = figure.distinct_copies()
        seen: set[tuple[str, str]] = set()
        said: list[str] = []
        for number, stated in copies.items():
            progress((index + number / figure.copy_count) / len(design.figures))
            machine = stated.machine.built_at_scale(stated.scale * zoom)
            with within(path):
                if {(f.rule, f.field) in seen for f in machine.faults()} == {True}:
                    continue  # cures take far longer to find than faults
                repairs = machine.repairs(partial(_stays_on_page, design, index))
                cured = [*(remedies.tried_cures(machine) if repairs is None else repairs)]
                said = said or [*_notes(machine, stated.machine)]
            if repairs is None and len(cured) > remedies.MOST_TRIED and not seen:
                said.append(f"past the first {remedies.MOST_TRIED} faults, warnings get no remedy")
            where = f"copy {number} of {figure.copy_count}" if len(copies) > 1 else ""
            found += (
                _Found(fault, path, _prefixed(path, changes), where)
                for fault, changes in cured
                if (fault.rule, fault.field) not in seen
            )
            seen |= {(fault.rule, fault.field) for fault, _ in cured}
        found += (_Found(fault, path, {}) for fault in _move_faults(figure))
        said += (f"{move} takes no other part" for move in figure.moves if not move.on_a_table())
        if len(copies) > 1:
            said.append("every copy was checked, and each fault is given for the first that has it")
        notes += (f"{path}: {note}" if path else note for note in said)
    for index, fault in placement_faults(design):
        path = figure_path(index, len(design.figures))
        changes = remedies.placement_cure(fault, design, index)
        found.append(_Found(fault, path, changes, is_placement=True))
    return Verdict(tuple(map(_finding, _with_whole_remedies(design, found))), tuple(notes))


def _move_faults(figure: Figure) -> Iterator[Fault]:
    """What each move would take besides the machine."""
    if figure.moves:
        with suppress(GearartError):  # a machine that cannot move has a finding of its own
            figure.machine.rough_curves()
            yield from _unmet_moves(figure)
    for number, move in enumerate(figure.copy_at(0).moves, 1):
        if takes := move.on_a_table():
            yield Fault(
                "move", "warning", f"moves.{number}", f"on a real table, {move} takes {takes}"
            )


def _unmet_moves(figure: Figure) -> Iterator[Fault]:
    try:
        figure.moved.rough_curves()
    except GearartError as error:
        yield Fault("move", "error", error.field, error.args[0])


def _with_whole_remedies(design: Design, found: list[_Found]) -> Iterator[_Found]:
    """Extend each fault's changes to cure other figures' errors and placement errors too."""
    errors = (f for f in reversed(found) if f.fault.severity == "error")
    by_figure = {f.path: f.changes for f in errors if not (f.where or f.is_placement)}

    @cache
    def whole(*changes: tuple[str, str]) -> tuple[dict[str, str], bool]:
        complete = remedies.completed(design, dict(changes))
        with suppress(GearartError), held_warnings():
            return complete, "error" not in severities(remedies.overridden(design, complete))
        return complete, False

    for one in found:
        if one.changes and not one.where:
            others = (c for path, c in by_figure.items() if path != one.path or one.is_placement)
            merged = {key: value for own in (*others, one.changes) for key, value in own.items()}
            changes, works = whole(*merged.items())
            one = one._replace(changes=changes, works=works)
        yield one


def _stays_on_page(design: Design, index: int, machine: Machine) -> bool:
    figures = [*design.figures]
    with suppress(GearartError):
        figures[index] = figures[index].replace(machine=machine)
        return remedies.is_on_page(design.replace(figures=figures))
    return False


def severities(design: Design) -> Iterator[Severity]:
    """The severity of each fault. It is quick, as it looks for no cures."""
    for figure, zoom in zip(design.figures, zooms(design), strict=True):
        for copy in figure.distinct_copies().values():
            machine = copy.machine.built_at_scale(copy.scale * zoom)
            yield from (fault.severity for fault in machine.faults())
    yield from (fault.severity for _, fault in placement_faults(design))


def _notes(machine: Machine, stated: Machine) -> Iterator[str]:
    """`machine` is the `stated` one at the size drawn."""
    yield from machine.check_notes()
    if not machine.has_rules:
        machine.rough_curves()
        yield (
            f"{machine.kind} has no rules to check. Its values are valid and give a curve. Not "
            "checked: whether it could be built or tuned, or how the paper would take the ink"
        )
    if resized := {*machine.recipe_phrases().values()} - {*stated.recipe_phrases().values()}:
        yield f"it was checked at the size drawn, with {' and '.join(sorted(resized))}"


def finding_for(fault: Fault, changes: Mapping[str, str], path: str) -> Finding:
    """For a fault of the figure at `path`."""
    return _finding(_Found(fault, path, _prefixed(path, changes)))


def _prefixed(path: str, changes: Mapping[str, str]) -> dict[str, str]:
    return {dotted(path, key): value for key, value in changes.items()}


def _finding(found: _Found) -> Finding:
    fault, path, changes, where, _, works = found
    words = as_command(word for pair in changes.items() for word in _option(*pair))
    offer = "The nearest design that works has" if works else "Other errors remain with"
    message = f"{fault.why}. {offer} {words}" if words else fault.why
    if where:
        message, changes = f"in {where}, {message}{' for that copy' if words else ''}", {}
    problem = fault.why if changes else message
    return Finding(fault.rule, fault.severity, dotted(path, fault.field), message, changes, problem)


def _option(key: str, value: str) -> list[str]:
    if key == "fit":
        return ["--no-fit"]
    return ["--set", f"{key}={value}"] if "." in key else [f"--{key.replace('_', '-')}", value]
