"""A design before it is checked: a file's values, overridden by options."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from gearart.errors import GearartError, dotted, warn, within
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import all_kinds
from gearart.params import Params, find_param, normal_key, replaced_by, require_param
from gearart.params.compound import counting
from gearart.params.units import OnBarePx, bare_lengths_in_px
from gearart.params.values import Value
from .design import SETUP, Design, figure_path, in_figure
from .figure import PLACEMENT, Figure, figure_params, sweeps_of
from .paths import Reader, edited, has_own_parts, lists_with, read_index, set_at, type_at
from .placing import USUAL_SEED
from .sweep import SWEEPS, count_copies


@dataclass
class FigureDraft:
    kind: type[Machine]
    values: dict[str, Any] = field(default_factory=dict)
    given: dict[str, object] = field(default_factory=dict)
    """The values that came from options, and not from the file."""
    given_parts: list[str] = field(default_factory=list)
    """The paths that options have set inside a list."""

    @property
    def params(self) -> Params:
        value = sweeps_of(self.kind, self.values)
        sweeps = {name: replace(PLACEMENT[name], value=value) for name in self.sweep_names}
        return {**figure_params(self.kind), **sweeps}

    @property
    def sweep_names(self) -> list[str]:
        return [name for name in SWEEPS if name not in self.kind.params]

    def type_at(self, path: Sequence[str]) -> tuple[list[str], Value[Any]]:
        return type_at(self.params, path, self.kind.kind, self.values)

    def read(self, name: str) -> Any:
        """A parameter's current value, or else its default."""
        p = self.params[name]
        return p.value.read(self.values.get(name, p.default))

    def set(self, path: Sequence[str], read: Reader) -> None:
        p = require_param(path[0], self.params, self.kind.kind)
        if len(path) > 1:
            self.expand(p.name)
            self._reset_counts(p.name)
            if has_own_parts(p):  # while the sweeps can still be read
                self._drop_sweep(".".join(self.type_at(path)[0]), with_parts=True)
            set_at(self.values, p, path[1:], read)
            self.given_parts.append(".".join(self.type_at(path)[0]))
            self._drop_sweep(self.given_parts[-1])
            return
        set_at(self.given, p, [], read)
        self._reset_implied(p.name)
        self._drop_sweep(p.name, with_parts=has_own_parts(p))
        self._reset_counts(p.name, is_ended=not self.given[p.name])
        if self._set_in_parts(p.name, read):
            return
        with within(p.name):
            self.values[p.name] = p.value.overriding(self.values.get(p.name), self.given[p.name])
        if self.values[p.name] is not None:
            # The file's values give way. Those of other options stay, to be checked with it.
            for name in replaced_by(p, self.params, self.values):
                for part in (part for part in self.given_parts if part.startswith(f"{name}.")):
                    warn(f"has no effect, since {p.name} replaces it; give {p.name} first", part)
                self.values[name] = self.given.get(name)
                self._drop_sweep(name)

    def machine(self, more: Mapping[str, object] | None = None) -> Machine:
        own = {name: v for name, v in self.values.items() if name in self.kind.params}
        return self.kind(**own | dict(more or {}))

    def build(self) -> Figure:
        own = {name: v for name, v in self.values.items() if name not in self.kind.params}
        return Figure(self.machine(self._first_values()), **own)

    def _first_values(self) -> dict[str, object]:
        """Those of swept choices such as a kit, so that the machine's other defaults suit them."""
        found = {}
        for name in (name for name in self.sweep_names if self.values.get(name)):
            with suppress(GearartError):  # the figure will say what is wrong
                for sweep in self.read(name):
                    p = self.kind.params.get(sweep.key)
                    if p and p.replaces and not any(map(self.values.get, (p.name, *p.replaces))):
                        found[p.name] = sweep.series.stops[0]
        return found

    def _reset_implied(self, name: str) -> None:
        """Forget the saved defaults that the old value of `name` implied."""
        if not self.params[name].decides:
            return
        with suppress(GearartError):  # the values may make sense only once all are given
            machine = self.machine()
            if vars(machine)[name] != self.given[name]:
                self.values |= {n: self.given.get(n) for n in machine.implied_by(name)}

    def expand(self, name: str) -> None:
        """Write out a value that was left to a preset or default, so that a part can change."""
        if (
            name not in self.kind.params
            or self.values.get(name, self.params[name].default) is not None
        ):
            return
        machine = self.machine()
        self.values |= machine.expand(name)
        is_sized = "size" not in self.kind.params and self.values.get("size")
        if self.machine().has_size and not machine.has_size and not is_sized:
            self.values["fit"] = self.given.get("fit", True)

    def _drop_sweep(self, key: str, with_parts: bool = False) -> None:
        """An option takes the place of the file's sweep of the same value."""
        for name in self.sweep_names:
            if name in self.given or name == key or not self.values.get(name):
                continue
            with within(name):
                sweeps = self.read(name)
            ended = [s for s in sweeps if s.key == key or (with_parts and s.startswith(f"{key}."))]
            if ended:
                self._reset_counts(name, is_ended=len(ended) == len(sweeps))
                self.values[name] = [sweep for sweep in sweeps if sweep not in ended]

    def _reset_counts(self, changed: str, is_ended: bool = False) -> None:
        """Forget a saved seed or count of copies that the old sweeps implied or leave unused."""
        if (
            changed not in ("sweep", "grid", "across", "down", "along")
            or changed in self.kind.params
        ):
            return
        if (
            changed in SWEEPS
            and "seed" not in self.kind.params
            and self.values.get("seed") == USUAL_SEED
        ):
            self.values["seed"] = self.given.get("seed")
        is_stale = is_ended and changed == "sweep"
        with suppress(GearartError):  # the old ones may be wrong, and then implied nothing
            is_stale |= self.read("copies") == count_copies(self.read("sweep"), None)
        if is_stale:
            self.values["copies"] = self.given.get("copies")

    def _set_in_parts(self, name: str, read: Reader) -> bool:
        """Where the file lists parts that each have this value, set it in all of them."""
        for listed, part in lists_with(self.params, name):
            if listed in self.values and listed not in self.given:
                with within(listed):
                    items = self.read(listed)
                if items:
                    self.values[listed] = [edited(part, item, [name], read) for item in items]
                    self.values.pop(name, None)
                    return True
        return False

    def overruled(self, figure: Figure) -> Iterator[tuple[str, str]]:
        """Each option that a sweep leaves without effect, and that sweep's key."""
        given = {name for name, value in self.given.items() if value is not None}
        if figure.clip and not figure.clip.is_margin:
            given.discard("position")  # it still places the clip
        for sweep in figure.sweeps:
            p = figure.machine.params.get(sweep.key)
            rivals = {sweep.key, *(replaced_by(p, self.params, self.values) if p else ())}
            yield from ((name, sweep.key) for name in sorted(rivals & {*given, *self.given_parts}))


