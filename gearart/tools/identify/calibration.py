"""Measuring a kit's module, slack and holes on a drawing of known size and gears."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError, counted
from gearart.mechanics.gears.contents import Contents, Marked, Wheel
from gearart.mechanics.gears.kit import Kit, KitValue, kit_text
from .model import PLACEMENT
from .options import IdentifyOptions
from .teeth import PlacedMachine, leeway_of

_SURE = 0.3  # mm; a length that may be further off is written as an estimate
_OTHER_MODULE = 0.1  # of the kit's


class Measure(NamedTuple):
    """In mm."""

    value: float
    error: float
    """How far off the fit may be. A wrong width adds to that, in proportion."""

    def marked(self, decimals: int) -> Marked[float]:
        return Marked(round(self.value, decimals), estimated=self.error > _SURE)

    def text(self, decimals: int) -> str:
        return f"{self.value:.{decimals}f} mm +/- {max(self.error, 10**-decimals):.{decimals}f}"


class Calibration(NamedTuple):
    module: Measure
    slack: Measure
    holes: dict[tuple[int, int], Measure]
    """From its wheel's center to each hole, by the wheel's teeth and the hole's number."""
    text: str
    """The kit file."""

    def facts(self) -> Iterator[tuple[str, str]]:
        yield "module", self.module.text(4)
        yield "slack", self.slack.text(2)
        for (wheel, hole), distance in self.holes.items():
            yield f"hole {hole}", f"{distance.text(2)} from the center of wheel {wheel}"


def require_knowns(settings: IdentifyOptions, has_size: bool) -> None:
    if not (has_size or settings.width):
        problem = "is missing, and a picture has no size to measure by"
        raise GearartError(f"{problem}; give the drawing's, from tip to tip", "width")
    if not (settings.kit or settings.given_teeth):
        problem = "needs the teeth, which a curve shows only as ratios"
        raise GearartError(f"{problem}; give --kit, --ring and --wheel, or --train", "calibrate")


def calibration_from(
    choices: Sequence[PlacedMachine], rivals: Sequence[PlacedMachine], holes: Sequence[int] | None
) -> Calibration:
    """`rivals` are other parts that fit the first curve and its size as well. `holes` number the
    curves from the outside in; without them, each gets the kit's nearest."""
    first = choices[0].machine
    if holes and len(holes) != len(choices):
        problem = f"{counted(len(holes), 'hole')} cannot be for {counted(len(choices), 'curve')}"
        raise GearartError(f"{problem}; give one for each, the widest curve's first", "hole")
    if rivals:
        names = " and ".join(one.machine.short_label().split()[0] for one in (choices[0], *rivals))
        raise GearartError(f"{names} fit alike; say which with --train", "calibrate")
    widest_first = sorted(choices, key=lambda one: -one.module * _reach_of(one))
    modules, slacks, distances = zip(*map(_measured, widest_first), strict=True)
    module, slack = _mean(modules), _mean(slacks)
    stated = first.kit and first.kit.module
    if first.kit and stated and abs(module.value / stated - 1) > _OTHER_MODULE:
        problem = f"makes the module {module.value:.3f} mm, and {first.kit.name} has {stated:g} mm"
        raise GearartError(f"{problem}; check the width and the teeth, or leave out --kit", "width")

    numbers = holes or [*map(_nearest_hole, widest_first)]
    keys = [(one.machine.pairs[-1][1], n) for one, n in zip(widest_first, numbers, strict=True)]
    by_hole = {
        key: _mean([own for own, its in zip(distances, keys, strict=True) if its == key])
        for key in keys
    }
    return Calibration(module, slack, by_hole, _kit_text(choices, module, slack, by_hole))


def _reach_of(placed: PlacedMachine) -> float:
    model = placed.fit.model
    return sum(map(abs, model.arms)) / abs(model.radius) * placed.machine.pairs[0][0]


def _measured(placed: PlacedMachine) -> tuple[Measure, Measure, Measure]:
    """The module, the slack and the hole's distance, with no hole of a kit to bend the fit."""
    model, pairs = placed.fit.model, placed.machine.pairs
    names = (*PLACEMENT, "reach", "slack", *("carrier",) * bool(model.drive))
    fit = placed.fit._replace(model=model._replace(slack=max(model.slack, 1e-4))).fitted(names, 20)
    errors = {name: own * leeway_of(fit) for name, own in fit.uncertainties(names).items()}
    module = placed.module * fit.model.radius / model.radius
    ring, wheel = (teeth * module / 2 for teeth in (pairs[0][0], pairs[-1][1]))
    return (
        Measure(module, module * errors["radius"] / abs(model.radius)),
        Measure(ring * max(0, fit.model.slack), ring * errors["slack"]),
        Measure(wheel * fit.model.normalized().reach, wheel * errors["reach"]),
    )


def _mean(measures: Sequence[Measure]) -> Measure:
    values, errors = np.array(measures).T
    return Measure(float(values.mean()), math.hypot(errors.mean(), values.std()))


def _nearest_hole(placed: PlacedMachine) -> int:
    machine = placed.machine
    if not (holes := machine.hole_reaches):
        problem = f"is missing, and no kit numbers the holes of wheel {machine.pairs[-1][1]}"
        raise GearartError(f"{problem}; give the one that drew it, as in --hole 1", "hole")
    return min(holes, key=lambda number: abs(holes[number] - machine.reaches[0]))


def _kit_text(
    choices: Sequence[PlacedMachine],
    module: Measure,
    slack: Measure,
    holes: dict[tuple[int, int], Measure],
) -> str:
    kit, rings, wheels = choices[0].machine.kit, [], {}
    for machine in (one.machine for one in choices if not kit):
        rings.append({machine.rolling_side: machine.pairs[0][0]})
        for (carrier, cutout), offset in zip(machine.cutouts, machine.offsets, strict=True):
            wheels[carrier] = Wheel(teeth=carrier, cutout=cutout, offset=offset)
    for (teeth, number), distance in holes.items():
        wheel = wheels.get(teeth) or (kit.wheels_by_teeth[teeth][0] if kit else Wheel(teeth=teeth))
        distances = dict(wheel.distances or ()) | {number: distance.marked(2)}
        wheels[teeth] = wheel.replace(distances=distances)
    contents = Contents(
        module=module.marked(4),
        slack=slack.marked(2),
        rings=[ring for n, ring in enumerate(rings) if ring not in rings[:n]],
        wheels=wheels.values(),
    )
    if kit:
        base = KitValue().write(kit)
        contents = (
            contents.replace(base=base) if isinstance(base, str) else contents.over(kit.contents)
        )
    Kit(contents.to_table())  # refuses a hole that its wheel cannot have
    return kit_text(contents)
