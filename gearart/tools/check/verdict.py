"""The answer to whether real gears could draw a design."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]
Changes = Mapping[str, object]


class Fault(NamedTuple):
    """What a rule reports, from which a finding is made."""

    rule: str
    severity: Severity
    field: str
    why: str
    cures: Iterable[Changes]
    """Changes that may remove it, nearest first. They are made only as they are asked for."""


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    field: str
    """The path of the value at fault."""
    message: str
    changes: Mapping[str, str]
    """Overrides that give the nearest design that works, as in `draw(source, **changes)`."""


@dataclass(frozen=True)
class Verdict:
    """What `gearart.check` found. It is true if the design is drawable."""

    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    """What was assumed, what was not checked, and the gears that would drive rotors."""

    @property
    def drawable(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)

    def __bool__(self) -> bool:
        return self.drawable
