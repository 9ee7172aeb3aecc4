"""`vpype gearart`.

vpype imports every plug-in on every call, so this module imports nothing of gearart. The real
command is loaded when it is used.
"""

from typing import Any

import click


class _Entry(click.Command):
    """vpype's chain takes no group, and parses no options after a positional argument.

    So this takes the source off the front itself, and hands on the words that follow.
    """

    help_group = "Plugins"

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        from ._command import make_context

        return make_context(args, parent, extra)


gearart = _Entry("gearart", help="Draw with gears, linkages and pendulums, or measure lines.")
