"""Points as text, fast enough for millions."""

from collections.abc import Iterator

import numpy as np

from gearart.geometry.curve import Points


def as_text(points: Points, template: str) -> str:
    """`template`, a %-format of x and y, filled in for each point."""
    numbers = np.ascontiguousarray(points).view(np.float64)
    return (template * len(points)) % tuple(numbers.tolist())


def pieces(line: Points, most: int) -> Iterator[Points]:
    """`line` in runs of at most `most` points, each starting where the last ended."""
    return (line[start : start + most] for start in range(0, len(line) - 1, most - 1))


def after_start(line: Points) -> tuple[Points, bool]:
    """The points to draw to, and whether the format's own command then closes the line."""
    closed = len(line) > 2 and line[0] == line[-1]
    return line[1 : -1 if closed else None], closed
