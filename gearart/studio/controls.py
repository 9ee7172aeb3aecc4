"""A design's controls, as a tree that the page shows as it stands. All come from declarations.

A node's path is that of its value, as in `figure.2.pendulums.1.phase`.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import Any

from gearart.design.design import MAX_FIGURES, SETUP, Design
from gearart.design.figure import PLACEMENT, Figure, figure_params, placement_of
from gearart.design.pens import Pen, Pens
from gearart.design.recipe import label
from gearart.design.sweep import SWEEPS, Sweep, Sweeps
from gearart.errors import GearartError, dotted
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import all_kinds
from gearart.params import AnyParam, Model, NamedRatio, Params, Part
from gearart.params.compound import Compound, FileValue
from gearart.params.lists import Numbers
from gearart.params.named import Named
from gearart.params.values import Ratio, Several, Text, Value, stated
from .widgets import Node, Number, file_use, text_of, unit_of, widget
from .wording import FIT_ALL, FIT_FIGURE
from .wording import title as label_of

_USUAL_ITEMS = 12  # of a long list, until more are asked for
_USUAL_CONTROLS = 9  # in the items of a list that start unfolded
_PALETTES = ("viridis:5", "magma:5", "crest:4", "flare:4", "navy..crimson:4", "teal..gold:4")
_SECTIONS = {
    "Moves": ("moves",),
    "Sweep": ("sweep", "copies", "stack", "seed"),
    "Pens": ("pens", "pen_width", "color_by", "hatch", "hatch_pen"),
    "Grid": (
        *("grid", "grid_step", "grid_style", "across", "down", "along", "repeats", "label"),
        "label_size",
    ),
    "Mask": ("clip", "hide", "hide_gap"),
}
"""A figure's other parameters are its placement."""

_List = Several[Any] | Named[Any]
Count = Callable[[str, int], int]
"""From a list's path and the usual count, how many of its items to show."""


def form(design: Design, settled: Design, index: int, count: Count) -> Node:
    figure, chosen, path = design.figures[index], settled.figures[index], f"figure.{index + 1}"
    tree = _Tree(figure, path, count)
    machine = tree.machine(chosen.machine)
    own = tree.model(figure, chosen, placement_of(type(figure.machine)), path)
    tree.finish_sweeps([*machine.values(), *own.values()], {n: own[n] for n in SWEEPS if n in own})

    kind, kinds = figure.machine.kind, {name: k.headline() for name, k in all_kinds().items()}
    advanced = [machine.pop(name) for name in [*machine] if figure.machine.params[name].advanced]
    nodes = [_choice(f"{path}.kind", "Kind", kinds[kind], kind, kinds), *machine.values()]
    groups = {"Machine": [*nodes, _group("more", "More", advanced)] if advanced else nodes}
    groups |= {title: [own.pop(n) for n in names if n in own] for title, names in _SECTIONS.items()}
    page = tree.model(design, design, SETUP, "")
    page["fit"]["label"] = FIT_ALL
    own.get("fit", {})["label"] = FIT_FIGURE
    groups |= {"Placement": [*own.values()], "Page": [*page.values()]}
    in_use = {"Grid": figure.is_arranged, "Mask": figure.clip or figure.hide}
    opened = {title for title in ("Machine", *_SECTIONS) if in_use.get(title, True)}
    return {
        "figures": [_figure_entry(each) for each in settled.figures],
        "isFull": len(design.figures) == MAX_FIGURES,
        "hasSteps": any(_has_steps(each) for each in design.figures),
        "kinds": kinds,
        "sections": [
            _group(title.lower(), title, nodes) | {"open": title in opened}
            for title, nodes in groups.items()
        ],
    }


def sweepable(figure: Figure) -> dict[str, Node]:
    """The number controls of a figure that a sweep could take, by their keys."""
    tree = _Tree(figure, "", lambda path, usual: usual)
    own = tree.model(figure, figure, placement_of(type(figure.machine)), "")
    return tree.numbers([*tree.machine(figure.machine).values(), *own.values()])


def _has_steps(figure: Figure) -> bool:
    return not figure.moves and type(figure.machine).table_step is not Machine.table_step


def _figure_entry(figure: Figure) -> Node:
    name = label(Design(figure)).removeprefix(figure.machine.kind)
    colors = [*dict.fromkeys(pen.hex for pen in figure.pens)]
    return {"kind": figure.machine.kind, "label": name, "colors": colors[:5]}


def _group(path: str, title: str, children: Iterable[Node]) -> Node:
    return {"type": "group", "path": path, "label": title, "children": [*children]}