@dataclass
class Draft:
    """Values by their parameters' names. They are checked together only by `build`."""

    figures: list[FigureDraft]
    setup: dict[str, Any] = field(default_factory=dict)
    verb_options: Sequence[str] = ()  # further names to suggest for an unknown key
    unchanged: Design | None = None
    """The design that it was made from, until a value is set."""
    in_place_of_design: str = ""
    """If it holds an SVG's bare lines that the user did not ask for: why, and the remedy."""

    @classmethod
    def of(cls, design: Design) -> Self:
        figures = []
        for figure in design.figures:
            values = {n: vars(figure)[n] for n in PLACEMENT} | figure.machine.param_values()
            figures.append(FigureDraft(type(figure.machine), values))
        return cls(figures, {name: vars(design)[name] for name in SETUP}, unchanged=design)

    def set(self, key: str, raw: object, on_bare_px: OnBarePx = None) -> None:
        """Override one value, such as `page`, `reach` or `figure.2.pendulums.1.phase`.

        Without `figure.N`, a figure's value is set in every figure that has it. With
        `on_bare_px`, the unitless lengths in `raw`, and only those, are px.
        """

        def read(value: Value[Any]) -> object:
            with bare_lengths_in_px(on_bare_px):
                return value.read(raw)

        path, self.unchanged = key.split("."), None
        if normal_key(path[0]) in ("figure", "figures") and len(path) > 2:
            with within("figure"):
                chosen = [read_index(path[1], len(self.figures))]
            path = path[2:]
        elif p := find_param(path[0], SETUP):
            set_at(self.setup, p, path[1:], read)
            # Figures have a `fit` too. Turning off the page's turns off theirs.
            is_shared_off = p.name in PLACEMENT and not self.setup[p.name]
            chosen = self._figures_with(p.name) if is_shared_off else []
        else:
            chosen = self._figures_with(path[0])
        for index in chosen:
            with within(figure_path(index, len(self.figures)) if len(path) > 1 else ""):
                self.figures[index].set(path, read)

    def _figures_with(self, key: str) -> list[int]:
        kinds = {figure.kind.kind: figure.params for figure in self.figures}
        known = {name: p for params in kinds.values() for name, p in params.items()}
        is_unknown = self.in_place_of_design and not find_param(key, known | SETUP)
        if is_unknown and any(find_param(key, kind.params) for kind in all_kinds().values()):
            self.require_machine(key)
        require_param(key, known | SETUP, " or ".join(kinds), self.verb_options)
        return [i for i, f in enumerate(self.figures) if find_param(key, f.params)]

    def require_machine(self, field: str = "source") -> Self:
        """For what asks about the machine, and would be misled by an SVG's bare lines."""
        if self.in_place_of_design:
            raise GearartError(f"needs a design, but {self.in_place_of_design}", field)
        return self

    def build(self) -> Design:
        with counting():
            return self.unchanged or self._built()

    def _built(self) -> Design:
        figures = []
        for index, figure in enumerate(self.figures):
            with in_figure(index, self.figures):
                figures.append(figure.build())
            for name, key in figure.overruled(figures[-1]):
                field = dotted(figure_path(index, len(self.figures)), name)
                warn(f"has no effect, since {key} is swept; leave out one of the two", field)
        return Design(figures, **self.setup)
