"""What a kind may change in the studio."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gearart.geometry.curve import Points
from .findings import Changes


class Control(NamedTuple):
    """A list of choices, in place of a parameter's usual control or as a new one."""

    options: Sequence[object]
    typed: bool = False
    """Whether other text may be typed too."""
    empty: str | None = None
    """The name of the choice that leaves the value out, if there is one."""
    value: str = ""
    help: str = ""


class Handle(NamedTuple):
    """A point to drag. Places are in the machine's own frame."""

    label: str
    at: complex
    guides: Sequence[Points]
    """Lines that show what it is on."""
    moved_to: Callable[[complex], Changes]
    """The values for another place. The first is the main one: a sweep of it ends the handle."""


class Edit(NamedTuple):
    """One change to a figure: a new `value` at `path`, or an `action` such as "add" on a list."""

    kind: Any
    path: list[str]
    action: str
    value: object
    values: dict[str, Any]
    """The figure's values as they stand, which may be changed."""
    machine: Callable[[], Any]
    """Builds the machine from those values."""
    get: Callable[[Sequence[str]], Any]
    set: Callable[[Sequence[str], object], None]
    apply: Callable[[], None]
    """Makes the change in the usual way."""
