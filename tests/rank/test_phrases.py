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
    count, rarities = term_matrix.sum(axis=1), rng.random(pairs, np.float32)
    holders = count + rng.integers(1, 5, pairs)
    sums = np.zeros((2 + stretch, 3, size), np.float32)
    phrases._credit(term_matrix.view(np.uint8), pairs, size, holders, rarities, days, sums)
    first = term_matrix & (days == np.where(term_matrix, days, 9).min(axis=1, keepdims=True))
    each = rarities[:, None] * np.array([
        term_matrix / count.clip(1)[:, None],
        first / np.sqrt(count.clip(1))[:, None],
        first * ((count > 1) * count / holders)[:, None],
    ])  # fmt: skip
    assert sums[0] == pytest.approx(each.sum(axis=1), abs=1e-4)
    stretches = [each[:, at : at + stretch].sum(axis=1) for at in range(pairs)]
    assert sums[1] == pytest.approx(np.max(stretches, axis=0), abs=1e-4)
