from datetime import date

import pytest

from nazeer.cite.provisions.mentions import parse_provision
from nazeer.cite.scan import scan
from nazeer.errors import UsageError
from nazeer.law.acts import act_slug
from nazeer.records import Header


def brief(provisions):
    return ", ".join(f"{act_slug(p.act) if p.act else '?'} {p.number}" for p in provisions)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("convicted u/s. 302 read with S. 34 IPC", "ipc 302, ipc 34"),
        ("under ss. 302/ 149 and 148 I.P.C.", "ipc 302, ipc 149, ipc 148"),
        ("Sections 498-A, 304 B and 120(B) of the Penal Code", "ipc 498A, ipc 304B, ipc 120B"),
        ("s. 120-\nB IPC", "ipc 120B"),
        ("altered from Ss. 302 to 304 Part II IPC", "ipc 302, ipc 304"),
        ("Sections 3 to 5 of the Arms Act", "arms 3, arms 4, arms 5"),
        ("Sections 3 to 90 of the Arms Act", "arms 3, arms 90"),
        ("sentenced under Section 302 to 10 years", "? 302"),
        ("s. 307 IPC and s. 27 of the Arms Act", "ipc 307, arms 27"),
        ("s. 307 IPC and 25/27 Arms Act and 3 others", "ipc 307, arms 25, arms 27"),
        ("Section 302 IPC, Section 25 says", "ipc 302, ? 25"),
        ("a writ u/art. 226, alleging a breach of Art. 14", "constitution 226, constitution 14"),
        ("Art. 58 of the Limitation Act. Article 65 is another", "limitation 58, limitation 65"),
        ("Article 113 of the Schedule to the Limitation Act", "limitation 113"),
        ("Article 5 of the Convention. Article 5 is clear.", ""),
        ("order 9 rule 13, CPC and section 10 thereof", "cpc Order 9 Rule 13, cpc 10"),
        ("Order XXXIX Rules 1 and 2", "cpc Order 39 Rule 1, cpc Order 39 Rule 2"),
        ("Rule 4 of Order XXX has no application", "cpc Order 30 Rule 4"),
        ("Standing Order 23, and the order 2 days later", ""),
        ("Sections - 54 and 59 of the Arms Act", "arms 54, arms 59"),
        ("under Or.III, r. 1", "cpc Order 3 Rule 1"),
        ("Sec- tion 2(2) of the Arms Act", "arms 2"),
        ("The Arms Act and the Limitation Act: see s. 5 of the former Act", "arms 5"),
        (
            "Rules 3 and 4 of the Ferry Tolls Rules, 1902",
            "ferry-tolls-rules 3, ferry-tolls-rules 4",
        ),
        ("Rule 3 of the Rules", ""),
        ("r. 3 of the Ferry Tolls Rules, 1902", "ferry-tolls-rules 3"),
        ("Reg. 3 of the Ferry Regulations", "ferry-regulations 3"),
        ("Rule 9 of the Conduct of Election Rules", "conduct-elections-rules 9"),
        ("s. 269-UE of Chapter XX-C of the Income Tax Act, 1961", "income-tax 269UE"),
        ("examined under s. 342 Cr.P.C.", "crpc-1898 342"),
        ("costs of the accused under s. 342 Cr.P.C.", "crpc 342"),
        ("IPC section 302", "ipc 302"),
        ("booked under IPC 420 and 406 last year", "ipc 420, ipc 406"),
        ("a case of 302/34 IPC was filed", "ipc 302, ipc 34"),
        ("Arms Act, 1959, s. 25", "arms 25"),
        ("my wife filed a 498a ipc case", "ipc 498A"),
        ("divorce under section 13b of hindu marriage act", "hma 13B"),
        ("section 4 of the ferry tolls act", "ferry-tolls 4"),
        ("section 4 says that the act was wrong", "? 4"),
        ("section 66A of the IT Act", "information-technology 66A"),
        ("section 147 of the IT Act", "income-tax 147"),
        ("Section 482 BNSS and Section 318(4) BNS", "bnss 482, bns 318"),
        ("section 43 of the I.T. Act, 2000", "information-technology 43"),
        ("section 79 of the IT Act shields an intermediary", "information-technology 79"),
        *[
            (f"IPC Section 420{joint}NI Act Section 138", "ipc 420, nia 138")
            for joint in (", ", "; ", " ", " and ", " - ")
        ],
        ("IPC Section 302, CrPC 439", "ipc 302, crpc 439"),
        ("Penal Code, 1860 - Ss. 302/34 - Arms Act, 1959 - S. 27", "ipc 302, ipc 34, arms 27"),
        ("Section 302, IPC, Section 25, Arms Act", "ipc 302, arms 25"),
        ("the Arms Act, Section 302 IPC, Section 34 IPC", "ipc 302, ipc 34"),
        *[
            (f"{order} CPC", "cpc Order 7 Rule 11")
            for order in (
                "Order 7 Rule-11",
                "Order-VII Rule 11",
                "Order - 7, Rule - 11",
                "O-7 R-11",
            )
        ],
        ("Order 9 Rule 13 r/w 151 CPC", "cpc Order 9 Rule 13, cpc 151"),
        ("Order 21 Rule 97 read with 101 CPC", "cpc Order 21 Rule 97, cpc Order 21 Rule 101"),
        ("304-I/34 IPC and s. 80-I of the Income Tax Act", "ipc 304, ipc 34, income-tax 80I"),
        ("Article 5 of the Limitation Act", "limitation Schedule Article 5"),
        ("Article 23 of Schedule I of the Stamp Act", "stamp Schedule Article 23"),
        ("Under the Arms Act, Article 14 applies. Art. 14", "constitution 14, constitution 14"),
        ("It is saved by Art. 31A. The Ferry Tolls Act stands.", "constitution 31A"),
        ("S.302/IPC and s. 304-Part I IPC", "ipc 302, ipc 304"),
        ("Order 6 Rule 17 of the Code", "cpc Order 6 Rule 17"),
        ("ss. 482 and 561-A Cr.P.C.", "crpc 482, crpc-1898 561A"),
        ("Arms Act, s. 2-Constitution of India, Art. 14", "arms 2, constitution 14"),
        ("s. 37 of the Constitution. S. 37 says", "constitution 37, ? 37"),
        ("Levy of toll-Alpha Ferry Act, 1950, s. 2", "alpha-ferry 2"),
        ("Powers of High Court-Alpha Ferry Act, 1950, s. 2", "alpha-ferry 2"),
        ("§ 302 IPC", "ipc 302"),
        ("Section 7 requires notice.", "? 7"),
        ("P.Ws. 1 and 2 paid Rs. 498 to accused Nos. 3 and 4 in coach S-3.", ""),
        ("under sub-section 2 of this section.\n20. Next", ""),
    ],
)
def test_lists(text, expected):
    assert brief(scan(text).provisions) == expected


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("s. 302 IPC. The Ferry Tolls Act, 1950 applies. S. 4 of the said Act", "ferry-tolls 4"),
        ("The Code of Criminal Procedure (in short the 'Code'). IPC. S. 3 of the Code", "crpc 3"),
        ("The Arms Act ('the Act') and the Police Act, 1861. S. 3 of the Act", "arms 3"),
        ("The Arms Act, hereinafter called the Act, and the Police Act. S. 3 of the Act", "arms 3"),
        ("The Ferry Tolls Act (hereinafter the 1947 Act). S. 3 of the 1947 Act", "ferry-tolls 3"),
        ("The Ferry Tolls Act (for short 'FTA'). S. 3 of FTA", "ferry-tolls 3"),
        ("The Arms Act, 1959 and the Police Act, 1861. S. 3 of the Act of 1959", "arms 3"),
        ("The Arms Act, 1959. S. 3 of Act 12 of 1959", "? 3"),
        ("The Alpha Ferry Tolls Act, 1950. S. 3 of the Tolls Act", "alpha-ferry-tolls 3"),
        ("The Limitation Act, 1908. S. 5 of the Limitation Act", "limitation-1908 5"),
        ("Section 3 of the Narcotic Drug and Psychotrophic Substances Act, 1985", "ndps 3"),
        ("s. 302 IPC and s. 4 of the Arms Act. Section 302 is grave.", "ipc 302"),
        ("s. 302 IPC. He was convicted under s. 326 instead.", "ipc 326"),
        ("s. 302 IPC. Section 7 requires notice.", "? 7"),
        ("Section 7 of the Act", "? 7"),
    ],
)
def test_acts_from_context(text, last):
    assert brief(scan(text).provisions[-1:]) == last


