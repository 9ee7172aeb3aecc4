from dataclasses import replace
from pathlib import Path

import click

from gearart.design.design import Design
from gearart.design.recipe import recipe
from gearart.errors import GearartError
from gearart.formats.photos import Photo
from gearart.tools.identify import identify_gears, read_holes
from gearart.tools.identify.answers import Answer
from gearart.tools.identify.calibration import Calibration, Measure, require_knowns
from gearart.tools.identify.options import IdentifyOptions
from gearart.tools.sources import drawing_in
from .derived import OVERLAY, DerivedFiles
from .options import ANY_DRAWING, Option, file_option
from .output import VerbOutputs
from .terminal import Progress, echo_facts, echo_json, echo_table, wrote
from .verb import verb


@verb(
    ANY_DRAWING,
    OVERLAY,
    file_option(
        "--calibrate",
        "Measure the module, the slack and the hole, and write them as a .toml kit.",
        multiple=False,
    ),
    Option(
        ["--hole"],
        metavar="N,...",
        help="For --calibrate: each curve's hole, the widest curve's first.  "
        "[default: the kit's nearest]",
    ),
    outputs="Save the best answer as a .toml, or draw it as a .svg, .png or .pdf. Repeatable.",
    settings=IdentifyOptions,
)
def identify(
    file: str,
    settings: IdentifyOptions,
    overlays: tuple[str, ...],
    calibrate: str | None,
    hole: str | None,
    out: VerbOutputs,
) -> int:
    """Find the spiro, or the wheel within a wheel, that drew a photograph or any program's SVG.

    The residual is the farthest that the drawing's line is from the gears' curve, and the rms is
    its usual distance. If nothing fits, nothing is written, and the exit status is 1.
    """
    holes, measured = read_holes(hole), None
    if holes and calibrate is None:
        raise GearartError(f"{hole} is only for a calibration; add --calibrate FILE.toml", "hole")
    with Progress("Identifying") as progress:
        drawing, files = drawing_in(file), DerivedFiles(out, overlays, calibrate)
        if calibrate is not None:
            require_knowns(settings, has_size=not isinstance(drawing, Photo))
        if found := identify_gears(drawing, settings, progress.advance):
            progress.begin("Writing")
            if calibrate is not None:
                measured = found.calibration(holes)
                measured.refuse_loss(Path(calibrate), replace(out, field="calibrate"))
                found = found.with_kit(measured.kit(Path(calibrate).stem))
            files.write(found.design, found.overlay, measured.text if measured else "")
    names = files.names if found else []
    if out.as_json:
        answers = [*map(_record, found.answers)]
        report = {"found": bool(found), "answers": answers, "notes": found.notes, "files": names}
        echo_json(report | ({"calibration": _measures(measured)} if measured else {}))
    elif found:
        rows = [row for rank, answer in enumerate(found.answers) for row in _rows(rank, answer)]
        echo_table([("", "residual", "rms", "explains", "real gears", "machine"), *rows])
        echo_facts([*(measured.facts() if measured else ()), *(("note", n) for n in found.notes)])
        click.echo(wrote(names) if names else "Save the best with -o found.toml")
    else:
        click.echo(f"No gears fit: {found.notes[0]}.")
    return 0 if found else 1


def _rows(rank: int, answer: Answer) -> list[tuple[str, ...]]:
    """The best has one for each curve."""
    misses = f"{answer.residual:.3f} mm", f"{answer.rms:.3f} mm", f"{answer.share:.0%}"
    can = "can draw it" if answer.drawable else "cannot"
    designs = [answer.design] if rank else map(Design, answer.design.figures)
    first, *rest = map(recipe, designs)
    return [("or" if rank else "best", *misses, can, first), *(("",) * 5 + (own,) for own in rest)]


def _measures(found: Calibration) -> dict[str, object]:
    def record(measure: Measure) -> dict[str, float]:
        return {"mm": round(measure.value, 4), "error_mm": round(measure.error, 4)}

    holes = [{"wheel": w, "hole": n, **record(own)} for (w, n), own in found.holes.items()]
    return {"module": record(found.module), "slack": record(found.slack), "holes": holes}


def _record(answer: Answer) -> dict[str, object]:
    return {
        "figures": [figure.to_table() for figure in answer.design.figures],
        "residual_mm": round(answer.residual, 6),
        "rms_mm": round(answer.rms, 6),
        "share": round(answer.share, 4),
        "drawable": answer.drawable,
    }
