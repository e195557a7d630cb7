"""The user's cache folder, for what is slow to compute: compiled kernels and derived arrays.

Each entry is a folder named by a hash of its inputs, so installations can share the cache.
No situation or judgment is ever written here.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

_STALE_SECONDS = 30 * 24 * 3600


def folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("nazeer", appauthor=False)


def entry_folder(name: str, recipe: bytes) -> Path | None:
    """The folder for what `recipe` determines, or None if the cache cannot be written."""
    path = folder() / f"{name}-{xxh3_64_hexdigest(recipe)}"
    try:
        if not path.exists():
            _remove_stale()
        path.mkdir(parents=True, exist_ok=True)
        # Writing is the only test that holds on Windows. It also marks the entry as in use.
        tempfile.TemporaryFile(dir=path).close()
        os.utime(path)
    except OSError:
        _warn(path.parent)
        return None
    return path


def cached_arrays(name: str, recipe: bytes, make: Callable[[], Arrays]) -> Arrays:
    """The result of `make`, which is called only if the cache has no intact copy."""
    if not (entry := entry_folder(name, recipe)):
        return make()
    path = entry / "arrays.npz"
    # The zip's checksums catch a torn or damaged file, with errors of many classes.
    with suppress(Exception), path.open("rb") as file:
        return dict(np.load(file))
    arrays = make()
    with suppress(OSError):
        np.savez(path, allow_pickle=False, **arrays)
    return arrays


def _remove_stale() -> None:
    """Age is the test, because another installation may be using an entry with another hash."""
    for entry in folder().glob("*-" + "[0-9a-f]" * 16):
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(entry)


@cache
def _warn(path: Path) -> None:
    print(f"Cannot write to the cache {path}, so every start will be slow.", file=sys.stderr)
