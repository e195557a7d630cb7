"""What every fetch into a collection needs: a place to work, a running report, the encoder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct

from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.ingest.report import AddReport
from nazeer.records import Progress


class Fetched(Struct, frozen=True):
    report: AddReport
    notes: tuple[str, ...] = ()
    """Lines for the user."""


@contextmanager
def downloads(collection: Collection) -> Iterator[Path]:
    """A folder on the collection's own disk, for one fetch at a time."""
    collection.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = (collection.folder / "downloads").resolve()
    folder.mkdir(exist_ok=True)
    try:
        lock = FileLock(folder / "fetch.lock").acquire(timeout=0)
    except Timeout:
        raise NazeerError("Another fetch into this collection is running.") from None
    with lock:
        yield folder


def also_fetch_model(progress: Progress) -> list[str]:
    """Get the encoder while online. Searching works without it, so a failure is only a note."""
    from nazeer.fetch.model import fetch_model

    try:
        fetch_model(progress)
    except (NazeerError, OSError) as error:
        return [f"The encoder for everyday wording was not fetched (nazeer fetch model): {error}"]
    return []
