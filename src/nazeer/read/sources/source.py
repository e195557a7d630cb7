"""One unit of reading: a file, a member of an archive, or a record."""

from msgspec import Struct

from nazeer.records import Document, Task

READER_VERSION = 3
"""Raise this when files or headers are read differently. A collection then parses its headers
again from the stored text, and `add` reads each file again."""

SOME_JUDGES = "some_judges"
"""The field of a list of judges that may be cut short, and so gives way to a longer one."""


class Supplied(Struct, frozen=True, omit_defaults=True):
    """What the user said of a document. It is stored apart from what was parsed, and overrides it.

    Fields go by the column names of --metadata.
    """

    columns: dict[str, str] = {}
    """A record's own, or those of a bulk set's listing."""
    metadata: dict[str, str] = {}
    corrections: dict[str, str] = {}
    """From `edit`."""
    kind: Task | None = None
    act: str | None = None
    uncorrected: dict[str, str] = {}
    """What corrections to a statute replaced, which its stored text cannot give again."""

    @property
    def fields(self) -> dict[str, str]:
        return self.columns | self.metadata | self.corrections


class Source(Struct, frozen=True):
    """Small enough to send to a worker, which does the parsing."""

    key: str
    """Where it came from, the same on every run: an absolute path, then any member or record."""
    id: str
    """The id that its document should take."""
    stamp: str
    """Changes with its content, its own columns and READER_VERSION."""
    size: int
    """Bytes, roughly; for batching work and showing progress."""
    suffix: str = ".txt"
    """The format, in lower case."""
    path: str | None = None
    """A plain file, which the worker reads itself."""
    data: bytes | None = None
    """The content, where there is no plain file."""
    fields: dict[str, str] = {}
    """Its own columns, then its metadata. They override what is parsed."""
    kind: Task | None = None
    """What the user said it is."""
    act: str | None = None
    """The Act whose bare text it is, to be split into sections."""
    is_record: bool = False
    """One row of a file, and so one document, whatever its text looks like."""
    within: str | None = None
    """The key of the file that a record is in."""
    further: str = ""
    """A record's clauses, provisos and the like, which follow its text if it is a statute."""
    metadata: dict[str, str] = {}
    """Those of its fields that came from --metadata."""
    doubt: str = ""
    """What the user should be told of how its fields were read."""
    stored: Document | None = None
    """In a rebuild, the document to parse again in place of a file."""

    @property
    def supplied(self) -> Supplied:
        columns = {name: cell for name, cell in self.fields.items() if name not in self.metadata}
        return Supplied(columns, self.metadata, kind=self.kind, act=self.act)
