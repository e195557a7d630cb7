"""Adding the AILA 2019 set to a collection, from Zenodo or from a local copy."""

import csv
import os
import re
import zipfile
from functools import cache
from pathlib import Path

from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from nazeer.collection import Collection
from nazeer.errors import ReadError, UsageError
from nazeer.evaluate.aila import Aila, read_aila, split
from nazeer.evaluate.queries import format_queries
from nazeer.evaluate.trec import format_labels
from nazeer.fetch import job
from nazeer.fetch.download import download
from nazeer.ingest.report import AddReport
from nazeer.read.documents import read_source
from nazeer.read.sources.source import Source
from nazeer.records import Document, Progress, Statute, Task, no_progress

BASE_URL = "https://zenodo.org/records/4063986/files"
ARCHIVE = "AILA_2019_dataset.zip"


def fetch_aila(
    collection: Collection,
    source: str | os.PathLike[str] | None = None,
    *,
    names: bool = True,
    base_url: str | None = None,
    progress: Progress = no_progress,
) -> job.Fetched:
    """Add the cases and statutes, and save the queries and labels in the collection's `aila`.

    The set does not say which Act and section each statute is. `names` supplies that.
    """
    if source is not None and base_url:
        raise UsageError("Give --from or --base-url, not both.")
    local = None if source is None else read_aila(source)
    mirror = base_url or os.environ.get("NAZEER_AILA_URL")
    with job.downloads(collection) as folder:
        aila = local or _download(mirror or BASE_URL, folder, progress)
        notes = [] if local or mirror else job.also_fetch_model(progress)
        named = {id: name_of(text) for id, text in aila.documents["statutes"].items() if names}
        fields = {id: name for id, name in named.items() if name}
        reports = [  # Statutes first, so that they can be searched while the cases are encoded.
            _add(collection, "statutes", aila.documents["statutes"], fields, folder, progress),
            _add(collection, "cases", aila.documents["cases"], {}, folder, progress),
        ]
        if fields:
            notes.append(
                f"{len(fields)} of {len(named)} statutes have their Act and number. "
                "These names are model-labelled, and are not part of AILA."
            )
        notes += _save_tasks(aila, collection.folder / "aila")
    return job.Fetched(sum(reports, AddReport()), tuple(notes))


def name_of(text: str) -> dict[str, str] | None:
    """The act and number of one of AILA's statutes, looked up by text, not by file name."""
    return _names().get(xxh3_64_hexdigest(re.sub("[^a-z0-9]", "", text.lower()).encode()))


@cache
def _names() -> dict[str, dict[str, str]]:
    with Path(__file__).with_name("statute-names.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["fingerprint"]: {"act": row["act"], "number": row["number"]}
            for row in csv.DictReader(file)
            if row["act"]
        }


def _download(base_url: str, folder: Path, progress: Progress) -> Aila:
    url = base_url if base_url.endswith(".zip") else f"{base_url.rstrip('/')}/{ARCHIVE}"
    archive = download(url, folder / ARCHIVE, progress, "Downloading AILA")
    try:
        return read_aila(archive)
    except ReadError as error:
        raise ReadError(str(error).replace(str(archive), url)) from error
    finally:
        archive.unlink()


def _add(
    collection: Collection,
    kind: Task,
    texts: dict[str, str],
    fields: dict[str, dict[str, str]],
    folder: Path,
    progress: Progress,
) -> AddReport:
    # Compared by content, since the collection may have moved or had these files added by hand.
    stored = {
        document.id
        for document in (collection.documents(kind) if collection.exists() else ())
        if document.id in texts
        and _is_from(document, kind, texts[document.id], fields.get(document.id, {}))
    }
    new = [id for id in texts if id not in stored]
    if not new:
        return AddReport(unchanged=len(stored))
    if kind == "statutes" and (unnamed := {*new} - fields.keys()) and collection.exists():
        # Metadata outlasts an add, so the names that an earlier fetch gave must be dropped.
        ours = [
            each.id
            for each in collection.documents(kind)
            if isinstance(each, Statute)
            and each.id in unnamed
            and name_of(f"Title: {each.heading} Desc: {each.text}")
        ]
        collection.reset(*ours)
    # One path, whatever the source was, so that a changed document replaces the one before.
    archive, metadata = folder / f"aila-{kind}.zip", folder / "aila-names.csv"
    rows = [{"id": id, **fields[id]} for id in new if id in fields]
    try:
        with zipfile.ZipFile(archive, "w") as staged:
            for id in new:
                staged.writestr(f"{id}.txt", texts[id])
        with metadata.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, ["id", "act", "number"])
            writer.writeheader()
            writer.writerows(rows)
        report = collection.add(
            archive, kind=kind, metadata=metadata if rows else None, progress=progress
        )
    finally:
        archive.unlink(missing_ok=True)
        metadata.unlink(missing_ok=True)
    return replace(report, unchanged=report.unchanged + len(stored))


def _is_from(document: Document, kind: Task, text: str, fields: dict[str, str]) -> bool:
    if isinstance(document, Statute) and document.identified:
        document = replace(document, act=None, number=None, identified=False)
    source = Source("", document.id, "", len(text), data=text.encode(), fields=fields, kind=kind)
    return bool(text.strip()) and read_source(source) == [document]


def _save_tasks(aila: Aila, folder: Path) -> list[str]:
    files = {
        "queries.txt": format_queries(aila.queries),
        "test-queries.txt": format_queries(split(aila.queries, "test")),
    }
    for task, labels in aila.labels.items():
        files[f"{task}.qrels"] = format_labels(labels)
        files[f"test-{task}.qrels"] = format_labels(split(labels, "test"))
    saved = sorted(name for name, text in files.items() if text)
    if not saved:
        return []
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        # Another set's labels must not be left beside these queries.
        (folder / name).unlink(missing_ok=True)
        if text:
            (folder / name).write_text(text, encoding="utf-8")
    return [f"Queries and labels are in {folder}: {', '.join(saved)}"]
