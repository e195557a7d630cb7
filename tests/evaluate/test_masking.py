import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.cite.scan import scan
from nazeer.evaluate.masking import FACT_WORDS, draft, facts
from nazeer.records import Header, Judgment


def masked(form, text):
    return form(Judgment("id", text, Header(title="Alpha v State Bank of Beta")), scan(text))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("1. He was convicted under Section 302 IPC. He appeals.", "He was convicted. He appeals."),
        ("The Ferry Tolls Act, 1951 came into force.", "The A1 came into force."),
        ("He was tried under the Code of Criminal Procedure.", "He was tried under the A1."),
        ("He moved the High Court of Andhra Pradesh in May.", "He moved the High Court in May."),
        ("Alpha owed the Bank. The bank sued Alpha.", "P1 owed the Bank. The bank sued P1."),
        ("Dr. A. B. Gamma treated ALPHA at home.", "P1 treated P2 at home."),
        (
            "He was dismissed. Gamma v. Delta, AIR 1970 SC 10, requires a hearing. He appeals.",
            "He was dismissed. He appeals.",
        ),
        (
            "HEADNOTE:\nHeld, he wins.\nJUDGMENT:\nCounsel for the appellant.\n"
            "The Judgment of the Court was delivered by GAMMA, J.-He was dismissed.",
            "He was dismissed.",
        ),
        ("The parcel was delivered by post.", "The parcel was delivered by post."),
    ],
)
def test_facts_hide_the_law_and_the_names(text, query):
    assert masked(facts, text) == query


def test_facts_end_with_the_sentence_that_reaches_the_limit():
    words = masked(facts, "The tenant paid rent for seven years. " * 200).split()
    assert (FACT_WORDS <= len(words) < FACT_WORDS + 7, words[-1]) == (True, "years.")


def test_a_draft_loses_its_cases_and_keeps_its_provisions():
    text = "Section 302 IPC applies: see Gamma v. Delta, AIR 1970 SC 10. We follow Gamma (supra)."
    assert " ".join(masked(draft, text).split()) == "Section 302 IPC applies: see . We follow ."


@given(st.integers(100, 511), st.sampled_from(["Section {}", "u/s. {} IPC", "Art. {}", "s.{}(1)"]))
def test_no_provisions_number_survives(number, form):
    assert str(number) not in masked(facts, f"He was charged, {form.format(number)}, and tried.")
