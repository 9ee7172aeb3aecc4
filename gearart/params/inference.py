"""A parameter's value type from its annotation, for kinds from other packages."""

from dataclasses import dataclass
from fractions import Fraction
from types import NoneType
from typing import Any, get_args

from gearart.errors import GearartError
from . import units
from .values import Choice, Exact, Flag, Length, Real, Text, Value, Whole

_UNITS = {"": units.PLAIN, "deg": units.ANGLE, "s": units.TIME}
_LARGEST = 1_000_000


@dataclass
class Inferred(Value[Any]):
    """Stands for the value type until the class, and so the annotation, exists."""

    least: float | None
    most: float | None
    unit: str
    choices: tuple[str, ...]

    def read(self, raw: object) -> Any:
        raise TypeError("param() is for the attributes of a Machine")

    def for_type(self, hint: object) -> Value[Any]:
        if NoneType in get_args(hint):
            hint = next(arg for arg in get_args(hint) if arg is not NoneType)
        low = -_LARGEST if self.least is None else self.least
        high = _LARGEST if self.most is None else self.most
        if hint is float and self.unit == "mm":
            return Length(low, high)
        if hint is float and self.unit in _UNITS:
            return Real(low, high, _UNITS[self.unit])
        if hint in (int, Fraction) and not (self.unit or self.choices):
            return Whole(low, high) if hint is int else Exact(low, high)
        if hint is str:
            return Choice(*self.choices) if self.choices else Text()
        if hint is bool:
            return Flag()
        raise GearartError(
            "must be an int, a Fraction, a bool, a str with any choices, or a float with "
            "no unit or one of mm, deg and s"
        )


def usual_range(value: Value[Any], middle: float | None) -> tuple[float, float] | None:
    """A range around a number's default, within its limits. With no default, it is the limits."""
    if not isinstance(value, Whole | Real):
        return None
    if middle is None:
        return (float(value.low), float(value.high)) if value.high - value.low < _LARGEST else None
    if isinstance(value, Whole):
        ends: list[float] = sorted([int(middle) // 4, 8 * middle or 12])
    elif value.symbol == "deg":
        ends = [-180, 180]
    else:
        ends = sorted([middle / 2, 2 * middle]) if middle else [-1, 1]
    return max(float(value.low), ends[0]), min(float(value.high), ends[1])
