import pytest

from nazeer.cite.cases.reporters import find_citations, report_of
from nazeer.cite.scan import scan
from nazeer.law.reporters import reporters

SPELLINGS = {
    "(1990) 2 SCC 145": ["1990 (2) SCC 145", "[1990] 2 S.C.C. 145", "1990 SCC (2) 145"],
    "(1968) 3 SCR 1": ["1968 SCR (3) 1", "[1968] 3S.C.R.1", "1968 3 SCR 1", "(1968) 3 scr 1"],
    "1950 SCR 88": [
        "[1950] S.C.R. 88",
        "[[1950] SCR 88 ]",
        "[1950] 1 S.C.R. 88",
        "(1950) 1 SCR 88",
    ],
    "1962 Supp (1) SCR 968": ["[1962] Suppl; 1 SCR 968", "1962 SCR Supl. (1) 968"],
    "1995 Supp (2) SCC 49": ["(1995) Supp. 2 SCC 49", "1995 Supple. (2) SCC 49"],
    "1973 SCC (Cri) 123": ["1973 S.C.C. (Crl.) 123"],
    "(2010) 2 SCC (L&S) 293": ["2010 (2) SCC (L and S) 293"],
    "AIR 1968 SC 1131": ["1968 AIR 1131", "A.I.R. 1968 S.C. 1131", "AIR 1968 Supreme Court 1131"],
    "AIR 1950 Cal 437": ["A.I.R. 1950 Calcutta 437", "AIR1950 Cal. 437"],
    "2007 AIR SCW 123": ["AIR 2007 SCW 123"],
    "JT 1995 (7) SC 225": ["1995 (7) JT 225", "JT 1995 (7) 225"],
    "(1995) 5 SCALE 690": ["1995 SCALE (5)690", "1995 (5) Scale 690"],
    "1980 Cri LJ 636": ["1980 CriLJ 636", "1980 Crl.L.J. 636"],
    "(1971) 82 ITR 363": ["1971 82 ITR 363 SC", "[1971] 82 I.T.R. 363"],
    "82 ITR 363": ["82 I.T.R. 363"],
    "(1978) 2 LLJ 12": ["(1978) IILLJ 12 SC", "1978 II L.L.J. 12"],
    "(1911) 38 ILR Cal 559": ["(1911) I.L.R. 38 Cal. 559", "ILR (1911) 38 Cal 559"],
    "2024 INSC 185": ["2024INSC185", "2024:INSC:185", "[2024] INSC 185"],
    "2019 SCC OnLine SC 1002": ["2019 SCC Online SC 1002"],
    "MANU/SC/0123/1990": ["Manu/SC/123/1990"],
    "2023:DHC:1234": ["2023/DHC/001234"],
    "AIR 2020 SC (Supp) 12": ["AIR 2020 SC (Supp.) 12"],
    "AIR OnLine 2019 SC 12": ["AIRONLINE 2019 SC 12"],
    "ILR 30 Cal 539": ["I.L.R. 30 Calcutta 539"],
    "(2004) 114 DLT 57": ["114(2004)DLT57"],
    "(2004) 3 ACC 335": ["III(2004)ACC335"],
    "(2013) 3 TAC 29": ["2013 (3) T.A.C. 29"],
    "2022 All MR (Cri) 402": ["2022 ALL MR (Cri.) 402"],
    "(2010) 2 LW (Cri) 1": ["2010-2-L.W. (Crl.) 1"],
    "(2019) 105 taxmann.com 12": ["[2019] 105 taxmann.com 12"],
    "2019 UKSC 41": ["[2019] UKSC 41"],
    "1989 Indlaw SC 77": [],
}


@pytest.mark.parametrize("normal", SPELLINGS)
def test_spellings(normal):
    for printed in (normal, *SPELLINGS[normal]):
        assert find_citations(f"see {printed}, and more") == [normal], printed


@pytest.mark.parametrize(
    "prose", ["in 1990 he paid 20", "12 May 1990 air 20", "Act 14 of 1947", "Rs. 1950 per 100"]
)
def test_prose_is_no_citation(prose):
    assert find_citations(prose) == []


def test_every_reporter_is_found_in_prose():
    named_with_a_court = {"AIR", "AIR OnLine", "SCC OnLine", "Indlaw", "LiveLaw", "JT"}
    for name in {each.name for each in reporters().values()} - named_with_a_court:
        [case] = scan(f"In Alpha v. Beta, 2010 (2) {name} 5, it was held").references
        assert case.citations == (f"(2010) 2 {name} 5",)


def test_citations_that_have_run_together():
    assert find_citations("(1990) 2 SCC 1451989 Indlaw SC 77") == [
        "(1990) 2 SCC 145",
        "1989 Indlaw SC 77",
    ]


@pytest.mark.parametrize(
    ("citation", "year", "supreme"),
    [
        ("AIR 1970 SC 1990", 1970, True),
        ("AIR 1950 Cal 437", 1950, False),
        ("1973 SCC (Cri) 123", 1973, True),
        ("1980 Cri LJ 636", 1980, None),
        ("MANU/DE/0001/2001", 2001, False),
        ("anything else", None, None),
    ],
)
def test_what_a_citation_tells(citation, year, supreme):
    report = report_of(citation)
    assert (report.year, report.supreme) == (year, supreme)
