"""The ASGI application: the page's files and the API's calls, behind the guard."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import TypeAlias, get_type_hints

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from nazeer.law.acts import DELEGATED, FIRST_ARTICLES
from nazeer.results import to_json
from nazeer.web import bodies, failures, openapi
from nazeer.web.api import CALLS, Api, Call
from nazeer.web.guard import Guard

_Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

_STATIC = Path(__file__).with_name("static")
# Not `mimetypes`, which on Windows asks a registry that often calls a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_THREADS = 4
"""Each call has its own threads, so that a queue of slow drafts never delays a search."""


def application(api: Api, tokens: Iterable[str], proxies: Iterable[str] = ()) -> ASGIApp:
    described = _fixed(lambda: to_json(openapi.description()), "application/json")
    acts = b"export const FIRST_ARTICLES = %s;" % to_json(FIRST_ARTICLES)
    acts += b"export const DELEGATED = %s;" % to_json(DELEGATED)
    routes = [
        Route("/static/acts.js", _fixed(lambda: acts, _TYPES[".js"])),
        *(Route(call.path, _endpoint(api, call), methods=[call.method]) for call in CALLS),
        *(Route(path, described) for path in ("/api", "/api/openapi.json", "/openapi.json")),
        *(
            Route(
                "/" if file.suffix == ".html" else f"/static/{file.name}",
                _fixed(file.read_bytes, _TYPES[file.suffix]),
            )
            for file in _STATIC.iterdir()
            if file.suffix in _TYPES
        ),
    ]

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        await to_thread.run_sync(api.jobs.stop)

    async def unrouted(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        line = f"{error.detail}. The calls are described at /api/openapi.json."
        return failures.refusal(error.status_code, line, error.headers)

    app = Starlette(routes=routes, exception_handlers={HTTPException: unrouted}, lifespan=lifespan)
    app.router.redirect_slashes = False
    return Guard(app, tokens, proxies)


def _fixed(make: Callable[[], bytes], media_type: str) -> _Endpoint:
    content = cache(make)

    async def endpoint(request: Request) -> Response:
        return Response(content(), media_type=media_type)

    return endpoint


def _endpoint(api: Api, call: Call) -> _Endpoint:
    hints = get_type_hints(call.answer)
    question = hints.get("asked")
    threads = CapacityLimiter(_THREADS)

    def answer(request: Request, *given: object) -> Response:
        caller = {"user": request.user} if "user" in hints else {}
        # Passages are read as they are encoded, and must come from the version that was ranked.
        with api.collection.reading() if call.access == "reads" else nullcontext():
            result = call.answer(api, *given, **caller)
            if isinstance(result, Response):
                return result
            return Response(to_json(result), media_type="application/json")

    async def endpoint(request: Request) -> Response:
        try:
            if call.access == "writes" and not api.can_add:
                raise HTTPException(403, "This server is read-only.")
            if call.form:
                limited = bodies.limited(request, call.form.limit)
                async with limited.form(max_files=call.form.files, max_fields=10) as form:
                    return await to_thread.run_sync(answer, request, form, limiter=threads)
            given = [await bodies.question_in(request, question)] if question else []
            return await to_thread.run_sync(answer, request, *given, limiter=threads)
        except Exception as error:  # or Uvicorn would log its message
            return failures.response_to(error, api.collection.folder)

    return endpoint
