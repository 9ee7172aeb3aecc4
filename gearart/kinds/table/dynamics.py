"""A table as a mechanism. The board turns by yaw about z, then pitch about y, then roll about x."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from gearart.errors import GearartError
from gearart.geometry.curve import Reals
from gearart.kinds.simulated.base import drag_rate
from gearart.mechanics.physics.algebra import Num, Term, at_least, dot, positive, rates, sqrt
from gearart.mechanics.physics.frames import GRAVITY, STEEPEST, Frame, X, Y, Z
from gearart.mechanics.physics.mechanism import Drive, Guard, Mechanism
from .fittings import AXES, Force, Support, Turn

if TYPE_CHECKING:
    from .machine import Table

_HANGING = ("z", "roll", "pitch")


def board_frame(places: Mapping[str, Num], speeds: Mapping[str, Num]) -> Frame:
    """The board's frame, from the coordinates of its free axes, by name."""
    frame = Frame([places.get(name, 0.0) for name in AXES[:3]])
    for axis in (Z, Y, X):
        frame = frame.hinged(axis, *(of.get(AXES[3 + axis], 0.0) for of in (places, speeds)))
    return frame


def mechanism(table: "Table") -> Mechanism:
    free, body = table.free_axes, table.body
    places, speeds = ({name: Term() for name in free} for _ in range(2))
    moving: dict[Term, Num] = dict(zip(places.values(), speeds.values(), strict=True))
    frame = board_frame(places, speeds)
    kinetic = frame.kinetic(body, moving)
    potential, drag = frame.potential(body), kinetic * drag_rate(table.half_life)
    for name, own in free.items():
        potential += places[name] * places[name] * ((own.stiffness or 0) / 2)
        drag += speeds[name] * speeds[name] * ((own.damping or 0) / 2)
    tensions, unborne = _tensions(table)
    potential -= dot((places.get(name, 0.0) for name in AXES), unborne.tolist())
    for support, tension in zip(table.supports or (), tensions.tolist(), strict=True):
        assert support.stiffness
        span = [a - b for a, b in zip(support.anchor, _point(frame, support), strict=True)]
        rest_length = math.hypot(*support.to_anchor) - tension / support.stiffness
        stretch = sqrt(dot(span, span)) - rest_length
        (rate,) = rates([stretch], moving)
        if support.type == "cord":
            stretch, rate = at_least(stretch, 0.0), rate * positive(stretch)
        potential += stretch * stretch * (support.stiffness / 2)
        drag += rate * rate * ((support.damping or 0) / 2)

    x, y = (side / 1000 for side in table.pen_at or ())
    pen = frame.under(x, y)
    sizes = [math.radians(1) if isinstance(own, Turn) else 0.001 for own in free.values()]
    start = [vars(own)[name] or 0 for name in ("start", "speed") for own in free.values()]
    found = Mechanism(
        [*places.values()],
        [*speeds.values()],
        kinetic,
        potential,
        drag,
        pens=[(pen[0] - x, pen[1] - y)],
        start=[value * size * table.strength for value, size in zip(start, sizes * 2, strict=True)],
        loose=[n for n, name in enumerate(free) if name in _HANGING and free[name].start is None],
        friction=table.friction or 0,
        drives=[_drive(force, frame) for force in table.forces or ()],
        guards=[Guard(frame.levelness, _tipped)],
    )
    squares, shapes = found.small_swings.modes
    if squares[0] <= max(0, 1e-12 * squares[-1]):
        name = [*free][(shapes[:, 0] ** 2 * np.diag(found.small_swings.mass)).argmax()]
        remedy = "lock it, give it a stiffness, or add or move supports"
        raise GearartError(f"is free, but nothing brings it back to rest; {remedy}", name)
    return found


def _point(frame: Frame, fitting: Support | Force) -> Sequence[Num]:
    return frame.point((fitting.x / 1000, fitting.y / 1000, 0.0))


def _drive(force: Force, frame: Frame) -> Drive:
    reach = _point(frame, force)[AXES.index(force.along)] * force.amplitude
    return Drive(2 * math.pi * force.frequency, math.radians(force.phase), reach)


def _tipped(time: float) -> GearartError:
    problem = f"tilts by over {STEEPEST} degrees after {time:.3g} s"
    remedy = "give a gentler start or force, or lock roll and pitch"
    return GearartError(f"{problem}; {remedy}", "table")


def _tensions(table: "Table") -> tuple[Reals, Reals]:
    """What each support bears at rest, and what is left for locks and ideal springs to bear.

    Where several ways would hold the board level, it is the one that stores the least energy.
    """
    free, body, supports = table.free_axes, table.body, table.supports or ()
    weight = np.array([0, 0, GRAVITY])
    load = np.append(body.mass * weight, np.cross(body.moment, weight))
    pulls = np.zeros((6, len(supports)))
    for column, support in zip(pulls.T, supports, strict=True):
        way = np.array(support.to_anchor) / math.hypot(*support.to_anchor)
        column[:] = *way, *np.cross([support.x / 1000, support.y / 1000, 0], way)
    must = np.array([name in free and not free[name].stiffness for name in AXES])
    rows, shares = np.where(must, 1e6, 1), np.sqrt([s.stiffness or 0 for s in supports])
    tensions = shares * np.linalg.lstsq(rows[:, None] * pulls * shares, rows * load, rcond=1e-12)[0]
    unborne, slight = load - pulls @ tensions, 1e-7 * load[Z]

    if (worst := np.abs(unborne * must)).max() > slight:
        problem = "is free, but the supports cannot hold the board level and still that way"
        remedy = "lock it, give it a stiffness, or add or move supports"
        raise GearartError(f"{problem}; {remedy}", AXES[worst.argmax()])
    for number, (support, tension) in enumerate(zip(supports, tensions, strict=True), 1):
        assert support.stiffness
        if support.type == "cord" and tension < slight:
            remedy = "move it or the weights so that it bears a share, or remove it"
            raise GearartError(f"would hang slack; {remedy}", f"supports.{number}")
        if (least := tension / math.hypot(*support.to_anchor)) > support.stiffness:
            raise GearartError(
                f"{support.stiffness:g} N/m would stretch by more than its whole length to bear "
                f"{tension:.3g} N; give over {least:.4g} N/m, or a greater height",
                f"supports.{number}.stiffness",
            )
    return tensions, unborne
