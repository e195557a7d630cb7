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


OPENING = "The petitioners challenge the validity of the Ferry Tolls Act, 1901. "
OTHER = "Section 9 of the Canal Dues Act, 1920 is like it. "
FILLER = "The ferry plies daily, and we have seen its accounts. " * 12


def warned(text):
    spans = [VoiceSpan(voice="court", start=0, end=len(text))]
    found = rulings(text, scan(text).provisions, lambda: spans)
    return {(x.provision.act, x.provision.number) for x in found if x.group in ("own", "reported")}


@pytest.mark.parametrize(
    "order",
    [
        "We strike down section 4.",
        "Section 4 of the Act is hereby declared unconstitutional.",
        "In the result the petition is allowed and section 4 of the impugned Act is struck down.",
        "Section 4 gives no hearing. We strike down the said section.",
        "The validity of section 4 is before us. "
        + FILLER
        + "The impugned provision is struck down.",
        "Section 4, which taxes oars, offends Article 14 and is therefore void.",
    ],
)
def test_the_act_is_the_one_under_challenge(order):
    assert warned(OPENING + OTHER + FILLER + order) == {("Ferry Tolls Act, 1901", "4")}


def test_a_rule_whose_rules_are_named_elsewhere():
    text = "The Ferry Tolls Rules, 1902 and the Canal Dues Rules, 1921 apply. "
    assert warned(text + "We strike down Rule 3 of the 1921 Rules.") == {
        ("Canal Dues Rules, 1921", "3")
    }


@pytest.mark.parametrize(
    "text",
    [
        "Section 302 of the Indian Penal Code was charged. We strike down section 5.",
        "Section 4 of the Bombay Act was struck down by this Court.",
        OPENING + "We strike down section 3 of the Regulation.",
        f"We cannot therefore strike down {ACT}.",
        f"It is difficult to read down {ACT}.",
        f"The view that {ACT} is liable to be struck down is wholly incorrect.",
        f"They came to this Court on the ground that {ACT} was unconstitutional.",
        f"{ACT} provides that a toll which offends the Constitution is void.",
        f"{ACT} gives no such power, and the notice is ultra vires.",
        f"Alpha, J. held that {ACT} was ultra vires.",
        OPENING + "This Court struck down section 3(1) of the [Canal dues Act].",
        OPENING + "Section 3 was before this Court in that case. It held that section 3 was void.",
        f"The appeal is allowed and the order of the High Court declaring {ACT} void is set aside.",
        f"{ACT} was declared ultra vires the Constitution by Alpha J. of the High Court.",
        FILLER + f"That was the only basis in Alpha to hold that {ACT} is unconstitutional.",
        f"If the Ordinance falls, {ACT} should also be held ultra vires.",
        FILLER + f"It is unjust. 4. {ACT} is ultra vires. 5. These very grounds were urged below.",
        f"That section was upheld in Alpha. It was held by this Court that {ACT} was ultra vires.",
        f"This Court has struck down {ACT}. Nobody had asked for it. We recall the judgment.",
        f"In Alpha v. Beta this Court struck down {ACT}. {FILLER * 2} Alpha is not good law.",
        "Such a term is bad and can be struck down u/art. 14.",
    ],
)
def test_no_warning(text):
    assert warned(text) == set()


@pytest.mark.parametrize(
    ("lead", "kind"),
    [
        ("HELD (Alpha, J. dissenting):", "struck down"),
        ("The points were these.", "discussed"),
        ("HELD: " + FILLER + "Per Alpha, J.:", "discussed"),
        ("HELD: " + FILLER + "ALPHA and BETA JJ.--", "discussed"),
        ("HELD: " + FILLER + "ARGUMENTS For the Petitioner.", "discussed"),
    ],
)
def test_a_headnote_counts_where_it_gives_the_majority(lead, kind):
    assert [each[1] for each in read(f"{lead} {ACT} is ultra vires.", "headnote")] == [kind]


def test_a_ruling_by_an_unnamed_court_is_only_possible():
    text = f"The High Court heard many such cases. {ACT} has been struck down."
    assert [each[1] for each in read(text)] == ["possible"]
