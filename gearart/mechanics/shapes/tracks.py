"""Tracks as people list them: arcs and straights by their teeth."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, Self

from gearart.errors import GearartError, show, within
from gearart.params.units import ANGLE
from gearart.params.values import Exact, Whole
from . import arcs
from .arcs import Piece
from .outline import Outline

MAX_PIECES = 1000
MAX_GAP = 0.1
"""The widest gap that a track may leave and still close, in teeth."""
EXAMPLE = "track:32@120,56:3"
_TEETH, _TURN, _REPEATS = Exact(0.01, 100_000), Exact(-360, 360, ANGLE), Whole(1, MAX_PIECES)


class Track(NamedTuple):
    listed: tuple[Piece, ...]
    repeats: int = 1

    @classmethod
    def read(cls, pieces: str, repeats: str = "1") -> Self:
        """Each piece is TEETH or TEETH@DEGREES."""
        texts = [text for text in re.split(r"[,;\s]+", re.sub(r"\s*@\s*", "@", pieces)) if text]
        count = _REPEATS.read_as("repeats", repeats)
        if not 0 < len(texts) * count <= MAX_PIECES:
            raise GearartError(
                f"a track of {len(texts) * count:,} pieces cannot be laid; give 1 to "
                f"{MAX_PIECES:,}, each TEETH or TEETH@DEGREES, as in {EXAMPLE}"
            )
        listed = []
        for number, text in enumerate(texts, 1):
            teeth, at, degrees = text.partition("@")
            with within(str(number)):
                listed.append(Piece(_TEETH.read(teeth), _TURN.read(degrees if at else 0) / 360))
        track = cls(tuple(listed), count)
        teeth_in_all = count * sum(piece.length for piece in listed)
        if teeth_in_all.denominator != 1:
            raise GearartError(
                f"the pieces of {show(str(track))} have {float(teeth_in_all):g} teeth in all; "
                "make that a whole number"
            )
        return track

    def __str__(self) -> str:
        pieces = ",".join(
            f"{_TEETH.write(teeth)}@{_TURN.write(360 * turn)}" if turn else f"{_TEETH.write(teeth)}"
            for teeth, turn in self.listed
        )
        return f"track:{pieces}:{self.repeats}" if self.repeats > 1 else f"track:{pieces}"

    @property
    def turning(self) -> Fraction:
        return self.repeats * sum((piece.turn for piece in self.listed), Fraction(0))

    @property
    def teeth(self) -> int:
        return int(self.repeats * sum(piece.length for piece in self.listed))

    def scaled(self, factor: int) -> Self:
        return self._replace(listed=tuple(Piece(factor * n, turn) for n, turn in self.listed))

    def fault(self) -> str | None:
        """Why it is no outline, if it is none."""
        if abs(self.turning) != 1:
            return (
                f"the track does not close: its arcs turn {float(360 * self.turning):g} degrees in "
                "all, and must turn 360"
            )
        if (gap := arcs.gap(self.listed * self.repeats)) > MAX_GAP:
            return f"the track does not close: its ends are {gap:.2f} teeth apart"
        return "the track crosses itself" if self.outline().crosses_itself else None

    def outline(self) -> Outline:
        first, *rest = self.listed * self.repeats
        if self.turning > 0:
            return arcs.joined([first, *rest])
        return arcs.joined([Piece(teeth, -turn) for teeth, turn in (first, *rest[::-1])])

    def neighbors(self) -> Iterator[Self]:
        """Tracks much like this one, of which some may close."""
        if not (once := abs(self.turning) / self.repeats):
            return
        if (1 / once).denominator == 1 and once != 1:
            yield self._replace(repeats=int(1 / once))
        # Any pieces close if they are laid twice or more and make one turn, so try the first few.
        for count in range(len(self.listed) - 1, 0, -1):
            turn = abs(Track(self.listed[:count]).turning)
            ends_in_kind = bool(self.listed[count].turn) == bool(self.listed[0].turn)
            if 0 < turn < 1 and (1 / turn).denominator == 1 and ends_in_kind:
                yield self._replace(listed=self.listed[:count], repeats=int(1 / turn))
        repeats = max(2, self.repeats, round(1 / once))
        bent = (Piece(teeth, turn / (once * repeats)) for teeth, turn in self.listed)
        yield self._replace(listed=tuple(bent), repeats=repeats)
