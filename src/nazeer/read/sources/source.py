"""One unit of reading: a file, a member of an archive, or a record."""

from msgspec import Struct
from msgspec.structs import replace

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
    within: str | None = None
    """The key of the file that a record is in."""
    further: str = ""
    """A record's clauses, provisos and the like, which follow its text if it is a statute."""

    def told(self, kind: Task | None, act: str | None) -> "Source":
        """With these options. They end its stamp, from which a later `add` can recall them."""
        stamp = " ".join(filter(None, (self.stamp.partition(" ")[0], kind, act)))
        return replace(self, stamp=stamp, kind=kind, act=act)


def told_in(stamp: str) -> tuple[Task | None, str | None]:
    """The kind and the Act that `Source.told` noted."""
    _, kind, act, *_ = *stamp.split(" ", 2), "", ""
    return "cases" if kind == "cases" else "statutes" if kind == "statutes" else None, act or None
