"""Importing svgwrite without two modules that take a sixth of a small drawing's time.

svgwrite loads a web client, to embed fonts, and a parser, to validate. gearart uses neither.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

_NOT_NEEDED = ("urllib.request", "svgwrite.data.svgparser")


class _StandIn(ModuleType):
    """A module whose functions import the real one when they are called."""

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **kwargs: getattr(import_module(self.__name__), name)(*args, **kwargs)


def import_svgwrite() -> None:
    """Call it while no other thread runs, as that could be given a stand-in."""
    names = [name for name in _NOT_NEEDED if name not in sys.modules]
    sys.modules.update({name: _StandIn(name) for name in names})
    try:
        import_module("svgwrite")
    finally:
        for name in names:
            del sys.modules[name]
