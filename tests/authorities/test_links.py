import random

import pytest
from writing import add_records, collect, ids, judgment, links, prose, write

from nazeer import Collection

ALPHA = "Alphaville Mills v Betagram Traders"
WEB = {
    "alpha": judgment(ALPHA, "5 March 1990", prose(1)),
    "alpha-again": judgment(ALPHA.upper(), "5 March 1990", "Headnote. " + prose(9, 60), prose(1)),
    "named": judgment(
        "Gammapur Bank v Deltanagar Stores",
        "1 June 1995",
        f"{prose(2)} See Alphaville Mills v. Betagram Traders, (1990) 2 SCC 145 : AIR 1990 SC 77.",
    ),
    "bare": judgment(
        "Epsilon Dairy v Zetabad Board", "1 June 1999", f"{prose(3)} See AIR 1990 SC 77."
    ),
    "later": judgment(
        "Etaganj Press v Thetapet Union",
        "1 June 2005",
        f"{prose(4)} We follow Gammapur Bank v. Deltanagar Stores, (1995) 3 SCC 10.",
    ),
}


def standing(collection):
    results = collection.search(prose(1, 30) + prose(2, 30) + prose(3, 30) + prose(4, 30))
    cases = [(c.id, c.score, c.copies, c.cited_by_similar) for c in results.cases]
    return cases, links(collection)


def test_a_bare_citation_follows_the_courts_that_name_the_case(tmp_path):
    texts = {id: text for id, text in WEB.items() if id != "alpha-again"}
    collection = collect(tmp_path, **texts)
    assert links(collection) == {("named", "alpha"), ("bare", "alpha"), ("later", "named")}
    collection.remove("named")
    assert links(collection) == set()


@pytest.mark.parametrize("seed", range(6))
def test_any_history_ends_as_a_fresh_build_would(tmp_path, seed):
    rng, held = random.Random(seed), {}
    collection = Collection(tmp_path / "grown")
    for step in range(14):
        id = rng.choice(sorted(WEB))
        if id in held and len(held) > 1 and rng.random() < 0.5:
            collection.remove(id)
            del held[id]
        else:
            held[id] = WEB[id] + "Dismissed." * rng.randrange(2)
            collection.add(write(tmp_path / "files", **{id: held[id]}) / f"{id}.txt")
        assert standing(collection) == standing(collect(tmp_path / str(step), **held))


def test_no_self_citation_and_no_double_counting(tmp_path):
    cites = "Alphaville Mills v. Betagram Traders, (1990) 2 SCC 145. See also AIR 1990 SC 77."
    twice = judgment(
        "Gammapur Bank v Deltanagar Stores", "1 June 1995", f"{prose(2)} Rent. {cites}"
    )
    collection = collect(
        tmp_path,
        "id,citations\na,(1990) 2 SCC 145; AIR 1990 SC 77\n",
        a=judgment(ALPHA, "5 March 1990", f"{prose(1)} Rent. Reported as (1990) 2 SCC 145."),
        b=twice.strip(),
    )
    add_records(collection, tmp_path, b2=twice)
    cases = {case.id: case for case in collection.search("rent").cases}
    assert {id: (c.cited_by_similar, c.copies) for id, c in cases.items()} == {
        "a": (("b",), ()),
        "b": ((), ("b2",)),
    }
    assert collection.status().links == 1
    assert sorted(id for id, _ in collection.run("rent", "cases")) == ["a", "b", "b2"]


def test_a_common_name_attracts_no_link(tmp_path):
    collection = collect(
        tmp_path,
        held=judgment("State v Kumar", "1 May 2010", prose(1)),
        old=judgment("Tenant v Landlord", "1 May 1995", "See State v. Kumar, AIR 1970 SC 10."),
    )
    assert links(collection) == set()


def test_a_case_that_is_overruled_gets_a_warning_and_no_vote(tmp_path):
    words = "Alphaville Mills v. Betagram Traders, (1990) 2 SCC 145 is overruled."
    collection = collect(
        tmp_path, alpha=WEB["alpha"], b=judgment("Tenant v Landlord", "1 May 2000", prose(2), words)
    )
    assert links(collection) == set()
    (warning,) = collection.search(prose(1, 20)).cases[0].warnings
    assert (warning.kind, warning.by) == ("overruled", "b")
    assert warning.quote.endswith(words)


