"""Options and help made from the declared parameters, for every verb and for vpype."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from gearart.cli.completing import FILES, offering
from gearart.cli.terminal import Progress
from gearart.design.design import SETUP, Design
from gearart.design.draft import Draft
from gearart.design.figure import PLACEMENT
from gearart.errors import GearartError, show, warn
from gearart.kinds import KINDS
from gearart.kinds.protocol import Machine
from gearart.params import REQUIRED, Model, Param
from gearart.params.values import Auto, Flag, Several, stated
from gearart.tools.sources import as_draft, kind_named, open_source
from gearart.tools.stored.lines import Lines

_Settings = TypeVar("_Settings", bound=Model)
_FIGURE = {name: p for name, p in PLACEMENT.items() if name not in SETUP}
JSON = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
SOURCE = click.argument("source", shell_complete=offering(KINDS, files=True))
ANY_SVG = click.argument("file", metavar="FILE.svg", shell_complete=FILES)
OUT = click.option(
    "-o",
    "--out",
    "--output",
    metavar="DIR",
    shell_complete=FILES,
    help="The folder to fill.  [default: a new one]",
)
OVERWRITE = click.option(
    "--overwrite", is_flag=True, help="Replace even an input, or a file that was edited since."
)
USE = click.Option(
    ["--use"],
    metavar="design|lines",
    shell_complete=offering(("design", "lines")),
    help="What to take from an SVG.  [default: its design if it still shows that, else its lines]",
)
STRAY = click.argument("stray", nargs=-1, metavar="")
_SET = click.Option(
    ["--set", "sets"],
    multiple=True,
    metavar="PATH=VALUE",
    help="Override any one value, as in figure.2.pendulums.1.phase=20. Repeatable.",
)


def outputs_option(about: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option(
        "-o",
        "--output",
        "--out",
        "outputs",
        multiple=True,
        metavar="FILE",
        shell_complete=FILES,
        help=about,
    )


def default_text(p: Param[Any, Any]) -> str:
    """A parameter's default, as one would type it or in words."""
    if isinstance(p.value, Auto):
        return p.value.means
    if p.default is REQUIRED:
        return "required"
    written = p.value.write(p.value.read(p.default))
    if isinstance(written, list | dict):
        return ",".join(map(str, written)) or "none"
    return str(written).lower() or "none"


def _option(p: Param[Any, Any], *others: str) -> click.Option:
    """An option that passes its text on unread, each time that it is given."""
    value = stated(p.value)
    if isinstance(value, Flag):
        usual = {"true": "on", "false": "off"}.get(text := default_text(p), text)
        flags = f"--{p.flag}/--no-{p.flag}"
        return click.Option([flags, p.name], default=None, help=f"{p.help}  [default: {usual}]")
    repeated = isinstance(value, Several) and value.repeated
    return click.Option(
        [f"--{p.flag}", *others, p.name],
        multiple=True,
        metavar=value.metavar,
        shell_complete=partial(_complete, p),
        help=f"{p.help}{' Repeatable.' * repeated}  [default: {default_text(p)}]",
    )


def _complete(
    p: Param[Any, Any], ctx: click.Context, param: click.Parameter, typed: str
) -> list[CompletionItem]:
    """Kinds share a flag, but each has its own choices for it."""
    kind = ctx.meta.get("gearart.kind")
    value = stated((KINDS[kind].params.get(p.name, p) if kind else p).value)
    return offering(value.choices, files="FILE" in value.metavar)(ctx, param, typed)


def _all_params() -> dict[str, Param[Any, Any]]:
    machines = {name: p for machine in KINDS.values() for name, p in machine.params.items()}
    return machines | _FIGURE | SETUP


def options_for(model: type[Model], **also: str) -> list[click.Parameter]:
    """`also` gives an option the name that another verb has for the same thing."""
    return [_option(p, *filter(None, [also.get(p.name)])) for p in model.params.values()]


def typed_values(
    params: Mapping[str, Param[Any, Any]], given: Mapping[str, Any]
) -> Iterator[tuple[str, Any]]:
    """Those of `params` that are among a command's parsed options, each with its text."""
    for name, p in params.items():
        value, typed = stated(p.value), given[name]
        if isinstance(typed, bool):
            yield name, typed
        elif typed and isinstance(value, Several) and value.least < value.most:
            yield name, typed if value.repeated else ",".join(typed)
        elif typed:
            if len(set(typed)) > 1:
                warn(f"is given more than once, and only the last, {show(typed[-1])}, counts", name)
            yield name, typed[-1]


