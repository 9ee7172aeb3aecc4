"""Outlines that are joined from arcs and straights."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gearart.geometry.curve import Points, Reals
from .outline import Outline, OutlineSamples


class Piece(NamedTuple):
    length: Fraction
    turn: Fraction
    """In whole turns, anticlockwise: 0 for a straight."""


def two_radii(sides: int, corner: Fraction, side: Fraction | None) -> list[Piece]:
    """A rounded polygon. The radii are shares of that of a circle of the same length.

    A side of no radius is straight, and one of a negative radius is hollow.
    """
    bulge = Fraction(0) if side is None else (1 - corner) / (side - corner)
    around = corner * (1 - bulge)
    return [Piece(around, (1 - bulge) / sides), Piece(1 - around, bulge / sides)] * sides


def gap(pieces: Sequence[Piece]) -> float:
    """The distance from the last piece's end to the first's start, in their own units."""
    lengths, turns = _as_arrays(pieces)
    return float(abs(np.dot(lengths, _chords(turns))))


def joined(pieces: Sequence[Piece]) -> Outline:
    """Pieces that make one turn in all, with the middle of the first at 12 o'clock.

    A slight gap is closed by the least change to their lengths.
    """
    lengths, turns = _as_arrays(pieces)
    lengths *= math.tau / lengths.sum()
    chords = _chords(turns)
    miss = np.dot(lengths, chords)
    effects = np.array([chords.real, chords.imag, np.ones(len(chords))]) * lengths
    lengths *= 1 - np.linalg.lstsq(effects, [miss.real, miss.imag, 0], rcond=1e-9)[0]

    bends, headings = turns / lengths, _headings(turns)
    starts = np.cumsum(lengths) - lengths
    joints = np.cumsum(lengths * chords) - lengths * chords

    def at(shares: Reals) -> OutlineSamples:
        along = (math.tau * (shares % 1) + lengths[0] / 2) % math.tau
        piece = np.searchsorted(starts, along, side="right") - 1
        along = along - starts[piece]
        bent = along * bends[piece]
        half = np.exp(0.5j * bent)
        midway = headings[piece] * half
        points = joints[piece] + along * np.sinc(bent / math.tau) * midway
        return OutlineSamples(points, midway * half, bends[piece])

    extremes = float(bends.min()), float(bends.max())
    return Outline(at, _order(pieces), extremes, len(pieces) / 2).centered()


def _as_arrays(pieces: Sequence[Piece]) -> tuple[Reals, Reals]:
    lengths, turns = np.array(pieces, dtype=np.float64).T
    return lengths.copy(), math.tau * turns


def _headings(turns: Reals) -> Points:
    """Where each piece points as it starts."""
    return np.asarray(1j * np.exp(1j * (np.cumsum(turns) - turns - turns[0] / 2)))


def _chords(turns: Reals) -> Points:
    """From each piece's start to its end, over its length."""
    return np.asarray(_headings(turns) * np.exp(0.5j * turns) * np.sinc(turns / math.tau))


def _order(pieces: Sequence[Piece]) -> int:
    """How often the curvature repeats, however the arcs are cut up."""
    bends = [piece.turn / piece.length for piece in pieces]
    changes, along = [], Fraction(0)
    for index, piece in enumerate(pieces):
        if bends[index] != bends[index - 1]:
            changes.append((along, bends[index]))
        along += piece.length
    counts = (n for n in range(len(changes), 0, -1) if len(changes) % n == 0)
    return next(
        (n for n in counts if {((at + along / n) % along, k) for at, k in changes} == {*changes}), 0
    )
