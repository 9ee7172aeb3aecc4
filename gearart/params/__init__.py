"""Declared parameters, and the frozen models that hold them.

One `param(...)` gives a Python argument, a flag, a key in design files, a control in the studio
and a row in the manual.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter, Signature, get_annotations
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform, overload

from gearart.errors import GearartError, show, suggest, within
from gearart.params.values import Several
from .inference import Inferred, usual_range
from .units import as_typed
from .values import Auto, Ratio, Value, stated

T = TypeVar("T")
Given = TypeVar("Given")

REQUIRED: Any = Parameter.empty
SLIGHTLY = 0.04
"""The `vary_by` of a value that sets a frequency, where more would spoil the figure."""


@dataclass(eq=False)
class Param(Generic[T, Given]):
    """A read-only attribute of type T, which the constructor accepts as a `Given`."""

    help: str
    value: Value[T]
    default: object
    usual: tuple[float, float] | None
    """The range of its slider, and of what `explore` tries."""
    name: str = ""
    flag: str = ""
    """The command-line option's name, if it differs."""
    alias: str = ""
    """Another spelling that it is documented under."""
    kw_only: bool = True
    rare: bool = False
    """Left out of files while it has its default, which can therefore never change."""
    sweeps: bool = True
    yields: bool = False
    """Of a figure's: a kind may have a parameter of this name, which then takes its place."""
    in_parts: bool = False
    """Setting it sets the value of the same name in each item of a list."""
    replaces: tuple[str, ...] = ()
    """Parameters that are dropped when this one is given, as it says the same another way."""
    decides: tuple[str, ...] = ()
    """Parameters whose defaults depend on this one."""
    swept_with: str = ""
    """A parameter that must keep its given value when this one is swept."""
    always_named: bool = False
    """Recipes name it even at its default."""
    advanced: bool = False
    """The studio folds it away."""
    first_sweep: bool = False
    """The studio's new sweep starts with it."""
    adds_ink: bool = False
    """The studio may lower it, where the ink is heavy."""
    examples: tuple[str, ...] = ()
    step: float | None = None
    """Its slider's step, for a speed: between steps, the figure would take very long to close."""
    vary_by: float | None = None
    """Variations change it by this share of its value, and not of its usual range.
    It is 0 for a size, as the page may have no room for more."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.flag = self.flag or name.replace("_", "-")

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> object:
        return self if instance is None else vars(instance)[self.name]

    def __set__(self, instance: object, value: Given) -> None:
        raise AttributeError(f"{self.name} is read-only; use .replace({self.name}=...)")


AnyParam = Param[Any, Any]
Params = Mapping[str, AnyParam]
_Raw = float | str | Mapping[str, object]
Field = Param[T, T | str]
ExactField = Param[T, T | float | str]
ListField = Param[tuple[T, ...], Iterable[T | _Raw] | T | _Raw]
OptionalListField = Param[tuple[T, ...] | None, Iterable[T | _Raw] | T | _Raw | None]


class Omitted:
    """A default of None, typed as `auto` or one of `words`. `means` says what happens then."""

    def __init__(self, means: str, *words: str) -> None:
        self.means, self.words = means, words


def param(
    help: str,
    value: Value[Any] | None = None,
    /,
    *,
    default: object = REQUIRED,
    least: float | None = None,
    most: float | None = None,
    unit: str = "",
    choices: Sequence[str] = (),
    usual: tuple[float, float] | None = None,
    **options: Any,
) -> Any:
    """Declare a parameter of a machine.

    Its type is the attribute's annotation: int, float, Fraction, bool or str. A number is kept
    from `least` to `most`, a float may have the `unit` "mm", "deg" or "s", and a str may have
    `choices`. With a default of None, it may be left out. `usual` is the range of its slider.
    gearart's own models give a `value` type instead, and any of Param's fields as `options`.
    """
    value = value or Inferred(least, most, unit, tuple(choices))
    if isinstance(default, Omitted):
        value, default = Auto(value, default.means, *default.words), None
    return Param(help, value, default, usual, **options)


def normal_key(key: object) -> str:
    """A key in snake case, as parameters are named."""
    return as_typed(key).replace("-", "_").replace(" ", "_")


def find_param(key: object, params: Params) -> AnyParam | None:
    word = normal_key(key)
    others = (p for p in params.values() if word in (p.flag.replace("-", "_"), p.alias or p.name))
    return params.get(word) or next(others, None)


def require_param(key: object, params: Params, of: str, others: Iterable[str] = ()) -> AnyParam:
    """Find a parameter, or refuse the key. `others` are further names to suggest."""
    if found := find_param(key, params):
        return found
    remedy = suggest(normal_key(key), [*others, *params])
    raise GearartError(f"{show(key)} is not a setting of {of}; {remedy}")


def replaced_by(p: AnyParam, params: Params, values: Mapping[str, object]) -> list[str]:
    """The names of those `values` that are dropped when `p` is given."""
    return [name for name in p.replaces if stated(params[name].value).gives_way(values.get(name))]


def by_name(table: Mapping[str, object], params: Params, of: str) -> dict[str, object]:
    """`table` under the parameters' own names. Unknown and doubled keys are refused."""
    named: dict[str, object] = {}
    for key, raw in table.items():
        name = require_param(key, params, of).name
        if name in named:
            raise GearartError(f"is given twice, once as {show(key)}; remove one", name)
        named[name] = raw
    return named


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(param,))
class Model:
    """A frozen, validated set of parameters that compares by value."""

    params: ClassVar[dict[str, AnyParam]] = {}
    noun: ClassVar[str] = ""
    """Its name in messages, if not the class's."""
    spare_names: ClassVar[frozenset[str]] = frozenset()
    """Methods that only users call, and whose names a parameter may therefore take."""

    def __init_subclass__(cls) -> None:
        own = {name: p for name, p in vars(cls).items() if isinstance(p, Param)}
        for name, p in own.items():
            with within(f"{cls.__name__}.{name}"):
                members = (vars(base).get(name, p) for base in cls.__mro__)
                if name not in cls.spare_names and not all(isinstance(m, Param) for m in members):
                    raise GearartError("is a name that gearart uses; rename it")
                if name != normal_key(name):
                    raise GearartError("must be in lower case, as options and files ignore case")
                if isinstance(p.value, Inferred):
                    value = p.value.for_type(
                        get_annotations(cls, eval_str=True).get(name, type(p.default))
                    )
                    default = None if p.default in (None, REQUIRED) else value.read(p.default)
                    if p.usual is not None:
                        Several(value, 2, 2).read(p.usual)
                    p.usual = p.usual or usual_range(value, default)
                    p.value = Auto(value, "none", "none") if p.default is None else value
        cls.params = own | {name: p for name, p in cls.params.items() if name not in own}
        kinds = Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY
        args = [Parameter(p.name, kinds[p.kw_only], default=p.default) for p in cls.params.values()]
        cls.__signature__ = Signature(args)  # type: ignore[attr-defined]

    def __init__(self, /, *args: object, **kwargs: object) -> None:
        given = by_name(kwargs, self.params, self.display_name())
        in_order = [p.name for p in self.params.values() if not p.kw_only and p.name not in given]
        if len(args) > len(in_order):
            raise TypeError(f"{type(self).__name__} takes these by name: {', '.join(self.params)}")
        given.update(zip(in_order, args, strict=False))
        self._read_values({name: given.get(name, p.default) for name, p in self.params.items()})

    @classmethod
    def display_name(cls) -> str:
        return cls.noun or cls.__name__.lower()

    def _read_values(self, values: Mapping[str, object]) -> None:
        for name, raw in values.items():
            p = self.params[name]
            if raw is REQUIRED:
                raise GearartError(f"is missing; give {p.value.expects}", name)
            vars(self)[name] = p.value.read_as(name, raw)
        self.check_values()

    def check_values(self) -> None:
        """Refuse values that contradict each other."""

    def replace(self, /, **changes: object) -> Self:
        """A copy with some values changed."""
        named = by_name(changes, self.params, self.display_name())
        changed = object.__new__(type(self))
        vars(changed).update(self.param_values())
        changed._read_values(named)
        return changed

    def to_table(self) -> dict[str, object]:
        """The values as a design file holds them."""
        values = self.stated_values()
        written = {name: self.params[name].value.write(value) for name, value in values.items()}
        return {name: value for name, value in written.items() if value is not None}

    def param_values(self) -> dict[str, Any]:
        values = vars(self)
        return {name: values[name] for name in self.params}

    def stated_values(self) -> dict[str, Any]:
        """The values that a design file would mention."""
        return {
            name: value
            for name, value in self.param_values().items()
            if value is not None and not (self.params[name].rare and self.is_default(name))
        }

    def is_default(self, name: str) -> bool:
        p = self.params[name]
        return p.default is not REQUIRED and bool(vars(self)[name] == p.value.read(p.default))

    def unused_params(self) -> set[str]:
        """Parameters that mean nothing beside the other values. The studio hides them."""
        return set()

    def changes_with(self, name: str, value: object) -> dict[str, object]:
        """What else must change for the studio to give one parameter a new value."""
        return {}

    def next_item(self, items: Sequence[Self]) -> object:
        """What the studio adds to a list of `items` that ends in this one."""
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only; use .replace({name}=...)")

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return False
        return self.param_values() == other.param_values()

    def __hash__(self) -> int:
        return hash((type(self), *self.param_values().values()))

    def __repr__(self) -> str:
        values = (f"{name}={value!r}" for name, value in self.stated_values().items())
        return f"{type(self).__name__}({', '.join(values)})"


