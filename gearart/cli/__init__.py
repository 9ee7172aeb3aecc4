"""The `gearart` command. Each verb is a file beside this one, and is loaded only when used."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click
from click.shell_completion import CompletionItem

from gearart import __version__
from gearart.errors import GearartError, held_warnings, show, suggest
from gearart.formats.input_files import begin_run
from .terminal import echo_warning, print_as_utf_8

VERBS = {
    "draw": "Draw a machine or a design file.",
    "studio": "Design by eye in the browser.",
    "info": "Say what a design draws, and what it takes to plot.",
    "explore": "Make a contact sheet of random designs, or of variations.",
    "gallery": "Build prints and a page from designs.",
    "animate": "Film a machine at work.",
    "sound": "Turn a drawing into sound.",
    "check": "Say whether real gears could draw a design.",
    "find": "Find gears that give a number of points.",
    "kit": "List a kit's parts, or copy it to edit.",
    "parts": "Lay out a design's gears to cut.",
    "symmetry": "Measure the symmetry of any SVG.",
    "identify": "Find the gears that drew any SVG.",
    "trace": "Make rotors that draw any SVG's outlines.",
    "tune": "Say where to clamp a harmonograph's weights.",
    "completion": "Print the script that gives a shell Tab completion.",
}


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (verb := cmd_name.lower()) in VERBS:
            command: click.Command = getattr(import_module(f"{__name__}.{verb}"), verb)
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        from gearart.kinds.registry import find_kind

        if find_kind(verb) or "." in verb:
            raise GearartError(
                f"{show(cmd_name)} needs a verb before it; try gearart draw {cmd_name}"
            )
        raise GearartError(f"{show(cmd_name)} is not a verb; {suggest(verb, VERBS)}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Verbs (gearart VERB --help tells more)"):
            formatter.write_dl(list(VERBS.items()))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        verbs = (CompletionItem(v, help=h) for v, h in VERBS.items() if v.startswith(incomplete))
        return [*verbs, *click.Command.shell_complete(self, ctx, incomplete)]


@click.group(
    cls=_Verbs,
    subcommand_metavar="VERB ...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="gearart %(version)s")
def gearart() -> None:
    """Drawing machines as true-size pen-plotter art.

    \b
    Try:
      gearart studio
      gearart draw spiro --ring 96 --wheel 56 --reach 0.8 -o rose.svg
      gearart draw harmonograph --ratio 3:2 -o star.png
      gearart find --points 7 --kit spirograph
    """


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Without `args`, the process is gearart's own, and is set up to start and end quickly."""
    if args is None:
        # No work here gains from OpenBLAS's threads, and each takes time and memory to start.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Loading makes many objects and no garbage, and leaving need not collect any.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        print_as_utf_8()
    sys.exit(_run(args))


def _run(args: Sequence[str] | None) -> int:
    begin_run()
    try:
        with held_warnings(echo_warning):
            return int(gearart.main(args, "gearart", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        problem = error.format_message()
    except GearartError as error:
        problem = str(error)
    except OSError as error:
        # Files report their own errors, so this is standard output. Detach it, or Python
        # fails again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        problem = f"output: cannot print: {error.strerror}; mend that, or write to a file"
    except MemoryError:
        problem = "there is not enough memory for this; free some, or raise --tolerance"
    except (click.Abort, KeyboardInterrupt):
        click.echo("Stopped.", err=True)
        return 130
    click.echo(f"Error: {problem}", err=True)
    return 2
