import click

from gearart.design.recipe import recipe
from gearart.tools.identify import IdentifyOptions, identify_lines
from gearart.tools.identify.answers import Answer
from gearart.tools.sources import lines_of
from .derived import OVERLAY, DerivedFiles
from .options import ANY_SVG
from .output import VerbOutputs
from .terminal import Progress, echo_facts, echo_json, echo_table, wrote
from .verb import verb


@verb(
    ANY_SVG,
    OVERLAY,
    outputs="Save the best answer as a .toml, or draw it as a .svg, .png or .pdf. Repeatable.",
    settings=IdentifyOptions,
)
def identify(
    file: str, settings: IdentifyOptions, overlays: tuple[str, ...], out: VerbOutputs
) -> int:
    """Find the spiro, or the wheel within a wheel, that drew any program's SVG.

    The residual is the farthest that a point of the drawing is from the gears' curve. If nothing
    fits, nothing is written, and the exit status is 1.
    """
    with Progress("Identifying"):
        lines, files = lines_of(file), DerivedFiles(out, overlays)
        found = identify_lines(lines, settings)
        if found:
            files.write(found.design, found.overlay)
    names = files.names if found else []
    if out.as_json:
        answers = [*map(_record, found.answers)]
        echo_json({"found": bool(found), "answers": answers, "notes": found.notes, "files": names})
    elif found:
        rows = [_row(rank, answer) for rank, answer in enumerate(found.answers)]
        echo_table([("", "residual", "real gears", "machine"), *rows])
        echo_facts(("note", note) for note in found.notes)
        click.echo(wrote(names) if names else "Save the best with -o found.toml")
    else:
        click.echo(f"No gears fit: {found.notes[0]}.")
    return 0 if found else 1


def _row(rank: int, answer: Answer) -> tuple[str, ...]:
    can = "can draw it" if answer.drawable else "cannot"
    return "or" if rank else "best", f"{answer.residual:.3f} mm", can, recipe(answer.design)


def _record(answer: Answer) -> dict[str, object]:
    return {
        "figures": [figure.to_table() for figure in answer.design.figures],
        "residual_mm": round(answer.residual, 6),
        "rms_mm": round(answer.rms, 6),
        "drawable": answer.drawable,
    }
