import pytest

from nazeer.cite.scan import scan
from nazeer.records import Header

AIR, SCC = "AIR 1970 SC 10", "(1970) 1 SCC 5"


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        (f"In Alpha v. Beta, {AIR} : {SCC}, it was held", [("Alpha v. Beta", AIR, SCC)]),
        (f"See Alpha vs Beta [{AIR} at p. 12; {SCC}].", [("Alpha v. Beta", AIR, SCC)]),
        (f"this Court in Alpha V. Beta reported in {AIR}", [("Alpha v. Beta", AIR)]),
        (f"reported in {AIR} (Alpha v. Beta) and", [("Alpha v. Beta", AIR)]),
        (
            "It is so. M/s. K. Alpha & Co. (P) Ltd. v. State of U.P. and Ors. It follows",
            [("M/s. K. Alpha & Co. (P) Ltd. v. State of U.P. and Ors.",)],
        ),
        ("Alpha v. Beta and Gamma v. Delta apply", [("Alpha v. Beta",), ("Gamma v. Delta",)]),
        ("in Alpha v. Beta, Gamma, J. said", [("Alpha v. Beta",)]),
        (f"see {AIR}, AIR 1971 SC 5", [(None, AIR), (None, "AIR 1971 SC 5")]),
        (f"see In re Alpha Bill, {AIR}", [("In re Alpha Bill", AIR)]),
        (f"as in Alpha's case {AIR}", [("Alpha", AIR)]),
        (f"in Alpha v. Beta(1) it was held.\n(1) {AIR}", [("Alpha v. Beta", AIR)]),
        (f"in Alpha v. Beta[12] it was held.\n[11] 1950 SCR 8\n[12] {AIR}",
         [("Alpha v. Beta", AIR), (None, "1950 SCR 8")]),
        (f"in Alpha v. Beta[^3] it was held.\n[^3]: See {AIR}", [("Alpha v. Beta", AIR)]),
        ("Authorities\nAlpha v Beta\nGamma v State of Goa\nThe End",
         [("Alpha v. Beta",), ("Gamma v. State of Goa",)]),
        (f"**Alpha -vs- Beta**, {AIR}", [("Alpha v. Beta", AIR)]),
        ("Alpha -vs- Union of India", [("Alpha v. Union of India",)]),
        ("2024:AHC:12, 2024:BHC-AS:7", [(None, "2024:AHC:12"), (None, "2024:BHC-AS:7")]),
        ("Alpha v. Beta, II (2009) ACC 16 (SC)", [("Alpha v. Beta", "(2009) 2 ACC 16")]),
        ("see 150 (2008) DLT 12", [(None, "(2008) 150 DLT 12")]),
        *[(f"see {each}", [(None, SCC)]) for each in ("(1970) 1 SCC page 5", "1970 1 SCC p. 5")],
        *[(f"see {each}", [(None, AIR)]) for each in ("AIR 1970 SC page 10", "1970 AIR (SC) 10")],
        ("see 2010 (3) RCR (Criminal) 12", [(None, "(2010) 3 RCR (Cri) 12")]),
        ("see 2022 LiveLaw (Del) 57", [(None, "2022 LiveLaw Del 57")]),
        (f"see “Alpha v. Beta”, {AIR}", [("Alpha v. Beta", AIR)]),
        ("as this Court held a long time ago in the case of Alpha\nMills v. Beta",
         [("Alpha Mills v. Beta",)]),
        ("Whether Alpha v. Beta applies", [("Alpha v. Beta",)]),
        (f"as held in k. alpha vs beta mills, {AIR}", [("k. alpha v. beta mills", AIR)]),
        ("see alpha rao v union of india on this", [("alpha rao v. union of india",)]),
        ("like state of goa v alpha (1990) was", [("state of goa v. alpha",)]),
        (f"cited {AIR}, Alpha v. Beta, {SCC}, Gamma v. Delta.",
         [("Alpha v. Beta", AIR), ("Gamma v. Delta", SCC)]),
        (f"1. {AIR} - Alpha v. Beta; AIR 1980 SC 1 - Gamma v. Delta.",
         [("Alpha v. Beta", AIR), ("Gamma v. Delta", "AIR 1980 SC 1")]),
        (f"see AIR 1950 SC 1, Alpha v. Beta, {AIR}, Gamma v. Delta, 1971 Zed 4.",
         [(None, "AIR 1950 SC 1"), ("Alpha v. Beta", AIR), ("Gamma v. Delta",)]),
        ("in 2006 ACJ 13 (SC) in the case of Alpha -vs- Beta", [("Alpha v. Beta", "2006 ACJ 13")]),
        ("Alpha v. Beta, (1970) 1 SCC\n14\n5 settles it", [("Alpha v. Beta", SCC)]),
        ("Alpha v. Beta, (1970) 1 SCC\n5\n14. It settles it", [("Alpha v. Beta", SCC)]),
        *[(f"Alpha v. Beta{gap}{SCC}", [("Alpha v. Beta", SCC)]) for gap in ("3 ", " – ")],
        (f"barred [Alpha v. Beta][1].\n[1] {SCC}", [("Alpha v. Beta", SCC)]),
        (f"in Alpha V/s. Beta[5], it was held.\n[5] {SCC}", [("Alpha v. Beta", SCC)]),
        (f"Alpha (2) v. St. Ann's School, {SCC}", [("Alpha (2) v. St. Ann's School", SCC)]),
        (f"Alpha v. Beta and other, {SCC}", [("Alpha v. Beta and other", SCC)]),
        ("Alpha v. Beta and other cases", [("Alpha v. Beta",)]),
        ("Alpha v. Beta AIRONLINE 2020 Bom 5", [("Alpha v. Beta", "AIR OnLine 2020 Bom 5")]),
        ("a landlord vs tenant dispute in 1990", []),
        ("Shri K. V. Alpha read Part V of the Act in the Tenant's case", []),
    ],
)  # fmt: skip
def test_names_and_citations(text, cases):
    assert [(case.name, *case.citations) for case in scan(text).references] == cases


