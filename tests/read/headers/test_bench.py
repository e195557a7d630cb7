import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.law.tables import rows
from nazeer.read.documents import with_fields
from nazeer.read.headers.roster import is_called, judges_called
from nazeer.read.headers.spellings import tidy
from nazeer.read.judgment import read_judgment
from nazeer.read.sources.source import SOME_JUDGES

REASONS = (
    "1. We find that the tenant was locked out of the shop.\n2. We hold that he must be let in.\n"
)
CAUSE_TITLE = """IN THE SUPREME COURT OF INDIA
CIVIL APPEAL NO. 7 OF 2013
TENANT …APPELLANT
VERSUS
LANDLORD …RESPONDENT
J U D G M E N T
"""


def kanoon(year, lines, reasons=REASONS):
    head = f"Supreme Court of India\nTenant vs Landlord on 12 March, {year}\n{lines}\nJUDGMENT\n"
    return read_judgment("a", head + reasons)


@pytest.mark.parametrize(
    ("year", "lines", "judges", "size"),
    [
        (1962, "Bench: B Sinha, K S Rao", "B.P. Sinha; K. Subba Rao", 2),
        (1962, "Bench: Sinha, Bhuvneshwar P.(Cj), Subbarao, K.", "B.P. Sinha; K. Subba Rao", 2),
        (2005, "Bench: S Sinha, Ruma Pal", "S.B. Sinha; Ruma Pal", 2),
        (1969, "Bench: A G Shah, K Hegde", "A.N. Grover; J.C. Shah; K.S. Hegde", 3),
        (1997, "Bench: M.M. Punchhi K.T. Thomas", "M.M. Punchhi; K.T. Thomas", 2),
        (1997, "Bench: Cji, G.B. Pattabaik", "A.M. Ahmadi; G.B. Pattanaik", 2),
        (1997, "Bench: B J Reddy, M S Manohar", "B.P. Jeevan Reddy; Sujata V. Manohar", 2),
        (1993, "Bench: L M I., N Kasliwal, . A Anand", "N.M. Kasliwal; A.S. Anand", 3),
        (1984, "Bench: D Desai, R Misra", "D.A. Desai; R. Misra", 2),
        (1984, "Author: Rangnath Misra\nBench: D Desai, R Misra", "D.A. Desai; Ranganath Misra", 2),
        (1982, "Bench: P Bhagwati", "P.N. Bhagwati", None),
        (1982, "Author: P Bhagwati\nEquivalent citations: 1982 AIR 1", "P.N. Bhagwati", None),
        (1990, "Bench: A. B. Alpha, C Beta, supra", "A.B. Alpha; C. Beta", 2),
    ],
)
def test_one_spelling_and_the_size(year, lines, judges, size):
    header = kanoon(year, lines).header
    assert ("; ".join(header.judges), header.bench) == (judges, size)


def test_a_single_judge_is_told_from_one_opinion_among_several():
    assert kanoon(1975, "Bench: H Khanna", "1. I find no ground for bail.").header.bench == 1
    dissent = "1. I have read the judgment of my learned brother, and I do not agree."
    assert kanoon(1975, "Bench: H Khanna", dissent).header.bench is None


def test_every_opinions_signatures_count():
    majority = "……CJI [Dr A B Alpha] . . . . . . ,J [C. BETA]\n……J.\nD. GAMMA\nNew Delhi;\n"
    text = f"{CAUSE_TITLE}{REASONS}{majority}{REASONS * 40}……J.\n(E. DELTA)\nNew Delhi;"
    header = read_judgment("a", text).header
    assert (header.judges, header.bench) == (("A.B. Alpha", "C. Beta", "D. Gamma", "E. Delta"), 4)


@pytest.mark.parametrize(
    ("coram", "size"),
    [
        ("CORAM : A. ALPHA &\n C. BETA, J.J.", 2),
        ("CORAM A. Alpha &\nC. Beta, JJ.", 2),
        ("Coram : A. Alpha, J. Reserved on : August 13, 2024.", 1),
    ],
)
def test_a_high_courts_coram(coram, size):
    head = CAUSE_TITLE.replace("SUPREME COURT OF INDIA", "HIGH COURT OF BOMBAY")
    header = read_judgment("a", head.replace("J U D", f"{coram}\nJ U D") + REASONS).header
    assert (header.judges, header.bench) == (("A. Alpha", "C. Beta")[:size], size)


def test_a_partial_list_gives_way_but_the_users_does_not():
    judgment = kanoon(1990, "Bench: A Alpha, C Beta, D Gamma")
    assert with_fields(judgment, {SOME_JUDGES: "A. ALPHA"}) == judgment
    header = with_fields(judgment, {"judges": "E. Delta; F. Zeta"}).header
    assert (header.judges, header.bench) == (("E. Delta", "F. Zeta"), 2)


def test_connected_cases_are_no_part_of_a_title():
    head = "IN THE SUPREME COURT OF INDIA\nWRIT PETITION (CIVIL) NO. 2 OF 2022\n"
    title = "In Re: Tolls on ferries"
    text = f"{head}{title} WITH WRIT PETITION (CIVIL) NO. 3 OF 2022 INDEX I. TOLLS\nJUDGMENT\n"
    assert read_judgment("a", text + REASONS).header.title == title


@pytest.mark.parametrize(
    ("typed", "name", "fits"),
    [
        ("S.B. Sinha", "B.P. Sinha", False),
        ("B. Sinha", "S.B. Sinha", False),
        ("sb sinha", "S.B. Sinha", True),
        ("Satya Brata Sinha", "S.B. Sinha", True),
        ("Sinha", "B.P. Sinha", True),
        ("Sinha", "K.N. Singh", False),
        ("Kuldip Singh", "K.N. Singh", False),
        ("Dhananjaya Chandrachud", "D.Y. Chandrachud", True),
        ("DY Chandrachud", "Y.V. Chandrachud", False),
        ("Krishnaiyer", "V.R. Krishna Iyer", True),
    ],
)
def test_initials_mean_something(typed, name, fits):
    assert is_called(name, typed) == fits


def test_each_judge_in_the_roster_is_found_by_each_spelling():
    for name, first, _, _, other in rows("judges.tsv"):
        for spelling in filter(None, (name, name.upper(), other)):
            assert judges_called(spelling, int(first)) == {name}


@given(st.text("ABab. ", max_size=12))
def test_a_tidy_name_stays_as_it_is(name):
    assert tidy(tidy(name)) == tidy(name)


def test_a_report_without_its_running_head():
    head = "791\nTENANT\nv.\nLANDLORD\n(Civil Appeal No. 5 of 2016)\nAUGUST 19, 2020\n"
    header = read_judgment("a", f"{head}[A. ALPHA AND C. BETA, JJ.]\n{REASONS}").header
    assert (header.title, header.bench) == ("TENANT v LANDLORD", 2)
