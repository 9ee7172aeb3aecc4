"""Editing a guilloche in the studio."""

from gearart.kinds.editing import Edit


def on_edit(edit: Edit) -> None:
    """A bare machine shows the rosette, and one changed value must not take the rest away."""
    if edit.path[0] in edit.kind.params.keys() - {"preset"} and edit.machine().is_bare:
        edit.values["preset"] = "rosette"
    edit.apply()
