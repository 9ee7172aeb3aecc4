"""The commands that verbs are made from, for gearart and for vpype."""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from gearart.design import gallery
from gearart.design.design import SETUP, Design
from gearart.design.draft import Draft
from gearart.design.figure import PLACEMENT
from gearart.design.sweep import sweeps_last
from gearart.errors import GearartError, show, warn
from gearart.kinds.protocol import Machine
from gearart.kinds.registry import all_kinds, broken_kinds, find_kind
from gearart.params import AnyParam, Model, Params, normal_key
from gearart.tools.sources import open_source
from .options import JSON, OVERWRITE, USE, Option, completer, file_option, option_for, typed_values
from .output import VerbOutputs
from .terminal import Progress

_FIGURE = {name: p for name, p in PLACEMENT.items() if name not in SETUP}
_FIGURE_AND_PAGE = [*_FIGURE.values(), *SETUP.values()]
_STRAY = click.Argument(["stray"], nargs=-1, metavar="")
_SET = Option(
    ["--set", "sets"],
    multiple=True,
    metavar="PATH=VALUE",
    help="Override any one value, as in figure.2.pendulums.1.phase=20. Repeatable.",
)


def source_argument(required: bool = True) -> click.Argument:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
        prints = [gallery.PREFIX + name for name in gallery.names()] if typed else []
        return completer([*all_kinds(), *prints], files=True)(ctx, param, typed)

    return click.Argument(["source"], required=required, shell_complete=complete)


SOURCE = source_argument()


def verb(
    *params: click.Parameter,
    outputs: str = "",
    shared: Sequence[Option] = (OVERWRITE, JSON),
    **more: Any,
) -> Callable[[Callable[..., Any]], click.Command]:
    """Make a function a verb. `outputs` is the help of its -o, and `more` is for its Command."""
    command = SourceCommand if params[0].name == "source" else Command
    output = [file_option("-o --output --out outputs", outputs)] if outputs else []
    return click.command(cls=command, params=[*output, *params, *shared, _STRAY], **more)


class Command(click.Command):
    """It has an option for each parameter of `settings`, and passes them on as that model.

    If it has --overwrite, it passes that on with -o and --json as `out`, a VerbOutputs.
    """

    def __init__(
        self,
        name: str,
        params: Sequence[click.Parameter],
        settings: type[Model] | None = None,
        **more: Any,
    ) -> None:
        self._settings = settings
        own = map(option_for, settings.params.values() if settings else ())
        super().__init__(name, params=[*own, *params], **more)

    def invoke(self, ctx: click.Context) -> Any:
        given = ctx.params
        if stray := given.pop("stray", None):
            raise GearartError(
                f"{show(stray[0])} belongs to no option; join a list with commas "
                "(--pens red,blue), a number to its unit (2mm), and put -o before an output"
            )
        if model := self._settings:
            typed = {name: given.pop(name) for name in model.params}
            given["settings"] = model(**{p.name: v for p, v in typed_values(model.params, typed)})
        if "overwrite" in given:
            names, as_json = given.pop("outputs", ()), given.pop("as_json")
            given["out"] = VerbOutputs(given.pop("overwrite"), names=names, as_json=as_json)
        return super().invoke(ctx)


@dataclass(frozen=True)
class GivenSource:
    """The source that a command was given, and the options that override its values."""

    name: str
    use: str | None
    sets: Sequence[str]
    params: Params
    typed: Mapping[str, Any]

    @property
    def stem(self) -> str:
        """What outputs are named after."""
        return (gallery.path_of(self.name) or Path(self.name)).stem

    def overrides(self) -> Iterator[tuple[str, Any]]:
        """The key and text of each option, and then of each --set."""
        typed = typed_values(self.params, self.typed)
        yield from sweeps_last((normal_key(p.flag), text) for p, text in typed)
        for text in self.sets:
            key, equals, value = text.partition("=")
            if not equals:
                raise GearartError(f"{show(text)} has no value; write PATH=VALUE", "set")
            yield key, value

    def open(self) -> Draft:
        with Progress("Reading"):  # an SVG may have to be drawn again, to compare
            found = open_source(self.name, self.use)
        for key, value in self.overrides():
            found.set(key, value)
        return found

    def design(self) -> Design:
        return self.open().build()


