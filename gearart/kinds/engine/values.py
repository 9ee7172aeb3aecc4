"""An engine's values as text: its cuts, their phasing, and its rosette."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path

from gearart.errors import GearartError, show
from gearart.formats.shape_text import SHAPES, ShapeValue
from gearart.formats.shapes import Shape
from gearart.geometry.waves import NAMED
from gearart.kinds.wave_text import WaveValue
from gearart.params.compound import Compound, FileValue, Slot
from gearart.params.units import RANGE, as_typed, split_list
from gearart.params.values import Exact, Length, Pair, Value, Whole

MAX_CUTS = 10_000
_SHARE, _TIMES = Exact(-1000, 1000), Whole(1, MAX_CUTS)
_SHORTEST_RAMP = 3


class Cuts(Pair):
    def __init__(self) -> None:
        super().__init__(Length(-100_000), "20mm..90mm", ("first", "last"))
        self.metavar = "FIRST..LAST"

    def _items(self, raw: object) -> list[object]:
        return [*RANGE.split(as_typed(raw))] if isinstance(raw, str) else super()._items(raw)

    def write(self, value: tuple[float, ...]) -> str:
        return "..".join(str(self.item.write(end)) for end in value)


class Phasing(Value[tuple[Fraction, ...]]):
    """`1/2x5` is five cuts alike, and `0..1/2x5` five even steps that stop just short of 1/2."""

    metavar = "SHARE[..SHARE][xCOUNT],..."
    expects = f"up to {MAX_CUTS:,} shares of a lobe, as in 0,1/2 or 0x5,1/2x5 or 0..1x12"

    def read(self, raw: object) -> tuple[Fraction, ...]:
        if isinstance(raw, str):
            items: Iterable[object] = filter(None, split_list(as_typed(raw).strip("[]")))
        else:
            items = raw if isinstance(raw, Iterable) else [raw]
        shares: list[Fraction] = []
        for item in items:
            shares += self._run(item) if isinstance(item, str) else [_SHARE.read(item)]
            if len(shares) > MAX_CUTS:
                self.refuse(raw, "is too many")
        if not shares:
            self.refuse(raw, "is empty")
        return tuple(shares)

    def _run(self, text: str) -> list[Fraction]:
        shares, *times = re.split("[x*\N{MULTIPLICATION SIGN}]", as_typed(text), maxsplit=1)
        first, *last = map(_SHARE.read, RANGE.split(shares, maxsplit=1))
        if last and not times:
            raise GearartError(f"{show(text)} has no count of steps; write {text}x8")
        count = _TIMES.read(times[0]) if times else 1
        step = (last[0] - first) / count if last else 0
        return [first + step * number for number in range(count)]

    def write(self, value: tuple[Fraction, ...]) -> str:
        return ",".join(_runs(value))


def _runs(shares: tuple[Fraction, ...]) -> Iterator[str]:
    start = 0
    while start < len(shares):
        first, end = shares[start], start + 1
        step = shares[end] - first if end < len(shares) else 1
        while end < len(shares) and shares[end] - shares[end - 1] == step:
            end += 1
        last = first + step * (count := end - start)
        if step and (count < _SHORTEST_RAMP or abs(last) > _SHARE.high):
            count = 1
        if step and count > _SHORTEST_RAMP and end < len(shares):  # its tip starts the next run
            count, last = count - 1, last - step
        yield (
            f"{first}" if count == 1 else f"{first}..{last}x{count}" if step else f"{first}x{count}"
        )
        start += count


class RosetteValue(FileValue[str | Shape], Compound[str | Shape]):
    """A wave form, or the rosette's outline."""

    metavar = "NAME|SHAPE"
    _forms = WaveValue([name for name, wave in NAMED.items() if not wave.swing])
    choices = _forms.choices
    expects = f"{_forms.expects}, or a closed shape, as in polygon:8:12cm or rosette.svg"
    _forms.expects = expects
    files = ShapeValue.files

    def read_in(self, folder: Path, raw: object) -> str | Shape:
        text = as_typed(raw) if isinstance(raw, str) else ""
        is_form = (
            re.fullmatch(r"[a-z]*|[-+\d.][^:(]*@[^:(]*(?<!\.svg)", text) and text not in SHAPES
        )
        if isinstance(raw, os.PathLike) or not (text and is_form):
            return ShapeValue().read_in(folder, raw)
        return self._forms.read(raw)

    def write(self, value: str | Shape) -> str:
        return str(value)

    def parts(self, value: str | Shape) -> Mapping[str, Slot]:
        return {} if isinstance(value, str) else value.parts()

    def with_part(self, value: str | Shape, name: str, new: object) -> str | Shape:
        return value if isinstance(value, str) else value.with_part(name, new)

    def short_text(self, value: str | Shape) -> str:
        return value if isinstance(value, str) else value.label
