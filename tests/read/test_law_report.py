import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.read import law_report
from nazeer.read.judgment import from_pages, read_judgment
from nazeer.read.margin_letters import without_margin_letters
from nazeer.read.pdf import pages
from nazeer.read.reading import Reading

MARGIN = "A\nB\nC\nD\nE\nF\nG\nH\n"
NAMES = "TENANT MILLS LTD.\nv.\nLANDLORD AND ORS.\n"
BENCH = "[A.B. ALPHA AND\nC. BETA, JJ.]\n"
HEADING = f"{NAMES}(Civil Appeal No. 7 of\n2009)\nMARCH 15, 2019\n{BENCH}"
NOTE = (
    "Rent Act, 1961 – s. 5 – Lock put on a shop by its owner without any notice\n"
    "HELD: 1. An owner may not take the law into his own hands. [Para 2]\n"
    "Case Law Reference\n[1990] 3 SCR 259 relied on Para 2\n"
    "CIVIL APPELLATE JURISDICTION: Civil Appeal No. 7 of 1949.\n"
    "D. Delta, Adv. for the Appellant.\n"
)
OPENS = "The Judgment of the Court was delivered by\nC. BETA, J.\n"
ONE = "1. The tenant had held the shop for many years, and had paid his rent on the"
TWO = "first day of each month, until he came one morning and found that the owner"
THREE = "had put a lock on the door, and had carried all his goods out into the road, where"
FOUR = "they lay until the rains came.\n2. We hold that this was unlawful. The appeal is allowed."
SENTENCE = f"{ONE} {TWO} {THREE} they lay until the rains came."
FIRST = f"{NOTE}{OPENS}{ONE}"
MIXED = "Tenant Mills Ltd.\nv.\nLandlord and Ors.\n(Civil Appeal No. 7 of 2009)\n15 March 2019\n"

