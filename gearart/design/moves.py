"""The moves that a figure can have, with their numbers. `geometry.moves` has the mathematics."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from gearart.errors import GearartError, within
from gearart.formats.shape_text import ShapeValue
from gearart.formats.shapes import Margin, Shape, route_of
from gearart.geometry import moves
from gearart.geometry.curve import Curve, Reals, moved, turned
from gearart.kinds.nesting import DesignValue
from gearart.kinds.protocol import USUAL_PEN_WIDTH, Machine
from gearart.params import ExactField, Field, Model, Param, param
from gearart.params.compound import FileValue, Slot
from gearart.params.units import RANGE, as_typed, split_list
from gearart.params.values import Exact, FileUse, Length, NewItem, Real, Whole

if TYPE_CHECKING:
    from .figure import Figure

INNER_VALUES = "moves", "scale", "rotation", "position"
"""The values of a figure that still count when it is inside another."""
_FACTOR = Real(-10_000, 10_000)
_TURNS = {"turns": Fraction(1), "turn": Fraction(1), "deg": Fraction(1, 360)}

Curves = tuple[Curve, ...]


class Move(Model, ABC):
    """Changes a figure's curves while they are drawn. Its text is `name:values`."""

    word: ClassVar[str]
    form: ClassVar[str]
    example: ClassVar[str] = ""
    """Values to start from in the studio, unless it needs a file."""
    after_file: ClassVar[str] = ""
    """What follows the name of its file, to start from."""
    separator: ClassVar[str] = ","

    @classmethod
    def offer(cls) -> NewItem:
        use = next(iter(cls.params.values())).value.files
        use = use and use._replace(form=f"{cls.word}:{{}}{cls.after_file}")
        return NewItem(
            cls.word, cls.__doc__ or "", cls.example and f"{cls.word}:{cls.example}", use
        )

    def file_use(self) -> FileUse | None:
        return self.offer().file

    @classmethod
    def split(cls, given: object) -> Sequence[object]:
        """Its values. A semicolon may stand for the comma, to allow decimal commas."""
        if len(cls.params) == 1:
            return [given]
        if not isinstance(given, str):
            return given if isinstance(given, list | tuple) else [given]
        text = as_typed(given)
        return RANGE.split(text) if cls.separator == ".." else split_list(text)

    @abstractmethod
    def apply(self, curves: Curves) -> Iterator[Curve]: ...

    def rough(self, curves: Curves) -> Iterator[Curve]:
        """Curves of about the right extent."""
        return self.apply(curves)

    @abstractmethod
    def on_a_table(self) -> str:
        """What it would take on a real table, or nothing if only time."""

    @property
    def has_size(self) -> bool:
        """Whether it states a length, and so gives the figure a size."""
        return False

    def angles(self, shares: Reals) -> Reals:
        """How far it has turned the figure as a whole, in radians."""
        return 0 * shares

    @property
    def needs_pen_width(self) -> bool:
        return False

    def resolve(self, pen_width: float, before: Callable[[], Curves]) -> Self:
        """With every automatic choice made. `before` gives roughly the curves that it moves."""
        return self

    def for_pen(self, width: float) -> Self:
        """As it is for a pen of this width in the figure's own mm, which no design saves."""
        return self

    def within(self, margin: Margin) -> Self:
        """As it is on a page with this margin."""
        return self

    def parts(self) -> dict[str, Slot]:
        return {name: Slot(p, vars(self)[name]) for name, p in self.params.items()}

    def with_part(self, name: str, new: object) -> Self:
        return self.replace(**{name: new})

    def written(self) -> object:
        return f"{self.word}:{self.separator.join(map(str, self.to_table().values()))}"

    def __str__(self) -> str:
        return str(self.written())


def resolved_moves(machine: Machine, own: Sequence[Move], pen_width: float) -> list[Move]:
    done: list[Move] = []

    def before() -> Curves:
        return reduce(lambda curves, move: (*move.rough(curves),), done, machine.rough_curves())

    for number, move in enumerate(own, 1):
        with within(f"moves.{number}"):
            done.append(move.resolve(pen_width, before))
    return done


class Repeat(Move):
    """Runs a closed curve several times, for later moves to spread."""

    example = "12"
    word, form = "repeat", "repeat:N"
    times: Field[int] = param("How often it runs.", Whole(1, 1_000_000), usual=(1, 100))

    def apply(self, curves: Curves) -> Iterator[Curve]:
        return (moves.repeat(curve, self.times) for curve in curves)

    def on_a_table(self) -> str:
        return ""


