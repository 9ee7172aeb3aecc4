from functools import partial

from gearart.formats import export
from gearart.mechanics.gears.interference import ADDENDUM
from gearart.mechanics.shapes.names import ROUND
from gearart.tools.parts import CUTTABLE, Mesh, PartsOptions, make_parts
from .options import DEVICE
from .output import VerbOutputs
from .terminal import Progress, echo_facts
from .verb import SOURCE, GivenSource, verb


@verb(
    SOURCE,
    DEVICE,
    outputs="A .svg, .dxf, .pdf or .gcode to cut, or a .png to look at. Repeatable.  "
    "[default: a new SVG named after the source]",
    settings=PartsOptions,
    takes=CUTTABLE,
    uses=(
        "sweep",
        "copies",
        "seed",
        "grid",
        "across",
        "down",
        "along",
        "repeats",
        "stack",
        "scale",
        "size",
        "fit",
    ),
)
def parts(
    source: GivenSource, settings: PartsOptions, device: str | None, out: VerbOutputs
) -> None:
    """Lay out the rings and wheels of SOURCE, a spiro or nested design, for a laser cutter.

    Each pair is first rolled in software, and its teeth are shortened if they collide. Red is
    cut and blue is engraved. A design of no stated size gets a module of 1 mm.

    \b
      gearart parts spiro --ring 96 --wheel 56 --module 1.5mm -o gears.svg
    """
    design = source.open().require_machine().build()
    out = out.checked(export.suffixes("parts"), f"{source.stem}-parts")
    options = export.read_options(out.paths, {"device": device})
    with Progress("Rolling") as progress:
        made = make_parts(design, settings, progress.advance)
        progress.begin("Writing")
        out.write_all(partial(made.encode, **options))
    facts = {"sheet_mm": made.page, "parts": made.names, "kerf_mm": settings.kerf}
    out.report(facts | {"meshes": [*map(_record, made.meshes)]}, made.summary())
    if not out.as_json:
        echo_facts(map(_fact, made.meshes), "  ")


def _record(mesh: Mesh) -> dict[str, object]:
    fixed, wheel = mesh
    return {
        "ring": fixed.teeth,
        "wheel": wheel.teeth,
        "ring_shape": fixed.name or ROUND,
        "wheel_shape": wheel.name or ROUND,
        "side": "inside" if fixed.internal else "outside",
        "module_mm": wheel.module,
        "backlash_mm": round(wheel.backlash, 6),
        "ring_addendum": fixed.addendum,
        "wheel_addendum": wheel.addendum,
    }


def _fact(mesh: Mesh) -> tuple[str, str]:
    fixed, wheel = mesh
    teeth = "full teeth"
    if min(fixed.addendum, wheel.addendum) < ADDENDUM:
        teeth = f"tips shortened to {fixed.addendum:.0%} (ring) and {wheel.addendum:.0%} (wheel)"
    return (
        f"{fixed.teeth}:{wheel.teeth}",
        f"runs with {teeth}; module {wheel.module:g} mm, backlash {wheel.backlash:.3g} mm, "
        f"kerf {wheel.kerf:g} mm",
    )
