"""What the two trainers share: the collection as numbered words, and epochs that resume."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from nazeer.paper.cache import Arrays, load_arrays, save_arrays
from nazeer.paper.sentences import sentences
from nazeer.records import Progress

SIZE = 100
EPOCHS = 5
MIN_COUNT = 5
SMALL = 200_000
"""Under this many tokens, every word is kept."""
WORTH_THREADS = 2_000_000
"""Under this many tokens one thread trains, since only then is the model exactly repeatable."""
EPOCH_TOKENS = 1_000_000
MAX_PASSES = 300
"""A small corpus needs more than five passes, so each epoch repeats it up to EPOCH_TOKENS."""


class Tokens(Struct, frozen=True):
    """Sentences of word numbers, without the rare words."""

    words: list[str]
    """The most frequent first."""
    counts: NDArray[np.int64]
    ids: NDArray[np.int32]
    starts: NDArray[np.int64]
    """Sentence n is `ids[starts[n]:starts[n + 1]]`."""


class Trainer(Protocol):
    @property
    def weights(self) -> Arrays:
        """Everything that training changes. It is changed in place."""

    def train(self, epoch: int, order: NDArray[np.int64], advance: Callable[[int], None]) -> None:
        """Learn from the sentences in this order, telling `advance` how many have been read."""


def tokenise(texts: Iterable[str]) -> Tokens:
    numbers: dict[str, int] = defaultdict(count().__next__)
    read, starts = array("i"), array("q", [0])
    for text in texts:
        for sentence in sentences(text):
            read.extend(map(numbers.__getitem__, sentence))
            starts.append(len(read))

    ids, words = np.asarray(read, np.int32), list(numbers)
    counts = np.bincount(ids)
    kept = np.argsort(-counts, kind="stable")
    kept = kept[counts[kept] >= (1 if len(ids) < SMALL else MIN_COUNT)]
    renumbered = np.full(len(words), -1, np.int32)
    renumbered[kept] = np.arange(len(kept))
    ids = renumbered[ids]
    dropped_before = np.searchsorted(np.flatnonzero(ids < 0), starts)
    bounds = np.unique(np.asarray(starts) - dropped_before)
    return Tokens([words[n] for n in kept], counts[kept], ids[ids >= 0], bounds)


def trained(
    make: Callable[[Tokens, int, int], Trainer],
    texts: Iterable[str],
    path: Path,
    key: str,
    *,
    seed: int,
    threads: int,
    progress: Progress,
) -> tuple[dict[str, int], Arrays]:
    """A model's words and weights: those saved at `path`, after any epochs that they still need."""
    saved = load_arrays(path, key)
    if saved is None or saved["epochs"] < EPOCHS:
        stage = f"Training {path.stem}"
        progress(stage, 0, None)
        tokens = tokenise(texts)
        trainer = make(tokens, seed, 1 if len(tokens.ids) < WORTH_THREADS else threads)
        if saved:
            for name, weights in trainer.weights.items():
                weights[:] = saved[name]
        spelling = np.frombuffer(" ".join(tokens.words).encode(), np.uint8)
        sentence_count = len(tokens.starts) - 1
        total = sentence_count * min(MAX_PASSES, 1 + EPOCH_TOKENS // (1 + len(tokens.ids)))
        for epoch in range(int(saved["epochs"]) if saved else 0, EPOCHS):

            def advance(read: int, before: int = epoch * total) -> None:
                progress(stage, before + read, EPOCHS * total)

            if total:
                order = np.random.default_rng([seed, epoch]).permutation(total) % sentence_count
                trainer.train(epoch, order, advance)
            saved = {**trainer.weights, "words": spelling, "epochs": np.array(epoch + 1)}
            save_arrays(path, key, saved)
            advance(total)
    assert saved is not None
    return {word: n for n, word in enumerate(saved["words"].tobytes().decode().split())}, saved
