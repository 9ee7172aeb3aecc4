"""One wheel in or around one ring."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NoReturn

from gearart.errors import GearartError, within
from gearart.geometry.curve import Curve, Order
from gearart.geometry.rotor_sum import Closure
from gearart.kinds.findings import Caution
from gearart.kinds.geared.base import Gears, KitField, Pairs, reach_param
from gearart.kinds.protocol import in_module
from gearart.mechanics.gears.contents import MAX_TEETH
from gearart.mechanics.gears.kit import SIDE
from gearart.mechanics.shapes import fit, names
from gearart.mechanics.shapes.names import ROUND, ShapeValue
from gearart.mechanics.shapes.pitch import Rolling
from gearart.mechanics.shapes.tracks import EXAMPLE
from gearart.params import ExactField, Field, Omitted, OptionalListField, Param, param
from gearart.params.values import Whole
from .roulette import Roulette

_USUAL_RING, _USUAL_WHEEL, _USUAL_REACH = 144, 75, 0.7
_PARTS = ("ring", "wheel")
_COMMON_SHAPES = ("round", "ellipse:0.7", "polygon:3", "polygon:5")


class _Teeth(Whole):
    def refuse(self, raw: object, why: str) -> NoReturn:
        if isinstance(raw, str) and (sides := re.fullmatch(r"(\d{2,5})/(\d{2,5})", raw)):
            inside, outside = sorted(map(int, sides.groups()))
            problem = f"{raw} names both sides of a ring"
            raise GearartError(f"{problem}; give {inside}, or {outside} with --side outside")
        super().refuse(raw, why)


class Spiro(Gears):
    """A toothed wheel that rolls inside or outside a fixed ring.

    A reach under 1 gives rounded lobes, 1 gives cusps, and more gives loops. Either gear may
    have another shape than round.
    """

    kind = "spiro"

    ring: Field[int] = param(
        "Teeth on the fixed ring.",
        _Teeth(1, MAX_TEETH),
        default=Omitted(f"{_USUAL_RING}, a track's own, or a kit's nearest"),
        usual=(24, 240),
    )
    wheel: Field[int] = param(
        "Teeth on the rolling wheel.",
        Whole(1, MAX_TEETH),
        default=Omitted(f"{_USUAL_WHEEL}, a named shape's own, or a kit's nearest"),
        usual=(12, 120),
    )
    side: Field[str] = param(
        "Where the wheel rolls on the ring.", SIDE, default=Omitted("inside; outside on a rack")
    )
    reach: Field[float | None] = reach_param(_USUAL_REACH, most=1.5)
    ring_shape: Param[str, names.Source] = param(
        f"The ring's outline, as in ellipse:0.7, polygon:5, rack, {EXAMPLE} or an SVG file.",
        ShapeValue(),
        default=ROUND,
        rare=True,
        decides=("ring", "side"),
        examples=(*_COMMON_SHAPES, "rack", EXAMPLE),
    )
    wheel_shape: Param[str, names.Source] = param(
        "The wheel's outline, as in ellipse:0.7, polygon:3, bar, eye, triangle, quad or an SVG "
        "file.",
        ShapeValue(),
        default=ROUND,
        rare=True,
        decides=("wheel",),
        examples=(*_COMMON_SHAPES, "bar", "eye", "triangle", "quad"),
    )

    # Named again because mypy gives an inherited parameter the type that its constructor takes.
    kit: KitField = Gears.kit
    hole: OptionalListField[int] = Gears.hole
    shift: Field[int | None] = Gears.shift
    module: Field[float | None] = Gears.module
    phase: Field[float] = Gears.phase
    slack: Field[float] = Gears.slack
    laps: ExactField[Fraction | None] = Gears.laps

    default_reach = _USUAL_REACH
    part_params = ("side", "ring", "wheel", "ring_shape", "wheel_shape")

    gear_faults = in_module("rules")
    scene = in_module("scene")
    propose = in_module("explore")

    def _choose_teeth(self) -> None:
        given, kit = vars(self), self.kit_parts
        given["side"] = given["side"] or self._usual_side
        usual_ring = names.implied_teeth(self.ring_shape) or _USUAL_RING
        usual_wheel = names.implied_teeth(self.wheel_shape) or _USUAL_WHEEL
        rings = kit.rings(self.side) if kit else ()
        ring = given["ring"] or min(rings, key=lambda n: abs(n - usual_ring), default=usual_ring)
        # A wheel that fits, and gives a figure of at least five points.
        wheels = [n for n in (kit.wheels if kit else ()) if n < ring >= 5 * math.gcd(n, ring)]
        wheel = min(wheels, key=lambda n: abs(n - usual_wheel), default=usual_wheel)
        given.update(ring=ring, wheel=given["wheel"] or wheel)
        for part, shape in zip(_PARTS, self.shapes, strict=True):
            with within(part):
                names.check_teeth(shape, self.params[part].value.read(given[part]))

    @property
    def _usual_side(self) -> str:
        return "outside" if self.ring_shape.startswith("rack") else "inside"

    def is_default(self, name: str) -> bool:
        return self.side == self._usual_side if name == "side" else super().is_default(name)

    @property
    def shapes(self) -> tuple[str, str]:
        return self.ring_shape, self.wheel_shape

    @property
    def pairs(self) -> Pairs:
        return ((self.ring, self.wheel),)

    @property
    def rolling_side(self) -> str:
        return self.side

    def teeth_field(self, level: int, part: str) -> str:
        return part

    def teeth_values(self, pairs: Pairs) -> dict[str, object]:
        values: dict[str, object] = dict(zip(_PARTS, pairs[0], strict=True))
        for part, shape, old, new in zip(_PARTS, self.shapes, *self.pairs, *pairs, strict=True):
            if new % old == 0 and (finer := names.with_finer_teeth(shape, new // old)) != shape:
                values[f"{part}_shape"] = finer
        return values

    @property
    def rollings(self) -> list[Rolling]:
        """The first `rolling` for each way in which the curves bring the two shapes together."""
        every = [*map(self.rolling, range(len(self.reaches) or 1))]
        alike = every[0].ring.repeat * every[0].wheel.repeat / every[0].repeat
        distinct = {rolling.start % alike if alike else 0: rolling for rolling in every[::-1]}
        return [*distinct.values()][::-1]

    @property
    def teeth_rolled(self) -> float:
        """How far the wheel goes before it stops, or before the same shapes meet again."""
        return float(min(self.rolling().repeat, (self.laps or math.inf) * self.ring))

    def roulette(self, reach: float, index: int = 0) -> Roulette:
        return Roulette(self.rolling(index), reach, self.module_mm, self.phase, self.slack)

    def closure(self, reach: float) -> Closure:
        return super().closure(reach) if self.is_round else self.roulette(reach).closure

    def hole_depth(self, reach: float) -> float:
        is_round = self.wheel_shape == ROUND
        return super().hole_depth(reach) if is_round else self.roulette(reach).depth

    def _rolled_curves(self) -> tuple[Curve, ...]:
        if self.is_round:  # a sum of two rotors is quicker
            return super()._rolled_curves()
        return tuple(self.roulette(r, n).curve(self.laps) for n, r in enumerate(self.reaches))

    def symmetry_of(self, curves: Sequence[Curve]) -> Order | None:
        if self.is_round or not self.rolling().ring.outline.order or curves[0].symmetry is None:
            return super().symmetry_of(curves)
        starts = defaultdict(set)
        for index, reach in enumerate(self.reaches):
            starts[reach].add(self.rolling(index).start)
        return math.gcd(*(self.roulette(r).shared_order(own) for r, own in starts.items()))

    def short_label(self) -> str:
        shapes = (shape.split(":")[0] for shape in self.shapes if shape != ROUND)
        return " ".join([super().short_label(), *shapes])

    def recipe_phrases(self) -> dict[str, str]:
        return super().recipe_phrases() | {
            f"{part}_shape": f"{part}-shape {names.short_name(shape)}"
            for part, shape in zip(_PARTS, self.shapes, strict=True)
            if shape != ROUND
        }

    def misfit(self) -> str | None:
        """Where the wheel is too flat to follow the ring, if it is anywhere."""
        places = (fit.too_flat(rolling, self.teeth_rolled) for rolling in self.rollings)
        return next((place.describe(self.module_mm) for place in places if place), None)

    def warnings(self) -> Iterator[Caution]:
        yield from super().warnings()
        fits = self.wheel < self.ring or self.side == "outside"
        if fits and not self.is_round and (misfit := self.misfit()):
            yield Caution(f"{misfit}, so real gears could not draw this", "wheel")
