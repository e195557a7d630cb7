"""What a Dask worker does. Each task is safe to repeat, however far it got before."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from nazeer.authorities.links import steps
from nazeer.errors import ReadError
from nazeer.ingest.add import changed, store
from nazeer.ingest.dask.files import File
from nazeer.ingest.report import AddReport
from nazeer.ingest.workers import ParsedBatch, read_all
from nazeer.read.sources.options import Options
from nazeer.read.sources.source import Source
from nazeer.records import Skipped, no_progress
from nazeer.store.opensearch.backend import ClusterBackend
from nazeer.store.opensearch.writer import ClusterWriter, whole
from nazeer.store.protocol import ParsedSource, Queue


class Job(NamedTuple):
    """It travels through the scheduler, so it has no password: a worker uses its own."""

    location: str
    token: str


def read(job: Job, files: Sequence[File], options: Options) -> AddReport:
    """Add one archive, or some loose files of one folder."""
    report, counts = AddReport(), Counter[str]()
    try:
        listing = files[0].listing()
    except ReadError as error:
        listing = {}
        report.skipped.append(Skipped(files[0].key, str(error)))
    with ClusterBackend(job.location).joining(job.token) as writer:
        stamps = _unfinished(writer, files, options, listing, report)

        def found() -> Iterator[Source | Skipped]:
            for file in (each for each in files if each.key in stamps):
                for source in file.sources(options, listing):
                    counts[file.key] += 1
                    yield source

        with closing(read_all(changed(writer, found(), report), processes=1)) as parsed_batches:
            store(writer, parsed_batches, report, no_progress)
        _put_displaced(writer, report)
        if not report.skipped:  # or else the next add tries them again, and says so again
            done = (
                ParsedSource(whole(key), f"{s} {counts[key]}", []) for key, s in stamps.items() if s
            )
            writer.put(list(done), [])
        writer.commit()
    report.skipped += options.metadata.faults() if options.metadata else []
    return report


def step(job: Job, queue: Queue, batch: Sequence[Any]) -> int:
    """One batch of linking."""
    with ClusterBackend(job.location).joining(job.token) as writer:
        steps()[queue].run(writer, batch)
        writer.dequeue(queue, batch)
    return len(batch)


def _unfinished(
    writer: ClusterWriter, files: Sequence[File], options: Options,
    listing: Mapping[str, dict[str, str]], report: AddReport,
) -> dict[str, str | None]:  # fmt: skip
    """The keys and stamps of the files to open. An archive that is wholly added is not fetched."""
    stored, stamps = writer.stamps([whole(file.key) for file in files]), {}
    for file in files:
        stamp = file.stamp(options, listing)
        before, _, count = stored.get(whole(file.key), "").partition(" ")
        if before == stamp:
            report.unchanged += int(count)
        else:
            stamps[file.key] = stamp
    return stamps


def _put_displaced(writer: ClusterWriter, report: AddReport) -> None:
    """Another worker took their ids first. Now that those are seen to be taken, they get others."""
    while displaced := writer.displaced:
        writer.displaced, again = [], AddReport()
        writer.catch_up()
        store(writer, [ParsedBatch(displaced)], again, no_progress)
        report.renamed += again.renamed
