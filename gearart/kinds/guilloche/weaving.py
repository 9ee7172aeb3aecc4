"""The curves of a guilloche. Their time counts laps of the base."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from gearart.errors import GearartError
from gearart.formats.shapes import Shape, route_of
from gearart.geometry.curve import Curve, Order, Points, Reals, checked_turns, corners_within
from gearart.geometry.families import Member, Numbers
from gearart.geometry.moves import check_corners
from gearart.geometry.strips import Strip, strip_along
from gearart.kinds.findings import Caution
from gearart.kinds.wave_text import wave_of
from .bands import Band, Envelope

TOO_LONG = "give fewer waves or strands, or a simpler fraction (61/7, not 8.714)"
MAX_STRANDS = 10_000
_FEWEST_SHARED = 12  # the least common count whose share of the sides all others take
_FEWEST_FITTED = 4


@lru_cache(maxsize=32)
def _strip(base: Shape, low: float, high: float) -> Strip | None:
    return strip_along(route_of(base), low, high)


class Weave:
    """`bands` run inward from the envelope `outer`, each from where the last one ended."""

    def __init__(self, base: Shape, outer: Envelope, bands: Sequence[Band]) -> None:
        self._route, self.cautions = route_of(base), list[Caution]()
        if self._route.first_corner:
            outer = self._even_lobes(outer, "outer")
            bands = [self._even_band(band, _prefix(n)) for n, band in enumerate(bands)]
        self._envelopes = [outer, *(band.inner for band in bands)]
        self._bands = [*zip(self._envelopes, bands, strict=False)]
        self._strip = self._laid_on(base)
        self._common = math.gcd(*self._counts())
        for number, (own, band) in enumerate(self._bands):
            if own == band.inner and band.strands * band.waves.denominator > 1:
                problem = "is the same as the outer envelope, so the strands lie on each other"
                self.cautions.append(Caution(f"{problem}; part the two", f"{_prefix(number)}inner"))

    def _laid_on(self, base: Shape) -> Strip:
        lows = [envelope.offset - envelope.reach for envelope in self._envelopes]
        high = max(envelope.offset + envelope.reach for envelope in self._envelopes)
        deepest = lows.index(low := min(lows))
        field = f"{_prefix(deepest - 1)}inner" if deepest else "outer"
        if not (strip := _strip(base, low, high)):
            problem = f"reaches {-low:g} mm into {base.label}, which is past its middle"
            raise GearartError(f"{problem}; give a smaller offset, or a larger base", field)
        if not self._route.order and -low > 1.001 * self._route.length / math.tau:
            problem = f"reaches {-low:g} mm into {base.label}, so strands cross its middle"
            self.cautions.append(Caution(f"{problem}; give a smaller offset", field))
        if (fold := strip.fold) is not None:
            problem = f"leaves the band too little room near {fold.real:.0f}mm,{fold.imag:.0f}mm"
            self.cautions.append(
                Caution(f"{problem}, so strands fold there; narrow the band", "base")
            )
        return strip

    # A rectangle's corners match only if its opposite sides hold as much of each pattern.

    def _even_lobes(self, envelope: Envelope, field: str) -> Envelope:
        for count in (lobes.count for lobes in envelope.terms if lobes.count % 2):
            self._made_even(f"{count} lobes", count + 1, field)
        return envelope.replace(
            lobes=[o.replace(count=o.count + o.count % 2) for o in envelope.lobes]
        )

    def _even_band(self, band: Band, prefix: str) -> Band:
        band = band.replace(inner=self._even_lobes(band.inner, f"{prefix}inner"))
        count, laps = band.waves.as_integer_ratio()
        if not count * band.strands % 2:
            return band
        waves = Fraction(count + 1, laps)
        self._made_even(f"{band.waves} waves in an odd number of strands", waves, f"{prefix}waves")
        return band.replace(waves=waves, strands=band.strands * laps // waves.denominator)

    def _made_even(self, given: str, drawn: Fraction | int, field: str) -> None:
        problem = f"{given} cannot give four matching corners, so {drawn} are drawn"
        self.cautions.append(Caution(f"{problem}; give an even number", field))

    def _counts(self) -> list[int]:
        lobes = [own.count for envelope in self._envelopes for own in envelope.terms]
        return lobes + [_cells(band) for _, band in self._bands if band.strands]

    def _moved_to_upright(self, count: int) -> float:
        """How many of `count` waves each upright side gains, so that it holds a whole number."""
        unit = self._common if self._common >= _FEWEST_SHARED else count
        if not self._strip.first_corner or unit < _FEWEST_FITTED:
            return 0
        share = self._strip.upright_share
        return count * (min(max(1, round(unit * share)), unit // 2 - 1) / unit - share)

    def _start(self, count: int) -> float:
        """The share of a lap at which a wave has its crest."""
        return self._strip.first_corner if count >= _FEWEST_FITTED else 0

    @property
    def _base_order(self) -> int:
        is_uneven = any(abs(self._moved_to_upright(count)) > 1e-3 for count in self._counts())
        return 2 if is_uneven else self._route.order

    def _order(self, *counts: int) -> Order | None:
        if not self._route.closed or self._route.order == 1:  # an outline's own is not known
            return None
        return math.gcd(self._base_order, *counts) or "continuous"

    def symmetry(self, with_edges: bool) -> Order | None:
        shown = [*self._envelopes] if with_edges else []
        shown += (e for outer, band in self._bands if band.strands for e in (outer, band.inner))
        woven = (
            band.waves.numerator * band.strands
            for outer, band in self._bands
            if outer != band.inner
        )
        return self._order(*(lobes.count for envelope in shown for lobes in envelope.terms), *woven)

    def curves(self, with_edges: bool) -> tuple[Curve, ...]:
        """Several bands take a pen each. The envelopes take the first."""
        woven = [(outer, band) for outer, band in self._bands if band.strands]
        if (count := sum(band.strands for _, band in woven)) > MAX_STRANDS:
            raise GearartError(
                f"have {count:,} strands in all; give up to {MAX_STRANDS:,}", "bands"
            )
        turns = sum(band.strands * self._turns(outer, band) for outer, band in woven)
        checked_turns(turns, "waves", TOO_LONG)
        kinks = (b.strands * self._laps(b) * len(self._strip.corners) for _, b in woven)
        check_corners(sum(kinks), TOO_LONG)
        pens = range(len(woven)) if woven[1:] else [None] * len(woven)
        curves = [c for own, pen in zip(woven, pens, strict=True) for c in self._strands(*own, pen)]
        curves += map(self._edge, dict.fromkeys(self._envelopes if with_edges else ()))
        if not curves:
            raise GearartError("0 leaves nothing to draw; give 1 or more", "strands")
        return tuple(curves)

    def with_envelopes(self, index: int, with_edges: bool) -> list[Curve]:
        """One of the curves, and the outer and inner envelope that it runs between."""
        pairs = [(outer, band.inner) for outer, band in self._bands for _ in range(band.strands)]
        pairs += ((edge, edge) for edge in dict.fromkeys(self._envelopes))
        return [self.curves(with_edges)[index], *map(self._edge, pairs[index])]

    def _edge(self, envelope: Envelope) -> Curve:
        return next(self._strands(envelope, Band(envelope, 1, 1), 0))

    def _laps(self, band: Band) -> int:
        return band.waves.denominator if self._route.closed else 1

    def _turns(self, outer: Envelope, band: Band) -> float:
        wave = wave_of(band.wave)
        lobes = max((own.count for own in (*outer.terms, *band.inner.terms)), default=0)
        along = (lobes + self._route.turns) * (1 + math.tau * wave.swing)
        return self._laps(band) * (float(band.waves) * wave.pace + along)

    def _cosines(self, outer: Envelope, inner: Envelope) -> Iterator[tuple[float, ...]]:
        """Of two envelopes, which often share them: each one's count, its gain on a rectangle, its
        phase in turns, and its depths in the band's middle line and in half the band's width."""
        depths = defaultdict[tuple[int, float], list[float]](lambda: [0.0, 0.0])
        for side, envelope in enumerate((outer, inner)):
            for own in envelope.terms:
                halves, rest = divmod(own.phase, 180)
                depths[own.count, rest][side] += -own.depth if halves % 2 else own.depth
        for (count, angle), (a, b) in depths.items():
            phase = angle / 360 - count * self._start(count)
            yield count, self._moved_to_upright(count), phase, (a + b) / 2, (a - b) / 2

    def _strands(self, outer: Envelope, band: Band, pen: int | None) -> Iterator[Curve]:
        strip, wave, laps = self._strip, wave_of(band.wave), self._laps(band)
        waves, cells, span = float(band.waves), _cells(band), (0.0, float(laps))
        start, gain = self._start(cells), self._moved_to_upright(cells) * waves / cells
        firsts = np.arange(band.strands) / (band.strands * laps) - waves * start
        terms = [*self._cosines(outer, band.inner)]
        middle, half = ((outer.offset + way * band.inner.offset) / 2 for way in (1, -1))

        def shift(shares: Reals) -> Reals | float:
            return strip.shift_between_sides(shares) if strip.first_corner else 0

        def path(shares: Reals, strand: Numbers) -> Points:
            shifted = shift(shares)
            phases = waves * shares + (gain * shifted + firsts[strand])
            if wave.swing:
                shares = shares - wave.swing / waves * np.sin(math.tau * phases)
                shifted = shift(shares)
            heights = wave.height(phases)
            offsets = middle + half * heights
            for count, more, first, mean, apart in terms:
                cosines = np.cos(math.tau * (count * shares + (more * shifted + first)))
                offsets += cosines * (mean + apart * heights if apart else mean)
            points, steps = strip.frame(shares)
            return np.asarray(points + steps * offsets)

        lobes = [own.count for own in (*outer.terms, *band.inner.terms)]
        count = 0 if outer == band.inner else band.waves.numerator
        order, turns = self._order(count, *lobes), self._turns(outer, band)
        kinks = np.add.outer(np.arange(laps), strip.corners) if len(strip.corners) else None
        table = np.linspace(*span, 4096 * laps + 1 if gain and wave.corners else 2)
        phases = waves * table + gain * shift(table)
        for strand, first in enumerate(firsts):
            tips = wave.corners_between(phases[0] + first, phases[-1] + first) - first
            yield Curve(
                Member(path, strand),
                span,
                turns,
                self._route.closed,
                Fraction(laps) if self._route.closed else None,
                count if self._route.closed and count else None,
                order,
                has_fast_swings=bool(wave.swing and len(strip.corners)),
                corners=corners_within(
                    span,
                    None if wave.swing else kinks,
                    np.interp(tips, phases, table) if len(tips) else None,
                ),
                pen=pen,
            )


def _cells(band: Band) -> int:
    """How many times the pattern repeats in a lap, counted so that a rectangle's sides share it."""
    count = band.waves.numerator
    return 2 * count if count % 2 else count


def _prefix(index: int) -> str:
    """The path to a band's values. The first band's are the machine's own."""
    return f"bands.{index}." if index else ""
