"""Opening a collection's folder, to read or to write."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from nazeer.errors import NazeerError
from nazeer.records import Progress
from nazeer.store.entry import DamagedError
from nazeer.store.local import database
from nazeer.store.local.reader import Reader
from nazeer.store.local.snapshot import FOLDER, Snapshot
from nazeer.store.protocol import OUTDATED, StaleIndexError

if TYPE_CHECKING:
    from nazeer.store.local.writer import LocalWriter

_LOST = (
    "{} has its only copy of the texts and of your corrections. Restore the folder from a backup, "
    "or move it aside and add your files again."
)
_DAMAGE_CODES = (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
"""Our statements are fixed, so a plain error means that the schema or a value has changed."""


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
        # Segments come after the first commit, so look for them first.
        has_segments = any((self.folder / FOLDER).glob("*.segment"))
        if (self.folder / database.NAME).is_file():
            with self._explained(), closing(self._connect()[0]) as connection:
                if database.format_of(connection):
                    return True
        if has_segments:
            raise self._lost("its database is missing or empty")
        return False

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        connection: sqlite3.Connection | None
        with self._explained((sqlite3.Error,)):
            try:
                connection, reusable = self._idle.pop(), True
            except IndexError:
                connection, reusable = self._connect() if self._is_made() else (None, False)
            if connection is None:
                with closing(sqlite3.connect(":memory:")) as blank:
                    database.run(blank, database.SCHEMA)
                    yield Reader(blank, Snapshot.empty())
                return
            try:
                yield Reader(connection, self._begin(connection))
            finally:
                connection.rollback()
                if reusable:
                    self._idle.append(connection)
                else:
                    connection.close()

    def warm_up(self) -> None:
        """Check the files, and derive what every search needs. This takes no kernel.

        A failure is left for the next reader to meet and report.
        """
        with suppress(Exception), self.reading() as reader:
            no_docs = reader.docs("cases")[:0]
            reader.check_tables(["provisions"])
            reader.authority_features(reader.authority_of(no_docs))

    @contextmanager
    def writing(self, progress: Progress) -> Iterator["LocalWriter"]:
        from nazeer.store.local.writer import LocalWriter

        if not self.exists():
            self._create()
        with self._locked(progress) as connection:
            writer = LocalWriter(connection, Snapshot.empty(), self.folder)
            if not (found := database.format_of(connection)):
                database.run(connection, database.SCHEMA)
                writer.commit()
            elif found == 1:
                database.run(connection, database.FROM_FORMAT_1)
                writer.fault, writer.is_format_1 = OUTDATED, True
            else:
                try:
                    snapshot = Snapshot.open(self.folder, *_state(connection))
                    writer = LocalWriter(connection, snapshot, self.folder)
                    writer.check_tables(list(snapshot.unchecked))  # or a commit would hide damage
                except (StaleIndexError, DamagedError) as error:
                    writer.fault = error.args[0]
            with closing(writer):
                yield writer

    def _create(self) -> None:
        """Only the user may read what is made. A folder with other files keeps its mode."""
        with self._explained():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if {each.name for each in self.folder.iterdir()} <= {"downloads"}:
                with suppress(PermissionError):  # it is another user's
                    self.folder.chmod(0o700)
            (self.folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
            with suppress(FileExistsError):  # SQLite gives its log the same mode
                (self.folder / database.NAME).touch(0o600, exist_ok=False)

    def _connect(self) -> tuple[sqlite3.Connection, bool]:
        """A connection to read with, and whether it will see later changes."""
        try:
            return database.connect(self.folder), True
        except sqlite3.OperationalError as error:
            # On a read-only or full disk, SQLite cannot make the index of its log. If there is no
            # log, the file is complete without it.
            log = self.folder / f"{database.NAME}-wal"
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY or (
                log.exists() and log.stat().st_size
            ):
                raise
            return database.connect(self.folder, immutable=True), False

    def _begin(self, connection: sqlite3.Connection) -> Snapshot:
        """Start a transaction, and open the files of the version that it sees."""
        failed = None
        while True:
            connection.execute("BEGIN")
            state = _state(connection)
            if state[0] and (snapshot := self._snapshot).version == state[0]:
                return snapshot
            try:
                self._snapshot = snapshot = Snapshot.open(self.folder, *state)
                return snapshot
            except StaleIndexError:
                if failed == state:  # so it was not just a writer sweeping files from under us
                    raise
            connection.rollback()
            failed = state

    @contextmanager
    def _locked(self, progress: Progress) -> Iterator[sqlite3.Connection]:
        """The one writer's transaction. What it has not committed is rolled back."""
        import filelock

        from nazeer.store.local.writer import sweep

        with self._explained():
            (self.folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
            lock = filelock.FileLock(self.folder / "writer.lock", mode=0o600)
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
                            sweep(self.folder / FOLDER, _state(connection)[1])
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
    def _explained(
        self, kinds: tuple[type[Exception], ...] = (sqlite3.Error, OSError)
    ) -> Iterator[None]:
        try:
            yield
        except kinds as error:
            code = getattr(error, "sqlite_errorcode", None)
            is_from_data = type(error) in (sqlite3.DatabaseError, sqlite3.OperationalError)
            if is_from_data and (code and code & 0xFF) in _DAMAGE_CODES:
                raise self._lost(" ".join(str(error).split())[:80]) from error
            cause = error.strerror if isinstance(error, OSError) and error.strerror else error
            raise NazeerError(f"Cannot use the collection in {self.folder}: {cause}.") from error

    def _lost(self, cause: str) -> DamagedError:
        return DamagedError(cause, _LOST.format(self.folder / database.NAME))


_WRITER_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
PRAGMA cache_size = -65536;
BEGIN IMMEDIATE
"""


def _state(connection: sqlite3.Connection) -> tuple[str, str]:
    """The version and the manifest."""
    sql = "SELECT CAST(version AS BLOB), CAST(manifest AS BLOB) FROM state"
    if (row := connection.execute(sql).fetchone()) is None:
        raise sqlite3.DatabaseError("its state is lost")
    version, manifest = ((cell or b"").decode(errors="replace") for cell in row)
    return version, manifest
