import os
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from gearart.params.values import Choice
from .options import completer

_SHELLS = Choice("bash", "zsh", "fish")


@click.command()
@click.argument(
    "shell", required=False, metavar="[bash|zsh|fish]", shell_complete=completer(_SHELLS.choices)
)
@click.pass_context
def completion(ctx: click.Context, shell: str | None) -> None:
    """Print the script that completes verbs, kinds, options, choices and files on Tab.

    \b
    Add the line for your shell to its start-up file:
      eval "$(gearart completion bash)"
      eval "$(gearart completion zsh)"
      gearart completion fish | source
    """
    shell = shell or Path(os.environ.get("SHELL", "")).name
    script = get_completion_class(_SHELLS.read_as("shell", shell))
    assert script
    click.echo(script(ctx.find_root().command, {}, "gearart", "_GEARART_COMPLETE").source())
