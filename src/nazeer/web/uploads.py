"""Uploaded files, packed for `Collection.add`.

They go into one archive, each under a digest of its content. So a browser's file name never
becomes a path, two files of one name are both kept, and a file sent again is known again.
The files of a dropped folder go under its name, so that they can be removed together.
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
from nazeer.library.folders import UPLOADS
from nazeer.read.sources.contents import printable, split_name
from nazeer.records import Progress, Skipped, Task

if TYPE_CHECKING:
    from nazeer.collection import Collection

MOST_FILES = 10_000


class Upload(Struct, frozen=True):
    """A folder of the server's own, which holds the archive and any metadata file."""

    folder: str
    kind: Task | None
    act: str | None
    metadata: str | None
    metadata_name: str = ""
    """As its sender knows it."""


def files_in(form: FormData, field: str) -> list[UploadFile]:
    return [each for each in form.getlist(field) if isinstance(each, UploadFile) and each.filename]


def name_of(file: UploadFile) -> str:
    return _plain(re.split(r"[/\\]", file.filename or "")[-1])


def _folder_of(file: UploadFile) -> str:
    """The "Dropped/" of "Dropped/2020/1.pdf", which is how a browser names a folder's files."""
    folder = re.match(r"([^/\\]*[^/\\.])/", file.filename or "")
    return f"{_plain(folder[1])}/" if folder else ""


def _plain(name: str) -> str:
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
    _write_archive(files, folder / UPLOADS)
    metadata, metadata_name = None, ""
    for table in files_in(form, "metadata"):
        suffix = split_name(metadata_name := name_of(table))[1]
        metadata = "metadata" + (suffix if re.fullmatch(r"\.[a-z]{1,10}", suffix) else ".csv")
        with (folder / metadata).open("wb") as saved:
            shutil.copyfileobj(table.file, saved)
    return Upload(str(folder), cast("Task | None", kind), act, metadata, metadata_name)


def _write_archive(files: Sequence[UploadFile], path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for each in files:
            digest = hashlib.file_digest(cast(Any, each.file), "sha256").hexdigest()[:32]
            if (member := f"{_folder_of(each)}{digest}/{name_of(each)}") not in archive.NameToInfo:
                each.file.seek(0)
                with archive.open(member, "w") as packed:
                    shutil.copyfileobj(each.file, packed)


def add(collection: "Collection", upload: Upload, progress: Progress) -> AddReport:
    """The report names each file as its sender knows it."""
    staged = Path(upload.folder)
    metadata = staged / upload.metadata if upload.metadata else None
    with downloads(collection) as folder:
        # Always the same path, since a document is known by where it came from.
        archive = folder / UPLOADS
        packed = re.compile(rf"{re.escape(str(archive))}!/([^/]+/)?[0-9a-f]{{32}}/")

        def as_sent(said: str) -> str:
            said = packed.sub(r"\1", said)
            return said.replace(str(metadata), upload.metadata_name) if metadata else said

        try:
            shutil.move(staged / UPLOADS, archive)
            report = collection.add(
                archive, kind=upload.kind, act=upload.act, metadata=metadata, progress=progress
            )
        except ReadError as error:
            raise ReadError(as_sent(str(error))) from None
        finally:
            archive.unlink(missing_ok=True)
    return replace(
        report,
        renamed=[replace(each, source=as_sent(each.source)) for each in report.renamed],
        duplicates=[replace(each, source=as_sent(each.source)) for each in report.duplicates],
        incomplete=[replace(each, source=as_sent(each.source)) for each in report.incomplete],
        skipped=[Skipped(as_sent(each.source), as_sent(each.cause)) for each in report.skipped],
    )
