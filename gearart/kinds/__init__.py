"""The kinds of machine. A new kind is one file and one entry in this list."""

from gearart.kinds.chain.machine import Chain
from gearart.kinds.harmonograph.machine import Harmonograph
from gearart.kinds.linkage.machine import Linkage
from gearart.kinds.nested.machine import Nested
from gearart.kinds.protocol import Machine
from gearart.kinds.rig.machine import Rig
from gearart.kinds.rotors.machine import Rotors
from gearart.kinds.sphere.machine import Sphere
from gearart.kinds.spiro.machine import Spiro
from gearart.kinds.table.machine import Table

KINDS: dict[str, type[Machine]] = {
    machine.kind: machine
    for machine in (Spiro, Nested, Rotors, Harmonograph, Rig, Chain, Table, Linkage, Sphere)
}