class SourceCommand(Command):
    """A command that takes a source, and with it the options of any kind.

    Only the kind that is named is loaded, unless an option is not among its own. Then those of
    every kind parse, and the design refuses any that it has no use for.
    """

    def __init__(
        self,
        name: str,
        params: Sequence[click.Parameter],
        source: str = "",
        takes: type[Machine] = Machine,
        uses: Collection[str] | None = None,
        **more: Any,
    ) -> None:
        """`source` is for a caller that has already taken it off the arguments. The help lists
        the kinds that it `takes`. If it `uses` only some options of the figure and the page, it
        accepts the rest with a warning, so that one line serves every verb.
        """
        super().__init__(name, [*params, USE, _SET], **more)
        self._source, self._takes, self._uses = source, takes, uses
        self._kind: type[Machine] | None = None
        self._offered: Params = {}
        self._options: list[click.Parameter] = []

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        """Each call gets a copy of the command, since its options depend on the arguments."""
        return Command.make_context(copy(self), *args, **kwargs)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        if not self._offered:
            self._offer(all_kinds().values())
        return [*super().get_params(ctx), *self._options]

    def _offer(self, kinds: Iterable[type[Machine]]) -> set[str]:
        """Offer these kinds' options, and return all flags. Of two alike, the first is kept."""
        taken = {"-h", "--help"}.union(*(p.opts + p.secondary_opts for p in self.params))
        offered: dict[str, AnyParam] = {}
        self._options = []
        own = self._kind.params.values() if self._kind else ()
        shared = [p for p in _FIGURE_AND_PAGE if not (p.yields and p.name in {q.name for q in own})]
        for p in [*shared, *(p for kind in kinds for p in kind.params.values())]:
            if not {f"--{p.flag}", f"--no-{p.flag}"} & taken:
                offered[key := f"design_{len(offered)}"] = p
                self._options.append(option := option_for(p, key))
                taken |= {*option.opts, *option.secondary_opts}
        # A machine's values are set before the figure's and the page's.
        self._offered = dict(sorted(offered.items(), key=lambda item: item[1] in _FIGURE_AND_PAGE))
        return taken

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [self._source] if self._source else args
        if words and words[0].startswith("-"):  # the source comes later
            words = [word for word in words if word.lower() in all_kinds()]
        self._kind = find_kind(words[0]) if words else None
        named = [self._kind] if self._kind else []
        flags = {word.partition("=")[0] for word in args if word.startswith("--")}
        is_known = flags <= self._offer(named)
        if not (named if ctx.resilient_parsing else is_known):
            self._offer([*named, *all_kinds().values()])
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        given = ctx.params
        typed = {key: given.pop(key) for key in self._offered}
        name = given.get("source") or self._source
        use, sets = given.pop("use"), given.pop("sets")
        given["source"] = GivenSource(name, use, sets, self._offered, typed)
        if self._uses is not None:
            for p, _ in typed_values(self._offered, typed):
                if p in _FIGURE_AND_PAGE and p.name not in self._uses:
                    warn(f"has no effect on {self.name}, which looks only at the machine", p.name)
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        def section(title: str, options: Iterable[click.Parameter]) -> None:
            with formatter.section(title):
                rows = filter(None, (option.get_help_record(ctx) for option in options))
                formatter.write_dl(list(rows), col_max=24)

        kinds = [self._kind] if self._kind else [*all_kinds().values()]
        kinds = [kind for kind in kinds if issubclass(kind, self._takes)] or kinds
        if len(kinds) == 1:
            with formatter.section(kinds[0].kind):
                formatter.write_text(inspect.cleandoc(kinds[0].__doc__ or ""))
            section("Machine", map(option_for, kinds[0].params.values()))
        else:
            with formatter.section("Kinds (name one before --help to see its options)"):
                about = {kind.kind: kind.headline() for kind in kinds}
                broken = {name: f"It {problem}." for name, problem in broken_kinds().items()}
                formatter.write_dl([*about.items(), *broken.items()])
        if self._uses is None:
            section(
                "Figure", (option_for(p) for p in _FIGURE.values() if p in self._offered.values())
            )
            section("Page", map(option_for, SETUP.values()))
        section("Other", (p for p in super().get_params(ctx) if isinstance(p, click.Option)))
