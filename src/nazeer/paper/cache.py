"""Caches the results of slow steps on disk, keyed by their inputs' content."""

import sqlite3
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import xxhash
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from nazeer.errors import NazeerError
from nazeer.records import Progress

Arrays: TypeAlias = Mapping[str, NDArray[Any]]


def fingerprint(*parts: object) -> str:
    return xxhash.xxh3_128_hexdigest(repr(parts).encode())


@contextmanager
def locked(folder: Path, progress: Progress) -> Iterator[None]:
    """Make the folder and work in it alone: a second process waits, then finds the work done."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder / "lock")
    try:
        acquired = lock.acquire(timeout=0)
    except Timeout:
        progress("Waiting for another of the paper's runs", 0, None)
        acquired = lock.acquire()
    with acquired:
        yield


def save_arrays(path: Path, key: str, arrays: Arrays) -> None:
    """Replace the file, whole or not at all."""
    partial = path.with_suffix(".partial.npz")
    named: dict[str, Any] = {"key": key, **arrays}
    np.savez(partial, **named)
    partial.replace(path)


def load_arrays(path: Path, key: str) -> Arrays | None:
    """What was saved under this key. None if the file is absent, damaged or for another key."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as saved:
            if saved["key"] == key:
                return {name: saved[name] for name in saved.files if name != "key"}
    except (FileNotFoundError, zipfile.BadZipFile):
        pass
    return None


class Shelf:
    """A key-value cache. Each `put` commits, so an interrupted step resumes where it stopped."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA secure_delete = ON")
        database.execute("CREATE TABLE IF NOT EXISTS shelf (key TEXT PRIMARY KEY, value BLOB)")

    def stored_keys(self) -> set[str]:
        return {key for (key,) in self._database.execute("SELECT key FROM shelf")}

    def __getitem__(self, key: str) -> bytes:
        (value,) = self._database.execute("SELECT value FROM shelf WHERE key = ?", [key]).fetchone()
        return bytes(value)

    def put(self, items: Iterable[tuple[str, bytes]]) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO shelf VALUES (?, ?)", items)

    def keep_only(self, keys: Iterable[str]) -> None:
        """Forget what came from documents that have left the collection."""
        gone = [(key,) for key in self.stored_keys().difference(keys)]
        with self._database:
            self._database.executemany("DELETE FROM shelf WHERE key = ?", gone)


@contextmanager
def open_shelf(path: Path) -> Iterator[Shelf]:
    try:
        with closing(sqlite3.connect(path)) as database:
            yield Shelf(database)
    except sqlite3.DatabaseError as error:
        raise NazeerError(f"Cannot use {path}: {error}. It is a cache, safe to delete.") from error
