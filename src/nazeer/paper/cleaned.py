"""A collection's texts with their entities removed, done once for each text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import zstandard
from msgspec import Struct

from nazeer.paper import entities
from nazeer.paper.cache import fingerprint, load_arrays, open_shelf, save_arrays
from nazeer.records import Progress

STAGE = "Removing entities"


class Cleaned(Struct, frozen=True):
    path: Path
    keys: list[str]
    """One for each document, in the corpus's order. Texts that differ only in spacing share one."""

    @property
    def distinct(self) -> list[str]:
        """The distinct keys, in an order that does not depend on ids, files or metadata."""
        return sorted(set(self.keys))

    def texts(self, keys: Iterable[str]) -> Iterator[str]:
        with open_shelf(self.path) as shelf:
            for key in keys:
                yield zstandard.decompress(shelf[key]).decode()


def clean(
    digests: Sequence[str], texts: Callable[[], Iterator[str]], path: Path, progress: Progress
) -> Cleaned:
    """Bring the cache at `path` up to date. The texts are not read if the digests are as before."""
    model = entities.model_version()
    listing, listing_key = path.with_suffix(".npz"), fingerprint(model, list(digests))
    if listed := load_arrays(listing, listing_key):
        keys = listed["keys"].tolist()
    else:
        keys = [fingerprint(model, " ".join(text.split())) for text in texts()]
        save_arrays(listing, listing_key, {"keys": np.array(keys, dtype=str)})

    with open_shelf(path) as shelf:
        shelf.keep_only(keys)
        total = len(set(keys))
        missing = set(keys) - shelf.stored_keys()
        if missing:
            done = total - len(missing)
            progress(STAGE, done, total)
            for key, text in entities.remove_from_all(_wanted(keys, texts(), missing)):
                shelf.put([(key, zstandard.compress(text.encode()))])
                done += 1
                progress(STAGE, done, total)
    return Cleaned(path, keys)


def _wanted(keys: list[str], texts: Iterator[str], missing: set[str]) -> Iterator[tuple[str, str]]:
    for key, text in zip(keys, texts, strict=True):
        if key in missing:
            missing.remove(key)
            yield key, text
