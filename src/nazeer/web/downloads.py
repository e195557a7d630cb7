"""Answers that are files to save."""

from starlette.responses import Response

from nazeer.citator.results import MemoFormat

MEDIA_TYPES = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "md": "text/markdown",
    "csv": "text/csv",
}


def download(content: bytes, stem: str, format: MemoFormat) -> Response:
    """`stem` goes into a header, so it is never the user's text."""
    saved_as = {"content-disposition": f'attachment; filename="{stem}.{format}"'}
    return Response(content, 200, saved_as, MEDIA_TYPES[format])
