"""Zip, tar and compressed files, read as streams. Nothing is ever written to disk."""

import bz2
import copy
import gzip
import io
import lzma
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, Self, cast

import zstandard
from msgspec import Struct

from nazeer.errors import ReadError
from nazeer.read import limits
from nazeer.read.text import read_whole

DAMAGED = "the archive is damaged or cut short"
_TOO_DENSE = (
    f"unpacks to over the limit of {limits.EXPANSION} times its size; "
    "if you trust it, unpack it yourself"
)

_MAGIC = {b"\x1f\x8b": ".gz", b"BZh": ".bz2", b"\xfd7zXZ": ".xz", b"\x28\xb5\x2f\xfd": ".zst"}
_DAMAGE = (
    *(OSError, EOFError, ValueError, OverflowError, RecursionError, struct.error),
    *(zlib.error, lzma.LZMAError, zstandard.ZstdError, zipfile.BadZipFile, tarfile.TarError),
)
_CHUNK = 1 << 16
_LOCAL_HEADER = struct.Struct("<4s2xHH4xIIIHH")


class ExpansionError(Exception):
    """Not a ReadError, since it must end every archive that it lies in, not only one member."""


class Member(Struct, frozen=True):
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    """Raises ReadError. The stream is good until the next member is asked for."""


