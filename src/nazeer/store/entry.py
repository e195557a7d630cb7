"""A document as a store keeps it."""

import threading
from typing import TYPE_CHECKING

import zstandard
from msgspec import DecodeError, Struct, json, msgpack
from msgspec.structs import replace
from xxhash import xxh3_128_hexdigest

from nazeer.errors import NazeerError
from nazeer.index.analyser import filter_key
from nazeer.index.provisions import Applied
from nazeer.read.sources.source import Supplied
from nazeer.records import Document, Header, Judgment, Opinion, Reference, Task, VoiceSpan
from nazeer.store.authorities import StatedBench

if TYPE_CHECKING:
    from nazeer.read.reading import Reading


class Cite(Struct, frozen=True, array_like=True, gc=False):
    reference: Reference
    quote: str | None = None
    """The words of the reference's treatment, if that is adverse."""
    bench: StatedBench | None = None
    """Of the cited case."""


class Parse(Struct, frozen=True, array_like=True, gc=False):
    """What was found in a judgment's text."""

    sketch: bytes = b""
    bands: tuple[int, ...] = ()
    """Keys that a copy of it is likely to hold too."""
    cites: tuple[Cite, ...] = ()
    applied: tuple[Applied, ...] = ()


class Layout(Struct, frozen=True, array_like=True, gc=False):
    """What quotations from a judgment are labelled with. It is slow to work out, so it is kept."""

    voices: list[VoiceSpan]
    opinions: list[Opinion]
    numbers: list[tuple[int, str]]
    """The offset and number of each numbered paragraph."""

    def fill(self, reading: "Reading") -> None:
        """Spare a reading of the same judgment from working it out."""
        reading.voices, reading.opinions, reading.numbers = self.voices, self.opinions, self.numbers
        reading.divided = self.opinions


class Entry(Struct, frozen=True):
    """A document made ready to store."""

    document: Document
    """Without its text."""
    text: bytes
    """Compressed."""
    digest: str
    tie: int
    length: int
    """In words, without stop words."""
    keys: bytes
    """Its terms, and the keys by which filters and the linker find it, as 32-bit integers."""
    counts: bytes
    """How often each key occurs, as 8-bit integers."""
    parse: Parse
    supplied: Supplied = Supplied()
    layout: bytes = b""
    """A judgment's, packed."""


class Stored(Struct, frozen=True):
    """What a collection keeps of a document. All else is derived from this."""

    doc: int
    id: str
    source: str
    document: Document | None
    """With its text. None if it is damaged."""
    supplied: Supplied | None
    """None in format 1, which did not keep it apart."""

    @classmethod
    def decode(
        cls, doc: int, id: str, source: str, digest: str, document: str | bytes,
        supplied: str | bytes | None, text: bytes,
    ) -> "Stored":  # fmt: skip
        try:
            whole = replace(decode_document(document), text=text_in(text, digest).decode())
            return cls(doc, id, source, whole, decode_supplied(supplied) if supplied else None)
        except (DamagedError, DecodeError, TypeError, ValueError):
            return cls(doc, id, source, None, None)


class DamagedError(NazeerError):
    """Something stored is not as it was written."""

    def __init__(self, cause: str, advice: str = "Run: nazeer status --verify") -> None:
        super().__init__(cause, advice)

    def __str__(self) -> str:
        return "The collection is damaged ({}). {}".format(*self.args)


class DocInfo(Struct, frozen=True):
    """A stored document, without its text."""

    doc: int
    document: Document
    digest: str
    original: int
    copies: tuple[int, ...] = ()
    """The other judgments with the same original, the original included."""

    @property
    def header(self) -> Header:
        return self.document.header if isinstance(self.document, Judgment) else Header()


def kind_of(document: Document) -> Task:
    return "cases" if isinstance(document, Judgment) else "statutes"


def digest_of(text: bytes) -> str:
    return xxh3_128_hexdigest(text)


def name_key(kind: str, name: str) -> int:
    return filter_key(f"{kind}:{name}")


class _Codec(threading.local):
    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=3, write_checksum=True)
        self.decompressor = zstandard.ZstdDecompressor()


_codec = _Codec()
_decode_parse = msgpack.Decoder(Parse).decode
_decode_layout = msgpack.Decoder(Layout).decode
decode_document = json.Decoder(Document).decode
decode_supplied = json.Decoder(Supplied).decode


def compress(text: bytes) -> bytes:
    return _codec.compressor.compress(text)


def decompress(stored: bytes) -> bytes:
    return _codec.decompressor.decompress(stored)


def size_of(stored: bytes) -> int:
    """Of a text, without unpacking it."""
    return zstandard.frame_content_size(stored)


def text_in(stored: bytes, digest: str) -> bytes:
    """The text that has this digest. Raises DamagedError."""
    try:
        if digest_of(text := decompress(stored)) == digest:
            return text
    except (zstandard.ZstdError, TypeError, MemoryError):
        pass
    raise DamagedError("a stored text fails its checksum")


def pack(found: Parse | Layout) -> bytes:
    return compress(msgpack.encode(found))


def unpack_layout(stored: bytes) -> Layout:
    return _decode_layout(decompress(stored))


def unpack(stored: bytes) -> Parse:
    try:
        return _decode_parse(decompress(stored))
    except (zstandard.ZstdError, DecodeError):
        raise DamagedError("a judgment's citations cannot be read") from None
