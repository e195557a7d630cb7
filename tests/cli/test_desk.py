import json

import pytest


@pytest.mark.parametrize(
    ("arguments", "code", "expected"),
    [
        (["show", "invented-lodger"], 0, "Warning: overruled"),
        (["show", "invented-tenant", "--brief"], 0, "Cites 1 case (1 stored)"),
        (["show", "invented-sra-6"], 0, "Section 6, Specific Relief Act, 1963"),
        (["show", "--provision", "85 BNS"], 0, "2 judgments, of which 2 cite only its counterpart"),
        (["show", "nothing"], 1, "no document nothing"),
        (["show"], 2, "Give an id"),
        (["find", "own bailiff", "AND", "rent"], 0, '1 judgment found for "own bailiff" AND rent'),
        (["find", "appeal", "--top", "2"], 0, "--offset 2"),
        (["find", "cheque", "--kind", "statutes"], 0, "1 provision found for cheque"),
        (["find", "title:tenant", "--sort", "newest"], 0, "found for title:tenant"),
        (["find", "(bail"], 2, "at character 1"),
        (["check", "missing.docx"], 1, "missing.docx"),
        (["memo", "invented-tenant", "--output", "-"], 0, "# Note of authorities"),
        (["memo", "invented-tenant", "--output", "note.pdf"], 2, "--format"),
    ],
)
def test_commands(desk, arguments, code, expected):
    ended, printed = desk(*arguments)
    assert (ended, expected in printed) == (code, True), printed


def test_json(desk):
    shown = json.loads(desk("show", "invented-lodger", "--json")[1])
    assert (shown["date"], shown["cited_by"][0]) == ("1998-03-09", "invented-tenant")
    assert {"kind", "by", "quote"} <= shown["warnings"][0].keys()
    found = json.loads(desk("find", "quicker", "--json")[1])
    assert (found["total"], found["cases"][0]["passages"][0]["paragraph"]) == (1, "4")


def test_check(desk, tmp_path):
    draft = tmp_path / "draft.md"
    draft.write_text(
        "Section 420 IPC aside, *Tenant v Landlord (Invented)*, (2004) 0 SCC 3 says:\n\n"
        '> "He may be his own bailiff."\n'
    )
    code, printed = desk("check", draft)
    assert code == 0
    for expected in ("ALTERED", "leaves out “not”", "Section 318(4)", "Not cited in the draft"):
        assert expected in printed
    assert json.loads(desk("check", draft, "--json")[1])["quotations"][0]["found"] is False


def test_the_headline_counts_what_was_not_checked(desk, tmp_path):
    draft = tmp_path / "draft.txt"
    draft.write_text('Her neighbour shouted "the lock has been changed".')
    printed = " ".join(desk("check", draft)[1].split())
    assert printed.startswith("No problem was found, but 1 thing could not be checked.")


def test_a_memo_replaces_only_its_own_unedited_work(desk, tmp_path):
    note = tmp_path / "note.md"
    assert desk("memo", "invented-tenant", "--output", note)[0] == 0
    assert desk("memo", "invented-clerk", "--output", note)[0] == 0
    edited = note.read_bytes() + b"My own submissions."
    note.write_bytes(edited)
    assert desk("memo", "invented-tenant", "--output", note)[0] == 1
    assert desk("memo", "nothing", "--output", note, "--force")[0] == 1
    assert note.read_bytes() == edited
    assert desk("memo", "invented-tenant", "--output", note, "--force")[0] == 0
    assert b"Landlord" in note.read_bytes()
