"""What slow steps leave on disk, named by content so that none is repeated."""

import sqlite3
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import xxhash
from numpy.typing import NDArray

from nazeer.errors import NazeerError

Arrays: TypeAlias = Mapping[str, NDArray[Any]]


def fingerprint(*parts: object) -> str:
    return xxhash.xxh3_128_hexdigest(repr(parts).encode())


def save_arrays(path: Path, key: str, arrays: Arrays) -> None:
    """Replace the file, whole or not at all."""
    partial = path.with_suffix(".partial.npz")
    np.savez(partial, key=key, **arrays)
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
    """Bytes by key. Each `put` is kept at once, so an interrupted step resumes where it stopped."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA secure_delete = ON")
        database.execute("CREATE TABLE IF NOT EXISTS shelf (key TEXT PRIMARY KEY, value BLOB)")

    def held(self) -> set[str]:
        return {key for (key,) in self._database.execute("SELECT key FROM shelf")}

    def __getitem__(self, key: str) -> bytes:
        (value,) = self._database.execute("SELECT value FROM shelf WHERE key = ?", [key]).fetchone()
        return bytes(value)

    def put(self, items: Iterable[tuple[str, bytes]]) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO shelf VALUES (?, ?)", items)

    def keep_only(self, keys: Iterable[str]) -> None:
        """Forget what came from documents that have left the collection."""
        gone = [(key,) for key in self.held().difference(keys)]
        with self._database:
            self._database.executemany("DELETE FROM shelf WHERE key = ?", gone)


@contextmanager
def open_shelf(path: Path) -> Iterator[Shelf]:
    try:
        with closing(sqlite3.connect(path)) as database:
            yield Shelf(database)
    except sqlite3.DatabaseError as error:
        raise NazeerError(f"Cannot use {path}: {error}. It is a cache, safe to delete.") from error
