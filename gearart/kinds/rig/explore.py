"""Random tunings and starts of the known rigs."""

import cmath
import math
from random import Random

import numpy as np

from gearart.kinds.proposals import ExploreRequest, Values
from gearart.kinds.simulated.explore import random_detune, with_duration
from .machine import Rig
from .pendulums import RigPendulum

_RATIOS = {
    "sims": ((3, 2), (3, 2), (4, 3), (4, 3), (5, 4), (1, 1)),
    "lateral": ((1, 1), (3, 2), (2, 3), (4, 3), (5, 4)),
    "twin-elliptic": ((3, 1), (5, 2), (7, 3)),
    "blackburn": ((2, 1), (3, 2), (4, 3), (5, 4), (5, 3)),
}


def propose(request: ExploreRequest) -> Values | None:
    rng, held, *_ = request
    if held.get("pendulums"):
        return None
    preset = held.get("preset") or rng.choice(["sims", "twin-elliptic", *_RATIOS])
    ratio, detune = held.get("ratio") or rng.choice(_RATIOS[preset]), held.get("detune")
    tuned = Rig(preset=preset, ratio=ratio, detune=random_detune(rng) if detune is None else detune)
    tuned = tuned.with_defaults()
    pendulums = _with_random_start(rng, tuned)
    half_life = round(tuned.mechanism.small_swings.periods[0] * rng.uniform(18, 45))
    values = {"preset": preset, "pendulums": pendulums, "half_life": half_life}
    return with_duration(values, Rig, request)


def _with_random_start(rng: Random, tuned: Rig) -> list[RigPendulum]:
    """Its pendulums, started so that the slow modes and the fast ones each draw a new ellipse."""
    swings, levers = tuned.mechanism.small_swings, tuned.mechanism.levers
    squares, shapes = swings.modes
    is_fast = squares > (squares[0] + squares[-1]) / 2
    start, way = np.zeros(len(squares), complex), rng.choice([-1, 1])
    is_rotary = len(squares) > 2
    for own, size in ((~is_fast, 1), (is_fast, rng.uniform(0.25, 0.8) if is_rotary else 1)):
        roundness = way * rng.choice([1, 1, 1, rng.uniform(0.3, 1)])
        ellipse = np.array([1, 1j * roundness]) * cmath.rect(size * 0.05, rng.uniform(0, math.tau))
        start += shapes[:, own] @ np.linalg.lstsq(levers @ shapes[:, own], ellipse, rcond=None)[0]
        way *= rng.choice([-1, -1, -1, 1])
    parts = start.real, swings.to_speeds @ start.imag
    angles, speeds = (iter(np.degrees(part).round(2).tolist()) for part in parts)
    return [
        pendulum.replace(
            half_life=None,
            **{angle: next(angles) for angle, _ in pendulum.axes},
            **{speed: next(speeds) for _, speed in pendulum.axes},
        )
        for pendulum in tuned.pendulums or ()
    ]
