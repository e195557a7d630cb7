from hypothesis import given
from hypothesis import strategies as st

from nazeer.find.words import FIRST, Joined, Scanner
from nazeer.index.exact import Word, words_of


def positions(word, text):
    return Scanner([word]).scan(Joined.of([text.encode()]))[word][:, FIRST].tolist()


@given(st.text(st.sampled_from("abZ9 -_.\n\0’“—₹§éİﬃधा।\xa0\ufeff😀")), st.booleans())
def test_words_stand_where_the_index_has_them(text, prefix):
    words = words_of(text)
    for word in {Word(each[:2] if prefix else each, prefix) for each in words}:
        assert positions(word, text) == [at + 1 for at, w in enumerate(words) if word.matches(w)]


def test_more_hits_than_the_first_table_holds():
    assert len(positions(Word("a"), "a " * 20_000)) == 20_000
