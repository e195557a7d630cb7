"""Parsing and adding in another process, so that no file can crash, hang or slow the server.

The worker reads one line of JSON and answers in lines. It stops when its input closes, so it
never outlives the server.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from nazeer.collection import Collection
from nazeer.errors import NazeerError, ReadError
from nazeer.records import Progress
from nazeer.web import uploads
from nazeer.web.failures import explain, public
from nazeer.web.messages import Fetch, Job

_GRACE_SECONDS = 10
"""For an interrupted add to commit what it has read."""
_DRAFT_MEMORY = 4 << 30


class Draft(Struct, frozen=True, tag=True):
    name: str
    data: bytes


class Fetching(Struct, frozen=True, tag=True):
    asked: Fetch


Errand: TypeAlias = Draft | Fetching | uploads.Upload
_Order: TypeAlias = tuple[str | None, Errand]


class _Reply(Struct, frozen=True):
    job: Job
    text: str = ""


class Worker:
    command: tuple[str, ...] = (sys.executable, "-P", "-m", "nazeer.web.worker")

    def __init__(self, location: str | None, errand: Errand) -> None:
        self._order: _Order = location, errand
        self._process = subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that killing it ends an OCR program too
        )

    def run(self, watch: Callable[[Job], None] = lambda job: None) -> _Reply | None:
        """Its last word, or None if it was lost. `watch` is given its progress."""
        with suppress(OSError, ValueError, msgspec.DecodeError), self._process as process:
            assert process.stdin and process.stdout
            process.stdin.write(msgspec.json.encode(self._order) + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                reply = msgspec.json.decode(line, type=_Reply)
                if reply.job.state != "running":
                    return reply
                watch(reply.job)
        return None

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def kill(self) -> None:
        process = self._process
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()


_drafts: set[Worker] = set()


def abandon_drafts() -> None:
    for worker in list(_drafts):
        worker.kill()


def text_of(name: str, data: bytes) -> str:
    seconds = float(os.environ.get("NAZEER_READ_SECONDS") or min(30 + 60 * len(data) / 1e6, 300))
    worker = Worker(None, Draft(name, data))
    timer = threading.Timer(seconds, worker.kill)
    timer.daemon = True
    timer.start()
    _drafts.add(worker)
    try:
        reply = worker.run()
        hung = not reply and timer.finished.wait(0.05)
    finally:
        timer.cancel()
        _drafts.remove(worker)
    if not reply:
        cause = f"was still at work after {seconds:.0f} seconds" if hung else "crashed"
        raise ReadError(f"{name}: its parser {cause}")
    if reply.job.error:
        raise ReadError(reply.job.error)
    return reply.text


def _perform(collection: Collection, errand: Errand, progress: Progress) -> _Reply:
    if isinstance(errand, Draft):
        from nazeer.read import documents

        if sys.platform == "linux":
            import resource

            with suppress(ValueError):  # the limit is lower already
                resource.setrlimit(resource.RLIMIT_DATA, (_DRAFT_MEMORY, _DRAFT_MEMORY))
        return _Reply(Job("done"), documents.text_of(errand.name, errand.data))
    if isinstance(errand, Fetching):
        job = _fetch(collection, errand.asked, progress)
    else:
        job = Job("done", report=uploads.add(collection, errand, progress))
    if report := job.report:
        folder = collection.folder
        report.renamed = [replace(e, source=public(e.source, folder)) for e in report.renamed]
        report.skipped = [
            replace(each, source=public(each.source, folder), cause=public(each.cause, folder))
            for each in report.skipped
        ]
    return _Reply(replace(job, notes=tuple(public(n, collection.folder) for n in job.notes)))


def _fetch(collection: Collection, asked: Fetch, progress: Progress) -> Job:
    from nazeer.fetch import aila, model, supreme_court

    if asked.source == "model":
        model.fetch_model(progress)
        return Job("done", notes=("The encoder for everyday wording is ready.",))
    if asked.source == "aila":
        fetched = aila.fetch_aila(collection, progress=progress)
    else:
        years = supreme_court.parse_years(asked.years)
        plan = supreme_court.plan_fetch(collection, years, progress=progress)
        fetched = supreme_court.fetch_supreme_court(collection, plan, progress)
    return Job("done", report=fetched.report, notes=fetched.notes)


def _stop_with_parent() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(_GRACE_SECONDS)
    os._exit(1)


def _main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not reach the pipe
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` ignores it
    location, errand = msgspec.json.decode(sys.stdin.buffer.readline(), type=_Order)
    collection = Collection(location)

    def send(reply: _Reply) -> None:
        with suppress(OSError):
            replies.write(msgspec.json.encode(reply) + b"\n")
            replies.flush()

    def progress(stage: str, done: int, total: int | None) -> None:
        send(_Reply(Job("running", stage, done, total)))

    try:
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        send(_perform(collection, errand, progress))
    except KeyboardInterrupt:
        send(_Reply(Job("stopped")))
    except Exception as error:
        known = isinstance(error, NazeerError | OSError)
        line = explain(error, collection.folder) if known else f"It failed: {type(error).__name__}."
        send(_Reply(Job("failed", error=line)))


if __name__ == "__main__":
    _main()
