import re

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from nazeer.cite.keyword_trie import KeywordTrie

KINDS = [[" v ", " vs "], [" s0", " s 0", " sections 0"], ["0scc", " s 0 v"]]
FINDER = KeywordTrie(KINDS)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("", [[], [], []]),
        ("V", [[0], [], []]),
        ("Alpha vs. Beta, 2SCC", [[6], [], [17]]),
        ("§3 and SECTIONS 4", [[], [0, 7], []]),
        ("“s.1 v”", [[5], [1], [1]]),
        ("sections four, vsnl", [[], [], []]),
    ],
)
def test_literals_are_found_however_they_are_printed(text, found):
    assert FINDER.find(text, 0) == found


@seed(0)
@given(st.text("vVsSc19 .§é", max_size=60), st.sampled_from([0, 3, 2020, 2040]), st.integers(0, 3))
def test_it_finds_what_a_plain_search_does(end, filler, start):
    text = "x" * filler + end
    folded = re.sub(r"\d", "0", f" {text[start:]} ".lower().replace("§", "s"))
    folded = re.sub("[^a-z0]", " ", folded)
    assert FINDER.find(text, start) == [
        [start + at for at in range(len(folded)) if folded.startswith(tuple(kind), at)]
        for kind in KINDS
    ]
