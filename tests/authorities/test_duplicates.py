from nazeer import Collection

REASONS = """1. The appellant ran a ferry on a leased ghat and was turned out by night.
2. This judgment, Oruvan Ferries v. Palakat Estates, {citation}, shall be circulated.
3. Possession shall be restored within four weeks, with costs throughout.
"""
CAUSE_TITLE = """IN THE HIGH COURT OF BOMBAY AT GOA
WRIT PETITION NO. 6 OF 2024
Oruvan Ferries ... Petitioner
Versus
Palakat Estates ... Respondent
CORAM: A. ALPHA, J.
Dated : 1
st October 2024.
JUDGMENT
"""
COVER = """Ferries and Leases
Case Name: Oruvan v. Palakat
Citation: 2024:BHC-GOA:16
Disclaimer: This document is given as it is, and only for the purposes of study.
"""


def added(tmp_path, **texts):
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    collection = Collection(tmp_path / "collection")
    collection.add(*tmp_path.glob("*.txt"))
    return collection


def test_short_texts_with_one_citation_are_copies(tmp_path):
    reasons = REASONS.format(citation="(2002) 4 SCC 90")
    typed = "Oruvan Ferries v. Palakat Estates\nSupreme Court of India\n3 April 2002\n"
    published = "Oruvan Ferries vs Palakat Estates on 3 April, 2002\nEquivalent citations: "
    shown = added(
        tmp_path,
        a=f"{typed}Civil Appeal No. 7 of 1980\n(2002) 4 SCC 90\n\n{reasons}",
        b=f"{published}2002 (4) SCC 90\nBench: A. Rao\nJUDGMENT\n{reasons}",
    ).show("a")
    assert (shown.copies, shown.cites, shown.cited_by) == (("b",), (), ())


def test_a_judgment_under_a_cover_is_a_copy(tmp_path):
    text = CAUSE_TITLE + REASONS.format(citation="2024:BHC-GOA:16")
    text += "".join(
        f"{n}. Boat {n} sailed on day {n * 7} from pier {n * 3}.\n" for n in range(4, 60)
    )
    shown = added(tmp_path, bare=text, covered=COVER + text).show("covered")
    assert (shown.title, str(shown.date)) == ("Oruvan Ferries v Palakat Estates", "2024-10-01")
    assert (shown.copies, shown.cites, shown.cited_by) == (("bare",), (), ())
