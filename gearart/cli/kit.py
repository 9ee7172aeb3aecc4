"""`gearart kit`."""

import json
from collections.abc import Iterator

import click

from gearart.errors import GearartError, counted, within
from gearart.mechanics.gears.contents import Contents, Marked
from gearart.mechanics.gears.kit import SHIPPED, Kit, listed
from gearart.mechanics.shapes.names import known_shape
from gearart.params.values import Whole
from gearart.tools.saving.outputs import Outputs
from .options import JSON, OVERWRITE, Option, file_option, offering
from .terminal import echo_facts, echo_table
from .verb import verb


@verb(
    click.Argument(
        ["name"],
        metavar="[NAME|FILE]",
        required=False,
        shell_complete=offering(SHIPPED, files=True),
    ),
    Option(["--wheel"], metavar="N", help="List the holes of the wheel with N teeth."),
    file_option("-o --output --out", "Write the kit as a .toml file to edit.", multiple=False),
    OVERWRITE,
    JSON,
)
def kit(
    name: str | None, wheel: str | None, output: str | None, overwrite: bool, as_json: bool
) -> None:
    """List a kit's parts, and say which of its figures are measured and which estimated.

    With no kit, it lists those that come with gearart.
    """
    if name is None:
        if wheel or output:
            raise GearartError(f"is missing; give {', '.join(SHIPPED)}, or a kit file", "kit")
        click.echo(json.dumps(SHIPPED) if as_json else "\n".join(SHIPPED))
        return
    with within("kit"):
        box = Kit(name)
    holes = _holes(box, wheel) if wheel else None
    if output is not None:
        Outputs(overwrite).save(output, [".toml"], lambda suffix: box.to_toml().encode())
        click.echo(f"Wrote {click.format_filename(output)}", err=as_json)
    if as_json:
        click.echo(json.dumps(box.contents.to_table() if holes is None else holes))
    elif holes:
        echo_table([list(holes[0]), *([str(value) for value in hole.values()] for hole in holes)])
    elif output is None:
        click.echo(box.name)
        echo_facts(_facts(box.contents), "  ")


def _holes(box: Kit, wheel: str) -> list[dict[str, object]]:
    with within("wheel"):
        teeth = Whole(1, 10**9).read(wheel)
        if teeth not in box.marked_holes:
            remedy = (
                f"give one of {listed(box.marked_holes, teeth)}"
                if box.marked_holes
                else "leave it out"
            )
            raise GearartError(f"{box.name} lists no holes for a wheel of {teeth}; {remedy}")
    radius = teeth * (box.module or 1) / 2
    return [
        {"hole": n, "distance_mm": round(mm, 3), "reach": round(mm / radius, 3), "is": _mark(guess)}
        for n, (mm, guess) in sorted(box.marked_holes[teeth].items())
    ]


def _mark(estimated: bool) -> str:
    return "estimated" if estimated else "measured"


def _use(shape: str | None) -> str:
    return "" if known_shape(shape) else " (an unknown shape, so not drawn)"


def _facts(contents: Contents) -> Iterator[tuple[str, str]]:
    for name in ("module", "hole_size", "first_hole", "hole_step"):
        length: Marked[float] | None = vars(contents)[name]
        if length:
            yield name.replace("_", " "), f"{length.value:g} mm, {_mark(length.estimated)}"
    for ring in contents.rings:
        guessed = any(side.estimated for side in (ring.inside, ring.outside) if side)
        yield "part", ring.label + ", teeth estimated" * guessed + _use(ring.shape)
    for wheel in contents.wheels:
        text = wheel.label + ", teeth estimated" * wheel.teeth.estimated
        if wheel.offset:
            text += f" at offset {wheel.offset.value:g}, {_mark(wheel.offset.estimated)}"
        if wheel.holes:
            text += f", {counted(wheel.holes.value, 'hole')}"
        if measured := sum(not length.estimated for _, length in wheel.distances or ()):
            text += f", {counted(measured, 'distance')} measured"
        yield "part", text + _use(wheel.shape)
