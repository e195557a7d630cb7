"""The OpenAPI description, made from the types that the calls really take and return."""

from importlib.metadata import version
from typing import Any, get_type_hints

import msgspec
from starlette.responses import Response

from nazeer.web.api import CALLS, Call
from nazeer.web.downloads import MEDIA_TYPES
from nazeer.web.messages import Failure

_FAILURES = {
    "400": "The request, or the file in it, is wrong.",
    "401": "The token is missing or wrong.",
    "403": "The host name or the calling site is not allowed, or the server is read-only.",
    "404": "The collection has no such document.",
    "409": "The collection is missing, empty, damaged or busy, or a download failed.",
    "413": "The request is too large.",
    "500": "A fault in Nazeer.",
}


def description() -> dict[str, Any]:
    hints = [get_type_hints(call.answer) for call in CALLS]
    used = [each[name] for each in hints for name in ("asked", "return") if name in each]
    types = [each for each in dict.fromkeys([Failure, *used]) if each is not Response]
    schemas, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schema_of = dict(zip(types, schemas, strict=True))
    paths = {
        call.path: {call.method.lower(): _operation(call, own, schema_of, components)}
        for call, own in zip(CALLS, hints, strict=True)
    }
    about = "Indian judgments and provisions for a situation. Offsets count Unicode code points."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Nazeer", "version": version("nazeer"), "description": about},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(
    call: Call, hints: dict[str, Any], schema_of: dict[Any, Any], components: dict[str, Any]
) -> dict[str, Any]:
    answer, asked = hints["return"], hints.get("asked")
    files: dict[str, Any] = {each: {} for each in MEDIA_TYPES.values()}
    content = files if answer is Response else _json(schema_of[answer])
    failures = {
        status: {"description": meaning, "content": _json(schema_of[Failure])}
        for status, meaning in _FAILURES.items()
    }
    operation: dict[str, Any] = {
        "operationId": call.answer.__name__,
        "summary": call.answer.__doc__,
        "responses": {"200": {"description": "The answer.", "content": content}, **failures},
    }
    if call.form:
        fields = call.form.fields
        form = {"type": "object", "properties": fields, "required": [next(iter(fields))]}
        body = {"multipart/form-data": {"schema": form}}
        operation["requestBody"] = {"required": True, "content": body}
    elif asked and call.method == "POST":
        operation["requestBody"] = {"required": True, "content": _json(schema_of[asked])}
    elif asked:
        query = components[asked.__name__]
        operation["parameters"] = [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    return operation


def _json(schema: Any) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}
