"""The layout of the two open bulk sets: PDFs under data/, and Parquet listings under metadata/."""

import html
import io
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import IO

from nazeer.errors import ReadError
from nazeer.law.courts import court_named
from nazeer.read import limits
from nazeer.read.sources.columns import fields_of, first_cell, has_full_text
from nazeer.read.sources.records import records
from nazeer.read.sources.source import SOME_JUDGES
from nazeer.read.text import read_whole
from nazeer.text.dates import parse_date

_CORAM = re.compile(r"<strong>Coram ?: ?(\w.{2,2000}?)</strong>")
_PARTITION = r"year=\w+(?:/court=[^/]+/bench=[^/]+)?"


def listing_folder(path: str) -> str | None:
    """Where the Parquet files about a bulk set's archive or PDF are. The path may be a URL."""
    found = re.match(rf"(.*/|)data/(?:tar|zip|pdf)/({_PARTITION})/", path.replace("\\", "/"))
    return f"{found[1]}metadata/parquet/{found[2]}" if found else None


def member_of_set(key: str, id: str) -> str | None:
    """A name for a bulk set's PDF that is the same in whichever year or archive it sits.

    The Supreme Court's set files thousands of PDFs under two years, and the High Courts' set
    repacks its newest archives. Two benches may use one file name for different judgments.
    """
    folder = listing_folder(key) if "year=" in key else None
    return f"{folder.rpartition('year=')[2].partition('/')[2]}/{id}" if folder else None


def is_repacked(key: str) -> bool:
    """Whether a member's archive is gone from a folder of a bulk set that has other archives."""
    archive, is_member, _ = key.partition("!/")
    return bool(is_member and listing_folder(key)) and any(Path(archive).parent.glob("*.tar"))


def is_side_file(path: str) -> bool:
    """Whether it is one of a bulk set's indexes, listings or translations."""
    side = r"/metadata/(?:parquet|json|tar|zip)/year=|/year=\w+/(?:.*\.index\.json$|[^/]*regional)"
    return "year=" in path and re.search(side, path.replace("\\", "/")) is not None


def is_listing_file(path: str) -> bool:
    found = re.search(
        rf"(?:^|/)metadata/parquet/{_PARTITION}/[^/]+\.parquet$", path.replace("\\", "/")
    )
    return found is not None


class PackedListings:
    """The listings in an archive that holds a bulk set. Each is parsed when it is wanted."""

    def __init__(self) -> None:
        self._files: dict[str, list[bytes]] = {}
        self._room = limits.FILE_BYTES
        self._asked: set[str] = set()
        self._latest: tuple[str, dict[str, dict[str, str]]] = ("", {})

    def keep(self, path: str, opened: IO[bytes]) -> None:
        data, folder = read_whole(opened, limits.FILE_BYTES), path.rpartition("/")[0]
        if folder in self._asked or len(data) > self._room:
            why = "comes after its judgments in" if folder in self._asked else "is too much for"
            raise ReadError(f"not used, since this metadata {why} the archive; unpack it first")
        read_listing(io.BytesIO(data))  # so that damage is reported under this file's name
        self._room -= len(data)
        self._files.setdefault(folder, []).append(data)

    def about(self, path: str) -> dict[str, dict[str, str]]:
        if not (folder := listing_folder(path)):
            return {}
        if folder != self._latest[0]:
            self._asked.add(folder)
            self._latest = folder, {}
            for data in self._files.get(folder, ()):
                self._latest[1].update(read_listing(io.BytesIO(data)))
        return self._latest[1]


def is_listing(columns: Collection[str]) -> bool:
    is_linked = "pdf_link" in columns or ("path" in columns and "decision_date" in columns)
    return is_linked and not has_full_text(columns)


def read_listing(opened: IO[bytes]) -> dict[str, dict[str, str]]:
    """The metadata in a Parquet listing, by the stem of each PDF's name."""
    listing = {}
    for record in records(".parquet", opened):
        if has_full_text(record.cells):
            raise ReadError("this holds documents, not a bulk set's metadata")
        if link := first_cell(record.cells, ("pdf_link", "path")):
            stem = link.partition("#")[0].rpartition("/")[2].removesuffix(".pdf")
            listing[stem] = listing_fields(record.cells)
            if "pdf_link" not in record.cells:
                # The Supreme Court's files carry their language; the listing's paths do not.
                listing[f"{stem}_EN"] = listing[stem]
    if not listing:
        raise ReadError("not a bulk set's metadata: it has no 'path' or 'pdf_link' column")
    return listing


def listing_fields(cells: dict[str, str]) -> dict[str, str]:
    """One row of a listing, as metadata."""
    fields = fields_of({name: cell for name, cell in cells.items() if "date" not in name})
    # The user cannot mend a publisher's row, and the PDF has a date of its own.
    with suppress(ReadError):
        fields["date"] = parse_date(cells.get("decision_date", "")).isoformat()
    if neutral := re.search(
        r"(\d{4}) ?INSC ?(\d+)", f"{cells.get('case_id')} {cells.get('nc_display')}"
    ):
        fields["citations"] = f"{fields.get('citations', '')}; {neutral[1]} INSC {neutral[2]}"
    if numbered := re.match(r"([^/]+(?:/[^/]+)?/\d+/\d{4}) of (.+)", fields.get("title", "")):
        fields["case_number"], fields["title"] = numbered.groups()
    if "title" in fields:
        # The letters that mark the foot of a report's page have run into some titles.
        fields["title"] = fields["title"].removeprefix("G H ")
    if coram := _CORAM.search(cells.get("raw_html", "")):
        fields["judges"] = html.unescape(re.sub(r"<sup.*?</sup>|<[^>]*>", "", coram[1])).strip()
    elif "pdf_link" not in cells and "judges" in fields:
        fields[SOME_JUDGES] = fields.pop("judges")  # The Supreme Court's list stops at the author.
    if court := court_named(fields.get("court", "")):
        fields["court"] = court
    elif re.fullmatch(r"\d+[_~]\d+", fields.get("court", "")):
        del fields["court"]
    return fields
