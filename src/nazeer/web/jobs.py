"""The one add or fetch that may be running."""

import threading
from collections.abc import Callable

from nazeer.errors import NazeerError
from nazeer.web.messages import Job
from nazeer.web.worker import Errand, Worker

_LOST = Job("failed", error="The process that was adding crashed. What it had finished is kept.")


class Jobs:
    def __init__(self, location: str | None) -> None:
        self.latest = Job()
        self._location = location
        self._starting = threading.Lock()
        self._running: tuple[Worker, threading.Thread] | None = None
        self._stopped = False

    def start(self, errand: Errand, tidy: Callable[[], None] = lambda: None) -> Job:
        """`tidy` is called once the worker has gone."""
        with self._starting:
            if self.latest.state == "running":
                raise NazeerError("An add or a fetch is running. Wait for it, or stop it.")
            worker = Worker(self._location, errand)
            self.latest = started = Job("running", "Starting")
            self._stopped = False
            thread = threading.Thread(target=self._follow, args=(worker, tidy), daemon=True)
            thread.start()
            self._running = worker, thread
        return started

    def stop(self) -> Job:
        """What has been added is kept."""
        with self._starting:
            if self._running:
                worker, thread = self._running
                self._stopped = True
                worker.stop()
                thread.join()
        return self.latest

    def _follow(self, worker: Worker, tidy: Callable[[], None]) -> None:
        reply = worker.run(lambda job: setattr(self, "latest", job))
        tidy()
        self.latest = reply.job if reply else Job("stopped") if self._stopped else _LOST
