"""A curve from formulas of t."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Self

import numpy as np

from gearart.errors import GearartError, show, within
from gearart.geometry.curve import Curve, Points, Reals, Speeds, moved, scattered
from gearart.geometry.survey import FINEST_SPAN, MAX_CELLS, Survey, survey
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import Machine, in_module
from gearart.params import Field, Omitted, Param, param
from gearart.params.values import Length, Real
from .expression import TIME, TIMES, Expression, Trouble, parsed
from .values import FormulaText, NamedNumbers, TimeRange, constant

_USUAL = {
    "x": "cos(t) + b*cos(n*t)*(1 + c*cos(k*t))",
    "y": "sin(t) + b*sin(n*t)*(1 + c*cos(k*t))",
}
_USUAL_NUMBERS = {"n": 217, "k": 6, "b": 0.42, "c": 0.55}
_USUAL_STEPS = 100  # of a formula; a longer one may have less fine detail
_GIVE_IT = "give it a value, as in --let {}=1"


class Formula(Machine):
    """Any curve that you can write down: x and y, or r, as formulas of t.

    Angles are in radians, and ^ is a power. The pen lifts at a pole or a jump.
    """

    kind = "formula"

    x: Param[str | None, str | float | None] = param(
        "How far right the pen is at t.",
        FormulaText(),
        default=Omitted("that of a rosette"),
        replaces=("r", "pole_radius"),
    )
    y: Param[str | None, str | float | None] = param(
        "How far up it is.",
        FormulaText(),
        default=Omitted("that of a rosette"),
        replaces=("r", "pole_radius"),
    )
    r: Param[str | None, str | float | None] = param(
        "In place of x and y, its distance from the origin at the angle t.",
        FormulaText(),
        default=Omitted("none", "none"),
        replaces=("x", "y", "pole_radius"),
    )
    t: Param[str, str | tuple[float | str, float | str]] = param(
        "The range of t. Its ends may be formulas too.", TimeRange(), default="0..2*pi"
    )
    let: Param[Mapping[str, float] | None, Mapping[str, float | str] | Iterable[str] | None] = (
        param(
            "A named number for the formulas. It is swept as let.NAME.",
            NamedNumbers(),
            default=Omitted("none", "none"),
            usual=(-10, 10),
        )
    )
    unit: Field[float | None] = param(
        "The length that 1 stands for.",
        Length(1e-6),
        default=Omitted("the figure fills the page"),
        usual=(1, 100),
        vary_by=0,
    )
    pole_radius: Field[float | None] = param(
        "How far from the origin the pen follows the curve toward a pole, in the formula's units.",
        Real(1e-12, 1e15),
        default=Omitted("twice the radius that holds three quarters of the range"),
        advanced=True,
    )

    too_long_hint = "give a shorter range of t"
    no_motion_hint = "give a formula that depends on t"
    retrace_hint = Caution("give a shorter range, in radians", "t")
    reversible = True
    may_be_off_center = True

    scene = in_module("scene")
    propose = in_module("explore")
    vary = in_module("explore")
    on_edit = in_module("controls")

    def check_values(self) -> None:
        if self.r is not None and (self.x or self.y):
            raise GearartError(
                f"{show(self.r)} cannot go with x or y; give r alone, or x and y", "r"
            )
        if (self.x is None) != (self.y is None):
            missing = "x" if self.x is None else "y"
            raise GearartError(
                "is missing; give both x and y, or give r. For a graph, x is t", missing
            )
        for name, expression in self.expressions.items():
            with within(name):
                expression.check_names({TIME: 0, **self.numbers}, _GIVE_IT)
        first, last = self.span
        if not last - first > FINEST_SPAN * max(abs(first), abs(last)) or last - first > 1e12:
            problem = "does not rise" if last <= first else "is too short or too long to compute"
            raise GearartError(f"{show(self.t)} {problem}; give a range such as 0..2*pi", "t")

    @property
    def expressions(self) -> dict[str, Expression]:
        given = {name: text for name in "xyr" if (text := vars(self)[name]) is not None}
        return {name: parsed(text) for name, text in (given or _USUAL).items()}

    @property
    def numbers(self) -> dict[str, float]:
        return {**({} if self.x or self.r else _USUAL_NUMBERS), **(self.let or {})}

    @property
    def span(self) -> tuple[float, float]:
        with within("t"):
            ends = self.t.split("..")
            if any(name in TIMES for end in ends for name in parsed(end).names):
                raise GearartError(f"{show(self.t)} depends on t itself; give one such as 0..2*pi")
            first, last = (constant(end, self.numbers, _GIVE_IT) for end in ends)
        return first, last

    @property
    def used_names(self) -> set[str]:
        every = [*self.expressions.values(), *map(parsed, self.t.split(".."))]
        return {name for expression in every for name in expression.names}

    @property
    def has_size(self) -> bool:
        return self.unit is not None

    def with_defaults(self) -> Self:
        if self.x or self.r:
            return self
        return self.replace(**_USUAL, let=self.numbers)

    def expand(self, name: str) -> dict[str, object]:
        filled = self.with_defaults()
        return (
            {"x": filled.x, "y": filled.y, "let": filled.let or {}}
            if name == "let"
            else super().expand(name)
        )

    def resolve(self, pen_width: float) -> Self:
        filled = self.with_defaults()
        radius = self.pole_radius or _surveyed(filled.replace(unit=None)).pole_radius
        return filled if radius == self.pole_radius else filled.replace(pole_radius=radius)

    def build_curves(self) -> tuple[Curve, ...]:
        return (moved(_surveyed(self.replace(unit=None)).curve, self.unit or 1),)

    def warnings(self) -> Iterator[Caution]:
        if unused := [name for name in self.let or () if name not in self.used_names]:
            yield Caution(
                f"no formula uses {show(', '.join(unused))}, so that has no effect", "let"
            )
        found = _surveyed(self.replace(unit=None))
        if self.pole_radius and not found.pole_radius:
            yield Caution(f"{self.pole_radius:g} has no effect, as there is no pole", "pole_radius")
        for first, last in found.undefined[:1].tolist():
            name, trouble = self.trouble_at((first + last) / 2)
            more = " and elsewhere" if len(found.undefined) > 1 else ""
            where = f"from t = {round(first, 6) + 0:.4g} to {round(last, 6) + 0:.4g}{more}"
            yield Caution(f"{trouble.problem} {where}, so the pen lifts there", name)

    def points(self, times: Reals) -> Points:
        """In the formula's own units, and not finite where it has no value."""
        values: dict[str, float | Reals] = {**self.numbers, TIME: times}
        own = {name: expression(values) for name, expression in self.expressions.items()}
        if "r" in own:
            return np.asarray(own["r"] * np.exp(1j * times))
        points = np.empty(times.shape, np.complex128)
        points.real, points.imag = own["x"], own["y"]
        return points

    def trouble_at(self, time: float) -> tuple[str, Trouble]:
        """Which formula has no value at a time that has no point, and why."""
        values = {**self.numbers, TIME: time}
        found = ((name, own.trouble(values)) for name, own in self.expressions.items())
        troubles = ((name, trouble) for name, trouble in found if trouble)
        return next(troubles, (next(iter(self.expressions)), Trouble("it overflows", False)))

    def short_label(self) -> str:
        return " ".join(f"{name}={number:g}" for name, number in [*self.numbers.items()][:4])

    def recipe_phrases(self) -> dict[str, str]:
        """Long or non-Latin formulas are left out, as a caption could not letter them."""
        phrases = {name: f"{name} = {own.text}" for name, own in self.expressions.items()}
        phrases |= {f"let.{name}": f"{name} = {number:g}" for name, number in self.numbers.items()}
        phrases |= {} if self.is_default("t") else {"t": f"t {self.t}"}
        phrases |= {"unit": f"unit {self.unit:g}mm"} if self.unit else {}
        plain = {
            key: text.replace("\u03c0", "pi").replace("\u03b8", "t")
            for key, text in phrases.items()
        }
        return {key: text for key, text in plain.items() if text.isascii() and len(text) <= 80}


