"""`gearart studio`."""

import threading
from typing import Any

import click

from gearart.cli.completing import offering
from gearart.cli.options import (
    STRAY,
    SourceCommand,
    design_from,
    options_for,
    overrides,
    settings_from,
)
from gearart.cli.terminal import echo_warning
from gearart.design.toml import write_design
from gearart.errors import GearartError, held_warnings
from gearart.kinds import KINDS
from gearart.params import Field, Model, param
from gearart.params.values import Auto, Flag, Whole

_USUAL_PORT = 8642


class Serving(Model):
    port: Field[int | None] = param(
        Auto(Whole(0, 65_535), f"{_USUAL_PORT}, or the next that is free"),
        "The port on 127.0.0.1; 0 takes any free one.",
        default=None,
    )
    browser: Field[bool] = param(Flag(), "Open the page in the default browser.", default=True)


@click.command(cls=SourceCommand, params=options_for(Serving))
@click.argument("source", required=False, shell_complete=offering(KINDS, files=True))
@STRAY
def studio(source: str | None, **options: Any) -> None:
    """Open a live editor in the browser, on SOURCE or else on your last work. Ctrl-C stops it.

    It takes the sources and options of gearart draw. The page is served to this computer alone,
    and it never changes SOURCE: download what you want to keep.
    """
    import webbrowser

    from gearart.studio.server import listening, serve

    with held_warnings(echo_warning):
        settings = settings_from(Serving, options)
        design = None if source is None else write_design(design_from(source, options))
        if source is None and (given := next(overrides(options), None)):
            raise GearartError("needs a source; name a kind or a file after studio", given[0])
        ports = range(_USUAL_PORT, _USUAL_PORT + 20)
        listener = listening([*ports, 0] if settings.port is None else [settings.port])

    def on_ready(url: str) -> None:
        click.echo(f"The studio is at {url} and Ctrl-C stops it.")
        if settings.browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    serve(listener, design, on_ready)
