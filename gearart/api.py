"""The public functions and names. Each name in `__all__` is a promise."""

import os
from pathlib import Path
from typing import TypeVar

from gearart.design import gallery
from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.design.pens import Pen
from gearart.errors import GearartError, GearartWarning
from gearart.formats.plotters import Plotter
from gearart.geometry.curve import Curve
from gearart.geometry.plot import Layer
from gearart.kinds.chain.machine import Chain, Link
from gearart.kinds.engine.machine import Engine
from gearart.kinds.findings import Caution, Fault
from gearart.kinds.formula.machine import Formula
from gearart.kinds.guilloche.machine import Guilloche
from gearart.kinds.harmonograph.machine import Harmonograph, Pendulum
from gearart.kinds.lines.machine import Lines
from gearart.kinds.linkage.joints import Joint
from gearart.kinds.linkage.machine import Linkage
from gearart.kinds.nested.machine import Nested
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import find_kind
from gearart.kinds.rig.machine import Rig
from gearart.kinds.robot.machine import Robot
from gearart.kinds.rotors.machine import Arm, Rotors
from gearart.kinds.scenes import RigidBody, Scene, Wires
from gearart.kinds.sphere.machine import Sphere
from gearart.kinds.spiro.machine import Spiro
from gearart.kinds.table.machine import Table
from gearart.kinds.text.machine import Text
from gearart.mechanics.gears.kit import Kit
from gearart.mechanics.physics import Physics
from gearart.params import Model, param
from gearart.render import render
from gearart.tools.animate import AnimateOptions, Animation, make_animation
from gearart.tools.check import verdict_on
from gearart.tools.check.verdict import Finding, Verdict
from gearart.tools.draw import Drawing
from gearart.tools.explore import ExploreOptions
from gearart.tools.explore.selection import Candidate, as_candidate, choose_designs
from gearart.tools.explore.trial import explore_job
from gearart.tools.find import FindOptions, Match, search
from gearart.tools.identify import Identification, identify_gears
from gearart.tools.identify.answers import Answer
from gearart.tools.identify.options import IdentifyOptions
from gearart.tools.info.report import InfoOptions, PenReport, Report, report_on
from gearart.tools.parts import Parts, PartsOptions, make_parts
from gearart.tools.sound import Sound, SoundOptions, make_sound
from gearart.tools.sources import (
    Source,
    design_of,
    draft_of,
    drawing_in,
)
from gearart.tools.symmetry import Symmetry, read_tolerance, symmetry_of_any
from gearart.tools.trace import Trace, TraceOptions, trace_outlines
from gearart.tools.tune import Clamp, Tuning, tuning_for

__all__ = [
    "Animation",
    "Answer",
    "Arm",
    "Candidate",
    "Caution",
    "Chain",
    "Clamp",
    "Curve",
    "Design",
    "Drawing",
    "Engine",
    "Fault",
    "Figure",
    "Finding",
    "Formula",
    "GearartError",
    "GearartWarning",
    "Guilloche",
    "Harmonograph",
    "Identification",
    "Joint",
    "Kit",
    "Layer",
    "Lines",
    "Link",
    "Linkage",
    "Machine",
    "Match",
    "Nested",
    "Parts",
    "Pen",
    "PenReport",
    "Pendulum",
    "Physics",
    "Plotter",
    "Report",
    "Rig",
    "RigidBody",
    "Robot",
    "Rotors",
    "Scene",
    "Sound",
    "Sphere",
    "Spiro",
    "Symmetry",
    "Table",
    "Text",
    "Trace",
    "Tuning",
    "Verdict",
    "Wires",
    "animate",
    "check",
    "draw",
    "explore",
    "find",
    "identify",
    "load",
    "param",
    "parts",
    "report",
    "sound",
    "symmetry",
    "trace",
    "tune",
]
_Settings = TypeVar("_Settings", bound=Model)


def draw(source: Source, /, **options: object) -> Drawing:
    """Draw a machine, a figure, a design, a design file, or a kind given by name.

    The options are those of the command line, and override the source in the same way:

        draw(Spiro(ring=96, wheel=56), page="a5", pens=["crimson"])
        draw("rose.toml", reach=0.6)

    An SVG that does not show its design gives its lines. `use="design"` or `use="lines"` chooses.
    """
    return Drawing.of(render(design_of(source, options)))


def check(source: Source, /, **options: object) -> Verdict:
    """Whether real gears could draw what `draw` would, and if not, why not."""
    return verdict_on(_machine_design(source, options))


