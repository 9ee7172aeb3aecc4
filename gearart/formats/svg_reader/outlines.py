"""SVG path data, gathered from many elements and flattened in one go."""

import cmath
import math
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gearart.errors import GearartError, show
from gearart.geometry.curve import Points, places_within, width_of
from .limits import check_points

NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
MEND = "mend it, or export the drawing again"
_NUMBERS = re.compile(NUMBER)
_COMMANDS = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_STRAY = re.compile(r"[^-+.,\d\sMLHVCSQTAZEmlhvcsqtaze]")
# An arc's two flags are single digits, and optimizers leave out the spaces after them.
_ARC = re.compile(
    r"[\s,]*".join(f"(?>({part}))" for part in [NUMBER] * 3 + ["[01]"] * 2 + [NUMBER] * 2)
)
_MISSING = re.compile(r"(?i)nan|inf|undefined|null")
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
_ARC_STEP = math.pi / 4  # a cubic follows this much of a circle to 5e-6 of its radius
_FLATNESS = 2e-6  # of the drawing's width
_FARTHEST = 1e9

Affine = tuple[complex, complex, complex]
"""Where the x and y units go, and the origin."""


class Outlines:
    """Strokes of straight and cubic pieces, each in the frame of its own element."""

    def __init__(self) -> None:
        self._xy = array("d")
        self._firsts: list[int] = []
        self._curve_ends: list[int] = []
        self._controls: list[complex] = []
        self._frames: list[Affine] = []
        self._frame_firsts: list[int] = []

    @property
    def stroke_count(self) -> int:
        return len(self._firsts)

    def add(self, data: str, frame: Affine) -> None:
        """Add the strokes of one `d` attribute."""
        if stray := _STRAY.search(data):
            raise _broken(data[max(0, stray.start() - 10) :], "is not path data")
        if data.lstrip()[:1] not in "Mm":
            raise _broken(data, "does not start with M")
        self._frames.append(frame)
        self._frame_firsts.append(len(self._xy) // 2)
        here = start = 0j
        handle, curve = 0j, ""  # the last curve's final control point, and its degree
        is_open = False
        for letter, text in _COMMANDS.findall(data):
            command = letter.upper()
            relative = letter != command
            if command == "Z":
                if is_open:
                    self._xy.extend((start.real, start.imag))
                here, curve, is_open = start, "", False
                continue
            values = _arguments(command, letter + text)
            if command == "M":
                here = start = complex(*values[:2]) + here * relative
                values, command, curve, is_open = values[2:], "L", "", False
            if values and not is_open:
                self._firsts.append(len(self._xy) // 2)
                self._xy.extend((here.real, here.imag))
                is_open = True
            if command == "L" and not relative and values:
                self._xy.extend(values)
                here, curve = complex(*values[-2:]), ""
                continue
            size = _COUNTS[command]
            for at in range(0, len(values), size):
                numbers, base = values[at : at + size], here * relative
                if command == "H":
                    points = [complex(numbers[0] + base.real, here.imag)]
                elif command == "V":
                    points = [complex(here.real, numbers[0] + base.imag)]
                else:
                    pairs = range(5 if command == "A" else 0, size, 2)
                    points = [base + complex(numbers[n], numbers[n + 1]) for n in pairs]
                last, curve = curve, "C" if command in "CS" else "Q" if command in "QT" else ""
                if command in "ST":
                    points.insert(0, 2 * here - handle if last == curve else here)
                end = points[-1]
                if curve == "C":
                    self._add_cubic(points[0], handle := points[1], end)
                elif curve == "Q":
                    handle = points[0]
                    self._add_cubic((here + 2 * handle) / 3, (end + 2 * handle) / 3, end)
                elif command == "A" and numbers[0] and numbers[1] and end != here:
                    for cubic in _arc(here, numbers, end):
                        self._add_cubic(*cubic)
                else:
                    self._xy.extend((end.real, end.imag))
                here = end
        check_points(len(self._xy) // 2)

    def _add_cubic(self, first: complex, second: complex, end: complex) -> None:
        self._curve_ends.append(len(self._xy) // 2)
        self._controls += (first, second)
        self._xy.extend((end.real, end.imag))

    def flattened(self) -> list[Points]:
        """A polyline for each stroke."""
        if not self._firsts:
            return []
        local = np.frombuffer(self._xy, dtype=np.complex128)
        counts = np.diff(self._frame_firsts, append=len(local))
        owners = np.repeat(np.arange(len(counts)), counts)
        frames = np.array(self._frames)
        ends = np.array(self._curve_ends, dtype=np.intp)

        def placed(points: Points, owner: NDArray[np.intp]) -> Points:
            with np.errstate(all="ignore"):
                moved = points.real * frames[owner, 0] + points.imag * frames[owner, 1]
                moved += frames[owner, 2]
                if not (np.abs(moved) < _FARTHEST).all():
                    raise GearartError("a point is over 1,000 km away; mend its coordinates")
            return np.asarray(moved)

        points = placed(local, owners)
        controls = placed(np.array(self._controls, dtype=np.complex128), np.repeat(owners[ends], 2))
        a, b, c, d = points[ends - 1], controls[::2], controls[1::2], points[ends]
        everything = np.append(points, controls)
        flatness = _FLATNESS * max(width_of(everything), 1e-9)
        # Wang's bound on the even steps that a cubic needs.
        bend = np.maximum(np.abs(a - 2 * b + c), np.abs(b - 2 * c + d))
        steps = np.maximum(1, np.ceil(np.sqrt(0.75 * bend / flatness))).astype(np.intp)
        check_points(len(points) + int(steps.sum()) - len(steps))

        repeats = np.ones(len(points), dtype=np.intp)
        repeats[ends] = steps
        places = np.cumsum(repeats) - repeats
        line = np.repeat(points, repeats)
        curve = np.repeat(np.arange(len(steps)), steps)
        step = places_within(steps)
        t = (step + 1) / steps[curve]
        line[places[ends][curve] + step] = (
            (1 - t) ** 3 * a[curve] + 3 * t * (1 - t) * ((1 - t) * b[curve] + t * c[curve])
        ) + t**3 * d[curve]
        cuts = [*places[self._firsts].tolist(), len(line)]
        return [line[first:after] for first, after in pairwise(cuts)]


def up_to_missing_number(data: str) -> str | None:
    """If a script has left NaN or the like in path data, what a browser still draws of it."""
    if not _STRAY.search(data) or not (missing := _MISSING.search(data)):
        return None
    *whole, (letter, text) = _COMMANDS.findall(data[: missing.start()]) or [("M", "")]
    numbers, size = _NUMBERS.findall(text), _COUNTS.get(letter.upper(), 1)
    kept = numbers[: len(numbers) - len(numbers) % size]
    last = [(letter, " ".join(kept))] if kept or letter in "Zz" else []
    return "".join(letter + text for letter, text in [*whole, *last])


def _arguments(command: str, text: str) -> list[float]:
    if command == "A":
        words = [word for arc in _ARC.findall(text) for word in arc]
        is_whole = not _NUMBERS.search(_ARC.sub("", text))
    else:
        with suppress(ValueError):  # most programs separate all their numbers, and this is faster
            values = list(map(float, text[1:].replace(",", " ").split()))
            if values and len(values) % _COUNTS[command] == 0:
                return values
        words = _NUMBERS.findall(text)
        is_whole = len(words) % _COUNTS[command] == 0
    if not words or not is_whole:
        raise _broken(text, f"needs its numbers in sets of {_COUNTS[command]}")
    return list(map(float, words))


def _arc(start: complex, numbers: list[float], end: complex) -> Iterator[tuple[complex, ...]]:
    """Cubics along an elliptical arc, worked out in a frame where it is of a unit circle."""
    across, down, degrees, large, sweep = numbers[:5]
    try:
        tilt = cmath.rect(1, math.radians(degrees))
        half = (end - start) / 2 / tilt
        half = complex(half.real / abs(across), half.imag / abs(down))
        grown = max(1, abs(half))  # radii that cannot span the ends grow until they do
        half /= grown
        side = 1j if large != sweep else -1j
        center = half + side * half / abs(half) * math.sqrt(max(0, 1 - abs(half) ** 2))
        angle = 2 * math.asin(min(1, abs(half)))
        angle = (math.tau - angle if large else angle) * (1 if sweep else -1)
        count = max(1, math.ceil(abs(angle) / _ARC_STEP - 1e-6))
    except (ArithmeticError, ValueError):
        raise _broken(" ".join(map(str, numbers)), "is not an arc") from None
    x, y = grown * abs(across) * tilt, 1j * grown * abs(down) * tilt
    step, handle = cmath.rect(1, angle / count), 4j / 3 * math.tan(angle / count / 4)
    spoke = -center
    for _ in range(count):
        after = spoke * step
        points = (center + z for z in (spoke * (1 + handle), after * (1 - handle), after))
        yield tuple(start + z.real * x + z.imag * y for z in points)
        spoke = after


def _broken(data: str, why: str) -> GearartError:
    return GearartError(f"{show(data[:100].strip())} {why}; {MEND}")
