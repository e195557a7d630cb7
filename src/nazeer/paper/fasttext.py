"""FastText, trained by gensim with its defaults, and read back from plain arrays."""

import functools
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from nazeer.errors import needs_extra
from nazeer.paper.cache import Arrays
from nazeer.paper.sentences import Vectors, unit
from nazeer.paper.training import EPOCHS, SIZE, Tokens

with needs_extra("paper"):
    from gensim.models import fasttext as gensim

SETTINGS = {
    "sg": 0,
    "window": 5,
    "negative": 5,
    "sample": 1e-3,
    "min_n": 3,
    "max_n": 6,
    "alpha": 0.025,
    "min_alpha": 0.0001,
}
BUCKETS_A_WORD = 16
MAX_BUCKETS = 2_000_000


class FastTextTrainer:
    def __init__(self, tokens: Tokens, seed: int, threads: int) -> None:
        self._tokens = tokens
        buckets = min(MAX_BUCKETS, BUCKETS_A_WORD * len(tokens.words) + 1)
        self.model = gensim.FastText(
            vector_size=SIZE, min_count=1, bucket=buckets, seed=seed, workers=threads, **SETTINGS
        )
        # gensim cannot build a model with no word at all.
        counts = dict(zip(tokens.words, tokens.counts.tolist(), strict=True)) or {"": 1}
        self.model.build_vocab_from_freq(counts)

    @property
    def weights(self) -> Arrays:
        vectors = self.model.wv
        return {
            "whole": vectors.vectors_vocab,
            "pieces": vectors.vectors_ngrams,
            "targets": self.model.syn1neg,
            "rows": np.array([vectors.key_to_index[word] for word in self._tokens.words], np.int32),
        }

    def train(self, epoch: int, order: NDArray[np.int64], advance: Callable[[int], None]) -> None:
        # Seeded afresh, so that a resumed epoch goes as it would have without the interruption.
        self.model.random = np.random.RandomState([self.model.seed, epoch])
        rates = np.linspace(SETTINGS["alpha"], SETTINGS["min_alpha"], EPOCHS + 1)
        self.model.train(
            _Sentences(self._tokens, order, advance),
            total_examples=len(order),
            epochs=1,
            start_alpha=rates[epoch],
            end_alpha=rates[epoch + 1],
        )


class _Sentences:
    """Sentences that can be iterated repeatedly, since gensim refuses a generator."""

    def __init__(
        self, tokens: Tokens, order: NDArray[np.int64], advance: Callable[[int], None]
    ) -> None:
        self._tokens, self._order, self._advance = tokens, order, advance

    def __iter__(self) -> Iterator[list[str]]:
        words, ids, starts = self._tokens.words, self._tokens.ids, self._tokens.starts
        for read, n in enumerate(self._order):
            if read % 5000 == 0:
                self._advance(read)
            yield [words[each] for each in ids[starts[n] : starts[n + 1]].tolist()]


class FastText:
    """A sentence is the mean of its words' vectors at length one, as in fastText's own program."""

    size = SIZE

    def __init__(self, words: dict[str, int], weights: Arrays) -> None:
        self._words, self._weights = words, weights
        self._vector = functools.lru_cache(maxsize=200_000)(self._compose)

    def features(self, sentence: list[str]) -> list[str]:
        return sentence

    def vectors(self, features: list[str]) -> Vectors:
        return np.array([self._vector(word) for word in features])

    def _compose(self, word: str) -> Vectors:
        """A word's vector. An unseen word gets one from its character n-grams."""
        pieces = self._weights["pieces"]
        hashes = gensim.ft_ngram_hashes(word, SETTINGS["min_n"], SETTINGS["max_n"], len(pieces))
        vector = pieces[hashes].sum(axis=0)
        if word in self._words:
            vector += self._weights["whole"][self._weights["rows"][self._words[word]]]
        return unit(vector)
