"""Random gears on a sphere."""

import math

from gearart.kinds.proposals import TRIES, ExploreRequest, Values, between, log_between


def propose(request: ExploreRequest) -> Values:
    """A wheel outside a narrow ring can cover nearly all the sphere, as seen from behind."""
    rng, held, symmetry, room = request
    side = held.get("side") or rng.choice(["inside", "outside", "outside"])
    cone = held.get("cone") or (90 if side == "inside" else rng.randrange(25, 60, 5))
    wanted = symmetry or (rng.randint(3, 12) if rng.random() < 0.6 else rng.randint(30, 90))
    factor = max(1, rng.randint(100, 200) // wanted)
    ring = held.get("ring") or wanted * factor
    most = ring - 1 if side == "inside" else int(ring / math.sin(math.radians(cone)))
    wheels = [rng.randint(max(1, most // 2), max(1, round(0.93 * most))) for _ in range(TRIES)]
    wheel = held.get("wheel") or min(wheels, key=lambda n: abs(ring // math.gcd(ring, n) - wanted))
    reach = between(rng, 0.6, 0.95)
    values: Values = {"ring": ring, "wheel": wheel, "side": side, "reach": reach}
    if not (held.get("radius") and held.get("module")):
        values["cone"] = cone
    is_map = held.get("projection") in ("unwrapped", "stereographic")
    roll = 180 if side == "outside" and not is_map else 0
    is_upright = symmetry or (is_map and rng.random() < 0.6)
    tilt = (0, 0) if is_upright else (-rng.randrange(15, 50, 5), rng.randrange(-20, 25, 5))
    values["view"] = [roll + tilt[0], tilt[1], 0]
    passes = round(log_between(rng, 45, 100) * room * math.gcd(ring, wheel) / max(ring, wheel))
    if passes >= 3 and not held.get("sweep") and held.get("reach") is None:
        sweep = {"reach": (between(rng, 0.1, 0.6 * reach), reach)}
        if rng.random() < 0.6 and held.get("phase") is None:
            sweep["phase"] = (0, rng.choice([-1, 1]) * rng.randrange(30, 180, 10))
        values |= {"sweep": sweep, "copies": min(24, passes)}
    return values
