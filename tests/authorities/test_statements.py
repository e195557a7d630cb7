"""What an authority stands for, gathered from those that cite it."""

import pytest
from writing import collect, judgment, prose

CASE = "Ferryman Guild v. Tollgate Council, (1980) 2 SCC 145"
TOLL = "A boatman cannot raise his toll without notice to all of those who cross the river daily."
WIDTH = "the fare must be fixed with regard to the width of the stream and the season of the year"
PLEA = "any ferry may charge whatever it pleases on a market day, and on the eve of a market day"


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    paragraphs = {
        "a": [f'In {CASE}, this Court held as under:\n"12. {TOLL}"'],
        "b": [f'In {CASE}, it was observed thus:\n"12. {TOLL.replace("daily", "each day")}"'],
        "c": [f"In {CASE}, para 7, this Court observed that {WIDTH}."],
        "d": [f"Learned counsel submitted that in {CASE} it was held that {PLEA}."],
        "e": [f"See also {CASE}."],
    }
    texts = {
        id: judgment(f"Party{id} v State", f"1 May {1990 + at}", prose(at, 60), *own)
        for at, (id, own) in enumerate(paragraphs.items())
    }
    return collect(tmp_path_factory.mktemp("statements"), **texts).show("(1980) 2 SCC 145")


def test_near_repeats_are_grouped_and_lead(shown):
    first, second = shown.statements
    assert ({first.by, *first.repeated_by}, first.quoted) == ({"a", "b"}, True)
    assert (second.by, second.paragraph, second.repeated_by) == ("c", "2", ())
    assert second.text == f"In {CASE}, para 7, this Court observed that {WIDTH}."


def test_the_most_pinpointed_paragraph_is_first(shown):
    assert [(each.paragraph, each.count) for each in shown.pinpoints] == [("12", 2), ("7", 1)]


def test_a_concurring_judges_account_is_not_given_as_the_courts(shown, tmp_path):
    text = (
        "Boatman v Collector\nSupreme Court of India\n\n5 June 2010\n"
        "Bench: A. Alpha, B. Beta, C. Gamma\nJUDGMENT\nA. Alpha, J.\n"
        "1. We find that the toll was due.\n2. The appeal is allowed.\nC. Gamma, J. (concurring)\n"
        f"3. I agree with my learned brother.\n4. In {CASE}, this Court observed that {WIDTH}.\n"
    )
    (statement,) = collect(tmp_path, a=text).show("(1980) 2 SCC 145").statements
    assert (statement.voice, statement.author) == ("concurrence", "C. Gamma")
    assert {each.voice for each in shown.statements} == {"court"}
