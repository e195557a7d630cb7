"""Reading a request, up to a limit on its size."""

from codecs import BOM_UTF8
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from nazeer.errors import UsageError
from nazeer.read.limits import FILE_BYTES, MB

JSON_BYTES = 4 * MB
DRAFT_BYTES = 32 * MB
UPLOAD_BYTES = FILE_BYTES

T = TypeVar("T")


def limited(request: Request, limit: int) -> Request:
    """Wrap a request so that it is refused once it declares or sends over `limit` bytes."""
    too_large = HTTPException(413, f"The request is larger than the limit of {limit // MB} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    size = 0

    async def receive() -> Message:
        nonlocal size
        message = await request.receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise too_large
        return message

    return Request(request.scope, receive)


async def question_in(request: Request, kind: type[T]) -> T:
    """Parse a request's fields from the query of a GET, or else from its JSON body."""
    try:
        if request.method in ("GET", "HEAD"):
            return msgspec.convert(dict(request.query_params), kind, strict=False)
        body = await limited(request, JSON_BYTES).body()
        return msgspec.json.decode(body.removeprefix(BOM_UTF8), type=kind)
    except msgspec.ValidationError as error:
        raise UsageError(_fault(str(error), kind)) from None
    except (msgspec.DecodeError, UnicodeError):
        raise UsageError("The request's body must be a JSON object, in UTF-8.") from None


def _fault(said: str, kind: type) -> str:
    """Reword msgspec's error without the input that it quotes, which could be a client's facts."""
    if said.startswith("Object contains unknown field"):
        known = ", ".join(field.name for field in msgspec.structs.fields(kind))
        return f"The request has an unknown field. It takes: {known}."
    if said.startswith("Invalid enum value"):
        field = said.rpartition("`$.")[2].rstrip("`")
        choices = msgspec.json.schema(kind)["$defs"][kind.__name__]["properties"][field]["enum"]
        return f"The {field} must be one of: {', '.join(choices)}."
    return f"{said.replace('`$.', '`')}."
