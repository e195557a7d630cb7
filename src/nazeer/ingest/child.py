"""A child process on two pipes, which can be killed alone and sees its parent's end.

Unlike multiprocessing's, it never imports the caller's script again.
"""

import gc
import os
import signal
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

_OPEN_FILES = "/proc/self/fd"


class Child(NamedTuple):
    """It leads a session of its own, so that killing it ends an OCR program too."""

    pid: int
    stdin: IO[bytes]
    stdout: IO[bytes]
    wait: Callable[[], object]

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(self.pid, signal.SIGTERM)
            else:
                os.killpg(self.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        for step in (self.stdin.close, self.stdout.close, self.wait):
            with suppress(OSError):
                step()


def spawn(command: Sequence[str]) -> Child:
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={
            **os.environ,
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",
        },
        start_new_session=True,
    )
    assert process.stdin and process.stdout
    return Child(process.pid, _widened(process.stdin), _widened(process.stdout), process.wait)


def can_fork() -> bool:
    """Another thread might hold a lock, which the copy would wait on for ever."""
    alone = threading.active_count() == 1
    return alone and sys.platform == "linux" and Path(_OPEN_FILES).is_dir()


def fork(main: Callable[[], None]) -> Child | None:
    """A copy of this process, which has nothing to import again. None if there is no room."""
    (theirs_in, ours_out), (ours_in, theirs_out) = os.pipe(), os.pipe()
    pid = None
    # Python warns of the idle threads of numerical libraries, which workers never call on.
    with suppress(OSError), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pid = os.fork()
    if pid == 0:
        try:
            _detach(theirs_in, theirs_out)
            main()
        finally:
            os._exit(0)
    for end in (theirs_in, theirs_out) if pid else (theirs_in, theirs_out, ours_in, ours_out):
        os.close(end)
    if not pid:
        return None
    stdin, stdout = os.fdopen(ours_out, "wb"), os.fdopen(ours_in, "rb")
    return Child(pid, _widened(stdin), _widened(stdout), lambda: os.waitpid(pid, 0))


def _widened(pipe: IO[bytes]) -> IO[bytes]:
    """Each time that a pipe fills, the child waits for its parent's thread to get the GIL."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
    return pipe


def _detach(stdin: int, stdout: int) -> None:
    """Let go of the parent's files, its lock among them, and never finalise its objects."""
    gc.freeze()
    os.setsid()
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in [int(each.name) for each in Path(_OPEN_FILES).iterdir()]:
        if number > 1:
            os.dup2(nothing, number)
