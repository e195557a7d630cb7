"""Shortcuts for a process that is Nazeer's own. A program that imports Nazeer gets none."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LINEAR_ALGEBRA = "scipy.linalg"
_is_alone = False


def own_process(*, has_threads: bool = False) -> None:
    """Call this first. `has_threads` if several of them may import modules at once."""
    global _is_alone
    _is_alone = not has_threads
    gc.set_threshold(200_000)  # importing and parsing make many objects and hardly a cycle


@contextmanager
def loading_kernel() -> Iterator[None]:
    """Spare Numba two costs, which together were a quarter of a search command's time.

    It imports SciPy's linear algebra only to learn whether that is installed, and no kernel uses
    it. And it makes many objects that last, which the garbage collector need never look at.
    """
    hides = _is_alone and _LINEAR_ALGEBRA not in sys.modules
    if hides:
        sys.modules[_LINEAR_ALGEBRA] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hides:
            del sys.modules[_LINEAR_ALGEBRA]
        if _is_alone:
            gc.freeze()
