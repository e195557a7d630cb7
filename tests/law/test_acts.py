import csv
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.law.acts import (
    act_slug,
    acts_named,
    canonical_act,
    label,
    listed_acts_in,
    names_in_year,
    normal_number,
    provision_key,
)

TITLES = sorted({act.title for year in range(1800, 2030) for _, act in names_in_year(year)})


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("I.P.C.", "Indian Penal Code, 1860"),
        ("penal code", "Indian Penal Code, 1860"),
        ("Penal Code, 1860 (Act 45 of 1860)", "Indian Penal Code, 1860"),
        ("Indian Penal Code, 1960", "Indian Penal Code, 1860"),
        ("Cr.P.C", "Code of Criminal Procedure, 1973"),
        ("Criminal Procedure Code 1898", "Code of Criminal Procedure, 1898"),
        ("BNS", "Bharatiya Nyaya Sanhita, 2023"),
        ("B.N.S.S.", "Bharatiya Nagarik Suraksha Sanhita, 2023"),
        ("Constitution of India, 1950", "Constitution of India"),
        ("Arms Act (54 of 1959)", "Arms Act, 1959"),
        ("Workmen’s Compensation Act", "Employees' Compensation Act, 1923"),
        ("States Reorganization Act", "States Reorganisation Act, 1956"),
        ("the ferry tolls act 1950", "Ferry Tolls Act, 1950"),
        ("Companies Act, 1882", "Companies Act, 1882"),
    ],
)
def test_names(name, title):
    assert canonical_act(name) == title


@pytest.mark.parametrize(
    ("name", "day", "year"),
    [
        ("CrPC", date(1961, 5, 1), "1898"),
        ("CrPC", date(1974, 3, 31), "1898"),
        ("CrPC", date(1974, 4, 1), "1973"),
        ("Motor Vehicles Act", date(1980, 1, 1), "1939"),
        ("Arbitration Act", date(2005, 1, 1), "1996"),
        ("Arbitration Act, 1940", date(2005, 1, 1), "1940"),
    ],
)
def test_namesakes_go_by_date(name, day, year):
    assert canonical_act(name, day).endswith(year)


def test_each_listed_act_is_its_own_title_and_has_its_own_slug():
    assert len(TITLES) > 250
    assert [canonical_act(title) for title in TITLES] == TITLES
    assert len({act_slug(title) for title in TITLES}) == len(TITLES)


def test_the_acts_of_the_aila_statutes_are_listed(shared):
    with (shared / "data/aila/statute-names.csv").open(encoding="utf-8") as file:
        titles = {row["act"] for row in csv.DictReader(file)} - {""}
    assert {acts_named(title)[0].title for title in titles} == titles


@pytest.mark.parametrize(
    ("act", "slug"),
    [
        ("Indian Penal Code, 1860", "ipc"),
        ("Constitution of India", "constitution"),
        ("Code of Criminal Procedure, 1898", "crpc-1898"),
        ("Ferry Tolls Act, 1950", "ferry-tolls"),
        ("Companies Act, 1882", "companies-1882"),
    ],
)
def test_slugs(act, slug):
    assert act_slug(act) == slug


@pytest.mark.parametrize(
    ("printed", "number", "clause"),
    [
        ("498-a", "498A", None),
        ("498 A", "498A", None),
        ("120(B)", "120B", None),
        ("13(1)(d)", "13", "(1)(d)"),
        ("2(a)", "2", "(a)"),
        ("33-C (2)", "33C", "(2)"),
        ("304 Part II", "304", "Part II"),
        ("Section 007", "7", None),
        ("O. IX R. 13", "Order 9 Rule 13", None),
        ("Order XLI, Rule 27(1)", "Order 41 Rule 27", "(1)"),
        ("Preamble", "Preamble", None),
    ],
)
def test_numbers(printed, number, clause):
    assert normal_number(printed) == (number, clause)


def test_keys_and_labels():
    assert provision_key("IPC", "498-a") == provision_key("Indian Penal Code, 1860", "498A")
    assert provision_key("CrPC", "482") != provision_key("BNSS", "482")
    assert label("Constitution of India", "226") == "Article 226, Constitution of India"
    assert label(None, "7") == "Section 7"
    assert label("Code", "Order 9 Rule 13") == "Order 9 Rule 13, Code"


@given(st.text(max_size=60))
def test_a_normal_number_stays_as_it_is(printed):
    number = normal_number(printed)[0]
    assert normal_number(number)[0] == number
    assert provision_key(printed, printed).endswith(number)


@pytest.mark.parametrize(
    ("act", "number", "shown"),
    [
        ("Limitation Act, 1963", "5", "Section 5"),
        ("Limitation Act, 1963", "65", "Article 65"),
        ("Limitation Act, 1963", "Schedule Article 5", "Schedule Article 5"),
        ("Constitution (First Amendment) Act, 1951", "3", "Section 3"),
    ],
)
def test_articles_are_not_called_sections(act, number, shown):
    assert label(act, number) == f"{shown}, {act}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bail under the PMLA and the Indian Penal Code", ["PMLA", "IPC"]),
        ("he was charged under the Companies Act 1956 last year", ["Companies Act, 1956"]),
        ("a case of Prevention of Corruption Act", ["Prevention of Corruption Act"]),
        ("an Indian company may act in good faith", []),
    ],
)
def test_acts_are_found_among_words(text, expected):
    assert listed_acts_in(text.split()) == set(map(canonical_act, expected))
