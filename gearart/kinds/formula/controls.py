"""Editing a formula in the studio: each new name gets a slider, and one no longer used goes."""

from contextlib import suppress

from gearart.errors import GearartError
from gearart.geometry.extent import rough_extent
from gearart.kinds.editing import Edit
from .expression import is_free, parsed

_PARTNERS = {"x": ("y", "sin(t)"), "y": ("x", "cos(t)")}
_WIDTH = 40  # mm


def on_edit(edit: Edit) -> None:
    if edit.path == ["moves"]:
        edit.apply()
        return _give_unit(edit)
    if edit.action or edit.path[0] not in ("x", "y", "r", "t"):
        return edit.apply()
    before = edit.machine().with_defaults()
    edit.values.update(x=before.x, y=before.y, let=before.let)
    edit.apply()
    values, name = edit.values, edit.path[0]
    if name in _PARTNERS:
        other, usual = _PARTNERS[name]
        values[other] = values[name] and (values.get(other) or usual)
    texts = [text for key in "xyr" if (text := values.get(key))]
    with suppress(GearartError):
        ends = edit.kind.params["t"].value.read(values.get("t", before.t)).split("..")
        names = [own for text in (*texts, *ends) for own in parsed(text).names] if texts else []
        numbers = before.numbers
        kept = [own for own in names if own in numbers or is_free(own)]
        values["let"] = {own: numbers.get(own, 1) for own in kept} or None
    return None


def _give_unit(edit: Edit) -> None:
    """A move that states a length draws it at true size, where a unit of 1 mm leaves a speck."""
    if not edit.machine().has_size and any(move.has_size for move in edit.get(["moves"])):
        width = max(rough_extent(edit.machine().rough_curves()).size)
        edit.set(["unit"], float(f"{_WIDTH / (width or 1):.2g}"))
