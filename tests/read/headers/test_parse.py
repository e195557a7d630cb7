from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from nazeer.read.documents import read_source
from nazeer.read.headers.judges import names_in
from nazeer.read.judgment import read_judgment
from nazeer.read.sources.source import Source
from nazeer.records import Header

SC = "Supreme Court of India"
REASONS = (
    "1. The tenant was locked out of the shop that he had held for years.\n2. He must be let in."
)
DAY = date(1990, 3, 12)
AILA = f"""Tenant v Landlord
{SC}

12 March 1990
Civil Appeal No. 7 of 1989
The Judgment was delivered by : A. B. Alpha, J.
"""
PLAIN = Header("Tenant v Landlord", SC, DAY, ("A.B. Alpha",), "Civil Appeal No. 7 of 1989")
BARE = Header("Tenant v Landlord", SC, DAY)
JUDIS = """PETITIONER:
TENANT AND
ANOTHER
 Vs.
RESPONDENT:
LANDLORD
DATE OF JUDGMENT12/03/1990
BENCH:
ALPHA, A.B.
BENCH:
ALPHA, A.B. (CJ)
BETA, CHANDRA MOHAN
GAMMA D.E. (J)
CITATION:
 1990 AIR 953 1990 SCR (3) 901
 CITATOR INFO :
 R 1992 SC 1 (19)
ACT:
HEADNOTE:
JUDGMENT:
"""
BENCH = ("A.B. Alpha", "Chandra Mohan Beta", "D.E. Gamma")
REPORTED = ("AIR 1990 SC 953", "(1990) 3 SCR 901")
CAUSE_TITLE = """2024 INSC 9
REPORTABLE
IN THE SUPREME COURT OF INDIA
CIVIL APPELLATE JURISDICTION
CIVIL APPEAL NO. 7 OF 2013
(Arising out of SLP (C) No. 5 of 2012)
TENANT (DEAD) THROUGH
LRS. & ORS. …APPELLANT(S)
VERSUS
LANDLORD …RESPONDENT(S)
WITH
CIVIL APPEAL NO. 8 OF 2013
J U D G M E N T
ALPHA, J.
"""
SIGNATURES = "\n……………J.\n(A.B. ALPHA)\n……………J.\n[C. BETA]\nNew Delhi;\n7\nth March, 2024"
TWO = ("A.B. Alpha", "C. Beta")


def high_court(name, number, title="TENANT v LANDLORD", judges=TWO, citations=()):
    return Header(title, f"{name} High Court", date(2023, 6, 5), judges, number, citations)


