"""A rig's pendulums as a mechanism. The room's z is up, and its origin is level with the pivots."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gearart.errors import GearartError
from gearart.geometry.curve import turned
from gearart.kinds.simulated.base import drag_rate
from gearart.mechanics.physics.algebra import Num, Term, at_least, dot, sqrt, symbols
from gearart.mechanics.physics.frames import STEEPEST, Frame, X, Y, Z
from gearart.mechanics.physics.mechanism import Guard, Impulse, Mechanism
from .pendulums import Kick, RigPendulum

_LEAST_BEND = math.radians(2)  # between the pen's arms; at none, they jam or part

Pendulums = Sequence[RigPendulum]


def bare_rig(pendulums: Pendulums) -> tuple[Mechanism, list[Frame]]:
    """The pendulums alone, with no pen, and the frame of each. They may be top-heavy."""
    count = sum(len(pendulum.axes) for pendulum in pendulums)
    places, speeds = symbols(count), symbols(count)
    moving: dict[Term, Num] = dict(zip(places, speeds, strict=True))
    axes = iter(moving.items())
    frames: list[Frame] = []
    guards = []
    for number, pendulum in enumerate(pendulums, 1):
        angle, speed = next(axes)
        frames.append(_pivot(pendulum, pendulums, frames).hinged(Y, -angle, -speed))
        if pendulum.pivot == "gimbal":
            angle, speed = next(axes)
            frames[-1] = frames[-1].hinged(X, angle, speed)
            margin = math.radians(STEEPEST) ** 2 - angle * angle
            guards.append(_too_steep(margin, number, "swings across its gimbal"))
    bodies = [(frame, pendulum.inertia) for frame, pendulum in zip(frames, pendulums, strict=True)]
    kinetics = [frame.kinetic(body, moving) for frame, body in bodies]
    start = [vars(p)[names[i]] or 0 for i in (0, 1) for p in pendulums for names in p.axes]
    mechanism = Mechanism(
        places,
        speeds,
        sum(kinetics),
        sum(frame.potential(body) for frame, body in bodies),
        drag=dot(kinetics, (drag_rate(pendulum.half_life) for pendulum in pendulums)),
        pens=(),
        start=[*map(math.radians, start)],
        guards=guards,
    )
    return mechanism, frames


def mechanism(
    pendulums: Pendulums, kicks: Sequence[Kick], friction: float | None, strength: float
) -> Mechanism:
    bare, frames = bare_rig(pendulums)
    check_balance(pendulums, bare)
    pen, guards = pen_place(pendulums, frames, bare)
    for number, (pendulum, frame) in enumerate(zip(pendulums, frames, strict=True), 1):
        if pendulum.carries == "paper":
            paper = frame._replace(origin=load_point(pendulum, frame)).facing(-pendulum.direction)
            pen = paper.under(*pen)
            guards.append(_too_steep(paper.levelness, number, "tilts the paper"))
    x, y = bare.at_rest(pen).tolist()
    return replace(
        bare,
        pens=[(pen[0] - x, pen[1] - y)],
        start=[value * strength for value in bare.start],
        friction=friction or 0,
        impulses=[*_impulses(kicks, pendulums, frames, strength)],
        guards=[*bare.guards, *guards],
    )


def _pivot(pendulum: RigPendulum, pendulums: Pendulums, frames: list[Frame]) -> Frame:
    """A hinge turns with the pendulum that it is on. A gimbal there is a hook, and does not."""
    if pendulum.hangs_from is None:
        behind = -(pendulum.arm or 0) * turned(pendulum.direction)
        x = behind.real if pendulum.pivot_x is None else pendulum.pivot_x
        y = behind.imag if pendulum.pivot_y is None else pendulum.pivot_y
        return Frame((x / 1000, y / 1000, 0.0)).facing(pendulum.direction)
    above, frame = pendulums[pendulum.hangs_from - 1], frames[pendulum.hangs_from - 1]
    hook = frame.point((0.0, 0.0, -pendulum.hook_at(pendulums) / 1000))
    if pendulum.pivot == "gimbal":
        return Frame(hook).facing(pendulum.direction)
    return frame._replace(origin=hook).facing(pendulum.direction - above.direction)


def load_point(pendulum: RigPendulum, frame: Frame) -> Sequence[Num]:
    return frame.point((0.0, 0.0, -pendulum.load_at / 1000))


def pen_place(
    pendulums: Pendulums, frames: list[Frame], bare: Mechanism
) -> tuple[tuple[Num, Num], list[Guard]]:
    """The pen's place in the room, seen from above, and a guard on its arms."""
    holders = [n for n, pendulum in enumerate(pendulums) if pendulum.carries == "pen"]
    ends = [load_point(pendulums[n], frames[n]) for n in holders]
    if not holders:
        return (0.0, 0.0), []
    if len(holders) == 1:
        holder = pendulums[holders[0]]
        arm = (holder.arm or 0) / 1000 * turned(holder.direction)
        return (ends[0][X] + arm.real, ends[0][Y] + arm.imag), []

    a, b = ((pendulums[n].arm or 0) / 1000 for n in holders)
    x, y = ends[1][X] - ends[0][X], ends[1][Y] - ends[0][Y]
    square = at_least(x * x + y * y, 1e-18)
    bend = (a * a + b * b - square) / (2 * a * b)  # the cosine of the angle at the pen
    along = (a * a - b * b) / 2 / square + 0.5
    aside = sqrt(at_least(1 - bend * bend, 1e-12)) * (a * b) / square
    margin = math.cos(_LEAST_BEND) ** 2 - bend * bend

    field = f"pendulums.{holders[0] + 1}.arm"
    arms = f"{a * 1000:g} mm and pendulum {holders[1] + 1}'s {b * 1000:g} mm"
    room, apart, side = bare.at_rest([margin, sqrt(square), y * ends[0][X] - x * ends[0][Y]])
    if room <= 0:
        raise GearartError(
            f"{arms} cannot meet at an angle, as they start {round(apart * 1000, 1):g} mm apart; "
            "change the arms, or the pendulums' direction, pivot_x or pivot_y",
            field,
        )

    def parted(time: float) -> GearartError:
        problem = f"{arms} cannot meet at an angle {_when(time)}"
        return GearartError(f"{problem}; give longer arms, or smaller swings", field)

    aside *= 1 if side >= 0 else -1  # of the two crossings, the one nearer the room's center
    pen = ends[0][X] + along * x - aside * y, ends[0][Y] + along * y + aside * x
    return pen, [Guard(margin, parted)]


