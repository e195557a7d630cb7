"""One ranking of all cases, with or without their text."""

import datetime
import pickle
import random

import pytest
from writing import collect, judgment, prose

from nazeer import Collection, NazeerError
from nazeer.evaluate.mine_authorities import mine_authorities
from nazeer.rank.weights import shipped
from nazeer.records import no_progress
from nazeer.results import to_json
from nazeer.store.authorities import number_of
from nazeer.training.authorities import authority_examples, fit_authorities

FERRY = "Ferryman Guild v. Tollgate Council, (1980) 2 SCC 145"
LAMP = "Lampwright Mills v. Harbour Warden, (1984) 3 SCC 77"
TOLL = "a boatman may not raise his toll without notice to those who cross the river"
LIGHT = "every barge must carry a green lantern from sunset until it is moored"
APPLIES = "Section 4 of the Ferry Tolls Act, 1950 governs."
TEXTS = {
    "a": judgment(
        "Boatman v Riverside Panchayat",
        "1 May 1995",
        f"In {FERRY}, this Court held that {TOLL}.",
        APPLIES,
        prose(1),
        f"In {LAMP}, this Court held that {LIGHT}.",
    ),
    "b": judgment(
        "Oarsman v Estuary Board",
        "1 May 2005",
        f"In {FERRY}, it was held that the toll of a boatman must be fixed with regard to the "
        "width of the river and the season.",
        APPLIES,
        prose(2),
    ),
    "other": judgment("Tenant v Landlord", "1 May 1996", prose(3)),
}


@pytest.fixture(scope="module")
def river(tmp_path_factory):
    return collect(tmp_path_factory.mktemp("river"), **TEXTS)


def names(results):
    return [each.name.split()[0] for each in results.authorities]


def absent(results):
    return [each.name.split()[0] for each in results.authorities if each.id is None]


def test_a_case_without_text_is_ranked_with_what_it_stands_for(river):
    results = river.search("the boatman raised his toll without notice")
    ferry = next(each for each in results.authorities if each.name.startswith("Ferryman"))
    assert (ferry.id, ferry.cited_by_count, ferry.passages) == (None, 2, ())
    assert ferry.cited_by_similar == ("a", "b")
    assert [(each.by, each.paragraph) for each in ferry.statements] == [("a", "1"), ("b", "1")]
    assert {case.id for case in results.cases} == {"a", "b"}
    scores = [each.score for each in results.authorities]
    assert scores == sorted(scores, reverse=True)
    assert pickle.loads(pickle.dumps(results)) == results


def test_the_words_around_a_citation_tell_one_judgments_authorities_apart(river):
    assert absent(river.search("green lantern on a barge after sunset"))[0] == "Lampwright"
    assert absent(river.search("boatman raised his toll", before=2000))[0] == "Ferryman"


def test_the_statement_nearest_to_the_query_comes_first(river):
    results = river.search("toll fixed by the width of the river and the season")
    ferry = next(each for each in results.authorities if each.name.startswith("Ferryman"))
    first = ferry.statements[0]
    assert first.by == "b"
    assert "width" in [first.text[start:end] for start, end in first.marks]


def test_nothing_later_than_the_limit_votes_counts_or_is_quoted(river):
    results = river.search("toll of a boatman, the width of the river", before=2000)
    ferry = next(each for each in results.authorities if each.name.startswith("Ferryman"))
    assert (ferry.cited_by_count, ferry.cited_by_similar) == (1, ("a",))
    assert [each.by for each in ferry.statements] == ["a"]
    assert "Oarsman" not in names(results)
    assert not river.search("toll of a boatman", before=1990).authorities


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"after": 1982}, {"Lampwright"}),
        ({"after": 1984}, {"Lampwright"}),
        ({"after": "2 June 1984"}, set()),
        ({"court": "Supreme Court"}, {"Ferryman", "Lampwright"}),
        ({"court": "Delhi"}, set()),
        ({"provision": "Section 4 of the Ferry Tolls Act, 1950"}, set()),
    ],
)
def test_a_case_without_text_passes_only_the_filters_that_it_is_known_to(river, filters, expected):
    results = river.search("the toll of a boatman and the lantern of a barge", **filters)
    assert set(absent(results)) == expected
    assert any("left out" in note for note in results.notes) == ("provision" in filters)


