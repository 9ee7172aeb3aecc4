"""How many copies a figure has, which cell each is in, and what values its sweeps give it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Self

from gearart.errors import GearartError, LimitError
from gearart.formats.shapes import Margin, Shape
from .places import MAX_PLACES, Grid, Spot, along, around
from .placing import USUAL_SEED
from .sweep import SWEEPS, USUAL_COPIES, Count, Sweep, agreed_count, check_distinct, count_copies

if TYPE_CHECKING:
    from .figure import Figure

_USUAL_SIDE = 5  # of a grid that only a range asks for
_NOMINAL_CELL = 1000 + 1000j  # mm; for what only needs to tell the cells apart
_OR_STACK = ", or add --stack to draw them all in each"


class Copies(NamedTuple):
    """Copies are numbered cell by cell, in reading order or along the shape."""

    sweeps: tuple[tuple[str, Sweep], ...]
    """Each with the parameter that holds it."""
    grid: Grid | None
    repeats: int
    """How many places lie along a shape."""
    cells: int
    depth: int
    """How many copies share a cell."""
    seed: int

    @classmethod
    def of(cls, figure: "Figure") -> Self:
        sweeps = tuple(
            (name, own) for name in ("across", "down", "sweep") for own in vars(figure)[name]
        )
        for name in SWEEPS[1:] if figure.across or figure.down else ():
            check_distinct(
                [own for field, own in sweeps if name == "down" or field != "down"], name
            )
        grid, repeats = _grid(figure), (figure.repeats or USUAL_COPIES) if figure.along else 1
        cells, depth = grid.columns * grid.rows if grid else 1, 1
        if figure.stack or not figure.sweep or not (grid or figure.along):
            depth = count_copies(figure.sweep, figure.copies)
        elif grid:
            _filled(figure, Count(cells, "grid", "cell", _OR_STACK))
        else:
            cells = repeats = _filled(figure, Count(figure.repeats, "repeats", "repeat", _OR_STACK))
        return cls(
            sweeps, grid, repeats, cells, depth, USUAL_SEED if figure.seed is None else figure.seed
        )

    @property
    def total(self) -> int:
        return self.cells * self.depth

    @property
    def fills_route(self) -> bool:
        """Whether each copy has one of the places along the shape, and not all of them."""
        return not self.grid and self.cells > 1

    @property
    def places(self) -> int:
        """How often its copies are drawn, apart from repeats around a circle."""
        return self.total * (1 if self.fills_route else self.repeats)

    def is_counted(self, name: str) -> bool:
        """Whether the sweeps of this parameter say how many values they have."""
        return any(s.series.length or s.series.whole_steps for own, s in self.sweeps if own == name)

    def first_in(self, place: int) -> int:
        """The first copy in a cell, or else at a place along the shape."""
        return place % self.cells * self.depth

    def rank(self, index: int, order: str) -> tuple[int, int]:
        """Which column, row or step of the sweep a copy is in, and how many there are."""
        cell, step = divmod(index, self.depth)
        columns = self.grid.columns if self.grid else self.cells
        if order in ("across", "column"):
            return cell % columns, columns
        if order in ("down", "row"):
            return cell // columns, self.cells // columns
        return (step, self.depth) if self.depth > 1 else (cell, self.cells)

    def values_at(self, index: int) -> tuple[object, ...]:
        """A value for each sweep. Copies in one cell stray alike, unless they are its sweep's."""
        cell = index // self.depth
        return tuple(
            own.series.at(
                *self.rank(index, name),
                f"{self.seed}:{own.key}:{index if name == 'sweep' else cell}",
            )
            for name, own in self.sweeps
        )

    def spots(
        self, copies: Sequence["Figure"], step: complex = _NOMINAL_CELL, route: Shape | None = None
    ) -> list[list[Spot]]:
        """The repeats of each copy, for a grid with this step, and with `route` for the margin."""
        centers, found = self.grid.centers(step) if self.grid else [0j], []
        stations = cache(lambda shape: along(shape, self.repeats))
        for index, copy in enumerate(copies):
            cell, spots = index // self.depth, around(copy.around, copy.around_radius)
            if copy.along:
                own = stations(route if route and isinstance(copy.along, Margin) else copy.along)
                own = own[cell : cell + 1] if self.fills_route else own
                spots = [station.carrying(spot) for station in own for spot in spots]
            center = complex(*copy.position) + centers[cell if self.grid else 0]
            found.append([Spot(copy.rotation + angle, center + at) for angle, at in spots])
        return found


@contextmanager
def in_copy(index: int, count: int) -> Iterator[None]:
    """Say which copy of a sweep an error raised inside is about."""
    try:
        yield
    except GearartError as error:
        if count > 1:
            error.args = (f"{error.args[0]} (in copy {index + 1} of {count})",)
        raise


def _grid(figure: "Figure") -> Grid | None:
    if not (figure.grid or figure.across or figure.down):
        return None
    sides = []
    for stated, name, noun in zip(
        figure.grid or (None, None), ("across", "down"), ("column", "row"), strict=True
    ):
        sweeps = vars(figure)[name]
        sides.append(
            agreed_count(sweeps, Count(stated, name, noun), _USUAL_SIDE) if sweeps else stated or 1
        )
    if sides[0] * sides[1] > MAX_PLACES:
        problem = f"would be {sides[0]:,}x{sides[1]:,}, and the limit is {MAX_PLACES:,} cells"
        raise LimitError(f"{problem}; give fewer values", "grid")
    return Grid(sides[0], sides[1], figure.grid_style)


def _filled(figure: "Figure", places: Count) -> int:
    """The count of a sweep that has one copy in each place."""
    if figure.copies and places.number not in (None, figure.copies):
        problem = f"{figure.copies} cannot fill {places.number:,} {places.noun}s"
        raise GearartError(f"{problem}; give auto{_OR_STACK}", "copies")
    wanted = Count(figure.copies) if figure.copies and not places.number else places
    if (count := agreed_count(figure.sweep, wanted)) > MAX_PLACES:
        raise LimitError(
            f"would be {count:,}, and the limit is {MAX_PLACES:,}; give fewer", "repeats"
        )
    return count
