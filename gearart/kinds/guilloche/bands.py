"""A guilloche's parts as values: envelopes, and the bands between them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Self

from gearart.errors import show
from gearart.kinds.wave_text import MAX_TERMS, WaveValue
from gearart.params import ExactField, Field, ListField, Model, Param, Part, param
from gearart.params.units import as_typed, plain, split_list
from gearart.params.values import Angle, Exact, Length, Several, Whole

WAVES = Exact(0.001, 100_000)
STRANDS = Whole(0, 2000)


class Lobes(Model):
    """One cosine of an envelope."""

    depth: Field[float] = param("How far they reach each way.", Length(-10_000), usual=(0, 10))
    count: Field[int] = param("How many there are in a lap.", Whole(1, 10_000), usual=(1, 72))
    phase: Field[float] = param(
        "Their phase at the start.", Angle(), default=0, rare=True, usual=(-180, 180), vary_by=0
    )

    def next_item(self, items: Sequence[Self]) -> object:
        return self.replace(depth=round(self.depth / 3, 2), count=min(3 * self.count, 10_000))


class _LobesText(Part[Lobes]):
    def _parse(self, text: str) -> Mapping[str, object]:
        if len(pieces := text.split("@")) not in (2, 3):
            self.refuse(text, "is not a depth and a count")
        return dict(zip(Lobes.params, pieces, strict=False))

    def write(self, value: Lobes) -> str:
        return "@".join(map(str, value.to_table().values()))


class Envelope(Model):
    """A line beside the base, which a band's strands touch."""

    offset: Field[float] = param("Outward from the base.", Length(-100_000), usual=(-70, 30))
    lobes: ListField[Lobes] = param(
        "Cosines that are added to the offset.",
        Several(_LobesText(Lobes, "DEPTH@COUNT[@PHASE]", "2mm@12"), 0, MAX_TERMS),
        default=(),
    )

    @property
    def terms(self) -> list[Lobes]:
        """The lobes that show."""
        return [lobes for lobes in self.lobes if lobes.depth]

    @property
    def reach(self) -> float:
        return sum(abs(lobes.depth) for lobes in self.lobes)


class EnvelopeText(Part[Envelope]):
    def __init__(self) -> None:
        super().__init__(Envelope, "OFFSET[,DEPTH@COUNT[@PHASE]...]", "18mm,6mm@12,2mm@36")

    def read(self, raw: object) -> Envelope:
        if isinstance(raw, Envelope | Mapping | str):
            return super().read(raw)
        offset, *lobes = raw if isinstance(raw, list | tuple) and raw else [raw]
        return super().read({"offset": offset, "lobes": lobes})

    def _parse(self, text: str) -> Mapping[str, object]:
        offset, *lobes = split_list(as_typed(text))
        if "@" in offset:
            self.refuse(text, "does not start with an offset")
        if bare := [item for item in lobes if item and "@" not in item]:
            self.refuse(text, f"has no count for {show(bare[0])} (write decimals with a point)")
        return {"offset": offset, "lobes": [*filter(None, lobes)]}

    def write(self, value: Envelope) -> str:
        offset, lobes = value.to_table().values()
        assert isinstance(lobes, list)
        return ",".join([str(offset), *lobes])


class Band(Model):
    """A further band. Its outer envelope is the inner one of the band before."""

    inner: Param[Envelope, object] = param("Its inner envelope.", EnvelopeText(), kw_only=False)
    waves: ExactField[Fraction] = param(
        "Waves in a lap.", WAVES, default=1, usual=(1, 120), step=1, kw_only=False
    )
    strands: Field[int] = param(
        "How many strands. With 0 it is a gap.", STRANDS, usual=(0, 24), default=0, kw_only=False
    )
    wave: Field[str] = param(
        "The wave's form.",
        WaveValue(),
        default="sine",
        rare=True,
        kw_only=False,
        examples=("1@1,0.3@3",),
    )

    def next_item(self, items: Sequence[Self]) -> object:
        inner = self.inner.replace(offset=plain(round(self.inner.offset - 6, 2)))
        return self.replace(inner=inner, strands=self.strands or 4)


class BandText(Part[Band]):
    def __init__(self) -> None:
        super().__init__(Band, "INNER[:WAVES:STRANDS[:WAVE]]", "-45mm,6mm@6:30:5")

    def read(self, raw: object) -> Band:
        if isinstance(raw, Mapping) and ("waves" in raw) != ("strands" in raw):
            self.refuse(raw, "needs both waves and strands, or for a gap neither")
        return super().read(raw)

    def _parse(self, text: str) -> Mapping[str, object]:
        if len(pieces := as_typed(text).split(":")) not in (1, 3, 4):
            self.refuse(text, "is not a band")
        return dict(zip(Band.params, pieces, strict=False))

    def write(self, value: Band) -> str:
        table = value.to_table() | {"waves": value.waves}
        is_bare = value == Band(value.inner)
        return ":".join(map(str, [*table.values()][: 1 if is_bare else None]))
