"""Numbers and units, read exactly from what people type."""

import math
import numbers
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction

from gearart.errors import GearartError, show

Units = Mapping[str, Fraction]
"""Unit names and their sizes. The first is the one that the models work in."""

_INCH = Fraction("25.4")
PLAIN: Units = {}
LENGTH: Units = {
    "mm": Fraction(1),
    "cm": Fraction(10),
    "m": Fraction(1000),
    "in": _INCH,
    "ft": 12 * _INCH,
    "px": _INCH / 96,
    "pt": _INCH / 72,
}
ANGLE: Units = {"deg": Fraction(1), "rad": Fraction(180 / math.pi), "turn": Fraction(360)}
TIME: Units = {"s": Fraction(1), "ms": Fraction(1, 1000), "min": Fraction(60), "h": Fraction(3600)}
FREQUENCY: Units = {"Hz": Fraction(1)}
SPEED: Units = {f"{name}/s": LENGTH[name] for name in ("mm", "cm", "m", "in")}
SPEED = {**SPEED, "mm/min": Fraction(1, 60)}
ACCELERATION: Units = {f"{name}/s2": LENGTH[name] for name in ("mm", "cm", "m", "in")}
_POUND = Fraction("0.45359237")
STANDARD_GRAVITY = Fraction("9.80665")
MASS: Units = {"kg": Fraction(1), "g": Fraction(1, 1000), "lb": _POUND, "oz": _POUND / 16}
SPIN: Units = {f"{name}/s": size for name, size in ANGLE.items()}
FORCE: Units = {"N": Fraction(1), "gf": STANDARD_GRAVITY / 1000, "lbf": STANDARD_GRAVITY * _POUND}
IMPULSE: Units = {"Ns": Fraction(1)}
STIFFNESS: Units = {f"N/{name}": 1000 / LENGTH[name] for name in ("m", "cm", "mm")}
DAMPING: Units = {"Ns/m": Fraction(1), "kg/s": Fraction(1)}
TURN_STIFFNESS: Units = {"Nm/rad": Fraction(1)}
TURN_DAMPING: Units = {"Nms/rad": Fraction(1)}

PX_PER_MM = float(1 / LENGTH["px"])
RANGE = re.compile(r"\s*(?:\.{2,3}|\N{HORIZONTAL ELLIPSIS}|\sto\s)\s*")
"""What stands between the two ends of a range."""

_SPELLINGS = {
    '"': "in",
    "inch": "in",
    "inches": "in",
    "°": "deg",
    "°/s": "deg/s",
    "degrees": "deg",
    "lbs": "lb",
    "sec": "s",
    "seconds": "s",
}
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SQUARED = re.compile(r"s(\^2|\N{SUPERSCRIPT TWO})$")
_GAP = r"[ *\N{MIDDLE DOT}]?"
_TIMES = re.compile(rf"(?<=\d)(\s*n){_GAP}(m?){_GAP}(?=s|/)")  # as in N m s/rad
# The exponent is held to three digits because Fraction would expand any power in full.
_NUMBER = r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,3})?"
_UNIT = r"(?:[^\d\s.,/+-]+(?:/[a-z]+2?)?)?"
_QUANTITY = re.compile(rf"({_NUMBER})(?:\s*/\s*({_NUMBER}))?\s*({_UNIT})")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_LONGEST_TEXT = 100

OnBarePx = Callable[[str], None] | None
_on_bare_px: ContextVar[OnBarePx] = ContextVar("on_bare_px", default=None)


@contextmanager
def bare_lengths_in_px(notify: OnBarePx) -> Iterator[None]:
    """Read unitless lengths as px, by vpype's rule, and pass the text of each to `notify`.

    With None, they are mm as everywhere else.
    """
    token = _on_bare_px.set(notify)
    try:
        yield
    finally:
        _on_bare_px.reset(token)


def as_typed(raw: object) -> str:
    """Typed text, trimmed and in lower case, with full-width characters as ASCII."""
    return str(raw).strip().translate(_FULL_WIDTH).lower()


def split_list(text: str) -> list[str]:
    """A semicolon may stand for the comma, so that the numbers can have decimal commas."""
    return [item.strip() for item in text.split(";" if ";" in text else ",")]


def quantity(raw: object, units: Units) -> Fraction:
    """The exact value of a number or of text such as `1,5 cm` or `-96/36`.

    A float counts as the decimal that it prints as, so 0.1 is one tenth.
    """
    amount, unit = _split(raw)
    if unit:
        sizes = {name.lower(): size for name, size in units.items()}
        unit = _SPELLINGS.get(unit, unit)
        if unit not in sizes:
            known = f"is not one of {', '.join(units)}" if units else "has no place here"
            raise GearartError(f"the unit in {show(raw)} {known}")
        return amount * sizes[unit]
    is_typed = isinstance(raw, str)  # a number has been read already, and is in mm
    if units is LENGTH and is_typed and amount and (notify := _on_bare_px.get()):
        notify(str(raw).strip())
        return amount * LENGTH["px"]
    return amount


def _split(raw: object) -> tuple[Fraction, str]:
    if isinstance(raw, numbers.Rational) and not isinstance(raw, bool):
        return Fraction(int(raw.numerator), int(raw.denominator)), ""
    text = _SQUARED.sub("s2", as_typed(raw).translate(_DASHES))
    text = _TIMES.sub(r"\1\2", text[: 2 * _LONGEST_TEXT])
    readable = isinstance(raw, str | numbers.Real | Decimal) and len(text) <= _LONGEST_TEXT
    match = _QUANTITY.fullmatch(text) if readable else None
    if not match:
        raise GearartError(f"{show(raw)} is not a finite number")
    numerator, denominator = _decimal(match[1]), _decimal(match[2] or "1")
    if not denominator:
        raise GearartError(f"{show(raw)} divides by zero")
    return numerator / denominator, match[3]


def _decimal(text: str) -> Fraction:
    decimal = text.replace(",", ".")
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise GearartError(f"{show(text)} could mean {text.replace(',', '')} or {decimal}")
    return Fraction(decimal)


def plain(value: float) -> int | float:
    """A float that prints without a needless `.0`."""
    return int(value) if abs(value) < 1e15 and value == int(value) else value


def shortest_near(value: float, leeway: float) -> float:
    """`value` with the fewest decimals, up to 9, that move it by no more than `leeway`."""
    rounded = (round(float(value), decimals) + 0.0 for decimals in range(9))
    return next((short for short in rounded if abs(short - value) <= leeway), round(value, 9))