def report(source: Source | Drawing, /, **options: object) -> Report:
    """How far each pen draws and travels, how long that takes, and where the ink is heavy.

    Besides the options of `draw`, it takes `plotter` and `max_passes`.
    """
    settings = _pop_settings(options, InfoOptions())
    if isinstance(source, Drawing) and not options:
        return report_on(source, settings)
    source = source.design if isinstance(source, Drawing) else source
    return report_on(render(design_of(source, options, settings), must_fit=False), settings)


def parts(source: Source, /, **options: object) -> Parts:
    """The rings and wheels of a design, proved to run and laid out for a laser cutter.

    Besides the options of `draw`, it takes `kerf`, `backlash`, `hole_size` and `sheet`.
    """
    settings = _pop_settings(options, PartsOptions())
    return make_parts(_machine_design(source, options, settings), settings)


def animate(source: Source, /, **options: object) -> Animation:
    """The machine at work, to save as a GIF or an animated SVG.

    Besides the options of `draw`, it takes `seconds`, `hold`, `fps`, `pixels`, `mechanism` and
    `steady`.
    """
    settings = _pop_settings(options, AnimateOptions())
    return make_animation(design_of(source, options, settings), settings)


def sound(source: Source, /, **options: object) -> Sound:
    """The pen's path for an oscilloscope, or as a melody, to save as a WAV.

    Besides the options of `draw`, it takes `voice`, `note`, `seconds` and `sample_rate`.
    """
    settings = _pop_settings(options, SoundOptions())
    return make_sound(design_of(source, options, settings), settings)


def find(**options: object) -> list[Match]:
    """Gears that give a number of points, or an order of symmetry.

    The options are those of the command line that say what to look for:

        find(points=7, kit="spirograph")
        find(nested=True, symmetry=5, max_laps=20)
    """
    query = FindOptions().replace(**options)
    return search(query)[: query.count]


def tune(source: Source, /, **options: object) -> Tuning:
    """Where to clamp the weights of a rig, so that it swings in a ratio.

    tune("rig", preset="sims", ratio="3:2")
    """
    return tuning_for(_machine_design(source, options))


def explore(source: Source, /, **options: object) -> list[Candidate]:
    """Random designs of a kind given by name, or variations of any other source. The best first.

    Options of `draw` hold a value fixed. Its own are those of the command line:

        explore("harmonograph", count=6, seed=1, max_time="10min")

    It runs in this process unless `workers` is given. A script that gives it must keep its own
    work under `if __name__ == "__main__"`.
    """
    settings = _pop_settings(options, ExploreOptions(workers=1))
    varies = not (isinstance(source, str) and find_kind(source))
    job = explore_job(draft_of(source, options, settings).require_machine(), varies, settings)
    return [as_candidate(entry) for entry in choose_designs(job)]


def symmetry(source: object, /, tolerance: float | str | None = None) -> Symmetry:
    """Measure the symmetry of a drawing by turning and reflecting it.

    `source` is any program's SVG file, a picture's file or a Pillow image, a Drawing or anything
    else with a design, a shapely geometry, or a list of lines. Lines are arrays of complex numbers
    or of (x, y) rows, and like a geometry are taken as mm with y down. `tolerance` is a length or
    a percentage of the width: by default 0.1%, or in a picture 0.6%.
    """
    allowed = read_tolerance(tolerance)
    return symmetry_of_any(drawing_in(source), allowed)


def identify(source: object, /, **options: object) -> Identification:
    """Which gears drew a drawing: a spiro, or a wheel within a wheel.

    `source` is as for `symmetry`. The options are `kit`, `width`, `tolerance`, and any teeth that
    you know, as `ring`, `wheel` or `train`.

        if found := identify("photo.jpg", kit="spirograph"):
            draw(found.design).save("mine.svg")
    """
    settings = IdentifyOptions().replace(**options)
    return identify_gears(drawing_in(source), settings)


def trace(source: object, /, **options: object) -> Trace:
    """A chain of rotors for each closed outline of a drawing.

    `source` is as for `symmetry`. The options are `arms` or `tolerance`, `symmetry` and `width`.
    """
    settings = TraceOptions().replace(**options)
    return trace_outlines(drawing_in(source), settings)


def load(path: str | os.PathLike[str]) -> Design:
    """Read a design file, or the design inside an SVG that gearart wrote, edited or not."""
    return design_of(gallery.path_of(path) or Path(path), {"use": "design"})


def _machine_design(
    source: Source, options: dict[str, object], settings: Model | None = None
) -> Design:
    return draft_of(source, options, settings).require_machine().build()


def _pop_settings(options: dict[str, object], defaults: _Settings) -> _Settings:
    """Remove a verb's own options from `options`, and return them as its settings."""
    names = [name for p in defaults.params.values() for name in (p.name, p.alias)]
    own = {name: options.pop(name) for name in names if name in options}
    return defaults.replace(**own)