def settings_from(model: type[_Settings], given: Mapping[str, Any]) -> _Settings:
    """A verb's own settings, from the options that `options_for` gave it."""
    return model(**dict(typed_values(model.params, given)))


def overrides(given: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The design values among a command's parsed options, each with its key."""
    yield from typed_values(_all_params(), given)
    for text in given["sets"]:
        key, equals, value = text.partition("=")
        if not equals:
            raise GearartError(f"{show(text)} has no value; write PATH=VALUE", "set")
        yield key, value


def refuse_stray(stray: Sequence[str]) -> None:
    if stray:
        raise GearartError(
            f"{show(stray[0])} belongs to no option; join a list with commas (--pens red,blue), "
            "a number to its unit (2mm), and put -o before an output"
        )


def design_from(source: str, options: Mapping[str, Any]) -> Design:
    """The design that a `SourceCommand` was given."""
    return as_draft(source_from(source, options)).build()


def source_from(source: str, options: Mapping[str, Any]) -> Draft | Lines:
    refuse_stray(options["stray"])
    with Progress("Reading"):  # an SVG may have to be drawn again, to compare
        found = open_source(source, options["use"])
    for key, value in overrides(options):
        found.set(key, value)
    return found


class SourceCommand(click.Command):
    """A command that takes a source, and with it the options of every kind.

    A file can hold any kinds, so all their options parse. The design then refuses those that
    it has no use for, and the help shows only those of the kind named.
    """

    takes: type = Machine
    """The kinds that the help lists."""
    draws = True
    """If not, the figure's and the page's options are taken, so that one line serves every verb,
    but are kept out of the help."""

    def __init__(
        self, name: str, params: Sequence[click.Parameter], kind: str | None = None, **settings: Any
    ) -> None:
        """`kind` is for a caller that has already taken the source off the arguments."""
        self._kind = kind
        self._own = [p for p in params if isinstance(p, click.Option)]
        shared = [*map(_option, _all_params().values()), USE, _SET]
        super().__init__(name, params=[*params, *shared], **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["gearart.kind"] = next(filter(None, map(kind_named, args)), None)
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Without the options of other kinds."""
        own = KINDS[kind].params if (kind := ctx.meta.get("gearart.kind")) else _all_params()
        others = _all_params().keys() - own.keys() - _FIGURE.keys() - SETUP.keys()
        hidden = {
            flag for p in self.params if p.name in others for flag in (*p.opts, *p.secondary_opts)
        }
        return [
            item for item in super().shell_complete(ctx, incomplete) if item.value not in hidden
        ]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        def section(title: str, options: Iterable[click.Option]) -> None:
            with formatter.section(title):
                rows = filter(None, (option.get_help_record(ctx) for option in options))
                formatter.write_dl(list(rows), col_max=24)

        if kind := self._kind or ctx.meta.get("gearart.kind"):
            with formatter.section(kind):
                formatter.write_text(inspect.getdoc(KINDS[kind]) or "")
            section("Machine", map(_option, KINDS[kind].params.values()))
        else:
            with formatter.section("Kinds (name one before --help to see its options)"):
                about = (
                    (k, (m.__doc__ or "").split("\n")[0])
                    for k, m in KINDS.items()
                    if issubclass(m, self.takes)
                )
                formatter.write_dl(list(about))
        if self.draws:
            section("Figure", map(_option, _FIGURE.values()))
            section("Page", map(_option, SETUP.values()))
        section("Other", filter(None, [*self._own, USE, _SET, self.get_help_option(ctx)]))


class MachineCommand(SourceCommand):
    """A command about a source's machines, and not about how they lie on the page."""

    draws = False
    minds: tuple[str, ...] = ("sweep", "copies")
    """The figure's and the page's options that it does use."""

    def invoke(self, ctx: click.Context) -> Any:
        for name, _ in typed_values(_FIGURE | SETUP, ctx.params):
            if name not in self.minds:
                warn(f"has no effect on {self.name}, which looks only at the gears", name)
        return super().invoke(ctx)
