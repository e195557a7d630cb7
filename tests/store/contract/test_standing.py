"""Warnings, and whose words a passage is."""

import pytest

NAMED = "Alpha Ferries v. Beta Tollkeeper, (1990) 2 SCC 145"
ABSENT = "Zutshi Barges v. Yagnik Wharf, (1980) 1 SCC 9"
FILLER = "The ferry was seized for unpaid tolls, and the owner sued for its return. " * 45
RULE = "We hold that a ferry cannot be seized for a toll."
PROTEST = "A ferry that has not paid its toll may always be seized by the keeper."
TEXTS = {
    "alpha": "Alpha Ferries v Beta Tollkeeper\nSupreme Court of India\n5 March 1990\n"
    "(1990) 2 SCC 145\n1. A toll may be levied on a ferry.\n2. The appeal is dismissed.",
    "gamma": "Gamma Bridges v Delta Carters\nSupreme Court of India\n4 April 1992\n"
    f"1. We follow {NAMED} on tolls.\n2. The appeal is dismissed.",
    "kappa": "Kappa Mills v Lambda Port\nSupreme Court of India\n5 May 1995\n"
    f"SIGMA, J.\n1. {FILLER}\n2. {RULE}\n3. We overrule {NAMED} in part.\n"
    f"4. {ABSENT} is hereby overruled.\n5. We allow the appeal.\n"
    f"OMEGA, J. (dissenting)\n1. {FILLER}\n2. {PROTEST}\n"
    "3. Gamma Bridges v. Delta Carters, (1992) 3 SCC 7 is wrongly decided.",
}


@pytest.fixture
def tolls(empty, tmp_path):
    for id, text in TEXTS.items():
        (tmp_path / f"{id}.txt").write_text(text)
    empty.add(*tmp_path.glob("*.txt"))
    return empty


def warned(case):
    return [(each.kind, each.by, each.partly) for each in case.warnings]


def test_warnings_come_and_go_with_the_judgment_that_gives_them(tolls):
    assert warned(tolls.show("alpha")) == [("overruled", "kappa", True)]
    assert warned(tolls.lookup("Zutshi Barges").authorities[0]) == [("overruled", "kappa", False)]
    relied = tolls.show("gamma")
    assert (warned(relied), [each.id for each in relied.cautions]) == ([], ["alpha"])

    tolls.remove("kappa")
    assert (warned(tolls.show("alpha")), tolls.show("gamma").cautions) == ([], ())


def test_a_dissent_is_set_apart_from_the_holding(tolls):
    shown = tolls.show("kappa")
    opinions = [(each.author, each.kind) for each in shown.opinions]
    assert (opinions, shown.outcome) == ([("Sigma", "majority"), ("Omega", "dissent")], "allowed")
    assert any(RULE in each.text for each in shown.holdings)
    assert {each.voice for each in shown.holdings} == {"court"}
    [found] = tolls.find('"always be seized"').cases
    assert {each.voice for each in found.passages} == {"dissent"}