def _walk(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _walk(node.get("children", ()))


class _Tree:
    def __init__(self, figure: Figure, path: str, count: Count) -> None:
        self._figure, self._path, self._count = figure, path, count

    def machine(self, chosen: Machine) -> dict[str, Node]:
        machine = self._figure.machine
        nodes = self.model(machine, chosen, machine.params, self._path)
        by_path = {node["path"]: node for node in _walk(nodes.values())}
        for key, control in machine.controls().items():
            path, options = dotted(self._path, key), [*map(str, control.options)]
            parent, _, name = path.rpartition(".")
            if node := by_path.get(path):
                node |= {"type": "text" if control.typed else "choice", "options": options}
                node |= {"auto": control.empty, "value": control.value or node["value"]}
            elif group := by_path.get(parent):
                added = _choice(path, label_of(name), control.help, control.value, options)
                group["children"].insert(0, added)
        return nodes

    def model(self, model: Model, chosen: object, params: Params, path: str) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        left_out = {*filter(model.is_default, model.unused_params())}
        for name, p in params.items():
            if name in left_out:
                continue
            given, own = vars(model)[name], dotted(path, name)
            picked = getattr(chosen, name, None)
            if given is None and isinstance(model, Machine) and _is_list(stated(p.value)):
                if p.replaces:  # listing them takes the other controls away
                    button = {"type": "button", "path": own, "label": f"List the {name}"}
                    nodes[name] = button | {"action": "list", "help": p.help}
                    continue
                with suppress(GearartError):
                    given = p.value.read(model.expand(name)[name])
            nodes[name] = self._node(p, p.value, given, picked, own, label_of(name))
            if p.replaces and "add" in nodes[name]:
                nodes[name]["reset"] = f"Drop the list of {name}"
            rivals = [rival for rival in p.replaces if vars(model)[rival] is not None]
            if rivals and given is None and "step" in nodes[name]:
                nodes[name] |= {"auto": f"by {rivals[0]}", "isReplaced": True}
        return nodes

    def _node(
        self, p: AnyParam, value: Value[Any], given: Any, chosen: Any, path: str, title: str
    ) -> Node:
        kind, node = stated(value), _group(path, title, ())
        if isinstance(kind, Compound) and given is not None and type(given) is not str:
            whole = {"path": path, "label": "As text"} | widget(p, value, given, chosen)
            parts = [
                self._node(own, own.value, part, part, f"{path}.{name}", label_of(name))
                for name, (own, part) in kind.parts(given).items()
            ]
            is_small = len(parts) <= _USUAL_CONTROLS // 2
            summary = {"summary": kind.short_text(given), "open": is_small}
            return node | {"children": [whole, *parts]} | summary
        if isinstance(given, Model) and not isinstance(kind, FileValue):
            children = [*self.model(given, chosen, given.params, path).values()]
            color = given.hex if isinstance(given, Pen) else None
            return node | {"children": children, "summary": _summary(given), "color": color}
        if isinstance(kind, NamedRatio):
            children = [
                self._node(term, kind.term, number, number, f"{path}.{name}", label_of(name))
                for (name, term), number in zip(kind.terms.items(), given, strict=True)
            ]
            return node | {"children": children, "summary": kind.write(given), "open": True}
        if isinstance(kind, Several | Named) and _is_list(kind) and given is not None:
            return node | self._list(p, kind, given, chosen, path, title)
        return {"path": path, "label": title} | widget(p, value, given, chosen)

    def _list(
        self, p: AnyParam, kind: _List, given: Any, chosen: Any, path: str, title: str
    ) -> Node:
        items, picked = _by_key(given), _by_key(chosen or ())
        shown = self._count(path, _USUAL_ITEMS)
        least, noun, is_fixed, names = 1, p.flag.removesuffix("s"), False, {}
        if isinstance(kind, Several):
            least, noun = kind.least, kind.noun or noun
            is_fixed = least == kind.most or not kind.resizable
            names = dict(zip(items, kind.item_names, strict=False))
        elif is_fixed := not kind.resizable:
            names = {key: key for key in items}
        children = []
        for index, (key, item) in enumerate([*items.items()][:shown]):
            name = f"{title} {names.get(key, key if len(items) > 1 else '')}".strip()
            name = name if is_fixed else f"{noun.capitalize()} {key}"
            child = self._node(p, kind.item, item, picked.get(key), f"{path}.{key}", name)
            is_ordered = isinstance(kind, Several) and child["type"] == "group"
            actions = {
                "up": is_ordered and index > 0,
                "down": is_ordered and index + 1 < len(items),
            }
            actions["remove"] = len(items) > least
            child["actions"] = [action for action, can in actions.items() if can and not is_fixed]
            children.append(child)
        if not isinstance(kind, Pens):
            _unfold(children)
        if is_fixed:
            return {"type": "row", "children": children}
        if isinstance(kind, Pens):
            about = "Replaces the pens: colors with commas between, or a color map and a count."
            palette = {"type": "text", "path": path, "label": "Palette", "help": about}
            children.insert(0, palette | {"value": "", "options": _PALETTES, "hint": "red, navy"})
        return {
            "type": "list",
            "help": p.help,
            "children": children,
            "add": len(items) < kind.most and f"Add {noun}",
            "offers": [
                new._asdict() | {"file": file_use(new.file)} for new in kind.item.new_items()
            ],
            "hidden": max(0, len(items) - shown),
        }

    def numbers(self, nodes: Iterable[Node]) -> dict[str, Node]:
        keyed = ((node["path"].removeprefix(self._path).lstrip("."), node) for node in _walk(nodes))
        sweeps = {name for name, p in figure_params(type(self._figure.machine)).items() if p.sweeps}
        return {key: node for key, node in keyed if "step" in node and key.split(".")[0] in sweeps}

    def finish_sweeps(self, nodes: list[Node], lists: Mapping[str, Node]) -> None:
        """Each sweep gets its text and, if it is a range, a choice of key and two ends.

        It stands in for that key's control.
        """
        numbers = self.numbers(nodes)
        free = [key for key in numbers if key not in {sweep.key for sweep in self._figure.sweeps}]
        for name, listed in lists.items():
            for node, sweep in zip(listed["children"], vars(self._figure)[name], strict=False):
                path, about, children = (
                    node["path"],
                    "The value that changes from copy to copy.",
                    [],
                )
                if not sweep.series.is_list and sweep.series.stops[1:]:
                    children = [
                        _choice(f"{path}.key", "Value", about, sweep.key, [sweep.key, *free])
                    ]
                    children += (self._end(sweep, numbers, path, end) for end in ("first", "last"))
                children.append({**node, "label": "As text", "actions": []})
                node |= _group(path, node["label"], children) | {"open": True, "summary": sweep.key}
        for own, node in numbers.items():
            if any(f"{own}.".startswith(f"{swept}.") for swept in self._figure.swept_keys):
                node["swept"] = True

    def _end(self, sweep: Sweep, numbers: Mapping[str, Node], path: str, end: str) -> Node:
        like = numbers.get(sweep.key, {})
        p = dataclasses.replace(
            PLACEMENT["sweep"],
            help=f"The value in the {end} copy.",
            step=like.get("step"),
            usual=(like["min"], like["max"]) if "min" in like else None,
        )
        at = sweep.series.stops[0 if end == "first" else -1]
        return {"path": f"{path}.{end}", "label": label_of(end)} | widget(
            p, sweep.series.value, at, at
        )


def _unfold(items: list[Node]) -> None:
    """Open the first items while they take little room, so that sliders show from the start."""
    sizes = accumulate(len(item.get("children", ())) for item in items)
    for item, size in zip(items, sizes, strict=True):
        item.setdefault("open", size <= _USUAL_CONTROLS)


def _is_list(kind: Value[Any]) -> bool:
    """Whether each item gets controls of its own. Other lists are typed as text."""
    if not isinstance(kind, Several | Named) or isinstance(kind, Numbers):
        return False
    return isinstance(kind.item, Part | Ratio | Text | Number | Compound) or isinstance(
        kind, Sweeps
    )


def _by_key(items: Any) -> Mapping[str, Any]:
    """A table as it is, or a list's items by their numbers from 1."""
    return items if isinstance(items, Mapping) else {str(n): v for n, v in enumerate(items, 1)}


def _choice(path: str, title: str, about: str, value: str, options: Iterable[str]) -> Node:
    node = {"type": "choice", "path": path, "label": title, "help": about}
    return {**node, "value": value, "options": [*options]}


def _summary(model: Model) -> str:
    if isinstance(model, Pen):
        return model.name or model.color
    shown = ((model.params[name], value) for name, value in model.stated_values().items())
    texts = [
        text_of(kind, value) + unit_of(kind)
        for p, value in shown
        if not model.is_default(p.name)
        and not isinstance(getattr(kind := stated(p.value), "item", None), Part)
    ]
    return " \N{MIDDLE DOT} ".join(texts[:3])