@pytest.mark.parametrize(
    ("later", "mentions"),
    [
        ("Alphonsa Gamma (supra) applies.", [2]),
        ("So Alphonsa's case applies.", [2]),
        ("So Alfonsa Gamma vs. State of Kerala & Ors. applies.", [2]),
        (f"See {SCC}.", [2]),
        (f"See Alphonsa v. State, {AIR}, and Gamma case.", [3]),
        ("See Alphonsa Gamma v. State of Kerala, AIR 1965 Ker 3.", [1, 1]),
        (f"See Tenant v. Landlord, {AIR}.", [1, 1]),
        ("The prosecution case and Delta (supra) fail.", [1]),
    ],
)
def test_mentions_of_one_case_are_grouped(later, mentions):
    text = f"In Alphonsa Gamma v. State of Kerala, {AIR} : {SCC}, it was so held. {later}"
    assert [len(case.spans) for case in scan(text).references] == mentions


def test_a_judgment_does_not_cite_itself():
    header = Header(title="Alpha v Beta and Others", citations=(AIR,))
    text = f"Alpha vs Beta on appeal. See {AIR}, and the earlier Alpha v. Beta, AIR 1960 SC 1."
    assert [case.citations for case in scan(text, header).references] == [("AIR 1960 SC 1",)]


@pytest.mark.parametrize(
    ("lead", "party"),
    [
        ("on Article 19(1)(f) of the Constitution and ", "Union of India"),
        ("on section 4 of the Ferries and Tolls Act, ", "Alpha and Sons"),
        ("under s. 302 IPC and ", "Alpha"),
        ("as held in ", "Controller, Ferries Act, Goa"),
    ],
)
def test_a_provisions_act_is_no_part_of_the_next_name(lead, party):
    [case] = scan(f"{lead}{party} v. Beta, {AIR}").references
    assert case.name == f"{party} v. Beta"


def test_a_citation_after_connected_matters():
    [case] = scan(f"in Alpha vs. State of Goa and other connected matters {SCC} it was").references
    assert case.citations == (SCC,)
