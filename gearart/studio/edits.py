"""Changes that the page asks for. Each has a path, and a value or an action."""

import copy
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from gearart.design.design import SETUP, Design, figure_path
from gearart.design.draft import Draft, FigureDraft
from gearart.design.figure import PLACEMENT, build_figure, build_machine, figure_params, read_kind
from gearart.design.paths import read_index, type_at
from gearart.errors import within
from gearart.kinds import KINDS
from gearart.kinds.geared import controls as kit_parts
from gearart.kinds.geared.base import Gears
from gearart.kinds.linkage.joints import TYPES
from gearart.params import Model
from gearart.params.named import Named, require_name
from gearart.params.values import Choice, Several, stated
from gearart.studio.additions import new_ink, new_item, new_joint, new_sweep
from gearart.studio.relevance import following
from gearart.studio.requests import BadRequest, Fields

_MOST_EDITS = 200
_FOLLOWED_BY_KIT = ("kit", "side", "ring", "wheel", "train", "ring_shape", "wheel_shape")


def edited(draft: Draft, edits: Sequence[Fields], selected: int) -> tuple[Design, int]:
    """The design, and the figure whose controls to show."""
    if len(edits) > _MOST_EDITS:
        raise BadRequest("there are too many edits")
    for edit in edits:
        path, action = edit.get("path", str).split("."), edit.get("action", str, "")
        value = edit.given.get("value")
        if path[0] != "figure":
            _edit_page(draft, path, action, value)
        elif len(path) < 3 or path[2] == "kind":
            selected = _edit_figures(draft, path[1:], action, value)
        else:
            index = read_index(path[1], len(draft.figures))
            with within(figure_path(index, len(draft.figures))):
                _edit_figure(draft.figures[index], path[2:], action, value)
    return draft.build(), selected


def _rearranged(items: Sequence[Any], key: str, action: str) -> tuple[list[Any], int]:
    """The items, and where the one that was acted on is now."""
    index, items = read_index(key, len(items)), [*items]
    if action == "remove":
        return items[:index] + items[index + 1 :], max(0, index - 1)
    if action == "copy":
        return [*items[:index], copy.deepcopy(items[index]), *items[index:]], index + 1
    if action not in ("up", "down"):
        raise BadRequest("the action is unknown")
    place = max(0, index - 1) if action == "up" else index + 1
    items.insert(place, items.pop(index))
    return items, place


def _edit_figures(draft: Draft, path: list[str], action: str, value: object) -> int:
    if not path:
        color = new_ink(pen for figure in draft.build().figures for pen in figure.pens)
        draft.figures.append(FigureDraft(read_kind(value), {"pens": color}))
        return len(draft.figures) - 1
    if path[1:]:  # another kind of machine, in the same place and pens
        index = read_index(path[0], len(draft.figures))
        kept = PLACEMENT.keys() - {"sweep", "copies", "fit"}
        values = {name: v for name, v in draft.figures[index].values.items() if name in kept}
        if values.get("color_by") == "copy":
            del values["color_by"]
        draft.figures[index] = FigureDraft(read_kind(value), values)
        return index
    draft.figures, index = _rearranged(draft.figures, path[0], action)
    return index


def _edit_page(draft: Draft, path: list[str], action: str, value: object) -> None:
    if path[0] not in SETUP:
        raise BadRequest("the path is unknown")
    if path == ["fit"]:  # as an option, turning it off would also turn off each figure's own
        draft.setup["fit"] = value
    elif not action:
        draft.set(".".join(path), value)
    elif path[0] == "caption":
        design = draft.build()
        added = new_item("caption", SETUP["caption"].value, design.caption, design.figures[0])
        lines = (
            _rearranged(design.caption, path[1], action)[0]
            if path[1:]
            else [*design.caption, added]
        )
        draft.set("caption", lines)


