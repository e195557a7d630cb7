"""What a user said of the files to add, and how that makes a Source of each document."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from xxhash import xxh3_128_hexdigest

from nazeer.read import formats
from nazeer.read.sources import records
from nazeer.read.sources.metadata import Metadata
from nazeer.read.sources.source import Source
from nazeer.records import Task


class Options(Struct, frozen=True):
    """What applies to everything in a file."""

    kind: Task | None = None
    act: str | None = None
    metadata: Metadata | None = None
    listing: Mapping[str, dict[str, str]] = {}
    """A bulk set's own metadata, from `bulk.read_listing`."""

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
        fields = self.listing.get(id, {}) | (own or {})
        if self.metadata:
            fields |= self.metadata.fields_for(id, key)
        if isinstance(content, bytes):
            path, data, size, version = None, content, len(content), xxh3_128_hexdigest(content)
        else:
            (path, size, version), data = content, None
        said = ascii((further, sorted(fields.items())))
        stamp = f"{size}:{version}:{xxh3_128_hexdigest(said.encode())[:16]}"
        source = Source(
            key,
            id,
            stamp,
            size,
            suffix,
            path,
            data,
            fields,
            is_record=own is not None,
            within=within,
            further=further,
        )
        return source.told(self.kind, self.act) if self.kind or self.act else source


def distinct_key(key: str, part: str, seen: Counter[str]) -> str:
    """The key of a member or record. A name that comes again must not replace the first."""
    seen[part] += 1
    return key + part if seen[part] == 1 else f"{key}[{seen[part]}]{part}"
