"""Which judgments surely or possibly match an expression, from the postings alone."""

from typing import NamedTuple

import numpy as np

from nazeer.find.expression import Node, Not, Or, Phrase, parts_of
from nazeer.find.words import Word
from nazeer.index.analyser import STOP_WORDS, analyser, pair_keys
from nazeer.kernels import I64, Mask
from nazeer.store.protocol import Store

_MOST_EXPANSIONS = 2000
"""A prefix of more words than this is in nearly every judgment."""


class Bounds(NamedTuple):
    sure: Mask
    possible: Mask


class Candidates:
    """Keys are stemmed and hashed, so they can rule a phrase out but never in."""

    def __init__(self, store: Store, docs: I64) -> None:
        self._store, self._docs = store, docs
        self._possible: dict[Phrase, Mask] = {}

    def bounds(self, node: Node) -> Bounds:
        if isinstance(node, Phrase):
            return Bounds(np.zeros(len(self._docs), np.bool_), self.possible(node))
        sure, possible = zip(*map(self.bounds, parts_of(node)), strict=True)
        if isinstance(node, Not):
            return Bounds(~possible[0], ~sure[0])
        join = np.logical_or if isinstance(node, Or) else np.logical_and
        return Bounds(join.reduce(sure), join.reduce(possible))

    def possible(self, phrase: Phrase) -> Mask:
        if phrase not in self._possible:
            self._possible[phrase] = np.isin(
                self._docs, self._store.docs_matching(self._groups(phrase))
            )
        return self._possible[phrase]

    def _groups(self, phrase: Phrase) -> list[list[int]]:
        groups: list[list[int]] = []
        previous = 0
        for word in phrase.words:
            if word.prefix:
                groups += self._expansions(word)
                previous = 0
            elif term := analyser().terms_of([word.text])[0]:
                groups.append([term])
                if previous:
                    groups.append(pair_keys(np.array([previous, term], np.uint32)).tolist())
                previous = term
        return groups

    def _expansions(self, word: Word) -> list[list[int]]:
        """The terms of the words with this prefix, as one group. No group if it is too broad."""
        if len(word.text) < 2 or any(map(word.matches, STOP_WORDS)):
            return []
        words = self._store.words(word.text)
        return [] if len(words) > _MOST_EXPANSIONS else [list(set(analyser().terms_of(words)))]
