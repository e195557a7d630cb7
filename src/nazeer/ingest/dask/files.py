"""Files at any fsspec path: listed on this computer, and opened by whichever worker reads them."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from fsspec.core import url_to_fs
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from nazeer.errors import ReadError
from nazeer.read.sources import bulk
from nazeer.read.sources.contents import is_clutter, is_side_file, printable, sources_in
from nazeer.read.sources.options import Options
from nazeer.read.sources.source import READER_VERSION, Source
from nazeer.read.text import cause_of
from nazeer.records import Skipped

_LISTING = "metadata.parquet"
_VERSIONS = ("mtime", "ETag", "etag", "LastModified", "last_modified", "generation")
"""What the file systems call the thing that changes with a file's content."""


class File(NamedTuple):
    system: Any
    path: str
    key: str
    """Its full name without any password or signature. A local one's is its absolute path."""
    version: str | None

    def stamp(self, options: Options, listing: Mapping[str, dict[str, str]]) -> str | None:
        """Changes whenever what it yields could. None where only reading it can tell."""
        if self.version is None or options.metadata:
            return None
        said = ascii((READER_VERSION, self.version, options.kind, options.act, listing))
        return xxh3_64_hexdigest(said.encode())

    def sources(
        self, options: Options, listing: Mapping[str, dict[str, str]]
    ) -> Iterator[Source | Skipped]:
        try:
            if "file" in self.system.protocol and not self.system.isfile(self.path):
                raise ReadError("not an ordinary file; a linked folder must be named itself")
            with self.system.open(self.path, "rb") as opened:
                name = self.key.replace("\\", "/").rpartition("/")[2]
                yield from sources_in(name, self.key, opened, replace(options, listing=listing))
        except Exception as error:  # each file system has exceptions of its own
            yield Skipped(self.key, _cause(error))

    def listing(self) -> dict[str, dict[str, str]]:
        """A bulk set's own metadata for this file. Raises ReadError."""
        place = bulk.listing_folder(self.path)
        folder, listing = place or posixpath.dirname(self.path), dict[str, dict[str, str]]()
        try:
            # A plain web server cannot list a folder, so the usual name is tried too.
            paths = self.system.glob(f"{place}/*.parquet") if place else []
            for path in sorted(paths) or filter(self.system.exists, [f"{folder}/{_LISTING}"]):
                with self.system.open(path, "rb") as opened:
                    listing |= bulk.read_listing(opened)
        except Exception as error:
            if place:
                raise ReadError(f"its Parquet listing is unreadable: {_cause(error)}") from None
        return listing


def files_in(paths: Iterable[str | os.PathLike[str]]) -> list[File | Skipped]:
    """A path that does not exist raises here, before any work is done."""
    found: dict[str, File | Skipped] = {}
    for path in (os.fspath(each) for each in paths):
        name = _public(path)
        try:
            files = list(_files(path))
        except ImportError as error:
            raise ReadError(f"{name}: {error}") from None
        except Exception as error:
            raise ReadError(f"{name}: {_cause(error)}") from None
        found |= {each.key: each for each in files}
        if not files:
            found[name] = Skipped(name, "the folder holds no documents")
    return list(found.values())


def _files(given: str) -> Iterator[File]:
    if not given:  # an empty shell variable does not mean the current folder
        raise FileNotFoundError
    system, root = url_to_fs(given)
    name = _public(given).rstrip("/")
    if is_local := "file" in system.protocol:
        path = Path(root)
        name = root = str(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)
    info = system.info(root)
    # A web server calls everything a file, so there a folder is known by its closing slash.
    if info["type"] != "directory" and not root.endswith("/"):
        yield File(system, root, printable(name), _version(info))
        return
    strictly = {"on_error": "raise"} if is_local else {}  # or an unreadable folder is left out
    for path, info in sorted(system.find(root, detail=True, **strictly).items()):
        inner = path.removeprefix(root).lstrip("/")
        parts = inner.split("/")
        if not (any(map(is_clutter, parts)) or is_side_file(path) or parts[-1] == _LISTING):
            yield File(system, path, printable(f"{name}/{inner}"), _version(info))


def _version(info: Mapping[str, Any]) -> str | None:
    marks = [info[name] for name in _VERSIONS if info.get(name)]
    return f"{info.get('size')} {marks} {info.get('created')}" if marks else None


def _public(path: str) -> str:
    return re.sub(r"(?<=://)[^/]*@|\?.*", "", path) if "://" in path else path


def _cause(error: Exception) -> str:
    """A file system's own message may quote a URL with its password."""
    if isinstance(error, ReadError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return cause_of(error)
    if isinstance(error, FileNotFoundError):
        return "no such file or folder, or it cannot be reached"
    return f"it cannot be read ({type(error).__name__})"
