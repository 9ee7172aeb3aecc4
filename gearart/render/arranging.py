"""Laying a figure's copies out in their cells: the grid's step, their sizes and their labels."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.design.labels import label_of
from gearart.design.moves import Curves
from gearart.design.places import HEX_ROWS, Grid, Spot, along
from gearart.errors import GearartError, within
from gearart.formats.lettering import split_lines
from gearart.formats.shapes import Margin, Rect, Shape
from gearart.geometry.curve import Curve, moved
from gearart.geometry.extent import CLOSE, Extent, close_extent
from .layout import Body, Mask, Sides, are_enclosing, reach_of
from .lettering import LEADING, Lettering, Row, depth_of, lettered, small_font, wrapped

Measure = Callable[[Iterable[Curve]], Extent]

_FILLED = 0.9  # of a cell, by a figure of no stated size
_IN_A_BOX, _IN_A_CIRCLE = 0.94, 0.58  # the widest label, as a share of its cell
_LABEL = 2.5, 1 / 14, 0.8  # its usual size in mm, the most as a share of its cell, and the least


class FigurePlan(NamedTuple):
    """A figure with every automatic choice made, its copies, and the curves of each."""

    figure: Figure
    copies: list[Figure]
    curves: list[Curves]
    """The curves are in the machine's own frame."""


