"""Limits on a design's size that can be checked before the work on it begins."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from gearart.design.design import Design, figure_path
from gearart.design.figure import Figure
from gearart.errors import GearartError, LimitError, dotted
from gearart.geometry.curve import scattered

MAX_PLACES = 5000
"""Most copies and repeats in a design."""
DOUBT = 1.5
"""How far past a limit an estimate from a sample must be."""
_SAMPLE = 9


def check_places(design: Design) -> None:
    places = 0
    for index, figure in enumerate(design.figures):
        swept = [sweep for sweep in figure.sweep if sweep.key == "around"]
        ends = (swept[0].first, swept[0].last) if swept else (figure.around, figure.around)
        if (places := places + figure.copy_count * sum(ends) // 2) > MAX_PLACES:
            field = "around" if ends[0] > 1 else "copies"
            raise LimitError(
                f"brings the design to {places:,} copies and repeats, and the limit is "
                f"{MAX_PLACES:,}; give fewer",
                dotted(figure_path(index, len(design.figures)), field),
            )


def extrapolations(
    design: Design, measure: Callable[[list[Figure]], Sequence[float]]
) -> Iterator[tuple[Figure, float]]:
    """A running estimate of some total, from a few of a design's many copies or figures.

    `measure` gives a value for each figure of a sample. Each estimate comes with a figure that
    it is about.
    """
    total, many = 0.0, 10 * _SAMPLE
    for figure in design.figures:
        if (count := figure.copy_count) >= many:
            with suppress(GearartError):  # the full plan will say so, and name the copy
                sample = [figure.copy_at(n * (count - 1) // (_SAMPLE - 1)) for n in range(_SAMPLE)]
                total += count * sum(measure(sample)) / _SAMPLE
            yield figure, total
    if len(others := [figure for figure in design.figures if figure.copy_count < many]) >= many:
        sample = [others[int(share * len(others))] for share in scattered(_SAMPLE)]
        # Figures can differ in any way, so a low one of the sample stands for them all.
        try:
            total += len(others) * sorted(measure(sample))[1]
        except GearartError as error:
            if isinstance(error, LimitError) and "." not in error.field:  # the sample's own total
                raise
        yield sample[0], total
