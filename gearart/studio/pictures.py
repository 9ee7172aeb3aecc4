"""Lines and mechanisms for the page to paint. It places them, and works out nothing."""

from itertools import groupby

import numpy as np

from gearart.kinds.scenes import LOOKS, Prop, RigidBody
from gearart.render.strokes import Rendering
from gearart.render.timeline import Reel, Shot
from gearart.studio.packing import joined


def picture(drawing: Rendering) -> dict[str, object]:
    return {
        "page": drawing.page,
        "paper": drawing.paper_color,
        "bounds": drawing.bounds,
        "layers": [
            {"color": layer.color, "width": layer.width, **joined(layer.lines)}
            for layer in drawing.layers
        ],
    }


def timed_ink(reel: Reel) -> dict[str, object]:
    """Layers in the order of drawing, with the time of each point."""
    layers = []
    for (color, width), group in groupby(reel.runs, lambda run: run.ink):
        _, times, lines = zip(*group, strict=True)
        layers.append(
            {"color": color, "width": width, "times": np.concatenate(times), **joined(lines)}
        )
    view = reel.view(mechanism=True)
    return {
        "turns": reel.turns,
        "view": [view.low.real, view.low.imag, view.high.real, view.high.imag],
        "layers": layers,
        "looks": {name: look._asdict() for name, look in LOOKS.items()},
    }


def shot(shown: Shot) -> dict[str, object]:
    return {
        "count": len(shown.frames),
        "pivot": shown.pivot,
        "angles": shown.angles,
        "props": [*map(_prop, shown.props)],
    }


def _prop(prop: Prop) -> dict[str, object]:
    if isinstance(prop, RigidBody):
        poses = np.column_stack([prop.centers, prop.turns])
        return {"look": prop.look, "poses": poses, **joined(prop.outlines)}
    _, lines, size = prop.points.shape
    return {"look": prop.look, "points": prop.points, "sizes": np.full(lines, size)}
