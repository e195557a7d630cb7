"""The listing of the Supreme Court's bulk set (CC BY 4.0): its judgments, without their text."""

import lzma
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from nazeer.errors import NazeerError, ReadError, UsageError
from nazeer.fetch import history, job
from nazeer.fetch.bulk import Partition, Publisher
from nazeer.fetch.download import MissingError, download
from nazeer.fetch.supreme_court import publisher
from nazeer.fetch.years import FIRST_YEAR, this_year
from nazeer.law.courts import SUPREME_COURT
from nazeer.read.documents import with_fields
from nazeer.read.sources import tables
from nazeer.read.sources.archives import ExpansionError, Unpacker
from nazeer.read.sources.bulk import listing_fields
from nazeer.read.sources.records import records
from nazeer.read.text import cause_of, stream_lines
from nazeer.records import Header, Judgment, Progress, no_progress

if TYPE_CHECKING:
    from nazeer.collection import Collection

_FIELDS = ("title", "date", "citations")
_PACKED = (".xz", ".gz", ".bz2", ".zst")


class FetchedRegister(Struct, frozen=True):
    added: int
    updated: int
    unchanged: int
    unusable: int
    """Rows that are malformed, or lack a title or a citation."""
    missing_years: tuple[int, ...] = ()

    @property
    def summary(self) -> str:
        return (
            f"The register: {self.added:,} added, {self.updated:,} updated, "
            f"{self.unchanged:,} unchanged."
        )


def fetch_register(
    collection: "Collection",
    source: str | os.PathLike[str] | None = None,
    *,
    base_url: str | None = None,
    progress: Progress = no_progress,
) -> FetchedRegister:
    """From the bulk set, or from a local CSV or Parquet `source` with the same columns."""
    if source is not None and base_url:
        raise UsageError("Give --from or --base-url, not both.")
    if source is not None:
        rows, missing = list(read_register(Path(source))), list[int]()
    else:
        rows, missing = _download(collection, publisher(base_url), progress)
    headers = [each for each in rows if each]
    if not headers:
        where = source or publisher(base_url).base_url
        raise NazeerError(f"{where} lists no judgment with a title and a citation.")
    report = collection.add_register(headers, progress)
    return FetchedRegister(
        report.added, report.updated, report.unchanged, len(rows) - len(headers), tuple(missing)
    )


def _download(
    collection: "Collection", source: Publisher, progress: Progress
) -> tuple[list[Header | None], list[int]]:
    """The rows of every year, and the years that have no listing."""
    rows, missing = list[Header | None](), []
    with job.downloads(collection) as downloads:
        folder = downloads / "register"
        try:
            for year in range(FIRST_YEAR, this_year() + 1):
                url = f"{source.base_url}/{Partition(year).listing}"
                target = folder / f"{year}.parquet"
                try:
                    rows += read_register(download(url, target, progress, f"Downloading {year}"))
                except MissingError:
                    missing.append(year)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        if any(rows):
            history.remember(collection, history.REGISTER, (), source.mirror)
    return rows, missing


def read_register(path: Path) -> Iterator[Header | None]:
    """None for a row that cannot be used."""
    suffix = path.suffix.lower()
    try:
        with path.open("rb") as opened:
            if suffix == ".parquet":
                yield from _headers(each.cells for each in records(suffix, opened))
                return
            unpacker = Unpacker(opened)
            stream = unpacker.outermost
            lines = stream_lines(
                unpacker.decompress(suffix, stream) if suffix in _PACKED else stream
            )
            named = tables.named_rows(lines, ("title",), ("citation", "case_id"))
            yield from _headers({} if each.fault else each.cells for each in named)
    except OSError as error:
        raise ReadError(f"{path}: {cause_of(error)}") from None
    except (ReadError, ExpansionError, EOFError, lzma.LZMAError) as error:
        raise ReadError(f"{path}: {error}") from None


def _headers(rows: Iterable[dict[str, str]]) -> Iterator[Header | None]:
    for cells in rows:
        try:
            fields = listing_fields(cells)
        except ReadError:
            fields = {}
        wanted = {name: cell for name, cell in fields.items() if name in _FIELDS}
        judgment = with_fields(Judgment("", "", Header(court=SUPREME_COURT)), wanted)
        assert isinstance(judgment, Judgment)
        yield judgment.header if judgment.header.title and judgment.header.citations else None
