"""Stands in for the sentence encoder. It knows a few synonyms, and records what it is given."""

import re

import numpy as np
from xxhash import xxh32_intdigest

from nazeer.index import encoder

SYNONYMS = {"sacked": "dismissed", "boss": "employer", "job": "service", "landlady": "lessor"}


class ToyEncoder:
    def __init__(self):
        self.seen = []
        self.vocabulary = frozenset()

    def install(self, patch):
        patch.setattr(encoder, "installed", lambda: True)
        patch.setattr(encoder, "_english", lambda: self)
        return self

    def vector(self, text):
        self.seen.append(text)
        total = _direction("") / 100
        for word in re.findall("[a-z]{4,}|job", text.lower()):
            total += _direction(SYNONYMS.get(word, word))
        return total / np.linalg.norm(total)


def _direction(word):
    return np.random.default_rng(xxh32_intdigest(word.encode())).normal(size=encoder.DIMENSIONS)
