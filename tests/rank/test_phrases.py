"""Whose words a draft repeats."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from writing import collect, ids, judgment, prose

from nazeer.rank.features import phrases

QUOTED = prose(1, 48)
DRAFT = f"{prose(2, 500)} {QUOTED} {prose(3, 500)}"


@pytest.mark.parametrize("earliest", range(3))
def test_the_source_of_a_quotation_leads_those_that_repeat_it(tmp_path, earliest):
    texts = {
        f"j{n}": judgment(
            prose(20 + n, 2) + " v State",
            f"1 May {1960 if n == earliest else 1990 + n}",
            prose(10 + n),
            QUOTED,
        )
        for n in range(3)
    }
    collection = collect(tmp_path, **texts)
    assert ids(collection.search(DRAFT))[0] == f"j{earliest}"
    assert f"j{earliest}" not in ids(collection.search(DRAFT, after="1970"))
    assert collection.search(DRAFT, after="2020").cases == ()


def test_a_whole_judgment_finds_itself_before_the_one_it_quotes(tmp_path):
    old = judgment("Lodger v Owner", "1 May 1960", prose(4), QUOTED)
    collection = collect(tmp_path, old=old, new=judgment("Tenant v Landlord", "1 May 1990", DRAFT))
    assert ids(collection.search(DRAFT)) == ["new", "old"]


@given(st.integers(0, 2**32), st.integers(1, 60), st.integers(1, 6))
def test_credit_is_as_the_plain_sums_have_it(seed, pairs, size):
    rng, stretch = np.random.default_rng(seed), phrases._STRETCH
    term_matrix, days = rng.random((pairs, size)) < 0.4, rng.integers(3, size=size)
    count, idfs = term_matrix.sum(axis=1), rng.random(pairs, np.float32)
    doc_freqs = count + rng.integers(1, 5, pairs)
    totals, peaks = np.zeros((2, 3, size), np.float32)
    history = np.zeros((stretch, 3 * size), np.float32)
    phrases._credit(term_matrix, doc_freqs, idfs, days, totals, peaks, history)
    first = term_matrix & (days == np.where(term_matrix, days, 9).min(axis=1, keepdims=True))
    each = idfs[:, None] * np.array(
        [
            term_matrix / count.clip(1)[:, None],
            first / np.sqrt(count.clip(1))[:, None],
            first * ((count > 1) * count / doc_freqs)[:, None],
        ]
    )
    assert totals == pytest.approx(each.sum(axis=1), abs=1e-4)
    stretches = [each[:, at : at + stretch].sum(axis=1) for at in range(pairs)]
    assert peaks == pytest.approx(np.max(stretches, axis=0), abs=1e-4)
