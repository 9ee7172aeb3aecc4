"""The progress callback and preview flag of simulations, which run deep inside machines."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Watcher(NamedTuple):
    on_advance: Callable[[float], None]
    """Is told how many more seconds of any motion have been worked out."""
    preview: bool
    """Whether a motion is only to be looked at, and may be less exact."""


_NOBODY = Watcher(lambda seconds: None, False)
_current = ContextVar("watcher", default=_NOBODY)
current_watcher = _current.get


@contextmanager
def watching(given: Watcher) -> Iterator[None]:
    token = _current.set(given)
    try:
        yield
    finally:
        _current.reset(token)
