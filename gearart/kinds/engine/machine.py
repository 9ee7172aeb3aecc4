"""A cutter that stands still, and work that a rosette rocks under it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Self

import numpy as np

from gearart.errors import GearartError, LimitError, within
from gearart.formats.shapes import Shape
from gearart.geometry.curve import Curve
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import Machine, in_module
from gearart.kinds.wave_text import wave_of
from gearart.params import ExactField, Field, Omitted, OptionalListField, Param, param
from gearart.params.values import Choice, Exact, Length
from .cutting import TOO_LONG, Job
from .presets import PLAIN, PRESETS
from .rosettes import Rosette, rosette_of
from .values import MAX_CUTS, Cuts, Phasing, RosetteValue

_USUAL_RADIUS, _USUAL_SPREAD = 90, 75  # mm


class Engine(Machine):
    """Engine turning: wavy cuts side by side, from a rose engine or a straight-line engine.

    A rosette rocks the work against a fixed rubber, so each cut waves by the same depth. The shift
    of each cut against the last, its phasing, makes the pattern. With no values, it cuts a moire.
    """

    kind = "engine"

    preset: Field[str | None] = param(
        "A classic pattern, on any bed. Other values change it.",
        Choice(*PRESETS),
        default=Omitted("cuts in step", "none"),
        replaces=("spacing", "lobes", "depth", "phasing", "rosette"),
    )
    bed: Field[str] = param(
        "Rings, one spiral, or straight cuts.",
        Choice("round", "spiral", "straight"),
        default="round",
        decides=("cuts", "width"),
    )
    cuts: OptionalListField[float] = param(
        "The radius of the first cut and the most for the last. On a straight bed, their heights.",
        Cuts(),
        default=Omitted("as many as fill the page, or a square of a stated width"),
        usual=(0, 100),
        vary_by=0,
    )
    spacing: Field[float | None] = param(
        "From one cut to the next.", Length(0.001), default=Omitted("the preset's"), usual=(0.5, 4)
    )
    lobes: ExactField[Fraction | None] = param(
        "Waves in a turn, or across a straight bed.",
        Exact(0.001, 100_000),
        default=Omitted("the preset's, or the outline's own"),
        usual=(3, 96),
        step=1,
    )
    depth: Field[float | None] = param(
        "How far a cut waves each way. With 0 it is plain.",
        Length(0, 10_000),
        default=Omitted("the preset's, or the outline's own"),
        usual=(0, 5),
        first_sweep=True,
    )
    phasing: Param[tuple[Fraction, ...] | None, object] = param(
        "Each cut's shift in turn, in lobes. 1/2x5 is five alike, and 0..1x8 is eight even steps.",
        Phasing(),
        default=Omitted("the preset's"),
        examples=("0", "0,1/2", "0x5,1/2x5", "0..1x12", "0..1/2x6,1/2..0x6"),
    )
    rosette: Param[str | Shape | None, object] = param(
        "The form of a lobe, or the rosette's whole outline.",
        RosetteValue(),
        default=Omitted("the preset's"),
        examples=(*RosetteValue.choices, "1@1,0.3@3", "polygon:8:12cm"),
        decides=("lobes", "depth"),
        vary_by=0,
    )
    rubber: Field[float] = param(
        "The radius of the rubber. A large one rounds crests and bridges troughs.",
        Length(0, 10_000),
        default=0,
        usual=(0, 30),
    )
    width: Field[float | None] = param(
        "The length of a straight bed's cuts.",
        Length(0.01),
        default=Omitted("as much as the cuts span"),
        usual=(20, 280),
        vary_by=0,
    )

    too_long_hint = TOO_LONG
    no_motion_hint = "give cuts with some radius"
    reversible = True

    scene = in_module("scene")
    propose = in_module("explore")
    vary = in_module("explore")
    on_edit = in_module("controls")

    def check_values(self) -> None:
        if self.width and self.bed != "straight":
            problem = f"{self.width:g} mm is for a straight bed, and this is {self.bed}"
            raise GearartError(f"{problem}; remove it, or give --bed straight", "width")
        if self.cuts and self.bed != "straight" and min(self.cuts) < 0:
            problem = f"{min(self.cuts):g} mm is no radius"
            raise GearartError(f"{problem}; give 0 or more, or --bed straight", "cuts")
        if self.cuts and self.bed == "spiral" and self.cuts[0] == self.cuts[1]:
            problem = f"{self.cuts[0]:g} mm at both ends leaves a spiral no turns"
            raise GearartError(f"{problem}; give two different radii", "cuts")
        if self.lobes and self.lobes % 1 and self.bed == "round":
            problem = f"{self.lobes} would not close on a round bed"
            raise GearartError(f"{problem}; give a whole number, or --bed spiral", "lobes")
        if isinstance(self.rosette, Shape):
            with within("rosette"):
                rosette_of(self.rosette)

    def unused_params(self) -> set[str]:
        return set() if self.bed == "straight" else {"width"}

    @property
    def has_size(self) -> bool:
        return bool(self.cuts or self.spacing or self.depth or self.rubber or self.width)

    @property
    def is_bare(self) -> bool:
        return self.stated_values().keys() <= {"bed", "rubber"}

    def resolve(self, pen_width: float) -> Self:
        preset = "moire" if self.is_bare else self.preset
        pattern, is_straight = PRESETS[preset] if preset else PLAIN, self.bed == "straight"
        half = (self.width or 2 * _USUAL_RADIUS) / 2
        # A plain spiral may run into its center, where waves would tangle.
        hub = 0 if self.bed == "spiral" and self.depth == 0 else half - _USUAL_SPREAD
        cuts = self.cuts or ((-half, half) if is_straight else (hub, half))
        span = abs(cuts[1] - cuts[0])
        width = self.width or span or 2 * half if is_straight else None
        size = max(span, width) / 2 if width else max(cuts)
        usual = float(f"{size / _USUAL_RADIUS * _USUAL_SPREAD / pattern.cuts:.3g}") or 1
        spacing, rosette = self.spacing or usual, self.rosette or pattern.rosette
        if isinstance(rosette, Shape):
            _, lobes, depth, *_ = rosette_of(rosette)
            depth = round(depth, 6)
        else:
            lap = width / (4 * size) if width else 1
            lobes = max(1, round(pattern.lobes * lap * (usual / spacing if preset else 1)))
            depth = float(f"{pattern.depth * spacing:.4g}")
        chosen: dict[str, object] = {
            "cuts": cuts,
            "spacing": spacing,
            "lobes": lobes,
            "depth": depth,
            "width": width,
        }
        chosen |= {"phasing": pattern.phasing, "rosette": rosette}
        missing = {n: v for n, v in chosen.items() if vars(self)[n] is None and v is not None}
        return self.replace(preset=None, **missing) if missing or self.preset else self

    def expand(self, name: str) -> dict[str, object]:
        return self.with_defaults().param_values() if self.is_bare else super().expand(name)

    @property
    def job(self) -> Job:
        own = self.with_defaults()
        assert own.cuts and own.spacing and own.lobes and own.rosette and own.phasing
        (first, last), depth, lobes = own.cuts, own.depth or 0, float(own.lobes)
        turns = abs(last - first) / own.spacing
        if turns >= MAX_CUTS:
            problem = (
                f"{own.spacing:g} mm makes {turns + 1:,.0f} cuts, and the limit is {MAX_CUTS:,}"
            )
            raise LimitError(f"{problem}; give more", "spacing")
        step = math.copysign(own.spacing, last - first)
        radii = first + step * np.arange(math.floor(turns + 1e-9) + 1)
        if isinstance(own.rosette, Shape):
            wave, _, _, radius, _ = rosette_of(own.rosette)
        else:  # a named rosette is as large as the largest cut
            wave, radius = wave_of(own.rosette), float(radii.max())
        rosette = Rosette(
            wave, lobes, depth, 0 if own.width else max(radius, 2 * depth), own.width or 0
        )
        return Job(own.bed, radii, step, turns, own.phasing, rosette, own.rubber)

    def build_curves(self) -> tuple[Curve, ...]:
        return self.job.curves()

    def warnings(self) -> Iterator[Caution]:
        if self.rubber and not self.depth:
            yield Caution(f"{self.rubber:g} mm has no effect at a depth of 0; remove it", "rubber")

    def short_label(self) -> str:
        own = self.with_defaults()
        return f"{own.bed} {own.lobes}" if own.depth else own.bed

    def recipe_phrases(self) -> dict[str, str]:
        own, phrases = self.with_defaults(), {"bed": self.bed}
        table = own.to_table() | {"rosette": RosetteValue().short_text(own.rosette or "")}
        names = [
            "spacing",
            *(("lobes", "depth", "phasing", "rosette", "rubber") if own.depth else ()),
        ]
        shown = (
            n for n in names if table[n] not in ("0", "0mm", "sine") and len(str(table[n])) < 24
        )
        return phrases | {name: f"{name} {table[name]}" for name in shown}