class Unpacker:
    """Opens the layers of one outermost file, and limits what they unpack to in all."""

    def __init__(self, opened: IO[bytes]) -> None:
        self._size = None
        # Some remote files claim that they can seek, and refuse only when asked to.
        with suppress(OSError, ValueError):
            if opened.seekable():
                start = opened.tell()
                self._size = opened.seek(0, io.SEEK_END) - start
                opened.seek(start)
        self._packed = self._unpacked = 0
        self.outermost: IO[bytes] = io.BufferedReader(_Counted(opened, self._took, self._size))

    def decompress(self, suffix: str, opened: IO[bytes]) -> IO[bytes]:
        stream: Any
        if suffix == ".zst":
            stream = _Pieces(_zstd_pieces(opened))
        else:
            stream = {".gz": gzip, ".bz2": bz2, ".xz": lzma}[suffix].open(opened)
        return self._limited(stream)

    def members(
        self, suffix: str, opened: IO[bytes], is_first: Callable[[str], bool]
    ) -> Iterator[Member]:
        """The regular files in stored order; then ReadError, if the archive is damaged.

        A zip can be read in any order, so it begins with the names that are wanted first.
        """
        try:
            yield from self._in_zip(opened, is_first) if suffix == ".zip" else self._in_tar(opened)
        except _DAMAGE as error:
            raise ReadError(DAMAGED) from error

    def _in_tar(self, opened: IO[bytes]) -> Iterator[Member]:
        # `tar czf judgments.tar` is an easy slip.
        start = cast(io.BufferedReader, opened).peek(8)
        for magic, suffix in _MAGIC.items():
            if start.startswith(magic):
                opened = self.decompress(suffix, opened)
        with tarfile.open(fileobj=opened, mode="r|", bufsize=_CHUNK, tarinfo=_Header) as archive:
            while info := archive.next():
                # Else it keeps every header, and a bulk archive has millions.
                cast(Any, archive).members.clear()
                if info.isfile():
                    yield Member(info.name, info.size, partial(self._from_tar, archive, info))
        # A compressed stream's checksum comes after the tar's end.
        while opened.read(_CHUNK):
            pass

    def _from_tar(self, archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
        return self._limited(archive.extractfile(info), expands=info.issparse())

    def _in_zip(self, opened: IO[bytes], is_first: Callable[[str], bool]) -> Iterator[Member]:
        opened = seekable(opened)
        try:
            archive = zipfile.ZipFile(opened)
        except (zipfile.BadZipFile, NotImplementedError):
            opened.seek(0)
            yield from self._salvage(opened)
            raise ReadError(DAMAGED) from None
        with archive:
            for info in sorted(archive.infolist(), key=lambda info: not is_first(info.filename)):
                if not info.filename.endswith("/") and not stat.S_ISLNK(info.external_attr >> 16):
                    yield Member(
                        info.filename, info.file_size, partial(self._from_zip, archive, info)
                    )

    def _from_zip(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
        if info.flag_bits & 1:
            raise ReadError("locked with a password; unpack it yourself")
        if info.file_size > limits.FREE_EXPANSION + limits.EXPANSION * info.compress_size:
            raise ReadError(_TOO_DENSE)
        try:
            return self._limited(_zip_stream(archive, info))
        except NotImplementedError as error:
            raise ReadError("packed by an unusual method; unpack it yourself") from error
        except _DAMAGE as error:
            raise ReadError(DAMAGED) from error

    def _salvage(self, opened: IO[bytes]) -> Iterator[Member]:
        """The whole members of a zip that has lost its directory, as a broken download has."""
        while len(header := opened.read(_LOCAL_HEADER.size)) == _LOCAL_HEADER.size:
            magic, flags, method, crc, size, _, name_size, extra = _LOCAL_HEADER.unpack(header)
            if magic != b"PK\3\4" or flags & 1 or method not in (0, zipfile.ZIP_DEFLATED):
                return
            name = opened.read(name_size).decode("utf-8" if flags & 0x800 else "cp437")
            opened.seek(extra, io.SEEK_CUR)
            pieces = _inflate(opened) if method else iter([opened.read(size)])
            data = read_whole(self._limited(_Pieces(pieces)), limits.FILE_BYTES)
            if flags & 8:
                crc = _trailing_crc(opened)
            if zlib.crc32(data) != crc:
                return
            if not name.endswith("/"):
                yield Member(name, len(data), partial(self._limited, io.BytesIO(data), False))

    def _limited(self, stream: Any, expands: bool = True) -> IO[bytes]:
        return io.BufferedReader(_Counted(stream, self._gave if expands else lambda size: None))

    def _took(self, size: int) -> None:
        self._packed += size

    def _gave(self, size: int) -> None:
        self._unpacked += size
        # Measured against what has been read so far, so that a refusal comes early. A zip's
        # members can overlap, and reading the same bytes again earns nothing.
        packed = min(self._packed, self._size or self._packed)
        if self._unpacked > limits.FREE_EXPANSION + limits.EXPANSION * packed:
            raise ExpansionError(_TOO_DENSE)


def seekable(opened: IO[bytes]) -> IO[bytes]:
    """Zip and Parquet keep their directory at the end, so a nested one is kept in memory."""
    return opened if opened.seekable() else io.BytesIO(read_whole(opened, limits.FILE_BYTES))


class _Counted(io.RawIOBase):
    """Counts what is read, and gives every decompressor's failures one name."""

    def __init__(self, stream: Any, count: Callable[[int], None], size: int | None = None) -> None:
        # read1 hands over what it has, where read would lose it to the damage that follows.
        self._read = getattr(stream, "read1", stream.read) if size is None else stream.read
        self._stream, self._count, self._seekable = stream, count, size is not None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._stream.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._read(len(buffer))
        except _DAMAGE as error:
            raise ReadError(getattr(error, "strerror", None) or DAMAGED) from error
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)


class _Pieces:
    """A stream over pieces of any size."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._buffer = filter(None, pieces), io.BytesIO()

    def read(self, size: int) -> bytes:
        if data := self._buffer.read(size):
            return data
        self._buffer = io.BytesIO(next(self._pieces, b""))
        return self._buffer.read(size)


class _Header(tarfile.TarInfo):
    """Tarfile takes a damaged or missing header for the archive's end, and says nothing."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, cast(Any, tarfile).EOFHeaderError):
                raise
            raise ReadError(DAMAGED) from error


def _zip_stream(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Any:
    """Zipfile bounds what one read unpacks to only for deflate, and a stated size can lie."""
    if info.compress_type == zipfile.ZIP_BZIP2:
        packed = copy.copy(info)
        packed.compress_type, packed.file_size = zipfile.ZIP_STORED, info.compress_size
        del packed.CRC  # It is of the unpacked bytes, which bzip2 checks itself.
        return bz2.open(archive.open(packed))
    opened = archive.open(info)
    if info.compress_type == zipfile.ZIP_LZMA:
        # Small reads, because each gives up to 7,000 times its size.
        return _Pieces(iter(partial(opened.read, 4096), b""))
    return opened


def _zstd_pieces(opened: IO[bytes]) -> Iterator[bytes]:
    """Zstandard's own stream reader takes a file that is cut short for a whole one."""
    decompressor = zstandard.ZstdDecompressor(max_window_size=1 << 31)
    frame = decompressor.decompressobj()
    # Small reads, because the output of each is unbounded: up to 32,000 times the input.
    while data := opened.read(2048):
        while data:
            if frame.eof:
                frame = decompressor.decompressobj()
            yield frame.decompress(data)
            data = frame.unused_data
    if not frame.eof:
        raise EOFError


def _inflate(opened: IO[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    while not inflater.eof:
        if not (data := opened.read(4096)):
            raise EOFError
        yield inflater.decompress(data)
    opened.seek(-len(inflater.unused_data), io.SEEK_CUR)


def _trailing_crc(opened: IO[bytes]) -> int:
    """Read the record after a streamed member. Its signature is optional, its sizes vary."""
    start = opened.tell()
    record = opened.read(28)
    at = 4 if record.startswith(b"PK\7\x08") else 0
    opened.seek(start + at + (12 if record[at + 12 : at + 14] == b"PK" else 20))
    return int.from_bytes(record[at : at + 4], "little")
