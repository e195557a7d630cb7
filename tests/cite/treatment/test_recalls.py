import pytest

from nazeer.cite.scan import scan
from nazeer.records import Header

REVIEW = Header("Alpha Ferries v Beta Tollkeeper", case_number="Review Petition No. 7 of 1991")
CITES = "1. Review is sought of Alpha Ferries v. Beta Tollkeeper, (1990) 2 SCC 145.\n"
DATED = "the judgment dated 3 March 1990"


def recalled(text, header=REVIEW):
    found = scan(text, header).references
    return [x for x in found if x.treatment and x.treatment.kind == "recalled"]


@pytest.mark.parametrize(
    ("words", "count"),
    [
        (f"We accordingly allow the petition and recall {DATED}.", 1),
        ("Our judgment dated 3.3.1990 is hereby recalled.", 1),
        (f"The review petition is allowed and {DATED} is set aside.", 1),
        (f"The review petition is allowed and {DATED} in the High Court is set aside.", 0),
        (f"The appeal is allowed and {DATED} is set aside.", 0),
        (f"We decline to recall {DATED}.", 0),
        (f"Counsel prays that we recall {DATED}.", 0),
        (f"If {DATED} is recalled, tolls will stop.", 0),
        (f"We recall {DATED} of the High Court.", 0),
    ],
)
def test_a_review_recalls_the_earlier_round(words, count):
    assert [x.citations for x in recalled(f"{CITES}2. {words}")] == [("(1990) 2 SCC 145",)] * count


def test_the_recalled_judgment_need_not_be_cited():
    [case] = recalled(f"1. We recall {DATED}.")
    assert (case.name, case.year) == ("Alpha Ferries v. Beta Tollkeeper", 1990)
    assert not recalled(f"1. We recall {DATED}.", Header(REVIEW.title))


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("Later the judgment in Alpha Ferries (supra) was recalled.", 1),
        ("The Bench allowed the petitions, recalling the judgment in Alpha Ferries (supra).", 1),
        ("We may begin by recalling the judgment in Alpha Ferries (supra).", 0),
        ("The observations in Alpha Ferries (supra) were recalled.", 0),
        ("The judgment in Alpha Ferries (supra) may be recalled.", 0),
        ("The judgment in Alpha Ferries (supra) was not recalled.", 0),
    ],
)
def test_a_report_of_a_recall(words, count):
    assert len(recalled(f"{CITES}2. {words}", Header())) == count
