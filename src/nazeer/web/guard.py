"""Keeps out other accounts and other sites, and stops the page from calling other sites."""

import secrets
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nazeer.errors import UsageError
from nazeer.web.failures import refusal
from nazeer.web.messages import User

_LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_NO_TOKEN = (
    "The token is missing or out of date. Open the link that `nazeer serve` printed. "
    "A program or proxy must send NAZEER_TOKEN as `Authorization: Bearer`."
)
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
    """Admits calls that bear one of the `tokens`. `proxies` are the host names of any proxy."""

    def __init__(self, app: ASGIApp, tokens: Iterable[str], proxies: Iterable[str]) -> None:
        self._app = app
        self._tokens = [token.encode() for token in tokens]
        self._proxies = frozenset(map(_proxy_name, proxies))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self._app
        if scope["type"] == "http":
            headers, path = Headers(scope=scope), scope["path"]
            if objection := self._objection(headers, path):
                app = refusal(403, objection)
            elif self._has_token(headers):
                scope["user"] = self._user(headers)
            elif path != "/" and not path.startswith("/static/"):  # the page's code is no secret
                app = refusal(401, _NO_TOKEN, {"www-authenticate": "Bearer"})
        await app(scope, receive, send_guarded)

    def _has_token(self, headers: Headers) -> bool:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and any(
            secrets.compare_digest(given.strip().encode(), token) for token in self._tokens
        )

    def _user(self, headers: Headers) -> User:
        # With two headers, one may be the visitor's own, so neither is believed.
        names = headers.getlist("x-forwarded-user") if self._proxies else []
        name = names[0].strip() if len(names) == 1 else ""
        # Starlette decodes headers as Latin-1, but proxies send a login's name as UTF-8.
        name = name.encode("latin-1").decode("utf-8", "backslashreplace")
        return User(name or None, behind_proxy=bool(self._proxies))

    def _objection(self, headers: Headers, path: str) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if (name := _name(f"//{host}")) not in _LOOPBACK and name not in self._proxies:
            return "This server does not answer to that host name. For a proxy, see --allow-host."
        # Another port of this computer is another site. A proxy may have rewritten Host.
        own = origin in (None, f"http://{host}", f"https://{host}") or (
            name in _LOOPBACK and _name(origin or "") in self._proxies - _LOOPBACK
        )
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if not own or (foreign and path.startswith("/api")):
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
