"""Who is waiting for a motion. It is asked for deep inside machines, so this is not passed down."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Attention(NamedTuple):
    on_advance: Callable[[float], None]
    """Is told how many more seconds of any motion have been worked out."""
    preview: bool
    """Whether a motion is only to be looked at, and may be less exact."""


_NOBODY = Attention(lambda seconds: None, False)
_current = ContextVar("attention", default=_NOBODY)
attention = _current.get


@contextmanager
def attending(given: Attention) -> Iterator[None]:
    token = _current.set(given)
    try:
        yield
    finally:
        _current.reset(token)
