"""How much a design has to simulate: too much is refused at once, and the rest is watched."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gearart.design.design import Design, figure_path
from gearart.design.figure import PLACEMENT, Figure, in_copy
from gearart.errors import LimitError, within
from gearart.kinds.protocol import MAX_SWINGS, Cost
from gearart.mechanics.physics.attention import Attention, attending


@contextmanager
def simulating(
    design: Design, progress: Callable[[float], None], hurried: bool = False
) -> Iterator[bool]:
    """Says whether there is anything to simulate, and tells `progress` what fraction is done."""
    swings = seconds = done = 0.0
    for index, figure in enumerate(design.figures):
        with within(figure_path(index, len(design.figures))):
            for cost, count in _sampled_costs(figure):
                swings, seconds = swings + cost.swings * count, seconds + cost.seconds * count
            if swings > MAX_SWINGS:
                raise LimitError(
                    f"with {figure.copy_count:,} of this figure, the design has about "
                    f"{swings:,.0f} swings to simulate, and the limit is {MAX_SWINGS:,}; give "
                    f"fewer copies or figures, or {figure.machine.too_long_hint}",
                    "copies",
                )

    def on_advance(more: float) -> None:
        nonlocal done
        done += more
        progress(min(1, done / seconds))

    with attending(Attention(on_advance, hurried)):
        yield seconds > 0


def _sampled_costs(figure: Figure) -> Iterator[tuple[Cost, float]]:
    """Those of the first and the last copy, each with the number of copies that it stands for."""
    count = figure.copy_count if any(s.path[0] not in PLACEMENT for s in figure.sweep) else 1
    for index in (0, count - 1) if figure.machine.simulates else ():
        machine = figure.copy_at(index).machine
        with in_copy(index, count):
            cost = machine.cost()
        yield cost, count / 2
