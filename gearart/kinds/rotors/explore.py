"""Random rotor chains, and variations of their speeds."""

from collections.abc import Collection
from random import Random

from gearart.kinds.proposals import ExploreRequest, Values, between, log_between
from .machine import Rotors


def propose(request: ExploreRequest) -> Values:
    """Slow arms lay out a figure and fast ones hatch it. Speeds step by the order."""
    rng, held, symmetry, room = request
    order = symmetry or rng.randint(3, 12)

    def near(speed: float) -> int:
        return 1 + order * round((speed - 1) / order)

    slow = 1 + order * rng.choice([-2, -1, -1, 1])
    fast = near(rng.choice([-1, 1]) * log_between(rng, 70, 300) * room)
    fast += order if order > 100 else 0
    arms = [(50.0, 1), (between(rng, 8, 26, 0), fast)]
    if rng.random() < 0.7:
        arms.append((between(rng, 4, 22, 0), slow))
    if rng.random() < 0.8 or len(arms) == 2:
        twin = near(rng.choice([1, 1, -1]) * fast) + order * rng.choice([-2, -1, -1, 1, 1])
        arms.append((between(rng, 4, arms[1][0], 0), twin))
    phases = [90, 90] + [rng.choice([90, 270]) for _ in arms[2:]]
    text = [f"{mm:g}mm@{speed}@{phase}" for (mm, speed), phase in zip(arms, phases, strict=True)]
    return {} if held.get("arms") else {"arms": text, "fit": True}


def vary(machine: Rotors, rng: Random, leap: int, held: Collection[str]) -> Rotors:
    """The machine with its fast arms faster or slower, by steps that keep the symmetry."""
    if not machine.arms or "arms" in held:
        return machine
    order, speeds = machine.predicted_symmetry(), [abs(arm.speed) for arm in machine.arms]
    step = (order if isinstance(order, int) else 1) * min(filter(None, speeds), default=1)
    arms = [
        arm.replace(speed=arm.speed + leap * step) if 2 * speed > max(speeds) else arm
        for arm, speed in zip(machine.arms, speeds, strict=True)
    ]
    return machine.replace(arms=arms)
