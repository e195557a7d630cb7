import datetime

import pytest

from nazeer import sample
from nazeer.collection import Collection
from nazeer.evaluate.mine import DEV_SHARE, mine, score_mined, split_of
from nazeer.law.acts import provision_key


def text_of(name):
    return (sample.FOLDER / "judgments" / f"invented-{name}.txt").read_text()


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    """The sample, with a second copy of two judgments."""
    folder = tmp_path_factory.mktemp("mined")
    collection = Collection(folder / "collection")
    sample.add_to(collection)
    for name in ("tenant", "shopkeeper"):
        (folder / f"copy-{name}.txt").write_text(f"{text_of(name)}\n")
        collection.add(folder / f"copy-{name}.txt")
    return collection


def by_name(queries):
    return {query.id.partition("-")[2]: query for query in queries}


def test_the_answers_are_what_the_source_cites(collection):
    queries = mine(collection)
    assert len(by_name(queries)) == len(queries), "copies give one query"
    query = by_name(queries)["shopkeeper"]
    assert query.date == datetime.date(2011, 2, 21)
    assert query.cases == ("copy-tenant", "invented-tenant")
    assert provision_key("Code of Civil Procedure, 1908", "Order 39 Rule 1") in query.provisions
    assert query.statutes == ("invented-sra-6",)
    assert query.text.startswith("The appellant runs a grocery")
    assert not any(word in query.text for word in ("SCC", "Specific Relief", "Order 39"))


def test_the_date_hides_the_source_and_its_copies(collection):
    query = by_name(mine(collection))["shopkeeper"]
    ranked = dict(collection.run(query.text, "cases", before=query.date))
    assert "invented-tenant" in ranked
    assert ranked.keys().isdisjoint(
        {"invented-shopkeeper", "copy-shopkeeper", "invented-pensioner"}
    )


def test_a_draft_is_the_whole_judgment_without_its_cases(collection):
    query = by_name(mine(collection, "draft"))["pensioner"]
    assert "Section 106" in query.text and "under a decree" in query.text
    assert "Shopkeeper" not in query.text and "SCC" not in query.text
    assert (len(query.cases), query.provisions) == (4, ())


def test_the_source_of_an_excluded_text_is_left_out(collection):
    edited = text_of("tenant").splitlines()[5].replace("appellant", "P1")
    left = by_name(mine(collection, exclude=[edited, "an unrelated text"]))
    assert by_name(mine(collection)).keys() - left.keys() == {"tenant"}


def test_scores_cover_the_queries_that_have_answers(collection):
    queries = mine(collection)
    scores = score_mined(collection, queries, "cases")
    assert scores.per_query.keys() == {query.id for query in queries if query.cases}
    assert scores.means["MAP"] > 0.5


def test_the_split_is_fixed():
    days = [datetime.date(1990, 1, 1) + datetime.timedelta(n) for n in range(3000)]
    splits = [split_of(day) for day in days]
    assert splits.count("dev") / len(days) == pytest.approx(DEV_SHARE, abs=0.03)
    assert [n for n in range(12) if splits[n] == "dev"] == [4, 5, 7, 8]
