"""The SQLite file: its format, and how it is opened."""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import msgspec
from xxhash import xxh3_64_intdigest

from nazeer.errors import NazeerError

NAME = "collection.sqlite"
FORMAT = 2
"""Of the tables in TRUTH. A change to them needs a migration, and a stored collection to test."""

REGISTER = """
CREATE TABLE IF NOT EXISTS register (
    number INTEGER PRIMARY KEY, header BLOB NOT NULL, checksum INTEGER
)"""
TRUTH = f"""
{REGISTER};
CREATE TABLE documents (
    doc INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
    digest TEXT NOT NULL, document TEXT NOT NULL, supplied TEXT, checksum INTEGER
);
CREATE INDEX documents_by_source ON documents (source);
CREATE TABLE texts (doc INTEGER PRIMARY KEY, text BLOB NOT NULL);
CREATE TABLE sources (source TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE state (version TEXT NOT NULL, manifest TEXT NOT NULL);
INSERT INTO state VALUES ('', '');
PRAGMA user_version = {FORMAT}
"""
FROM_FORMAT_1 = f"""
ALTER TABLE documents RENAME COLUMN card TO document;
ALTER TABLE documents ADD COLUMN supplied TEXT;
ALTER TABLE documents ADD COLUMN checksum INTEGER;
PRAGMA user_version = {FORMAT}
"""
"""The rebuild that follows, in the same transaction, fills the new columns."""
TRUTH_TABLES = ("documents", "texts", "sources", "register", "state", "sqlite_sequence")

DERIVED = """
CREATE TABLE parses (doc INTEGER PRIMARY KEY, parse BLOB NOT NULL, checksum INTEGER);
CREATE TABLE layouts (doc INTEGER PRIMARY KEY, layout BLOB NOT NULL, checksum INTEGER);
CREATE TABLE links (doc INTEGER PRIMARY KEY, links BLOB NOT NULL, checksum INTEGER);
CREATE TABLE variants (number INTEGER PRIMARY KEY, variant BLOB NOT NULL, checksum INTEGER);
CREATE TABLE authorities (number INTEGER PRIMARY KEY, authority BLOB NOT NULL, checksum INTEGER);
CREATE TABLE queues (queue TEXT, items BLOB);
CREATE TABLE names (kind TEXT, name TEXT, uses INTEGER, PRIMARY KEY (kind, name)) WITHOUT ROWID;
CREATE TABLE provisions (
    id INTEGER, act TEXT, number TEXT, uses INTEGER, PRIMARY KEY (id, act, number)
) WITHOUT ROWID
"""

VECTORS = """
CREATE TABLE IF NOT EXISTS vectors (
    doc INTEGER PRIMARY KEY, recipe INTEGER, digest TEXT, vectors BLOB, checksum INTEGER
)"""
"""Derived, but so slow to make that a rebuild keeps them. Made when the first are stored."""

CHECKED_BY_ROW = (*TRUTH_TABLES, "vectors", "parses", "layouts", "links", "variants", "authorities")
"""Too large to check whole. Every other table has a checksum in the manifest."""

SCHEMA = f"{TRUTH};{DERIVED}"

EACH = "(SELECT value FROM json_each(?))"
"""With `listed`, an IN list of any length."""


def listed(values: Iterable[int] | Iterable[str]) -> str:
    return msgspec.json.encode(list(values)).decode()


def checksum(*values: object) -> int:
    return xxh3_64_intdigest(msgspec.msgpack.encode(values)) >> 1


def derived_tables(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [name for (name,) in rows if name not in TRUTH_TABLES]


def table_checksum(connection: sqlite3.Connection, table: str) -> int:
    """Of its rows, as read from the table itself and not from an index."""
    columns = connection.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
    each = ", ".join(f'CAST(group_concat(quote("{name}")) AS BLOB)' for name, _ in columns)
    order = ", ".join(f'"{name}"' for name, pk in sorted(columns, key=lambda c: c[1]) if pk)
    sql = f'SELECT {each} FROM (SELECT * FROM "{table}" ORDER BY {order or "rowid"})'
    return checksum(*connection.execute(sql).fetchone())


def connect(folder: Path, *, immutable: bool = False) -> sqlite3.Connection:
    """An `immutable` connection takes no locks, and writes nothing beside the file."""
    uri = f"file:{quote(os.fsencode(folder / NAME))}?immutable=1" if immutable else folder / NAME
    connection = sqlite3.connect(
        uri, timeout=60, isolation_level=None, check_same_thread=False, uri=immutable
    )
    try:
        if not 0 <= (found := format_of(connection)) <= FORMAT:
            raise NazeerError(
                f"The collection in {folder} has format {found}, so it is from a newer Nazeer, or "
                f"damaged. This one reads up to format {FORMAT}: upgrade it."
            )
        connection.execute("SELECT 1 FROM sqlite_master")
    except BaseException as error:
        connection.close()
        if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes the damaged schema
            raise sqlite3.DatabaseError("malformed database schema") from None
        raise
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    """0 until the first add commits."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def run(connection: sqlite3.Connection, script: str) -> None:
    """Unlike executescript, this stays inside the open transaction."""
    for statement in script.split(";"):
        connection.execute(statement)
