"""Options made from declared parameters, and those that many verbs share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from gearart.errors import GearartError, show, warn
from gearart.formats.plotter_names import NAMES
from gearart.params import REQUIRED, AnyParam, Params
from gearart.params.values import Auto, Flag, Several, stated

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def completer(words: Iterable[str] = (), files: bool = False) -> Completer:
    """A shell lists either words or files, so files that start like a word are listed as words."""

    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
        found = [word for word in words if word.startswith(typed)]
        if files and not found:
            return [CompletionItem(typed, type="file")]
        if files:
            sources = (p.name for p in Path().iterdir() if p.suffix in (".toml", ".svg"))
            found += (name for name in sources if name.startswith(typed))
        return [*map(CompletionItem, found)]

    return complete


FILES = completer(files=True)


class Option(click.Option):
    """An option whose help shows one long name, whatever other spellings it takes."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        return record and (re.sub(r"(--[\w-]+)(, --[\w-]+)+", r"\1", record[0]), record[1])


def file_option(names: str, about: str, metavar: str = "FILE", multiple: bool = True) -> Option:
    return Option(
        names.split(), multiple=multiple, metavar=metavar, shell_complete=FILES, help=about
    )


JSON = Option(["--json", "as_json"], is_flag=True, help="Report as JSON.")
ANY_DRAWING = click.Argument(["file"], metavar="SVG|PICTURE", shell_complete=FILES)
FOLDER = file_option(
    "-o --output --out outputs", "The folder to fill.  [default: a new one]", "DIR"
)
OVERWRITE = Option(
    ["--overwrite"], is_flag=True, help="Replace even an input, or a file that was edited since."
)


def _only_device(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> object:
    if len(set(typed)) > 1:
        problem = "is given more than once; put all its values in one, as in grbl,speed=30"
        raise GearartError(problem, "device")
    return typed[0] if typed else None


DEVICE = Option(
    ["--device", "--plotter", "device"],
    multiple=True,
    callback=_only_device,
    metavar="NAME|FILE[,KEY=VALUE...]",
    shell_complete=completer(NAMES, files=True),
    help=f"The plotter: {', '.join(NAMES)}, an HPGL plotter such as hp7475a, or a TOML file. What "
    "it cannot reach is refused.  [default: grbl for G-code]",
)
ARCS = Option(
    ["--arcs/--no-arcs"],
    default=None,
    help="Fit arcs in G-code and DXF, or write only straight moves.  [default: the device's]",
)
USE = Option(
    ["--use"],
    metavar="design|lines",
    shell_complete=completer(("design", "lines")),
    help="What to take from an SVG.  [default: its design if it still shows that, else its lines]",
)


def default_text(p: AnyParam) -> str:
    """A parameter's default, as one would type it or in words."""
    if isinstance(p.value, Auto):
        return p.value.means
    if p.default is REQUIRED:
        return "required"
    written = p.value.write(p.value.read(p.default))
    if isinstance(written, list | dict):
        return ",".join(map(str, written)) or "none"
    return (str(written).lower() if isinstance(written, bool) else str(written)) or "none"


def option_for(p: AnyParam, key: str = "") -> Option:
    """An option that passes its text on unread, each time that it is given, under `key`."""
    value = stated(p.value)
    if isinstance(value, Flag):
        usual = {"true": "on", "false": "off"}.get(text := default_text(p), text)
        flags = f"--{p.flag}/--no-{p.flag}"
        return Option([flags, key or p.name], default=None, help=f"{p.help}  [default: {usual}]")
    repeatable = " Repeatable." if value.repeated else ""
    return Option(
        [*(f"--{flag}" for flag in (p.flag, p.alias) if flag), key or p.name],
        multiple=True,
        metavar=value.metavar,
        shell_complete=completer(value.choices, files="FILE" in value.metavar),
        help=f"{p.help}{repeatable}  [default: {default_text(p)}]",
    )


def typed_values(params: Params, given: Mapping[str, Any]) -> Iterator[tuple[AnyParam, Any]]:
    """Each of `params` that the user gave as an option, with its text."""
    for key, p in params.items():
        value, typed = stated(p.value), given[key]
        if isinstance(typed, bool) or (typed and value.repeated):
            yield p, typed
        elif typed and isinstance(value, Several) and value.least < value.most:
            yield p, ",".join(typed)
        elif typed:
            if len(set(typed)) > 1:
                last = show(typed[-1])
                warn(f"is given more than once, and only the last, {last}, counts", p.name)
            yield p, typed[-1]
