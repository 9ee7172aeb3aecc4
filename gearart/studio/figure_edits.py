"""Changes to the values and lists of one figure."""

import copy
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from gearart.design.draft import FigureDraft
from gearart.design.figure import PLACEMENT, Figure
from gearart.design.paths import lists_with, read_index
from gearart.design.series import range_text
from gearart.errors import GearartError
from gearart.kinds.editing import Edit
from gearart.params import Model, require_param
from gearart.params.compound import Compound
from gearart.params.named import Named, require_name
from gearart.params.units import plain
from gearart.params.values import Choice, Several, stated
from .controls import sweepable
from .requests import BadRequest


def edit_figure(figure: FigureDraft, path: list[str], action: str, value: object) -> None:
    def apply() -> None:
        if action == "list":
            if path[0] not in figure.kind.params:
                raise BadRequest("the path is not a machine's")
            _current(figure, path[:1])
        elif action:
            _edit_list(figure, path, action, value)
        elif not path[1:] and path[0] in figure.kind.params:
            _set_in_machine(figure, path[0], value)
        elif path[0] in figure.sweep_names and path[2:]:
            _set(figure, path[:2], _edited_sweep(figure, path, value))
        elif path[2:] and isinstance(item := _current(figure, path[:-1]), Model):
            if more := item.changes_with(path[-1], value):
                _set(figure, path[:-1], item.replace(**more, **{path[-1]: value}))
            else:
                _set(figure, path, value)
        else:
            _set(figure, path, value)

    access = figure.machine, partial(_current, figure), partial(_set, figure), apply
    figure.kind.on_edit(Edit(figure.kind, path, action, value, figure.values, *access))


def _set_in_machine(figure: FigureDraft, name: str, value: object) -> None:
    p, fitting = figure.kind.params[name], {"fit", "size"} - figure.kind.params.keys()
    if any(figure.values.get(listed) for listed, _ in lists_with(figure.params, name)):
        figure.values[name] = p.value.read_as(name, value)  # the parts have controls of their own
        return
    had_size = p.vary_by != 0 or figure.machine().has_size
    _set(figure, [name], value)
    if not had_size and figure.machine().has_size:  # a true size was typed, so it must show
        figure.values |= {own: PLACEMENT[own].default for own in fitting}


def _edited_sweep(figure: FigureDraft, path: list[str], value: object) -> str:
    """A sweep has a control for its key, and one for each end."""
    sweep, part = _current(figure, path[:2]), Choice("key", "first", "last").read(path[2])
    if part == "key":
        return _new_sweep(figure.build(), str(value))
    ends = sweep.series.items()
    ends[0 if part == "first" else -1] = value
    return f"{sweep.key}={range_text(ends)}{sweep.series.suffix()}"


def _key_to_sweep(figure: Figure) -> str:
    machine, free = figure.machine, sweepable(figure).keys() - {s.key for s in figure.sweeps}
    own = [n for n, p in machine.params.items() if p.first_sweep and vars(machine)[n] is not None]
    return next((key for key in (*own, "rotation", "scale", *sorted(free)) if key in free), "")


def _new_sweep(figure: Figure, key: str) -> str:
    """A sweep from the current value, over a fifth of its slider."""
    if not (node := sweepable(figure).get(key)):
        raise GearartError("has no such number to change; choose one from the list", "sweep")
    step, low, high = node["step"], node.get("min"), node.get("max")
    at = node["at"] if node["at"] is not None else 1 if low is None else (low + high) / 2
    if key == "rotation":
        move = 30
    elif low is None or (step == 1 and not node["unit"]):  # a count gets a copy for each step
        move = 4 * step
    else:
        move = (high - low) / 5 * (-1 if at > low + (high - low) / 3 else 1)
    # Whole numbers must be rounded to suit a grid's own count.
    rounded = "@linear" if figure.is_arranged and step == 1 and not node["unit"] else ""
    return f"{key}={plain(at)}..{plain(float(f'{at + move:.6g}'))}{rounded}"


def _set(figure: FigureDraft, path: Sequence[str], value: object) -> None:
    figure.set(path, lambda kind: kind.read(value))


