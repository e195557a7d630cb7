import pytest

from nazeer.cite.provisions.validity import rulings
from nazeer.cite.scan import scan
from nazeer.records import VoiceSpan

ACT = "Section 4 of the Ferry Tolls Act, 1901"


def read(text, voice="court"):
    spans = [VoiceSpan(voice=voice, start=0, end=len(text))]
    found = rulings(text, scan(text).provisions, lambda: spans)
    return [(x.provision.number, x.kind, x.partly, x.reported) for x in found]


@pytest.mark.parametrize(
    ("text", "kind", "partly", "reported"),
    [
        (f"We allow the petition and strike down {ACT}.", "struck down", False, False),
        (
            f"We declare the proviso to {ACT} to be void, being ultra vires.",
            "struck down",
            True,
            False,
        ),
        (f"{ACT} offends Article 14 and is accordingly struck down.", "struck down", False, False),
        (f"It is necessary to read down {ACT}.", "read down", False, False),
        (f"The High Court was right in striking down {ACT}.", "struck down", False, False),
        (f"In Alpha v. Beta this Court struck down {ACT}.", "struck down", False, True),
        (
            f"This Court held {ACT}, in so far as it taxes oars, ultra vires.",
            "struck down",
            True,
            True,
        ),
        (f"{ACT} was read down by the Supreme Court.", "read down", False, True),
    ],
)
def test_a_ruling(text, kind, partly, reported):
    assert read(text) == [("4", kind, partly, reported)]


@pytest.mark.parametrize(
    "text",
    [
        f"The High Court struck down {ACT}.",
        f"The High Court erred in striking down {ACT}.",
        f"It is urged that {ACT} must be struck down.",
        f"We hold that {ACT} is not unconstitutional.",
        f"We decline to hold that {ACT} is unconstitutional.",
        f"{ACT} must be struck down if that is so.",
        f"They ask for an order declaring that {ACT} is unconstitutional.",
        f"If so, {ACT} must be struck down.",
        f"Three grounds were taken. {ACT} is ultra vires. The toll is too high.",
        f"This Court struck down {ACT}. That decision was overruled.",
    ],
)
def test_what_is_only_discussion(text):
    assert read(text) == [("4", "discussed", False, False)]


@pytest.mark.parametrize("voice", ["dissent", "counsel", "lower court"])
def test_only_the_court_rules(voice):
    assert [each[1] for each in read(f"We strike down {ACT}.", voice)] == ["discussed"]


@pytest.mark.parametrize(
    "text",
    [f"We strike down the notice under {ACT}.", f"We hold that the levy is ultra vires {ACT}."],
)
def test_the_provision_by_which_something_else_falls(text):
    assert read(text) == []


def test_an_act_that_is_only_guessed_gets_no_warning():
    text = "Section 9 of the Ferry Tolls Act, 1901 applies. This Court struck down s. 4 of the Act."
    assert [each[1] for each in read(text)] == ["discussed"]
