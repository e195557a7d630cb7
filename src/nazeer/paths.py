"""Where Nazeer keeps things on this computer."""

import os
from pathlib import Path

PAPER_CACHES = "nazeer-paper-caches"
"""In a collection's folder. It gets deleted, so it has a name that no folder of a user's would."""


def home() -> Path:
    """The folder for the default collection, downloads and models."""
    if chosen := os.environ.get("NAZEER_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("nazeer", appauthor=False)
