"""Which scene each kind has. It is loaded only when a mechanism is shown."""

from collections.abc import Callable, Mapping
from typing import Any

from gearart.kinds.geared import scene as gears
from gearart.kinds.harmonograph import scene as arms
from gearart.kinds.linkage import scene as linkage
from gearart.kinds.protocol import Machine
from gearart.kinds.rig import scene as pendulums
from gearart.kinds.scenes import Staging
from gearart.kinds.sphere import scene as sphere

_BY_KIND: Mapping[str, Callable[[Any, int], Staging]] = {
    "spiro": gears.staged,
    "nested": gears.staged,
    "rotors": arms.rotors,
    "harmonograph": arms.harmonograph,
    "rig": pendulums.rig,
    "chain": pendulums.chain,
    "table": pendulums.table,
    "linkage": linkage.staged,
    "sphere": sphere.staged,
}


def staging(machine: Machine, index: int) -> Staging:
    """A settled machine as it draws one of its curves."""
    return _BY_KIND[machine.kind](machine, index)
