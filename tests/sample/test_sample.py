import re

import pytest

from nazeer import sample
from nazeer.cite.scan import scan
from nazeer.collection import Collection


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("sample"))
    sample.add_to(collection)
    return collection


def test_nothing_could_be_taken_for_law(collection):
    for judgment in collection.documents("cases"):
        header = judgment.header
        assert all("invented" in name.lower() for name in (judgment.id, header.title, header.court))
        assert header.date and not header.judges
        cited = [each for found in scan(judgment.text).citations for each in found.citations]
        assert all(
            re.fullmatch(r"\(\d{4}\) 0 SCC \d+", each) for each in (*header.citations, *cited)
        )
    for statute in collection.documents("statutes"):
        assert "invented summary" in statute.heading and statute.act and statute.number


def test_every_case_cited_is_held(collection):
    status = collection.status()
    assert (status.cases, status.statutes, status.copies) == (18, 6, 0)
    for judgment in collection.documents("cases"):
        assert all(case.id for case in collection.cite(judgment.text[judgment.body :]).cases)


def test_the_situation_finds_the_leading_case_and_warns_of_the_overruled_one(collection):
    results = collection.search(sample.SITUATION)
    assert (results.cases[0].id, results.statutes[0].id) == ("invented-tenant", "invented-sra-6")
    warned = [(case.id, each.kind, each.by) for case in results.cases for each in case.warnings]
    assert warned == [("invented-lodger", "overruled", "invented-tenant")]
