"""A rig, shown beside its drawing."""

from collections.abc import Iterator

from gearart.kinds.scenes import CIRCLE, SceneFunction
from gearart.kinds.simulated.scene import CORNERS, PEN_LENGTH, Mark, inset_scene
from gearart.mechanics.physics.frames import Frame, Z
from . import dynamics
from .machine import Rig
from .pendulums import RigPart


def scene(machine: Rig, index: int) -> SceneFunction:
    pendulums = machine.pendulums or ()
    bare, frames = dynamics.bare_rig(pendulums)
    pairs = list(zip(pendulums, frames, strict=True))
    loads = [(p.carries, dynamics.load_point(p, frame)) for p, frame in pairs]
    x, y = dynamics.pen_place(pendulums, frames, bare)[0]
    height = min(loads, key=lambda load: ("paper", "pen", "nothing").index(load[0]))[1][Z]
    pen, top = (x, y, height), (x, y, height + PEN_LENGTH)

    marks: list[Mark] = []
    for number, (pendulum, frame) in enumerate(pairs, 1):
        ends = [0.0, pendulum.load_at, *(end for part in pendulum.parts for end in part.ends)]
        ends += (lower.hook_at(pendulums) for lower in pendulums if lower.hangs_from == number)
        bar = [frame.point((0.0, 0.0, -at / 1000)) for at in (min(ends), max(ends))]
        marks += [("bar", bar), ("pin", [frame.origin])]
        marks += (mark for part in pendulum.parts for mark in _weight(part, frame))
    marks += (("frame", [end, top]) for carries, end in loads if carries == "pen")
    marks += [("frame", [top, pen]), ("nib", [pen])]
    return inset_scene(machine, bare.places, marks)


def _weight(part: RigPart, frame: Frame) -> Iterator[Mark]:
    depth = -part.at / 1000
    if part.shape == "disc":
        flat = [(z.real, z.imag) for z in (CIRCLE[::3] * (part.radius or 0) / 1000).tolist()]
    elif part.shape == "plate":
        flat = [(x * (part.width or 0) / 2000, y * (part.length or 0) / 2000) for x, y in CORNERS]
    else:
        if part.shape == "point":
            yield "bob", [frame.point((0.0, 0.0, depth))]
        return
    points = [frame.point((x, 0.0, depth + y) if part.upright else (x, y, depth)) for x, y in flat]
    yield "sheet" if part.shape == "plate" else "weight", points
