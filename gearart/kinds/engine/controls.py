"""Editing an engine in the studio."""

from gearart.kinds.editing import Edit


def on_edit(edit: Edit) -> None:
    """A bare machine shows a moire, and one changed value must not take the rest away."""
    if edit.path[0] in edit.kind.params.keys() - {"preset"} and edit.machine().is_bare:
        edit.values["preset"] = "moire"
    if edit.path == ["bed"] and "straight" in (edit.value, edit.machine().bed):
        edit.values.update(cuts=None, width=None)  # heights are not radii
    edit.apply()
