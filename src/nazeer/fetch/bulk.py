"""Adding part of an open bulk set, one archive at a time. Both sets have this layout."""

import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

import msgspec
from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.fetch import history, job
from nazeer.fetch.download import MissingError, download, get
from nazeer.fetch.years import format_years
from nazeer.ingest.report import AddReport
from nazeer.records import Progress, no_progress


class Partition(Struct, frozen=True):
    """A year of the Supreme Court, or of one bench of a High Court."""

    year: int
    court_code: str = ""
    bench: str = ""

    @property
    def name(self) -> str:
        return f"{self.year} ({self.bench})" if self.bench else str(self.year)

    @property
    def folder(self) -> str:
        return f"data/tar/{self._keys}" + ("" if self.bench else "/english")

    @property
    def index(self) -> str:
        return f"{self.folder}/{'data' if self.bench else 'english'}.index.json"

    @property
    def listing(self) -> str:
        return f"metadata/parquet/{self._keys}/metadata.parquet"

    @property
    def _keys(self) -> str:
        within = f"/court={self.court_code}/bench={self.bench}" if self.bench else ""
        return f"year={self.year}{within}"


class Archive(Struct, frozen=True):
    partition: Partition
    name: str
    size: int
    judgments: int
    """Without those that the year before also has."""
    version: str
    """Changes whenever the publisher changes the archive."""

    @property
    def year(self) -> int:
        return self.partition.year

    @property
    def path(self) -> str:
        return f"{self.partition.folder}/{self.name}"


class Publisher(Struct, frozen=True):
    base_url: str
    is_mirror: bool
    downloads: str
    """The folder for its files, in the collection's `downloads`."""

    @property
    def mirror(self) -> str | None:
        return self.base_url if self.is_mirror else None


class Plan(Struct, frozen=True):
    """What a fetch would download, to be shown before it starts."""

    publisher: Publisher
    court: str
    years: tuple[int, ...]
    archives: tuple[Archive, ...]
    finished: int
    """Archives of these years that the collection already has."""
    missing_years: tuple[int, ...]
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.court}, {format_years(self.years)}"

    @property
    def base_url(self) -> str:
        return self.publisher.base_url

    @property
    def size(self) -> int:
        return sum(archive.size for archive in self.archives)

    @property
    def largest(self) -> int:
        return max((archive.size for archive in self.archives), default=0)

    @property
    def judgments(self) -> int:
        return sum(archive.judgments for archive in self.archives)


class _Part(Struct):
    name: str
    size: int = 0
    file_count: int = 0
    files: list[str] = []


class _Index(Struct):
    parts: list[_Part]


def plan_archives(
    collection: Collection,
    publisher: Publisher,
    court: str,
    years: Iterable[int],
    partitions_of: Callable[[int], Sequence[Partition]],
    again: bool,
    progress: Progress,
) -> Plan:
    """Read the indexes, and change nothing. `again` includes finished archives."""
    years = tuple(sorted(set(years)))
    archives: list[Archive] = []
    latest_files: dict[str, set[str]] = {}
    for done, year in enumerate(years):
        progress("Reading the indexes", done, len(years))
        for partition in partitions_of(year):
            parts = _parts(f"{publisher.base_url}/{partition.index}")
            before = latest_files.get(partition.bench, set())
            archives += [_archive(partition, part, before) for part in parts]
            latest_files[partition.bench] = {file for part in parts for file in part.files}
    if not archives:
        raise NazeerError(f"{publisher.base_url} has no judgments for those years ({court}).")
    is_new = again or not collection.exists()
    wanted = [e for e in archives if is_new or not _receipt(collection, e, "added").exists()]
    missing = sorted(set(years) - {archive.year for archive in archives})
    return Plan(publisher, court, years, tuple(wanted), len(archives) - len(wanted), tuple(missing))


def fetch_archives(
    collection: Collection, plan: Plan, progress: Progress = no_progress
) -> job.Fetched:
    """Download, add and delete each archive in turn. If stopped, plan and fetch again to resume."""
    reports, publisher, listed = list[AddReport](), plan.publisher, None
    with job.downloads(collection) as folder:
        history.remember(collection, plan.court, plan.years, publisher.mirror)
        notes = job.also_fetch_model(progress) if plan.archives and not publisher.mirror else []
        if not collection.exists():
            for stale in history.receipts(collection).glob("*.added"):
                stale.unlink()
        # Files keep the set's own layout, in which `add` finds an archive's metadata.
        root = folder / publisher.downloads
        for number, archive in enumerate(plan.archives, 1):
            partition = archive.partition
            which = f"{partition.name}, archive {number} of {len(plan.archives)}"
            _keep_only(root, archive.path, partition.listing)
            target, listing = root / archive.path, root / partition.listing
            if partition != listed:
                listed = partition
                try:
                    url = f"{plan.base_url}/{partition.listing}"
                    download(url, listing, progress, f"Downloading metadata for {which}")
                except MissingError:
                    notes.append(
                        f"{partition.name} has no metadata; its headers come from the PDFs."
                    )
            downloaded = _receipt(collection, archive, "downloaded")
            if not (target.exists() and downloaded.exists()):
                target.unlink(missing_ok=True)
                _check_room(root, archive)
                url = f"{plan.base_url}/{quote(archive.path, safe='/=')}"
                download(url, target, progress, f"Downloading {which}")
                downloaded.touch()
            report = collection.add(target, kind="cases", progress=progress)
            reports.append(report)
            # A bad PDF would be as bad next time; a damaged archive or listing may not be.
            if {each.source for each in report.skipped} & {str(target), str(listing)}:
                downloaded.unlink()
            else:
                downloaded.replace(_receipt(collection, archive, "added"))
        if plan.archives:  # or else they are the unfinished downloads of other years
            _keep_only(root)
    return job.Fetched(sum(reports, AddReport()), tuple(notes))


def _parts(url: str) -> list[_Part]:
    """The archives in an index, or none if there is no such index."""
    try:
        parts = msgspec.json.decode(get(url), type=_Index, strict=False).parts
    except MissingError:
        return []
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise NazeerError(f"{url} is not an index of the bulk set: {error}.") from error
    for part in parts:
        if not re.fullmatch(r"\w[\w .=+-]{0,100}", part.name):
            raise NazeerError(f"{url} lists {part.name!r}, which is not the name of a file.")
    return parts


def _archive(partition: Partition, part: _Part, counted: set[str]) -> Archive:
    judgments = len(set(part.files) - counted) if part.files else part.file_count
    version = xxh3_64_hexdigest(msgspec.json.encode([part.size, sorted(part.files)]))
    return Archive(partition, part.name, part.size, judgments, version)


def _receipt(collection: Collection, archive: Archive, step: str) -> Path:
    where = archive.partition
    parts = where.court_code, where.bench, str(where.year), archive.name, archive.version
    return history.receipts(collection) / f"{'-'.join(filter(None, parts))}.{step}"


def _keep_only(root: Path, *kept: str) -> None:
    """Delete every download but these, and their unfinished parts."""
    for path in sorted(root.rglob("*"), reverse=True):
        if path.is_file() and not path.relative_to(root).as_posix().startswith(kept):
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def _check_room(root: Path, archive: Archive) -> None:
    begun = sum(file.stat().st_size for file in (root / "data").rglob("*.part"))
    short = archive.size - begun - shutil.disk_usage(root.parent).free
    if short > 0:
        raise NazeerError(
            f"The disk that holds {root.parent} is {short / 1e6:,.0f} MB short of room for "
            f"{archive.name} of {archive.partition.name}. Free some, then run this again to resume."
        )
