"""Things that are slow to make from Nazeer's own files, kept beside its bytecode."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_64_hexdigest


def cached(name: str, recipe: bytes, make: Callable[[], bytes]) -> bytes:
    """`recipe` is all that the result depends on. Nothing of a user's belongs here.

    A torn write fails its checksum, and a failed one only means making it again.
    """
    path = folder() / f"{name}-{xxh3_64_hexdigest(recipe)}.cache"
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:16] == xxh3_64_hexdigest(made := kept[16:]).encode():
            return made
    made = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(xxh3_64_hexdigest(made).encode() + made)
    return made


def folder() -> Path:
    beside = Path(__file__).parent
    if os.access(beside, os.W_OK):
        return beside / "__pycache__"
    import platformdirs

    return platformdirs.user_cache_path("nazeer", appauthor=False)
