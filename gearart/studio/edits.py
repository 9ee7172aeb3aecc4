"""Changes that the page asks for. Each has a path, and a value or an action."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gearart.design.design import SETUP, Design, in_figure
from gearart.design.draft import Draft, FigureDraft
from gearart.design.figure import placement_of
from gearart.design.paths import read_index
from gearart.design.pens import new_ink
from gearart.design.sweep import SWEEPS
from gearart.errors import held_warnings, warn
from gearart.formats.strokes import from_svg
from gearart.geometry.curve import width_of
from gearart.kinds.registry import require_kind
from gearart.render.resolving import with_pictures_reduced
from gearart.tools.check.remedies import overridden
from .figure_edits import drag, drop_list, edit_figure, rearranged
from .imports import SMALLEST_DRAWING
from .placing import placed
from .requests import BadRequest, Fields

_MOST_EDITS = 200
_OF_THE_PAGE = 0.6


def edited(draft: Draft, edits: Sequence[Fields], selected: int) -> tuple[Design, int]:
    """The design, and the figure whose controls to show."""
    if len(edits) > _MOST_EDITS:
        raise BadRequest("there are too many edits")
    for edit in edits:
        path, action = edit.get("path", str).split("."), edit.get("action", str, "")
        if action in ("mend", "place"):
            changed = _mended(draft, edit) if action == "mend" else _placed(draft, path, edit)
            draft = replace(Draft.of(changed), unchanged=None)
            selected = read_index(path[-1], len(draft.figures)) if action == "place" else selected
            continue
        with edit.file_at_hand() as name:
            value = _naming(name, edit, draft) if name else edit.given.get("value")
            if path[0] != "figure":
                _edit_page(draft, path, action, value)
            elif len(path) < 3 or path[2] == "kind":
                selected = _edit_figures(draft, path[1:], action, value)
            else:
                index = read_index(path[1], len(draft.figures))
                with in_figure(index, draft.figures):
                    _edit_in_figure(draft, index, path[2:], value, edit)
    design = draft.build()
    has_file = any(edit.given.get("file") for edit in edits)
    return with_pictures_reduced(design) if has_file else design, selected


def _mended(draft: Draft, edit: Fields) -> Design:
    """A remedy's changes are options, and were tried as such."""
    return overridden(draft.build(), edit.get("value", dict))


def _placed(draft: Draft, path: list[str], edit: Fields) -> Design:
    gesture, index = Fields(edit.given.get("value")), read_index(path[-1], len(draft.figures))
    shift, pivot = (complex(*gesture.numbers(name, 2)) for name in ("by", "pivot"))
    factor, turn = gesture.number("factor", 1e-6, 1e6), gesture.number("turn", -720, 720)
    with in_figure(index, draft.figures):
        return placed(draft.build(), index, shift, factor, turn, pivot)


def _naming(name: str, edit: Fields, draft: Draft) -> str:
    """The value for a chosen file. An outline that would not suit the page is given a size."""
    if edit.given.get("takesSize"):
        with held_warnings():
            width = width_of(from_svg(Path(name)).points)
        page = draft.build().page
        if not SMALLEST_DRAWING <= width <= max(page):
            size = round(min(page) * _OF_THE_PAGE)
            warn(f"the outline is {width:,.0f} mm wide, and is scaled to {size} mm", "size")
            name += f":{size}mm"
    return edit.get("value", str).replace("{}", name)


def _edit_in_figure(draft: Draft, index: int, path: list[str], value: object, edit: Fields) -> None:
    figure, action = draft.figures[index], edit.get("action", str, "")
    if action == "drag":
        drag(figure, path[0], complex(*edit.numbers("value", 2)))
    elif action == "drop":
        earlier = edit.design("earlier").figures[index:] if edit.given.get("earlier") else ()
        drop_list(figure, path[0], next(iter(earlier), None))
    elif (path, action) == (["pens"], "add"):
        edit_figure(figure, path, action, new_ink(figure.read("pens"), draft.build().paper_color))
    elif (path, action) == (["moves"], "add"):
        filled_page = figure.build().fills_page
        edit_figure(figure, path, action, value)
        if filled_page and not figure.build().fills_page:  # the move states a length
            figure.values["fit"] = True
    else:
        edit_figure(figure, path, action, value)


def _edit_figures(draft: Draft, path: list[str], action: str, value: object) -> int:
    if not path:
        design = draft.build()
        color = new_ink((pen for own in design.figures for pen in own.pens), design.paper_color)
        draft.figures.append(FigureDraft(require_kind(value), {"pens": color}))
        return len(draft.figures) - 1
    if path[1:]:  # another kind of machine, in the same place and pens
        index = read_index(path[0], len(draft.figures))
        old = draft.figures[index].kind
        kept = placement_of(old).keys() & placement_of(require_kind(value)).keys()
        kept -= {*SWEEPS, "copies", "stack", "fit"}
        values = {name: v for name, v in draft.figures[index].values.items() if name in kept}
        if values.get("color_by") == "copy":
            del values["color_by"]
        draft.figures[index] = FigureDraft(require_kind(value), values)
        return index
    draft.figures, index = rearranged(draft.figures, path[0], action)
    return index


def _edit_page(draft: Draft, path: list[str], action: str, value: object) -> None:
    if path[0] not in SETUP:
        raise BadRequest("the path is unknown")
    if path == ["fit"]:  # as an option, turning it off would also turn off each figure's own
        draft.setup["fit"] = value
    elif not action:
        draft.set(".".join(path), value)
    elif path[0] == "caption":
        lines = draft.build().caption
        added = "A line" if "recipe" in lines else "recipe"
        changed = rearranged(lines, path[1], action)[0] if path[1:] else [*lines, added]
        draft.set("caption", changed)
