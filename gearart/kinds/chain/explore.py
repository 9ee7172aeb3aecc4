"""Random chains of pendulums."""

from gearart.kinds.proposals import ExploreRequest, Values, between
from gearart.kinds.simulated.explore import with_duration
from .machine import Chain


def propose(request: ExploreRequest) -> Values | None:
    """Either a chain that whirls, or one let go from high up in a sweep of starting angles."""
    rng, held, _, room = request
    if held.get("links"):
        return None
    count = max([2, *(held.get("bob") or ())])
    links: list[Values] = []
    for n in range(count):
        length, mass = rng.randrange(300, 1000, 10), round(2.0**-n * rng.uniform(0.2, 2), 2)
        links.append({"length": length, "mass": mass or 0.01})
    values: Values = {"links": links}
    if room == 1 and not held.get("sweep") and rng.random() < 0.35:
        for link in links:
            link["angle"] = rng.randint(70, 175)
        first = links[0]["angle"]
        sweep = {"links.1.angle": (first, first + rng.choice([2, 4, 8]))}
        duration = between(rng, 1.5, 2.6, 1)
        return values | {"sweep": sweep, "copies": 24, "duration": duration, "fit": True}
    for link in links:
        link["angle"] = rng.choice([0, 180])
        link["speed"] = rng.choice([-1, 1]) * rng.randrange(500, 2400, 10)
    values = with_duration(values, Chain, request._replace(room=room / 4 if room < 1 else room))
    return values | {"damping": rng.choice([0, 0.01, 0.03])}
