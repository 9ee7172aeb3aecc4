"""Lines of text."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Self

from gearart.errors import GearartError, show, within
from gearart.formats.fonts import HERSHEY, USUAL_FONT, Font, FontValue, Hershey
from gearart.formats.lettering import USUAL_LEADING, set_block, set_line, split_lines, wrap_line
from gearart.geometry.beziers import as_curve
from gearart.geometry.curve import Curve, polyline
from gearart.geometry.plot import without_repeats
from gearart.kinds.findings import Caution
from gearart.kinds.protocol import Machine, in_module
from gearart.params import Field, Omitted, Param, param, values
from gearart.params.values import Choice, Length, Real, Value

MAX_CHARACTERS = 20_000
_NOMINAL_HEIGHT = 10
_SIDES = {"left": -1, "center": 0, "right": 1}
_IN_A_RECIPE = 30  # characters


class _Lines(Value[str]):
    metavar = "TEXT"
    expects = rf"up to {MAX_CHARACTERS:,} characters, with \n between lines"

    def read(self, raw: object) -> str:
        if isinstance(raw, list | tuple) and all(isinstance(line, str) for line in raw):
            raw = "\n".join(raw)
        text = str(raw) if type(raw) is int else raw
        if not isinstance(text, str):
            self.refuse(raw, "is not text in quotes")
        if len(text) > MAX_CHARACTERS:
            self.refuse(raw, "is too long")
        if any(map(values.is_control, "".join(split_lines(text)))):
            self.refuse(raw, "holds a control character")
        if not "".join(split_lines(text)).strip():
            self.refuse(raw, "is blank")
        return text

    def short_text(self, value: str) -> str:
        return r"\n".join(value.splitlines())


class Text(Machine):
    """Lines of text, in single strokes or as a font's outlines, centered on the position.

    Its lines take the figure's pens in turn.
    """

    kind = "text"

    text: Param[str, str | Sequence[str]] = param(
        r"What it says. A line break, or \n, starts a new line.",
        _Lines(),
        default="gearart",
        kw_only=False,
    )
    font: Param[Font, object] = param(
        "A Hershey font, or the file of an SVG, TrueType or OpenType font.",
        FontValue(),
        default=USUAL_FONT,
        examples=HERSHEY,
    )
    height: Field[float | None] = param(
        "Height of the capitals.",
        Length(0.001, 10_000),
        default=Omitted("it fills the page"),
        usual=(2, 60),
        vary_by=0,
    )
    align: Field[str] = param("How its lines are aligned.", Choice(*_SIDES), default="center")
    leading: Field[float] = param(
        "From one line to the next, in heights of a capital.",
        Real(0, 100),
        default=USUAL_LEADING,
        usual=(1.2, 2.5),
        vary_by=0,
    )
    tracking: Field[float] = param(
        "Space to add between letters, in heights of a capital.",
        Real(-1, 100),
        default=0,
        usual=(0, 0.6),
        vary_by=0,
        first_sweep=True,
    )
    width: Field[float | None] = param(
        "Lines wrap at this width, and are aligned within it.",
        Length(0.1),
        default=Omitted("that of the longest line"),
        usual=(20, 190),
        vary_by=0,
    )

    too_long_hint = "give less text"
    no_motion_hint = "give text with a letter in it"
    reversible = is_lettering = True

    propose = in_module("explore")

    @property
    def has_size(self) -> bool:
        return bool(self.height or self.width)

    def resolve(self, pen_width: float) -> Self:
        return self.replace(height=_NOMINAL_HEIGHT) if self.width and not self.height else self

    def keeping(self, copies: Sequence[Self]) -> Self:
        lines = (line for copy in copies for line in (*split_lines(copy.text), *copy.lines))
        return (
            self if isinstance(self.font, Hershey) else self.replace(font=self.font.keeping(lines))
        )

    def to_table(self) -> dict[str, object]:
        return Machine.to_table(self.replace(font=self.font.for_editing(split_lines(self.text))))

    @property
    def _room(self) -> float | None:
        """The width, in heights of a capital."""
        return self.width and self.width / (self.height or _NOMINAL_HEIGHT)

    @cached_property
    def lines(self) -> list[str]:
        lines = split_lines(self.text.rstrip("\r\n"))
        if not (room := self._room):
            return lines
        with within("text"):
            return [
                own for line in lines for own in wrap_line(line, self.font, room, self.tracking)
            ]

    def build_curves(self) -> tuple[Curve, ...]:
        lines, height = self.lines, self.height or _NOMINAL_HEIGHT
        with within("text"):
            side = _SIDES[self.align]
            block = set_block(lines, self.font, side, self.leading, self.tracking, self._room)
            if not (inked := [*filter(None, block)]):
                raise GearartError(f"{show(self.text)} draws nothing; give some letters")
        return tuple(
            as_curve(z * height, row) if z.ndim > 1 else polyline(without_repeats(z * height), row)
            for row, strokes in enumerate(inked)
            for z in strokes
        )

    def warnings(self) -> Iterator[Caution]:
        if room := self._room:
            widest = max(set_line(line, self.font, self.tracking).width for line in self.lines)
            if widest > room:
                needs = f"{widest * (self.height or _NOMINAL_HEIGHT):.4g} mm"
                yield Caution(
                    f"{self.width:g} mm is less than a word of {needs}; give more", "width"
                )
        elif len(self.lines) == 1 and self.align != "center":
            problem = f"{self.align} has no effect on one line, which is centered"
            yield Caution(f"{problem}; give a --width to align it in", "align")

    def short_label(self) -> str:
        return self.font.name if self.font.name.isascii() else ""

    def recipe_phrases(self) -> dict[str, str]:
        """Long or non-Latin words are left out, as a caption could not letter them."""
        words = {"text": " ".join(split_lines(self.text)), "font": f"in {self.font.name}"}
        plain = {n: own for n, own in words.items() if own.isascii() and len(own) <= _IN_A_RECIPE}
        others = self.replace(font=USUAL_FONT)
        return plain | {
            name: own for name, own in Machine.recipe_phrases(others).items() if name not in words
        }
