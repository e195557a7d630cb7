"""Bytes to text: UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""

import codecs
import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.text.characters import line_feeds

NOT_UTF8 = "damaged, or in a mixed or rare encoding; save it as UTF-8 (in Excel, 'CSV UTF-8')"
NOT_TEXT = "binary data, not text; if it is text, save it again as UTF-8"

_CHUNK = 1 << 18
_GARBLED = r"â[€‚]|à[¤-µ]|[ÂÃ][\xa0-¿]|^(?:ÿþ|þÿ)|\ufffd|(?<!\w)[ÒÔ]\w|[a-z.,?][ÓÕ]"
"""What damaged Unicode looks like in Windows-1252: quotes, ₹, Indian scripts, accents, a BOM.
The last two are Mac Roman's quotation marks."""


def decode(data: bytes) -> str:
    """The text, with every line ending in a line feed."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        text = data.removeprefix(codecs.BOM_UTF8).decode("windows-1252", "replace")
        if re.search(_GARBLED, text):
            raise ReadError(NOT_TEXT if b"\0" in data else NOT_UTF8) from error
    return line_feeds(_without_nulls(text))


def _encoding(head: bytes) -> str:
    """The encoding that a byte-order mark names, or else UTF-8."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def read_text(path: str | os.PathLike[str]) -> str:
    """A whole text file. The message of its ReadError begins with the path."""
    try:
        return decode(read_bytes(path, limits.FILE_BYTES))
    except ReadError as error:
        raise ReadError(f"{path}: {error}") from error


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with open(path, "rb", buffering=0) as opened:  # noqa: PTH123 (a Path doubles the time)
            size = os.fstat(opened.fileno()).st_size
            if size > limit:
                raise limits.too_large(limit)
            # A pipe has no size, so it is measured as it is read.
            return opened.readall() if size else read_whole(opened, limit)
    except OSError as error:
        raise ReadError(cause_of(error)) from error


def read_whole(opened: IO[bytes], limit: int) -> bytes:
    """The rest of a stream whose size is not known, or cannot be trusted."""
    chunks, size = [], 0
    while chunk := opened.read(_CHUNK):
        size += len(chunk)
        if size > limit:
            raise limits.too_large(limit)
        chunks.append(chunk)
    return b"".join(chunks)


def cause_of(error: OSError) -> str:
    """The system's reason, without the path that the caller will add."""
    return error.strerror.lower() if error.strerror else str(error)


def stream_text(opened: IO[bytes]) -> Iterator[str]:
    """The text of a file of any size, in pieces.

    One bad record must not end the file, so bytes that are not UTF-8 come through as surrogates:
    pass whatever is kept to `encode`, and then to `decode`.
    """
    head = opened.read(4)
    chunks = chain([head], iter(lambda: opened.read(_CHUNK), b""))
    returns = ""
    try:
        for piece in codecs.iterdecode(chunks, _encoding(head), "surrogateescape"):
            # A line end may lie across two pieces.
            text = returns + _without_nulls(piece)
            returns = "\r" * min(len(text) - len(text.rstrip("\r")), 2)
            yield line_feeds(text.removesuffix(returns))
    except UnicodeDecodeError as error:
        raise ReadError(NOT_UTF8) from error
    yield line_feeds(returns)


def stream_lines(opened: IO[bytes]) -> Iterator[str]:
    """The lines of `stream_text`, each with its line feed."""
    begun: list[str] = []
    length = 0
    for piece in stream_text(opened):
        *ended, rest = piece.split("\n")
        for line in ended:
            yield "".join([*begun, line, "\n"])
            begun, length = [], 0
        begun.append(rest)
        length += len(rest)
        if length > limits.TEXT_BYTES:
            raise limits.too_large(limits.TEXT_BYTES)
    if length:
        yield "".join(begun)


def encode(text: str) -> bytes:
    """The bytes that a part of `stream_text` was saved as."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        raise ReadError(NOT_UTF8) from error


def _without_nulls(text: str) -> str:
    """Drops the stray nulls of text from a PDF or a database, and refuses binary data."""
    if "\0" not in text:
        return text
    if text.count("\0") * 50 > len(text):
        raise ReadError(NOT_TEXT)
    return text.replace("\0", "")
