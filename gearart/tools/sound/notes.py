"""Pitches, by name or in Hz."""

import re

from gearart.params.units import FREQUENCY
from gearart.params.values import Real

_NAME = re.compile(r"([a-g])([#b\N{MUSIC SHARP SIGN}\N{MUSIC FLAT SIGN}]?)(\d)")
_FROM_A = {"c": -9, "d": -7, "e": -5, "f": -4, "g": -2, "a": 0, "b": 2}
_SIGNS = {"": 0, "#": 1, "\N{MUSIC SHARP SIGN}": 1, "b": -1, "\N{MUSIC FLAT SIGN}": -1}


class Note(Real):
    """Names are of equal temperament, with A4 at 440 Hz."""

    metavar = "NAME|HZ"

    def __init__(self) -> None:
        super().__init__(1, 4200, FREQUENCY)
        self.expects = "a note up to C8, such as A3 or F#2, or 1 to 4,200 Hz"

    def read(self, raw: object) -> float:
        text = raw.strip().lower() if isinstance(raw, str) else ""
        if not text[:1].isalpha():
            return super().read(raw)
        if not (name := _NAME.fullmatch(text)):
            self.refuse(raw, "is not a note")
        hertz = 440 * 2 ** (int(name[3]) - 4 + (_FROM_A[name[1]] + _SIGNS[name[2]]) / 12)
        if hertz > self.high:
            self.refuse(raw, "is too high")
        return hertz
