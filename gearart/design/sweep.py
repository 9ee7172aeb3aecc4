"""Sweeps: values that change from a figure's first copy to its last."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from gearart.errors import GearartError, counted, show, within
from gearart.formats.input_files import without_files
from gearart.formats.shapes import Margin
from gearart.params import Params, find_param
from gearart.params.compound import Compound, FileValue
from gearart.params.teeth import OrTeeth, mentions_teeth
from gearart.params.units import RANGE, bare_lengths_in_px
from gearart.params.values import Several, Value, stated
from .moves import Move
from .paths import has_own_parts, type_at
from .series import Series, listed_series, range_text, read_series, split_items, with_spread

SWEEPS = "sweep", "across", "down"
"""The parameters of a figure that hold sweeps."""
MAX_COPIES = 2000
USUAL_COPIES = 12
_LONGEST_TYPED = 100_000

ValuesFor = Callable[[str], Mapping[str, object]]
"""A figure's current values, as a sweep into the parameter of this name sees them."""


class _Given(NamedTuple):
    """A sweep before it is known what kind it is for."""

    key: str
    values: str | Sequence[object]
    spread: object = None
    folder: Path = Path()


class Sweep(str):
    """The text of a sweep, as in `reach=0.3..0.9`, together with what it means for one kind."""

    given: _Given
    kind: str = ""
    path: list[str]
    series: Series

    @property
    def key(self) -> str:
        return self.given.key

    def renamed(self, key: str) -> "Sweep":
        """The same values for another key."""
        return _unread(self.given._replace(key=key))

    def within(self, margin: Margin) -> "Sweep":
        """As it is on a page with this margin, which a list of shapes or moves may name."""

        def sized(stop: object) -> object:
            if isinstance(stop, tuple) and stop and isinstance(stop[0], Move):
                return tuple(map(sized, stop))
            return (
                stop.within(margin)
                if isinstance(stop, Move)
                else margin
                if isinstance(stop, Margin)
                else stop
            )

        return self.with_stops(map(sized, self.series.stops))

    def with_stops(self, stops: Iterable[object]) -> "Sweep":
        series = self.series._replace(stops=tuple(stops))
        return self if series == self.series else _bound(self.kind, self.path, series)

    def listing(self, values: Iterable[object]) -> "Sweep":
        """A sweep of the same key through these values."""
        return _bound(self.kind, self.path, Series(self.series.value, (*values,), is_list=True))

    def written(self) -> object:
        _, values, spread, _ = self.given
        if isinstance(values, str):
            return str(self)
        return {self.key: {"values": [*values]} | ({"spread": spread} if spread else {})}


def _unread(given: _Given) -> Sweep:
    sweep = Sweep(f"{given.key}={given.values}" + (f"~{given.spread}" if given.spread else ""))
    sweep.given = given
    return sweep


def _read_sweep(given: _Given, params: Params, of: str, values_for: ValuesFor) -> Sweep:
    key = given.key
    values = values_for(key.partition(".")[0])
    for name, table in () if find_param(key, params) else values.items():
        if isinstance(table, Mapping) and key.strip() in table:
            raise GearartError(f"{show(key)} is not a setting of {of}; did you mean {name}.{key}?")
    path, value = type_at(params, key.split("."), of, values)
    if isinstance(value, Compound) and _is_of_numbers(given, value):
        path, value = type_at(params, [*path, _only_part(params, path, of, values)], of, values)
    with within(".".join(path)):
        if not params[path[0]].sweeps:
            raise GearartError("is the same for every copy, so it cannot be swept; set it instead")
        series = _series(value if path[1:] else params[path[0]].value, given)
    return _bound(of, path, series)


def _bound(kind: str, path: list[str], series: Series) -> Sweep:
    key = ".".join(path)
    sweep = _unread(_Given(key, series.text()) if _can_be_typed(series) else _as_table(key, series))
    vars(sweep).update(kind=kind, path=path, series=series)
    return sweep


class _InFolder(Value[Any]):
    """A list's type, with any file that an item names looked for in a folder."""

    def __init__(self, value: Value[Any], folder: Path) -> None:
        self._value, self._folder = value, folder

    def read(self, raw: object) -> Any:
        located = raw and stated(self._value).relative_to(self._folder, raw)
        return self._value.read(located)


