import pytest

from nazeer.read.paragraphs import paragraphs
from nazeer.voices.opinions import opinions

FACTS = "The ferry was seized for unpaid tolls, and the owner sued for its return. " * 45
ALLOWS = f"This appeal concerns a ferry. {FACTS}We allow the appeal with costs."
DISMISSES = f"The facts are short. {FACTS}I would dismiss the appeal with costs."
REGRETS = f"I regret that I am unable to agree with my learned brother. {FACTS}"
AGREES = "I agree with the order proposed by my learned brother, and wish to add a few words."
REPORT = """ACT:
Ferries-Tolls.
HEADNOTE:
HELD: A ferry cannot be seized for a toll.
JUDGMENT:
CIVIL APPELLATE JURISDICTION: Civil Appeal No. 7 of 1960. A. Pleader, for the appellant.
"""
COVER = """REPORTABLE
IN THE SUPREME COURT OF INDIA
CIVIL APPEAL NO. 7 OF 2020
FERRY OWNER VERSUS COUNCIL J U D G M E N T """


def sides(text):
    return [(each.author, each.kind) for each in opinions(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ALLOWS, [(None, "majority")]),
        (f"ALPHA, J.-{ALLOWS} BETA, J.-{REGRETS}", [("Alpha", "majority"), ("Beta", "dissent")]),
        (
            f"ALPHA, J. {ALLOWS}\nBeta, J.\n{AGREES}",
            [("Alpha", "majority"), ("Beta", "concurrence")],
        ),
        (
            f"ALPHA, J.\n{ALLOWS}\nBETA, J. (dissenting)\nThe toll was due.",
            [("Alpha", "majority"), ("Beta", "dissent")],
        ),
        (  # The dissent comes first, and only its order gives it away.
            f"ALPHA J.-{DISMISSES} BETA J.-{ALLOWS} BY COURT: In accordance with the opinion of "
            "the majority, the appeal is allowed.",
            [("Alpha", "dissent"), ("Beta", "majority"), (None, "majority")],
        ),
        (
            f"{REPORT}The Judgment of ALPHA and GAMMA JJ. was delivered by ALPHA J. BETA J. "
            f"delivered a dissenting Opinion. Alpha, J. {ALLOWS} Beta, J. Tolls are old. {FACTS}",
            [("Alpha", "majority"), ("Beta", "dissent")],
        ),
        (f"1. {ALLOWS}\n2. {REGRETS}", [(None, "majority"), (None, "dissent")]),
        (
            f"ALPHA, J.\n{ALLOWS}\n……………J.\n{COVER}BETA, J.\n{REGRETS}",
            [("Alpha", "majority"), ("Beta", "dissent")],
        ),
        (
            f"ALPHA, J.-{ALLOWS} BETA, J.-{REGRETS}It fails. GAMMA, J.-I agree with Beta, J.",
            [("Alpha", "majority"), ("Beta", "dissent"), ("Gamma", "dissent")],
        ),
        (  # The appeal is allowed by dismissing the petition below.
            f"ALPHA J.-{ALLOWS} BETA J.-I agree with my learned brother on one point. {DISMISSES} "
            "BY COURT: In accordance with the opinion of the majority, the appeal is allowed and "
            "the petition is dismissed.",
            [("Alpha", "majority"), ("Beta", "dissent"), (None, "majority")],
        ),
        (  # The reporter's formula stands above a judge who only agrees.
            f"{REPORT}The Judgment of the Court was delivered by ALPHA, J. {AGREES} {FACTS}"
            f"The appeal fails. BETA, J.-{ALLOWS}",
            [("Alpha", "concurrence"), ("Beta", "majority")],
        ),
        (  # The opinion that others join leads, though a later one also says "we".
            f"ALPHA, J.-I agree with my learned brother Beta. BETA, J.-{ALLOWS} We agree on costs. "
            f"GAMMA, J.-The ferry is not a vessel, as we see it. {FACTS}",
            [("Alpha", "concurrence"), ("Beta", "majority"), ("Gamma", None)],
        ),
        (
            f"ALPHA, C.J.-{ALLOWS} BETA, J.-I agree with the learned Chief Justice on tolls. "
            f"{FACTS}But I cannot accept the finding of the learned Chief Justice on ferries.",
            [("Alpha", "majority"), ("Beta", "dissent")],
        ),
        (
            f'ALPHA, J.-{FACTS}They ended it, saying:\nBeta, J.: "I agree. It fails." {ALLOWS}',
            [("Alpha", "majority")],
        ),
        (f"BETA, J.\n{REGRETS}", [("Beta", "dissent")]),
        (f"BETA, J.\n{AGREES}", [("Beta", "concurrence")]),
    ],
    ids=lambda each: each[-40:] if isinstance(each, str) else "",
)
def test_each_opinion_has_its_author_and_side(text, expected):
    assert sides(text) == expected


@pytest.mark.parametrize(
    "mention",
    [
        "\nBeta, J. (as he then was) said that I must pay.",
        "\nThe suit was heard by Beta J. The appeal followed.",
        "\n63. COUNCIL vs. GAJRAJ [D. NO. 28683/2021]\n",
        "\nI am unable to agree with the High Court.",
        "\nThe dissenting opinion was delivered by Beta, J.\nIt does not bind us.",
    ],
)
def test_a_judge_who_is_only_cited_opens_no_opinion(mention):
    assert sides(f"ALPHA, J.\n{FACTS}{mention} {ALLOWS}") == [("Alpha", "majority")]


def test_a_headnote_is_no_opinion():
    text = f"{REPORT}The Judgment of the Court was delivered by ALPHA, J.-{ALLOWS}"
    [only] = opinions(text)
    assert text[only.start : only.end] == f"ALPHA, J.-{ALLOWS}"


def test_each_opinion_numbers_its_own_paragraphs():
    first = "".join(f"{number}. {FACTS}\n" for number in (1, 2, 3))
    text = f"{first}4. We allow the appeal.\nBETA, J. (dissenting)\n{REGRETS}\nThe toll was due."
    found = paragraphs(text)
    assert [each.number for each in found] == ["1", "2", "3", "4", None, None, None]
    assert found[3].text == "4. We allow the appeal."


def test_endless_bylines_give_few_opinions():
    assert len(opinions("ALPHA, J.-I agree. BETA, J.-I agree. " * 500)) == 40
