"""What the user, or a record's other columns, say about a document."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from nazeer.errors import ReadError
from nazeer.read.formats import SUFFIXES
from nazeer.read.sources import tables, workbook
from nazeer.read.sources.bulk import read_listing
from nazeer.read.sources.columns import COLUMNS, ID_COLUMNS, fields_of, first_cell, id_of
from nazeer.read.text import cause_of, read_text
from nazeer.records import Skipped
from nazeer.text import dates


class Entry(Struct, frozen=True):
    id: str
    """As the row gives it: an id, a file's name, or the end of its path."""
    line: int
    fields: dict[str, str]


class Metadata:
    """The rows of a --metadata file, and which document has taken each."""

    def __init__(self, name: str, entries: Iterable[Entry], doubt: str = "") -> None:
        self.name = name
        self._doubt = doubt and f"in {Path(name).name}, {doubt}"
        self._entries: dict[str, Entry] = {}
        self._taken: dict[str, str] = {}
        self._faults: list[Skipped] = []
        for entry in entries:
            earlier = self._entries.setdefault(entry.id, entry)
            if earlier.fields != entry.fields:
                raise ReadError(
                    f"{name}: lines {earlier.line} and {entry.line} both have the id "
                    f"{entry.id!r}, and they differ; remove one"
                )
        self._loose = {_loosely(id): entry for id, entry in self._entries.items()}

    def fields_for(self, id: str, key: str) -> dict[str, str]:
        """The fields of the row that names this document most closely."""
        names = (*_path_ends(key), id)
        found = (self._entries.get(name) or self._loose.get(_loosely(name)) for name in names)
        if (entry := next(filter(None, found), None)) is None:
            return {}
        if self._taken.setdefault(entry.id, key) != key:
            cause = (
                f"{entry.id!r} was used for {self._taken[entry.id]}, so not for {key}; "
                "to tell them apart, give the end of each path as its id"
            )
            self._faults.append(Skipped(f"{self.name}, line {entry.line}", cause))
            return {}
        return entry.fields

    def take_doubt(self) -> str:
        """How its dates were read, if they could have been read otherwise. It is said once."""
        doubt, self._doubt = self._doubt, ""
        return doubt

    def faults(self) -> list[Skipped]:
        """What the user should know once every document has been looked up."""
        if self._entries and not self._taken:
            return [Skipped(self.name, "none of its ids is that of a file or record being added")]
        return self._faults


def read_metadata(path: str | os.PathLike[str]) -> Metadata:
    """Read and check the whole file, so that a fault in it stops `add` before any work."""
    suffix = Path(path).suffix.lower()
    if suffix in (".xls", ".ods"):
        raise ReadError(f"{path}: {suffix} files are not supported; save it as XLSX or 'CSV UTF-8'")
    if suffix == ".parquet":
        return _bulk_metadata(Path(path))
    table = workbook.sheets(path) if suffix == ".xlsx" else read_text(path)
    others = [name for names in COLUMNS.values() for name in names]
    try:
        if isinstance(table, str):
            found = tables.named_rows(table, ID_COLUMNS, others)
        else:
            found = tables.sheet_rows(table, ID_COLUMNS, others)
    except ReadError as error:
        raise ReadError(
            f"{path}: no header row has an 'id' column and one of {', '.join(COLUMNS)}"
        ) from error
    entries, days = [], []
    for row in found:
        try:
            if row.fault:
                raise ReadError(row.fault)
            fields = fields_of(row.cells)
            days.append(first_cell(row.cells, COLUMNS["date"]) or "")
            if id := id_of(row.cells):
                entries.append(Entry(id, row.line, fields))
            elif fields:
                raise ReadError("the row has no id")
        except ReadError as error:
            raise ReadError(f"{path}, line {row.line}: {error}") from error
    return Metadata(str(path), entries, dates.doubt_of_order(days))


def _bulk_metadata(path: Path) -> Metadata:
    try:
        with path.open("rb") as opened:
            listing = read_listing(opened)
    except OSError as error:
        raise ReadError(f"{path}: {cause_of(error)}") from error
    except ReadError as error:
        raise ReadError(f"{path}: {error}") from error
    return Metadata(str(path), (Entry(id, 0, fields) for id, fields in listing.items()))


def _path_ends(key: str) -> Iterator[str]:
    """For /a/b/1.pdf: a/b/1.pdf, a/b/1, b/1.pdf, b/1 and 1.pdf."""
    parts = re.split(r"!?[/\\]", key.lstrip("/"))
    stem, dot, suffix = parts[-1].rpartition(".")
    if dot + suffix.lower() in SUFFIXES:
        for start in range(len(parts) - 1):
            yield "/".join(parts[start:])
            yield "/".join([*parts[start:-1], stem])
        yield parts[-1]


def _loosely(id: str) -> str:
    # A spreadsheet drops the zeros from 007.
    if id.isdecimal():
        return id.lstrip("0")
    return id.casefold().replace("\\", "/").removeprefix("./").lstrip("/")
