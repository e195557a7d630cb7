"""Shortcuts for a process that is Nazeer's own. A program that imports Nazeer gets none."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_UNUSED = ("scipy.linalg", "cffi", "yaml")
"""Numba imports these if they are installed, and no kernel uses them."""
_is_alone = False


def own_process(*, has_threads: bool = False) -> None:
    """Call this first. `has_threads` if several of them may import modules at once."""
    global _is_alone
    _is_alone = not has_threads
    gc.set_threshold(200_000)  # importing and parsing make many objects and hardly a cycle


@contextmanager
def loading_kernel() -> Iterator[None]:
    """Spare Numba two costs, which together were a quarter of a search command's time.

    Its optional imports are made to look uninstalled meanwhile. And it makes many objects that
    last, which the garbage collector need never look at.
    """
    hidden = [name for name in _UNUSED if _is_alone and name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
        if _is_alone:
            gc.freeze()