LAYOUTS = {
    "citation at the foot": (
        "(2019) 4 SCR 208",
        f"{MARGIN}208 SUPREME COURT REPORTS [2019] 4 S.C.R.\n{HEADING}{FIRST}\n"
        "[2019] 4 S.C.R. 208\n208",
        f"{MARGIN}209\n{TWO}\nTENANT MILLS LTD. v.\nLANDLORD",
        f"{MARGIN}210 SUPREME COURT REPORTS [2019] 4 S.C.R.\n{THREE}",
        f"{MARGIN}211\n{FOUR}\nTENANT MILLS v. LANDLORD AND\nORS. [C. BETA, J.]",
    ),
    "case details": (
        "(2019) 4 SCR 208; 2019 INSC 9",
        f"[2019] 4 S.C.R. 208 : 2019 INSC 9\n208\nCASE DETAILS\n{HEADING}{NOTE}"
        f"JUDGMENT / ORDER OF THE SUPREME COURT\nORDER\n{ONE}",
        f"209TENANT MILLS LTD. v.\nLANDLORD AND ORS.\n{TWO}",
        f"210 SUPREME COURT REPORTS [2019] 4 S.C.R.\n{THREE}",
        f"211TENANT MILLS LTD. v. LANDLORD\n[C. BETA, J.]\n{FOUR}",
    ),
    "digital": (
        "(2019) 4 SCR 208; 2019 INSC 9",
        f"[2019] 4 S.C.R. 208 : 2019 INSC 9\n{MIXED}[A.B. Alpha* and C. Beta, JJ]\n"
        f"Issue for Consideration\n{NOTE}Judgment / Order of the Supreme Court\nJudgment\n"
        f"C. Beta, J.\n{ONE}\n* Author",
        f"[2019] 4 S.C.R.  209\nTenant Mills Ltd. v.\nLandlord and Ors.\n{TWO}",
        f"210 [2019] 4 S.C.R.\nDigital Supreme Court Reports\n{THREE}",
        f"[2019] 4 S.C.R. 211\nTenant Mills Ltd. v. Landlord and Ors.\n{FOUR}",
    ),
    "a scanned supplement": (
        "2019 Supp (4) SCR 208",
        f"A\nB\n{HEADING}{NOTE}The following Order of the Court was delivered :\n{ONE}\n208",
        f"TENANT MILLS v. LANDLORD [BETA, J.] 209\n{TWO}",
        f"210 SUPREME COURT HEPORTS [2019) SUPP. 4 S.C.R.\n{THREE}",
        f"T.M. LTD.v. LANDLORD (Beta, J.) 211\n{FOUR}",
    ),
    "the volume on one page and the year on the next": (
        "(2019) 4 SCR 208",
        f"208 SUPREME COURT REPORTS [2019]\nit must fail.\nAppeal dismissed.\n{HEADING}{FIRST}",
        f"4 S.C.R. SUPREME COURT REPORTS 209\n{TWO}",
        f"210 SUPREME COURT REPORTS [2019]\n{THREE}",
        f"4 S.C.R. SUPREME COURT REPORTS 211\n{FOUR}\nAppeal allowed.\nBUYER\nv.\nSELLER\n{BENCH}"
        "Sale of goods that must fail.",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_header_whole_sentences_and_pages(layout):
    citations, *printed = LAYOUTS[layout]
    judgment = from_pages("a", printed)
    text, header = judgment.text, judgment.header
    assert "; ".join(header.citations) == citations
    assert header.title.upper() == "TENANT MILLS LTD. V LANDLORD AND ORS."
    assert (header.date, header.judges) == (date(2019, 3, 15), ("A.B. Alpha", "C. Beta"))
    assert (header.case_number, header.outcome) == ("Civil Appeal No. 7 of 2009", "allowed")
    assert SENTENCE in text
    assert "must fail" not in text
    assert "\nCase Law Reference\n[1990] 3 SCR 259 relied on Para 2\nCIVIL" in text
    assert read_judgment("a", text).header == header

    reading = Reading.of(judgment, text)

    def passage(words):
        return reading.exactly(text.index(words), text.index(words) + len(words))

    for words in ("An owner may not", "relied on", "D. Delta"):
        assert passage(words).voice == "headnote"
    assert (passage("We hold that").voice, passage("We hold that").paragraph) == ("court", "2")
    assert [passage(words).page for words in (ONE, TWO, THREE, "We hold")] == [208, 209, 210, 211]


def test_text_that_has_lost_its_page_breaks():
    _, *printed = LAYOUTS["citation at the foot"]
    assert read_judgment("a", "\n".join(printed)) == from_pages("a", printed)


def test_an_early_report_is_dated_above_its_first_opinion():
    printed = [
        f"S.C.R. SUPREME COURT REPORTS 459\n{NAMES}{BENCH}{NOTE}1950. May 26. {OPENS}{ONE}",
        f"460 SUPREME COURT REPORTS [1950]\n{TWO}",
    ]
    header = from_pages("a", printed).header
    assert (header.date, header.citations) == (date(1950, 5, 26), ("1950 SCR 459",))


def test_a_case_with_one_party():
    name = "IN RE: LOCKS ON SHOPS"
    printed = [
        f"[2019] 4 S.C.R. 208\n{name}\n(Suit No. 7 of 2009)\nMARCH 15, 2019\n{BENCH}{FIRST}",
        f"209\n{TWO}\n{name}",
    ]
    judgment = from_pages("a", printed)
    assert (judgment.header.title, judgment.text.count(name)) == (name, 1)


@pytest.mark.parametrize(
    "heads",
    [
        ("208 SUPREME COURT REPORTS [2019]", "210 SUPREME COURT REPORTS [2019]"),
        (
            "208 SUPREME COURT REPORTS [2019] 4 S.C.R.",
            "210 SUPREME COURT REPORTS [2019] 1 S.C.R.",
        ),
        (
            "208 SUPREME COURT REPORTS [2019] 4 S.C.R.",
            "270 SUPREME COURT REPORTS [2019] 4 S.C.R.",
        ),
    ],
)
def test_no_citation_is_guessed(heads):
    printed = [f"{heads[0]}\n{HEADING}{FIRST}", TWO, f"{heads[1]}\n{THREE}"]
    assert from_pages("a", printed).header.citations == ()


def test_a_judgment_that_cites_the_reports_is_not_one():
    assert law_report.read([f"IN THE HIGH COURT OF DELHI\n{ONE}\n[2019] 4 S.C.R. 208", TWO]) is None


def test_a_footnote_that_names_the_same_parties_is_kept():
    notes = "1 Tenant Mills Ltd. v. Landlord, (2014) 10 SCC 1.\n2 (2015) 8 SCC 583"
    printed = [f"[2019] 4 S.C.R. 208\n{HEADING}{FIRST}", f"209\n{TWO}\n{notes}"]
    assert law_report.read(printed).pages[1] == f"{TWO}\n{notes}"


def test_a_scans_margin_letters_leave_its_lines():
    lines = ["the owner came to the shop"] * 40
    lines[3], lines[20] = "A lock was on it, as in Schedule B", "C form was not given to"
    lettered = list(lines)
    for at, letter in ((6, "B"), (11, "c"), (17, "D"), (28, "F"), (39, "H")):
        lettered[at] += f" {letter}"
    assert without_margin_letters([*lettered, "E"]) == lines
    assert without_margin_letters([*lines, "DEED"]) == [*lines, "DEED"]


@given(st.lists(st.lists(st.sampled_from([*HEADING.split("\n"), ONE, "A", "7"])), max_size=3))
def test_no_prose_is_lost_after_the_first_page(later):
    printed = [f"[2019] 4 S.C.R. 208\n{HEADING}", *map("\n".join, later)]
    assert "\n".join(law_report.read(printed).pages).count(ONE) == "".join(printed).count(ONE)


def test_the_real_reports(shared):
    files = sorted((shared / "data/judgments/supreme-court-reports").glob("*.pdf"))
    assert files
    for file in files:
        year, volume, first, last = re.findall(r"\d+", file.name)
        judgment = from_pages("a", pages(file.read_bytes()))
        header = judgment.header
        assert header.citations == (f"({year}) {volume} SCR {first}",)
        assert all((header.title, header.date, header.judges, header.case_number))
        assert [page for _, page in judgment.pages] == [*range(int(first), int(last) + 1)]
        assert not re.search(r"COURT REPORTS|, J\.\]", judgment.text[judgment.body :])
