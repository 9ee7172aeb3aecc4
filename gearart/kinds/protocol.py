"""`Machine`: all that the rest of gearart may ask of a kind."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from gearart.geometry.curve import Curve, Order, Reals
from gearart.params import Model
from . import proposals, registry
from .findings import Caution, Changes, Fault, Placement, Repairs, Step
from .nesting import Movable
from .proposals import ExploreRequest, Values

if TYPE_CHECKING:
    from gearart.mechanics.physics import Physics
    from .editing import Control, Edit, Handle
    from .scenes import SceneFunction

USUAL_PEN_WIDTH = 0.3
MAX_SWINGS = 50_000
"""Most swings of the fastest motions that a design may have to simulate."""
_MOST_ITEMS = 6  # of a list in a recipe


class Pattern(NamedTuple):
    """A part of a machine's drawing, to tell when two copies would retrace each other."""

    shape: Hashable
    """Equal for parts that differ only by a turn."""
    turn: complex
    order: Order | None


class Cost(NamedTuple):
    """How much must be simulated: swings of the fastest motion, and seconds of motion."""

    swings: float = 0
    seconds: float = 0


class Machine(Model, Movable, ABC):
    """A drawing machine: frozen, validated parameters that give exact curves.

    A kind is a subclass with a `kind` name, `param` attributes and `build_curves`. Every other
    member has a default that works.
    """

    kind: ClassVar[str]
    """The machine's name on the command line and in design files."""
    too_long_hint: ClassVar[str] = "give values that make a shorter line"
    no_motion_hint: ClassVar[str] = "give a part some length and speed that no other cancels"
    retrace_hint: ClassVar[Caution] = Caution("change its values", "")
    """The remedy for curves of its own that lie on each other."""
    reversible: ClassVar[bool] = False
    """Whether its strokes may be plotted backwards. A motion that dies down has a direction."""
    may_be_off_center: ClassVar[bool] = False
    """Whether its figure may lie far from its origin without the user's asking for that."""
    is_lettering: ClassVar[bool] = False
    """Whether it is to be read, and so is spoiled where a bend lays it over itself."""
    simulates: ClassVar[bool] = False
    """Whether its curves come from a simulation, which is slow and has a `cost`."""
    spare_names = frozenset(vars(Movable).keys() - {"move"})

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        registry.register(cls)

    # Drawing

    @abstractmethod
    def build_curves(self) -> tuple[Curve, ...]:
        """The strokes of a resolved machine, in mm about its own origin."""

    def curves(self) -> tuple[Curve, ...]:
        """The strokes that the machine draws, about its own origin.

        Raises GearartError if the parts, each valid alone, cannot move together.
        """
        return self.resolve(USUAL_PEN_WIDTH).build_curves()

    @property
    def has_size(self) -> bool:
        """Whether it is drawn at its true size. If not, it is scaled to fill the page."""
        return True

    @property
    def has_true_starts(self) -> bool:
        """Whether its closed strokes must start where its curves do, as a kit's steps must."""
        return False

    def resolve(self, pen_width: float) -> Self:
        """This machine with every automatic choice made. It is what is drawn and saved.

        With `needs_pen_width`, `pen_width` is the pen's true width in the machine's own mm.
        """
        return self

    def keeping(self, copies: Sequence[Self]) -> Self:
        """This machine as it is saved: with no more of a file than these copies of it use."""
        return self

    @property
    def needs_pen_width(self) -> bool:
        """Whether `resolve` uses the pen's width, which takes a rough layout of the page first."""
        return False

    def rough_curves(self) -> tuple[Curve, ...]:
        """Curves of about the right extent, for the rough layout."""
        return self.curves()

    def with_defaults(self) -> Self:
        """This machine with the automatic choices made that do not depend on the pen."""
        return self.resolve(USUAL_PEN_WIDTH)

    def expand(self, name: str) -> dict[str, object]:
        """Explicit values for a parameter that was left out, so that a part of it can change."""
        return {name: vars(self.with_defaults())[name]}

    def implied_by(self, name: str) -> list[str]:
        """The parameters that `name` decides, and that have just the values that it gives them."""
        implied = {n: self.replace(**{n: None}).with_defaults() for n in self.params[name].decides}
        return [n for n, machine in implied.items() if vars(machine)[n] == vars(self)[n]]

    def warnings(self) -> Iterable[Caution]:
        """What to warn of when this resolved machine is drawn."""
        return ()

    def cost(self) -> Cost:
        """Raises LimitError if this machine alone would take too long to simulate."""
        return Cost()

    # Describing

    @classmethod
    def headline(cls) -> str:
        """The first line of the class's docstring, for lists of kinds."""
        return (cls.__doc__ or "").strip().split("\n")[0]

    def short_label(self) -> str:
        """A few numbers that name this machine, as under a thumbnail. It may be empty."""
        return ", ".join([*self.recipe_phrases().values()][:3])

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
            if not self.is_default(name) or self.params[name].always_named:
                phrases[name] = text
        return phrases

    def predicted_symmetry(self) -> Order | None:
        return self.symmetry_of(self.curves())

    def symmetry_of(self, curves: Sequence[Curve]) -> Order | None:
        """The order of symmetry of all this machine's curves together."""
        orders = [curve.symmetry for curve in curves if curve.symmetry != "continuous"]
        return None if None in orders else math.gcd(*filter(None, orders)) or "continuous"

    @property
    def apparent_symmetry(self) -> int | None:
        """The order that the eye sees in a figure that dies down, and so has none exactly."""
        return None

    def patterns(self, curves: Sequence[Curve]) -> list[Pattern]:
        return [Pattern(self, 1, self.symmetry_of(curves))]

    def physics(self) -> Physics | None:
        """The natural periods and the solver's accuracy, if it is simulated."""
        return None

    def csv_columns(self, tolerance: float) -> Mapping[str, Reals] | None:
        """Numbers to write as a CSV file, by column, if it has any. `tolerance` is in mm."""
        return None

    # Real gears

    @property
    def teeth_per_turn(self) -> int | None:
        """The teeth of its ring, if the figure's angles may be counted in them."""
        return None

    def kit_choices(self, path: Sequence[str]) -> Collection[int]:
        """The teeth that its kit offers for the value at this path, if the kit limits that."""
        return ()

    def table_step(self, index: int) -> Step | None:
        """How to set real gears for curve `index`, if gears on a table draw it."""
        return None

    # Rules, for `check`

    @property
    def has_rules(self) -> bool:
        return type(self).faults is not Machine.faults

    def faults(self) -> Iterable[Fault]:
        """Why a real machine with these values would not work."""
        return ()

    def check_notes(self) -> Iterable[str]:
        """What its rules assumed, and what they did not check."""
        return ()

    def repairs(self, fits_page: Callable[[Self], bool]) -> Repairs | None:
        """Each fault with the options that fix it. With None, `check` tries the faults' cures."""
        return None

    def built_at_scale(self, factor: float) -> Self:
        """The machine that would really draw this figure `factor` times as large, if any."""
        return self

    def placement_faults(self, placement: Placement, earlier: dict[Any, Any]) -> Iterable[Fault]:
        """Why it could not be scaled or turned so. The page's figures all share `earlier`."""
        return ()

    # Scene, for `animate` and the studio

    def scene(self, index: int) -> SceneFunction | None:
        """A function from times to the mechanism that draws curve `index`. None shows the pen."""
        return None

    # Exploration

    @classmethod
    def propose(cls, request: ExploreRequest) -> Values | None:
        """Random values for `explore`. With None, it varies the values that the user gave."""
        return proposals.random_values(cls.params, request)

    def vary(self, rng: Random, leap: int, held: Collection[str]) -> Self:
        """This machine with a whole number, not one of `held`, moved by about `leap` steps."""
        free = [n for n, v in self.param_values().items() if type(v) is int and n not in held]
        return self.replace(**{n: vars(self)[n] + leap for n in rng.sample(free, 1 if free else 0)})

    # The studio

    def controls(self) -> Mapping[str, Control]:
        """Controls that offer other choices than their parameters declare, by path."""
        return {}

    def handles(self) -> Mapping[str, Handle]:
        """Points of the mechanism that can be dragged on the paper, by name."""
        return {}

    def with_less_ink(self) -> Iterable[Changes]:
        """Changes that may lighten heavy ink. The studio measures each before offering it."""
        return ()

    @classmethod
    def on_edit(cls, edit: Edit) -> None:
        """Make one change that the studio asks for, and any others that it needs."""
        edit.apply()


class _Deferred:
    def __init__(self, module: str) -> None:
        self._module = module

    def __set_name__(self, owner: type, name: str) -> None:
        self._package, self._name = owner.__module__.rpartition(".")[0], name

    def __get__(self, instance: object, owner: type) -> object:
        function = getattr(import_module(f"{self._package}.{self._module}"), self._name)
        return function.__get__(instance, owner)


def in_module(module: str) -> Any:
    """A method that is the function of the same name in another module of the kind's folder.

    That module is imported on first use, so that a plain drawing loads no rules or scenes.
    """
    return _Deferred(module)
