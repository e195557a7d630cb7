"""What a user said of the files to add, and how that makes a Source of each document."""

import os
import re
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from xxhash import xxh3_128_hexdigest

from nazeer.errors import UsageError
from nazeer.read import formats
from nazeer.read.sources import records
from nazeer.read.sources.metadata import Metadata, read_metadata
from nazeer.read.sources.source import READER_VERSION, Source
from nazeer.records import Task


class Options(Struct, frozen=True):
    """What applies to everything in a file."""

    kind: Task | None = None
    act: str | None = None
    metadata: Metadata | None = None
    listing: Mapping[str, dict[str, str]] = {}
    """A bulk set's own metadata, from `bulk.read_listing`."""

    @classmethod
    def checked(
        cls, kind: Task | None, act: str | None, metadata: str | os.PathLike[str] | None
    ) -> "Options":
        """Raises for options that conflict, and for a faulty metadata file."""
        if kind not in (None, "cases", "statutes"):
            raise UsageError(f"Documents are added as 'cases' or 'statutes', not {kind!r}.")
        if act is not None and (kind == "cases" or not act.strip()):
            raise UsageError("--act takes the name of an Act, and goes with --as statutes.")
        table = read_metadata(metadata) if metadata is not None else None
        return cls("statutes" if act else kind, act, table)

    def is_whole(self, suffix: str) -> bool:
        """Whether a file of this format is one Source."""
        return suffix in formats.SUFFIXES or (self.act is not None and suffix in records.SUFFIXES)

    def source(
        self,
        key: str,
        id: str,
        suffix: str,
        content: bytes | tuple[str, int, str],
        own: dict[str, str] | None = None,
        within: str | None = None,
        further: str = "",
    ) -> Source:
        """The content is the bytes, or a plain file's path, size and times.

        A record brings fields of its `own`, the key of the file that it is `within`, and any
        `further` text.
        """
        columns = self.listing.get(id, {}) | (own or {})
        metadata = self.metadata.fields_for(id, key) if self.metadata else {}
        if isinstance(content, bytes):
            path, data, size, version = None, content, len(content), xxh3_128_hexdigest(content)
        else:
            (path, size, version), data = content, None
        rest = xxh3_128_hexdigest(ascii((further, sorted(columns.items()))).encode())[:16]
        return Source(
            key,
            id,
            f"v{READER_VERSION}:{size}:{version}:{rest}",
            size,
            suffix,
            path,
            data,
            columns | metadata,
            self.kind,
            self.act,
            is_record=own is not None,
            within=within,
            further=further,
            metadata=metadata,
            doubt=self.metadata.take_doubt() if self.metadata and "date" in metadata else "",
        )


def distinct_key(key: str, part: str, seen: Counter[str]) -> str:
    """The key of a member or record. A name that comes again must not replace the first."""
    seen[part] += 1
    return key + part if seen[part] == 1 else f"{key}[{seen[part]}]{part}"


def files_of(key: str) -> list[str]:
    """The paths that a source's key may begin with, since a file's name can hold "#" too."""
    return [key[: mark.start()] for mark in re.finditer(r"!/|[#\[]|$", key)]


def is_gone(key: str) -> bool:
    """Whether a source's file was on this computer and no longer is."""
    # `printable` wrote each byte of a name that is not UTF-8 as an escape.
    path = re.sub(r"\\u(dc[89a-f][0-9a-f])", lambda found: chr(int(found[1], 16)), key)
    return "://" not in key and not any(map(os.path.isfile, files_of(path)))
