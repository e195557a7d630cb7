from hypothesis import given
from hypothesis import strategies as st

from nazeer.index.analyser import analyser, tokens
from nazeer.index.exact import words_of


@given(st.text(st.sampled_from("abZ9 -_.\n\0’“—₹§éİﬃधा।\xa0\ufeff😀")))
def test_words_are_those_of_the_index_that_ranks(text):
    terms = analyser().terms_of(words_of(text))
    assert [term for term in terms if term] == tokens(text).terms.tolist()
