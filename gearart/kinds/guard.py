"""Turning any failure in a plugin's kind into one clear error that names the kind."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from inspect import isfunction
from typing import Any

import numpy as np

from gearart.errors import GearartError, show
from gearart.geometry.curve import Curve, Points, Reals
from .protocol import Machine

_GAP = 1e-6  # of a curve's size, between the ends of one that is closed


def guard_methods(machine: type[Machine]) -> None:
    """Wrap each method of the protocol that `machine` defines."""
    name = vars(machine).get("kind", machine.__name__)
    for key, member in [*vars(machine).items()]:
        if key.startswith("_") or not hasattr(Machine, key):
            continue
        if key == "build_curves":
            setattr(machine, key, _guarded(_with_curve_checks(member, name), name))
        elif isinstance(member, property) and member.fget:
            setattr(machine, key, property(_guarded(member.fget, name)))
        elif isinstance(member, classmethod | staticmethod):
            setattr(machine, key, type(member)(_guarded(member.__func__, name)))
        elif isfunction(member):
            setattr(machine, key, _guarded(member, name))


def _guarded(function: Callable[..., Any], kind: str) -> Callable[..., Any]:
    @wraps(function)
    def guarded(*args: object, **kwargs: object) -> object:
        try:
            with np.errstate(all="ignore"):
                result = function(*args, **kwargs)
                if isinstance(result, Iterator):
                    return iter([*result])
        except (GearartError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            why = " ".join(f"{type(error).__name__}: {error}".split())
            problem = f"its own code failed ({why}); try other values, or tell its author"
            raise GearartError(problem, kind) from error
        return _guarded(result, kind) if isfunction(result) else result

    return guarded


def _with_curve_checks(build: Callable[[Machine], Any], kind: str) -> Callable[[Machine], Any]:
    @wraps(build)
    def build_curves(machine: Machine) -> tuple[Curve, ...]:
        given = build(machine)
        curves = (given,) if isinstance(given, Curve) else tuple(given or ())
        if not curves or not all(isinstance(curve, Curve) for curve in curves):
            raise TypeError(f"build_curves must return one or more Curves, not {show(given)}")
        return tuple(_checked_curve(curve, kind) for curve in curves)

    return build_curves


def _checked_curve(curve: Curve, kind: str) -> Curve:
    def path(times: Reals) -> Points:
        points = np.asarray(curve.path(times.ravel()), np.complex128)
        if points.shape != (times.size,) or not np.isfinite(points).all():
            raise ValueError("a curve must give one finite complex number for each time")
        return points.reshape(times.shape)

    start, end = map(float, curve.span)
    if not (0 < end - start < np.inf and 0 <= curve.turns < np.inf):
        raise ValueError("a curve needs a span that runs forwards, and turns of 0 or more")
    points = path(np.linspace(start, end, 17))
    if curve.closed and (gap := abs(points[-1] - points[0])) > _GAP * np.abs(points).max():
        raise ValueError(f"a curve is marked closed, but its ends are {gap:.3g} mm apart")
    return replace(curve, path=_guarded(path, kind), span=(start, end))
