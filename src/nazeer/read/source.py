"""One unit of reading: a file, a member of an archive, or a record."""

from msgspec import Struct

from nazeer.records import Task


class Source(Struct, frozen=True):
    """Small enough to send to a worker, which does the parsing."""

    key: str
    """Where it came from, the same on every run: an absolute path, then any member or record."""
    id: str
    """The id that its document should take."""
    stamp: str
    """Changes whenever the result of reading could: content, metadata or options."""
    size: int
    """Bytes, roughly; for batching work and showing progress."""
    suffix: str = ".txt"
    """The format, in lower case."""
    path: str | None = None
    """A plain file, which the worker reads itself."""
    data: bytes | None = None
    """The content, where there is no plain file."""
    fields: dict[str, str] = {}
    """Metadata, under the column names of --metadata. It overrides what is parsed."""
    kind: Task | None = None
    """What the user said it is."""
    act: str | None = None
    """The Act whose bare text it is, to be split into sections."""
    is_record: bool = False
    """One row of a file, and so one document, whatever its text looks like."""
