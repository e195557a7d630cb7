from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.records import VoiceSpan, voice_at
from nazeer.voices.holdings import Reasons
from nazeer.voices.tag import voices

SENTENCES = [
    ("HEADNOTE:\nHELD: A ferry cannot be seized for a toll.\nJUDGMENT:\n", "headnote"),
    ("The Judgment of the Court was delivered by ", "headnote"),
    ("ALPHA, J.\n1. The appellant owns a ferry, which was seized on 3 May 1988.\n", "court"),
    ("2. The High Court held that the toll was a charge on the ferry. ", "lower court"),
    ("It further held that no notice was needed before a seizure.\n", "lower court"),
    ("3. Learned counsel for the appellant submitted that the seizure was void. ", "counsel"),
    ("The council ought to have given notice to the appellant. ", "counsel"),
    ("He further submitted that the toll had been paid.\n", "counsel"),
    ("4. We have considered the submissions. Section 4 of the Act reads as under:\n", "court"),
    (
        '"No ferry shall be seized until its owner has had thirty days of notice in writing. ',
        "quoted",
    ),
    ('The notice shall state the toll that is due."\n', "quoted"),
    ("5. In our opinion, a seizure without notice is void. We allow the appeal.\n", "court"),
    ("BETA, J. (dissenting)\n6. In my view the toll was a charge on the ferry.", "dissent"),
]
TEXT = "".join(words for words, _ in SENTENCES)
PIECES = [
    *(words for words, _ in SENTENCES),
    *'"“”.:\n \0é\ud800',
    "12. ",
    "A",
    "GAMMA J.-I agree. ",
]


@pytest.mark.parametrize(("words", "voice"), SENTENCES)
def test_each_stretch_has_its_voice(words, voice):
    start = TEXT.index(words)
    assert voice_at(voices(TEXT), start, start + len(words)) == voice


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.integers(0, 40))
def test_the_spans_cover_any_text_once(pieces, body):
    text = "".join(pieces)
    body = min(body, len(text))
    spans = voices(text, body)
    edges = [body, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
    assert edges[::2] == edges[1::2]
    assert all(first < last for first, last in pairwise(edges[1:-1:2]))
    for start, end in Reasons(text, body).holdings():
        assert voice_at(spans, start, end) == "court"


def test_a_range_has_the_voice_that_fills_most_of_it():
    spans = [VoiceSpan("court", 10, 20), VoiceSpan("counsel", 20, 50)]
    ranges = [(9,), (19,), (20,), (12, 25), (18, 25), (50,)]
    expected = [None, "court", "counsel", "court", "counsel", None]
    assert [voice_at(spans, *each) for each in ranges] == expected
