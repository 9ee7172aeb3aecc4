"""What every machine provides."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from gearart.geometry.curve import Curve, Order
from gearart.params import Model

USUAL_PEN_WIDTH = 0.3
_MOST_ITEMS = 6  # of a list in a recipe


class Caution(NamedTuple):
    """Something odd in a machine that can still be drawn."""

    problem: str
    field: str


def drawn_once(laps: Fraction | None, closes_after: Fraction) -> Iterator[Caution]:
    if laps and laps > closes_after:
        problem = f"the figure closes after {closes_after}, not {float(laps):g}, and is drawn once"
        yield Caution(problem, "laps")


class Pattern(NamedTuple):
    shape: Hashable
    """Equal for parts that differ only by a turn."""
    turn: complex
    order: Order | None


class Machine(Model, ABC):
    """A drawing machine: frozen, validated parameters that give exact curves."""

    kind: ClassVar[str]
    """The machine's name on the command line and in design files."""
    too_long_hint: ClassVar[str]
    """How to make the line shorter, for when a design is too long to draw."""
    no_motion_hint: ClassVar[str] = "give a part some length and speed that no other cancels"
    """How to make the pen move, for when it does not."""
    displaces: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a parameter that is another way to say something, those that it takes the place of."""
    followers: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a parameter, those whose defaults depend on it."""
    swept_with: ClassVar[Mapping[str, str]] = {}
    """For a parameter that settling uses up, another that a sweep of it still needs."""
    always_named: ClassVar[tuple[str, ...]] = ()
    """Parameters that a recipe names even at their defaults."""
    reversible: ClassVar[bool] = False
    """Whether its strokes may be plotted backwards. A motion that dies down has a direction."""
    may_be_off_center: ClassVar[bool] = False
    """Whether its figure may lie far from its origin without the user's asking for that."""

    def curves(self) -> tuple[Curve, ...]:
        """The strokes that the machine draws, about its own origin.

        Raises GearartError if the parts, each valid alone, cannot move together.
        """
        return self.resolve(USUAL_PEN_WIDTH).build_curves()

    def rough_curves(self) -> tuple[Curve, ...]:
        """Curves of about the right extent, for a machine whose settling takes time."""
        return self.curves()

    @abstractmethod
    def build_curves(self) -> tuple[Curve, ...]:
        """The strokes of a settled machine."""

    @property
    @abstractmethod
    def has_size(self) -> bool:
        """Whether the user stated a size. If not, the curves are of a nominal one."""

    def resolve(self, pen_width: float) -> Self:
        """This machine with every automatic choice made, so that it can be saved.

        `pen_width` is in the machine's own mm, before any scaling to the page.
        """
        return self

    def with_defaults(self) -> Self:
        """This machine with the choices made that do not depend on the pen."""
        return self.resolve(USUAL_PEN_WIDTH)

    def expand(self, name: str) -> dict[str, object]:
        """Values that say outright what a parameter that was left out stands for."""
        return {name: vars(self.with_defaults())[name]}

    def implied_by(self, name: str) -> list[str]:
        """The followers of a parameter that have just the values that it gives them."""
        return [
            other
            for other in self.followers.get(name, ())
            if vars(self.replace(**{other: None}).with_defaults())[other] == vars(self)[other]
        ]

    def predicted_symmetry(self) -> Order | None:
        return self.symmetry_of(self.curves())

    def symmetry_of(self, curves: Sequence[Curve]) -> Order | None:
        """The symmetry of all this machine's curves together."""
        return curves[0].symmetry

    def patterns(self, curves: Sequence[Curve]) -> list[Pattern]:
        """What it draws, in parts that another machine could draw too."""
        return [Pattern(self, 1, self.symmetry_of(curves))]

    @property
    def apparent_symmetry(self) -> int | None:
        """The order that the eye sees in a figure that dies down, and so has none exactly."""
        return None

    def short_label(self) -> str:
        """The few numbers that one would call this machine by."""
        return ""

    def recipe_phrases(self) -> dict[str, str]:
        """What sets this machine apart, as a short phrase for each parameter."""
        phrases = {}
        for name, value in Model.to_table(self).items():
            items = value if isinstance(value, list) else [value]
            if len(items) > _MOST_ITEMS or any(isinstance(item, dict) for item in items):
                counted = f"{len(items)} {name if len(items) > 1 else name.removesuffix('s')}"
                text = counted if isinstance(value, list) else name
            else:
                text = " ".join([name.replace("_", "-"), *map(str, items)])
            if not self.is_default(name) or name in self.always_named:
                phrases[name] = text
        return phrases

    def warnings(self) -> Iterator[Caution]:
        """What to warn of in a settled machine."""
        return iter(())
