"""In the studio, a kit's gears are chosen from lists, and an edit keeps to its parts."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from gearart.errors import GearartError, warn
from gearart.kinds.editing import Control, Edit
from gearart.mechanics.gears.kit import SHIPPED, Kit
from gearart.mechanics.shapes.names import implied_teeth
from .base import Gears


def controls(machine: Gears) -> dict[str, Control]:
    kits = [name for name in SHIPPED if Kit(name).cutouts or not machine.cutouts]
    if not (kit := machine.kit_parts):
        return {"kit": Control(kits, empty="none")}
    holes = sorted(machine.hole_reaches)
    run = [f"{holes[0]}-{holes[:6][-1]}"] if holes[1:] else []
    found = {
        "kit": Control(kits, empty="none", value=kit.name),
        "hole": Control([*holes, *run], typed=True, empty="none"),
    }
    for level, (_, choices) in enumerate(_kit_choices(machine)):
        for part, teeth in choices.items():
            field = machine.teeth_field(level, part)
            found[field if field == part else f"{field}.{part}"] = Control(teeth)
    return found


def on_edit(edit: Edit) -> None:
    name = edit.path[0]
    if edit.path == ["kit"] and not edit.value:  # the first hole becomes a reach
        machine = edit.machine()
        edit.values.update(machine.param_values(), kit=None, hole=None, shift=0)
        edit.values["reach"] = _first_reach(machine)
        return
    if edit.path == ["hole"] and not edit.value and (machine := edit.machine()).hole:
        edit.set(["reach"], _first_reach(machine))
        return
    if name.endswith("_shape") and (part := name.removesuffix("_shape")) in edit.kind.params:
        _fit_teeth(edit, part)
    edit.apply()
    if name in ("kit", *edit.kind.part_params) and any(map(edit.values.get, ("kit", "hole"))):
        to_holes = name == "kit" and all(sweep.key != "reach" for sweep in edit.get(["sweep"]))
        fitted = _fitted(before := edit.machine(), to_holes)
        edit.values.update(fitted.param_values())
        if before.hole and fitted.hole != before.hole:
            warn("has moved to the nearest that this wheel has; Undo brings it back", "hole")


def _first_reach(machine: Gears) -> float:
    return round(next(iter(machine.reaches), machine.default_reach), 3)


def _fit_teeth(edit: Edit, part: str) -> None:
    """A shape that has its own count of teeth brings it."""
    with suppress(GearartError):  # the edit will say what is wrong
        if implied_teeth(edit.kind.params[edit.path[0]].value.read(edit.value)):
            edit.values[part] = None


def _kit_choices(machine: Gears) -> Iterator[tuple[tuple[int, int], dict[str, list[int]]]]:
    """From the outside in, the kit's nearest pair, and the rings and wheels that could go there."""
    kit, depth = machine.kit_parts, len(machine.pairs)
    assert kit
    rings = kit.fixed_teeth(machine.rolling_side, machine.pairs[0][1])
    for level, (ring, wheel) in enumerate(machine.pairs, 1):
        wheels = sorted(kit.wheels if level == depth else kit.cutouts)
        if machine.rolling_side == "inside":
            rings = [teeth for teeth in rings if teeth > min(wheels, default=0)]
        ring = _nearest(rings, ring)
        wheels = [teeth for teeth in wheels if teeth < ring or machine.rolling_side == "outside"]
        wheel = _nearest(wheels, wheel)
        yield (ring, wheel), {"ring": rings, "wheel": wheels}
        rings = sorted(kit.cutouts.get(wheel, ()))


def _fitted(machine: Gears, to_holes: bool) -> Gears:
    """The machine made of the kit's nearest parts. `to_holes` turns a reach into a hole."""
    teeth = tuple(pair for pair, _ in _kit_choices(machine))
    if teeth != machine.pairs:
        machine = machine.replace(**machine.teeth_values(teeth))
    reaches = machine.hole_reaches
    if machine.hole:
        holes = [_nearest(reaches, number) for number in machine.hole if reaches]
        if tuple(holes) == machine.hole:
            return machine
        has_starts = isinstance(machine.shift, tuple)  # one for each hole
        return machine.replace(hole=(holes if has_starts else [*dict.fromkeys(holes)]) or None)
    if to_holes and reaches:
        wanted = machine.reaches[0]
        return machine.replace(hole=min(reaches, key=lambda n: abs(reaches[n] - wanted)))
    return machine


def _nearest(numbers: Collection[int], wanted: int) -> int:
    return min(numbers, key=lambda number: abs(number - wanted), default=wanted)
