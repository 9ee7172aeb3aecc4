"""Measuring a kit's module, slack and holes on a drawing of known size and gears."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError, counted
from gearart.formats.input_files import is_own
from gearart.mechanics.gears.contents import Contents, Marked, Wheel
from gearart.mechanics.gears.kit import Kit, KitValue, kit_text
from gearart.params.text_files import decode, parse_toml
from gearart.tools.saving.outputs import Outputs, old_content
from .model import PLACEMENT
from .options import IdentifyOptions
from .teeth import PlacedMachine, leeway_of

_SURE = 0.3  # mm; a length that may be further off is written as an estimate
_SAME_HOLE = 0.5  # mm
_BLUNTING = 0.16  # of a line's width; its middle seems to cut each tip short, as slack does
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

    def kit(self, name: str) -> Kit:
        return _kit_in(self.text.encode(), name)

    def refuse_loss(self, path: Path, outputs: Outputs) -> None:
        """A file of a user's own measurements could not be made again."""
        if not path.is_file() or is_own(path):
            return
        try:
            is_kept = _listed(_kit_in(old_content(path), "old")) <= _listed(self.kit("new"))
        except GearartError:
            is_kept = False
        if not is_kept:
            why = "has parts or holes that the new kit lacks, which would be lost"
            outputs.refuse(path, why, "give it as --kit, and choose another name")

    def facts(self) -> Iterator[tuple[str, str]]:
        yield "module", self.module.text(4)
        yield "slack", self.slack.text(2)
        for (wheel, hole), distance in self.holes.items():
            yield f"hole {hole}", f"{distance.text(2)} from the center of wheel {wheel}"


def _kit_in(data: bytes, name: str) -> Kit:
    return Kit({"name": name, **parse_toml(decode(data))})


def _listed(kit: Kit) -> set[object]:
    """Its parts, and the holes that have a distance of their own."""
    rings, wheels = kit.contents.rings, kit.contents.wheels
    holes = {(wheel.label, number) for wheel in wheels for number, _ in wheel.distances or ()}
    return {*holes, *(ring.label for ring in rings), *(wheel.label for wheel in wheels)}


def require_knowns(settings: IdentifyOptions, has_size: bool) -> None:
    if not (has_size or settings.width):
        problem = "is missing, and a picture has no size to measure by"
        raise GearartError(f"{problem}; give the drawing's, from tip to tip", "width")
    if not (settings.kit or settings.given_teeth):
        problem = "needs the teeth, which a curve shows only as ratios"
        raise GearartError(f"{problem}; give --kit, --ring and --wheel, or --train", "calibrate")


def calibration_from(
    choices: Sequence[PlacedMachine],
    rivals: Sequence[PlacedMachine],
    holes: Sequence[int] | None,
    line_width: float,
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
    modules, slacks, distances = zip(
        *(_measured(one, line_width) for one in widest_first), strict=True
    )
    module, slack = _mean(modules), _mean(slacks)
    stated = first.kit and first.kit.module
    if first.kit and stated and abs(module.value / stated - 1) > _OTHER_MODULE:
        problem = f"makes the module {module.value:.3f} mm, and {first.kit.name} has {stated:g} mm"
        raise GearartError(f"{problem}; check the width and the teeth, or leave out --kit", "width")

    numbers = holes or [*map(_nearest_hole, widest_first)]
    each: dict[tuple[int, int], list[Measure]] = {}
    for one, number, distance in zip(widest_first, numbers, distances, strict=True):
        each.setdefault((one.machine.pairs[-1][1], number), []).append(distance)
    for (_, number), own in each.items():
        if (gap := max(own).value - min(own).value) > _SAME_HOLE + 2 * max(
            one.error for one in own
        ):
            problem = f"{number} would be two holes that are {gap:.1f} mm apart"
            raise GearartError(
                f"{problem}; give each curve's own, the widest curve's first", "hole"
            )
    by_hole = {key: _mean(own) for key, own in each.items()}
    return Calibration(module, slack, by_hole, _kit_text(choices, module, slack, by_hole))


def _reach_of(placed: PlacedMachine) -> float:
    model = placed.fit.model
    return sum(map(abs, model.arms)) / abs(model.radius) * placed.machine.pairs[0][0]


def _measured(placed: PlacedMachine, line_width: float) -> tuple[Measure, Measure, Measure]:
    """The module, the slack and the hole's distance, with no hole of a kit to bend the fit."""
    model, pairs = placed.fit.model, placed.machine.pairs
    names = (*PLACEMENT, "reach", "slack", *("carrier",) * bool(model.drive))
    fit = placed.fit.with_slack(max(model.slack, 1e-4)).fitted(names, 20)
    errors = {name: own * leeway_of(fit) for name, own in fit.uncertainties(names).items()}
    module = placed.module * fit.model.radius / model.radius
    ring, wheel = (teeth * module / 2 for teeth in (pairs[0][0], pairs[-1][1]))
    return (
        Measure(module, module * errors["radius"] / abs(model.radius)),
        Measure(
            ring * max(0, fit.model.slack),
            math.hypot(ring * errors["slack"], _BLUNTING * line_width),
        ),
        Measure(
            wheel * fit.model.normalized().reach,
            math.hypot(wheel * errors["reach"], _BLUNTING * line_width),
        ),
    )


def _mean(measures: Sequence[Measure]) -> Measure:
    values, errors = np.array(measures).T
    return Measure(float(values.mean()), math.hypot(errors.mean(), values.std()))


def _nearest_hole(placed: PlacedMachine) -> int:
    """It must be near, and nearer still if it was measured before."""
    machine, wheel = placed.machine, placed.machine.pairs[-1][1]
    marked = machine.kit.marked_holes.get(wheel, {}) if machine.kit else {}
    module, _, own = _measured(placed, 0)
    distance = own.value * machine.module_mm / module.value
    misses = {number: abs(hole.value - distance) for number, hole in marked.items()}
    for number in sorted(misses, key=misses.__getitem__)[:1]:
        if misses[number] < (machine.module_mm if marked[number].estimated else _SAME_HOLE):
            return number
    problem = (
        f"is missing, and no hole of wheel {wheel} is known at {distance:.1f} mm from its center"
    )
    raise GearartError(f"{problem}; give the number of the one that drew it", "hole")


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