def _current(figure: FigureDraft, path: Sequence[str]) -> Any:
    """The value at a path. If it was left to a preset, it is written out first."""
    name = require_param(path[0], figure.params, figure.kind.kind).name
    figure.expand(name)
    figure.type_at(path)  # which refuses a path that leads nowhere
    value = figure.read(name)
    for depth, key in enumerate(path[1:], 1):
        if isinstance(kind := figure.type_at(path[:depth])[1], Compound):
            value = kind.parts(value)[kind.part_name(value, key)].value
        elif isinstance(value, Model | Mapping):
            table = vars(value) if isinstance(value, Model) else value
            require_name(key, table)
            value = table[key]
        else:
            value = value[read_index(key, len(value or ()))]
    return value


def _edit_list(figure: FigureDraft, path: list[str], action: str, value: object) -> None:
    listed = path if action == "add" else path[:-1]
    items: Any = (listed and _current(figure, listed)) or ()
    kind = stated(figure.type_at(listed)[1]) if listed else None
    if not isinstance(kind, Several | Named):
        raise BadRequest("the path is not a list's")
    if isinstance(kind, Named):
        changed: object = {name: item for name, item in items.items() if name != path[-1]}
        _move_sweeps(figure, listed, {name: name for name in items if name != path[-1]})
    elif action == "add" and listed[0] in figure.sweep_names:
        changed = [*items, _new_sweep(built := figure.build(), _key_to_sweep(built))]
    elif action == "add":
        changed = [*items, value or kind.item.new_item(items)]
    else:
        changed = rearranged(items, path[-1], action)[0]
        order = rearranged(range(1, len(items) + 1), path[-1], action)[0]
        _move_sweeps(figure, listed, {str(old): str(new) for new, old in enumerate(order, 1)})
    # New moves would end the sweeps of the old ones, which have followed them.
    names = () if listed[0] in figure.sweep_names else (*figure.sweep_names, "copies")
    sweeps = {name: figure.values.pop(name, None) for name in names}
    _set(figure, listed, changed)
    figure.values |= sweeps


def _move_sweeps(figure: FigureDraft, listed: list[str], places: Mapping[str, str]) -> None:
    """Sweeps follow a list's items to their new places, and end with those that have none."""
    depth = len(listed)
    for name in figure.sweep_names if listed[0] not in figure.sweep_names else ():
        sweeps = []
        for sweep in figure.read(name):
            path = [*sweep.path]
            if path[:depth] == listed and path[depth:]:
                if path[depth] not in places:
                    continue
                path[depth] = places[path[depth]]
            sweeps.append(sweep.renamed(".".join(path)))
        figure.values[name] = sweeps
    if not figure.values.get("sweep"):
        figure.values["copies"] = None


def drag(figure: FigureDraft, name: str, place: complex) -> None:
    built = figure.build()
    if not (handle := built.copy_at(0).machine.with_defaults().handles().get(name)):
        raise BadRequest("the handle is unknown")
    for key, value in handle.moved_to(place).items():
        if key not in built.swept_keys:
            edit_figure(figure, [key], "", value)


def drop_list(figure: FigureDraft, name: str, earlier: Figure | None) -> None:
    """The values that the list stood in for come back, as the `earlier` figure had them."""
    p = require_param(name, figure.kind.params, figure.kind.kind)
    _move_sweeps(figure, [p.name], {})
    figure.values[p.name] = None
    if earlier and type(earlier.machine) is figure.kind:
        listed = earlier.machine.expand(p.name).keys() | {*p.replaces}
        figure.values |= {own: vars(earlier.machine)[own] for own in listed} | {"fit": earlier.fit}
    elif not figure.machine().has_size:
        figure.values["fit"] = False


def rearranged(items: Sequence[Any], key: str, action: str) -> tuple[list[Any], int]:
    """The items, and where the one that was acted on is now."""
    index, items = read_index(key, len(items)), [*items]
    if action == "remove":
        return items[:index] + items[index + 1 :], max(0, index - 1)
    if action == "copy":
        return [*items[:index], copy.deepcopy(items[index]), *items[index:]], index + 1
    if action not in ("up", "down"):
        raise BadRequest("the action is unknown")
    place = max(0, index - 1) if action == "up" else min(index + 1, len(items) - 1)
    items.insert(place, items.pop(index))
    return items, place
