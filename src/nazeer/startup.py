"""Shortcuts for a process that is Nazeer's own. A program that imports Nazeer gets none."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LINEAR_ALGEBRA = "scipy.linalg"
_may_hide = False


def own_process(*, has_threads: bool = False) -> None:
    """Call this first. `has_threads` if several of them may import modules at once."""
    global _may_hide
    _may_hide = not has_threads
    gc.set_threshold(200_000)  # importing and parsing make many objects and hardly a cycle


@contextmanager
def without_linear_algebra() -> Iterator[None]:
    """Make SciPy's linear algebra look uninstalled.

    Numba imports it with its first kernel, only to learn whether it is there. That is a fifth of a
    search command's time, and no kernel uses it.
    """
    if not _may_hide or _LINEAR_ALGEBRA in sys.modules:
        yield
        return
    sys.modules[_LINEAR_ALGEBRA] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[_LINEAR_ALGEBRA]