def test_a_case_that_only_counsel_cites_counts_for_less(tmp_path):
    for courts, counsels in ((FERRY, LAMP), (LAMP, FERRY)):
        texts = {
            "a": judgment(
                "Boatman v Riverside Panchayat",
                "1 May 1995",
                "The boatman raised his toll.",
                prose(1),
                f"Learned counsel for the appellant relied on {counsels} and submitted that the "
                "order was bad.",
                f"We are of the view that the point is settled by {courts}.",
            )
        }
        results = collect(tmp_path / courts[:4], **texts).search("the boatman raised his toll")
        assert absent(results) == [courts.split()[0], counsels.split()[0]]


def test_an_overruled_case_stands_below_its_overruler(tmp_path):
    texts = dict(TEXTS)
    texts["end"] = judgment(
        "Pontoon Works v Delta Commissioner",
        "1 May 2010",
        prose(4),
        f"The decision in {FERRY} is hereby overruled.",
    )
    collection = collect(tmp_path, **texts)
    results = collection.search(TOLL)
    order = names(results)
    assert order.index("Pontoon") == order.index("Ferryman") - 1
    assert results.authorities[order.index("Ferryman")].warnings[0].kind == "overruled"
    assert "Pontoon" not in names(collection.search(TOLL, before=2008))
    assert names(collection.search("Ferryman Guild v Tollgate Council"))[:2] == [
        "Ferryman",
        "Pontoon",
    ]


@pytest.mark.parametrize("text", ["Lampwright Mills v. Harbour Warden", "(1984) 3 SCC 77"])
def test_a_name_or_citation_goes_straight_to_its_case(river, text):
    results = river.search(text)
    first = results.authorities[0]
    assert (results.direct, first.named, first.id) == ("case", True, None)
    assert [each.text for each in first.statements] == [f"In {LAMP}, this Court held that {LIGHT}."]


def test_a_stored_case_that_is_named_leads_both_lists(river):
    results = river.search("Oarsman v Estuary Board")
    assert (results.cases[0].id, results.authorities[0].id) == ("b", "b")
    filtered = river.search("Oarsman v Estuary Board", before=2000)
    assert "Oarsman" not in names(filtered)
    assert "does not pass the filters" in filtered.notes[0]


@pytest.mark.parametrize("text", ["Zebulon Quarry v. Riverside Mint", "AIR 1999 SC 9", "999Z IPC"])
def test_an_unknown_name_citation_or_provision_is_said_to_be(river, text):
    results = river.search(text)
    assert (results.direct, results.authorities) == ("unknown", ())
    assert results.notes


def test_a_provision_goes_to_its_leading_authorities(river):
    results = river.search("section 4 Ferry Tolls Act, 1950")
    assert (results.direct, results.statutes[0].number) == ("provision", "4")
    shown = river.provision("Section 4 of the Ferry Tolls Act, 1950")
    assert [each.key for each in shown.authorities] == [each.key for each in results.authorities]
    assert "Ferryman" in names(shown)
    assert "Tenant" not in names(shown)


def test_a_case_that_is_cited_mostly_on_other_points_does_not_lead_a_provision(tmp_path):
    texts = {
        f"t{n}": judgment(
            f"Toll{n} v State", "1 May 1995", APPLIES, f"See {LAMP}.", f"See {FERRY}.", prose(n)
        )
        for n in range(2)
    }
    texts |= {
        f"l{n}": judgment(f"Light{n} v State", "1 May 1995", f"See {LAMP}.", prose(n))
        for n in range(2, 8)
    }
    shown = collect(tmp_path, **texts).provision("Section 4 of the Ferry Tolls Act, 1950")
    assert absent(shown) == ["Ferryman", "Lampwright"]


