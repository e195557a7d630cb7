import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.check.quote_match import Wording, compare

JUDGMENT = (
    "The ferryman, who had painted his tolls on a board, is not liable to refund Rs. 1,500. "
    "The owner’s aﬃdavit was sworn [1950] before a well-known notary. A toll that is not "
    "displayed at the landing cannot be recovered from any passenger by any means."
)


@pytest.mark.parametrize(
    ("quotation", "verdict"),
    [
        ("who had painted his tolls on a board", "exact"),
        ("THE OWNER'S  affidavit was\nsworn [1950] before a well–known notary.", "exact"),
        ("… cannot be recov\xadered from any passenger ...", "exact"),
        ("The ferryman who had painted his tolls", "repunctuated"),
        ("The ferry-man, who had painted his tolls", "repunctuated"),
        ("was sworn [1950] before a wellknown", "repunctuated"),
        ("is not liable to refund Rs. 1500", "altered"),
        ("ferryman … liable … passenger", "not found"),
        ("The ferryman … is not liable to refund", "abridged"),
        ("The ferryman . . . is not liable to refund", "abridged"),
        ("The ferryman [...] is not liable to refund", "abridged"),
        ("[t]he ferryman, who had painted", "abridged"),
        ("who had painted [the] tolls on a board", "abridged"),
        ("who had paint[s] his tolls on a board", "abridged"),
        ("on a board, is … liable to refund", "altered"),
        ("who had [not] painted his tolls", "altered"),
        ("on a board, is liable to refund", "altered"),
        ("is not liable to refund Rs. 1.500", "altered"),
        ("is not liable to refund Rs. 1,600", "altered"),
        ("displayed at the landing can be recovered", "altered"),
        ("who had painted his tolls on a boar", "altered"),
        ("cannot be recovered from any passenger … The ferryman", "altered"),
        ("every ferryman must keep a lamp on a pole by night", "not found"),
        ("[…] — …", "not found"),
        ("who had painted (sic) his tolls [sic] on a board", "exact"),
        ("who had painted (sic) his fares on a board", "altered"),
        ("who had [hidden] his tolls on a board", "altered"),
        ("is not liable to refund Rs. [900]. The owner’s", "altered"),
        ("his tolls on a board [and must carry every pilgrim free]", "altered"),
        ("who had painted [the ferryman’s] tolls on a board", "abridged"),
        ("who had painted his tolls on [it], is not liable", "abridged"),
        ("who had painted his tolls [of the Ferries Act] on a board", "abridged"),
    ],
)
def test_verdicts(quotation, verdict):
    assert compare(quotation, Wording(JUDGMENT)).verdict == verdict


@pytest.mark.parametrize(
    ("quotation", "differences"),
    [
        ("on a board, is liable to refund", [("", "not")]),
        (
            "at the landing may be recovered from any driver",
            [("may", "cannot"), ("driver", "passenger")],
        ),
        ("A toll that is … at the landing", [("", "not displayed")]),
        ("painted [the] tolls", [("[the]", "his")]),
    ],
)
def test_differences(quotation, differences):
    found = compare(quotation, Wording(JUDGMENT)).differences
    assert [(each.draft, each.judgment) for each in found] == differences


@pytest.mark.parametrize(
    ("quotation", "verdict"),
    [
        ("The village will … pay for the crossing", "altered"),
        ("The village will not mend the jetty … the ferryman is to blame", "altered"),
        ("The village will not mend the jetty … pay for the crossing", "abridged"),
        ("which is the ferryman … pay for the crossing", "abridged"),
    ],
)
def test_a_long_omission_that_cuts_a_negative_from_its_clause(quotation, verdict):
    judgment = Wording(
        "The village will not mend the jetty every year, which is the ferryman's task. No storm "
        "has come, and it cannot be said that the ferryman is to blame. In a flood, those who "
        "ride must pay for the crossing."
    )
    assert compare(quotation, judgment).verdict == verdict


@given(st.data())
def test_a_copied_stretch_is_exact_and_a_changed_one_never(data):
    words = JUDGMENT.replace("[1950] ", "").split()
    judgment = Wording(" ".join(words))
    start = data.draw(st.integers(0, len(words) - 6))
    quoted = words[start : data.draw(st.integers(start + 6, len(words)))]
    found = compare(" ".join(quoted), judgment)
    assert found.verdict == "exact"
    assert judgment.text[slice(*found.span)] == " ".join(quoted).rstrip(".,")
    at = data.draw(st.integers(1, len(quoted) - 2))
    quoted[at : at + 1] = data.draw(st.sampled_from([[], ["zebra"], [quoted[at], "zebra"]]))
    assert compare(" ".join(quoted), judgment).verdict in ("altered", "not found")


def test_a_long_judgment_gives_the_same_verdict_and_place_as_a_short_one():
    passage = "A ferry[4] owner must be heard, AIR 1970 SC 10, before his boat is seized."
    quotation = "A ferry owner must be heard, (1970) 1 SCC 5, before his boat is seized"
    padding = "It was late. " * 5000
    short, long = (compare(quotation, Wording(f"{x}{passage} {x}")) for x in ("", padding))
    assert short.verdict == "exact"
    assert long == short.moved(len(padding))
