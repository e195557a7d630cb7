"""Uploaded files, packed for `Collection.add`.

They go into one archive, each under a digest of its content. So a browser's file name never
becomes a path, two files of one name are both kept, and a file sent again is known again.
"""

import hashlib
import re
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from msgspec import Struct
from msgspec.structs import replace
from starlette.datastructures import FormData, UploadFile

from nazeer.errors import ReadError, UsageError
from nazeer.fetch.job import downloads
from nazeer.ingest.report import AddReport
from nazeer.read.sources.contents import printable, split_name
from nazeer.records import Progress, Task

if TYPE_CHECKING:
    from nazeer.collection import Collection

MOST_FILES = 10_000
_ARCHIVE = "uploads.zip"


class Upload(Struct, frozen=True):
    """A folder of the server's own, which holds the archive and any metadata file."""

    folder: str
    kind: Task | None
    act: str | None
    metadata: str | None


def files_in(form: FormData, field: str) -> list[UploadFile]:
    return [each for each in form.getlist(field) if isinstance(each, UploadFile) and each.filename]


def name_of(file: UploadFile) -> str:
    name = re.split(r"[/\\]", file.filename or "")[-1]
    # `add` passes over hidden files in a folder, but this one was chosen.
    return printable("".join(name.split("\0")).lstrip(".~$")[-200:]) or "unnamed"


def pack(form: FormData, folder: Path) -> Upload:
    files, kind, act = files_in(form, "files"), form.get("kind") or None, form.get("act") or None
    if not files or not form.keys() <= {"files", "kind", "act", "metadata"}:
        raise UsageError("Send a multipart form of `files`, with any of kind, act and metadata.")
    if kind not in (None, "cases", "statutes") or isinstance(act, UploadFile):
        raise UsageError("The kind is 'cases' or 'statutes', and the act is an Act's name.")
    if isinstance(form.get("metadata"), str) and form["metadata"]:
        raise UsageError("Send the metadata as a file.")
    _write_archive(files, folder / _ARCHIVE)
    metadata = None
    for table in files_in(form, "metadata"):
        suffix = split_name(name_of(table))[1]
        metadata = "metadata" + (suffix if re.fullmatch(r"\.[a-z]{1,10}", suffix) else ".csv")
        with (folder / metadata).open("wb") as saved:
            shutil.copyfileobj(table.file, saved)
    return Upload(str(folder), cast("Task | None", kind), act, metadata)


def _write_archive(files: Sequence[UploadFile], path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for each in files:
            digest = hashlib.file_digest(cast(Any, each.file), "sha256").hexdigest()[:32]
            if (member := f"{digest}/{name_of(each)}") not in archive.NameToInfo:
                each.file.seek(0)
                with archive.open(member, "w") as packed:
                    shutil.copyfileobj(each.file, packed)


def add(collection: "Collection", upload: Upload, progress: Progress) -> AddReport:
    """The report names each file as its sender knows it."""
    staged = Path(upload.folder)
    metadata = staged / upload.metadata if upload.metadata else None
    with downloads(collection) as folder:
        # Always the same path, since a document is known by where it came from.
        archive = folder / _ARCHIVE
        ours = re.compile(rf"^(?:{re.escape(str(archive))}!/\w+/|{re.escape(str(staged))}.)")
        try:
            shutil.move(staged / _ARCHIVE, archive)
            report = collection.add(
                archive, kind=upload.kind, act=upload.act, metadata=metadata, progress=progress
            )
        except ReadError as error:
            raise ReadError(ours.sub("", str(error))) from None
        finally:
            archive.unlink(missing_ok=True)
    return replace(
        report,
        renamed=[replace(each, source=ours.sub("", each.source)) for each in report.renamed],
        duplicates=[replace(each, source=ours.sub("", each.source)) for each in report.duplicates],
        skipped=[replace(each, source=ours.sub("", each.source)) for each in report.skipped],
    )
