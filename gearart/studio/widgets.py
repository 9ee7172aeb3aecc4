"""The control that suits a single value, from the value's type and its declaration."""

import math
from fractions import Fraction
from typing import Any

from gearart.design.pens import Color, as_hex
from gearart.params import AnyParam
from gearart.params.teeth import Teeth
from gearart.params.units import plain
from gearart.params.values import Angle, Auto, Exact, FileUse, Flag, Real, Value, Whole, stated

Node = dict[str, Any]
Number = Whole | Real | Exact

_SLIDER_STEPS = 100  # at least


def widget(p: AnyParam, value: Value[Any], given: Any, chosen: Any) -> Node:
    """`value` is the type of `p` or of its items. `chosen` is what a value left out came to."""
    kind = stated(value)
    node: Node = {"help": p.help, "file": file_use(kind.file_use(given))}
    means = value.means if isinstance(value, Auto) else None
    if means:
        node["help"] += f" Left empty: {means}."
    if isinstance(kind, Flag):
        return node | {"type": "flag", "value": bool(chosen if given is None else given)}
    blank = means and (text_of(kind, chosen) or ("none" if means.startswith("none") else "auto"))
    common = node | {"value": text_of(kind, given), "auto": blank}
    if isinstance(kind, Number) and not isinstance(given, tuple):
        return common | _slider(p, kind, chosen if given is None else given)
    if kind.choices and not p.examples:
        return common | {"type": "choice", "options": kind.choices}
    if isinstance(kind, Color):
        return common | {"type": "color", "hex": as_hex(given)}
    return common | {"type": "text", "options": p.examples}


def file_use(use: FileUse | None) -> Node | None:
    if not use:
        return None
    return {
        "noun": use.noun,
        "suffixes": use.suffixes,
        "form": use.form,
        "takesSize": use.takes_size,
    }


def text_of(kind: Value[Any], value: Any) -> str:
    """A value as one would type it. A bare number is in the unit that its control shows."""
    if value is None:
        return ""
    if isinstance(value, float) and not isinstance(value, Teeth):
        return str(plain(float(f"{value:.7g}")))
    return kind.short_text(value)


def unit_of(kind: Value[Any]) -> str:
    symbol = kind.symbol if isinstance(kind, Number) else ""
    return "\N{DEGREE SIGN}" if symbol == "deg" else symbol


def _slider(p: AnyParam, kind: Number, at: float | Fraction | None) -> Node:
    node: Node = {"type": "number", "unit": "" if isinstance(at, Teeth) else unit_of(kind)}
    is_narrow = kind.high - kind.low <= 1
    usual = p.usual or ((-180, 180) if isinstance(kind, Angle) else None)
    usual = usual or ((float(kind.low), float(kind.high)) if is_narrow else None)
    known = [float(at)] if at is not None and math.isfinite(at) else []
    node["at"] = known[0] if known else None
    span = usual[1] - usual[0] if usual else 10 * abs(known[0] if known else 0) or 100
    step = 1 if isinstance(kind, Whole) else 10 ** math.floor(math.log10(span / _SLIDER_STEPS))
    node["step"] = step = p.step or step
    if usual:
        if known and known[0] >= usual[1] and not isinstance(kind, Angle):
            known.append(known[0] + span / 4)  # room to go on
        exact_step = Fraction(str(step))
        low = max(math.floor(min([usual[0], *known]) / step), math.ceil(kind.low / exact_step))
        high = min(math.ceil(max([usual[1], *known]) / step), math.floor(kind.high / exact_step))
        node |= {"min": float(f"{low * step:.12g}"), "max": float(f"{high * step:.12g}")}
    return node