LAYOUTS = {
    "aila": (AILA, PLAIN),
    "aila status": (
        AILA.replace("lord\n", "lord\nStatus:  \n\t\t Negative Judicial Treatment\n"),
        replace(PLAIN, status="Negative Judicial Treatment"),
    ),
    "aila long number": (AILA.replace("1989\n", "1989\nand 9 of\n1989.\n"), PLAIN),
    "aila order": (
        f"Tenant v Landlord\n{SC}\n\n12 March 1990\nThe Order of the Court was as follows :\n",
        BARE,
    ),
    "blank lines": ("\n\n" + AILA.replace("\n", "\n\n"), PLAIN),
    "lower case": (
        "tenant v landlord\nsupreme court of india\n12 march 1990\n",
        replace(BARE, title="tenant v landlord"),
    ),
    "date above court": (f"Tenant v Landlord\n12 March 1990\n{SC}\n", BARE),
    "seat": (f"Tenant v Landlord\n{SC}\nDivision Bench\n12 March 1990\n", BARE),
    "no versus": (f"Ferry Tolls Case\n{SC}\n12.3.1990\n", replace(BARE, title="Ferry Tolls Case")),
    "title alone": ("Tenant v Landlord\n", Header("Tenant v Landlord")),
    "own citations": (
        f"Tenant v Landlord (1990) 2 SCC 145\n{SC}\n12 March 1990\nAIR 1990 SC 10\n",
        replace(BARE, citations=("(1990) 2 SCC 145", "AIR 1990 SC 10")),
    ),
    "labels": (
        "Title: Tenant v Landlord\nCourt: supreme court\nDate: 1990-03-12\n"
        "Coram: A.B. Alpha and C. Beta, JJ.\nCitation: (1990) 2 SCC 145\n\nJUDGMENT\n",
        replace(BARE, judges=TWO, citations=("(1990) 2 SCC 145",)),
    ),
    "unlisted court": (
        "Tenant v Landlord\nRent Tribunal, Pune\n12 March 1990\n",
        replace(BARE, court="Rent Tribunal, Pune"),
    ),
    "kanoon": (
        "Bombay High Court\nTenant vs Landlord on 12 March, 1990\n"
        "Equivalent citations: AIR 1990 Bom 10,\n1990 CriLJ 32\nAuthor: A Alpha\n"
        "Bench: A Alpha, C Beta\nJUDGMENT A.B. Alpha, J.\n",
        Header(
            "Tenant vs Landlord",
            "Bombay High Court",
            DAY,
            TWO,
            None,
            ("AIR 1990 Bom 10", "1990 Cri LJ 32"),
        ),
    ),
    "kanoon over judis": (
        f"{SC}\nTenant And ... vs Landlord on 12 March, 1990\nBench: Alpha, A.B.\n {JUDIS}",
        Header("Tenant And Another vs Landlord", SC, DAY, BENCH, None, REPORTED),
    ),
    "kanoon without court": (
        f"Tenant And Another vs Landlord on 12\nMarch, 1990\n\nBench: A.B. Alpha\n\n{JUDIS}",
        Header("Tenant And Another vs Landlord", SC, DAY, BENCH, None, REPORTED),
    ),
    "judis": (
        f"http://JUDIS.NIC.IN SUPREME COURT OF INDIA Page 1 of 1\n{JUDIS}",
        Header("TENANT AND ANOTHER v LANDLORD", SC, DAY, BENCH, None, REPORTED),
    ),
    "irled": (
        " 953; 1990 (3) SCR 901 (12 March 1990)\n12/03/1990 ALPHA, A.B. (CJ) BETA, CHANDRA MOHAN "
        "GAMMA, D.E.\nCITATOR INFO :\nR [1992 SC 1] (19)\n",
        Header(None, SC, DAY, BENCH, None, ("(1990) 3 SCR 901",)),
    ),
    "run together": (
        "**Judgement**\nIN THE SUPREME COURT OF INDIA CIVIL APPELLATE JURISDICTION CIVIL APPEAL "
        "NO. 7 OF 1989 Tenant ... Appellant Versus Landlord ...Respondent JUDGMENT A. Alpha, J.\n",
        Header("Tenant v Landlord", SC, None, ("A. Alpha",), "CIVIL APPEAL NO. 7 OF 1989"),
    ),
    "reports": (
        "[2024] 4 S.C.R. 208 : 2024 INSC 9\nTenant\nv.\nLandlord &\nOrs.\n"
        "(Civil Appeal No. 7 of 2013)\n07 March 2024\n[A.B. Alpha* and\nC. Beta, JJ.]\n",
        Header(
            "Tenant v Landlord & Ors.",
            SC,
            date(2024, 3, 7),
            TWO,
            "Civil Appeal No. 7 of 2013",
            ("(2024) 4 SCR 208", "2024 INSC 9"),
        ),
    ),
    "in a table": (
        "REPORTABLE\nIN THE SUPREME COURT OF INDIA\nCIVIL APPEAL NO. 7 OF 1989\n"
        "|Tenant |...Appellant(s) |\n|Versus | |\n|Landlord |...Respondent(s) |\nO R D E R\n",
        Header("Tenant v Landlord", SC, None, (), "CIVIL APPEAL NO. 7 OF 1989"),
    ),
    "early reports": (
        "208 SUPREME COURT REPORTS [1990]\nand so that appeal must also fail.\nAppeal dismissed.\n"
        "TENANT\nv.\nLANDLORD\nMarch 12, 1990\n[A.B. ALPHA, C.J. AND C. BETA, J.]\n",
        Header("TENANT v LANDLORD", SC, DAY, TWO),
    ),
    "delhi": (
        "2023:DHC:41\n$~3\n* IN THE HIGH COURT OF DELHI AT NEW DELHI\n"
        "% Judgment reserved on: 18 May 2023\nJudgment pronounced on 05 June, 2023\n"
        "+ W.P.(C) 7/2022\nTENANT .....Petitioner\nThrough: Mr. Delta, Sr. Adv. with\nMr. Eta\n"
        "versus\nLANDLORD .....Respondent\nThrough: None.\nCORAM:\nHON'BLE MR. JUSTICE A.B. ALPHA\n"
        "HON'BLE MS. JUSTICE C. BETA\nJ U D G M E N T\nC. BETA, J. (Oral)\n",
        high_court("Delhi", "W.P.(C) 7/2022", citations=("2023:DHC:41",)),
    ),
    "delhi order": (
        "* IN THE HIGH COURT OF DELHI AT NEW DELHI\n+ W.P.(C) 7/2022\nTENANT ..... Petitioner\n"
        "versus\nLANDLORD ..... Respondent\nCORAM:\nJUSTICE A.B. ALPHA\nJUSTICE C. BETA\n"
        "O R D E R\n% 05.06.2023\n",
        high_court("Delhi", "W.P.(C) 7/2022"),
    ),
    "bombay": (
        "IN THE HIGH COURT OF JUDICATURE\nAT BOMBAY\nCIVIL APPELLATE JURISDICTION\n"
        "WRIT PETITION NO.7 OF 2022\n1. Tenant\nAge: 50 years, Occ: Business\n"
        "residing at the shop in the old market of the town ...Petitioner\nV/s.\n"
        "Landlord ...Respondent\nMr. Delta for the Petitioner.\n"
        "CORAM : A.B. ALPHA &\nC. BETA, JJ.\nRESERVED ON : 2nd MAY, 2023\n"
        "PRONOUNCED ON : 5th JUNE, 2023\nJUDGMENT (Per A.B. Alpha, J.) :\n",
        high_court("Bombay", "WRIT PETITION NO.7 OF 2022", "Tenant v Landlord"),
    ),
    "karnataka": (
        "IN THE HIGH COURT OF KARNATAKA AT BENGALURU\nDATED THIS THE 5TH DAY OF JUNE, 2023\n"
        "PRESENT\nTHE HON'BLE MR. JUSTICE A.B. ALPHA\nAND\nTHE HON'BLE MRS. JUSTICE C. BETA\n"
        "WRIT APPEAL NO. 7 OF 2022 (GM-RES)\nBETWEEN:\nTENANT\nS/O SHOPKEEPER\nAGED 50 YEARS\n"
        "...APPELLANT\n(BY SRI. DELTA, ADVOCATE)\nAND:\n1. LANDLORD\nR/O MAIN ROAD\n2. AGENT\n"
        "...RESPONDENTS\nTHIS APPEAL IS FILED AGAINST THE ORDER\n"
        "DATED 01.02.2022 IN W.P.NO.3/2021.\n"
        "JUDGMENT\n",
        high_court("Karnataka", "WRIT APPEAL NO. 7 OF 2022"),
    ),
    "kerala": (
        "IN THE HIGH COURT OF KERALA AT ERNAKULAM\nPRESENT\n"
        "THE HONOURABLE MR.JUSTICE A.B. ALPHA\n&\n"
        "THE HONOURABLE MR.JUSTICE C. BETA\n"
        "MONDAY, THE 5TH DAY OF JUNE 2023 / 15TH JYAISHTA, 1945\n"
        "WP(C) NO. 7 OF 2022\nPETITIONER:\nTENANT\nAGED 50 YEARS\nBY ADV DELTA\nRESPONDENT/S:\n"
        "1 LANDLORD\nREPRESENTED BY AGENT\nTHE COURT DELIVERED THE FOLLOWING:\nJUDGMENT\n",
        high_court("Kerala", "WP(C) NO. 7 OF 2022"),
    ),
    "madras": (
        "IN THE HIGH COURT OF JUDICATURE AT MADRAS\nDATED : 05.06.2023\nCORAM\n"
        "THE HONOURABLE MR.JUSTICE A.B. ALPHA\nand\nTHE HONOURABLE MR.JUSTICE C. BETA\n"
        "W.P.No.7 of 2022\nTENANT ... Petitioner\n-vs-\n1.LANDLORD,\n2.AGENT ... Respondents\n"
        "For Petitioner : Mr.Delta\nORDER\n",
        high_court("Madras", "W.P.No.7 of 2022"),
    ),
    "punjab": (
        "IN THE HIGH COURT OF PUNJAB AND HARYANA AT\nCHANDIGARH\n105\nCWP-7-2022 (O&M)\n"
        "Date of Decision: 05.06.2023\nTENANT ....Petitioner\nVersus\nLANDLORD ....Respondent\n"
        "CORAM: HON'BLE MR. JUSTICE A.B. ALPHA\nHON'BLE MR. JUSTICE C. BETA\n"
        "Present: Mr. Delta, Advocate\nfor the petitioner.\n****\nA.B. ALPHA, J. (Oral)\n",
        high_court("Punjab and Haryana", "CWP-7-2022"),
    ),
    "patna": (
        "IN THE HIGH COURT OF JUDICATURE AT PATNA\n"
        "Civil Writ Jurisdiction Case No.7 of 2022\n=====\n"
        "Tenant son of the shopkeeper, resident of the old market of the town.\n"
        "... ... Petitioner/s\nVersus\n1. Landlord.\n2. Agent.\n... ... Respondent/s\n=====\n"
        "CORAM: HONOURABLE MR. JUSTICE A.B. ALPHA\nand\nHONOURABLE MR. JUSTICE C. BETA\n"
        "ORAL JUDGMENT\n(Per: HONOURABLE MR. JUSTICE A.B. ALPHA)\nDate : 05-06-2023\n",
        high_court("Patna", "Civil Writ Jurisdiction Case No.7 of 2022", "Tenant v Landlord"),
    ),
    "gujarat": (
        "IN THE HIGH COURT OF GUJARAT AT AHMEDABAD\nR/SPECIAL CIVIL APPLICATION NO. 7 of 2022\n"
        "FOR APPROVAL AND SIGNATURE:\nHONOURABLE MR. JUSTICE A.B. ALPHA\n=====\n"
        + "1 Whether this question on the form is to be answered by the judge ?\n"
        * 7
        + "=====\nTENANT\nVersus\nLANDLORD\n=====\nAppearance:\nMR DELTA(12) for the Petitioner\n"
        "=====\nCORAM:HONOURABLE MR. JUSTICE A.B. ALPHA\nand\nHONOURABLE MR. JUSTICE C. BETA\n"
        "Date : 05/06/2023\nORAL JUDGMENT\n",
        high_court("Gujarat", "R/SPECIAL CIVIL APPLICATION NO. 7 of 2022"),
    ),
    "a questionnaire with no rules": (
        "IN THE HIGH COURT OF GUJARAT AT AHMEDABAD\nR/SPECIAL CIVIL APPLICATION NO. 7 of 2022\n"
        "1 Whether Reporters of Local Papers may be told ?\n2 To be Reported or not ? No\n"
        "TENANT\nVersus\nLANDLORD\nCORAM: A.B. ALPHA AND C. BETA, JJ.\n"
        "DATE ON WHICH ARGUMENTS WERE HEARD : 02/05/2023\n"
        "DATE ON WHICH JUDGMENT IS PRONOUNCED : 05/06/2023\nORAL JUDGMENT\n",
        high_court("Gujarat", "R/SPECIAL CIVIL APPLICATION NO. 7 of 2022"),
    ),
    "two roles above a name": (
        "IN THE HIGH COURT OF KERALA AT ERNAKULAM\nCORAM: A.B. ALPHA AND C. BETA, JJ.\n"
        "Dated: 05/06/2023\nCRL.MC NO. 7 OF 2022\nPETITIONER/ACCUSED:\nTENANT\n"
        "RESPONDENT/STATE:\nLANDLORD\nORDER\n",
        high_court("Kerala", "CRL.MC NO. 7 OF 2022"),
    ),
    "allahabad": (
        "Neutral Citation No. - 2023:AHC:41\nCourt No. - 5\nCase :- WRIT - C No. - 7 of 2022\n"
        "Petitioner :- TENANT\nRespondent :- LANDLORD\nCounsel for Petitioner :- Delta\n"
        "Hon'ble A.B. Alpha,J.\nHon'ble C. Beta,J.\n",
        replace(
            high_court("Allahabad", "WRIT - C No. - 7 of 2022", citations=("2023:AHC:41",)),
            date=None,
        ),
    ),
}


