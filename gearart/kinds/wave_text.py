"""A wave form as a value: a name, or a sum of harmonics."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gearart.errors import GearartError, show, suggest
from gearart.geometry.waves import NAMED, Wave, harmonics
from gearart.params.units import as_typed, plain, split_list
from gearart.params.values import Angle, Real, Value, Whole

MAX_TERMS = 32
_WEIGHT, _COUNT = Real(-1000, 1000), Whole(1, 100)


class WaveValue(Value[str]):
    metavar = "NAME|WEIGHT@COUNT[@PHASE],..."

    def __init__(self, names: Sequence[str] = (*NAMED,)) -> None:
        self.choices = tuple(names)
        self.expects = f"{', '.join(names)}, or up to {MAX_TERMS} harmonics, as in 1@1,0.3@3"

    def read(self, raw: object) -> str:
        text = as_typed(",".join(map(str, raw)) if isinstance(raw, list | tuple) else raw)
        if text in self.choices:
            return text
        if not re.match(r"[-+\d.]", text):
            remedy = suggest(text, self.choices, f"give {self.expects}")
            raise GearartError(f"{show(raw)} is unknown; {remedy}")
        items = split_list(text)
        if len(items) > MAX_TERMS or any(item.count("@") not in (1, 2) for item in items):
            self.refuse(raw, "is not a sum of harmonics")
        terms = _terms(items)
        if not harmonics(terms):
            self.refuse(raw, "is flat")
        return ",".join("@".join(str(plain(n)) for n in t[: 3 if t[2] else 2]) for t in terms)


def _terms(items: Sequence[str]) -> list[tuple[float, int, float]]:
    each = (f"{item}@0".split("@") for item in items)
    return [(_WEIGHT.read(term[0]), _COUNT.read(term[1]), Angle().read(term[2])) for term in each]


@lru_cache(maxsize=64)
def wave_of(text: str) -> Wave:
    """Of text that has been read."""
    wave = NAMED.get(text) or harmonics(_terms(text.split(",")))
    assert wave
    return wave
