"""Sizing a resolved design on its page, and refusing one that is past a limit."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.design.places import Spot
from gearart.errors import LimitError
from gearart.geometry.curve import MAX_POINTS, MAX_TURNS, SURVEY, Curve, checked_turns, moved
from gearart.geometry.extent import exact_extent, rough_extent
from gearart.geometry.flatten import estimate_points
from gearart.geometry.plot import rounding_for
from .arranging import FigurePlan, Measure
from .caption import Caption, Wording, caption_texts
from .limits import ESTIMATE_SLACK, check_places, sampled_points
from .resolving import arranged, resolved_figures, sizing

MAX_PLAYED_TURNS = 50_000
_PACED_POINTS = 2  # about, for each point of an exact line
_SURVEY_OF_ALL = 30_000  # samples; the errors of many short surveys cancel
_SKETCHED = 32  # times fewer samples
_MANY_COPIES, _STANDS_FOR = 200, 7
_QUICK_TURNS, _TURNS_PER_CURVE = 15_000, 40  # what can be measured exactly in about 0.2 s


class Plan:
    """A resolved design, with its layout and about how many points each figure will take.

    For a `preview`, extents are sampled, so a figure may be a shade too large for its margin.
    """

    def __init__(
        self,
        design: Design,
        preview: bool,
        wording: Wording = caption_texts,
        paced: bool = False,
        sketch: bool = False,
    ) -> None:
        check_places(design)
        for figure, points in sampled_points(design, lambda few: Plan(few, preview=True).points):
            if points > ESTIMATE_SLACK * MAX_POINTS:
                raise _too_many(f"about {points / 1e6:,.0f} million", design, figure)
        self.figures = resolved_figures(design, wording)
        self.design = design.replace(figures=[plan.figure for plan in self.figures])
        self.tolerance = design.tolerance - rounding_for(design.tolerance)[1]
        """What rounding leaves of the design's tolerance."""
        self.caption = Caption(self.design, wording)
        self.arrangements = arranged(self.design, self.figures, self.caption)
        labels = (
            line for own in self.arrangements for cell in own.labels.values() for line in cell
        )
        self.design = self.design.replace(caption_font=self.caption.kept_font(labels))
        every = [
            (len(spots), own)
            for plan, arrangement in zip(self.figures, self.arrangements, strict=True)
            for spots, own in zip(arrangement.spots, plan.curves, strict=True)
        ]
        turns = sum(repeats * curve.turns for repeats, own in every for curve in own)
        most = MAX_PLAYED_TURNS if paced else MAX_TURNS
        checked_turns(turns, "figure", "use fewer or shorter figures on one page", most)

        # A design that is slow to measure is first held to the limits on a rough layout.
        count = sum(len(own) for _, own in every)
        samples = min(SURVEY, 32 + _SURVEY_OF_ALL // count)
        is_rough = preview or turns + _TURNS_PER_CURVE * count > _QUICK_TURNS
        rough = partial(rough_extent, samples=SURVEY if preview else samples)
        self._lay_out(rough if is_rough else exact_extent)
        self.points = [0.0] * len(self.figures)
        self._estimate(
            samples // _SKETCHED + 1 if sketch else samples, _PACED_POINTS if paced else 1
        )
        is_near_edge = 0 < design.margin - self.layout.past_margin < 0.01 * max(design.page)
        if is_rough and (is_near_edge or not preview):
            self._lay_out(exact_extent)

    def _lay_out(self, measure: Measure) -> None:
        self.layout, self.scales = sizing(self.design, self.arrangements, self.caption, measure)

    def _estimate(self, samples: int, excess: float) -> None:
        @cache
        def estimate(curve: Curve, size: float) -> float:
            return estimate_points(moved(curve, size), self.tolerance, samples)

        total = rate = 0.0
        for index, (plan, scales) in enumerate(zip(self.figures, self.scales, strict=True)):
            copies = zip(plan.curves, scales, self.arrangements[index].spots, strict=True)
            for number, (own, scale, spots) in enumerate(copies, 1):
                # Among many copies, the last that was measured stands for the next few.
                work = sum(max(1, curve.turns) for curve in own) * scale**0.5
                if number % _STANDS_FOR == 1 or len(scales) < _MANY_COPIES:
                    rate = sum(estimate(curve, scale) for curve in own) / work
                points = excess * len(spots) * rate * work
                self.points[index] += points
                if (total := total + points) > MAX_POINTS:
                    self.layout.check(must_fit=True)
                    is_last = plan is self.figures[-1] and number == len(scales)
                    raise self.too_many(
                        f"{'about' if is_last else 'over'} {total / 1e6:,.1f} million"
                    )

    def lettering(
        self, blank: Sequence[Collection[int]]
    ) -> Iterator[tuple[int, FigurePlan, list[float], list[list[Spot]]]]:
        """Labels and then the caption as figures of text, each with its scales and places.

        The number is of the figure whose pen they take. Its `blank` copies get no label.
        """
        groups = [
            (
                index,
                self.layout.zoom,
                [line for n, own in each.labels.items() if n not in blank[index] for line in own],
            )
            for index, each in enumerate(self.arrangements)
        ]
        for index, zoom, lines in [*groups, (0, 1, self.caption.lines())]:
            if lines:
                owner = self.design.figures[index]
                pen = self.design.caption_pen or owner.pens[0]
                figure = Figure(lines[0].machine, pens=[pen], pen_width=owner.pen_width)
                copies = [figure.replace(machine=line.machine) for line in lines]
                plan = FigurePlan(figure, copies, [line.machine.curves() for line in lines])
                yield (
                    index,
                    plan,
                    [zoom] * len(lines),
                    [[Spot(0, zoom * line.position)] for line in lines],
                )

    def too_many(self, count: str) -> LimitError:
        longest = self.figures[self.points.index(max(self.points))].figure
        return _too_many(count, self.design, longest)


def _too_many(count: str, design: Design, longest: Figure) -> LimitError:
    fewer = "" if longest.is_single else "draw fewer copies, "
    return LimitError(
        f"{design.tolerance:g} mm needs {count} points here, and the limit is {MAX_POINTS / 1e6:g} "
        f"million; raise --tolerance, {fewer}or {longest.machine.too_long_hint}",
        "tolerance",
    )
