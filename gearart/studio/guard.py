"""Who may talk to the studio: only its own page, under a name that means this computer."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a tunnel may use another.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class OriginGuard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        problem = _refusal(Headers(scope=scope), scope["path"])
        app = PlainTextResponse(problem, 403) if problem else self._app
        await app(scope, receive, send_with_headers)


def _refusal(headers: Headers, path: str) -> str | None:
    host = headers.get("host", "").lower()
    if not _OWN_HOST.fullmatch(host):
        return (
            "The studio answers only to 127.0.0.1 and localhost; use the address that it printed."
        )
    is_foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
    # A link to the page may be anywhere.
    is_foreign |= headers.get("sec-fetch-site") in ("cross-site", "same-site") and path != "/"
    return "The studio answers only its own page." if is_foreign else None
