import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.law.codes import BNS, BNSS, CRPC, IPC, corresponds_to


@pytest.mark.parametrize(
    ("asked", "act", "expected"),
    [
        ((IPC, "302"), BNS, ["103"]),
        (("I.P.C.", "498-a"), BNS, ["85", "86"]),
        ((IPC, "34"), BNS, ["3(5)"]),
        ((IPC, "304", "Part II"), BNS, ["105"]),
        ((IPC, "376"), BNS, ["64", "65(1)"]),
        ((IPC, "376", "(2)(g)"), BNS, ["64"]),
        ((IPC, "376", "(3)"), BNS, ["65(1)"]),
        ((BNS, "3", "(5)"), IPC, ["34"]),
        ((BNS, "3", "5"), IPC, ["34"]),
        (("bns", "3(5)"), IPC, ["34"]),
        ((BNS, "318"), IPC, ["415", "417", "418", "420"]),
        ((BNS, "65", "(1)"), IPC, ["376(3)"]),
        ((BNS, "103", "(1)"), IPC, ["302"]),
        ((BNS, "351", "(1)"), IPC, ["503"]),
        ((BNS, "351", "(2)"), IPC, ["506"]),
        ((BNS, "309", "(2)"), IPC, ["390"]),
        ((BNS, "2", "(1)"), IPC, ["33"]),
        ((BNS, "8", "(6)"), IPC, ["68", "69"]),
        ((BNS, "137", "(1)(b)"), IPC, ["361"]),
        ((BNS, "137", "(1)"), IPC, ["359", "360", "361"]),
        ((CRPC, "482"), BNSS, ["528"]),
        ((BNSS, "482"), CRPC, ["438"]),
        ((CRPC, "156", "(3)"), BNSS, ["175"]),
        ((BNSS, "35"), CRPC, ["41", "41A"]),
    ],
)
def test_counterparts(asked, act, expected):
    found = corresponds_to(*asked)
    assert [(p.act, p.number + (p.clause or "")) for p in found] == [(act, e) for e in expected]


@pytest.mark.parametrize(
    "asked",
    [
        (IPC, "377"),
        (CRPC, "144A"),
        (BNS, "111"),
        (BNSS, "356"),
        (IPC, "142"),
        (BNS, "324", "(3)"),
        ("Code of Criminal Procedure, 1898", "439"),
        ("Arms Act, 1959", "25"),
        (None, "302"),
    ],
)
def test_deleted_new_and_unlisted_provisions_have_no_counterpart(asked):
    assert corresponds_to(*asked) == ()


@given(st.sampled_from([IPC, BNS, CRPC, BNSS]), st.integers(1, 531).map(str))
def test_every_counterpart_leads_back(act, number):
    for other in corresponds_to(act, number):
        back = corresponds_to(other.act, other.number, other.clause)
        assert (act, number) in [(p.act, p.number) for p in back]


@pytest.mark.parametrize(
    ("old", "new"), [("65B", ["63"]), ("27", ["23"]), ("113B", ["118"]), ("166", [])]
)
def test_the_law_of_evidence(old, new):
    assert [each.number for each in corresponds_to("Evidence Act", old)] == new


@pytest.mark.parametrize(
    ("new", "clause", "old"),
    [
        ("146", "(3)", ["142"]),
        ("146", "(4)", ["143"]),
        ("132", "(3)", ["127"]),
        ("74", "(2)", ["75"]),
    ],
)
def test_a_merged_section_of_the_law_of_evidence(new, clause, old):
    assert [each.number for each in corresponds_to("BSA", new, clause)] == old
