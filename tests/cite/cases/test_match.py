from datetime import date
from itertools import permutations

import pytest

from nazeer.cite.cases.match import choose, reference_keys, same_parties, title_keys
from nazeer.records import Header, Reference

CITING = Header(date=date(2000, 1, 1))
AIR = "AIR 1970 SC 10"


def held(title, year=1970, *citations):
    day = date(year, 3, 1) if year else None
    return Header(title=title, court="Supreme Court of India", date=day, citations=citations)


def links(name, citations, header):
    reference = Reference(name, citations, ())
    shared = reference_keys(reference) & title_keys(header)
    return bool(shared and choose(reference, CITING, [header]))


@pytest.mark.parametrize(
    ("name", "citations", "header"),
    [
        ("Alpha v. Beta", (AIR,), held("Alpha and Others v Beta")),
        ("Alpha v. Beta", (AIR,), held("ALPHA VS. BETA", 1969)),
        ("Alpha v. State of U.P.", (AIR,), held("Smt. Alpha v The State Of Uttar Pradesh & Anr.")),
        ("Alpha v. State", (AIR,), held("Alpha @ Gamma v State, By Inspector of Police")),
        ("C.I.T. v. Gamma Mills Ltd.", (AIR,), held("Commissioner of Income-tax v Gamma Mills")),
        ("Alfonsa Gama v. Delta", (AIR,), held("Alphonsa Gamma v Delta")),
        ("Alpha Devi v. Union of India", (AIR,), held("Alphadevi v Union of India")),
        ("A.G. Omega v. D.E.B.", (AIR,), held("Alpha Gamma Omega v Delta Epsilon Board")),
        ("Alphonsa", (AIR,), held("State of Kerala v Alphonsa")),
        ("Alphonsa v. Delta", (), held("Alphonsa v Delta")),
        ("Alphonsa v. Delta", (AIR,), held("Alphonsa v Delta", None)),
        ("Alpha v. Beta", (AIR,), held(None, None, AIR)),
        (None, (AIR,), held("Alpha v Beta", 1969, AIR)),
        ("Alpha v. Beta", ("AIR 1970 SC 70",), held("Alpha v Beta", 1970, AIR)),
        ("Alpha v. Beta", ("(1963) 1 SCR 7",), held("Alpha v Beta(And Connected Appeals)", 1961)),
    ],
)
def test_links(name, citations, header):
    assert links(name, citations, header)


@pytest.mark.parametrize(
    ("name", "citations", "header"),
    [
        ("State v. Kumar", (AIR,), held("State v Kumar", 2010)),
        ("State v. Kumar", (AIR,), held("State v Kumar")),
        ("Ram Singh v. State of Punjab", (), held("Ram Singh v State of Punjab")),
        ("Alpha v. Beta", (), held("Alpha v Beta", 2001)),
        ("Alpha v. Beta", (AIR,), held("Alpha v Beta", 1960)),
        ("Alpha v. Beta", ("1970 Indlaw SC 5",), held("Alpha v Beta", 1969)),
        ("Alpha v. Beta", ("AIR 1970 Cal 10",), held("Alpha v Beta")),
        ("Alpha v. Beta", (AIR,), held("Alpha v Beta", 1970, "AIR 1970 SC 999")),
        ("Alpha v. State of Bihar", (AIR,), held("Alpha v State of Kerala")),
        ("Alpha Omega v. State of Bihar", (AIR,), held("Gamma Omega v State of Bihar")),
        ("K.L. Omega v. State of Bihar", (AIR,), held("P.R. Omega v State of Bihar")),
        ("Tenant v. Landlord", (AIR,), held("Alpha v Beta", 1970, AIR)),
    ],
)
def test_refusals(name, citations, header):
    assert not links(name, citations, header)


def test_the_best_are_chosen_in_any_order():
    best = [held("Alpha Gamma v Beta"), held("Alpha Gamma v Beta and Ors.")]
    reference = Reference("Alpha Gamma v. Beta", (AIR,), ())
    for order in permutations([*best, held("Alpha Gamma Delta v Beta"), held("Omega v Beta")]):
        assert {order[index] for index in choose(reference, CITING, order)} == set(best)


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("Alpha & Ors. vs State Of M.P.", "ALPHA VERSUS THE STATE OF MADHYA PRADESH", True),
        ("K. V. Alpha V. Beta Ltd", "K.V. Alpha v Beta Limited", True),
        ("Alpha v Beta", "Beta v Alpha", False),
        ("Alpha v Union of India", "Gamma v Union of India", False),
        ("Alpha v Beta", "Alpha", False),
    ],
)
def test_same_parties(a, b, same):
    assert same_parties(a, b) == same_parties(b, a) == same
