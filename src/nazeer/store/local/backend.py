"""Opening a collection's folder, to read or to write."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from nazeer.errors import NazeerError
from nazeer.records import Progress, no_progress
from nazeer.store.local import database
from nazeer.store.local.arrays import DerivedFileError
from nazeer.store.local.reader import Reader
from nazeer.store.local.snapshot import FOLDER, Snapshot
from nazeer.store.protocol import Damage

if TYPE_CHECKING:
    from nazeer.store.local.writer import LocalWriter


class LocalBackend:
    """A folder that is empty reads as an empty collection. So does one that is not there yet, if
    it is `expected`: the user's usual place, rather than a path that may be mistyped."""

    def __init__(self, folder: Path, *, expected: bool = False) -> None:
        self.folder, self._expected = folder, expected
        self._idle: list[sqlite3.Connection] = []
        self._snapshot = Snapshot.empty()

    def __del__(self) -> None:
        for connection in self._idle:
            connection.close()

    @property
    def location(self) -> str:
        return str(self.folder)

    def exists(self) -> bool:
        if not (self.folder / database.NAME).is_file():
            return False
        with self._explained(), closing(database.connect(self.folder)) as connection:
            return database.format_of(connection) > 0

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        connection: sqlite3.Connection | None
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = database.connect(self.folder) if self._is_made() else None
            if connection is None:
                with closing(sqlite3.connect(":memory:")) as blank:
                    database.run(blank, database.SCHEMA)
                    yield Reader(blank, Snapshot.empty())
                return
            try:
                yield Reader(connection, self._begin(connection))
            finally:
                connection.rollback()
                self._idle.append(connection)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    @contextmanager
    def writing(self, progress: Progress) -> Iterator["LocalWriter"]:
        from nazeer.store.local.repair import rebuild
        from nazeer.store.local.writer import LocalWriter

        with self._locked(progress) as connection:
            if not database.format_of(connection):
                database.run(connection, database.SCHEMA)
                writer = LocalWriter(connection, Snapshot.empty(), self.folder)
                writer.commit()
            else:
                try:
                    snapshot = Snapshot.open(self.folder, _manifest(connection))
                    writer = LocalWriter(connection, snapshot, self.folder)
                except DerivedFileError:
                    writer = rebuild(connection, self.folder, progress)
            yield writer

    def verify(self, progress: Progress) -> list[Damage]:
        from nazeer.store.local.repair import verify

        if not self._is_made():
            return []
        with self._locked(progress) as connection:
            return verify(connection, self.folder, _manifest(connection), progress)

    def _begin(self, connection: sqlite3.Connection) -> Snapshot:
        """Start a transaction, and open the files of the version that it sees."""
        failed = None
        while True:
            connection.execute("BEGIN")
            (version,) = connection.execute("SELECT version FROM state").fetchone()
            if (snapshot := self._snapshot).version == version:
                return snapshot
            with suppress(DerivedFileError):
                self._snapshot = snapshot = Snapshot.open(self.folder, _manifest(connection))
                return snapshot
            connection.rollback()
            if failed == version:  # so it was not just a writer sweeping files from under us
                with self.writing(no_progress):
                    pass
            failed = version

    @contextmanager
    def _locked(self, progress: Progress) -> Iterator[sqlite3.Connection]:
        """The one writer's transaction. What it has not committed is rolled back."""
        import filelock

        from nazeer.store.local.writer import sweep

        with self._explained():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / FOLDER).mkdir(exist_ok=True)
            lock = filelock.FileLock(self.folder / "writer.lock")
            while True:
                with suppress(filelock.Timeout):
                    lock.acquire(timeout=1)
                    break
                progress("Waiting for another writer", 0, None)
            try:
                with closing(database.connect(self.folder)) as connection:
                    database.run(connection, _WRITER_SETTINGS)
                    try:
                        yield connection
                    finally:
                        with suppress(sqlite3.Error):
                            connection.rollback()
                            sweep(self.folder / FOLDER, _manifest(connection))
                            connection.execute("PRAGMA busy_timeout = 200")
                            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                lock.release()

    def _is_made(self) -> bool:
        if self.exists():
            return True
        begun = (self.folder / FOLDER).is_dir()  # by a first add that has yet to commit
        if begun or (not any(self.folder.iterdir()) if self.folder.is_dir() else self._expected):
            return False
        raise NazeerError(
            f"There is no collection in {self.folder}. Make one with: nazeer add PATH"
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, DerivedFileError) as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> NazeerError:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        damaged = isinstance(error, DerivedFileError) or type(error) is sqlite3.DatabaseError
        if damaged:
            return NazeerError(
                f"The collection in {self.folder} is damaged ({cause}). Run: nazeer status --verify"
            )
        return NazeerError(f"Cannot use the collection in {self.folder}: {cause}.")


_WRITER_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
PRAGMA cache_size = -65536;
BEGIN IMMEDIATE
"""


def _manifest(connection: sqlite3.Connection) -> str:
    return str(connection.execute("SELECT manifest FROM state").fetchone()[0])
