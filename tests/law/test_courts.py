from datetime import date

import pytest

from nazeer.law.courts import canonical_court, court_named, court_of_citation, founded


@pytest.mark.parametrize(
    ("printed", "court"),
    [
        ("IN THE SUPREME COURT OF INDIA", "Supreme Court of India"),
        ("supreme court", "Supreme Court of India"),
        ("Supreme Court - Daily Orders", "Supreme Court of India"),
        ("* IN THE HIGH COURT OF DELHI AT NEW DELHI", "Delhi High Court"),
        ("delhi high court", "Delhi High Court"),
        ("IN THE HIGH COURT OF BOMBAY AT GOA", "Bombay High Court"),
        ("BEFORE THE MADURAI BENCH OF MADRAS HIGH COURT", "Madras High Court"),
        ("High Court of Judicature at Allahabad, Lucknow Bench", "Allahabad High Court"),
        ("HIGH COURT FOR THE STATE OF TELANGANA AT HYDERABAD", "Telangana High Court"),
        ("Punjab-Haryana High Court", "Punjab and Haryana High Court"),
        ("THE GAUHATI HIGH COURT (HIGH COURT OF ASSAM AND MIZORAM)", "Gauhati High Court"),
        ("BEFORE THE NATIONAL GREEN TRIBUNAL", "National Green Tribunal"),
        ("Supreme Court of Canada", "Supreme Court of Canada"),
    ],
)
def test_one_spelling(printed, court):
    assert court_named(printed) == canonical_court(printed) == court


@pytest.mark.parametrize(
    "line",
    [
        "The Delhi High Court dismissed the petition.",
        "the delhi high court dismissed it",
        "Alpha v Registrar, Delhi High Court",
        "The Order of the Court was as follows:",
        "Court No. 5",
        "SUPREME COURT REPORTS",
        "",
    ],
)
def test_a_mention_is_not_a_name(line):
    assert court_named(line) is None


@pytest.mark.parametrize(
    ("citation", "court"),
    [
        ("2024 INSC 1", "Supreme Court of India"),
        ("AIR 1970 SC 10", "Supreme Court of India"),
        ("2023:BHC-AS:12", "Bombay High Court"),
        ("AIR 1970 Bom 10", "Bombay High Court"),
        ("(1971) 82 ITR 470", None),
    ],
)
def test_court_of_citation(citation, court):
    assert court_of_citation(citation) == court


def test_founded():
    assert founded("Supreme Court of India") == date(1950, 1, 26)
    assert founded("Rent Tribunal") < date(1800, 1, 1)