@pytest.mark.parametrize(
    "text", ["the boatman was charged under 302 IPC", "toll raised after 30 days", "toll v fare"]
)
def test_other_short_searches_are_not_direct(river, text):
    assert river.search(text).direct is None


def test_a_case_cited_in_the_facts_is_first_and_is_not_missed_by_the_draft(river):
    text = f"The boatman raised his toll without notice to those who cross the river. See {LAMP}."
    assert [each.named for each in river.search(text).authorities][:2] == [True, False]
    missed = [each.name.split()[0] for each in river.check(text).missed_authorities]
    assert "Ferryman" in missed
    assert "Lampwright" not in missed


def test_other_rankers_give_the_authorities_of_their_documents(river):
    results = river.search("boatman toll", ranker="bm25")
    assert [each.id for each in results.authorities] == [case.id for case in results.cases]


def test_fewer_results_are_the_first_of_more(river):
    order = names(river.search(TOLL))
    assert [names(river.search(TOLL, top)) for top in (1, 2, 3)] == [order[:n] for n in (1, 2, 3)]


def test_the_order_of_adding_changes_nothing(river, tmp_path):
    ids, collection = sorted(TEXTS), Collection(tmp_path / "collection")
    random.Random(1).shuffle(ids)
    for id in ids:
        (tmp_path / f"{id}.txt").write_text(TEXTS[id], encoding="utf-8")
        collection.add(tmp_path / f"{id}.txt")
    assert to_json(collection.search(TOLL).authorities) == to_json(river.search(TOLL).authorities)


def test_statements_are_of_the_collection_as_it_is_when_they_are_read(tmp_path):
    collection = collect(tmp_path, **TEXTS)
    results = collection.search(TOLL)
    collection.remove("a")
    said = {(s.by, s.date) for each in results.authorities for s in each.statements}
    assert said == {("b", datetime.date(2005, 5, 1))}


def test_mined_queries_hide_the_case_and_have_it_as_their_answer(tmp_path):
    stated = f"In {FERRY}, this Court held that {TOLL}, and that {LIGHT}, whatever the season."
    stated += " The rule admits of no exception for a market day or for a flood."
    texts = {"a": judgment("Boatman v Panchayat", "1 May 1995", prose(1), f"See {LAMP}.", stated)}
    collection = collect(tmp_path, **texts)
    queries = {each.form: each for each in mine_authorities(collection, datetime.date(1995, 1, 1))}
    ferry, lamp = (number_of(collection.lookup(c).authorities[0].key) for c in (FERRY, LAMP))
    assert (queries["facts"].answers, queries["rule"].answers) == ({ferry, lamp}, {ferry})
    assert TOLL in queries["rule"].text
    assert not any("Ferryman" in each.text or "SCC" in each.text for each in queries.values())
    assert mine_authorities(collection, datetime.date(1996, 1, 1)) == []
    with pytest.raises(NazeerError, match="too small"):
        fit_authorities(authority_examples(collection, [*queries.values()], shipped(), no_progress))


def test_a_high_court_case_that_one_judgment_lists_does_not_lead_a_provision(tmp_path):
    listed = "Bargeman v. Wharfinger, AIR 1970 All 12"
    discussed = f"We follow {listed}. Bargeman (supra) is on section 4 of the Ferry Tolls Act."
    text = judgment("Toll v State", "1 May 1995", APPLIES, discussed, f"See {FERRY}.", prose(0))
    shown = collect(tmp_path, toll=text).provision("Section 4 of the Ferry Tolls Act, 1950")
    assert names(shown) == ["Toll", "Ferryman", "Bargeman"]
