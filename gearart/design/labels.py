"""What the label of a cell says."""

import re
from typing import Any

from gearart.errors import GearartError, show, suggest
from gearart.params import find_param, normal_key
from gearart.params.units import as_typed, plain
from gearart.params.values import Measure, Value, stated
from .design import Design
from .figure import Figure, figure_params
from .recipe import recipe

_KEY = re.compile(r"\{\s*([\w.-]+(?::[^{}]*)?)\s*\}")
_COUNTS = "number", "row", "column"


def label_of(figure: Figure, place: int, copy: Figure) -> str:
    """For one cell or place along a shape, whose first copy is `copy`."""
    counts, text = figure.counts, copy.label or ""
    index = counts.first_in(place)
    swept = {
        sweep.key: _shown(sweep.series.value, sweep.series.value.read(value))
        for (name, sweep), value in zip(counts.sweeps, counts.values_at(index), strict=True)
        if (name != "sweep" or counts.depth == 1) and sweep.key != "label"
    }
    if (word := as_typed(text)) == "values" and swept:
        return ", ".join(f"{key.replace('_', '-')} {value}" for key, value in swept.items())
    if word in ("values", "recipe"):
        return recipe(Design(copy.replace(along=None))).removeprefix(copy.machine.kind).strip()

    def value_of(found: re.Match[str]) -> str:
        key, params = normal_key(found[1]), figure_params(type(copy.machine))
        if key in swept:
            return swept[key]
        if p := find_param(key, params):
            holder = copy.machine if p.name in copy.machine.params else copy
            return swept.get(p.name) or _shown(p.value, vars(holder)[p.name])
        if key in _COUNTS:
            return str(
                1 + (counts.rank(index, key)[0] if counts.grid and key != "number" else place)
            )
        remedy = suggest(key, dict.fromkeys([*swept, *_COUNTS, *copy.machine.params]))
        raise GearartError(f"{show(found[0])} is not a value of the figure; {remedy}")

    return _KEY.sub(value_of, "{number}" if word == "number" else text)


def _shown(kind: Value[Any], value: Any) -> str:
    kind = stated(kind)
    if isinstance(value, float):
        return f"{plain(float(f'{value:.4g}'))}{kind.symbol if isinstance(kind, Measure) else ''}"
    if isinstance(value, tuple) and (item := getattr(kind, "item", None)):
        return ",".join(_shown(item, own) for own in value)
    return "none" if value is None else kind.short_text(value)