def _impulses(
    kicks: Sequence[Kick], pendulums: Pendulums, frames: list[Frame], strength: float
) -> Iterator[Impulse]:
    for kick in kicks:
        pendulum, frame = pendulums[kick.pendulum - 1], frames[kick.pendulum - 1]
        at = pendulum.foot if kick.at is None else kick.at
        way = Frame().facing(pendulum.direction if kick.direction is None else kick.direction)
        reach = dot(way.axes[X], frame.point((0.0, 0.0, -at / 1000)))
        yield Impulse(kick.time, reach * (kick.impulse * strength))


def _when(time: float) -> str:
    return f"after {time:.3g} s" if time else "at the start"


def _too_steep(margin: Num, number: int, does: str) -> Guard:
    def error(time: float) -> GearartError:
        problem = f"{does} by over {STEEPEST} degrees {_when(time)}"
        remedy = "give a smaller angle, speed or kick"
        return GearartError(f"{problem}; {remedy}", f"pendulums.{number}")

    return Guard(margin, error)


def check_balance(pendulums: Pendulums, bare: Mechanism) -> None:
    """Refuse pendulums that would not swing about the upright."""
    masses = [pendulum.inertia.mass for pendulum in pendulums]
    moments = [-1000 * pendulum.inertia.moment[Z] for pendulum in pendulums]
    for index, pendulum in reversed(list(enumerate(pendulums))):
        depth = moments[index] / masses[index]
        if depth < 1e-6:
            where = f"{round(-depth, 2):g} mm above" if depth < -1e-6 else "at"
            problem = f"is top-heavy: its center of mass is {where} its pivot"
            remedy = "lower a weight or add one (at counts down from the pivot)"
            raise GearartError(f"{problem}; {remedy}", f"pendulums.{index + 1}")
        if pendulum.hangs_from:
            masses[pendulum.hangs_from - 1] += masses[index]
            moments[pendulum.hangs_from - 1] += masses[index] * pendulum.hook_at(pendulums)
    mass = bare.small_swings.mass
    if np.linalg.eigvalsh(mass / np.sqrt(np.outer(*[np.diag(mass)] * 2)))[0] < 1e-12:
        problem = "can fold where one hangs from another, with no mass to move"
        remedy = "give the upper one a rod or a weight below its pivot"
        raise GearartError(f"{problem}; {remedy}", "pendulums")
