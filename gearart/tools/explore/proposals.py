"""Random figures of each kind, as values for a draft.

A proposal sees the values that the user holds fixed, so that the rest can suit them. It aims at
the symmetry that is asked for, but need not hit it: what misses is thrown out later.
`room` is the share of a usual length of line that there is time for.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

from gearart.errors import GearartError
from gearart.kinds.linkage import explore as mechanisms
from gearart.kinds.proposals import Values, between, log_between
from gearart.kinds.spiro.machine import Spiro
from gearart.mechanics.gears.kit import SHIPPED, Kit
from gearart.mechanics.shapes.names import ROUND, implied_teeth
from gearart.tools.explore import swings

Proposer = Callable[[Random, Mapping[str, Any], int | None, float], Values | None]

_TRIES, _FITTINGS = 200, 40
_SHAPES = ("ring_shape", "wheel_shape")
_FULL_SIZE = 120  # mm; a smaller figure has room for less line
_INTERVALS = ((1, 1), (2, 1), (3, 2), (4, 3), (5, 4), (5, 3), (3, 1), (5, 2), (6, 5), (4, 1))


def _kit(held: Mapping[str, Any]) -> Kit | None:
    return held.get("kit") or (Kit(SHIPPED[0]) if held.get("hole") else None)


def _teeth(rng: Random, held: Mapping[str, Any], name: str, choices: Sequence[int]) -> int:
    return int(held.get(name) or rng.choice(choices or [1]))


def _spiro(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values:
    if any(held.get(name, ROUND) != ROUND for name in _SHAPES):
        return _shaped(rng, held, symmetry, room)
    kit = _kit(held)
    side = held.get("side") or ("outside" if rng.random() < 0.15 else "inside")
    # Few points make a sparse line, which a sweep then turns into ribbons.
    wanted = symmetry or (rng.randint(3, 12) if rng.random() < 0.75 else rng.randint(13, 120))
    if kit or held.get("ring") or held.get("wheel"):
        rings = kit.rings(side) if kit else range(48, 241)
        wheels = kit.wheels if kit else range(18, 201)
        pairs = [
            (_teeth(rng, held, "ring", rings), _teeth(rng, held, "wheel", wheels))
            for _ in range(_TRIES)
        ]
        ring, wheel = min(pairs, key=lambda p: (p[1] >= p[0], abs(p[0] // math.gcd(*p) - wanted)))
    else:
        laps = rng.choice(
            [n for n in range(1, max(2, min(wanted, 150))) if math.gcd(n, wanted) == 1]
        )
        factor = rng.randint(math.ceil(96 / wanted), max(1, 200 // wanted))
        ring, wheel = wanted * factor, laps * factor
    points, laps = (teeth // math.gcd(ring, wheel) for teeth in (ring, wheel))
    values: Values = {"ring": ring, "wheel": wheel, "side": side}
    module = held.get("module") or (kit and kit.module)
    room = min(room, ring * module / _FULL_SIZE if module else 1)
    passes = round(log_between(rng, 25, 110) * room / max(laps, points / 3, 2.5))
    return values | _pen_places(rng, held, kit, ring, wheel, points, min(24, passes))


def _shaped(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values:
    """Teeth with which the wheel can follow the ring. The shapes rule out most orders."""
    given = Spiro(
        **{n: held[n] for n in (*_SHAPES, "side", "ring", "wheel") if n in held}, kit=_kit(held)
    )
    if (kit := given.kit_parts) and not (kit.wheels and kit.rings(given.side)):
        given.require_parts()
    rings = kit.rings(given.side) if kit else range(72, 211)
    if own := implied_teeth(given.ring_shape):
        rings = (own,)
    aim, options = log_between(rng, 3, 60) * room, []
    for _ in range(_TRIES):
        ring = _teeth(rng, held, "ring", rings)
        wheel = _teeth(rng, held, "wheel", kit.wheels if kit else range(18, max(19, ring * 4 // 5)))
        options.append((abs(math.log(wheel / math.gcd(ring, wheel) / aim)), ring, wheel))
    for _, ring, wheel in sorted(options)[:_FITTINGS]:
        machine = given.replace(ring=ring, wheel=wheel)
        laps, order = machine.closure(1)
        if (order == symmetry if symmetry else order != 1) and not machine.misfit():
            break
    passes = round(log_between(rng, 25, 80) * room / max(float(laps), 2.5))
    points = ring // math.gcd(ring, wheel)
    places = _pen_places(rng, held, kit, ring, wheel, points, min(24, passes))
    return {"ring": ring, "wheel": wheel} | places


def _pen_places(
    rng: Random,
    held: Mapping[str, Any],
    kit: Kit | None,
    ring: int,
    wheel: int,
    points: int,
    passes: int,
) -> Values:
    """One place for the pen, or a run of them that turns a little each time."""
    if held.get("hole") or held.get("sweep"):
        return {}
    holes = sorted(kit.holes(wheel)) if kit and held.get("reach") is None else []
    if holes:
        count = max(1, min(passes, len(holes)))
        first = rng.randint(0, len(holes) - count)
        shift = rng.choice([0, 1, 1, -1, 2]) if count > 1 else None
        return {"hole": holes[first : first + count], "shift": shift}
    most = max(0.3, 1 - 6 / wheel) if kit or rng.random() < 0.7 else 1.5
    last = between(rng, 0.6 * most, most)
    if passes < 3 and not held.get("copies"):
        return {"reach": last}
    twist = rng.choice([0, 1, 1, 1]) * between(rng, -0.8, 0.8) * 360 / points
    sweep = {"rotation": (0.0, round(twist, 1))}
    if held.get("reach") is None:
        sweep["reach"] = (between(rng, 0.1 * last, 0.7 * last), last)
    if not kit and held.get("module") is None and rng.random() < 0.35:
        sweep["scale"] = rng.choice([(1, between(rng, 0.2, 0.6)), (between(rng, 0.2, 0.6), 1)])
    sweep = {key: ends for key, ends in sweep.items() if ends[1] and key not in held}
    return {"reach": last} | ({"sweep": sweep, "copies": passes} if sweep else {})


def _nested(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values:
    kit = _kit(held)
    if kit and not kit.cutouts:
        raise GearartError(f"{kit.name} has no wheel with a cut-out; give wild-gears", "kit")
    trains = [held.get("train") or _train(rng, kit, symmetry) for _ in range(_TRIES // 4)]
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
    return values | _pen_places(rng, held, kit, ring, wheel, 1, 1)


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


def _rotors(rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float) -> Values:
    """Slow arms lay out a figure and fast ones hatch it. Speeds step by the order."""
    order = symmetry or rng.randint(3, 12)

    def near(speed: float) -> int:
        return 1 + order * round((speed - 1) / order)

    slow = 1 + order * rng.choice([-2, -1, -1, 1])
    fast = near(rng.choice([-1, 1]) * log_between(rng, 70, 300) * room) + order * (order > 100)
    arms = [(50.0, 1), (between(rng, 8, 26, 0), fast)]
    if rng.random() < 0.7:
        arms.append((between(rng, 4, 22, 0), slow))
    if rng.random() < 0.8 or len(arms) == 2:
        twin = near(rng.choice([1, 1, -1]) * fast) + order * rng.choice([-2, -1, -1, 1, 1])
        arms.append((between(rng, 4, arms[1][0], 0), twin))
    phases = [90, 90] + [rng.choice([90, 270]) for _ in arms[2:]]
    text = [
        f"{length:g}mm@{speed}@{phase}" for (length, speed), phase in zip(arms, phases, strict=True)
    ]
    return {} if held.get("arms") else {"arms": text, "fit": True}


def _harmonograph(
    rng: Random, held: Mapping[str, Any], symmetry: int | None, room: float
) -> Values:
    if held.get("pendulums"):
        return {}
    mode = held.get("mode") or rng.choice(
        ["counter"] * 3 + ["concurrent"] + ["lateral"] * 2 * (not symmetry)
    )
    # Close intervals that circle the same way draw little but rings.
    ratio = rng.choice(
        [r for r in _INTERVALS if mode != "concurrent" or r[1] < 3 or r[0] - r[1] > 1]
    )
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
    return values | {
        "detune": round(detune, 4),
        "half_life": max(1, round(log_between(rng, 14, 80) * room)),
    }


PROPOSERS: dict[str, Proposer] = {
    "spiro": _spiro,
    "nested": _nested,
    "rotors": _rotors,
    "harmonograph": _harmonograph,
    "rig": swings.rig,
    "chain": swings.chain,
    "table": swings.table,
    "linkage": mechanisms.linkage,
    "sphere": mechanisms.sphere,
}
"""Where there is no proposer, or it gives None, what is held is varied instead."""
