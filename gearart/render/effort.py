"""How much a design has to simulate: too much is refused at once, and the rest is watched."""

from collections.abc import Iterator
from contextlib import contextmanager

from gearart.design.design import Design, figure_path
from gearart.design.figure import PLACEMENT, Figure, in_copy
from gearart.errors import LimitError, OnProgress, within
from gearart.kinds.protocol import MAX_SWINGS, Cost
from gearart.mechanics.physics.attention import Attention, attending
from gearart.render.limits import DOUBT, extrapolations


@contextmanager
def simulating(design: Design, progress: OnProgress, preview: bool = False) -> Iterator[bool]:
    """Says whether there is anything to simulate, and tells `progress` what fraction is done."""
    if len(design.figures) > 1 and any(figure.machine.simulates for figure in design.figures):
        for figure, swings in extrapolations(design, lambda some: [_cost(f).swings for f in some]):
            _check(swings, DOUBT * MAX_SWINGS, figure)
    swings = seconds = done = 0.0
    for index, figure in enumerate(design.figures):
        with within(figure_path(index, len(design.figures))):
            cost = _cost(figure)
            swings, seconds = swings + cost.swings, seconds + cost.seconds
            _check(swings, MAX_SWINGS, figure)

    def on_advance(more: float) -> None:
        nonlocal done
        done += more
        progress(min(1, done / seconds))

    with attending(Attention(on_advance, preview)):
        yield seconds > 0


def _cost(figure: Figure) -> Cost:
    """Of all its copies, by the first and the last."""
    count = figure.copy_count if any(s.path[0] not in PLACEMENT for s in figure.sweep) else 1
    ends = []
    for index in (0, count - 1) if figure.machine.simulates else ():
        machine = figure.copy_at(index).machine
        with in_copy(index, count):
            ends.append(machine.cost())
    return Cost(*(count * sum(both) / 2 for both in zip(*ends, strict=True)))


def _check(swings: float, most: float, figure: Figure) -> None:
    if swings > most:
        raise LimitError(
            f"the design has about {swings:,.0f} swings to simulate, and the limit is "
            f"{MAX_SWINGS:,}; give fewer copies or figures, or {figure.machine.too_long_hint}",
            "copies",
        )
