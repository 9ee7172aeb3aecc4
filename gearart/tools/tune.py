"""Where to clamp the weights of a real harmonograph."""

from dataclasses import dataclass

from gearart.design.design import Design, figure_path
from gearart.errors import GearartError, within
from gearart.kinds.rig.machine import Rig
from gearart.kinds.rig.tuning import are_coupled, frequency_ratio, own_period, sliding_weight

TUNABLE = Rig
"""The kinds that have weights to move."""


@dataclass(frozen=True)
class Clamp:
    """The place for one weight. Lengths are in mm, to its center."""

    pendulum: int
    part: int
    """Both count from 1."""
    mass: float
    at: float
    """Below the pivot."""
    from_foot: float
    """Above the rod's lower end."""
    moved: float
    """Down from where it was."""
    period: float | None
    """The pendulum's period in s, to check by stopwatch. None if they hang from one another."""


@dataclass(frozen=True)
class Tuning:
    """What `gearart.tune` found. Frequencies are those of small swings."""

    clamps: tuple[Clamp, ...]
    ratio: float
    periods: tuple[float, ...]
    """The rig's natural periods in s, slowest first."""
    design: Design
    """With the weights in those places."""


def require_one_rig(kinds: list[str]) -> None:
    if (count := kinds.count(Rig.kind)) != 1:
        holds = f"{count} rigs" if count else f"a {kinds[0]} and no rig"
        problem = f"holds {holds}, and tune moves the weights of one rig"
        raise GearartError(f"{problem}; give one, as in rig --preset sims", "source")


def tuning_for(design: Design) -> Tuning:
    figures = list(design.figures)
    require_one_rig([figure.machine.kind for figure in figures])
    ((index, rig),) = ((n, f.machine) for n, f in enumerate(figures) if isinstance(f.machine, Rig))
    if rig.ratio is None and rig.detune is None:
        raise GearartError("is missing; give the one to tune to, as in --ratio 3:2", "ratio")
    with within(figure_path(index, len(figures))):
        tuned = rig.with_defaults()
        periods = tuple(tuned.mechanism.small_swings.periods.tolist())
    before, after = rig.replace(ratio=None, detune=None).with_defaults().pendulums, tuned.pendulums
    assert before and after
    clamps = []
    for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
        if weight := sliding_weight(old):
            was, part = old.parts[weight.part], new.parts[weight.part]
            assert new.rod_ends
            lengths = part.at, round(new.rod_ends[1] - part.at, 2), round(part.at - was.at, 2)
            period = None if are_coupled(after) else own_period(new)
            clamps.append(Clamp(number, weight.part + 1, part.mass, *lengths, period))
    figure = figures[index]
    figures[index] = figure.replace(machine=tuned, fit=figure.fills_page)
    return Tuning(
        tuple(clamps), frequency_ratio(after) or 0, periods, design.replace(figures=figures)
    )
