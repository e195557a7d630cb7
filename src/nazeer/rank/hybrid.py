"""Matching judgments by words and meaning together."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from nazeer.index import encoder, gist
from nazeer.index.bm25 import Query, idf
from nazeer.index.hash_table import distinct
from nazeer.index.vectors import OFFSET, quantised
from nazeer.kernels import F32, I64
from nazeer.rank.model import top_k
from nazeer.rank.weights import average_judgment
from nazeer.store.protocol import NO_FILTER, IndexFilter, Match, Scored, Store

_ONE_PASSAGE = 200
"""Up to this many words, the encoder reads a situation whole."""
_NOMINATED = 2
"""Each of the two matches nominates this many times as many judgments as are wanted."""
_LEAST = 1e-3
"""Keeps the score of a nominated judgment above zero, as Match promises."""


def is_one_passage(text: str) -> bool:
    return len(text.split(maxsplit=_ONE_PASSAGE)) <= _ONE_PASSAGE


def situation_vector(text: str) -> F32:
    """A long situation is cut into passages as a judgment is, and their vectors are averaged."""
    words = text.split(maxsplit=_ONE_PASSAGE * gist.FACT_PASSAGES)[
        : _ONE_PASSAGE * gist.FACT_PASSAGES
    ]
    if is_one_passage(text):
        passages = [text]
    elif encoder.reads_as_hindi(text):
        starts = range(0, len(words), gist.PASSAGE_WORDS)
        passages = [" ".join(words[at : at + gist.PASSAGE_WORDS]) for at in starts]
    else:
        told = gist.narrative(text, 0, len(text), encoder.vocabulary())
        passages = list(islice(told, gist.FACT_PASSAGES + 1)) or [text]
    total: F32 = np.average(encoder.encode(passages), 0, list(map(len, passages)))
    return (total / np.linalg.norm(total)).astype(np.float32)


def word_unit(query: Query, doc_freqs: I64, cases: int) -> float:
    """The length of the query's vector of weights. BM25 over this is much like a cosine.

    A word that no judgment has counts as a fairly rare one, or a small collection would seem to
    match the few words that it does have very well.
    """
    doc_freqs = np.where((doc_freqs == 0) & (query.keys & 1 == 1), -(-cases // 100), doc_freqs)
    weights = query.weights * idf(doc_freqs, cases) ** query.idf_exponent
    return float(np.linalg.norm(weights[doc_freqs > 0].astype(np.float64))) or 1.0


class Meaning(NamedTuple):
    match: Match
    usual: float
    """The score of an average judgment, which is higher for a situation in legal language."""
    vector: F32
    """The situation's."""

    @classmethod
    def of(cls, store: Store, vector: F32) -> "Meaning":
        usual = OFFSET + float(vector @ average_judgment())
        return cls(store.match_vectors(quantised(vector)), usual, vector)

    def excess(self, docs: I64) -> F32:
        """How much more similar than an average judgment each is. NaN if it has no vectors."""
        scores = self.match.scores(docs)
        return np.where(scores > 0, scores - np.float32(self.usual), np.float32(np.nan))


class HybridMatch:
    """BM25, plus `weight` times the amount by which similarity exceeds the usual and a margin."""

    def __init__(
        self, store: Store, words: Match, meaning: Meaning, weight: float, margin: float
    ) -> None:
        self._store, self._words, self._meaning = store, words, meaning
        self._weight, self._margin = np.float32(weight), np.float32(margin)
        self._assumed: np.float32 | None = None

    def top(self, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        depth = max(_NOMINATED * count, 200)
        found = [each.top(depth, limits).docs for each in (self._words, self._meaning.match)]
        docs = distinct(*found)
        scores = self.scores(docs)
        # Scaled, as top_k keeps five decimals of scores below a few thousand.
        shares = scores * np.float32(1000 / scores.max(initial=_LEAST))
        top = top_k(shares, self._store.doc_features(docs).ties, count)
        return Scored(docs[top], scores[top])

    def scores(self, docs: I64) -> F32:
        total = self._words.scores(docs) + self._weight * (self.excess(docs) - self._margin)
        # Below zero, the order is kept and the sign is not.
        low = _LEAST / (1 + np.abs(total) / self._weight)
        return np.where(total > 0, total + _LEAST, low).astype(np.float32)

    def excess(self, docs: I64) -> F32:
        """A judgment that awaits its vectors is taken to be like the best matches by words."""
        excess = self._meaning.excess(docs)
        if (unknown := np.isnan(excess)).any():
            if self._assumed is None:
                known = self._meaning.excess(self._words.top(20).docs)
                known = known[~np.isnan(known)]
                self._assumed = np.float32(known.mean() if len(known) else self._margin)
            excess[unknown] = self._assumed
        return excess
