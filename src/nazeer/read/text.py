"""Bytes to text: UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""

import logging
import os
import re
from collections.abc import Iterator
from functools import cache
from typing import IO, TYPE_CHECKING

import webencodings

from nazeer.errors import ReadError
from nazeer.read import limits

if TYPE_CHECKING:
    from bs4.dammit import UnicodeDammit

NOT_UTF8 = "damaged, or in a mixed or rare encoding; save it as UTF-8 (in Excel, 'CSV UTF-8')"
NOT_TEXT = "binary data, not text; if it is text, save it again as UTF-8"

_CHUNK = 1 << 18
_ENCODINGS = ("utf-8", "windows-1252")
_GARBLED = r"â[€‚]|à[¤-µ]|[ÂÃ][\xa0-¿]|^(?:ÿþ|þÿ)"
"""What damaged Unicode looks like in Windows-1252: quotes, ₹, Indian scripts, accents, a mark."""


def decode(data: bytes) -> str:
    """The text, with every line ending in a line feed."""
    read = _decoder()(data, user_encodings=_ENCODINGS)
    text, encoding = _without_nulls(read.unicode_markup or ""), read.original_encoding
    is_whole = not (text and read.contains_replacement_characters)
    is_garbled = encoding == "windows-1252" and re.search(_GARBLED, text)
    if is_garbled or not is_whole or encoding not in (*_ENCODINGS, read.detector.sniffed_encoding):
        raise ReadError(NOT_TEXT if b"\0" in data else NOT_UTF8)
    return _line_feeds(text)


@cache
def _decoder() -> "type[UnicodeDammit]":
    from bs4.dammit import UnicodeDammit

    # It would print its own warning beside our message.
    logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())
    return UnicodeDammit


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
    chunks = iter(lambda: opened.read(_CHUNK), b"")
    returns = ""
    try:
        for piece in webencodings.iter_decode(chunks, "utf-8", errors="surrogateescape")[0]:
            # A line end may lie across two pieces.
            text = returns + _without_nulls(piece)
            returns = "\r" * min(len(text) - len(text.rstrip("\r")), 2)
            yield _line_feeds(text.removesuffix(returns))
    except UnicodeDecodeError as error:
        raise ReadError(NOT_UTF8) from error
    yield _line_feeds(returns)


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
    """Text taken from a PDF or a database may have a stray one. Binary data is full of them."""
    if "\0" not in text:
        return text
    if text.count("\0") * 50 > len(text):
        raise ReadError(NOT_TEXT)
    return text.replace("\0", "")


def _line_feeds(text: str) -> str:
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text