@pytest.mark.parametrize(("head", "header"), LAYOUTS.values(), ids=LAYOUTS)
def test_layout(head, header):
    judgment = read_judgment("a", head + REASONS)
    assert replace(judgment.header, bench=None) == header
    assert judgment.text[judgment.body :] == REASONS


@pytest.mark.parametrize(
    "spelling",
    [
        *("12  March  1990", "12th March, 1990", "MARCH 12, 1990", "12/03/1990", "12.3.1990"),
        *("1990-03-12", "12-Mar-1990", "12 Mar 1990", "Decided on: 12.03.1990", "Dated 12-03-90"),
        *("Monday, 12 March 1990", "the 12th day of March, 1990", "Decided on 12 March 1990."),
    ],
)
def test_date_spellings(spelling):
    assert read_judgment("a", AILA.replace("12 March 1990", spelling) + REASONS).header == PLAIN


@pytest.mark.parametrize(
    "day", ["12 March 1947", "12 March 1988", "31 February 1990", "1 May 2990"]
)
def test_an_impossible_date_is_unknown(day):
    header = read_judgment("a", AILA.replace("12 March 1990", day) + REASONS).header
    assert header == replace(PLAIN, date=None)


def test_the_supreme_court_gives_its_bench_and_date_at_the_foot():
    text = CAUSE_TITLE + REASONS + SIGNATURES + "\n[1] Order dated 1 May 2013"
    title = "TENANT (DEAD) THROUGH LRS. & ORS. v LANDLORD"
    assert read_judgment("a", text).header == Header(
        title, SC, date(2024, 3, 7), TWO, "CIVIL APPEAL NO. 7 OF 2013", ("2024 INSC 9",), bench=2
    )


