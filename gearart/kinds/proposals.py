"""What a kind's `propose` is given, and helpers for its random values."""

import math
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from gearart.params import Params
from gearart.params.values import Choice, Flag, Real, Whole, stated

Values = dict[str, Any]
TRIES = 200
"""How many random options a proposal draws, to take the one nearest its aim."""


class ExploreRequest(NamedTuple):
    """What `explore` asks a kind for."""

    rng: Random
    held: Mapping[str, Any]
    """The values that the user gave. They override the proposal, which should suit them."""
    symmetry: int | None
    """The order to aim at. Proposals that miss it are thrown away."""
    room: float
    """The share, up to 1, of a usual length of line that there is time to plot."""


def random_values(params: Params, request: ExploreRequest) -> Values:
    """Each number anywhere in its usual range, and each choice and flag at random."""
    rng, values = request.rng, Values()
    for name, p in params.items():
        value = stated(p.value)
        if isinstance(value, Choice | Flag):
            values[name] = rng.choice(value.choices or (False, True))
        elif p.usual and isinstance(value, Whole):
            values[name] = rng.randint(math.ceil(p.usual[0]), math.floor(p.usual[1]))
        elif p.usual and isinstance(value, Real):
            values[name] = float(f"{rng.uniform(*p.usual):.3g}")
    return values


def between(rng: Random, low: float, high: float, decimals: int = 2) -> float:
    return round(rng.uniform(low, high), decimals)


def log_between(rng: Random, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())
