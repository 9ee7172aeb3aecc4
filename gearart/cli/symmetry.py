from collections.abc import Iterator
from dataclasses import replace

import click

from gearart.errors import GearartError
from gearart.formats.export import encode, suffixes
from gearart.formats.photos import Photo
from gearart.tools.sources import drawing_in
from gearart.tools.symmetry import (
    PHOTO_TOLERANCE,
    SYMMETRY_TOLERANCE,
    Symmetry,
    read_order,
    read_tolerance,
    symmetry_of_any,
)
from .options import ANY_DRAWING, Option, file_option
from .output import VerbOutputs
from .terminal import Progress, echo_facts, echo_json
from .verb import verb

_MOST_AXES = 8


def tolerance_option(default: str) -> Option:
    about = "How far a turned point may land from the lines: a length, or a share of the width."
    return Option(["--tolerance"], metavar="LENGTH|N%", help=f"{about}  [default: {default}]")


@verb(
    ANY_DRAWING,
    tolerance_option(f"{SYMMETRY_TOLERANCE}; {PHOTO_TOLERANCE:.1%} in a picture"),
    file_option(
        "-o --overlay --output --out outputs",
        "Write a .svg, .png or .pdf of the figure under its turned self. Repeatable.",
    ),
    Option(["--order"], metavar="N", help="Turn the overlay by 1/N.  [default: as measured]"),
)
def symmetry(file: str, tolerance: str | None, order: str | None, out: VerbOutputs) -> None:
    """Measure the symmetry of a photograph or any program's SVG, by turning and reflecting it.

    All layers count together. The center is in mm from the page's top left corner, and axes are
    in degrees anticlockwise from 3 o'clock.
    """
    steps = read_order(order)
    if steps and not out.names:
        raise GearartError(f"{steps} is only for an overlay; add --overlay FILE", "order")
    allowed = read_tolerance(tolerance)
    with Progress("Measuring"):
        drawing = drawing_in(file)
        out = replace(out, field="overlay").checked(suffixes("picture"))
        found = symmetry_of_any(drawing, allowed)
        out.write_all(lambda suffix: encode(found.overlay(steps), suffix))
    if out.as_json:
        echo_json(_record(found))
    else:
        echo_facts(
            [
                *_facts(found, isinstance(drawing, Photo)),
                *(("overlay", click.format_filename(p)) for p in out.paths),
            ]
        )


def _record(found: Symmetry) -> dict[str, object]:
    def mm(length: float) -> float:
        return round(length, 6) + 0.0

    return {
        "order": found.order,
        "mirror_axes": found.mirror_axes,
        "center_mm": [mm(side) for side in found.center],
        "residual_mm": mm(found.residual),
        "tolerance_mm": mm(found.tolerance),
        "share": round(found.share, 4),
        "near_order": found.near_order,
        "near_residual_mm": found.near_residual and mm(found.near_residual),
    }


def _facts(found: Symmetry, is_picture: bool) -> Iterator[tuple[str, str]]:
    yield "symmetry", found.summary()
    axes = [f"{round(angle, 2):g}" for angle in found.mirror_axes]
    if len(axes) > _MOST_AXES:
        yield "axes", f"{axes[0]} degrees, and every {180 / len(axes):.4g} from there"
    elif axes:
        yield "axes", f"{', '.join(axes)} degrees"
    yield "center", "{:.2f}, {:.2f} mm from the top left".format(*found.center)
    if found.order not in (None, 1) or axes:
        yield "residual", f"{found.residual:.4f} mm"
    yield "tolerance", f"{found.tolerance:.4f} mm"
    if is_picture and found.order in (1, 2):
        yield "note", "below order 3, a tilt cannot be undone, and may hide a mirror axis"
    if found.share < 0.95 and found.order:
        yield "note", f"{1 - found.share:.0%} of the ink does not repeat"
    if found.order == "continuous" and not is_picture and found.residual > found.tolerance / 8:
        yield "note", "the circles are not quite round; a lower --tolerance may find an order"
    if found.near_order:
        yield "nearly", f"order {found.near_order}, which misses by {found.near_residual:.3g} mm"
