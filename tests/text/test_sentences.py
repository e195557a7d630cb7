import random

import pytest

from nazeer.text.sentences import sentence_around, sentence_spans, sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Heard Mrs. Rao for Acme Pvt. Ltd. Bombay today.",
        "He sued Acme Pvt. Ltd. |The suit failed.",
        "See K. A. Menon v. The State of Kerala, A.I.R. 1971 S.C. 481. |It binds us.",
        "He was charged under s. 302 I.P.C. |He denied it.",
        "It is barred by Cr.P.C. Section 468.",
        "Was it paid? |No receipt was filed.",
        'He said, "I paid." |She denied it.[4] |“Never,” she said.',
        "It is idle.\n|our view is that rent, costs etc.\nare due.",
        "It reads:\n|“14. Rent is due.”",
        "Facts\n|The lease ran out.",
        "The lease ran\nout in May, and the\nTenant stayed.",
        "It was signed by R.\nGopal alone.",
        "We hold:\n|(a) the notice was bad; and\n|(b) the suit fails.",
        "It is so,\n\n|And we agree.",
    ],
)
def test_a_sentence_ends_at_each_bar(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_paragraph_numbers_are_left_out():
    text = "1. Leave granted. 2. We heard counsel.\n3.1. The appeal fails.\n4."
    assert sentences(text) == ["Leave granted.", "We heard counsel.", "The appeal fails."]


def test_no_sentence_ends_within_a_name():
    text = "It failed. We follow Hindu Relig. Endowments v. Rao here. So ordered."
    name = (text.index("Hindu"), text.index(" here"))
    start, end = sentence_around(text, text.index("Rao"), unbroken=[name])
    assert text[start:end] == "We follow Hindu Relig. Endowments v. Rao here."


def test_a_long_sentence_is_cut_between_words():
    text = "alpha " * 100
    start, end = sentence_around(text, 300, reach=20)
    assert text[start:end].split() == ["alpha"] * 6


def test_spans_are_ordered_and_lose_no_word():
    pieces = ["Court", "held", "Mr.", "Ltd.", "The", ".", "?", "\n", "\n\n", "7.", '"', "K.", "é"]
    draw = random.Random(1)
    for _ in range(500):
        text = " ".join(draw.choices(pieces, k=draw.randrange(20)))
        spans = list(sentence_spans(text))
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)
        assert all(text[a:b] == text[a:b].strip() != "" for a, b in spans)
        assert " ".join(sentences(text)).count("Court") == text.count("Court")
        for start, end in spans:
            assert sentence_around(text, start) == sentence_around(text, end - 1) == (start, end)