@pytest.mark.parametrize(
    ("foot", "day"),
    [(SIGNATURES, date(2024, 3, 7)), ("\n3. List at New Delhi on 5 May 2024.", None)],
)
def test_a_publishers_wrong_date_gives_way_to_the_courts(foot, day):
    text = (
        f"{SC}\nTenant vs Landlord on 7 March, 1947\nBench: A Alpha\n{CAUSE_TITLE}{REASONS}{foot}"
    )
    assert read_judgment("a", text).header.date == day


def test_allahabad_gives_its_date_at_the_foot():
    text = LAYOUTS["allahabad"][0] + REASONS + "\nOrder Date :- 5.6.2023\nTypist"
    assert read_judgment("a", text).header.date == date(2023, 6, 5)


@pytest.mark.parametrize(
    "text",
    [
        "",
        REASONS,
        "The tenant was locked out.\nHe sued.",
        "In Alpha v Beta the Supreme Court of India held that a tenant may sue.\nSo he sued.",
        "Alpha v. Beta is overruled.\nThe appeal is allowed.",
        "The tenant sued on 12 March, 1990\nand lost.",
        "12 March 1990\nThe tenant was locked out.",
        "Notes\n(1990) 2 SCC 145\nThe tenant was locked out.",
    ],
)
def test_no_header(text):
    judgment = read_judgment("a", text)
    assert (replace(judgment.header, outcome=None), judgment.body) == (Header(), 0)


