"""Formulas that can be differentiated, and turned into fast Python functions.

A solver asks for a machine's accelerations tens of thousands of times, on a handful of numbers.
NumPy is slow on so few, and general code spends most of its time multiplying by zero. So the
arithmetic is done once on symbols, which drops the zeros, and what is left is written out as
one flat function. Its text holds only operators, floats and generated names.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

_serials = count()
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    "sin": math.sin,
    "cos": math.cos,
    "sqrt": math.sqrt,
    "max": max,
    "positive": lambda x: x > 0,
}
_ON_ARRAYS = _ON_FLOATS | {"sin": np.sin, "cos": np.cos, "sqrt": np.sqrt, "max": np.maximum}


class Term:
    """A symbol, or an operation on terms and floats."""

    __slots__ = ("args", "op", "serial")

    def __init__(self, op: str = "", *args: "Num") -> None:
        self.op, self.args, self.serial = op, args, next(_serials)

    def __add__(self, other: "Num") -> "Num":
        return self if other == 0 else Term("+", self, other)

    def __sub__(self, other: "Num") -> "Num":
        return self if other == 0 else Term("-", self, other)

    def __rsub__(self, other: float) -> "Num":
        return -self if other == 0 else Term("-", other, self)

    def __mul__(self, other: "Num") -> "Num":
        if isinstance(other, Term):
            return Term("*", self, other)
        if self.op == "*" and not isinstance(self.args[1], Term):
            return self.args[0] * (self.args[1] * other)
        return 0.0 if other == 0 else self if other == 1 else Term("*", self, other)

    def __truediv__(self, other: "Num") -> "Num":
        return Term("/", self, other) if isinstance(other, Term) else self * (1 / other)

    def __rtruediv__(self, other: float) -> "Num":
        return 0.0 if other == 0 else Term("/", other, self)

    def __neg__(self) -> "Num":
        return self * -1.0

    __radd__ = __add__
    __rmul__ = __mul__


Num = Term | float


def _function(name: str) -> Callable[..., Num]:
    def apply(x: Num, *constants: float) -> Num:
        if isinstance(x, Term):
            return Term(name, x, *constants)
        return float(_ON_FLOATS[name](x, *constants))

    return apply


sin, cos, sqrt, at_least, positive = map(_function, _ON_FLOATS)

_SLOPES: dict[str, Sequence[Callable[..., Num]]] = {
    "+": (lambda y, a, b: 1.0, lambda y, a, b: 1.0),
    "-": (lambda y, a, b: 1.0, lambda y, a, b: -1.0),
    "*": (lambda y, a, b: b, lambda y, a, b: a),
    "/": (lambda y, a, b: 1 / b, lambda y, a, b: -(y / b)),
    "sin": (lambda y, a: cos(a),),
    "cos": (lambda y, a: -sin(a),),
    "sqrt": (lambda y, a: 0.5 / y,),
    "max": (lambda y, a, least: positive(a - least),),
    "positive": (lambda y, a: 0.0,),
}
"""For each operation, how its result y changes with each argument."""


def symbols(number: int) -> list[Term]:
    return [Term() for _ in range(number)]


def dot(first: Iterable[Num], second: Iterable[Num]) -> Num:
    return sum((a * b for a, b in zip(first, second, strict=True)), 0.0)


def _operations(results: Iterable[Num]) -> list[Term]:
    """All that `results` are made from, each after its arguments."""
    seen: set[Term] = set()
    waiting = list(results)
    while waiting:
        term = waiting.pop()
        if isinstance(term, Term) and term.op and term not in seen:
            seen.add(term)
            waiting += term.args
    return sorted(seen, key=lambda term: term.serial)


def rates(results: Sequence[Num], known: Mapping[Term, Num]) -> list[Num]:
    """How fast each result changes, when symbols change at the `known` rates."""
    found: dict[Any, Num] = dict(known)
    for term in _operations(results):
        moving = [index for index, arg in enumerate(term.args) if found.get(arg, 0) != 0]
        slopes = (_SLOPES[term.op][index](term, *term.args) for index in moving)
        found[term] = dot(slopes, (found[term.args[index]] for index in moving))
    return [found.get(result, 0.0) for result in results]


def gradient(result: Num, by: Iterable[Term]) -> list[Num]:
    found: dict[Num, Num] = {result: 1.0}
    for term in reversed(_operations([result])):
        for index, arg in enumerate(term.args):
            if isinstance(arg, Term):
                slope = _SLOPES[term.op][index](term, *term.args)
                found[arg] = found.get(arg, 0.0) + found[term] * slope
    return [found.get(symbol, 0.0) for symbol in by]


def jacobian(results: Sequence[Num], by: Iterable[Term]) -> list[list[Num]]:
    """A row for each symbol."""
    return [rates(results, {symbol: 1.0}) for symbol in by]


def solver(matrix: Sequence[Sequence[Num]]) -> Callable[[Sequence[Num]], list[Num]]:
    """Solves for a symmetric, positive definite matrix, by its LDL factors."""
    lower: list[list[Num]] = []
    diagonal: list[Num] = []
    for i, row in enumerate(matrix):
        scaled: list[Num] = []
        for j in range(i):
            scaled.append(row[j] - dot(scaled, lower[j]))
        lower.append([entry / pivot for entry, pivot in zip(scaled, diagonal, strict=True)])
        diagonal.append(row[i] - dot(scaled, lower[i]))

    def solve(right: Sequence[Num]) -> list[Num]:
        x: list[Num] = []
        for entry, row in zip(right, lower, strict=True):
            x.append(entry - dot(row, x))
        for i in reversed(range(len(x))):
            x[i] = x[i] / diagonal[i] - dot((row[i] for row in lower[i + 1 :]), x[i + 1 :])
        return x

    return solve


def compiled(
    inputs: Sequence[Term], results: Sequence[Num], *, on_arrays: bool = False
) -> Callable[..., list[Any]]:
    """A function from values of `inputs` to those of `results`. Nothing is computed twice."""
    names = {symbol: f"x{index}" for index, symbol in enumerate(inputs)}
    lines: dict[str, str] = {}

    def name(value: Num) -> str:
        return names[value] if isinstance(value, Term) else repr(float(value))

    for term in _operations(results):
        args = sorted(map(name, term.args)) if term.op in "+*" else map(name, term.args)
        text = f"{term.op}({', '.join(args)})" if term.op in _ON_FLOATS else term.op.join(args)
        names[term] = lines.setdefault(text, f"t{len(lines)}")
    body = "".join(f" {target}={text}\n" for text, target in lines.items())
    scope = dict(_ON_ARRAYS if on_arrays else _ON_FLOATS)
    head, tail = (", ".join(map(name, values)) for values in (inputs, results))
    exec(f"def formula({head}):\n{body} return [{tail}]", scope)
    return scope["formula"]
