"""Answers as the page reads them, with lines and mechanisms for it to paint."""

import json
import struct
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Any

import numpy as np

from gearart.geometry.curve import Points
from gearart.kinds.scenes import LOOKS, Prop, RigidBody
from gearart.render.strokes import Rendering
from gearart.render.timeline import Shot, Timeline

_SAMPLES = 1500, 30_000  # of a figure's line and of all, to tell which figure is clicked

Box = tuple[float, float, float, float]


def picture(drawing: Rendering, is_exact: bool) -> dict[str, object]:
    return {
        "page": drawing.page,
        "margin": drawing.design.margin,
        "figures": [*_figures(drawing, is_exact)],
        "leeway": drawing.design.tolerance,
        "paper": drawing.paper_color,
        "bounds": drawing.bounds,
        "layers": [
            {"color": layer.color, "width": layer.width, **joined(layer.lines)}
            for layer in drawing.layers
        ],
    }


def figure_boxes(drawing: Rendering) -> list[Box | None]:
    """Left, top, right and bottom of what shows of each figure."""
    every = (np.concatenate(lines) if lines else None for lines in drawing.figure_lines)
    return [
        None if z is None else (z.real.min(), z.imag.min(), z.real.max(), z.imag.max())
        for z in every
    ]


def _figures(drawing: Rendering, is_exact: bool) -> Iterator[dict[str, object] | None]:
    figures = drawing.design.figures
    origins: list[set[complex]] = [set() for _ in figures]
    for curve in drawing.curves:
        origins[curve.figure].add(curve.origin)
    count = min(_SAMPLES[0], _SAMPLES[1] // len(figures)) if is_exact and figures[1:] else 0
    each = zip(figures, figure_boxes(drawing), origins, drawing.figure_lines, strict=True)
    for figure, box, own, lines in each:
        if not box:
            yield None
            continue
        pivot = _on_page(drawing, sum(own) / len(own))
        samples = _evenly(lines, count) if count else None
        yield {"box": box, "pivot": pivot, "rotation": figure.rotation, "samples": samples}


def _on_page(drawing: Rendering, place: Any) -> Any:
    return place.conjugate() + complex(*drawing.page) / 2


def _evenly(lines: Sequence[Points], count: int) -> Points:
    points = np.concatenate(lines)
    steps = np.abs(np.diff(points, prepend=points[0]))
    steps[np.cumsum([len(line) for line in lines[:-1]], dtype=int)] = 0
    along = steps.cumsum()
    return np.asarray(np.interp(np.linspace(0, along[-1], count), along, points))


def handles(drawing: Rendering, index: int) -> Iterator[dict[str, object]]:
    """Those of a figure's first copy. A place `z` of its machine lies at `origin + factor * z`."""
    figure = drawing.design.figures[index]
    for first in islice((curve for curve in drawing.curves if curve.figure == index), 1):
        for name, handle in first.machine.handles().items():
            if next(iter(handle.moved_to(handle.at))) in figure.swept_keys:
                continue
            lines = [np.array([handle.at]), *handle.guides]
            at, *guides = (_on_page(drawing, first.origin + first.factor * z) for z in lines)
            frame = {"origin": _on_page(drawing, first.origin), "factor": complex(first.factor)}
            yield {
                "name": name,
                "label": handle.label,
                "at": complex(at[0]),
                "guides": guides,
            } | frame


def timed_ink(timeline: Timeline) -> dict[str, object]:
    """Layers in the order of drawing, with the time of each point."""
    layers = []
    for (color, width), group in groupby(timeline.strokes, lambda stroke: stroke.ink):
        _, times, lines = zip(*group, strict=True)
        layer = {"color": color, "width": width, "times": np.concatenate(times)}
        layers.append(layer | joined(lines))
    view = timeline.view(mechanism=True)
    return {
        "turns": timeline.turns,
        "view": [view.low.real, view.low.imag, view.high.real, view.high.imag],
        "layers": layers,
        "looks": {name: look._asdict() for name, look in LOOKS.items()},
    }


def mechanism(shot: Shot) -> dict[str, object]:
    props = [*map(_prop, shot.props)]
    paper = {"pivot": shot.pivot, "angles": shot.angles, "shifts": shot.shifts}
    return {"count": len(shot.frames), **paper, "props": props}


def _prop(prop: Prop) -> dict[str, object]:
    if isinstance(prop, RigidBody):
        poses = np.column_stack([prop.centers, prop.turns])
        return {"look": prop.look, "poses": poses, **joined(prop.outlines)}
    _, lines, size = prop.points.shape
    return {"look": prop.look, "points": prop.points, "sizes": np.full(lines, size)}


def packed(content: Mapping[str, object]) -> bytes:
    """JSON and then a blob of its bytes and arrays, as 32-bit floats or pairs of them."""
    blob = bytearray()

    def stored(value: object) -> object:
        if isinstance(value, complex):
            return [value.real, value.imag]
        if isinstance(value, np.ndarray):
            data = value.astype("<c8" if np.iscomplexobj(value) else "<f4").tobytes()
            place = {"$floats": [len(blob), len(data) // 4]}
        elif isinstance(value, bytes):
            data, place = value, {"$bytes": [len(blob), len(value)]}
        else:
            raise TypeError(type(value))
        blob.extend(data + bytes(-len(data) % 4))
        return place

    text = json.dumps(content, default=stored, allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<I", len(text)) + text + blob


def joined(lines: Sequence[Points]) -> dict[str, object]:
    """Lines end to end, with the count of points in each."""
    return {"points": np.concatenate(lines), "sizes": np.array([len(line) for line in lines])}
