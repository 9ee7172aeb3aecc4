"""From a design to a sheet of gears for a laser cutter, each checked to run."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from gearart.design.design import Design, figure_path
from gearart.design.figure import Figure
from gearart.errors import GearartError, OnProgress, dotted, no_progress, warn, within
from gearart.formats import export
from gearart.formats.plotters import Device, Plotter
from gearart.formats.plotters.values import settings_for
from gearart.geometry.curve import turned
from gearart.geometry.plot import Layer, Plot, rounded
from gearart.kinds.geared import motion
from gearart.kinds.geared.base import Gears
from gearart.kinds.geared.repairs import repairs
from gearart.kinds.geared.rules import Rules
from gearart.mechanics.gears.interference import ADDENDUM
from gearart.mechanics.gears.shaped_teeth import ShapedTeeth
from gearart.mechanics.gears.teeth import RoundTeeth, Teeth
from gearart.mechanics.shapes.names import ROUND
from gearart.mechanics.shapes.pitch import PitchLine
from gearart.params import Field, Model, Omitted, param
from gearart.params.page import PageSize
from gearart.params.values import Length
from gearart.tools.check import finding_for
from gearart.tools.saving.outputs import Outputs
from . import blanks
from .rolling_proof import meetings, running_pair, unlike_starts
from .sheet_layout import arranged

CUTTABLE = Gears
"""The kinds that have parts to cut."""
MAX_CUT_TEETH = 2000
MAX_WHEELS = 100
MAX_MEETINGS = 5000
"""Most different pairs of teeth that the proof of one mesh rolls through."""
_BACKLASH = 0.1  # modules
_DECIMALS = 4
_HAIRLINE = 0.025  # mm; many cutters cut only lines this thin
_PNG_WIDTH = 0.2  # mm


class PartsOptions(Model):
    kerf: Field[float] = param(
        "Width of the cut; the default is an estimate.", Length(0, 10), default=0.15
    )
    backlash: Field[float | None] = param(
        "Play in each mesh, along the pitch circle.",
        Length(0, 100),
        default=Omitted(f"{_BACKLASH} of the module"),
    )
    hole_size: Field[float | None] = param(
        "Diameter of a pen hole that fits the nib. Slack widens it.",
        Length(0.01, 1000),
        default=Omitted("the kit's, or 2mm"),
    )
    sheet: Field[tuple[float, float] | None] = param(
        "The material, as in 600x400mm.", PageSize(), default=Omitted("just large enough")
    )


class Mesh(NamedTuple):
    fixed: Teeth
    wheel: Teeth


@dataclass(frozen=True, eq=False, repr=False)
class Parts(Plot):
    """Gears laid out for a laser cutter, on the layers `engrave` and `cut`."""

    names: tuple[str, ...]
    meshes: tuple[Mesh, ...]

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        device: Device | None = None,
        overwrite: bool = False,
    ) -> None:
        """Write a .svg, .dxf, .pdf, .gcode or .nc to cut, or a .png to look at."""
        outputs, paths = Outputs(overwrite), [Path(path)]
        outputs.check(paths, export.suffixes("parts"))
        options = export.read_options(paths, {"device": device})
        outputs.write_each(paths, partial(self.encode, **options))

    def encode(self, suffix: str, /, **options: object) -> bytes:
        if export.FORMATS[suffix].language == "G-code":
            _warn_if_alike(self.layers, options.get("device"))
        bold = replace(self, layers=tuple(replace(one, width=_PNG_WIDTH) for one in self.layers))
        return export.encode(bold if suffix == ".png" else self, suffix, **options)

    def __repr__(self) -> str:
        return f"<Parts: {self.summary()}>"

    def summary(self) -> str:
        return f"{', '.join(self.names)}, on {self.page[0]:g} x {self.page[1]:g} mm"


def _warn_if_alike(layers: Sequence[Layer], device: object) -> None:
    own = device.layers if isinstance(device, Plotter) else None
    if len({settings_for(own, layer.name) for layer in layers}) == 1:
        problem = "engrave and cut get the same commands, so a cutter would cut the marks through"
        remedy = "give a --device file with a speed or pen_down under [layers.engrave]"
        warn(f"{problem}; {remedy}", "device")


class _Uses(NamedTuple):
    """The holes and starting teeth used on one set of gears, first by the figure at `path`."""

    path: str
    machine: Gears
    holes: dict[blanks.PenHole, None]
    starts: set[int]


def make_parts(design: Design, cutter: PartsOptions, progress: OnProgress = no_progress) -> Parts:
    sets: dict[object, _Uses] = {}
    rules = Rules(to_cut=True, hole_size=cutter.hole_size)
    for path, machine in _machines(design, rules):
        # Figures can share gears, whatever holes they use.
        key = machine.pairs, machine.rolling_side, machine.offsets, machine.module_mm
        uses = sets.setdefault((key, machine.shapes), _Uses(path, machine, {}, set()))
        uses.holes.update(dict.fromkeys(_holes(machine, rules.hole_in(machine))))
        uses.starts.update(machine.starts)
    if (wheels := sum(len(uses.machine.pairs) for uses in sets.values())) > MAX_WHEELS:
        raise GearartError(
            f"{wheels} wheels are too many to cut; give up to {MAX_WHEELS}", "figure"
        )

    done = 0

    @cache
    def proved(mesh: Mesh, field: str, starts: tuple[int, ...]) -> Mesh:
        if (count := len(starts) * meetings(*mesh)) > MAX_MEETINGS:
            raise GearartError(
                f"{count:,} different pairs of teeth meet, and the proof rolls up to "
                f"{MAX_MEETINGS:,}; choose teeth with a larger common factor",
                field,
            )
        return Mesh(*running_pair(*mesh, field, starts, lambda p: progress((done + p) / len(sets))))

    made: dict[object, blanks.Blank] = {}
    meshes: dict[Mesh, None] = {}
    for path, machine, holes, starts in sets.values():
        with within(path):
            own = [
                proved(mesh, machine.teeth_field(level, "wheel"), unlike_starts(*mesh, starts))
                for level, mesh in enumerate(_standard_meshes(machine, cutter))
            ]
            made.update(_blanks(own, machine.offsets, list(holes)))
        meshes.update(dict.fromkeys(own))
        done += 1
    return _laid_out(list(made.values()), cutter, design.title, tuple(meshes))


def _copies(design: Design) -> Iterator[tuple[str, Figure]]:
    for index, figure in enumerate(design.figures):
        with within(path := figure_path(index, len(design.figures))):
            copies = figure.distinct_copies()
        yield from ((path, copy) for copy in copies.values())


def _machines(design: Design, rules: Rules) -> Iterator[tuple[str, Gears]]:
    """The gear machines, each at a stated size, once they have passed the check."""
    if not any(isinstance(figure.machine, Gears) for figure in design.figures):
        kind = design.figures[0].machine.kind
        raise GearartError(
            f"{kind} has no flat rings or wheels to cut; give spiro or nested", "source"
        )
    for path, figure in _copies(design):
        machine = figure.machine
        if not isinstance(machine, Gears):
            warn(f"{machine.kind} has no flat rings or wheels, and is left out", path)
            continue
        if figure.scale != 1 or figure.size or figure.fit or design.fit:
            warn(
                "has no effect on parts; --module sets their size",
                dotted(path, "size" if figure.size else "scale or fit"),
            )
        if not machine.has_size:
            machine = machine.replace(module=machine.module_mm)
        if (most := max(map(max, machine.pairs))) > MAX_CUT_TEETH:
            raise GearartError(
                f"{most:,} teeth are too many to cut; give up to {MAX_CUT_TEETH:,}",
                dotted(path, machine.teeth_field(0, "ring")),
            )
        for fault, changes in repairs(machine, lambda machine: True, rules):
            finding = finding_for(fault, changes, path)
            if finding.severity == "error":
                raise GearartError(finding.message, finding.field)
            if finding.rule == "thin-wall":
                warn(finding.message, finding.field)
        yield path, machine


def _holes(machine: Gears, size: float) -> Iterator[blanks.PenHole]:
    radius = machine.wheel_radius * machine.module_mm
    for label, reach in zip(machine.step_holes or repeat(""), machine.reaches, strict=False):
        yield blanks.PenHole(reach * radius * turned(machine.phase), size, str(label))


def _standard_meshes(machine: Gears, cutter: PartsOptions) -> Iterator[Mesh]:
    module = machine.module_mm
    backlash = _BACKLASH * module if cutter.backlash is None else cutter.backlash
    inside = machine.rolling_side == "inside"
    for level, (ring, wheel) in enumerate(machine.pairs, 1):
        fixed = RoundTeeth(ring, module, inside, ADDENDUM, backlash, cutter.kerf)
        mesh = Mesh(fixed, replace(fixed, teeth=wheel, internal=False))
        if level == len(machine.pairs) and not machine.is_round:
            rolling = motion.rolling(machine)
            mesh = Mesh(*map(_shaped, mesh, (rolling.ring, rolling.wheel), machine.shapes))
        yield mesh


def _shaped(teeth: Teeth, line: PitchLine, shape: str) -> Teeth:
    if shape == ROUND:
        return teeth
    return ShapedTeeth(**asdict(teeth), outline=line.outline, shape=shape.split(":")[0])


def _blanks(
    meshes: Sequence[Mesh], offsets: Sequence[float], holes: list[blanks.PenHole]
) -> Iterator[tuple[object, blanks.Blank]]:
    """Each part, under a key that is the same for parts that are alike."""
    fixed = meshes[0].fixed
    yield fixed, (blanks.ring if fixed.internal else blanks.fixed_wheel)(fixed)
    for outer, inner, offset in zip(meshes, meshes[1:], offsets, strict=False):
        yield (outer.wheel, inner.fixed, offset), blanks.carrier(outer.wheel, inner.fixed, offset)
    yield (meshes[-1].wheel, *holes), blanks.pen_wheel(meshes[-1].wheel, holes)


def _laid_out(
    made: list[blanks.Blank], cutter: PartsOptions, title: str, meshes: tuple[Mesh, ...]
) -> Parts:
    middles, sizes = zip(*(blank.box for blank in made), strict=True)
    places, page = arranged(sizes, cutter.sheet)
    centers = [place - middle.conjugate() for place, middle in zip(places, middles, strict=True)]
    layers: list[Layer] = []
    # Engraving comes first, while the parts are still held in the sheet.
    for name, color, field in (("engrave", "#0000ff", "engravings"), ("cut", "#ff0000", "cuts")):
        lines = tuple(
            rounded(line.conj() + center, _DECIMALS)
            for blank, center in zip(made, centers, strict=True)
            for line in getattr(blank, field)
        )
        layers.append(Layer(name, color, _HAIRLINE, lines, len(layers) + 1))
    return Parts(page, tuple(layers), title, _DECIMALS, tuple(b.name for b in made), meshes)