@pytest.mark.parametrize(
    "opening",
    [
        "Leave granted.",
        "Dismissed.",
        "Civil Appeal No. 9 of 1988 was filed by the tenant.",
        "The High Court erred.",
        "Alpha v. Beta, (1980) 1 SCC 1, governs this case.",
        "Alpha v Beta (1980) 1 SCC 1 is overruled.",
        "ORDER 9 of the Code applies.",
        "Status quo was ordered.",
        "Justice must be seen to be done.",
    ],
)
@pytest.mark.parametrize("head", [f"Tenant v Landlord\n{SC}\n12 March 1990\n", AILA, CAUSE_TITLE])
def test_the_first_sentence_is_not_swallowed(head, opening):
    judgment = read_judgment("a", f"{head}{opening}\n{REASONS}")
    assert judgment.text[judgment.body :].startswith(opening)


@pytest.mark.parametrize(
    ("bench", "names"),
    [
        ("Hon'ble Mr. Justice A.B. Alpha", ("A.B. Alpha",)),
        ("Dr. A.B. Alpha, CJI", ("A.B. Alpha",)),
        ("ALPHA, J.", ("Alpha",)),
        ("Shri A. Alpha", ("A. Alpha",)),
        ("ALPHA, J.C.", ("J.C. Alpha",)),
        ("Alpha, A.B. (Cj), Beta, Chandra Mohan", ("A.B. Alpha", "Chandra Mohan Beta")),
        ("Mohan Alpha, Chandra Beta", ("Mohan Alpha", "Chandra Beta")),
        ("ALPHA and BETA, JJ.", ("Alpha", "Beta")),
        ("Krishna Alpha, V.R.", ("V.R. Krishna Alpha",)),
        ("Alpha and Beta", ("Alpha", "Beta")),
        ("Alpha J., Beta J.", ("Alpha", "Beta")),
        (". ………………J.", ()),
    ],
)
def test_judges(bench, names):
    assert names_in(bench) == names
    if names:
        source = Source("key", "D1", "stamp", 1, data=b"Rent.", fields={"judges": bench})
        assert read_source(source)[0].header.judges == names


