"""Sent2Vec (Pagliardini, Gupta and Jaggi, 2018): a sentence is the mean of its words and pairs."""

from msgspec import Struct

from nazeer.paper.sentences import Vectors

MULTIPLIER = 116049371
"""The authors' hash of adjacent words."""


class Sent2Vec(Struct, frozen=True):
    words: dict[str, int]
    matrix: Vectors
    """A row for each word, then one for each bucket of hashed n-grams."""
    buckets: int
    ngrams: int = 2

    @property
    def size(self) -> int:
        return int(self.matrix.shape[1])

    def features(self, sentence: list[str]) -> list[int]:
        ids = [self.words[word] for word in sentence if word in self.words]
        rows, hashes, first = list(ids), ids, len(self.matrix) - self.buckets
        for gap in range(1, min(self.ngrams, len(ids))):
            pairs = zip(hashes, ids[gap:], strict=False)
            hashes = [(so_far * MULTIPLIER + last) % 2**64 for so_far, last in pairs]
            rows += [first + each % self.buckets for each in hashes]
        return rows

    def vectors(self, features: list[int]) -> Vectors:
        return self.matrix[features]
