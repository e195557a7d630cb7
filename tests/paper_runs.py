"""What the tests of the paper's runs share."""

import hashlib
import importlib.util
import os
import struct
from pathlib import Path

import numpy as np
import pytest

from nazeer.paper.options import DEFAULT_BERT


def _lacks(*modules):
    return not all(map(importlib.util.find_spec, modules))


_EXTRA = ("gensim", "joblib", "rake_nltk", "spacy", "torch", "transformers")
needs_extra = pytest.mark.skipif(_lacks(*_EXTRA), reason="needs the paper extra")
needs_spacy = pytest.mark.skipif(
    _lacks(*_EXTRA) or (_lacks("en_core_web_sm") and not os.environ.get("NAZEER_SPACY_MODEL")),
    reason="needs the paper extra and spaCy's en_core_web_sm",
)


def shorten_training(monkeypatch):
    """For tests that do not depend on what a model learns."""
    monkeypatch.setattr("nazeer.paper.training.MAX_PASSES", 2)


def require_bert():
    """Tests download nothing."""
    from nazeer.paper.bert import locate

    if locate(DEFAULT_BERT) is None:
        pytest.skip(f"needs {DEFAULT_BERT}; see docs/paper.md")


class Texts:
    """A Corpus of texts by id, which counts how often they are read."""

    def __init__(self, texts, cache, names=None):
        rows = sorted((hashlib.sha256(t.encode()).hexdigest(), id, t) for id, t in texts.items())
        self.digests, self.ids, self._texts = ([row[n] for row in rows] for n in range(3))
        self.names = [(names or {}).get(id, (None, None)) for id in self.ids]
        self.cache, self.readings = Path(cache), 0

    def texts(self):
        self.readings += 1
        return iter(self._texts)

    def by_id(self, scores):
        return dict(zip(self.ids, scores.tolist(), strict=True))


class Stages(list):
    """A Progress that keeps its calls."""

    def __call__(self, stage, done, total):
        self.append((stage, done, total))


def sent2vec_bytes(words, matrix, *, ngrams=2, model=4, version=11, pruned=-1, quantised=False):
    """A model in the layout of the Sent2Vec authors' files."""
    rows, size = matrix.shape
    settings = (size, 5, 9, 8, 10, ngrams, 2, model, rows - len(words), 0, 0, 100)
    return b"".join(
        [
            struct.pack("<2i12id", 793712314, version, *settings, 1e-5),
            struct.pack("<3i2q", len(words), len(words), 0, 1000, pruned),
            *(word.encode() + b"\0" + struct.pack("<qb", 7, 0) for word in words),
            b"\1" * 8 * max(pruned, 0),
            struct.pack("<?2q", quantised, rows, size),
            np.asarray(matrix, "<f4").tobytes(),
        ]
    )


TOPICS = [
    ["tenant", "landlord", "rent", "lease", "eviction", "premises", "sublet", "arrears"],
    ["murder", "knife", "stabbed", "witness", "accused", "wound", "blood", "weapon"],
    ["income", "assessee", "deduction", "profit", "revenue", "audit", "surcharge", "refund"],
]


def topical_texts(sentences):
    """Each sentence keeps to one topic, between words that all topics share."""
    random = np.random.default_rng(0)
    for n in range(sentences):
        words = [*random.choice(TOPICS[n % 3], 5), *random.choice(["the", "was", "court"], 3)]
        yield " ".join(random.permutation(words))
