from hypothesis import given
from hypothesis import strategies as st

from nazeer.find.words import split
from nazeer.index.analyser import analyser, tokens


@given(
    st.text(st.sampled_from("abZ9 -_.\n\0’“—₹§éİﬃधा।\xa0\ufeff😀") | st.characters(codec="utf-8"))
)
def test_words_are_those_of_the_index(text):
    terms = analyser().terms_of([word for word, _ in split(text)])
    assert [term for term in terms if term] == tokens(text).terms.tolist()


def test_more_hits_than_the_first_table_holds():
    assert len(split("a " * 20_000)) == 20_000
