"""What all proposals are made with."""

from random import Random
from typing import Any

Values = dict[str, Any]


def between(rng: Random, low: float, high: float, decimals: int = 2) -> float:
    return round(rng.uniform(low, high), decimals)


def log_between(rng: Random, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())
