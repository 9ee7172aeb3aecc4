"""Listening on loopback, and running the app until Ctrl-C."""

import asyncio
import errno
import socket
from collections.abc import Callable, Sequence

import uvicorn

from gearart.errors import GearartError
from .app import make_app
from .pool import Pool

HOST = "127.0.0.1"


def listening(ports: Sequence[int]) -> socket.socket:
    """A socket on the first of `ports` that is free."""
    for port in ports:
        try:
            return socket.create_server((HOST, port))
        except OSError as error:
            why = "is in use" if error.errno == errno.EADDRINUSE else f"failed ({error.strerror})"
    raise GearartError(f"{port} {why}; give another, or leave --port out for a free one", "port")


def serve(listener: socket.socket, design: str | None, on_ready: Callable[[str], None]) -> None:
    """`design` is the text of a design file for the page to open."""
    # Without this, each small answer would wait 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    live, background = Pool(is_background=False), Pool(is_background=True)

    def close() -> None:
        live.close()
        background.close()

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            live.start()
            self.starting = asyncio.create_task(background.start_after(live))
            await super().startup(sockets)
            on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            close()  # first, so that no request is left waiting
            await super().shutdown(sockets)

    config = uvicorn.Config(
        make_app(live, background, design),
        lifespan="off",
        ws="none",
        log_level="critical",
        log_config=None,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    try:
        Server(config).run([listener])
    finally:
        close()
        listener.close()
