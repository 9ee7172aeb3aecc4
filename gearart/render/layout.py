"""Where each figure lies on the page, and how large."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import shapely

from gearart.design.clip import Clip, Window, nothing_left
from gearart.design.design import Design, figure_path
from gearart.errors import GearartError, dotted, warn
from gearart.geometry.extent import Extent
from gearart.params.units import plain, shortest_near

_EPSILON = 1e-6  # mm; float noise, not a real overhang

Sides = Sequence[float]
"""Distances left, right, down and up from the page's center."""


class Body(NamedTuple):
    """One repeat of one copy of a figure."""

    extent: Extent
    """Measured after its rotation and before any scaling."""
    scale: float
    position: complex


class Mask(NamedTuple):
    """A copy's clip, and where its center lies."""

    clip: Clip | None
    center: complex


def are_enclosing(masks: Sequence[Mask]) -> bool:
    """Whether a figure's clips decide how far it goes."""
    return all(clip and clip.keeps_inside for clip, _ in masks)


def room_of(design: Design, caption_height: float) -> Sides:
    """What the margin and the caption leave."""
    width, height = design.page_size
    across, down = width / 2 - design.margin, height / 2 - design.margin
    if min(across, down) <= 0:
        raise GearartError(
            f"{design.margin:g} mm leaves no room on a page of {width:g} x {height:g} mm; "
            f"give less than {min(width, height) / 2:g} mm, or a larger --page (as in 9x12in)",
            "margin",
        )
    return across, across, down - caption_height, down


def reach_of(body: Body) -> Sides:
    sides = zip(body.extent[:4], _sides(body.position), strict=True)
    return [body.scale * far + at for far, at in sides]