M = TypeVar("M", bound=Model)


class Part(Value[M]):
    """A model inside another: an instance, a table, or text of the form `key=value,...`."""

    def __init__(self, model: type[M], metavar: str, example: str) -> None:
        self.model, self.metavar, self.example = model, metavar, example
        self.expects = f"{metavar}, as in {example}"

    def read(self, raw: object) -> M:
        if isinstance(raw, self.model):
            return raw
        table = self._parse(raw) if isinstance(raw, str) else raw
        if not isinstance(table, Mapping):
            self.refuse(raw, "is neither text nor a table")
        return self.model(**{str(key): value for key, value in table.items()})

    def _parse(self, text: str) -> Mapping[str, object]:
        pairs = [item.split("=") for item in text.split(",")]
        if any(len(pair) != 2 for pair in pairs) or len(dict(pairs)) < len(pairs):
            self.refuse(text, "does not give each key one value")
        return dict(pairs)

    def write(self, value: M) -> object:
        return value.to_table()

    def new_item(self, items: Sequence[M]) -> object:
        return items[-1].next_item(items) if items else self.example


class NamedRatio(Ratio):
    """A ratio whose terms have names, so that a path such as `train.1.ring` reaches one."""

    def __init__(self, high: int, example: str, **terms: AnyParam) -> None:
        super().__init__(high, example)
        self.terms = {name: replace(p, name=name, value=self.term) for name, p in terms.items()}
