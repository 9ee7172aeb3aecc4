"""Parameters, declared once. Arguments, flags, file keys and reference tables come from these."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform, overload

from gearart.errors import GearartError, show, suggest, within
from gearart.params.units import as_typed
from gearart.params.values import Value

T = TypeVar("T")
Given = TypeVar("Given")
REQUIRED: Any = inspect.Parameter.empty


@dataclass(eq=False)
class Param(Generic[T, Given]):
    """A read-only attribute of type T, which the constructor accepts as a `Given`."""

    value: Value[T]
    help: str
    default: object
    usual: tuple[float, float] | None
    flag: str
    kw_only: bool
    rare: bool
    sweeps: bool
    in_parts: bool
    name: str = ""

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


Field = Param[T, T | str]
Fields = Param[tuple[T, ...], Iterable[T | str] | str]


def param(
    value: Value[Any],
    help: str,
    *,
    default: object = REQUIRED,
    usual: tuple[float, float] | None = None,
    flag: str = "",
    kw_only: bool = True,
    rare: bool = False,
    sweeps: bool = True,
    in_parts: bool = False,
) -> Any:
    """Declare a parameter. `usual` is the range worth exploring, as on a slider.

    A `rare` one is left out of files while it has its default, which can therefore never change.
    Without `sweeps`, it is the same in every copy of a figure. With `in_parts`, setting it sets
    the value of the same name in each item of a list.
    """
    return Param(value, help, default, usual, flag, kw_only, rare, sweeps, in_parts)


def spelled(key: object) -> str:
    """A key as the models spell it."""
    return as_typed(key).replace("-", "_").replace(" ", "_")


def find_param(key: object, params: Mapping[str, Param[Any, Any]]) -> Param[Any, Any] | None:
    word = spelled(key)
    return params.get(word) or next((p for p in params.values() if word == spelled(p.flag)), None)


def require_param(
    key: object, params: Mapping[str, Param[Any, Any]], of: str, others: Iterable[str] = ()
) -> Param[Any, Any]:
    """`others` are names from elsewhere that an unknown key may have been meant for."""
    if found := find_param(key, params):
        return found
    remedy = suggest(spelled(key), [*others, *params])
    raise GearartError(f"{show(key)} is not a setting of {of}; {remedy}")


def by_name(
    table: Mapping[str, object], params: Mapping[str, Param[Any, Any]], of: str
) -> dict[str, object]:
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

    params: ClassVar[dict[str, Param[Any, Any]]] = {}
    noun: ClassVar[str] = ""
    """What messages call it, if not by the name of its class."""
    delicate: ClassVar[tuple[str, ...]] = ()
    """Parameters that set a frequency, so that a figure survives only a slight change in them."""

    def __init_subclass__(cls) -> None:
        own = {name: p for name, p in vars(cls).items() if isinstance(p, Param)}
        cls.params = own | {name: p for name, p in cls.params.items() if name not in own}
        kinds = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY
        cls.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [
                inspect.Parameter(p.name, kinds[p.kw_only], default=p.default)
                for p in cls.params.values()
            ]
        )

    def __init__(self, /, *args: object, **kwargs: object) -> None:
        given = by_name(kwargs, self.params, self.display_name())
        in_order = [p.name for p in self.params.values() if not p.kw_only and p.name not in given]
        if len(args) > len(in_order):
            raise TypeError(f"{type(self).__name__} takes these by name: {', '.join(self.params)}")
        given.update(zip(in_order, args, strict=False))
        self._take({name: given.get(name, p.default) for name, p in self.params.items()})

    @classmethod
    def display_name(cls) -> str:
        return cls.noun or cls.__name__.lower()

    def _take(self, values: Mapping[str, object]) -> None:
        for name, raw in values.items():
            p = self.params[name]
            if raw is REQUIRED:
                raise GearartError(f"is missing; give {p.value.expects}", name)
            with within(name):
                vars(self)[name] = p.value.read(raw)
        self.check_values()

    def check_values(self) -> None:
        """Refuse values that contradict each other."""

    def replace(self, /, **changes: object) -> Self:
        """A copy with some values changed."""
        named = by_name(changes, self.params, self.display_name())
        changed = object.__new__(type(self))
        vars(changed).update(vars(self))
        changed._take(named)
        return changed

    def to_table(self) -> dict[str, object]:
        """The values as a design file holds them."""
        written = {
            name: self.params[name].value.write(v) for name, v in self.stated_values().items()
        }
        return {name: value for name, value in written.items() if value is not None}

    def stated_values(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if value is not None and not (self.params[name].rare and self.is_default(name))
        }

    def is_default(self, name: str) -> bool:
        p = self.params[name]
        return p.default is not REQUIRED and bool(vars(self)[name] == p.value.read(p.default))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only; use .replace({name}=...)")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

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