def _series(value: Value[Any], given: _Given) -> Series:
    leaf = getattr(stated(value), "item", stated(value))
    if isinstance(leaf, OrTeeth) and mentions_teeth(given.values):
        value = leaf.in_teeth
    reader = _InFolder(value, given.folder) if isinstance(leaf, FileValue) else value
    if isinstance(given.values, str):
        series = read_series(reader, given.values)
    else:
        series = listed_series(reader, given.values)
    series = series._replace(value=value) if series.is_list else series
    return series if given.spread is None else with_spread(series, given.spread)


def _can_be_typed(series: Series) -> bool:
    """Whether its text would be read as the same values."""
    if not series.is_list:
        return True
    text = series.text()
    if len(text) > 1000 or not text.isprintable() or "{" in text:
        return False
    with suppress(GearartError), bare_lengths_in_px(None), without_files("it is a name"):
        again = read_series(series.value, text)
        return again.is_list and (again.items(), again.spread) == (series.items(), series.spread)
    return False


def _as_table(key: str, series: Series) -> _Given:
    return _Given(key, series.items(), series.suffix().removeprefix("~") or None)


def _is_of_numbers(given: _Given, value: Value[Any]) -> bool:
    """Whether a sweep of a move or a shape gives bare numbers, which are for its only part."""
    is_text = isinstance(given.values, str)
    items = split_items(given.values) if isinstance(given.values, str) else given.values
    if not items or not str(items[0]).strip().lstrip("+-").removeprefix(".")[:1].isdigit():
        return False
    if is_text and len(items) == 1 and (RANGE.search(str(items[0])) or "~" in str(items[0])):
        return True
    with suppress(GearartError):
        _InFolder(value, given.folder).read(items[0])
        return False
    return not str(items[0]).lower().endswith((".svg", ".toml"))


def _only_part(params: Params, path: list[str], of: str, values: Mapping[str, object]) -> str:
    names: list[str] = []
    with suppress(GearartError):
        for place in count(1):
            names.append(type_at(params, [*path, str(place)], of, values)[0][-1])
    if len(names) != 1:
        key = ".".join(path)
        remedy = f"name one, as in {key}.{names[-1]}" if names else "list whole values instead"
        raise GearartError(f"is not one number, so it cannot be swept; {remedy}", key)
    return names[0]


class Count(NamedTuple):
    """A count that sweeps must agree with."""

    number: int | None
    """None if the sweeps may choose it."""
    field: str = "copies"
    noun: str = "copy"
    hint: str = ""
    """One more remedy for a count that disagrees."""


def agreed_count(sweeps: Sequence[Sweep], wanted: Count, usual: int = USUAL_COPIES) -> int:
    """How many values sweeps that advance together have. Whole numbers must stay whole."""
    number, field, noun, hint = wanted
    counting = [sweep for sweep in sweeps if sweep.series.length]
    for sweep in counting:
        has = f"{sweep.key} has {sweep.series.length} values"
        if sweep.series.length != (first := counting[0].series.length):
            problem = f"{has}, but {counting[0].key} has {first}, and they advance together"
            raise GearartError(f"{problem}; give both as many", field if number else "sweep")
        if number not in (None, first):
            places = counted(number, noun).replace("copys", "copies")
            raise GearartError(f"{has} for {places}; make the two counts agree{hint}", field)
    steps = math.gcd(*(sweep.series.whole_steps for sweep in sweeps))
    legs = math.lcm(*(len(sweep.series.stops) - 1 or 1 for sweep in sweeps))
    if number is None:
        usual_steps = math.gcd(*(sweep.series.usual_steps for sweep in sweeps))
        own = counting[0].series.length if counting else usual_steps and usual_steps + 1
        number = own or 1 + legs * math.ceil((usual - 1) / legs)
    if number < 2 and any(len(sweep.series.stops) > 1 for sweep in sweeps):
        raise GearartError(f"one {noun} cannot hold a sweep; give 2 or more", field)
    for sweep in (s for s in sweeps if not s.series.length and len(s.series.stops) > number):
        problem = f"{number} cannot pass the {len(sweep.series.stops)} waypoints of {sweep.key}"
        raise GearartError(f"{problem}; give at least as many", field)
    if steps and steps % (number - 1):
        fitting = [n + 1 for n in range(1, min(steps + 1, MAX_COPIES)) if steps % n == 0]
        nearest = " or ".join(map(str, sorted(sorted(fitting, key=lambda n: abs(n - number))[:3])))
        whole = [sweep for sweep in sweeps if sweep.series.whole_steps]
        problem = f"{number} would put {' and '.join(s.key for s in whole)} between whole numbers"
        rounded = f"{whole[0].partition('~')[0]}@linear"
        raise GearartError(f"{problem}; give {nearest}, or round them with {rounded}", field)
    return number


