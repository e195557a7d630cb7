import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.paper.sent2vec import Sent2Vec
from nazeer.paper.sentences import direction, sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He left. She stayed!", ["he left", "she stayed"]),
        ("Alpha v. Beta paid Rs. 500. Why?", ["alpha v beta paid rs 500", "why"]),
        ("Under the I.P.C. he was tried.", ["under the i p c he was tried"]),
        ('He said "leave." Then he left.', ["he said leave", "then he left"]),
        (" ... ", []),
    ],
)
def test_sentences(text, expected):
    assert [" ".join(each) for each in sentences(text)] == expected


@given(st.lists(st.sampled_from(["rent", "v.", "paid.", "12", "s.", "due,"]), max_size=90))
def test_no_word_is_lost_and_no_sentence_is_over_twenty(words):
    found = list(sentences(" ".join(words)))
    assert [word for each in found for word in each] == [word.strip(".,") for word in words]
    assert all(1 <= len(each) <= 20 for each in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rent rent rent. bail.", [0.5**0.5, 0.5**0.5]),
        ("rent rent rent bail bail bail bail", [0.6, 0.8]),
        ("rent. unknown words.", [1, 0]),
        ("unknown", [0, 0]),
    ],
)
def test_each_sentence_counts_once(text, expected):
    model = Sent2Vec({"rent": 0, "bail": 1}, np.eye(2, dtype=np.float32), 0, ngrams=1)
    assert direction(model, text) == pytest.approx(expected)
