"""Random nested trains."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random

from gearart.errors import GearartError
from gearart.kinds.geared.explore import held_kit, pen_places
from gearart.kinds.proposals import TRIES, ExploreRequest, Values, between, log_between
from gearart.mechanics.gears.kit import Kit


def propose(request: ExploreRequest) -> Values:
    rng, held, symmetry, room = request
    kit = held_kit(held)
    if kit and not kit.cutouts:
        raise GearartError(f"{kit.name} has no wheel with a cut-out; give wild-gears", "kit")
    trains = [held.get("train") or _train(rng, kit, symmetry) for _ in range(TRIES // 4)]
    aim = log_between(rng, 25, 120) * room

    def misfit(train: Sequence[tuple[int, int]]) -> tuple[bool, float]:
        order, laps = _closing(train)
        return order != symmetry if symmetry else not 3 <= order <= 14, abs(math.log(laps / aim))

    train = min(trains, key=misfit)
    values: Values = {"train": train}
    if not kit:
        spans = (1 - (inner[0] + 8) / outer[1] for outer, inner in pairwise(train))
        values["offset"] = [between(rng, 0.5 * span, span) for span in map(abs, spans)]
    ring, wheel = train[0][0], train[-1][1]
    return values | pen_places(rng, held, kit, ring, wheel, 1, 1)


def _closing(train: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The order of symmetry of a train, and its laps."""
    rates = [math.prod(Fraction(*pair) for pair in train[: n + 1]) for n in range(len(train))]
    laps = math.lcm(*(rate.denominator for rate in rates))
    return math.gcd(*(int(rate * laps) for rate in rates)), laps


def _train(rng: Random, kit: Kit | None, symmetry: int | None) -> list[tuple[int, int]]:
    if kit:
        carrier = rng.choice(sorted(kit.cutouts))
        cutout = rng.choice(sorted(kit.cutouts[carrier]))
        ring = rng.choice([n for n in kit.rings() if n > carrier] or [1])
        return [(ring, carrier), (cutout, rng.choice([n for n in kit.wheels if n < cutout] or [1]))]
    order = symmetry or rng.randint(3, 12)
    lap = rng.choice(
        [n for n in range(math.ceil(0.6 * order) - 1, order + 1) if n and math.gcd(n, order) == 1]
    )
    factor = rng.randint(math.ceil(110 / order), max(1, 220 // order))
    ring, carrier = order * factor + factor * (order == 1), lap * factor
    cutout = max(2, round(carrier * rng.uniform(0.35, 0.7)))
    return [
        (ring, carrier),
        (cutout, max(1, min(cutout - 8, round(cutout * rng.uniform(0.4, 0.85))))),
    ]
