"""Calling functions in child processes, so that a crash or a hang costs only that call.

A child is a new interpreter on every system. Unlike multiprocessing's, it does not import the
caller's script again, so a script needs no `__main__` guard. Functions, arguments and results
are pickled: a function must be defined at the top level of a module.
"""

import _thread
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, Self, TypeVar

from nazeer.errors import NazeerError
from nazeer.records import Progress
from nazeer.startup import own_process

T = TypeVar("T")
R = TypeVar("R")

COMMAND = (sys.executable, "-P", "-c", "from nazeer.processes import serve; serve()")
GRACE_SECONDS = 10
"""How long an interrupted child has to save its work."""
_BATCHES_AHEAD = 48
"""Enough to keep the children busy while the caller is slow, as when it merges segments."""
_MOST_HELPERS = 3
"""A team's work is packed by the one process that leads it, which cannot keep more busy."""
_LEAST_SHARED = 4000
"""Fewer items, at a fraction of a millisecond each, are done before a helper has started."""
_PIECES_EACH = 5


class ChildLost(NazeerError):
    """The child crashed or ran out of time. The message is a predicate, such as "crashed"."""


class Child:
    """A process that runs one call at a time. It ends when it is closed or its parent ends."""

    def __init__(self) -> None:
        path = os.pathsep.join(filter(None, sys.path))
        self._process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            # These keep Ctrl-C from the child, on POSIX and on Windows: the parent decides.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._is_idle = False
        if sys.platform == "linux":
            import fcntl

            # Each time that the pipe fills, the child waits for our thread to get the GIL.
            with suppress(OSError):
                fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, 1 << 20)

    def call(
        self,
        function: Callable[..., R],
        *arguments: object,
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> R:
        """Return or raise what the function does, or raise ChildLost.

        With `progress`, the function gets a last argument that reports to it.
        """
        request = pickle.dumps((function, arguments, progress is not None))
        timed_out = threading.Event()

        def expire() -> None:
            timed_out.set()
            self.kill()

        timer = threading.Timer(timeout, expire) if timeout else None
        self._is_idle = False
        try:
            if timer:
                timer.daemon = True
                timer.start()
            with suppress(OSError, ValueError):  # it has gone, which reading will show
                _send(self._requests, request)
            while (reply := self._reply()) and reply[0] == "progress":
                assert progress
                progress(*reply[1])
        finally:
            if timer:
                timer.cancel()
        if timed_out.is_set():
            raise ChildLost(f"was still at work after {timeout:.0f} seconds")
        if not reply:
            raise ChildLost("crashed")
        self._is_idle = True
        if reply[0] == "error":
            raise reply[1]
        result: R = reply[1]
        return result

    def _reply(self) -> Any:
        message = _receive(self._replies)
        return message and pickle.loads(message)

    def interrupt(self) -> None:
        """Raise KeyboardInterrupt in the running call, and then let the child end."""
        with suppress(OSError):
            self._requests.close()

    def kill(self) -> None:
        """End the child and all that it started, such as an OCR program."""
        import psutil

        if self._process.poll() is None:
            with suppress(psutil.Error):
                root = psutil.Process(self._process.pid)
                for process in [root, *root.children(recursive=True)]:
                    with suppress(psutil.Error):
                        process.kill()

    def close(self) -> None:
        if not self._is_idle:
            self.kill()
        self.interrupt()
        self._process.wait()
        self._replies.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_batches(
    function: Callable[[list[T]], R],
    batches: Iterable[list[T]],
    *,
    on_lost: Callable[[T, ChildLost], R],
    setup: Callable[[], object],
    timeout: Callable[[list[T]], float | None] = lambda batch: None,
    processes: int = 0,
) -> Generator[R, None, None]:
    """Yield `function(batch)` for each batch, in order, computed on all cores.

    If a batch loses its child, its items are tried one at a time, and `on_lost` gives the result
    for the one to blame. `setup` runs untimed in each new child. It also runs here before a second
    child starts, so that what it compiles is cached for the rest. Close the generator to stop.
    """
    count, own, children = processes or cores(), threading.local(), list[Child]()
    starting, closed = threading.Lock(), threading.Event()

    def run(batch: list[T]) -> list[R]:
        if not getattr(own, "child", None):
            with starting:
                if closed.is_set():
                    return []
                own.child = Child()
                children.append(own.child)
            try:
                own.child.call(setup)
            except ChildLost:
                raise NazeerError(f"Could not start a worker with {COMMAND[0]}.") from None
        try:
            return [own.child.call(function, batch, timeout=timeout(batch))]
        except ChildLost as error:
            own.child.close()
            own.child = None
            if len(batch) == 1:
                return [on_lost(batch[0], error)]
        return [result for item in batch for result in run([item])]

    threads, pending = ThreadPoolExecutor(count), deque[Future[list[R]]]()
    try:
        for number, batch in enumerate(batches):
            pending.append(threads.submit(run, batch))
            if number == 0:
                setup()
            while pending and (pending[0].done() or len(pending) > _BATCHES_AHEAD + 8 * count):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BaseException:
        with starting:
            closed.set()
        for child in children:
            child.kill()
        raise
    finally:
        threads.shutdown(cancel_futures=True)
        for child in children:
            child.close()


class Team:
    """This process and a few helpers, which share the calls of a pure function.

    A helper starts when it is first needed, and lasts until the team is closed, so that what it
    has cached serves the next function too.
    """

    def __init__(self, helpers: int | None = None) -> None:
        self._helpers = min(cores() - 1, _MOST_HELPERS) if helpers is None else helpers
        self._threads = ThreadPoolExecutor(max(self._helpers, 1))
        self._own, self._children = threading.local(), list[Child]()
        self._starting, self._is_closed = threading.Lock(), False

    def split(self, items: Sequence[T]) -> list[Sequence[T]]:
        """Runs of the items, to `map`. There is just one if they are too few to share."""
        if not self._helpers or len(items) < _LEAST_SHARED:
            return [items]
        size = len(items) // (_PIECES_EACH * (self._helpers + 1)) + 1
        return [items[start : start + size] for start in range(0, len(items), size)]

    def map(self, function: Callable[[T], list[R]], pieces: Sequence[T]) -> Iterator[R]:
        """What the function lists for each piece, in order.

        Helpers begin at once, with the first. This process joins in, from the last, when the
        results are read. It also does any piece whose helper is lost.
        """
        shared = pieces[:-1] if self._helpers else ()
        futures = [self._threads.submit(self._in_helper, function, each) for each in shared]

        def results() -> Iterator[R]:
            own: dict[int, list[R]] = {}
            for at in reversed(range(len(pieces))):
                if at >= len(futures) or futures[at].cancel():
                    own[at] = function(pieces[at])
            for at, piece in enumerate(pieces):
                try:
                    found = own.pop(at) if at in own else futures[at].result()
                except (ChildLost, OSError):
                    found = function(piece)
                yield from found

        return results()

    def _in_helper(self, function: Callable[[T], R], piece: T) -> R:
        with self._starting:
            if self._is_closed:
                raise ChildLost("was not started")
            if not hasattr(self._own, "child"):
                self._own.child = Child()
                self._children.append(self._own.child)
        child: Child = self._own.child
        return child.call(function, piece)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *rest: object) -> None:
        with self._starting:
            self._is_closed = True
        for child in self._children if failure else ():
            child.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children:
            child.close()


