"""How much a design has to simulate: too much is refused at once, and the rest is watched."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gearart.design.design import Design, figure_path
from gearart.design.figure import PLACEMENT, Figure, in_copy
from gearart.errors import GearartError, within
from gearart.kinds.simulated.base import MAX_SWINGS, Simulated
from gearart.mechanics.physics.attention import Attention, attending


@contextmanager
def simulating(
    design: Design, progress: Callable[[float], None], hurried: bool = False
) -> Iterator[bool]:
    """Says whether there is anything to simulate, and tells `progress` what fraction is done."""
    swings = seconds = done = 0.0
    for index, figure in enumerate(design.figures):
        with within(figure_path(index, len(design.figures))):
            for machine, count, own in _samples(figure):
                swings, seconds = swings + own * count, seconds + machine.simulated_seconds * count
            if swings > MAX_SWINGS:
                raise GearartError(
                    f"with {figure.copy_count:,} of this figure, the design has about {swings:,.0f} "
                    f"swings to simulate, and the limit is {MAX_SWINGS:,}; give fewer copies or "
                    "figures, or shorten --duration",
                    "copies",
                )

    def on_advance(more: float) -> None:
        nonlocal done
        done += more
        progress(min(1, done / seconds))

    with attending(Attention(on_advance, hurried)):
        yield seconds > 0


def _samples(figure: Figure) -> Iterator[tuple[Simulated, float, float]]:
    """The first and the last copy's machines, with the copies each stands for and its swings."""
    if not isinstance(figure.machine, Simulated):
        return
    count = figure.copy_count if any(s.path[0] not in PLACEMENT for s in figure.sweeps) else 1
    for index in (0, count - 1):
        machine = figure.copy_at(index).machine
        assert isinstance(machine, Simulated)
        with in_copy(index, count):
            swings = machine.swings()
        yield machine, count / 2, swings
