"""How much Nazeer will read. Each limit is far above what a real file needs."""

from nazeer.errors import ReadError

MB = 1_000_000

FILE_BYTES = 512 * MB
"""A file that must be read whole: a PDF, a Word file, a JSON file. A long scan comes nearest."""

TEXT_BYTES = 64 * MB
"""One text file or record. A judgment of 400,000 words is under 3 MB."""

EXPANSION = 200
"""How many times its own size an archive may unpack to. Text gives about 5, PDFs about 1."""

FREE_EXPANSION = 64 * MB
"""What an archive may unpack to however small it is."""

NESTING = 8
"""Layers of archive or compression around a document; a .tar.gz is two."""


def size_limit(suffix: str) -> int:
    return TEXT_BYTES if suffix in (".txt", ".text", ".md", ".markdown") else FILE_BYTES


def too_large(limit: int) -> ReadError:
    return ReadError(f"too large: the limit for one file or record is {limit // MB} MB; split it")
