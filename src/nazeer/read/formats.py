"""A file's bytes -> text with one block a line."""

from nazeer.errors import ReadError
from nazeer.read.text import decode

SUFFIXES = frozenset({".pdf", ".docx", ".html", ".htm", ".md", ".markdown", ".txt", ".text"})


def extract(suffix: str, data: bytes) -> str:
    if not data:
        raise ReadError("the file is empty")
    if suffix.lower() == ".pdf":
        from nazeer.read.pdf import pages

        return "\n".join(pages(data))
    return decode(data)