class Turn(Move):
    """Turns it while it is drawn, as a turntable would."""

    example = "1/12"
    word, form = "turn", "turn:N"
    turns: ExactField[Fraction] = param(
        "Turns anticlockwise, while it is drawn.",
        Exact(-1_000_000, 1_000_000, _TURNS),
        usual=(-2, 2),
    )

    def apply(self, curves: Curves) -> Iterator[Curve]:
        return (moves.turn(curve, self.turns) for curve in curves)

    def angles(self, shares: Reals) -> Reals:
        return math.tau * float(self.turns) * shares

    def written(self) -> object:
        return f"turn:{self.turns}" if self.turns.denominator < 100 else super().written()

    def on_a_table(self) -> str:
        way = "clockwise" if self.turns > 0 else "anticlockwise"
        amount = f"{float(abs(self.turns)) * 360:.6g} degrees {way}"
        return f"a turntable that turns the paper evenly by {amount}" if self.turns else ""


class Feed(Move):
    """Slides it while it is drawn."""

    example = "30mm,0mm"
    word, form = "feed", "feed:X,Y"
    x: Field[float] = param("How far it slides right.", Length(-100_000), usual=(-150, 150))
    y: Field[float] = param("How far it slides up.", Length(-100_000), usual=(-150, 150))

    has_size = True

    def apply(self, curves: Curves) -> Iterator[Curve]:
        return (moves.feed(curve, complex(self.x, self.y)) for curve in curves)

    def on_a_table(self) -> str:
        length = math.hypot(self.x, self.y)
        return f"a slide or a roll that pulls the paper evenly by {length:.4g} mm" if length else ""


class Grow(Move):
    """Scales it while it is drawn."""

    example = "0.3..1"
    word, form, separator = "grow", "grow:A..B", ".."
    first: Field[float] = param("Its scale at the start.", _FACTOR, usual=(0, 2))
    last: Field[float] = param("Its scale at the end.", _FACTOR, usual=(0, 2))

    def apply(self, curves: Curves) -> Iterator[Curve]:
        return (moves.grow(curve, self.first, self.last) for curve in curves)

    def check_values(self) -> None:
        if not (self.first or self.last):
            raise GearartError("0..0 leaves nothing to draw; give a scale such as 0..1")

    def on_a_table(self) -> str:
        if self.first == self.last:
            return f"a pantograph set to {self.first:g}" if self.first != 1 else ""
        return f"a pantograph whose ratio a screw moves from {self.first:g} to {self.last:g}"


class Stretch(Move):
    """Scales or mirrors each axis."""

    example = "1,0.6"
    word, form = "stretch", "stretch:X,Y"
    x: Field[float] = param("Its scale across. A negative one mirrors.", _FACTOR, usual=(-2, 2))
    y: Field[float] = param("Its scale up. A negative one mirrors.", _FACTOR, usual=(-2, 2))

    def apply(self, curves: Curves) -> Iterator[Curve]:
        return (moves.stretch(curve, self.x, self.y) for curve in curves)

    def check_values(self) -> None:
        if not (self.x or self.y):
            raise GearartError("0,0 leaves nothing to draw; give scales such as 1,0.5")

    def on_a_table(self) -> str:
        if abs(self.x) == abs(self.y) == 1:
            return "a mirror image of the machine" if self.x != self.y else ""
        return f"a lever for each axis, of {self.x:g} to 1 across and {self.y:g} to 1 up"


class _OnShape(Move):
    shape: Param[Shape, object] = param("The line to follow.", ShapeValue())

    has_size = True

    def check_values(self) -> None:
        route_of(self.shape)  # some shapes have none

    def within(self, margin: Margin) -> Self:
        return self.replace(shape=margin) if isinstance(self.shape, Margin) else self

    def parts(self) -> dict[str, Slot]:
        return self.shape.parts()

    def with_part(self, name: str, new: object) -> Self:
        return self.replace(shape=self.shape.with_part(name, new))

    def __str__(self) -> str:
        return f"{self.word}:{self.shape.label}"


class Travel(_OnShape):
    """Carries it once along a shape."""

    example = "circle:4cm"
    word, form = "travel", "travel:SHAPE"

    def apply(self, curves: Curves) -> Iterator[Curve]:
        return (moves.travel(curve, route_of(self.shape)) for curve in curves)

    def angles(self, shares: Reals) -> Reals:
        route = route_of(self.shape)
        return np.asarray(np.angle(-1j * route.at(shares * route.length)[1]))

    def on_a_table(self) -> str:
        length = route_of(self.shape).length
        return (
            f"a carriage that takes the machine evenly along {length:,.0f} mm of track, turning "
            "with it"
        )