@lru_cache(maxsize=256)
def _surveyed(formula: Formula) -> Survey:
    steps = sum(map(len, formula.expressions.values()))
    most_cells = MAX_CELLS * _USUAL_STEPS // max(_USUAL_STEPS, steps)
    refuse = partial(_refuse_trouble, formula)
    try:
        found = survey(
            formula.points, formula.span, formula.pole_radius, max(4096, most_cells), refuse
        )
    except GearartError as error:
        error.field = error.field or ("r" if formula.r else "formula")
        raise
    # A range in degrees does not close, but still goes round and round.
    laps = int((formula.span[1] - formula.span[0]) / math.tau)
    if laps > 1 and not found.curve.closed:
        with np.errstate(all="ignore"):
            now, later = formula.points(
                formula.span[0] + math.tau * (scattered(4096) + np.array([[0], [laps - 1]]))
            )
            if np.allclose(now, later, rtol=1e-9, atol=0, equal_nan=True):
                return found._replace(curve=replace(found.curve, speeds=Speeds(0, laps)))
    return found


def _refuse_trouble(formula: Formula, times: Reals, is_fatal: bool) -> None:
    """A stretch with an overflow or a division by zero is a mistake, and not a pen lift."""
    for time in np.ravel(times)[:: 1 + times.size // 64].tolist():
        name, trouble = formula.trouble_at(time)
        if is_fatal or not trouble.is_undefined:
            where = "for every t" if times.size > 60_000 else f"at t = {time:.4g}"
            raise GearartError(f"{trouble.problem} {where}; change it, or the range of t", name)