def _edit_figure(figure: FigureDraft, path: list[str], action: str, value: object) -> None:
    if action == "list":
        if path[0] not in KINDS[figure.kind].params:
            raise BadRequest("the path is not a machine's")
        _current(figure, path[:1])
    elif action:
        _edit_list(figure, path, action)
    elif path == ["kit"] and not value and "hole" in figure_params(figure.kind):
        figure.values |= vars(kit_parts.without_kit(_gears(figure)))
    elif whole := _as_whole(figure, path, value):
        _set(figure, path[:2], whole)
    elif path[2:] and (more := following(item := _current(figure, path[:-1]), path[-1], value)):
        _set(figure, path[:-1], item.replace(**more, **{path[-1]: value}))
    else:
        _set(figure, path, value)
    if path[0] == "train" and action:
        figure.values["offset"] = None
    if path[0] in _FOLLOWED_BY_KIT and any(map(figure.values.get, ("kit", "hole"))):
        is_swept = any(text.startswith("reach=") for text in _current(figure, ["sweep"]))
        figure.values |= vars(kit_parts.fitted(_gears(figure), path[0] == "kit" and not is_swept))


def _gears(figure: FigureDraft) -> Gears:
    machine = build_machine(figure.kind, figure.values)
    assert isinstance(machine, Gears)
    return machine


def _set(figure: FigureDraft, path: Sequence[str], value: object) -> None:
    figure.set(path, lambda kind: kind.read(value))


def _as_whole(figure: FigureDraft, path: list[str], value: object) -> object:
    """An item that has controls for pieces which the design does not hold apart."""
    match path:
        case ["train", _, "ring" | "wheel" as part]:
            ring, wheel = _current(figure, path[:2])
            return (value, wheel) if part == "ring" else (ring, value)
        case ["joints", name, "type"]:
            joints = _current(figure, ["joints"])
            require_name(name, joints)
            return new_joint(joints, name, Choice(*TYPES).read(value))
        case ["sweep", _, "key" | "first" | "last" as part]:
            key, _, ends = _current(figure, path[:2]).partition("=")
            first, last = ends.split("..")
            if part != "key":
                return f"{key}={value}..{last}" if part == "first" else f"{key}={first}..{value}"
            return new_sweep(build_figure(figure.kind, figure.values), str(value))
    return None


def _current(figure: FigureDraft, path: Sequence[str]) -> Any:
    """The value at a path. If it was left to a preset, it is written out first."""
    params = figure_params(figure.kind)
    p = params[type_at(params, path, figure.kind)[0][0]]
    if figure.values.get(p.name, p.default) is None and p.name not in PLACEMENT:
        figure.expand(p.name)
    value = p.value.read(figure.values.get(p.name, p.default))
    for key in path[1:]:
        if isinstance(value, Model | Mapping):
            table = vars(value) if isinstance(value, Model) else value
            require_name(key, table)
            value = table[key]
        else:
            value = value[read_index(key, len(value or ()))]
    return value


def _edit_list(figure: FigureDraft, path: list[str], action: str) -> None:
    listed = path if action == "add" else path[:-1]
    kind = stated(type_at(figure_params(figure.kind), listed, figure.kind)[1]) if listed else None
    if not isinstance(kind, Several | Named):
        raise BadRequest("the path is not a list's")
    items: Any = _current(figure, listed) or ()
    if isinstance(kind, Named) and action == "add":
        name = next(name for number in count(1) if (name := f"j{number}") not in items)
        figure.values["nib"] = (
            build_machine(figure.kind, figure.values).with_defaults().to_table()["nib"]
        )
        changed: object = {**items, name: new_joint(items, name, "fixed")}
    elif isinstance(kind, Named):
        changed = {name: item for name, item in items.items() if name != path[-1]}
        _move_sweeps(figure, listed, {name: name for name in items if name != path[-1]})
    elif action == "add":
        built = build_figure(figure.kind, figure.values)
        changed = [*items, new_item(listed[-1], kind.item, items, built)]
    else:
        changed = _rearranged(items, path[-1], action)[0]
        order = _rearranged(range(1, len(items) + 1), path[-1], action)[0]
        _move_sweeps(figure, listed, {str(old): str(new) for new, old in enumerate(order, 1)})
    _set(figure, listed, changed)


def _move_sweeps(figure: FigureDraft, listed: list[str], places: Mapping[str, str]) -> None:
    """Sweeps follow a list's items to their new places, and end with those that have none."""
    depth, sweeps = len(listed), []
    for text in _current(figure, ["sweep"]):
        key, _, ends = text.partition("=")
        path = key.split(".")
        if path[:depth] == listed and path[depth:]:
            if path[depth] not in places:
                continue
            path[depth] = places[path[depth]]
        sweeps.append(f"{'.'.join(path)}={ends}")
    figure.values["sweep"] = sweeps
    if not sweeps:
        figure.values["copies"] = None
