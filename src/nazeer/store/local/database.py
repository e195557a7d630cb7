"""The SQLite file: its format, and how it is opened."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

import msgspec

from nazeer.errors import NazeerError

NAME = "collection.sqlite"
FORMAT = 1
"""Of the tables in TRUTH. A change to them needs a migration, and a stored collection to test."""

TRUTH = f"""
CREATE TABLE documents (
    doc INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
    digest TEXT NOT NULL, card TEXT NOT NULL
);
CREATE INDEX documents_by_source ON documents (source);
CREATE TABLE texts (doc INTEGER PRIMARY KEY, text BLOB NOT NULL);
CREATE TABLE sources (source TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE state (version TEXT NOT NULL, manifest TEXT NOT NULL);
INSERT INTO state VALUES ('', '');
PRAGMA user_version = {FORMAT}
"""
TRUTH_TABLES = ("documents", "texts", "sources", "state", "sqlite_sequence")

DERIVED = """
CREATE TABLE parses (doc INTEGER PRIMARY KEY, parse BLOB NOT NULL);
CREATE TABLE links (
    citing INTEGER, position INTEGER, cited INTEGER, direct INTEGER, mentions INTEGER,
    kind TEXT, quote TEXT, PRIMARY KEY (citing, position)
) WITHOUT ROWID;
CREATE INDEX links_by_cited ON links (cited);
CREATE INDEX adverse_links ON links (kind) WHERE kind NOT NULL;
CREATE TABLE lessons (
    citing INTEGER, position INTEGER, citation TEXT, cited INTEGER,
    PRIMARY KEY (citing, position, citation)
) WITHOUT ROWID;
CREATE INDEX lessons_by_citation ON lessons (citation, cited);
CREATE TABLE learned (citation TEXT PRIMARY KEY, cited INTEGER) WITHOUT ROWID;
CREATE TABLE queues (queue TEXT, items BLOB);
CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE names (kind TEXT, name TEXT, uses INTEGER, PRIMARY KEY (kind, name)) WITHOUT ROWID;
CREATE TABLE provisions (
    handle INTEGER, act TEXT, number TEXT, uses INTEGER, PRIMARY KEY (handle, act, number)
) WITHOUT ROWID
"""

SCHEMA = f"{TRUTH};{DERIVED}"

EACH = "(SELECT value FROM json_each(?))"
"""With `listed`, an IN list of any length."""


def listed(values: Iterable[int] | Iterable[str]) -> str:
    return msgspec.json.encode(list(values)).decode()


def connect(folder: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        folder / NAME, timeout=60, isolation_level=None, check_same_thread=False
    )
    if (found := format_of(connection)) > FORMAT:
        connection.close()
        raise NazeerError(
            f"The collection in {folder} has format {found}, from a newer Nazeer. "
            f"This one reads up to format {FORMAT}: upgrade it."
        )
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    """0 until the first add commits."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def run(connection: sqlite3.Connection, script: str) -> None:
    """Unlike executescript, this stays inside the open transaction."""
    for statement in script.split(";"):
        connection.execute(statement)
