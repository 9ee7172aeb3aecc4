"""The routes. Each file that they serve is listed before the first request."""

import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from gearart.formats.plotter_names import GCODE_NAMES
from . import gallery
from .guard import OriginGuard
from .imports import identify_fields
from .jobs import BACKGROUND_JOBS, LIVE_JOBS
from .pictures import packed
from .pool import Pool

MAX_DROPPED = 32_000_000
"""The page sends only so much of a file. The design is near the start of an SVG."""
MAX_REQUEST = 52_000_000
"""Room for such a file in base64, beside a design."""
_PACKED = "application/octet-stream"
# The system's own table has the wrong type for scripts on some Windows computers.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES |= {".svg": "image/svg+xml", ".png": "image/png"}

_Endpoint = Callable[[Request], Awaitable[Response]]


def make_app(live: Pool, background: Pool, design: str | None) -> ASGIApp:
    static = Path(__file__).with_name("static")
    files = {f"/private/{path.name}": path for path in static.iterdir()}
    files |= {f"/private/gallery/{path.name}": path for path in gallery.previews()}
    files["/"] = static / "index.html"
    opening = {
        "launch": secrets.token_hex(8),
        "source": design,
        "usual": gallery.FIRST_DESIGN,
        "gallery": gallery.entries(),
        "starts": gallery.STARTS,
        "identify": identify_fields(),
        "plotters": GCODE_NAMES,
        "mostDropped": MAX_DROPPED,
    }
    start = Response(packed(opening), media_type=_PACKED)
    routes = [Route("/private/start", start, methods=["POST"])]
    routes += (Route(url, _file_endpoint(p)) for url, p in files.items() if p.suffix in _TYPES)
    endpoints = {job: _job_endpoint(live, job) for job in LIVE_JOBS}
    endpoints |= {job: _job_endpoint(background, job) for job in BACKGROUND_JOBS}
    endpoints["progress"] = _progress_endpoint(background)
    routes += (Route(f"/private/{name}", own, methods=["POST"]) for name, own in endpoints.items())
    return OriginGuard(Starlette(routes=routes))


def _file_endpoint(path: Path) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        return FileResponse(path, media_type=_TYPES[path.suffix])

    return endpoint


def _progress_endpoint(pool: Pool) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        return Response(packed(pool.progress()), media_type=_PACKED)

    return endpoint


def _job_endpoint(pool: Pool, job: str) -> _Endpoint:
    too_large = f"The request is over the limit of {MAX_REQUEST:,} bytes; use the command line."

    async def endpoint(request: Request) -> Response:
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST:
            return PlainTextResponse(too_large, 413)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_REQUEST:
                    return PlainTextResponse(too_large, 413)
        except ClientDisconnect:
            return Response(status_code=400)
        # With the body read, all that can still arrive is word that the page has hung up.
        ticket = request.query_params.get("ticket", "")
        status, content = await pool.run(job, bytes(body), request.receive(), ticket)
        return Response(content, status, media_type=_PACKED if status == 200 else "text/plain")

    return endpoint
