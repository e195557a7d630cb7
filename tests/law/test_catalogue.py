import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nazeer.law.acts import CONSTITUTION, listed_act, normal_number, provision_key
from nazeer.law.catalogue import entries, heading_of, identify
from nazeer.law.codes import BNS, BNSS, BSA, CRPC, EVIDENCE, IPC
from nazeer.law.headings import WHOLE_ACT
from nazeer.law.tables import rows

CPC = "Code of Civil Procedure, 1908"
LABOUR = "Industrial Disputes Act, 1947"


def entry(act, number):
    return next(e for e in entries() if (e.act, e.number) == (act, number))


def test_entries_are_canonical_and_distinct():
    assert len({provision_key(e.act, e.number) for e in entries()}) == len(entries()) > 4000
    for e in entries():
        assert listed_act(e.act) == e.act
        assert normal_number(e.number) == (e.number, None)
        assert e.heading == " ".join(e.heading.split()) != ""
        assert e.source in ("bare Act", "NCRB", "checked", "model")
        assert e.plain is None or e.plain.endswith(".")


@pytest.mark.parametrize("table", ["plain-words.tsv", "examples.tsv", "cues.tsv"])
def test_every_row_belongs_to_an_entry(table):
    acts = {e.act for e in entries()}
    for first, *cells in rows(table):
        if not cells:
            act = first
            assert act in acts
        elif first != WHOLE_ACT:
            assert heading_of(act, first), (act, first)


@pytest.mark.parametrize(
    ("act", "number", "expected"),
    [
        ("IPC", "302", "Punishment for murder"),
        ("bns", "103(1)", "Punishment for murder"),
        ("Constitution", "21-A", "Right to education"),
        ("CPC", "O. VII R. 11", "Rejection of plaint"),
        ("CPC", "11", "Res judicata"),
        ("CPC", "21A", "Bar on suit to set aside decree on objection as to place of suing"),
        (BSA, "63", "Admissibility of electronic records"),
        ("Code of Criminal Procedure, 1898", "438", None),
        (IPC, "999", None),
        ("Ferry Tolls Act", "3", None),
        (None, "302", None),
    ],
)
def test_heading_of(act, number, expected):
    assert heading_of(act, number) == expected


@pytest.mark.parametrize(
    ("number", "heading"),
    [
        ("156", "Police officer's power to investigate cognizable case"),
        ("355", "Metropolitan Magistrate's judgment"),
        ("401", "High Court's powers of revision"),
    ],
)
def test_a_heading_runs_past_its_apostrophe(number, heading):
    assert heading_of(CRPC, number) == heading


def test_model_written_headings_are_marked():
    sources = [entry(*key).source for key in [(IPC, "302"), (BNS, "103"), (LABOUR, "25F")]]
    assert sources == ["bare Act", "NCRB", "checked"]
    assert entry("Arms Act, 1959", "25").source == "model"


def test_new_codes_inherit_plain_lines():
    assert "bail" in entry(CRPC, "438").plain
    assert entry(BNSS, "482").plain == entry(CRPC, "438").plain != entry(CRPC, "482").plain
    assert entry(IPC, "420").plain in entry(BNS, "318").plain
    assert entry(BSA, "63").plain == entry(EVIDENCE, "65B").plain
    assert entry(BNSS, "482").examples == entry(CRPC, "438").examples != ()
    assert "snatches" in entry(BNS, "304").plain
    assert entry(IPC, "8").plain is None


@pytest.mark.parametrize(
    ("heading", "text", "expected"),
    [
        ("Punishment for murder", "Whoever kills is punished.", (IPC, "302")),
        ("302. PUNISHMENT FOR MURDER.—", "", (IPC, "302")),
        ("Punishment for murder", "As this Sanhita provides.", (BNS, "103")),
        ("Theft", "Whoever takes a thing.", (IPC, "378")),
        ("Theft", "(1) Whoever takes a thing. (2) He is punished.", (BNS, "303")),
        ("Snatching", "", (BNS, "304")),
        ("Snatching", "As this Code provides.", None),
        ("Examination of witnesses by police", "It may be by audio-video means.", (CRPC, "161")),
        ("Examination of witnesses by police", "Before a Presidency Magistrate.", None),
        ("Power of the High Court to issue writs", "", (CONSTITUTION, "226")),
        ("Punishment for defamaton", "", (IPC, "500")),
        ("Setting aside decree ex-parte against defendants", "", (CPC, "Order 9 Rule 13")),
        ("Definitions", "A workman, and an industrial dispute.", (LABOUR, "2")),
        ("Definitions", "In this Act, a ferry is a boat.", None),
        ("Definitions", "A workman on a ferry.", None),
        ("Revision", "The Collector may call for the record.", None),
        ("Assent to Bills", "It goes to the Governor.", (CONSTITUTION, "200")),
        ("Assent to Bills", "", None),
        ("Equality before law", "Under this Act.", None),
        ("Punishment for evading ferry tolls", "", None),
        ("Punishment for treason", "", None),
        ("", "Whoever commits murder.", None),
        (None, "", None),
    ],
)
def test_identify(heading, text, expected):
    assert identify(heading, text) == expected


@given(st.integers(0, 3999), st.sampled_from([str.upper, str.lower, lambda h: f" [{h}].-- "]))
def test_case_and_punctuation_do_not_matter(index, change):
    heading = entries()[index].heading
    assert identify(change(heading), "") == identify(heading, "")


@given(st.text(), st.text())
def test_an_answer_is_always_in_the_catalogue(heading, text):
    found = identify(heading, text)
    assert found is None or heading_of(*found)


def test_ailas_statutes_are_mostly_named_and_rightly(shared, aila_folder):
    answers = []
    with (shared / "data/aila/statute-names.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            path = aila_folder / "Object_statutes" / f"{row['id']}.txt"
            heading, text = path.read_text(encoding="utf-8").split("\n", 1)
            if found := identify(heading.removeprefix("Title: "), text.removeprefix("Desc: ")):
                answers.append(found == (row["act"], row["number"]))
    assert sum(answers) >= 170
    assert sum(answers) / len(answers) >= 0.93
