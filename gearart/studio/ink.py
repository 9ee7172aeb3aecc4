"""Heavy ink: where it is, and changes that were measured to lighten it."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.errors import GearartError, OnProgress, counted, held_warnings
from gearart.formats.heat_map import write_heavy_spots
from gearart.geometry.passes import count_passes
from gearart.kinds.findings import Changes
from gearart.render import render
from gearart.render.strokes import Rendering
from gearart.tools.check.remedies import overridden
from gearart.tools.info.report import InfoOptions, Report
from . import advice
from .wording import in_words

_FINEST_PEN = 0.1  # mm; the finest that common fineliners come in
_SHARES = 0.6, 0.35
_MOST_REMEDIES = 2
_WORTH_IT = 0.8  # of the passes at the worst spot, or fewer


def measured(report: Report, drawing: Rendering) -> dict[str, object]:
    counts, corner, spacing = report.passes
    worst = f"The worst spot is passed {counted(report.most_passes, 'time')}"
    found: dict[str, object] = {"ink": f"Not heavy. {worst}.", "isHeavy": False, "advice": []}
    if report.heavy_area:
        area = f"{max(report.heavy_area, 0.1):,.1f} mm\N{SUPERSCRIPT TWO}"
        text = f"{worst}, and {area} over {report.max_passes} times. The paper may tear or bleed"
        warning = advice.item("warning", "heavy ink", "", text, [_figure_at(drawing, report)])
        found = {"ink": f"Heavy. {worst}.", "isHeavy": True, "advice": [warning]}
        found["spot"] = report.worst_spot
    heat = {
        "png": write_heavy_spots(counts, report.max_passes),
        "corner": corner - spacing * (0.5 + 0.5j),
        "size": [spacing * side for side in counts.shape[::-1]],
    }
    return found | {"heat": heat}


def _figure_at(drawing: Rendering, report: Report) -> int:
    """The figure with the most line around the worst spot."""
    if len(every := drawing.figure_lines) == 1:
        return 0
    reach = max(layer.width for layer in drawing.layers)

    def passes(line: np.ndarray) -> int:
        starts, moves = line[:-1] - complex(*report.worst_spot), np.diff(line)
        along = -(starts * moves.conj()).real / np.maximum(np.abs(moves) ** 2, 1e-30)
        return int(np.count_nonzero(np.abs(starts + along.clip(0, 1) * moves) < reach))

    return int(np.argmax([sum(map(passes, lines)) for lines in every]))


def remedies(
    design: Design, drawing: Rendering, report: Report, progress: OnProgress
) -> list[advice.Item]:
    """Those that end the heavy ink or, if none does, that come nearest."""
    index = _figure_at(drawing, report)
    tried: list[tuple[int, int, int, advice.Overrides]] = []
    limit = InfoOptions().max_passes
    figure, seen = drawing.design.figures[index], []
    for own in _lighter(figure):
        changes = {
            f"figure.{index + 1}.{name}": _as_typed(value)
            for name, value in own.items()
            if value != vars(figure.machine).get(name, ...)
        }
        if changes in seen or not (whole := advice.downloadable(design, changes)):
            continue
        seen.append(changes)
        with suppress(GearartError), held_warnings():
            lighter = render(overridden(design, whole).replace(sort=False), progress)
            pens = [(layer.lines, layer.width) for layer in lighter.layers]
            most = int(count_passes(pens, progress).counts.max())
            if most <= max(limit, _WORTH_IT * report.most_passes):
                tried.append((max(most, limit), len(tried), most, whole))
        if sum(rank == limit for rank, *_ in tried) == _MOST_REMEDIES:
            break
    best: dict[frozenset[str], advice.Item] = {}
    for _, _, most, whole in sorted(tried):
        label = f"{in_words(whole, index)}: {most} passes at worst"
        best.setdefault(frozenset(whole), advice.remedy(whole, index, label))
    return [*best.values()][:_MOST_REMEDIES]


def _lighter(figure: Figure) -> Iterator[Changes]:
    """Changes to try, from those that alter the picture least."""
    width = max(_FINEST_PEN, round(figure.pen_width / 2, 2))
    if width < figure.pen_width:
        yield {"pen_width": f"{width:g}mm"}
    yield from figure.machine.with_less_ink()
    for share in _SHARES:
        for model in (figure.machine, figure):
            for name, value in model.param_values().items():
                if model.params[name].adds_ink and value and name not in figure.swept_keys:
                    less = round(value * share) or value * share
                    yield {name: model.params[name].value.write(less)}


def _as_typed(value: object) -> str:
    if isinstance(value, tuple | list):
        items = (":".join(map(str, v)) if isinstance(v, tuple) else str(v) for v in value)
        return ",".join(items)
    return "auto" if value is None else str(value)
