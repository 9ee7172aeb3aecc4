"""What the proposals of simulated kinds share."""

from random import Random

from gearart.kinds.proposals import ExploreRequest, Values, log_between
from .base import Simulated

_USUAL_SWINGS = 40  # slow swings in a usual length of line


def random_detune(rng: Random) -> float:
    return round(rng.choice([-1, 1]) * log_between(rng, 0.001, 0.009), 4)


def with_duration(values: Values, kind: type[Simulated], request: ExploreRequest) -> Values:
    """`values` fitted to the page, and cut short if there is little time to plot."""
    if request.room < 1:
        held = {name: v for name, v in request.held.items() if v is not None}
        machine = kind(**{name: v for name, v in (values | held).items() if name in kind.params})
        seconds = request.room * _USUAL_SWINGS * machine.mechanism.small_swings.periods[0]
        values["duration"] = float(f"{seconds:.3g}")
    return values | {"fit": True}