LINES = sorted({line for head, _ in LAYOUTS.values() for line in head.split("\n")})


@given(st.lists(st.sampled_from([*LINES, "\f", REASONS]) | st.text(max_size=12), max_size=30))
def test_any_mixture_of_headers_can_be_read(lines):
    judgment = read_judgment("a", "\n".join(lines))
    assert 0 <= judgment.body <= len(judgment.text)


@pytest.mark.parametrize(
    "unit", ["\n", "\n ", " ", "A ", "A. ", "1 ", ".", "(", " v ", "..J.(", "\f"]
)
def test_long_runs_of_one_thing_do_not_stall_a_pattern(unit):
    for head in ("", AILA, CAUSE_TITLE, JUDIS):
        assert read_judgment("a", f"{head}{unit * 2000}\n{REASONS}").text.endswith("let in.")


@pytest.mark.parametrize(
    "head",
    [
        "Tenant v Landlord\n{court}, {day}\n{cited}\n",
        "Tenant v Landlord\n{court} | {day} | {cited}\n",
        "Tenant v Landlord ({court}, {day})\n{cited}\n",
        "Tenant\nv.\nLandlord\n{court}\n{day}\n{cited}\n",
        "Tenant v Landlord\n=====\nCourt - {court}\nDate - {day}\nCitation - {cited}\n",
        "Tenant v Landlord\n{court}\nJudgment dated {day}\n{cited}\n",
        "Tenant v Landlord\n{court}\nJudgment delivered on {day}\n{cited}\n",
        "Tenant v Landlord\n{court}\nPronounced on: {day}\n{cited}\n",
        "Tenant v Landlord\n{court}\nDecision date: {day}\nSubject: Rent\nCitation: {cited}\n",
        "Tenant v Landlord\n{court}\n{day}\nJUDGMENT\nEquivalent citations: {cited}\n",
        "Tenant v Landlord\n{court}\n{day}\nJUDGMENT\n{cited}\n",
    ],
)
def test_headers_as_people_type_them(head):
    head = head.format(court=SC, day="12 March 1990", cited="(1990) 2 SCC 145")
    judgment = read_judgment("a", head + REASONS)
    assert judgment.header == Header(
        "Tenant v Landlord", SC, date(1990, 3, 12), citations=("(1990) 2 SCC 145",)
    )
    assert judgment.text[judgment.body :] == REASONS


@pytest.mark.parametrize(("printed", "day"), [("5.3.34", date(2034, 3, 5)), ("5 March 2091", None)])
def test_a_date_does_not_depend_on_the_day_of_reading(printed, day):
    assert read_judgment("a", f"Tenant v Landlord\n{SC}\n{printed}\n{REASONS}").header.date == day
