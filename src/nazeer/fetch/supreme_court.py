"""Adding the open bulk set of Supreme Court judgments (CC BY 4.0), one archive at a time."""

import datetime
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import msgspec
from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from nazeer.collection import Collection
from nazeer.errors import NazeerError, UsageError
from nazeer.fetch import job
from nazeer.fetch.download import MissingError, download, get
from nazeer.ingest.report import AddReport
from nazeer.records import Progress, no_progress

BASE_URL = "https://indian-supreme-court-judgments.s3.amazonaws.com"
FIRST_YEAR = 1950

_RECEIPTS = "fetched"


class Archive(Struct, frozen=True):
    year: int
    name: str
    size: int
    judgments: int
    version: str
    """Changes whenever the publisher changes the archive."""

    @property
    def path(self) -> str:
        return f"{_folder(self.year)}/{self.name}"


class Plan(Struct, frozen=True):
    """What a fetch would download, to be shown before it starts."""

    base_url: str
    archives: tuple[Archive, ...]
    finished: int
    """Archives of these years that the collection already has."""
    missing_years: tuple[int, ...]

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


def parse_years(text: str) -> list[int]:
    """The years in "2024", "2020-2024", "2020-24", "1973, 2020-2024" or "all"."""
    latest = datetime.date.today().year
    if text.strip().lower() == "all":
        return list(range(FIRST_YEAR, latest + 1))
    years: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*(?:[-–—]|to|\.\.)\s*", "-", text.strip(" ,;"))):
        if not (found := re.fullmatch(r"(\d\d)(\d\d)(?:-(\d\d)?(\d\d))?", part)):
            raise UsageError(f"--years takes a year or a range, such as 2020-2024, not '{text}'.")
        first = int(found[1] + found[2])
        last = int((found[3] or found[1]) + (found[4] or found[2]))
        if not FIRST_YEAR <= first <= last <= latest:
            raise UsageError(f"Years run forwards from {FIRST_YEAR} to {latest}; {part} does not.")
        years.update(range(first, last + 1))
    return sorted(years)


def plan_fetch(
    collection: Collection,
    years: Iterable[int],
    *,
    again: bool = False,
    base_url: str | None = None,
    progress: Progress = no_progress,
) -> Plan:
    """Read each year's index, and change nothing. `again` includes finished archives."""
    base_url = base_of(base_url)
    years = sorted(set(years))
    archives: list[Archive] = []
    missing = []
    for done, year in enumerate(years):
        progress("Reading the indexes", done, len(years))
        try:
            archives += _archives(base_url, year)
        except MissingError:
            missing.append(year)
    if not archives:
        raise NazeerError(f"{base_url} has no judgments for those years.")
    wanted = tuple(
        archive
        for archive in archives
        if again or not (collection.exists() and _receipt(collection, archive, "added").exists())
    )
    return Plan(base_url, wanted, len(archives) - len(wanted), tuple(missing))


def fetch_supreme_court(
    collection: Collection, plan: Plan, progress: Progress = no_progress
) -> job.Fetched:
    """Download, add and delete each archive in turn. If stopped, plan and fetch again to resume."""
    reports: list[AddReport] = []
    with job.downloads(collection) as folder:
        notes = job.also_fetch_model(progress) if plan.base_url == BASE_URL else []
        root = folder / "supreme-court"
        if not collection.exists():
            for stale in (collection.folder / _RECEIPTS).glob("*.added"):
                stale.unlink()
        for number, archive in enumerate(plan.archives, 1):
            # The bulk set's own layout, in which `add` finds an archive's metadata.
            listing = listing_path(archive.year)
            which = f"{archive.year}, archive {number} of {len(plan.archives)}"
            _keep_only(root, archive.path, listing)
            try:
                if not (root / listing).exists():
                    url = f"{plan.base_url}/{listing}"
                    download(url, root / listing, progress, f"Downloading metadata for {which}")
            except MissingError:
                notes.append(f"{archive.year} has no metadata; its headers come from the PDFs.")
            target, downloaded = root / archive.path, _receipt(collection, archive, "downloaded")
            if not (target.exists() and downloaded.exists()):
                target.unlink(missing_ok=True)
                _check_room(root, archive)
                url = f"{plan.base_url}/{quote(archive.path, safe='/=')}"
                download(url, target, progress, f"Downloading {which}")
                downloaded.parent.mkdir(exist_ok=True)
                downloaded.touch()
            report = collection.add(target, kind="cases", progress=progress)
            reports.append(report)
            # A bad PDF would be as bad next time; a damaged archive or listing may not be.
            if {each.source for each in report.skipped} & {str(target), str(root / listing)}:
                downloaded.unlink()
            else:
                downloaded.replace(_receipt(collection, archive, "added"))
        _keep_only(root)
    return job.Fetched(sum(reports, AddReport()), tuple(dict.fromkeys(notes)))


def base_of(mirror: str | None) -> str:
    return (mirror or os.environ.get("NAZEER_SUPREME_COURT_URL") or BASE_URL).rstrip("/")


def listing_path(year: int) -> str:
    return f"metadata/parquet/year={year}/metadata.parquet"


def _folder(year: int) -> str:
    return f"data/tar/year={year}/english"


def _archives(base_url: str, year: int) -> list[Archive]:
    url = f"{base_url}/{_folder(year)}/english.index.json"
    try:
        parts = msgspec.json.decode(get(url), type=_Index, strict=False).parts
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise NazeerError(f"{url} is not an index of the bulk set: {error}.") from error
    for part in parts:
        if not re.fullmatch(r"\w[\w .=+-]{0,100}", part.name):
            raise NazeerError(f"{url} lists {part.name!r}, which is not the name of a file.")
    return [
        Archive(
            year,
            part.name,
            part.size,
            part.file_count or len(part.files),
            xxh3_64_hexdigest(msgspec.json.encode([part.size, sorted(part.files)])),
        )
        for part in parts
    ]


def _receipt(collection: Collection, archive: Archive, step: str) -> Path:
    """An empty file whose presence says that a step is done for this version of an archive."""
    return collection.folder / _RECEIPTS / f"{archive.year}-{archive.name}-{archive.version}.{step}"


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
            f"{archive.name} of {archive.year}. Free some, then run this again to resume."
        )
