"""The simulated kinds. A chain swings on the paper; a rig or a table is shown beside it."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from gearart.geometry.curve import Reals
from gearart.kinds.chain.machine import Chain
from gearart.kinds.rig import dynamics
from gearart.kinds.rig.machine import Rig
from gearart.kinds.rig.pendulums import RigPart
from gearart.kinds.scenes import CIRCLE, Prop, Scene, Staging, Wires, dots, oblique, staying, wire
from gearart.kinds.simulated.base import Simulated
from gearart.kinds.table.dynamics import board_frame
from gearart.kinds.table.machine import Table
from gearart.mechanics.physics.algebra import Term, compiled, symbols
from gearart.mechanics.physics.frames import Frame, Vector, Z
from gearart.mechanics.physics.track import Track

_PEN = 0.12  # meters of it that show
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))

_Mark = tuple[str, Sequence[Vector]]
"""A look, and the points of a line in the room, as formulas of the machine's coordinates."""


def chain(machine: Chain, index: int) -> Staging:
    track = _track(machine)
    lengths = np.array([link.length for link in machine.links or ()])

    def scene(times: Reals) -> Scene:
        bobs = np.cumsum(-1j * lengths[:, None] * np.exp(1j * track.places(times)), axis=0)
        hook = staying(0, times)
        return Scene([wire("bar", hook, *bobs), dots("pin", hook), dots("bob", *bobs)])

    return scene


def rig(machine: Rig, index: int) -> Staging:
    pendulums = machine.pendulums or ()
    bare, frames = dynamics.hung(pendulums)
    pairs = list(zip(pendulums, frames, strict=True))
    loads = [(p.carries, dynamics.load_on(p, frame)) for p, frame in pairs]
    x, y = dynamics.pen_place(pendulums, frames, bare)[0]
    height = min(loads, key=lambda load: ("paper", "pen", "nothing").index(load[0]))[1][Z]
    pen, top = (x, y, height), (x, y, height + _PEN)

    marks: list[_Mark] = []
    for number, (pendulum, frame) in enumerate(pairs, 1):
        ends = [0.0, pendulum.load_at, *(end for part in pendulum.parts for end in part.ends)]
        ends += (lower.hook_at(pendulums) for lower in pendulums if lower.hangs_from == number)
        marks.append(
            ("bar", [frame.point((0.0, 0.0, -at / 1000)) for at in (min(ends), max(ends))])
        )
        marks.append(("pin", [frame.origin]))
        marks += (mark for part in pendulum.parts for mark in _weight(part, frame))
    marks += (("frame", [end, top]) for carries, end in loads if carries == "pen")
    marks += [("frame", [top, pen]), ("nib", [pen])]
    return _beside(machine, bare.places, marks)


def _weight(part: RigPart, frame: Frame) -> Iterator[_Mark]:
    depth = -part.at / 1000
    if part.shape == "disc":
        flat = [(z.real, z.imag) for z in (CIRCLE[::3] * (part.radius or 0) / 1000).tolist()]
    elif part.shape == "plate":
        flat = [(x * (part.width or 0) / 2000, y * (part.length or 0) / 2000) for x, y in _CORNERS]
    else:
        yield from [("bob", [frame.point((0.0, 0.0, depth))])] * (part.shape == "point")
        return
    points = [frame.point((x, 0.0, depth + y) if part.upright else (x, y, depth)) for x, y in flat]
    yield "sheet" if part.shape == "plate" else "weight", points


def table(machine: Table, index: int) -> Staging:
    assert machine.board and machine.pen_at
    places = symbols(len(machine.free_axes))
    frame = board_frame(dict(zip(machine.free_axes, places, strict=True)), {})

    def on_board(x: float, y: float) -> Vector:
        return frame.point((x / 1000, y / 1000, 0.0))

    width, depth = machine.board
    marks: list[_Mark] = [("sheet", [on_board(x * width / 2, y * depth / 2) for x, y in _CORNERS])]
    if not machine.supports:  # then only its place at rest shows that it moves
        marks.insert(0, ("guide", [(x * width / 2000, y * depth / 2000, 0.0) for x, y in _CORNERS]))
    for support in machine.supports or ():
        marks += [("thread", [support.anchor, on_board(support.x, support.y)])]
        marks += [("pin", [support.anchor])]
    marks += (("bob", [on_board(weight.x, weight.y)]) for weight in machine.weights or ())
    x, y = (side / 1000 for side in machine.pen_at)
    pen = (x, y, frame.point((*frame.under(x, y), 0.0))[Z])
    marks += [("frame", [(x, y, pen[Z] + _PEN), pen]), ("nib", [pen])]
    return _beside(machine, places, marks)


def _track(machine: Simulated) -> Track:
    return machine.track(machine.duration)


def _beside(machine: Simulated, places: Sequence[Term], marks: Sequence[_Mark]) -> Staging:
    track = _track(machine)
    formulas: list[tuple[str, Callable[..., list[Reals]]]] = [
        (look, compiled(places, [side for point in points for side in point], on_arrays=True))
        for look, points in marks
    ]

    def scene(times: Reals) -> Scene:
        coordinates = track.places(times)
        inset: list[Prop] = []
        for look, formula in formulas:
            sides = np.array(np.broadcast_arrays(times, *formula(*coordinates))[1:])
            inset.append(Wires(look, oblique(sides[::3], sides[1::3], sides[2::3]).T[:, None]))
        return Scene([], inset)

    return scene
