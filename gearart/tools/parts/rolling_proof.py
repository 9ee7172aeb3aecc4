"""Rolling two cut outlines against each other, and shortening their teeth until they run."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import shapely

from gearart.errors import GearartError, OnProgress, no_progress
from gearart.geometry.curve import Reals
from gearart.geometry.regions import edge
from gearart.mechanics.gears.interference import ADDENDUM, PRESSURE_ANGLE, involute, largest_wheel
from gearart.mechanics.gears.teeth import Teeth
from gearart.mechanics.shapes.pitch import Rolling

STEPS, STEPS_PER_TOOTH = 64, 16  # whichever gives more
SHORTEST = 0.3  # addendum, in modules
_SLIP = 0.03  # modules past the backlash, by which a flank must have been met
_SHORTENING = 0.05
_BATCH = 32
_ANGLES = np.linspace(0, 1.4, 20_000)
_INVOLUTES = np.tan(_ANGLES) - _ANGLES

Outcome = Literal["runs", "collides", "slips"]


def rolled(
    fixed: Teeth, wheel: Teeth, starts: Sequence[int] = (0,), progress: OnProgress = no_progress
) -> Outcome:
    """Roll the wheel, from each of `starts` on the ring, until the same teeth meet again.

    At each step it must be clear when turned to either end of its backlash, and when pressed
    home as a pen presses it. Turned a little further either way, it must meet a flank.
    """
    shape, cut = fixed.held().as_cut, wheel.as_cut
    if not shape or not cut:
        return "collides"
    outline, module = edge(cut), fixed.module
    shapely.prepare(shape)

    def are_clear(rolling: Rolling, teeth: Reals, play: float, pressed: bool = False) -> np.ndarray:
        center, turn, _ = rolling.pose(teeth, play / (math.pi * module))
        if pressed:
            towards = -1j * rolling.way * rolling.traces(teeth)[0].tangents
            center = center + towards * _pressed_home(rolling, teeth, wheel.backlash / module)
        points = module * center[:, None] + turn[:, None] * outline
        lines = shapely.linestrings(points.view(np.float64).reshape(len(teeth), -1, 2))
        if fixed.internal:
            return np.asarray(shapely.contains_properly(shape, lines))
        return ~np.asarray(shapely.intersects(shape, lines))

    free = wheel.backlash / 2
    held, slips = free + _SLIP * module, False
    steps = list(_steps(fixed, wheel, starts))
    for done, step in enumerate(steps, 1):
        trials = (0, True), (free, False), (-free, False)
        if not all(are_clear(*step, play, pressed).all() for play, pressed in trials):
            return "collides"
        slips = slips or any(are_clear(*step, play).any() for play in (held, -held))
        progress(done / len(steps))
    return "slips" if slips else "runs"


def meetings(fixed: Teeth, wheel: Teeth) -> int:
    """How many teeth pass before the same ones meet again. Round gears repeat after one."""
    return math.lcm(fixed.teeth // fixed.turns, wheel.teeth // wheel.turns)


def unlike_starts(fixed: Teeth, wheel: Teeth, starts: Iterable[int]) -> tuple[int, ...]:
    """Teeth of the ring to start from, less those that bring the same teeth together."""
    alike = math.gcd(fixed.teeth // fixed.turns, wheel.teeth // wheel.turns)
    return tuple(sorted({start % alike for start in starts}))


def _steps(fixed: Teeth, wheel: Teeth, starts: Sequence[int]) -> Iterator[tuple[Rolling, Reals]]:
    """In batches that each span the whole run, so that a failure shows early."""
    teeth = meetings(fixed, wheel)
    count = max(STEPS, STEPS_PER_TOOTH * teeth)
    moments, batches = teeth * np.arange(count) / count, max(8, count // _BATCH) | 1
    for batch in range(batches):
        for start in starts:
            yield Rolling(fixed.line, wheel.line, fixed.internal, start), moments[batch::batches]


def _pressed_home(rolling: Rolling, teeth: Reals, backlash: float) -> Reals:
    """How far, in modules, the wheel moves before no backlash is left. No axle holds a toy's.

    Exact for round gears. Others are taken as round, with their curvatures near the contact.
    """
    near = teeth + np.array([[-1], [0], [1]])
    ring, wheel = rolling.traces(near)
    # One over the distance between the centers of curvature, which for a rack has no end.
    nearness = rolling.way * ring.bends * wheel.bends / np.maximum(rolling.parting(near), 1e-6)
    nearness = np.where(np.abs(nearness) < 1e-4, 1e-4, nearness).max(axis=0)
    closed = involute(PRESSURE_ANGLE) + nearness * backlash / 2
    working = np.interp(closed, _INVOLUTES, _ANGLES)
    return np.asarray((math.cos(PRESSURE_ANGLE) / np.cos(working) - 1) / nearness)


def _addenda() -> Iterator[list[tuple[float, float]]]:
    """Ways to shorten the fixed gear and the wheel: both alike, or else only one of them."""
    count = round((ADDENDUM - SHORTEST) / _SHORTENING)
    lengths = [round(ADDENDUM - n * _SHORTENING, 2) for n in range(count + 1)]
    yield [(length, length) for length in lengths]
    yield [(length, ADDENDUM) for length in lengths[1:]]
    yield [(ADDENDUM, length) for length in lengths[1:]]


def running_pair(
    fixed: Teeth,
    wheel: Teeth,
    field: str = "wheel",
    starts: Sequence[int] = (0,),
    progress: OnProgress = no_progress,
) -> tuple[Teeth, Teeth]:
    """The pair with the longest teeth that are proved to run. `field` names their teeth."""
    outcomes = set()
    for lengths in _addenda():
        for on_fixed, on_wheel in lengths:
            pair = replace(fixed, addendum=on_fixed), replace(wheel, addendum=on_wheel)
            outcomes.add(outcome := rolled(*pair, starts, progress))
            if outcome == "runs":
                return pair
            if outcome == "slips":  # and shorter teeth would slip more
                break
    why = (
        "once their teeth are short enough to clear, they lose mesh"
        if "slips" in outcomes
        else f"their teeth collide even with their tips shortened to {SHORTEST:.0%}"
    )
    if (loss := wheel.backlash + wheel.kerf) > 0.5 * wheel.module:
        raise GearartError(
            f"backlash and kerf take {loss:.3g} mm from teeth of module {wheel.module:g} mm, and "
            "leave none that run; give less of them, or a larger --module",
            "kerf" if wheel.kerf > wheel.backlash else "backlash",
        )
    remedy = "multiply the teeth of both by one number, which draws the same curve"
    if fixed.name or wheel.name:
        remedy += ", or give them gentler shapes"
    elif fixed.internal and 12 <= (largest := largest_wheel(fixed.teeth)) < wheel.teeth:
        remedy += f", or give the wheel {largest} or fewer"
    raise GearartError(
        f"a wheel of {wheel.teeth} teeth cannot run {'in' if fixed.internal else 'around'} a ring "
        f"of {fixed.teeth}: {why}; {remedy}",
        field,
    )
