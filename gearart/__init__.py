"""Drawing machines as true-size pen-plotter art.

    import gearart

    rose = gearart.Spiro(ring=96, wheel=56, reach=0.8)
    gearart.draw(rose, pens=["crimson"]).save("rose.svg")

The names in `__all__` are the public API. Every submodule is private.
"""

import importlib.util
import typing

__version__ = "0.1.0"

if typing.TYPE_CHECKING:
    from gearart.api import *  # noqa: F403
else:
    # The names load on first use, so that the command loads only what its verb needs.
    def __getattr__(name):
        is_plain = name.isidentifier() and not name.startswith("_")
        if name == "__all__" or (is_plain and not importlib.util.find_spec(f"gearart.{name}")):
            public = importlib.import_module("gearart.api")
            globals().update({key: vars(public)[key] for key in ["__all__", *public.__all__]})
        if name not in globals():
            raise AttributeError(f"module 'gearart' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return [*__getattr__("__all__"), "__version__"]
