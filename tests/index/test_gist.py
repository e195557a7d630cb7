from hypothesis import given
from hypothesis import strategies as st
from writing import prose

from nazeer.index import gist

KNOWN = {"the", "bank", "police"}


def test_names_numbers_and_dates_are_left_out():
    text = (
        "On 3.4.1999 Shri K. Venkatesan paid the Bank Rs. 500 (hereinafter the sum) for clear- ing."
    )
    assert " ".join(gist.plain_words(text, KNOWN | {"on"})) == "On paid the Bank for clearing."


def test_sentences_that_recite_the_litigation_are_left_out():
    text = (
        "Leave granted. This appeal is directed against the judgment of the High Court. "
        "The weaver lost two fingers in an unguarded loom."
    )
    assert list(gist.narrative(text, 0, len(text), KNOWN)) == [
        "The weaver lost two fingers in an unguarded loom."
    ]


def test_a_long_judgment_gives_only_a_few_short_passages():
    found = gist.passages(prose(1, 20_000), 0, KNOWN)
    assert gist.FACT_PASSAGES <= len(found) <= gist.FACT_PASSAGES + 1
    assert max(len(each.split()) for each in found) <= gist.PASSAGE_WORDS + 30


@given(st.text(st.sampled_from("ab C1.\n-[(:") | st.characters(codec="utf-8")))
def test_any_text_gives_passages_without_digits(text):
    found = gist.passages(text, 0, KNOWN)
    assert all(each and not any(map(str.isdecimal, each)) for each in found)