class Arrangement:
    """Where the repeats of each copy lie, and at what scale, before the page is fitted."""

    def __init__(self, plan: FigurePlan, design: Design, room: Sides) -> None:
        self._plan, self._design, self._room = plan, design, room
        figure, copies, _ = plan
        self.scales = [copy.scale for copy in copies]
        self.labels: dict[int, list[Lettering]] = {}
        """By the index of their cell's first copy."""
        self.masks = [Mask(copy.clip, complex(*figure.position)) for copy in copies]
        self.step = 0j
        """From one column of its grid to the next, and from one row to the next."""
        if not figure.is_arranged:
            self.spots = figure.counts.spots(copies)
            return
        grid = figure.counts.grid
        is_fitted = design.fit and grid and not (figure.grid_step or figure.size)
        self._fills = figure.fills_page or bool(is_fitted)
        self._may_bleed = are_enclosing(self.masks)
        # Copies that all stand alike fill a cell by their box, and others by their circle.
        turns = {(copy.rotation, copy.around, copy.along) for copy in copies}
        self._stands = turns == {(copies[0].rotation, 1, None)}
        turn = Spot(copies[0].rotation if self._stands else 0, 0).turn
        self._extent = cache(lambda own: close_extent(moved(curve, turn) for curve in own))
        if figure.size:
            radii = (self._extent(own).radius for own in plan.curves)
            self._resize([figure.size / 2 / radius if radius else math.inf for radius in radii])
        if grid:
            self._in_grid(grid)
        else:
            self._along_route()

    def bodies(self, measure: Measure) -> list[Body]:
        """Each repeat of each copy. In a cell, only one that may decide the layout is measured."""
        extent = cache(lambda own, turn: measure(moved(curve, turn) for curve in own))
        found, is_arranged = [], self._plan.figure.is_arranged
        for own, scale, spots in zip(self._plan.curves, self.scales, self.spots, strict=True):
            for spot in spots:
                if is_arranged and not self._design.fit:
                    bound = self._bound(own)
                    reach = reach_of(Body(bound, CLOSE * scale, spot.origin))
                    if all(far < free for far, free in zip(reach, self._room, strict=True)):
                        found.append(Body(bound, scale, spot.origin))
                        continue
                found.append(Body(extent(own, spot.turn), scale, spot.origin))
        lines = (line for own in self.labels.values() for line in own)
        return found + [Body(line.extent, 1, line.position) for line in lines]

    def _bound(self, own: Curves) -> Extent:
        extent = self._extent(own)
        return extent if self._stands else Extent(*[extent.radius] * 5)

    def _in_grid(self, grid: Grid) -> None:
        figure, copies, _ = self._plan
        middle = 0j
        if figure.grid_step:
            step = grid.step_from(figure.grid_step)
        else:
            step, middle = self._filling_step(grid), 0.5j * (self._room[3] - self._room[2])
        self.step, half = step, step / 2
        if grid.style == "hex":
            half = (1 + 1j) * min(half.real, abs(complex(half.real, step.imag)) / 2, step.imag)
        width = step.real * (_IN_A_CIRCLE if grid.style == "hex" else _IN_A_BOX)
        rows = self._label_rows(width, min(step.real, step.imag))
        band = max(map(depth_of, rows), default=0)
        if self._fills:
            middle += 0.5j * band
            self._fill(_FILLED * (half - 0.5j * band), grid.style == "hex")
        centers = [middle + center for center in grid.centers(step)]
        spots = figure.counts.spots(copies, step)
        self.spots = [[Spot(angle, at + middle) for angle, at in own] for own in spots]
        self._hang(rows, centers, width, half.imag - band / 2 if self._fills else math.inf)
        self._center_masks(centers)

    def _center_masks(self, centers: list[complex]) -> None:
        """A clip that changes from cell to cell is about its cell."""
        counts = self._plan.figure.counts
        names = {name for name, sweep in counts.sweeps if sweep.path[0] == "clip"}
        if names - ({"sweep"} if counts.depth > 1 else set()):
            each = enumerate(self.masks)
            self.masks = [Mask(clip, at + centers[n // counts.depth]) for n, (clip, at) in each]

    def _filling_step(self, grid: Grid) -> complex:
        """Cells at the edge leave room for a figure that is scaled past its cell."""
        copies, (left, right, down, up) = self._plan.copies, self._room
        x, y = np.abs([copy.position for copy in copies]).max(axis=0).tolist()
        width, height = left + right - 2 * x, down + up - 2 * y
        if min(width, height) <= 0:
            problem = f"{x:.4g}mm,{y:.4g}mm leaves the grid no room inside the margin"
            raise GearartError(f"{problem}; give less, or a --grid-step", "position")
        grows = self._fills and not self._may_bleed
        outer = max(1, CLOSE * _FILLED * max(self.scales)) if grows else 1
        across = width / (grid.columns - 1 + grid.shift + outer)
        if grid.style != "hex":
            return complex(across, height / (grid.rows - 1 + outer))
        return grid.step_from((min(across, height / ((grid.rows - 1) * HEX_ROWS + outer)),))

    def _along_route(self) -> None:
        figure, copies, _ = self._plan
        count, route = figure.counts.repeats, self._inside_margin()
        shapes = {route if isinstance(c.along, Margin) else c.along for c in copies if c.along}
        stations = [np.array([spot.origin for spot in along(shape, count)]) for shape in shapes]
        gap = min((np.abs(np.diff(own)).min(initial=np.inf) for own in stations), default=np.inf)
        gap = min(gap, *self._room)
        rows = self._label_rows(_IN_A_CIRCLE * gap, gap)
        band = max(map(depth_of, rows), default=0)
        self.spots = figure.counts.spots(copies, route=route)
        if self._fills:
            self._fill((1 + 1j) * _FILLED * (gap - band) / 2, is_round=True)
            if not (self._design.fit or self._may_bleed):
                self._shrink_to_margin(band)
        first = next(
            (c.along for c in copies if c.along and not isinstance(c.along, Margin)), route
        )
        centers = [spot.origin for spot in along(first, count)]
        self._hang(rows, centers, _IN_A_CIRCLE * gap, math.inf)
        if figure.counts.fills_route:
            self._center_masks(centers)

    def _inside_margin(self) -> Shape:
        """What `margin` stands for: the line on which the repeats just keep inside it."""
        figure, copies, curves = self._plan
        width, height = 2 * self._room[0], 2 * min(self._room[2:])
        if not any(isinstance(copy.along, Margin) for copy in copies):
            return Margin()
        if self._fills:
            inset = min((width + height) / (figure.counts.repeats + 4), min(width, height) / 4)
        else:
            radii = zip(copies, map(self._extent, curves), strict=True)
            inset = CLOSE * max(c.scale * extent.radius + c.around_radius for c, extent in radii)
        inset += 2 * LEADING * (figure.label_size or _LABEL[0]) if figure.label else 0
        if 2 * inset >= min(width, height) - 1:
            problem = f"margin has no room for repeats that are {2 * inset:.4g} mm wide"
            raise GearartError(f"{problem}; give a smaller figure", "along")
        return Rect(width=width - 2 * inset, height=height - 2 * inset)

    def _fill(self, half: complex, is_round: bool) -> None:
        """Size each cell's copies together. Figures of a stated size keep their proportions."""
        _, copies, curves = self._plan
        if half.imag <= 0:
            raise GearartError(
                "leaves the figure no room in its cell; give less text, or a lower --label-size",
                "label",
            )
        largest = []
        for copy, own in zip(copies, curves, strict=True):
            left, right, down, up, radius = self._extent(own)
            if self._stands and not is_round:
                shares = max(left, right) / half.real, max(down, up) / half.imag
            else:
                shares = radius / self._free(copy, min(half.real, half.imag)), 0
            largest.append(1 / max(shares) if max(shares) > 0 else math.inf)
        self._resize(largest)

    def _resize(self, largest: list[float]) -> None:
        """`largest` is the greatest factor that each copy allows."""
        figure = self._plan.figure
        group = figure.counts.depth if figure.fills_page or figure.size else len(largest)
        sizes = np.reshape(largest, (-1, group)).min(axis=1).repeat(group)
        self.scales = (np.where(np.isinf(sizes), 1, sizes) * self.scales).tolist()

    def _off_middle(self, copy: Figure) -> float:
        """How far a copy's repeats lie from the middle of its cell."""
        counts = self._plan.figure.counts
        inner = along(copy.along, counts.repeats) if copy.along and counts.grid else []
        return copy.around_radius + max((abs(spot.origin) for spot in inner), default=0)

    def _free(self, copy: Figure, radius: float) -> float:
        if (used := self._off_middle(copy)) >= radius:
            problem = f"{used:.4g} mm from the middle leaves the figure no room in its cell"
            field = "along" if used > copy.around_radius else "around_radius"
            raise GearartError(f"{problem}; keep under {radius:.4g} mm", field)
        return radius - used

    def _shrink_to_margin(self, band: float) -> None:
        """`band` is kept free below each repeat, for its label."""
        share = 1.0
        for own, scale, spots in zip(self._plan.curves, self.scales, self.spots, strict=True):
            reaches = (reach_of(Body(Extent(0, 0, 1.3 * band, 0, 0), 1, at)) for _, at in spots)
            free = min(a - b for reach in reaches for a, b in zip(self._room, reach, strict=True))
            if free <= 0:
                shape = next(copy.along for copy in self._plan.copies if copy.along)
                problem = f"{shape.label} leaves no room inside the margin"
                raise GearartError(f"{problem}; give a smaller shape, or use --fit", "along")
            share = min(share, free / (CLOSE * scale * self._extent(own).radius or 1))
        self.scales = [share * scale for scale in self.scales]

    def _label_rows(self, width: float, side: float) -> list[list[Row]]:
        """For each cell of the grid, or each place along the shape."""
        figure, copies, _ = self._plan
        if not any(copy.label for copy in copies):
            return []
        usual, most, least = _LABEL
        size, found = figure.label_size or max(least, min(usual, most * side)), []
        with within("label"):
            for place in range(
                figure.counts.cells if figure.counts.grid else figure.counts.repeats
            ):
                lines = split_lines(label_of(figure, place, copies[figure.counts.first_in(place)]))
                font = small_font(self._design)
                found.append([row for line in lines for row in wrapped(line, font, size, width)])
        return found

    def _hang(
        self, rows: list[list[Row]], centers: list[complex], width: float, most: float
    ) -> None:
        """Labels hang equally far below their cells' middles, so that they line up."""
        figure, copies, curves = self._plan
        if not rows:
            return
        each = zip(copies, curves, self.scales, strict=True)
        drop = max(scale * self._bound(own).down + self._off_middle(c) for c, own, scale in each)
        for place, (own, center) in enumerate(zip(rows, centers, strict=True)):
            index = figure.counts.first_in(place)
            top = center + complex(*copies[index].position) - 1j * min(most, drop + own[0].size / 2)
            self.labels.setdefault(index, []).extend(lettered(own, top, width))
