"""Bands of woven strands along a shape."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Self

from gearart.errors import counted, within
from gearart.formats.shape_text import ShapeValue
from gearart.formats.shapes import Margin, Shape, route_of
from gearart.geometry.curve import Curve, Order
from gearart.geometry.waves import NAMED
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import Machine, in_module
from gearart.kinds.wave_text import WaveValue
from gearart.params import ExactField, Field, Omitted, OptionalListField, Param, param
from gearart.params.values import Choice, Flag, Several
from .bands import STRANDS, WAVES, Band, BandText, Envelope, EnvelopeText
from .presets import PRESETS, ROSETTE_BASE, USUAL_BASE, plain_band
from .weaving import TOO_LONG, Weave

MAX_BANDS = 500
_OF_A_PRESET = "base", "outer", "inner", "waves", "strands", "wave", "bands", "edges"


class Guilloche(Machine):
    """Strands woven between two envelopes along any shape, as on a banknote.

    Each further band lies inside the last, and shares its inner envelope. With no values at all,
    it draws the rosette.
    """

    kind = "guilloche"

    preset: Field[str | None] = param(
        "A whole pattern that suits the base. Other values change it.",
        Choice(*PRESETS),
        default=Omitted("one band", "none"),
        replaces=_OF_A_PRESET,
    )
    base: Param[Shape | None, object] = param(
        "The line to follow, as in circle:14cm, rect:18x25cm:1cm, margin or outline.svg.",
        ShapeValue(),
        default=Omitted("a circle that fills the page; for a border or background, the margin"),
        examples=("circle:14cm", "ellipse:18x12cm", "polygon:6:18cm", "rect:18x25cm:2cm", "margin"),
        vary_by=0,
    )
    outer: Param[Envelope | None, object] = param(
        "The outer envelope: an offset from the base, and any lobes.",
        EnvelopeText(),
        default=Omitted("one that suits the base"),
    )
    inner: Param[Envelope | None, object] = param(
        "The inner envelope.", EnvelopeText(), default=Omitted("one that suits the base")
    )
    waves: ExactField[Fraction | None] = param(
        "Waves in a lap. With 61/7, a strand closes after 7 laps.",
        WAVES,
        default=Omitted("about as long as the band is wide"),
        usual=(1, 120),
        step=1,
    )
    strands: Field[int | None] = param(
        "How many strands, evenly out of step.",
        STRANDS,
        default=Omitted("enough for an even mesh"),
        usual=(1, 24),
        adds_ink=True,
    )
    wave: Field[str | None] = param(
        "The wave's form.", WaveValue(), default=Omitted("sine"), examples=(*NAMED, "1@1,0.3@3")
    )
    bands: OptionalListField[Band] = param(
        "A further band, from the last inner envelope to its own. With no waves it is a gap.",
        Several(BandText(), 0, MAX_BANDS, repeated=True),
        default=Omitted("none"),
        flag="band",
    )
    edges: Field[bool | None] = param("Draw the envelopes too.", Flag(), default=Omitted("no"))

    too_long_hint = TOO_LONG
    no_motion_hint = "give the envelopes other offsets"
    reversible = True

    scene = in_module("scene")
    propose = in_module("explore")
    vary = in_module("explore")
    on_edit = in_module("controls")

    def check_values(self) -> None:
        if self.base is None and self.preset in ("border", "background"):
            vars(self)["base"] = Margin()
        with within("base"):
            route_of(self.base or USUAL_BASE)  # some shapes have none

    @property
    def has_size(self) -> bool:
        return bool(self.base or self.outer or self.inner or self.bands)

    @property
    def is_bare(self) -> bool:
        return not self.stated_values()

    def resolve(self, pen_width: float) -> Self:
        given = {name: v for name, v in self.stated_values().items() if name != "preset"}
        preset = "rosette" if self.is_bare else self.preset
        base = given.pop("base", ROSETTE_BASE if preset else USUAL_BASE)
        if not preset and len(given) == len(_OF_A_PRESET) - 1 and self.base:
            return self
        chosen = PRESETS[preset](base) if preset else plain_band(base, given)
        usual = {"preset": None, "base": base, "wave": "sine", "bands": (), "edges": False}
        return self.replace(**usual | chosen | given)

    def expand(self, name: str) -> dict[str, object]:
        """A preset goes on suiting its base."""
        own = self.with_defaults()
        if name == "base":
            return {"base": own.base, "preset": "rosette" if self.is_bare else self.preset}
        return own.param_values()

    def to_table(self) -> dict[str, object]:
        table = super().to_table() | (
            {"waves": str(self.waves)} if self.waves and self.waves % 1 else {}
        )
        return {self.params[name].flag: value for name, value in table.items()}

    @property
    def all_bands(self) -> list[Band]:
        own = self.with_defaults()
        return [Band(**{name: vars(own)[name] for name in Band.params}), *(own.bands or ())]

    @property
    def weave(self) -> Weave:
        own = self.with_defaults()
        assert own.base and own.outer
        return Weave(own.base, own.outer, own.all_bands)

    def build_curves(self) -> tuple[Curve, ...]:
        return self.weave.curves(bool(self.edges))

    def symmetry_of(self, curves: Sequence[Curve]) -> Order | None:
        return self.weave.symmetry(bool(self.with_defaults().edges))

    def warnings(self) -> Iterable[Caution]:
        return self.weave.cautions

    def short_label(self) -> str:
        every = [band for band in self.all_bands if band.strands]
        each = " ".join(f"{band.waves}x{band.strands}" for band in every)
        return each if len(every) <= 3 else counted(len(every), "band")

    def recipe_phrases(self) -> dict[str, str]:
        own = self.with_defaults()
        assert own.base
        phrases = {"base": f"on {own.base.label}"}
        if own.bands:
            return phrases | {"bands": own.short_label()}
        phrases |= {"waves": f"{own.waves} waves", "strands": counted(own.strands or 0, "strand")}
        return phrases | ({} if own.wave == "sine" else {"wave": f"wave {own.wave}"})
