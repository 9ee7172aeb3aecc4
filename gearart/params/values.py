"""The types of a parameter's value. Each reads what users give, and writes it for a file.

`read` takes text, TOML values and its own results alike, and `read(write(x)) == x`.
"""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, NamedTuple, NoReturn, TypeGuard, TypeVar

from gearart.errors import GearartError, show, suggest, within
from . import units

T = TypeVar("T")


class FileUse(NamedTuple):
    """The files that a value can name, for the studio to offer a choice of one."""

    noun: str
    suffixes: tuple[str, ...]
    form: str = "{}"
    """The value's text, around the file's name."""
    takes_size: bool = False
    """Whether a size may follow the name."""


class NewItem(NamedTuple):
    """One of the things that the studio can add to a list. Without a `text`, it needs a file."""

    label: str
    help: str
    text: str
    file: FileUse | None


class Value(ABC, Generic[T]):
    metavar: str
    """Stands for the value in `--help`."""
    expects: str
    """What is allowed, to follow the word "give"."""
    choices: tuple[str, ...] = ()
    """Its keywords, for shell completion."""
    repeated = False
    """Whether its option is given once for each item."""
    files: FileUse | None = None

    @abstractmethod
    def read(self, raw: object) -> T: ...

    def read_as(self, field: str, raw: object) -> T:
        """As `read`, with `field` in the path of any error."""
        with within(field):
            return self.read(raw)

    def write(self, value: T) -> object:
        return value

    def relative_to(self, folder: Path, raw: object) -> object:
        """A design file's `raw` value, with any file that it names looked for in `folder`."""
        return raw

    def overriding(self, old: object, new: T) -> T:
        """The value when an option gives `new` for a file's `old`, which is not yet read."""
        return new

    def gives_way(self, raw: object) -> bool:
        """Whether this value is dropped when a parameter that replaces it is given."""
        return True

    def short_text(self, value: T) -> str:
        """For the studio: as one would type it, or a name for a value too long to type."""
        written = self.write(value)
        return ", ".join(map(str, written)) if isinstance(written, list) else str(written)

    def new_item(self, items: Sequence[T]) -> object:
        """What the studio adds to a list of such values."""
        return items[-1]

    def new_items(self) -> Sequence[NewItem]:
        """What the studio lets one choose from, where a list's items are of several sorts."""
        return ()

    def file_use(self, value: T | None) -> FileUse | None:
        """The files that could take the place of this value."""
        return self.files

    def refuse(self, raw: object, why: str) -> NoReturn:
        raise GearartError(f"{show(raw)} {why}; give {self.expects}")


class _Ranged(Value[T]):
    noun = "a number"
    metavar = "NUMBER"

    def __init__(self, low: float, high: float, unit: units.Units = units.PLAIN) -> None:
        self.low, self.high, self.units = Fraction(str(low)), Fraction(str(high)), unit
        self._ends = float(low), float(high)
        self.symbol = next(iter(unit), "")
        self.metavar = "SECONDS" if unit is units.TIME else self.metavar
        least, most = (f"{float(end):,f}".rstrip("0").rstrip(".") for end in (low, high))
        self.expects = f"{self.noun} from {least} to {most} {self.symbol}".strip()

    def _is_plain(self, raw: object) -> TypeGuard[float]:
        """Whether it is a number in range already. Most are, when a model is rebuilt."""
        if not (type(raw) is float or type(raw) is int):
            return False
        return self._ends[0] <= raw <= self._ends[1] and (not raw or abs(raw) > 1e-30)

    def _exact(self, raw: object) -> Fraction:
        try:
            value = units.quantity(raw, self.units)
        except GearartError as error:
            raise GearartError(f"{error}; give {self.expects}") from None
        if not self.low <= value <= self.high:
            self.refuse(raw, "is too small" if value < self.low else "is too large")
        return value


class Whole(_Ranged[int]):
    noun = "a whole number"
    metavar = "N"

    def read(self, raw: object) -> int:
        if self._is_plain(raw) and raw == int(raw):
            return int(raw)
        value = self._exact(raw)
        if value.denominator != 1:
            self.refuse(raw, "is not whole")
        return int(value)


class Real(_Ranged[float]):
    def read(self, raw: object) -> float:
        return raw + 0.0 if self._is_plain(raw) else float(self._exact(raw))

    def write(self, value: float) -> object:
        return units.plain(value)


class Exact(_Ranged[Fraction]):
    """A number that closure depends on, and so is kept as a fraction."""

    noun = "a number or fraction"

    def read(self, raw: object) -> Fraction:
        value = self._exact(raw)
        # Python's -96/36 and vpype's %1/3% arrive as floats, wrong in their last digit.
        simple = value.limit_denominator(10**6)
        if abs(simple - value) <= abs(value) / 10**15:
            return simple
        if value.denominator > 10**30:
            self.refuse(raw, "has more than 30 decimals")
        return value

    def write(self, value: Fraction) -> object:
        decimal = units.plain(float(value))
        return decimal if Fraction(str(decimal)) == value else str(value)


class Measure(Real):
    """A number that is written with its unit."""

    def write(self, value: float) -> str:
        return f"{units.plain(value)}{self.symbol}"


class Length(Measure):
    noun = "a length"
    metavar = "LENGTH"

    def __init__(self, low: float, high: float = 100_000) -> None:
        super().__init__(low, high, units.LENGTH)


class Mass(Measure):
    noun = "a mass"
    metavar = "MASS"

    def __init__(self) -> None:
        super().__init__(0.000001, 100_000, units.MASS)


