"""A design's takes end to end. Time is in turns, and lengths are mm on the page with y down."""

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

_SURVEYED = 16, 48  # takes, and moments of each, that show how far a mechanism reaches
_INSET = 0.55, 0.9  # its width and height, over the drawing's size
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
    """The mechanism in some frames in a row, all of one take."""

    frames: range
    props: list[Prop]
    pivot: complex
    angles: Reals
    """How far the paper is turned about the pivot, in radians from x towards y."""


class Timeline:
    def __init__(self, design: Design, progress: OnProgress) -> None:
        self.drawing = render_to_play(design, progress)
        self._takes = self.drawing.curves
        self._center = complex(*self.drawing.page) / 2
        self._starts = np.cumsum([0, *(take.turns for take in self._takes)])
        self.turns = float(self._starts[-1])
        self.runs = [*self.drawing.caption, *self._runs()]
        """In the order in which they are drawn. A caption is there from the start."""
        self.inked = Box.around([run.points for run in self.runs])
        self._staging = lru_cache(maxsize=256)(_staging)
        self._inset_box = lru_cache(maxsize=256)(self._surveyed_inset)

    def _runs(self) -> Iterator[TimedStroke]:
        for index, take in enumerate(self._takes):
            for ink, times, points in take.in_time_order():
                turns = np.interp(times, take.curve.span, self._starts[index : index + 2])
                yield TimedStroke(ink, turns, points)

    def view(self, mechanism: bool) -> Box:
        """What a picture must show."""
        low, high = box = self._stage_and_inset[0] if mechanism else self.inked
        widest = max(width for (_, width), _, _ in self.runs)
        border = (_BORDER * box.longer + widest) * (1 + 1j)
        return Box(low - border, high + border)

    def shots(self, turns: Reals) -> Iterator[Shot]:
        """The mechanism at each of `turns`, which rise."""
        owners = np.searchsorted(self._starts[1:-1], turns, side="right")
        for index, first, count in zip(*np.unique(owners, True, False, True), strict=True):
            take, frames = self._takes[index], range(first, first + count)
            times = np.interp(turns[frames], self._starts[index : index + 2], take.curve.span)
            scene = self._scene(take, times)
            pivot, angles = self._pivot(take), -(0 * times if scene.paper is None else scene.paper)
            own = (
                take.curve.at(times) if scene.nib is None else take.origin + take.factor * scene.nib
            )
            nibs = own.conj() + self._center
            nibs = (nibs - pivot) * np.exp(1j * angles) + pivot
            props = [*self._props(take, scene), *self._inset(take, scene)]
            yield Shot(frames, [*props, dots("halo", nibs), dots("nib", nibs)], pivot, angles)

    def _scene(self, take: PlacedCurve, times: Reals) -> Scene:
        return self._staging(take.machine, take.number)(times)

    def _pivot(self, take: PlacedCurve) -> complex:
        return take.origin.conjugate() + self._center

    def _props(self, take: PlacedCurve, scene: Scene) -> list[Prop]:
        return [prop.flipped(take.factor, self._pivot(take)) for prop in scene.props]

    def _inset(self, take: PlacedCurve, scene: Scene) -> list[Prop]:
        if not scene.inset:
            return []
        own, room = self._inset_box(take.machine, take.curve.span), self._stage_and_inset[1]
        scale = 1 / max(own.size.real / room.size.real, own.size.imag / room.size.imag)
        shift = room.middle - scale * own.middle.conjugate()
        return [prop.flipped(scale, shift) for prop in scene.inset]

    def _surveyed_inset(self, machine: Machine, span: tuple[float, float]) -> Box:
        return Box.around(_reach(self._staging(machine, 0)(_survey(span)).inset))

    @cached_property
    def _stage_and_inset(self) -> tuple[Box, Box]:
        """All that shows with the mechanism, and the room in that for an inset."""
        lines, has_inset = [np.array(self.inked)], False
        firsts = {take.machine.kind: index for index, take in enumerate(self._takes)}
        spread = np.linspace(0, len(self._takes) - 1, _SURVEYED[0]).astype(int)
        for take in (self._takes[index] for index in {*spread, *firsts.values()}):
            scene = self._scene(take, _survey(take.curve.span))
            lines += _reach(self._props(take, scene))
            has_inset |= bool(scene.inset)
            if scene.paper is not None:
                pivot = self._pivot(take)
                radius = max(np.abs(run.points - pivot).max() for run in self.runs)
                lines.append(pivot + radius * np.array([-1 - 1j, 1 + 1j]))
        stage = Box.around(lines)
        corner = complex(stage.high.real + 2 * _BORDER * stage.longer, stage.middle.imag)
        width, height = (share * stage.longer for share in _INSET)
        inset = Box(corner - 0.5j * height, corner + width + 0.5j * height)
        return Box.around([np.array(stage), *[np.array(inset)] * has_inset]), inset


def _staging(machine: Machine, index: int) -> SceneFunction:
    return machine.scene(index) or (lambda times: Scene([]))


def _survey(span: tuple[float, float]) -> Reals:
    """Moments that crowd towards the start, where a swing is widest."""
    return span[0] + (span[1] - span[0]) * scattered(_SURVEYED[1]) ** 2


def _reach(props: Sequence[Prop]) -> list[Points]:
    return [line for prop in props for n in range(_SURVEYED[1]) for line in prop.lines(n)]