def count_copies(sweeps: Sequence[Sweep], copies: int | None) -> int:
    """`copies`, or a default for None."""
    if not sweeps:
        if copies not in (None, 1):
            raise GearartError(
                f"{copies} would lie on each other; add a sweep such as rotation=0..30, use "
                "--around for a circle of them, or give auto",
                "copies",
            )
        return 1
    if (copies := agreed_count(sweeps, Count(copies))) > MAX_COPIES:
        raise GearartError(f"{copies:,} cannot hold a sweep; give 2 to {MAX_COPIES:,}", "copies")
    return copies


class _SweepValue(Value[str]):
    metavar = "KEY=VALUES"
    expects = "KEY=FIRST..LAST or KEY=A,B,C, as in reach=0.3..0.9"

    def __init__(self, params: Params | None, of: str, values_for: ValuesFor) -> None:
        self._params, self._of, self._values_for = params, of, values_for

    def read(self, raw: object) -> Sweep:
        sweep = raw if isinstance(raw, Sweep) else self._unread(raw)
        if self._params is None:
            return sweep
        # A move may have changed since a sweep of it was read.
        if sweep.kind == self._of:
            p, is_whole = self._params[sweep.path[0]], sweep.series.is_list and not sweep.path[1:]
            if is_whole or not has_own_parts(p):
                return sweep
        read = _read_sweep(sweep.given, self._params, self._of, self._values_for)
        return sweep if sweep.kind and read == sweep and read.series.is_list else read

    def _unread(self, raw: object) -> Sweep:
        if not isinstance(raw, str) or len(raw) > _LONGEST_TYPED:
            self.refuse(raw, "is not a sweep")
        key, equals, values = raw.partition("=")
        if not equals or not values.strip():
            self.refuse(raw, "is not a key with values")
        if len(RANGE.split(values)) > 2 and "=" in values and ";" not in values:
            self.refuse(raw, "has two keys; each sweep needs its own option or list item")
        return _unread(_Given(key, values))

    def write(self, value: str) -> object:
        return value.written() if isinstance(value, Sweep) else value

    def short_text(self, value: str) -> str:
        return value


class Sweeps(Several[str]):
    """Texts, or a table of keys and their values.

    With a kind's `params` and a figure's current values, they are read in full.
    """

    noun = "sweep"

    def __init__(
        self, params: Params | None = None, of: str = "", values_for: ValuesFor = lambda name: {}
    ) -> None:
        super().__init__(_SweepValue(params, of, values_for), 0, 100, repeated=True)

    def read(self, raw: object) -> tuple[str, ...]:
        check_distinct(sweeps := super().read(raw))
        return sweeps

    def relative_to(self, folder: Path, raw: object) -> object:
        with suppress(GearartError):  # it is refused when it is read, under its name
            given = (sweep.given for sweep in Sweeps().read(raw) if isinstance(sweep, Sweep))
            return [_unread(own._replace(folder=folder)) for own in given]
        return raw

    def _items(self, raw: object) -> list[object]:
        items: list[object] = []
        for item in super()._items(raw):
            items += _from_table(item, "") if isinstance(item, Mapping) else [item]
        return [] if items in (["auto"], [None]) else items


def sweeps_last(options: Iterable[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Keys and values in the order to apply them, since a sweep may name a part of another."""
    return sorted(options, key=lambda option: option[0] in SWEEPS)


def check_distinct(sweeps: Sequence[str], field: str = "") -> None:
    keys = [text.partition("=")[0] for text in sweeps]
    for index, key in enumerate(keys):
        others = keys[:index] + keys[index + 1 :]
        if any(f"{key}.".startswith(f"{other}.") for other in others):
            raise GearartError(f"{show(key)} is swept twice; remove one", field)


def _from_table(table: Mapping[Any, object], prefix: str) -> Iterator[object]:
    for key, given in table.items():
        if not isinstance(given, Mapping):
            yield f"{prefix}{key}={range_text(given)}"
        elif "values" not in given:  # TOML reads arms.2.phase as tables in tables
            yield from _from_table(given, f"{prefix}{key}.")
        elif others := given.keys() - {"values", "spread"}:
            problem = f"{show(min(others))} has no place beside values"
            raise GearartError(f"{problem}; give only values and spread", f"{prefix}{key}")
        else:
            values = given["values"]
            is_list = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
            listed = values if isinstance(values, str) else [*values] if is_list else [values]
            yield _unread(_Given(f"{prefix}{key}", listed, given.get("spread")))