class Angle(Real):
    noun = "an angle"
    metavar = "DEGREES"

    def __init__(self) -> None:
        super().__init__(-1_000_000, 1_000_000, units.ANGLE)
        self.expects = "an angle in degrees, up to a million either way"


class Seconds(Real):
    SHORTEST = 0.001
    noun = "a time"

    def __init__(self, *, endless: bool = False) -> None:
        super().__init__(self.SHORTEST, 1_000_000, units.TIME)
        self.endless = endless
        self.expects += ", or inf" if endless else ""

    def read(self, raw: object) -> float:
        if self.endless and (raw == math.inf or _word(raw) in ("inf", "infinity", "∞")):
            return math.inf
        return super().read(raw)


class Flag(Value[bool]):
    metavar = ""
    expects = "true or false"

    def read(self, raw: object) -> bool:
        word = str(raw).lower() if isinstance(raw, bool) else _word(raw)
        if word not in ("true", "yes", "false", "no"):
            self.refuse(raw, "is not a yes or no")
        return word in ("true", "yes")


class Choice(Value[str]):
    def __init__(self, *choices: str) -> None:
        self.choices = choices
        self.metavar = "|".join(choices)
        self.expects = f"{', '.join(choices[:-1])} or {choices[-1]}"

    def read(self, raw: object) -> str:
        word = _word(raw)
        for choice in self.choices:
            if choice.lower() == word:
                return choice
        raise GearartError(f"{show(raw)} is unknown; {suggest(word, self.choices)}")


class Text(Value[str]):
    metavar = "TEXT"
    expects = "one line of text, up to 1,000 characters"

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            self.refuse(raw, "is not text in quotes")
        if len(raw) > 1000:
            self.refuse(raw, "is too long")
        if any(map(is_control, raw)):
            self.refuse(raw, "holds a control character")
        return raw


def is_control(character: str) -> bool:
    """XML has no way to hold most of these."""
    return unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff"


class Ratio(Value[tuple[int, int]]):
    metavar = "A:B"

    def __init__(self, high: int, example: str) -> None:
        self.term = Whole(1, high)
        self.expects = f"two whole numbers from 1 to {high:,}, as in {example}"

    def read(self, raw: object) -> tuple[int, int]:
        terms = re.split("[:/]", raw) if isinstance(raw, str) else raw
        if not isinstance(terms, list | tuple) or len(terms) != 2:
            self.refuse(raw, "is not a pair")
        return self.term.read(terms[0]), self.term.read(terms[1])

    def write(self, value: tuple[int, int]) -> str:
        return f"{value[0]}:{value[1]}"


class Several(Value[tuple[T, ...]]):
    """A list. On the command line it is comma-separated, or else a `repeated` option."""

    noun = ""
    """What the studio calls one item, if not by the list's own name."""
    item_names: tuple[str, ...] = ()
    resizable = True
    """Whether the studio offers to add and remove items."""

    def __init__(self, item: Value[T], least: int, most: int, *, repeated: bool = False) -> None:
        self.item, self.least, self.most, self.repeated = item, least, most, repeated
        self.metavar = item.metavar if repeated else f"{item.metavar},..."
        self.count = f"{most}" if least == most else f"{least} to {most:,}"
        self.expects = f"a list of {self.count}, each {item.expects}"

    def read(self, raw: object) -> tuple[T, ...]:
        items = [] if raw is None and not self.least else self._items(raw)
        if not self.least and [*map(_word, items)] == ["none"]:
            items = []
        if not self.least <= len(items) <= self.most:
            raise GearartError(f"{show(raw)} is a list of {len(items):,}; give {self.expects}")
        values = []
        for number, item in enumerate(items, 1):
            values.append(self.item.read_as(str(number) if len(items) > 1 else "", item))
        return tuple(values)

    def _items(self, raw: object) -> list[object]:
        if isinstance(raw, str) and not self.repeated:
            text = raw[1:-1] if raw[:1] + raw[-1:] == "[]" else raw  # as pasted from JSON
            return [item.strip() for item in re.split("[,;]", text) if item.strip()]
        if isinstance(raw, Iterable) and not isinstance(raw, str | Mapping):
            return list(raw)
        return [raw]

    def write(self, value: tuple[T, ...]) -> object:
        return [self.item.write(item) for item in value]


class Pair(Several[float]):
    def __init__(self, item: Length, example: str, names: tuple[str, ...] = ("x", "y")) -> None:
        super().__init__(item, 2, 2)
        self.item_names = names
        self.metavar, self.expects = "X,Y", f"two lengths, as in {example}"


class Auto(Value[T | None]):
    """A value that may be left out, or given as `auto`. `means` says what happens then.

    Any further `words` also stand for leaving it out.
    """

    def __init__(self, inner: Value[T], means: str, *words: str) -> None:
        self.inner, self.means = inner, means
        self._words = words if isinstance(inner, Text) else ("auto", *words)
        self.metavar, self.expects = inner.metavar, inner.expects

    def read(self, raw: object) -> T | None:
        return None if raw is None or _word(raw) in self._words else self.inner.read(raw)

    def write(self, value: T | None) -> object:
        return None if value is None else self.inner.write(value)

    def overriding(self, old: object, new: T | None) -> T | None:
        is_new = old is None or _word(old) in self._words
        return new if new is None or is_new else self.inner.overriding(old, new)


def stated(value: Value[Any]) -> Value[Any]:
    """The type inside an Auto, or else the type itself."""
    return value.inner if isinstance(value, Auto) else value


def _word(raw: object) -> str:
    return units.as_typed(raw) if isinstance(raw, str) else ""
