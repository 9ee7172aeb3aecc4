"""Medal ruling: lines that ride over a height picture, seen from the foot of the page."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError
from .curve import Curve, Points, Reals, TimedLine, distances_along, drawn_only
from .extent import Extent, rough_extent
from .families import Member, Numbers, together
from .fields import Field, box_of, covering, tracks
from .moves import check_corners, distorted

_PIXELS_PER_TURN = 8
_SHADOW_ROWS = 1200, 2400  # the fewest and the most, along the figure's longer side
_BISECTIONS = 10
_SHORTEST = 2  # of a stroke that shows between two crests, in steps of the search

_Test = Callable[[Points], NDArray[np.bool_]]


def relief(
    curves: Sequence[Curve], brightness: NDArray[np.float32], height: float, hides: bool
) -> Iterator[Curve]:
    """A curve that is hidden all along is left out."""
    box = box_of(curves)
    field, lines = covering(box, brightness), defaultdict[Curve, list[TimedLine]](list)
    for curve, line in tracks(curves, box):
        lines[curve].append(line)
    shadows = _shadows(field, box, height) if hides else None
    if shadows:
        length = sum(distances_along(line.points)[-1] for own in lines.values() for line in own)
        check_corners(length / shadows[1] / 4, "hide nothing, or give a shorter figure")

    lift, paths, count = _lift(field, height), [curve.path for curve in curves], 0
    along = together(paths)

    def family(times: Reals, numbers: Numbers) -> Points:
        if isinstance(numbers, int):
            return lift(paths[numbers](times), times)
        return lift(along(times, numbers), times)

    for number, curve in enumerate(curves):
        speeds = (np.abs(np.diff(z)) / np.diff(t).clip(1e-300) for z, t in lines[curve])
        fastest = max((float(own.max(initial=0)) for own in speeds), default=0)
        turns = fastest * (curve.span[1] - curve.span[0]) / (_PIXELS_PER_TURN * field.pixel)
        lifted = replace(distorted(curve, lift, turns), path=Member(family, number))
        if shadows:
            down = np.concatenate([_shown(curve, line, *shadows) for line in lines[curve]])
            if not len(down):
                continue
            lifted = lifted if np.array_equal(down, [curve.span]) else drawn_only(lifted, down)
        count += 1
        yield lifted
    if not count:
        raise GearartError("every line lies behind a crest; give a smaller height, or hide nothing")


def rough_relief(
    curves: Sequence[Curve], brightness: NDArray[np.float32], height: float
) -> Iterator[Curve]:
    """Curves of about the right extent, which are too coarse to flatten."""
    lift = _lift(covering(rough_extent(curves), brightness), height)
    return (distorted(curve, lift, 1) for curve in curves)


def _lift(field: Field, height: float) -> Callable[[Points, Reals], Points]:
    return lambda z, shares: z + 1j * height * field.at(z)


def _shadows(field: Field, box: Extent, height: float) -> tuple[_Test, float] | None:
    """Whether the relief lower on the page rises past a point, and the step to search by."""
    step = max(box.size) / float(np.clip(2 * max(box.size) / field.pixel, *_SHADOW_ROWS))
    columns, rows = (np.arange(3 + int(side / step)) for side in box.size)
    x, y = step * (columns - columns.mean()), step * (rows.mean() - rows)
    slabs = (own[:, None] for own in np.array_split(y, 1 + len(y) // 32))
    tops = np.vstack(
        [own + height * field.at(field.center + x + 1j * own) for own in slabs], dtype=np.float32
    )
    skyline = np.maximum.accumulate(tops[::-1])[::-1]
    if (skyline == tops).all():
        return None
    in_shadow, horizon = (Field(own, field.center, step) for own in (skyline - tops, skyline))

    def is_hidden(z: Points) -> NDArray[np.bool_]:
        # Between the grid's points, either test alone would hide a little too much.
        hidden = in_shadow.at(z, 1) > 0
        near = z[hidden]
        own = (near - field.center).imag + height * field.at(near)
        hidden[hidden] = own < horizon.at(near, 1) - 1e-3 * step
        return hidden

    return is_hidden, step


def _shown(curve: Curve, line: TimedLine, is_hidden: _Test, step: float) -> Reals:
    """Rows of the first and last moment of each stretch of `line` that is in sight."""
    along = distances_along(line.points)
    times = np.interp(np.linspace(0, along[-1], 2 + int(along[-1] / step)), along, line.times)
    times[[0, -1]] = line.times[[0, -1]]
    hidden = is_hidden(curve.path(times))
    changes = np.flatnonzero(hidden[1:] != hidden[:-1])
    low, high = times[changes], times[changes + 1]
    for _ in range(_BISECTIONS if len(changes) else 0):
        middle = (low + high) / 2
        is_early = is_hidden(curve.path(middle)) == hidden[changes]
        low, high = np.where(is_early, middle, low), np.where(is_early, high, middle)
    edges = np.concatenate([times[:1], low, times[-1:]])
    counts = np.diff([-1, *changes, len(times) - 1])
    is_kept = ~hidden[np.append(0, changes + 1)] & ((counts > _SHORTEST) | (not len(changes)))
    return np.column_stack([edges[:-1][is_kept], edges[1:][is_kept]])