@pytest.mark.parametrize(
    ("text", "year", "expected"),
    [
        ("s. 439 Cr.P.C.", 1961, "crpc-1898 439"),
        ("s. 439 Cr.P.C.", 2001, "crpc 439"),
        ("s. 439 of the Code of Criminal Procedure, 1973", 1961, "crpc-1898 439"),
        ("s. 439 of the Code of Criminal Procedure, 1898", 2001, "crpc-1898 439"),
    ],
)
def test_the_date_tells_namesakes_apart(text, year, expected):
    assert brief(scan(text, Header(date=date(year, 6, 1))).provisions) == expected


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("“₹500” धारा u/s. 420 IPC — cheating", [("u/s. 420 IPC", None)]),
        ("Sec. 13(2) r/w 13(1)(d) PC Act.", [("Sec. 13(2)", "(2)"), ("13(1)(d) PC Act", "(1)(d)")]),
        *[
            (f"s. 304{part} IPC", [(f"s. 304{part} IPC", "Part II")])
            for part in ("-II", " II", " Pt. II", " Part II")
        ],
        ("see cl. (a) of sub-s. (2) of S. 29.", [("cl. (a) of sub-s. (2) of S. 29", "(2)(a)")]),
    ],
)
def test_spans_and_clauses(text, spans):
    assert [(text[p.start : p.end], p.clause) for p in scan(text).provisions] == spans


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[
            (typed, "ipc 498A")
            for typed in ("498A IPC", "IPC 498-A", "u/s. 498 A I.P.C.", "ipc498a", "ipc-498a")
        ],
        ("Section 498A, Indian Penal Code, 1860", "ipc 498A"),
        ("art 21", "constitution 21"),
        ("21 constitution", "constitution 21"),
        ("138 ni act", "nia 138"),
        ("section 6 rti", "rti 6"),
        ("hindu marriage act section 13", "hma 13"),
        ("Arms Act 25", "arms 25"),
        ("Ferry Tolls Act, 1950 s. 4", "ferry-tolls 4"),
        ("o 39 r 1 cpc", "cpc Order 39 Rule 1"),
        ("302", "? 302"),
    ],
)
def test_typed_provisions(typed, expected):
    assert brief(parse_provision(typed)) == expected


@pytest.mark.parametrize("typed", ["", "murder", "IPC", "Arms Act, 1959", "1 " * 1000])
def test_typed_words_that_name_no_provision(typed):
    with pytest.raises(UsageError, match="provision"):
        parse_provision(typed)
