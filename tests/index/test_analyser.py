import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.index import analyser
from nazeer.index.analyser import Analyser, bag, pair_keys, tokens


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The CHEATING of tenants", "cheated tenant"),
        ("aﬃdavit", "affidavit"),
        ("“rent”—₹500", "rent 500"),
        ("धारा। Café", "धारा CAFÉ"),
        ("rent\u00a0paid\ufeff", "rent paid"),
    ],
)
def test_spellings_give_the_same_terms(first, second):
    assert tokens(first).terms.tolist() == tokens(second).terms.tolist()
    assert len(tokens(first).terms) in (1, 2)


@given(st.text("abAB12 .,\n-", max_size=200))
def test_agrees_with_a_regular_expression(text):
    words = list(re.finditer("[a-z0-9]+", text.lower()))
    expected = Analyser().terms_of([word[0] for word in words])
    found = tokens(text)
    assert found.terms.tolist() == [term for term in expected if term]
    assert found.starts.tolist() == [w.start() for w, t in zip(words, expected, strict=True) if t]


@given(st.binary(max_size=100))
def test_any_bytes_give_offsets_inside_them(data):
    assert all(start < len(data) for start in analyser.analyser().tokens(data).starts)


@given(st.lists(st.sampled_from([3, 5, 7, 2**32 - 1]), max_size=700))
def test_a_bag_counts_words_and_pairs(words):
    array = np.array(words, np.uint32)
    expected = Counter(words + pair_keys(array).tolist())
    keys, counts = bag(array)
    assert dict(zip(keys.tolist(), counts.tolist(), strict=True)) == {
        key: min(count, 255) for key, count in expected.items()
    }


def test_more_distinct_words_than_the_first_table_holds():
    analyser, words = Analyser(), [f"w{n}" for n in range(200_000)]
    assert analyser.tokens(" ".join(words).encode()).terms.tolist() == analyser.terms_of(words)


@pytest.mark.parametrize("mark", [" ", "—", "\u00a0"])
def test_a_word_or_a_mark_may_lie_across_two_blocks(mark):
    expected = Analyser().terms_of(["tenant", "evicted"])
    for spaces in range(analyser._BLOCK - 12, analyser._BLOCK + 2):
        found = tokens(f"{' ' * spaces}tenant{mark}evicted")
        assert found.terms.tolist() == expected
        assert found.starts.tolist() == [spaces, spaces + 6 + len(mark.encode())]
