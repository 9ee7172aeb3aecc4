"""A slide that travels along a band, with the pen swinging on it from envelope to envelope."""

import numpy as np

from gearart.geometry.curve import Reals
from gearart.kinds.scenes import Scene, SceneFunction, dots, still, wire
from .machine import Guilloche

_MOST_POINTS = 2000  # of an envelope


def scene(machine: Guilloche, index: int) -> SceneFunction:
    strand, *edges = machine.weave.with_envelopes(index, bool(machine.edges))
    lines = [e.at(np.linspace(0, 1, min(_MOST_POINTS, int(64 + 16 * e.turns)))) for e in edges]

    def at(times: Reals) -> Scene:
        outer, inner = (edge.at(times % 1 if edge.closed else times) for edge in edges)
        pens = strand.at(times)
        slide = [wire("bar", outer, inner), wire("thread", (outer + inner) / 2, pens)]
        return Scene([still("guide", lines, times), *slide, dots("pin", outer, inner)])

    return at
