"""Keeping other sites out: they may not call the server, and the page may not call them."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nazeer.errors import UsageError
from nazeer.web.failures import refusal

_LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cache-control", b"no-store"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    """`proxies` are the host names under which a proxy serves it."""

    def __init__(self, app: ASGIApp, proxies: Iterable[str]) -> None:
        self._app = app
        self._proxies = frozenset(map(_proxy_name, proxies))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        objection = self._objection(scope) if scope["type"] == "http" else None
        await (refusal(403, objection) if objection else self._app)(scope, receive, send_guarded)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if (name := _name(f"//{host}")) not in _LOOPBACK and name not in self._proxies:
            return "This server does not answer to that host name. For a proxy, see --allow-host."
        # Another port of this computer is another site. A proxy may have rewritten Host.
        own = origin in (None, f"http://{host}", f"https://{host}") or (
            name in _LOOPBACK and _name(origin or "") in self._proxies - _LOOPBACK
        )
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if not own or (foreign and scope["path"].startswith("/api")):
            return "Requests from other sites are refused."
        return None


def _name(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018  (raises unless it is a number)
    except ValueError:
        return None
    return None if "@" in parts.netloc else parts.hostname


def _proxy_name(given: str) -> str:
    name = _name(given if "//" in given else f"//{given}")
    if not name or "*" in name:
        raise UsageError(f"--allow-host takes one host name, such as law.example, not '{given}'.")
    return name
