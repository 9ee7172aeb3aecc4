"""Known linkages, about the center of their paper. Every dimension is an estimate.

Saved designs hold a preset's name and not its joints, so these figures must not change.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from gearart.geometry.curve import turned
from .joints import Joint

USUAL_SPEEDS = ("1", "1.02")
USUAL_TEETH = (150, 100, 74)
TURNTABLE = 120  # mm, its pitch radius


def pintograph(speeds: Sequence[Fraction | str], scissor: bool) -> dict[str, Joint]:
    """Two cranks side by side, each with an arm. The arms meet at the pen, or cross on the way."""
    if not scissor:
        return {
            "a": Joint(crank=(-105, -130), radius=38, speed=speeds[0]),
            "b": Joint(crank=(105, -130), radius=38, speed=speeds[1]),
            "pen": Joint(meet=("a", "b"), lengths=(170, 170)),
        }
    return {
        "a": Joint(crank=(-90, -270), radius=20, speed=speeds[0]),
        "b": Joint(crank=(90, -270), radius=20, speed=speeds[1]),
        "cross": Joint(meet=("a", "b"), lengths=(130, 130)),
        "c": Joint(along=("a", "cross"), distance=250),
        "d": Joint(along=("b", "cross"), distance=250),
        "pen": Joint(meet=("d", "c"), lengths=(120, 120)),
    }


def cycloid(teeth: Sequence[int]) -> dict[str, Joint]:
    """Gears mesh with a turntable of speed 1, in the manner of Joe Freedman's machine.

    A rod is pinned to the first gear, and slides through a pivot that stands still or is on the
    second. An arm at right angles to the rod holds the pen.
    """
    table, *gears = teeth
    layout = zip(gears, (25, 155), (42, 30), strict=False)
    pins = [_crank(table, gear, angle, most) for gear, angle, most in layout]
    pivot = pins[1] if pins[1:] else Joint(fixed=(-170, 80))
    start, end = (complex(*pin.crank or pin.fixed or ()) for pin in (pins[0], pivot))
    # The arm is set so that the pen swings about the same place, whatever the gears.
    arm = (50j - start) / (end - start) * abs(end - start)
    pen = Joint(slide=("crank", "pivot"), distance=round(arm.real), offset=round(arm.imag))
    return {"crank": pins[0], "pivot": pivot, "pen": pen}


@lru_cache(maxsize=64)  # a drawing asks for its joints many times
def _crank(table: int, gear: int, angle: float, most: float) -> Joint:
    radius = TURNTABLE * gear / table
    center = (TURNTABLE + radius) * turned(angle)
    return Joint(
        crank=(round(center.real, 3), round(center.imag, 3)),
        radius=round(min(most, 0.8 * radius), 1),
        speed=Fraction(-table, gear),
        phase=90,
    )
