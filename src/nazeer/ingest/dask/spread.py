"""An add that is spread over Dask. This computer holds the lock and hands out the tasks."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from typing import Any, TypeVar

import distributed

from nazeer.authorities.links import steps
from nazeer.errors import NazeerError, UsageError
from nazeer.ingest.add import missing
from nazeer.ingest.dask import tasks
from nazeer.ingest.dask.files import File, files_in
from nazeer.ingest.rebuild import rebuild
from nazeer.ingest.report import AddReport
from nazeer.ingest.vectors import encode_after_add
from nazeer.read.sources.contents import split_name
from nazeer.read.sources.options import Options
from nazeer.records import Progress, Skipped, Task
from nazeer.store.opensearch.backend import ClusterBackend
from nazeer.store.opensearch.view import batched
from nazeer.store.protocol import Backend

T = TypeVar("T")
_LOOSE_FILES = 500
"""In one task."""
_AHEAD = 4
"""Tasks handed out for each thread of the cluster, so that no queue is ever kept here whole."""
_CONNECT_SECONDS = 10


def add(
    backend: Backend, scheduler: str, paths: Sequence[str | os.PathLike[str]],
    kind: Task | None, act: str | None, metadata: str | os.PathLike[str] | None, progress: Progress,
) -> AddReport:  # fmt: skip
    if not isinstance(backend, ClusterBackend):
        raise UsageError("--scheduler needs a collection on OpenSearch: --collection URL.")
    options, listed = Options.checked(kind, act, metadata), files_in(paths)
    table_key = os.path.realpath(metadata) if metadata is not None else None
    files = [each for each in listed if isinstance(each, File) and each.key != table_key]
    report = AddReport(skipped=[each for each in listed if isinstance(each, Skipped)])
    with _connected(scheduler) as dask, backend.writing(progress) as writer:
        if writer.fault:
            rebuild(writer, progress)
        job, shares = tasks.Job(backend.location, writer.token), list(_shares(files, options))
        progress("Reading archives", 0, len(shares))
        reports = _each(dask, partial(tasks.read, job, options=options), shares, progress)
        for done, each in enumerate(reports, 1):
            report += each
            progress("Reading archives", done, len(shares))
        writer.catch_up()
        waiting, done = writer.stats().unlinked, 0
        for queue, step in steps().items():
            run = partial(tasks.step, job, queue)
            if step.parallel:
                counts = _each(dask, run, writer.queued(queue, step.batch // 4), progress)
            else:
                counts = map(run, writer.queued(queue, step.batch))
            for count in counts:
                done += count if queue == "links" else 0
                progress("Linking citations", done, max(waiting, done))
            writer.catch_up()
        writer.commit()
        encode_after_add(writer, progress)
        report.missing = missing(writer, paths)
    # A table of metadata is at fault for matching nothing only if it did so in every task.
    report.skipped = [
        each
        for each, count in Counter(report.skipped).items()
        if not options.metadata or each.source != options.metadata.name or count == len(shares)
    ]
    return report


def _shares(files: Iterable[File], options: Options) -> Iterator[list[File]]:
    """An archive or a file of records is a task by itself."""

    def place(file: File) -> tuple[bool, str]:
        return options.is_whole(split_name(file.key)[1]), file.key.rpartition("/")[0]

    for (is_loose, _), alike in groupby(sorted(files, key=place), place):
        yield from batched(alike, _LOOSE_FILES if is_loose else 1)


@contextmanager
def _connected(scheduler: str) -> Iterator[Any]:
    try:
        dask = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise UsageError("--scheduler takes an address like tcp://HOST:8786.") from None
    except (OSError, TypeError) as error:
        raise NazeerError(f"Cannot reach the Dask scheduler at {scheduler}: {error}.") from None
    with dask, dask.as_current():
        yield dask


def _each(
    dask: Any, task: Callable[[Any], T], arguments: Iterable[Any], progress: Progress
) -> Iterator[T]:
    """Results as they come. Dask itself moves the tasks of a lost worker to another."""
    waiting, running = iter(arguments), set[Any]()
    try:
        while True:
            if not (threads := sum(dask.nthreads().values())):
                progress("Waiting for a Dask worker", 0, None)
            for each in islice(waiting, max(_AHEAD * max(threads, 1) - len(running), 0)):
                # Bound like this, Dask does not search the argument for tasks of its own.
                call = partial(task, each)
                running.add(dask.submit(call, pure=False, retries=1))
            if not running:
                return
            try:
                finished, running = distributed.wait(running, 5, "FIRST_COMPLETED")
            except TimeoutError:
                continue
            yield from (future.result() for future in finished)
    except NazeerError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:300].rstrip(".")
        raise NazeerError(f"Dask stopped the add ({cause}). Run it again to resume.") from error
