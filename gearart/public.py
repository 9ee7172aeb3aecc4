"""The names that `gearart` offers. Each is a promise."""

from gearart.analysis.plot_time import Plotter
from gearart.analysis.report import PenReport, Report
from gearart.analysis.symmetry import Symmetry
from gearart.analysis.verdict import Finding, Verdict
from gearart.animation.animation import Animation
from gearart.api import (
    animate,
    check,
    draw,
    explore,
    find,
    identify,
    load,
    parts,
    report,
    sound,
    symmetry,
    trace,
    tune,
)
from gearart.cutting.parts import Parts
from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.design.pens import Pen
from gearart.drawing import Drawing
from gearart.errors import GearartError, GearartWarning
from gearart.exploring.selection import Candidate
from gearart.gears.kit import Kit
from gearart.geometry.curve import Curve
from gearart.identifying.answers import Answer
from gearart.identifying.identification import Identification
from gearart.machines.base import Machine
from gearart.machines.chain import Chain, Link
from gearart.machines.harmonograph import Harmonograph, Pendulum
from gearart.machines.linkage.joints import Joint
from gearart.machines.linkage.machine import Linkage
from gearart.machines.nested import Nested
from gearart.machines.rig.machine import Rig
from gearart.machines.rotors import Arm, Rotors
from gearart.machines.simulated import Physics
from gearart.machines.sphere.machine import Sphere
from gearart.machines.spiro import Spiro
from gearart.machines.table.machine import Table
from gearart.plot import Layer
from gearart.search.clamps import Clamp, Tuning
from gearart.search.gear_search import Match
from gearart.search.tracing import Trace
from gearart.sonify.sound import Sound

__all__ = [
    "Animation",
    "Answer",
    "Arm",
    "Candidate",
    "Chain",
    "Clamp",
    "Curve",
    "Design",
    "Drawing",
    "Figure",
    "Finding",
    "GearartError",
    "GearartWarning",
    "Harmonograph",
    "Identification",
    "Joint",
    "Kit",
    "Layer",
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
    "Rotors",
    "Sound",
    "Sphere",
    "Spiro",
    "Symmetry",
    "Table",
    "Trace",
    "Tuning",
    "Verdict",
    "animate",
    "check",
    "draw",
    "explore",
    "find",
    "identify",
    "load",
    "parts",
    "report",
    "sound",
    "symmetry",
    "trace",
    "tune",
]
