"""What the user, or a record's other columns, say about a document."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from nazeer.errors import ReadError
from nazeer.read import tables
from nazeer.read.dates import parse_date
from nazeer.read.formats import SUFFIXES
from nazeer.read.records import first_cell
from nazeer.read.text import cause_of, read_text
from nazeer.records import Skipped

ID_COLUMNS = ("id", "doc_id", "docid", "document_id", "case_id", "file", "filename", "file_name")

COLUMNS = {
    "title": ("title", "case_title", "case_name", "heading", "section_title", "article_title"),
    "court": ("court_name", "court"),
    "date": ("date", "decision_date", "judgment_date", "judgement_date", "date_of_judgment"),
    "judges": ("judges", "judge", "coram"),
    "citations": ("citations", "citation", "equivalent_citations"),
    "case_number": ("case_number", "case_no"),
    "act": ("act", "act_name"),
    "number": (
        *("section_number", "section_no", "article_number", "article_no"),
        *("number", "section", "article"),
    ),
}
"""Each field, and the names of the columns that give it."""

_UNKNOWN = frozenset({"-", "--", "?", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"})


def fields_of(cells: dict[str, str]) -> dict[str, str]:
    """A row's metadata, with its date in ISO form. Raises ReadError for a date that is not one."""
    fields = {}
    for field, names in COLUMNS.items():
        if (cell := first_cell(cells, names)) and cell.lower() not in _UNKNOWN:
            fields[field] = " ".join(cell.replace("\n", "; " if field[-1] == "s" else " ").split())
    if "date" in fields:
        fields["date"] = parse_date(fields["date"]).isoformat()
    return fields


class Entry(Struct, frozen=True):
    id: str
    """As the row gives it: an id, a file's name, or the end of its path."""
    line: int
    fields: dict[str, str]


class Metadata:
    """The rows of a --metadata file, and which document has taken each."""

    def __init__(self, name: str, entries: Iterable[Entry]) -> None:
        self.name = name
        self._entries: dict[str, list[Entry]] = {}
        self._taken: dict[str, str] = {}
        self._faults: list[Skipped] = []
        for entry in entries:
            alike = self._entries.setdefault(_loosely(_stem(entry.id)), [])
            earlier = next((each for each in alike if each.id == entry.id), None)
            if earlier is None:
                alike.append(entry)
            elif earlier.fields != entry.fields:
                raise ReadError(
                    f"{name}: lines {earlier.line} and {entry.line} both have the id "
                    f"{entry.id!r}, and they differ; remove one"
                )

    def fields_for(self, id: str, key: str) -> dict[str, str]:
        alike = self._entries.get(_loosely(_stem(id)), ())
        fits = [(fit, entry) for entry in alike if (fit := _fit(entry.id, id, key))]
        if not fits:
            return {}
        fit, entry = max(fits, key=lambda pair: pair[0])
        # A row that only resembles an id must not be taken from the document that has that id.
        claim = entry.id if fit > 1 else f"{entry.id}\0{id}"
        if self._taken.setdefault(claim, key) != key:
            cause = (
                f"{entry.id!r} was used for {self._taken[claim]}, so not for {key}; "
                "to tell them apart, give the end of each path as its id"
            )
            self._faults.append(Skipped(f"{self.name}, line {entry.line}", cause))
            return {}
        return entry.fields

    def faults(self) -> list[Skipped]:
        """What the user should know once every document has been looked up."""
        if self._entries and not self._taken:
            return [Skipped(self.name, "none of its ids is that of a file or record being added")]
        return self._faults


def read_metadata(path: str | os.PathLike[str]) -> Metadata:
    """Read and check the whole file, so that a fault in it stops `add` before any work."""
    suffix = Path(path).suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        raise ReadError(f"{path}: a spreadsheet cannot be read; save it as 'CSV UTF-8'")
    if suffix == ".parquet":
        return _bulk_metadata(Path(path))
    text = read_text(path)
    others = [name for names in COLUMNS.values() for name in names]
    try:
        found = tables.named_rows(text, ID_COLUMNS, others)
    except ReadError as error:
        raise ReadError(
            f"{path}: no header row has an 'id' column and one of {', '.join(COLUMNS)}"
        ) from error
    entries = []
    for row in found:
        try:
            if row.fault:
                raise ReadError(row.fault)
            fields = fields_of(row.cells)
            if id := first_cell(row.cells, ID_COLUMNS):
                entries.append(Entry(id, row.line, fields))
            elif fields:
                raise ReadError("the row has no id")
        except ReadError as error:
            raise ReadError(f"{path}, line {row.line}: {error}") from error
    return Metadata(str(path), entries)


def _bulk_metadata(path: Path) -> Metadata:
    from nazeer.read.bulk import read_listing

    try:
        with path.open("rb") as opened:
            listing = read_listing(opened)
    except OSError as error:
        raise ReadError(f"{path}: {cause_of(error)}") from error
    except ReadError as error:
        raise ReadError(f"{path}: {error}") from error
    return Metadata(str(path), (Entry(id, 0, fields) for id, fields in listing.items()))


def _fit(written: str, id: str, key: str) -> int:
    """How closely a row's id names a document: by path, exactly, loosely, or (0) not at all."""
    path, within = written.replace("\\", "/").removeprefix("./"), key.replace("\\", "/")
    if written == id:
        return 2
    if any(f"/{each}".endswith(f"/{path}") for each in (within, within.rpartition(".")[0])):
        return 2 + len(path)
    return int("/" not in path + id)


def _stem(id: str) -> str:
    name = re.split(r"[/\\]", id)[-1]
    stem, dot, suffix = name.rpartition(".")
    return stem if dot + suffix.lower() in SUFFIXES else name


def _loosely(id: str) -> str:
    # A spreadsheet drops the zeros from 007.
    return id.lstrip("0") if id.isdecimal() else id.casefold()
