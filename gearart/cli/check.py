from collections import Counter
from dataclasses import asdict

import click

from gearart.errors import counted
from gearart.tools.check import verdict_on
from .options import JSON
from .terminal import Progress, echo_facts, echo_json
from .verb import SOURCE, GivenSource, verb

_USES = (
    "moves sweep copies seed grid grid_step grid_style across down along repeats stack scale fit "
    "rotation around around_radius position page landscape margin"
)


@verb(SOURCE, shared=[JSON], uses=_USES.split())
def check(source: GivenSource, as_json: bool) -> int:
    """Say whether real gears could draw SOURCE and, if not, why, and what would work.

    The exit status is 1 if there is an error, and 0 if there are only warnings.

    \b
      gearart check spiro --ring 96 --wheel 56 --reach 0.95 --module 1mm
      gearart check flower.svg
    """
    design = source.open().require_machine().build()
    with Progress("Checking") as progress:
        verdict = verdict_on(design, progress.advance)
    if as_json:
        echo_json({"drawable": verdict.drawable, **asdict(verdict)})
    else:
        counts = Counter(finding.severity for finding in verdict.findings)
        tally = ", ".join(counted(counts[kind], kind) for kind in sorted(counts)) or "no findings"
        click.echo(f"{'Drawable' if verdict else 'Not drawable'}: {tally}")
        found = [(f.severity, f"{f.field}: {f.message} [{f.rule}]") for f in verdict.findings]
        echo_facts([*found, *(("note", note) for note in verdict.notes)], "  ")
    return 0 if verdict else 1
