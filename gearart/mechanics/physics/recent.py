"""Motions that were worked out lately. One drawing asks for each of its own several times."""

import threading
from collections.abc import Callable, Hashable

from gearart.mechanics.physics.motion import Motion

_MOST_BYTES = 128_000_000
_motions: dict[Hashable, Motion] = {}
_lock = threading.Lock()


def remembered(key: Hashable, make: Callable[[], Motion]) -> Motion:
    with _lock:
        if key in _motions:
            _motions[key] = _motions.pop(key)
            return _motions[key]
        held = sum(motion.nbytes for motion in _motions.values())
        while held > _MOST_BYTES:
            held -= _motions.pop(next(iter(_motions))).nbytes
        return _motions.setdefault(key, make())