class Bend(_OnShape):
    """Wraps it onto a shape."""

    example = "circle:6cm"
    word, form = "bend", "bend:SHAPE"

    def apply(self, curves: Curves) -> Iterator[Curve]:
        return (moves.bend(curve, route_of(self.shape)) for curve in curves)

    def on_a_table(self) -> str:
        return (
            "a carriage on a track of that shape, driven along it by the pen's x, with a cross "
            "slide for y"
        )


class _AddedFigure(FileValue["Figure"]):
    """Of a design, only its one machine counts, with its moves, scale, rotation and position."""

    metavar, expects, files = DesignValue.metavar, DesignValue.expects, DesignValue.files
    KEPT = *INNER_VALUES, "fit"

    def read_in(self, folder: Path, raw: object) -> Figure:
        figure, *others = figures = DesignValue().read_in(folder, raw).figures
        figure = raw if isinstance(raw, type(figure)) else figure  # with the margin that it has
        if others:
            problem = f"that design has {len(figures):,} figures, and only one can be added"
            raise GearartError(f"{problem}; put it in a file of its own")
        for name in ("sweep", "across", "down", "grid", "along", "around", "clip", "hatch", "size"):
            if not figure.is_default(name):
                problem = f"that design has {name}, and only a lone machine can be added"
                raise GearartError(
                    f"{problem}; save it without, as by --{name} "
                    f"{ {'around': 1, 'size': 'auto'}.get(name, 'none') }"
                )
        return type(figure)(figure.machine, **{name: vars(figure)[name] for name in self.KEPT})

    def write(self, value: Figure) -> object:
        unused = value.params.keys() - {n for n in self.KEPT if not value.is_default(n)}
        return {key: item for key, item in value.to_table().items() if key not in unused}


class Add(Move):
    """Adds another machine's motion to the pen's."""

    example = "gallery:nested-quatrefoil"
    word, form = "add", "add:FILE"
    figure: Param[Figure, object] = param("What to add.", _AddedFigure())

    @property
    def has_size(self) -> bool:
        return not self.figure.fills_page or any(self.figure.position)

    def others(self) -> Curves:
        figure = self.figure
        placing = figure.scale * turned(figure.rotation), complex(*figure.position)
        return tuple(moved(curve, *placing) for curve in figure.curves())

    def apply(self, curves: Curves) -> Iterator[Curve]:
        """Curves are added in pairs, and a lone one to each of the other machine's."""
        others = self.others()
        if len(curves) != len(others) and min(len(curves), len(others)) > 1:
            problem = f"cannot add {len(others):,} curves to {len(curves):,}"
            raise GearartError(f"{problem}; give one of the two a single curve, or both as many")
        count = max(len(curves), len(others))
        return (moves.add(curves[n % len(curves)], others[n % len(others)]) for n in range(count))

    @property
    def needs_pen_width(self) -> bool:
        return any(move.needs_pen_width for move in self.figure.moves)

    def for_pen(self, width: float) -> Self:
        return self.replace(figure=self.figure.for_pen(width / self.figure.scale))

    def resolve(self, pen_width: float, before: Callable[[], Curves]) -> Self:
        figure, machine = self.figure, self.figure.machine.resolve(USUAL_PEN_WIDTH)
        own = resolved_moves(machine, figure.moves, pen_width / figure.scale)
        return self.replace(
            figure=figure.replace(
                machine=machine.keeping([machine]), moves=own, fit=figure.fills_page
            )
        )

    def within(self, margin: Margin) -> Self:
        figure = self.figure.within(margin)
        return self if figure is self.figure else self.replace(figure=figure)

    def parts(self) -> dict[str, Slot]:
        return self.figure.parts()

    def with_part(self, name: str, new: object) -> Self:
        return self.replace(figure=self.figure.with_part(name, new))

    def written(self) -> object:
        return {self.word: self.to_table()["figure"]}

    def __str__(self) -> str:
        return f"{self.word}:{self.figure.machine.kind}"

    def on_a_table(self) -> str:
        kind = self.figure.machine.kind
        return (
            f"a second machine, the {kind}, that moves the paper opposite to its own pen and "
            "finishes with the first"
        )
