import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.index.bm25 import K1, B, Query
from nazeer.index.postings import Postings, best
from nazeer.index.segment import Segment


def corpus(seed, size):
    rng = random.Random(seed)
    keys = [rng.getrandbits(32) | 1 for _ in range(60)] + [1, 2**32 - 1]
    odds = [1 / rank**1.5 for rank in range(1, len(keys) + 1)]
    texts = {
        doc: Counter(rng.choices(keys, odds, k=rng.randrange(30))) for doc in range(1, size + 1)
    }
    return keys, texts


def segment(texts):
    return Segment.build(
        list(texts),
        [text.total() for text in texts.values()],
        [np.array(list(text), np.uint32).tobytes() for text in texts.values()],
        [bytes(text.values()) for text in texts.values()],
    )


def scores(segments, keys, size):
    query = Query(np.array(keys, np.uint32), np.ones(len(keys), np.float32))
    return Postings(segments, size + 1).scores(query)


@given(st.integers(), st.integers(1, 120))
def test_scores_are_bm25(seed, size):
    keys, texts = corpus(seed, size)
    mean = max(sum(text.total() for text in texts.values()), 1) / size
    found, unit = scores([segment(texts)], keys, size)
    doc_freqs = Counter(key for text in texts.values() for key in text)
    for doc, text in texts.items():
        expected = sum(
            math.log(1 + (size - doc_freqs[key] + 0.5) / (doc_freqs[key] + 0.5))
            * count
            / (count + K1 * (1 - B + B * text.total() / mean))
            for key, count in text.items()
        )
        assert found[doc] * unit == pytest.approx(expected, rel=1e-3, abs=1e-4)


@given(st.integers(), st.integers(6, 120))
def test_scores_do_not_depend_on_how_segments_were_made(seed, size):
    keys, texts = corpus(seed, size)
    parts = [segment({d: t for d, t in texts.items() if d % 3 == n}) for n in range(3)]
    whole = scores([segment(texts)], keys, size)[0].tolist()
    assert scores(parts, keys, size)[0].tolist() == whole
    assert scores([Segment.merge(parts)], keys, size)[0].tolist() == whole
    rest = segment({doc: text for doc, text in texts.items() if doc not in (2, 4)})
    without = Segment.merge(parts, [2, 4])
    assert scores([without], keys, size)[0].tolist() == scores([rest], keys, size)[0].tolist()


@given(st.integers(), st.integers(1, 120))
def test_postings(seed, size):
    keys, texts = corpus(seed, size)
    positions, docs = Postings([segment(texts)], size + 1).postings(np.array(keys, np.uint32))
    assert list(zip(positions.tolist(), docs.tolist(), strict=True)) == [
        (at, doc) for at, key in enumerate(keys) for doc, text in texts.items() if key in text
    ]


@given(st.lists(st.integers(0, 2**30) | st.integers(0, 3), max_size=80), st.integers(1, 20))
def test_best_is_a_sort(values, count):
    ties = np.random.default_rng(0).integers(2**63, size=len(values))
    expected = sorted(np.flatnonzero(values), key=lambda at: (-values[at], ties[at]))[:count]
    assert best(np.array(values, np.int32), ties, count).tolist() == expected
