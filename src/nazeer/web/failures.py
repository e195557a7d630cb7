"""Turns an exception into a status and one line, which reveals no situation and no path."""

import logging
import re
import sys
import tempfile
import traceback
from collections.abc import Mapping
from pathlib import Path

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from nazeer import paths
from nazeer.errors import NazeerError, NotFoundError, ReadError, UsageError
from nazeer.results import to_json
from nazeer.web.messages import Failure
from nazeer.web.page_terms import in_page_terms

_STATUSES = {UsageError: 400, ReadError: 400, NotFoundError: 404, NazeerError: 409}
_LONGEST = 400
_LINGER_SECONDS = 2.5


class _Lingering(Response):
    """Answers at once, but hangs up later: some clients read only after sending everything."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*self.raw_headers, (b"connection", b"close")]
        await send({"type": "http.response.start", "status": self.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        with anyio.move_on_after(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
        await send({"type": "http.response.body"})


def refusal(status: int, line: str, headers: Mapping[str, str] | None = None) -> Response:
    kind = _Lingering if status in (401, 413) else Response
    return kind(to_json(Failure(line)), status, headers, "application/json")


def response_to(error: Exception, folder: Path) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail, error.headers)
    if isinstance(error, ClientDisconnect):
        return refusal(400, "The request was cut short.")
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    return refusal(status, explain(error, folder))


def explain(error: Exception, folder: Path) -> str:
    if isinstance(error, NazeerError):
        return public(str(error), folder)
    if isinstance(error, OSError) and error.strerror:
        return f"The server could not use a file: {error.strerror}."
    # Not the exception's own message, which may quote the user's text.
    name, frames = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("nazeer").error("%s, a fault in Nazeer, at:\n%s", name, frames)
    return f"Nazeer has a fault ({name}). Its terminal shows where."


def public(line: str, folder: Path) -> str:
    """A message in the page's terms, and without paths. `folder` is the collection's."""
    line = in_page_terms(line).replace(f" in {folder}.", ".")
    roots = (folder, paths.home(), Path(tempfile.gettempdir()), Path(sys.prefix), Path.home())
    spellings = {str(each) for root in roots for each in (root, root.resolve()) if each.name}
    any_root = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    # A file keeps its own name, which is all that helps.
    line = re.sub(rf"(?:{any_root})(?:[/\\][^\s:,;]*)?[/\\](?=[^\s:,;/\\]+\.\w)", "", line)
    line = re.sub(rf"(?:{any_root})(?!\w)(?:[/\\][^\s:,;]*\w)?", "Nazeer's own folder", line)
    line = " ".join(line.split())
    return line if len(line) <= _LONGEST else f"{line[: _LONGEST - 1]}…"
