"""Keeping the word list free of the names in a removed judgment."""

from collections.abc import Sequence

import numpy as np

from nazeer.index.analyser import Analyser
from nazeer.store.protocol import Store


def words_in(store: Store, docs: Sequence[int]) -> list[str]:
    analyser = Analyser(collect_words=True)
    for start in range(0, len(docs), 200):
        for text in store.texts(docs[start : start + 200]).values():
            analyser.tokens(text)
    return analyser.take_words()


def unused_words(store: Store, words: list[str]) -> list[str]:
    """Those that no document has any longer."""
    if not words:
        return []
    terms = np.array(Analyser().terms_of(words), np.uint32)
    doc_freqs = store.doc_freqs("cases", terms) + store.doc_freqs("statutes", terms)
    return [words[at] for at in np.flatnonzero((doc_freqs == 0) & (terms != 0))]