def _send(pipe: IO[bytes], message: bytes) -> None:
    """In one piece, since a thread waits for the GIL again after each read of a pipe."""
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    """The next message, or None if the other end has closed."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        message: bytes = pickle.load(pipe)
        return message
    return None


def serve() -> None:
    """The child's main function."""
    # The pipes leave the standard streams. A library may print, and on Windows loading one
    # hangs while another thread is reading standard input.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` ignores it
    own_process()
    calls = SimpleQueue[bytes | None]()

    def progress(stage: str, done: int, total: int | None) -> None:
        with suppress(OSError):
            _send(replies, pickle.dumps(("progress", (stage, done, total))))

    try:
        threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
        while request := calls.get():
            try:
                function, arguments, reports = pickle.loads(request)
                reply = "result", function(*arguments, *([progress] if reports else []))
            except Exception as error:
                reply = "error", error
            _send(replies, pickle.dumps(reply))
    finally:
        os._exit(0)


def _listen(requests: IO[bytes], calls: SimpleQueue[bytes | None]) -> None:
    """Queue the parent's calls. When it closes the pipe, or dies, interrupt the main thread."""
    while request := _receive(requests):
        calls.put(request)
    calls.put(None)
    if sys.platform == "win32":
        _thread.interrupt_main()  # there, sending SIGINT would end the process at once
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)  # wakes a wait too
    time.sleep(GRACE_SECONDS)
    os._exit(1)
