import json

import pytest
from command_line import nazeer
from writing import collect, judgment, prose

from nazeer.authorities.lookup import named_case
from nazeer.errors import NotFoundError, UsageError

CITED = {
    "ilavarasi": "Secretary, State of Goa v. Ilavarasidevi and Others, (2006) 4 SCC 11",
    "quillon": "D.K. Quillon v. State of Bihar, (1997) 1 SCC 416 : AIR 1997 SC 610",
    "other quillon": "R.P. Quillon v. Union of India, (1984) 2 SCC 90",
    "ferries": "Bharat Ferry Nigam Ltd. v. Omberlay Mills, 2024 INSC 554",
    "old": "Pendragon Varnhagen v. State of Madras, [1950] S.C.R. 594",
    "habeas": "Additional District Magistrate, Jabalpur v. Shivakant Shukla, (1976) 2 SCC 521",
}
KEYS = {
    "ilavarasi": "2006-4-scc-11",
    "quillon": "1997-1-scc-416",
    "other quillon": "1984-2-scc-90",
    "ferries": "2024-insc-554",
    "old": "1950-scr-594",
    "habeas": "1976-2-scc-521",
}


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    def citing(n, *cases):
        words = " ".join(f"See {CITED[each]}." for each in cases)
        return judgment(f"Tenant {n} v Landlord {n}", "1 May 2025", prose(n), words)

    return collect(
        tmp_path_factory.mktemp("lookup"),
        a=citing(1, *CITED),
        **{f"b{n}": citing(n, "quillon") for n in range(2, 12)},
        stored=judgment("Zorabel Dairy v Thistlewood Bank", "1 May 2001", prose(20)),
    )


@pytest.mark.parametrize(
    ("typed", "case"),
    [
        ("Ilavarasidevi", "ilavarasi"),
        ("ilavarasi devi", "ilavarasi"),
        ("Elavarasidevi's case", "ilavarasi"),
        ("ilava", "ilavarasi"),
        ("2006 4 scc 11", "ilavarasi"),
        ("(2006)4SCC11, para 3", "ilavarasi"),
        ("Quillon", "quillon"),
        ("DK Quilon", "quillon"),
        ("quillon vs bih", "quillon"),
        ("air1997sc610", "quillon"),
        ("air-1997-sc-610", "quillon"),
        ("RP Quillon", "other quillon"),
        ("Quillon 1984", "other quillon"),
        ("Quillon v UOI", "other quillon"),
        ("BFNL v Omberlay", "ferries"),
        ("2024INSC554", "ferries"),
        ("[1950] 1 S.C.R. 594", "old"),
        ("Habeas Corpus case", "habeas"),
    ],
)
def test_a_case_comes_first_however_it_is_typed(collection, typed, case):
    assert collection.lookup(typed).authorities[0].key == KEYS[case]


@pytest.mark.parametrize(
    "typed", ["", "v", "(((", "\0", "किराया", "Wexbridge", "Wexbridge v State of Bihar",
              "AIR 1997 SC 611", "Mandal case", "no-such-key-0000000000000"],
)  # fmt: skip
def test_nothing_is_offered_if_nothing_fits(collection, typed):
    assert collection.lookup(typed).authorities == ()


def test_statements_can_be_left_unread(collection, monkeypatch):
    monkeypatch.setattr("nazeer.authorities.statements.with_statements", None)
    assert collection.lookup("Quillon", statements=False).authorities[0].key == KEYS["quillon"]


def test_long_input_is_refused(collection):
    with pytest.raises(UsageError, match="at most 300"):
        collection.lookup("Quillon " * 100)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("DK Quillon", "quillon"),
        ("Ilavarasidevi", "ilavarasi"),
        ("AIR 1997 SC 610", "quillon"),
        ("the habeas corpus case", "habeas"),
        ("AIR 1997 SC 611", []),
        ("Wexbridge v. State of Bihar", []),
        ("habeas corpus", None),
        ("lease vs licence", None),
        ("State of Bihar", None),
        ("is Quillon v State of Bihar still followed on arrests made at night", None),
    ],
)
def test_a_query_that_is_only_a_case_is_told_from_one_that_is_not(collection, query, expected):
    with collection.reading() as store:
        numbers = named_case(store, query)
        found = numbers and store.authorities(numbers)[numbers[0]].key
    assert found == (KEYS[expected] if expected else expected)


def test_show_takes_what_fits_one_case(collection):
    assert collection.show("Zorabel Dairy").id == "stored"
    assert collection.show(collection.show("stored").key).id == "stored"
    assert collection.show("AIR 1997 SC 610").cited_by_count == 11
    assert collection.show("a").cited[0].authority.key == KEYS["ilavarasi"]
    with pytest.raises(NotFoundError, match="Several cases fit"):
        collection.show("Tenant v Landlord")
    with pytest.raises(NotFoundError, match="no document quillon2"):
        collection.show("quillon2")


def test_the_commands_say_that_there_is_no_text(collection):
    def run(*arguments):
        return " ".join(nazeer(*arguments, "--collection", collection.location).out.split())

    assert "Its text is not in the collection" in run("lookup", "DK", "Quillon")
    assert "By year: 2025: 11" in run("show", KEYS["quillon"])
    assert "It may still exist" in run("lookup", "Wexbridge")
    (found,) = json.loads(run("lookup", "Quillon", "--top", 1, "--json"))["authorities"]
    assert (found["id"], found["name"]) == (None, "D.K. Quillon v. State of Bihar")


def test_a_name_as_it_is_spelt_comes_before_a_better_known_one_that_sounds_like_it(holding):
    alike = "See Varnhagen Quilon v. State of Goa, (1977) 2 SCC 226."
    citing = {
        f"t{n}": (f"Tenant {n} v Landlord {n}", "1 May 2025", prose(n), alike) for n in range(3)
    }
    collection = holding(
        exact=("Quillon Varnhagen v State of Bihar", "1 May 2018", "Dues."), **citing
    )
    assert collection.lookup("Quillon Varnhagen").authorities[0].id == "exact"
