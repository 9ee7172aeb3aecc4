"""The `gearart` command. Each verb is a file beside this one."""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from gearart import __version__
from gearart.cli.animate import animate
from gearart.cli.check import check
from gearart.cli.draw import draw
from gearart.cli.explore import explore
from gearart.cli.find import find
from gearart.cli.gallery import gallery
from gearart.cli.identify import identify
from gearart.cli.info import info
from gearart.cli.kit import kit
from gearart.cli.parts import parts
from gearart.cli.sound import sound
from gearart.cli.studio import studio
from gearart.cli.symmetry import symmetry
from gearart.cli.terminal import echo_warning
from gearart.cli.trace import trace
from gearart.cli.tune import tune
from gearart.errors import GearartError, held_warnings, show
from gearart.sources import kind_named


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and (kind_named(cmd_name) or "." in cmd_name):
            ctx.fail(f"{show(cmd_name)} needs a verb before it; try gearart draw {cmd_name}")
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=_Verbs,
    commands=[
        draw,
        studio,
        info,
        explore,
        gallery,
        animate,
        sound,
        check,
        find,
        kit,
        parts,
        symmetry,
        identify,
        trace,
        tune,
    ],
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
    sys.exit(_run(args))


def _run(args: Sequence[str] | None) -> int:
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
    except (click.Abort, KeyboardInterrupt):
        click.echo("Stopped.", err=True)
        return 130
    click.echo(f"Error: {problem}", err=True)
    return 2
