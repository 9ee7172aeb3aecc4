"""A table, shown beside its drawing."""

from gearart.kinds.scenes import SceneFunction
from gearart.kinds.simulated.scene import CORNERS, PEN_LENGTH, Mark, inset_scene
from gearart.mechanics.physics.algebra import symbols
from gearart.mechanics.physics.frames import Vector, Z
from .dynamics import board_frame
from .machine import Table


def scene(machine: Table, index: int) -> SceneFunction:
    assert machine.board and machine.pen_at
    places = symbols(len(machine.free_axes))
    frame = board_frame(dict(zip(machine.free_axes, places, strict=True)), {})

    def on_board(x: float, y: float) -> Vector:
        return frame.point((x / 1000, y / 1000, 0.0))

    width, depth = machine.board
    marks: list[Mark] = [("sheet", [on_board(x * width / 2, y * depth / 2) for x, y in CORNERS])]
    if not machine.supports:  # then only its place at rest shows that it moves
        marks.insert(0, ("guide", [(x * width / 2000, y * depth / 2000, 0.0) for x, y in CORNERS]))
    for support in machine.supports or ():
        foot = on_board(support.x, support.y)
        marks += [("thread", [support.anchor, foot]), ("pin", [support.anchor])]
    marks += (("bob", [on_board(weight.x, weight.y)]) for weight in machine.weights or ())
    x, y = (side / 1000 for side in machine.pen_at)
    pen = (x, y, frame.point((*frame.under(x, y), 0.0))[Z])
    marks += [("frame", [(x, y, pen[Z] + PEN_LENGTH), pen]), ("nib", [pen])]
    return inset_scene(machine, places, marks)