@pytest.mark.parametrize(
    ("cited", "warns"),
    [
        ("Alphaville Mills v. Betagram Traders", True),
        ("Alphaville Mills v. Betagram Traders, (1990) 36 ITR 246", True),
        ("Alphaville Mills v. Betagram Traders, (1990) 2 SCC 145", True),
        ("The decision in AIR 1990 SC 77", True),
        ("Alphaville Mills v. Betagram Traders, 32 ITR 377", False),
        ("Alphaville Mills v. Betagram Traders, 1990 Cri LJ 15", False),
        ("The decision of the Delhi High Court in Alphaville Mills v. Betagram Traders", False),
        ("Omegapur Dairy v. State of Bihar, AIR 1990 SC 77", False),
    ],
)
def test_a_warning_needs_a_surer_link_than_a_vote(tmp_path, cited, warns):
    collection = collect(
        tmp_path,
        "id,citations\nalpha,(1990) 36 ITR 246\n",
        alpha=WEB["alpha"],
        named=WEB["named"],
        again=WEB["named"].replace(prose(2), prose(6)).replace("Gammapur", "Iotapur"),
        b=judgment("Tenant v Landlord", "1 May 2000", prose(5), f"{cited} is overruled."),
    )
    assert [each.treatment for each in collection.show("b").cited] == ["overruled"]
    assert bool(collection.show("alpha").warnings) == warns
    assert ("b", "alpha") not in links(collection)


@pytest.mark.parametrize(
    ("title", "date"),
    [("Tenant 2 v Landlord 2", "1 May 2000"), ("Etaganj Press v Thetapet Union", "1 May 2000")],
)
def test_one_form_of_order_for_other_parties_is_no_copy(tmp_path, title, date):
    collection = collect(
        tmp_path,
        a=judgment("Tenant 1 v Landlord 1", "1 May 2000", prose(1)),
        b=judgment(title, date, prose(1)),
    )
    assert sorted(ids(collection.search(prose(1, 20)))) == ["a", "b"]


def test_two_short_orders_of_one_day_are_no_copies(tmp_path):
    orders = {f"o{n}": judgment(ALPHA, "1 May 2000", prose(0, 12), prose(n, 12)) for n in (1, 2)}
    assert collect(tmp_path, **orders).status().copies == 0


def test_a_shared_citation_alone_makes_no_copy(tmp_path):
    metadata = "id,citations\na,AIR 1990 SC 77\nb,AIR 1990 SC 77\n"
    assert collect(tmp_path, metadata, a=prose(1), b=prose(2)).status().copies == 0


@pytest.mark.parametrize(
    ("words", "cited"),
    [
        ("Alpha v Beta (1990) applies.", {"late"}),
        ("Alpha v. Beta, decided on 5 March 1975, applies.", {"early"}),
        ("Alpha v. Beta (SC, 1991) applies.", {"late"}),
        ("See Alpha v. Beta (1975) and Alpha v. Beta [1990].", {"early", "late"}),
        ("See alpha v beta (1975).", {"early"}),
        ("Ram Kumar v. State (1980) applies.", {"common"}),
        ("Ram Kumar v. State (1981) applies.", set()),
        ("Gamma v. Delta (1960) applies.", set()),
        ("Sharma v. Verma, (1985) 1 SCC 7, applies.", {"private"}),
        ("Sharma v. Verma, (1986) 1 SCC 7, applies.", set()),
        ("Alpha v. Beta applies.", set()),
    ],
)
def test_a_name_and_a_year_are_a_citation(tmp_path, words, cited):
    collection = collect(
        tmp_path,
        early=judgment("Alpha v Beta", "5 March 1975", prose(1)),
        late=judgment("Alpha v Beta", "5 March 1990", prose(2)),
        common=judgment("Ram Kumar v State", "5 March 1980", prose(3)),
        private=judgment("Sharma v Verma", "5 March 1985", prose(5)),
        other=judgment("Gamma v Delta", "5 March 1999", prose(4)),
        citing=judgment("Tenant v Landlord", "5 March 2010", words),
    )
    assert links(collection) == {("citing", id) for id in cited}
