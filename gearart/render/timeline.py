"""A design's curves played in order. Time is in turns, and lengths are page mm with y down."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gearart.design.design import Design
from gearart.errors import OnProgress
from gearart.geometry.curve import Points, Reals, scattered
from gearart.kinds.protocol import Machine
from gearart.kinds.scenes import Prop, Scene, SceneFunction, dots
from . import render_to_play
from .strokes import PlacedCurve, TimedStroke

_SAMPLED = 16, 48  # curves, and moments of each, that show how far a mechanism reaches
_INSET = 0.55, 0.9  # an inset's width and height, over the drawing's size
_BORDER = 0.035


class Box(NamedTuple):
    low: complex
    high: complex

    @classmethod
    def around(cls, lines: Sequence[Points]) -> "Box":
        points = np.concatenate([line.ravel() for line in lines])
        x, y = points.real, points.imag
        return cls(complex(x.min(), y.min()), complex(x.max(), y.max()))

    @property
    def size(self) -> complex:
        return self.high - self.low

    @property
    def middle(self) -> complex:
        return (self.high + self.low) / 2

    @property
    def longer(self) -> float:
        return max(self.size.real, self.size.imag)


class Shot(NamedTuple):
    """The mechanism in consecutive frames of one curve."""

    frames: range
    props: list[Prop]
    pivot: complex
    angles: Reals
    """How far the paper is turned about the pivot, in radians from x toward y."""
    shifts: Points
    """How far it is then slid."""


class Timeline:
    def __init__(self, design: Design, progress: OnProgress) -> None:
        self.drawing = render_to_play(design, progress)
        self._curves = self.drawing.curves
        self._center = complex(*self.drawing.page) / 2
        self._starts = np.cumsum([0, *(placed.turns for placed in self._curves)])
        self.turns = float(self._starts[-1])
        lettering = (stroke for placed in self.drawing.lettering for stroke in placed.strokes)
        before = (s._replace(times=np.linspace(-2, -1, len(s.times))) for s in lettering)
        self.strokes = [*before, *self._strokes()]
        """The strokes in drawing order. Lettering is there from the start."""
        self.inked = Box.around([stroke.points for stroke in self.strokes])
        self._scene_function = lru_cache(maxsize=256)(_scene_function)
        self._inset_box = lru_cache(maxsize=256)(self._measure_inset)

    def _strokes(self) -> Iterator[TimedStroke]:
        for index, placed in enumerate(self._curves):
            for ink, times, points in placed.in_time_order():
                turns = np.interp(times, placed.curve.span, self._starts[index : index + 2])
                yield TimedStroke(ink, turns, points)

    def view(self, mechanism: bool) -> Box:
        """What a picture must show."""
        low, high = box = self._stage_and_inset[0] if mechanism else self.inked
        widest = max(width for (_, width), _, _ in self.strokes)
        border = (_BORDER * box.longer + widest) * (1 + 1j)
        return Box(low - border, high + border)

    def shots(self, turns: Reals) -> Iterator[Shot]:
        """The mechanism at each of `turns`, which rise."""
        owners = np.searchsorted(self._starts[1:-1], turns, side="right")
        groups = np.unique(owners, return_index=True, return_counts=True)
        for index, first, count in zip(*groups, strict=True):
            placed, frames = self._curves[index], range(first, first + count)
            times = np.interp(turns[frames], self._starts[index : index + 2], placed.curve.span)
            scene = self._scene(placed, times)
            pivot = self._pivot(placed)
            angles = -(0 * times if scene.paper is None else scene.paper)
            if scene.nib is None:
                nibs = placed.curve.at(times)
            else:
                nibs = placed.origin + placed.factor * scene.nib
            shifts = _shifts(placed, scene, times)
            nibs = (nibs.conj() + self._center - pivot) * np.exp(1j * angles) + pivot + shifts
            props = [*self._props(placed, scene), *self._inset(placed, scene)]
            props += [dots("halo", nibs), dots("nib", nibs)]
            yield Shot(frames, props, pivot, angles, shifts)

    def _scene(self, placed: PlacedCurve, times: Reals) -> Scene:
        return self._scene_function(placed.machine, placed.number)(times)

    def _pivot(self, placed: PlacedCurve) -> complex:
        return placed.origin.conjugate() + self._center

    def _props(self, placed: PlacedCurve, scene: Scene) -> list[Prop]:
        return [prop.flipped(placed.factor, self._pivot(placed)) for prop in scene.props]

    def _inset(self, placed: PlacedCurve, scene: Scene) -> list[Prop]:
        if not scene.inset:
            return []
        own, room = self._inset_box(placed.machine, placed.curve.span), self._stage_and_inset[1]
        scale = 1 / max(own.size.real / room.size.real, own.size.imag / room.size.imag)
        shift = room.middle - scale * own.middle.conjugate()
        return [prop.flipped(scale, shift) for prop in scene.inset]

    def _measure_inset(self, machine: Machine, span: tuple[float, float]) -> Box:
        return Box.around(_lines_of(self._scene_function(machine, 0)(_sample_times(span)).inset))

    @cached_property
    def _stage_and_inset(self) -> tuple[Box, Box]:
        """All that shows with the mechanism, and the room in that for an inset."""
        lines, has_inset = [np.array(self.inked)], False
        firsts = {placed.machine.kind: index for index, placed in enumerate(self._curves)}
        spread = np.linspace(0, len(self._curves) - 1, _SAMPLED[0]).astype(int)
        for placed in (self._curves[index] for index in {*spread, *firsts.values()}):
            scene = self._scene(placed, _sample_times(placed.curve.span))
            lines += _lines_of(self._props(placed, scene))
            has_inset |= bool(scene.inset)
            if scene.paper is not None and scene.paper_shift is None:  # else its outline is a prop
                pivot = self._pivot(placed)
                radius = max(np.abs(stroke.points - pivot).max() for stroke in self.strokes)
                lines.append(pivot + radius * np.array([-1 - 1j, 1 + 1j]))
        stage = Box.around(lines)
        corner = complex(stage.high.real + 2 * _BORDER * stage.longer, stage.middle.imag)
        width, height = (share * stage.longer for share in _INSET)
        inset = Box(corner - 0.5j * height, corner + width + 0.5j * height)
        return Box.around([np.array([stage, inset])]) if has_inset else stage, inset


def _scene_function(machine: Machine, index: int) -> SceneFunction:
    return machine.scene(index) or (lambda times: Scene([]))


def _shifts(placed: PlacedCurve, scene: Scene, times: Reals) -> Points:
    return (placed.factor * (0j * times if scene.paper_shift is None else scene.paper_shift)).conj()


def _sample_times(span: tuple[float, float]) -> Reals:
    """Times that crowd toward the start, where a swing is widest, and the end."""
    shares: Reals = np.append(scattered(_SAMPLED[1] - 1) ** 2, 1)
    return span[0] + (span[1] - span[0]) * shares


def _lines_of(props: Sequence[Prop]) -> list[Points]:
    return [line for prop in props for n in range(_SAMPLED[1]) for line in prop.lines(n)]
