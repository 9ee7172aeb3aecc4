"""What the machines made of rings and wheels share."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, Self

from gearart.errors import GearartError
from gearart.geometry.curve import Curve
from gearart.kinds.findings import Caution, extra_laps_warning
from gearart.kinds.protocol import Machine, in_module
from gearart.mechanics.gears.interference import DEDENDUM
from gearart.mechanics.gears.kit import SHIPPED, USUAL_HOLE_SIZE, Kit
from gearart.mechanics.rolling import TOO_LONG_HINT
from gearart.mechanics.shapes.names import ROUND, longest_radius, short_name
from gearart.params import (
    ExactField,
    Field,
    OptionalListField,
    Param,
    by_name,
    replaced_by,
)
from gearart.params.teeth import on_gear
from . import declarations, motion
from .declarations import KitField, ShiftField, kit_param, reach_param

_USUAL_MODULE = 1.0

Pairs = tuple[tuple[int, int], ...]


class Gears(Machine):
    """Toothed wheels that roll in or around toothed rings."""

    reach: Field[float | None] = reach_param()
    kit: KitField = kit_param()
    hole: OptionalListField[int] = declarations.HOLE
    shift: ShiftField = declarations.SHIFT
    module: Field[float | None] = declarations.SIZE
    phase: Field[float] = declarations.PHASE
    slack: Param[float, float | str | None] = declarations.SLACK
    skip: Field[float] = declarations.SKIP
    laps: ExactField[Fraction | None] = declarations.LAPS

    default_reach: ClassVar[float]
    part_params: ClassVar[tuple[str, ...]]
    """The parameters that say which rings and wheels it has."""
    retrace_hint = Caution("change the holes, the shift or the angles", "hole")
    too_long_hint = TOO_LONG_HINT
    reversible = True

    patterns = in_module("motion")
    symmetry_of = in_module("motion")
    closure = in_module("motion")
    hole_depth = in_module("motion")
    misfit = in_module("motion")
    table_step = in_module("steps")
    kit_choices = in_module("missing")
    faults = in_module("rules")
    check_notes = in_module("rules")
    repairs = in_module("repairs")
    built_at_scale = in_module("placing")
    placement_faults = in_module("placing")
    scene = in_module("scene")
    vary = in_module("explore")
    with_less_ink = in_module("rules")
    handles = in_module("handles")
    controls = in_module("controls")
    on_edit = in_module("controls")

    @property
    @abstractmethod
    def pairs(self) -> Pairs:
        """Teeth of each ring and its wheel, from the outside in."""

    @abstractmethod
    def teeth_field(self, level: int, part: str) -> str:
        """The field that a message should name for the "ring" or "wheel" of a pair."""

    @abstractmethod
    def teeth_values(self, pairs: Pairs) -> dict[str, object]:
        """The values that would give this kind these teeth."""

    @property
    def rolling_side(self) -> str:
        return "inside"

    @property
    def other_side(self) -> str:
        return "outside" if self.rolling_side == "inside" else "inside"

    @property
    def shapes(self) -> tuple[str, str]:
        """The shapes of the fixed ring and of the pen's wheel."""
        return ROUND, ROUND

    @property
    def is_round(self) -> bool:
        return self.shapes == (ROUND, ROUND)

    @property
    def kit_parts(self) -> Kit | None:
        """The kit's parts of those shapes."""
        return self.kit.of_shapes(*self.shapes) if self.kit else None

    @property
    def wheel_radius(self) -> float:
        """The longest pitch radius of the pen's wheel, in modules."""
        return longest_radius(self.shapes[1], self.pairs[-1][1])

    @property
    def cutouts(self) -> list[tuple[int, int]]:
        """Teeth of each carrier and of the ring that is cut into it."""
        return [(outer[1], inner[0]) for outer, inner in pairwise(self.pairs)]

    @property
    def offsets(self) -> tuple[float, ...]:
        return ()

    @property
    def by_hand(self) -> bool:
        return False

    @property
    def is_held(self) -> bool:
        """Whether the carriers stand still, so that only the pen's wheel rolls."""
        return False

    @property
    def is_geared(self) -> bool:
        """Whether it takes a mechanism to drive its carriers."""
        return bool(self.cutouts) and not (self.by_hand or self.is_held)

    def check_values(self) -> None:
        """Fill in what depends on the kit. The pen is placed by a reach or by holes, not both."""
        if self.hole and self.reach is not None:
            problem = f"{self.reach:g} and a hole both place the pen"
            raise GearartError(f"{problem}; give one of them", "reach")
        if self.hole:
            vars(self)["kit"] = self.kit or Kit(SHIPPED[0])
        self._choose_teeth()
        given = vars(self)
        given["phase"] = on_gear(self.phase, self.pairs[-1][1])
        given["skip"] = on_gear(self.skip, self.teeth_per_turn, turn=1)
        given["slack"] = self.kit_slack if given["slack"] is None else self.slack
        if self.hole and isinstance(self.shift, tuple):
            _check_counts(len(self.hole), len(self.shift))
        if self.hole or self.reach is not None:
            return
        if self.kit_parts and 1 in self.kit_parts.holes(self.pairs[-1][1]):
            vars(self)["hole"] = (1,)
        else:
            # About the largest reach at which a pen hole keeps clear of the teeth.
            solid = 1 - (2 * DEDENDUM + 1 + self.hole_size / self.module_mm) / self.pairs[-1][1]
            most = max(0, math.floor(100 * solid) / 100) if self.kit else 1
            vars(self)["reach"] = min(self.default_reach, most)

    def unused_params(self) -> set[str]:
        return {name for name, need in (("hole", self.kit), ("shift", self.hole)) if not need}

    def _choose_teeth(self) -> None:
        """Fill in teeth that were left out, once the kit is known."""

    def replace(self, /, **changes: object) -> Self:
        """A copy with some values changed. A hole and a reach each take the other's place."""
        named = by_name(changes, self.params, self.kind)
        for name in ("hole", "reach"):
            if named.get(name) is not None:
                named = (
                    dict.fromkeys(replaced_by(self.params[name], self.params, vars(self))) | named
                )
        return super().replace(**named)

    @property
    def has_true_starts(self) -> bool:
        return self.kit is not None

    @property
    def stated_module(self) -> float | None:
        return self.module or (self.kit.module if self.kit else None)

    @property
    def uses_kit_size(self) -> bool:
        """Whether the parts are a kit's own, and not scaled copies."""
        return self.kit is not None and self.module in (None, self.kit.module)

    @property
    def module_mm(self) -> float:
        return self.stated_module or _USUAL_MODULE

    @property
    def has_size(self) -> bool:
        return self.stated_module is not None or self.slack > 0

    def resolve(self, pen_width: float) -> Self:
        is_implied = self.has_size and self.stated_module is None
        return self.replace(module=_USUAL_MODULE) if is_implied else self

    @cached_property
    def reaches(self) -> list[float]:
        """The pen's reach for each curve. Holes that the kit lacks are left out."""
        if not self.hole:
            return [] if self.reach is None else [self.reach] * len(self.starts)
        reaches = self.hole_reaches
        return [reaches[number] for number in self.step_holes if number in reaches]

    @cached_property
    def starts(self) -> tuple[int, ...]:
        """The ring's tooth at which each curve starts. The shorter of the two lists repeats."""
        count = len(self.hole or [0])
        if isinstance(self.shift, tuple):
            return self.shift * max(1, count // len(self.shift))
        return tuple(index * (self.shift or 0) for index in range(count))

    @property
    def step_holes(self) -> tuple[int, ...]:
        """The hole of each curve, unless a reach places the pen."""
        return self.hole * (len(self.starts) // len(self.hole)) if self.hole else ()

    @property
    def hole_reaches(self) -> dict[int, float]:
        """The reach of each hole that the kit lists for the pen's wheel."""
        if not (kit := self.kit_parts) or not kit.module:
            return {}
        holes = kit.holes(self.pairs[-1][1])
        return {number: mm / (self.wheel_radius * kit.module) for number, mm in holes.items()}

    @property
    def hole_size(self) -> float:
        """The diameter of a hole that fits the nib: the kit's, at this scale, or a usual one."""
        if not self.kit:
            return USUAL_HOLE_SIZE
        return self.kit.hole_size * self._kit_scale

    @property
    def kit_slack(self) -> float:
        """That of the kit's holes, at this scale."""
        return float(f"{self.kit.slack * self._kit_scale:.4g}") if self.kit else 0

    @property
    def _kit_scale(self) -> float:
        return self.module_mm / self.kit.module if self.kit and self.kit.module else 1

    @property
    def teeth_per_turn(self) -> int:
        return self.pairs[0][0]

    def build_curves(self) -> tuple[Curve, ...]:
        return motion.curves(self)

    def short_label(self) -> str:
        teeth = ",".join(f"{ring}:{wheel}" for ring, wheel in self.pairs)
        holes = f" hole {self.to_table()['hole']}" if self.hole else ""
        shift = f" shift {self.to_table()['shift']}" if self.shift else ""
        side = " outside" if self.rolling_side == "outside" else ""
        shapes = "".join(f" {shape.split(':')[0]}" for shape in self.shapes if shape != ROUND)
        return teeth + side + holes + shift + shapes

    def recipe_phrases(self) -> dict[str, str]:
        phrases = super().recipe_phrases() | ({"kit": f"kit {self.kit.name}"} if self.kit else {})
        return phrases | {
            f"{part}_shape": f"{part}-shape {short_name(shape)}"
            for part, shape in zip(("ring", "wheel"), self.shapes, strict=True)
            if shape != ROUND
        }

    def is_default(self, name: str) -> bool:
        return self.slack == self.kit_slack if name == "slack" else super().is_default(name)

    def warnings(self) -> Iterator[Caution]:
        for level, (ring, wheel) in enumerate(self.pairs):
            field = self.teeth_field(level, "wheel")
            yield from oversize_warning(ring, wheel, self.rolling_side, field)
        ring, wheel = self.pairs[-1]
        fits = wheel < ring or self.rolling_side == "outside"
        if fits and not self.is_round and (misfit := self.misfit()):
            field = self.teeth_field(len(self.pairs) - 1, "wheel")
            yield Caution(f"{misfit}, so real gears could not draw this", field)
        if self.laps:
            yield from extra_laps_warning(self.laps, self.closure(self.reaches[0]).period)
        if self.shift and self.starts == (0,) and isinstance(self.shift, int):
            remedy = f"give more holes, as in --hole 1x8, or {self.shift}x1 to start on that tooth"
            yield Caution(f"{self.shift} has no effect on one curve; {remedy}", "shift")


def _check_counts(holes: int, starts: int) -> None:
    if max(holes, starts) % min(holes, starts):
        problem = f"has {starts} starts for {holes} holes"
        remedy = "give as many of each, or a list that fits the other a whole number of times"
        raise GearartError(f"{problem}; {remedy}", "shift")


def oversize_warning(ring: int, wheel: int, side: str, field: str) -> Iterator[Caution]:
    if wheel > ring and side == "inside":
        problem = f"a wheel of {wheel} teeth is larger than its ring of {ring}"
        yield Caution(f"{problem}, so real gears could not draw this", field)
