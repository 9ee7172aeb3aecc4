"""Random harmonographs."""

import math

from gearart.kinds.proposals import ExploreRequest, Values, between, log_between

_INTERVALS = ((1, 1), (2, 1), (3, 2), (4, 3), (5, 4), (5, 3), (3, 1), (5, 2), (6, 5), (4, 1))


def propose(request: ExploreRequest) -> Values:
    rng, held, symmetry, room = request
    if held.get("pendulums"):
        return {}
    modes = ["counter"] * 3 + ["concurrent"] + ([] if symmetry else ["lateral"] * 2)
    mode = held.get("mode") or rng.choice(modes)
    # Close intervals that circle the same way draw little but rings.
    wide = [(a, b) for a, b in _INTERVALS if b < 3 or a - b > 1]
    ratio = rng.choice(wide if mode == "concurrent" else _INTERVALS)
    if symmetry:
        slows = [n for n in range(1, symmetry + 3) if math.gcd(n, symmetry) == 1]
        slow = rng.choice([n for n in slows if 2 * n <= symmetry or mode != "counter"][:4] or [1])
        ratio = (max(1, symmetry - slow if mode == "counter" else symmetry + slow), slow)
    values: Values = {
        "ratio": ratio,
        "mode": mode,
        "balance": between(rng, 0.7, 1.3) if mode == "lateral" else between(rng, 0.2, 1),
        "phase": rng.randrange(0, 180, 5),
    }
    if held.get("half_life") == math.inf and symmetry:
        return values
    detune = rng.choice([-1, 1]) * log_between(rng, 0.0008, 0.012) / max(room, 0.3)
    if room < 1:
        values["duration"] = max(1, round(room * rng.uniform(40, 100)))
    half_life = max(1, round(log_between(rng, 14, 80) * room))
    return values | {"detune": round(detune, 4), "half_life": half_life}
