import threading

import click

from gearart.design.toml import write_design
from gearart.errors import GearartError, held_warnings
from gearart.params import Field, Model, Omitted, param
from gearart.params.values import Flag, Whole
from .terminal import echo_warning
from .verb import GivenSource, source_argument, verb

_USUAL_PORT = 8642


class StudioOptions(Model):
    port: Field[int | None] = param(
        "The port on 127.0.0.1; 0 takes any free one.",
        Whole(0, 65_535),
        default=Omitted(f"{_USUAL_PORT}, or the next that is free"),
    )
    browser: Field[bool] = param("Open the page in the default browser.", Flag(), default=True)


@verb(source_argument(required=False), shared=(), settings=StudioOptions)
def studio(source: GivenSource, settings: StudioOptions) -> None:
    """Open a live editor in the browser, on SOURCE or else on your last work. Ctrl-C stops it.

    It takes the sources and options of gearart draw. The page is served to this computer alone,
    and it never changes SOURCE: download what you want to keep.
    """
    import webbrowser

    from gearart.render.resolving import with_pictures_reduced
    from gearart.studio.server import listening, serve

    with held_warnings(echo_warning):
        design = write_design(with_pictures_reduced(source.design())) if source.name else None
        if not source.name and (given := next(source.overrides(), None)):
            raise GearartError("needs a source; name a kind or a file after studio", given[0])
        ports = range(_USUAL_PORT, _USUAL_PORT + 20)
        listener = listening([*ports, 0] if settings.port is None else [settings.port])

    def on_ready(url: str) -> None:
        click.echo(f"The studio is at {url} and Ctrl-C stops it.")
        if settings.browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    serve(listener, design, on_ready)
