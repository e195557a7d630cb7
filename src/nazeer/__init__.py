"""Describe a legal situation; get the judgments and provisions that bear on it."""

from typing import TYPE_CHECKING

from nazeer.errors import NazeerError

if TYPE_CHECKING:
    from nazeer.collection import Collection

__all__ = ["Collection", "NazeerError"]


def __getattr__(name: str) -> "type[Collection]":
    """Import on first use, so that `nazeer --help` and reading workers do not pay for it."""
    if name != "Collection":
        raise AttributeError(f"module 'nazeer' has no attribute {name!r}")
    from nazeer.collection import Collection

    return Collection
