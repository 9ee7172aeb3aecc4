"""The design file format."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomli_w

from gearart.errors import GearartError, show, suggest
from gearart.formats.strokes import check_points, points_in
from gearart.kinds.registry import all_kinds, require_kind
from gearart.params import AnyParam, Params, Part, by_name, find_param, normal_key
from gearart.params.named import Named
from gearart.params.text_files import check_design_size, check_format, parse_toml, pop_key
from gearart.params.values import Several, stated
from .design import MAX_FIGURES, SETUP, Design, check_nested_figures, in_figure
from .draft import Draft, FigureDraft
from .figure import PLACEMENT, figure_params

FORMAT = 1
_SHARED = ("pens", "pen_width")  # at the top of a file, these serve each figure that lacks them


def write_design(design: Design) -> str:
    """Refuses what could not be opened again."""
    table = design_table(design)
    values = [*_values_in(table)]
    check_nested_figures(
        sum(isinstance(v, dict) and "kind" in v for v in values) - len(design.figures)
    )
    check_points(sum(points_in(value) for value in values if isinstance(value, str)))
    text = tomli_w.dumps({"format": FORMAT, **table})
    check_design_size(text + "\n")
    return text


def _values_in(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _values_in(item)


def design_table(design: Design) -> dict[str, object]:
    setup = design.to_table()
    figures = setup.pop("figures")
    return {**setup, "figure": figures}


def read_draft(text: str, folder: Path) -> Draft:
    """`folder` holds the file, and so any kit file or outline that it names."""
    table = parse_toml(text)
    check_format(pop_key(table, "format"), FORMAT)
    return draft_from_table(table, folder)


def draft_from_table(table: dict[str, Any], folder: Path) -> Draft:
    tables = pop_key(table, "figure", "figures")
    shared = {name: value for name in _SHARED if (value := pop_key(table, name)) is not None}
    for key in table:
        _check_top_level(key)
    setup = by_name(table, SETUP, "a design")
    setup = {name: SETUP[name].value.relative_to(folder, raw) for name, raw in setup.items()}

    tables = [tables] if isinstance(tables, dict) else tables
    if not tables or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        raise GearartError('is missing; add a [[figure]] line, then kind = "spiro"', "figure")
    if len(tables) > MAX_FIGURES:
        raise GearartError(f"{len(tables):,} is too many; give up to {MAX_FIGURES:,}", "figure")
    figures = []
    for index, figure in enumerate(tables):
        with in_figure(index, tables):
            figures.append(_read_figure(dict(figure), shared, folder))
    return Draft(figures, setup)


def _read_figure(table: dict[str, Any], shared: Mapping[str, object], folder: Path) -> FigureDraft:
    kind = require_kind(pop_key(table, "kind"))
    params = figure_params(kind)
    for key in table:
        if find_param(key, SETUP) and not find_param(key, params):
            raise GearartError("is for the whole page; move it above the first [[figure]]", key)
    values = {**shared, **by_name(table, params, kind.kind)}
    for name, given in values.items():
        _check_parts(params[name], given, params)
        values[name] = stated(params[name].value).relative_to(folder, given)
    return FigureDraft(kind, values)


def _check_parts(p: AnyParam, given: object, params: Params) -> None:
    """Refuse a key that was typed at the end of a file, and so fell into a part's table."""
    value = stated(p.value)
    part = value.item if isinstance(value, Several | Named) else value
    if not isinstance(part, Part):
        return
    tables = given if isinstance(given, list) else [given]
    if isinstance(value, Named) and isinstance(given, dict):
        loose = {key: item for key, item in given.items() if not isinstance(item, dict)}
        tables = [loose, *given.values()]
    for key in (key for table in tables if isinstance(table, dict) for key in table):
        if not find_param(key, part.model.params) and find_param(key, {**params, **SETUP}):
            is_figures = find_param(key, params)
            place = "just below [[figure]]" if is_figures else "above the first [[figure]]"
            raise GearartError(f"is not for {p.name}; move it {place}", key)


def _check_top_level(key: str) -> None:
    if find_param(key, SETUP):
        return
    of_figures = [PLACEMENT, *(kind.params for kind in all_kinds().values())]
    if normal_key(key) == "kind" or any(find_param(key, params) for params in of_figures):
        raise GearartError("is for one figure; move it below a [[figure]] line", key)
    remedy = suggest(normal_key(key), [*SETUP, *_SHARED, "figure"])
    raise GearartError(f"{show(key)} is not a setting of a design; {remedy}")
