"""Where Nazeer keeps things on this computer."""

import os
from functools import lru_cache
from pathlib import Path

PAPER_CACHES = "nazeer-paper-caches"
"""A subfolder of the collection. `remove` deletes it, so its name must not match a user's own."""


def home(*names: str) -> Path:
    """The folder for the default collection, downloads and models, or a path within it."""
    return _within(os.environ.get("NAZEER_HOME") or _usual_home(), *names)


@lru_cache(maxsize=32)
def _within(*parts: str) -> Path:
    """Cached, since each search asks for several, and a Path is slow to make."""
    return Path(*parts)


def _usual_home() -> str:
    import platformdirs

    return platformdirs.user_data_dir("nazeer", appauthor=False)