class Layout:
    """Sizes a design's figures, given the bodies of each.

    A body is drawn at its scale times its figure's size, and at its position times the zoom.
    """

    def __init__(
        self,
        design: Design,
        bodies: Sequence[Sequence[Body]],
        caption_height: float,
        masks: Sequence[Sequence[Mask]],
    ) -> None:
        self._design, self._bodies, self._caption = design, bodies, caption_height
        self._room, self._masks = room_of(design, caption_height), masks
        self._fills = [figure.fills_page and not figure.is_arranged for figure in design.figures]
        for index, own in enumerate(bodies):
            if all(body.extent.is_point for body in own):
                raise GearartError(
                    f"the pen never moves; {design.figures[index].machine.no_motion_hint}",
                    figure_path(index, len(bodies)) or design.figures[0].machine.kind,
                )

        body, *others = (body for own in bodies for body in own)
        self._lone_body = (
            None
            if others or body.position or design.figures[0].clip or design.figures[0].is_arranged
            else body
        )
        """The only body, if it is centered and not clipped."""
        self.zoom = 1.0
        self._radii = [max(body.extent.radius for body in own) for own in bodies]
        radius, self._shrink = self._filling_radius()
        self.sizes = [
            radius / own if fills else f.size / 2 / own if f.size and not f.is_arranged else 1
            for f, fills, own in zip(design.figures, self._fills, self._radii, strict=True)
        ]
        if design.fit:
            self.zoom = _largest_scale(self._reach(), self._room)
            self.sizes = [size * self.zoom for size in self.sizes]

    def window(self, mask: Mask) -> Window | None:
        if (clip := mask.clip) is None:
            return None
        if clip.is_margin:
            left, right, down, up = self._room
            return Window(shapely.box(-left, -down, right, up), clip.keeps_inside)
        return clip.window(mask.center, self.zoom, self._design.tolerance)

    def _clip_reach(self, index: int) -> Sides:
        """How far a figure's clip lets it go."""
        if not are_enclosing(self._masks[index]):
            return [math.inf] * 4
        windows = filter(None, map(self.window, set(self._masks[index])))
        left, bottom, right, top = shapely.total_bounds([w.region for w in windows]).tolist()
        return -left, right, -bottom, top

    def _filling_radius(self) -> tuple[float, float]:
        """The radius, at scale 1, of the figures that the page sizes, and how it was shrunk.

        They share one radius, so that their scales compare whatever their rotations. It is
        what fills the page from the center, or less if positions and scales need that.
        """
        centered = placed = math.inf
        for index, own in enumerate(self._bodies):
            if not self._fills[index]:
                continue
            radius = self._radii[index]
            largest = min(_largest_scale(body.extent[:4], self._room) for body in own)
            centered = min(centered, radius * largest)
            # Then it is the fit, or the clip, that decides how far the figure goes.
            if self._design.fit or are_enclosing(self._masks[index]):
                continue
            for extent, scale, position in own:
                room = [r - used for r, used in zip(self._room, _sides(position), strict=True)]
                if min(room) <= 0:
                    raise self._no_room(index, position)
                placed = min(placed, radius * _largest_scale(extent[:4], room) / scale)
        return (placed, placed / centered) if placed < centered else (centered, 1.0)

    def _no_room(self, index: int, position: complex) -> GearartError:
        figure, (across, _, down, _) = self._design.figures[index], self._room
        path = figure_path(index, len(self._bodies))
        x, y = figure.position
        most = min(across - abs(x), down - abs(y))
        if figure.around_radius >= most > 0:
            problem = f"{figure.around_radius:g} mm leaves no room inside the margin"
            remedy = f"give under {most:.4g} mm"
            return GearartError(f"{problem}; {remedy}", dotted(path, "around_radius"))
        return GearartError(
            f"{position.real:.4g}mm,{position.imag:.4g}mm leaves no room inside the margin; "
            f"positions count from the page's center, so keep within {across:g}mm,{down:.4g}mm",
            dotted(path, "position"),
        )

    def _reach(self) -> Sides:
        """How far the drawing goes, by its bounding boxes."""
        reaches = []
        for index, (size, own) in enumerate(zip(self.sizes, self._bodies, strict=True)):
            bounds = self._clip_reach(index)
            for extent, scale, position in own:
                sides = zip(extent[:4], _sides(position * self.zoom), bounds, strict=True)
                reaches.append([min(size * scale * far + at, most) for far, at, most in sides])
        shown = [r for r in reaches if min(r[0] + r[1], r[2] + r[3]) > -_EPSILON]
        if not shown:
            raise nothing_left(figure.clip for figure in self._design.figures)
        return [max(side) for side in zip(*shown, strict=True)]

    @property
    def _centering_hint(self) -> str:
        """How to center a lone figure that has wandered from its origin, if this is one."""
        first, body = self._design.figures[0], self._lone_body
        if not body or not first.machine.may_be_off_center:
            return ""
        left, right, down, up, _ = body.extent
        scale = first.scale * self.sizes[0] / self.zoom
        leeway = min(0.5, scale * max(body.extent.size) / 50)
        x, y = (
            plain(shortest_near(side * scale / 2, leeway)) for side in (left - right, down - up)
        )
        fit = "--fit " if first.fills_page and not self._design.fit else ""
        return f"add {fit}--position {x}mm,{y}mm to center it"

    @cached_property
    def _final_reach(self) -> Sides:
        return self._reach()

    @property
    def past_margin(self) -> float:
        """How far the drawing runs into the margin or beyond it, in mm."""
        left, right, down, up = self._room
        room = left, right, down + self._caption, up
        return max(far - free for far, free in zip(self._final_reach, room, strict=True))

    def check(self, must_fit: bool) -> None:
        """Refuse a drawing that leaves the page, and warn of values that could not be kept."""
        design, reach = self._design, self._final_reach
        down, past_margin = self._room[2], self.past_margin
        if (past_edge := past_margin - design.margin) > _EPSILON:
            width, height = design.page_size
            fits_if_moved = self._centering_hint and not _is_larger(reach, self._room)
            problem = (
                f"the drawing is {reach[0] + reach[1]:.1f} x {reach[2] + reach[3]:.1f} mm and "
                f"runs {_mm(past_edge)} mm off the {width:g} x {height:g} mm page; "
                f"{self._centering_hint if fits_if_moved else 'use --fit, or a larger --page'}"
            )
            if must_fit:
                raise GearartError(problem, "page")
            warn(problem, "page")
        elif past_margin > _EPSILON:
            where = f"{_mm(past_margin)} mm into the margin of {design.margin:g} mm"
            warn(f"the drawing runs {where}; --fit would keep it clear", "margin")
        if self._caption and reach[2] - down > _EPSILON:
            problem = f"the drawing runs {_mm(reach[2] - down)} mm into the room for it"
            warn(f"{problem}; --fit would keep it clear", "caption")
        body, first = self._lone_body, design.figures[0]
        for name in ("scale", "size") if design.fit and body else ():
            if not first.is_default(name):
                warn(f"{vars(first)[name]:g} has no effect on a lone figure that --fit sizes", name)
        is_aside = body and max(body.extent.size) < body.extent.radius / 2
        if is_aside and (design.fit or first.fills_page) and self._centering_hint:
            problem = "keeps the machine's origin at the page's center"
            warn(f"{problem}, which leaves this figure small; {self._centering_hint}", "fit")
        figures = zip(self._fills, self._bodies, strict=True)
        if self._shrink < 0.999 and any(
            fills and max(body.scale for body in own) != 1 for fills, own in figures
        ):
            problem = f"figures of no stated size are drawn at {self._shrink:.0%} of their scale"
            warn(f"{problem} to stay inside the margin", "scale")


def _mm(length: float) -> str:
    return f"{length:.3g}" if length < 100 else f"{length:,.0f}"


def _largest_scale(reach: Sides, room: Sides) -> float:
    """A copy that is a mere point at the origin sets no limit."""
    scales = (free / far for far, free in zip(reach, room, strict=True) if far > 0)
    return min(scales, default=math.inf)


def _sides(position: complex) -> Sides:
    return -position.real, position.real, -position.imag, position.imag


def _is_larger(reach: Sides, room: Sides) -> bool:
    return sum(reach[:2]) > sum(room[:2]) or sum(reach[2:]) > sum(room[2:])
