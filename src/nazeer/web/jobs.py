"""The one add or fetch that may be running.

It runs in a child process, so that it can neither crash nor slow the server.
"""

import threading
from collections.abc import Callable

from msgspec.structs import replace

from nazeer.collection import Collection
from nazeer.errors import NazeerError
from nazeer.processes import GRACE_SECONDS, Child, ChildLost
from nazeer.records import Progress
from nazeer.web import fetching, uploads
from nazeer.web.failures import explain, public
from nazeer.web.messages import Fetch, Job

_CRASHED = Job("failed", error="The process that was adding crashed. What it had finished is kept.")


class Jobs:
    def __init__(self, location: str | None) -> None:
        self.latest = Job()
        self._location = location
        self._lock = threading.Lock()
        self._running: tuple[Child, threading.Thread] | None = None
        self._stopped = False

    def start(
        self, request: Fetch | uploads.Upload, cleanup: Callable[[], None] = lambda: None
    ) -> Job:
        """`cleanup` is called once the child has ended."""
        with self._lock:
            self.refuse_if_running()
            child = Child()
            self.latest = started = Job("running", "Starting")
            self._stopped = False
            arguments = child, request, cleanup
            thread = threading.Thread(target=self._follow, args=arguments, daemon=True)
            thread.start()
            self._running = child, thread
        return started

    def refuse_if_running(self) -> None:
        """A second writer would wait for the job, with nothing to show why."""
        if self.latest.state == "running":
            raise NazeerError("An add or a fetch is running. Wait for it, or stop it.")

    def stop(self) -> Job:
        """What has been added is kept."""
        with self._lock:
            if self._running:
                child, thread = self._running
                self._stopped = True
                child.interrupt()
                thread.join(GRACE_SECONDS)
                child.kill()
                thread.join()
        return self.latest

    def _follow(
        self, child: Child, request: Fetch | uploads.Upload, cleanup: Callable[[], None]
    ) -> None:
        def progress(stage: str, done: int, total: int | None) -> None:
            self.latest = Job("running", stage, done, total)

        try:
            with child:
                outcome = child.call(_run, self._location, request, progress=progress)
        except ChildLost:
            outcome = Job("stopped") if self._stopped else _CRASHED
        except Exception as error:  # not its message, which may quote the user's text
            outcome = Job("failed", error=f"It failed: {type(error).__name__}.")
        cleanup()
        self.latest = outcome


def _run(location: str | None, request: Fetch | uploads.Upload, progress: Progress) -> Job:
    """Do the job, in the child. The outcome names none of the server's paths."""
    collection = Collection(location)
    folder = collection.folder
    try:
        if isinstance(request, Fetch):
            job = fetching.fetch(collection, request, progress)
        else:
            job = Job("done", report=uploads.add(collection, request, progress))
    except (NazeerError, OSError) as error:
        return Job("failed", error=explain(error, folder))
    if report := job.report:
        report.renamed = [replace(e, source=public(e.source, folder)) for e in report.renamed]
        report.skipped = [
            replace(each, source=public(each.source, folder), cause=public(each.cause, folder))
            for each in report.skipped
        ]
    return replace(job, notes=tuple(public(note, folder) for note in job.notes))
