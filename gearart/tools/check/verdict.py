"""The answer to whether real gears could draw a design."""

from collections.abc import Mapping
from dataclasses import dataclass

from gearart.kinds.findings import Severity


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    field: str
    """The path of the value at fault."""
    message: str
    changes: Mapping[str, str]
    """Overrides that give the nearest design that works, as in `draw(source, **changes)`."""
    problem: str = ""
    """The message without the changes."""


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
