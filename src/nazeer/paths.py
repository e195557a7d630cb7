"""Where Nazeer keeps things on this computer."""

import os
from pathlib import Path

PAPER_CACHES = "nazeer-paper-caches"
"""A subfolder of the collection. `remove` deletes it, so its name must not match a user's own."""


def home() -> Path:
    """The folder for the default collection, downloads and models."""
    if chosen := os.environ.get("NAZEER_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("nazeer", appauthor=False)
