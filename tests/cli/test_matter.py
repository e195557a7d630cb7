import json

import pytest
from command_line import nazeer


@pytest.fixture
def run(invented, tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path / "home"))

    def run(*arguments, code=0):
        outcome = nazeer(*arguments, "--collection", invented.location)
        assert outcome.code == code, outcome.err
        return " ".join((outcome.out + outcome.err).split())

    return run


def test_a_matter_from_start_to_end(run):
    run("matter", "new", "Rao", "--facts", "The landlord changed the locks.")
    assert "Kept as search 1." in run("matter", "search", "Rao", "--after", "1990")
    chosen = "--quote", "his own bailiff", "--note", "Best case.", "--from-search", 1
    run("matter", "add", "Rao", "invented-tenant", *chosen)
    run("matter", "add", "Rao", "invented-lodger", "--with-provision", "420 IPC", "--note", "Bad.")
    shown = run("matter", "show", "Rao")
    for words in ("Nothing new", "[after 1990]", "“his own bailiff” (para 3)", "Overruled", "Bad."):
        assert words in shown
    run("matter", "remove", "Rao", "invented-tenant", "--passage", 1)
    assert "own bailiff" not in run("matter", "memo", "Rao", "-o", "-")
    assert "Undone: Leave out a passage of Tenant" in run("matter", "undo", "Rao")
    memo = run("matter", "memo", "Rao", "-o", "-")
    assert "own bailiff" in memo and "**Note:** Best case." in memo and "1 January 1990" in memo
    run("matter", "edit", "Rao", "--rename", "Rao appeal", "--forget-search", 1)
    assert json.loads(run("matter", "show", "Rao appeal", "--json"))["searches"] == []
    assert run("matter", "list") == "Rao appeal (3 authorities)"
    run("matter", "delete", "Rao appeal", "--yes")
    assert "no such matter" in run("matter", "show", "Rao appeal", code=1)


def test_a_drafts_list_of_authorities(run, tmp_path):
    (draft := tmp_path / "draft.txt").write_text("1. See Tenant v Landlord, (2004) 0 SCC 3.")
    assert "| (2004) 0 SCC 3 |" in run("authorities", draft, "-o", "-")
    assert "already exists" in run("authorities", draft, "-o", draft, code=1)
