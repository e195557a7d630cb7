import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.paper.sentences import unit
from nazeer.paper.statutes import summarise


@given(st.sampled_from([0, 1, 2, 7, 300]), st.lists(st.sets(st.integers(0, 9)), max_size=5))
def test_it_agrees_with_listing_every_pair(count, statutes):
    vectors = unit(np.random.default_rng(count).normal(size=(count + 10, 16)).astype(np.float32))
    asked, stored = vectors[10:], vectors[:10]
    found = summarise(asked, stored, [np.array(sorted(rows), int) for rows in statutes])
    for n, rows in enumerate(statutes):
        pairs = sorted(float(phrase @ stored[row]) for phrase in asked for row in rows) or [0]
        expected = pairs[-1], pairs[-2:][0], np.mean(pairs)
        assert (found.largest[n], found.second[n], found.mean[n]) == pytest.approx(
            expected, abs=1e-6
        )


def test_shared_phrases_tie_exactly():
    stored = unit(np.random.default_rng(0).normal(size=(50, 768)).astype(np.float32))
    assert set(summarise(stored, stored, np.arange(50)[:, None]).largest) == {1}
