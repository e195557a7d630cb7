import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from command_line import nazeer
from writing import judgment, write

from nazeer.cli import COMMANDS

ROOT = Path(__file__).parents[2]


@pytest.fixture
def held(tmp_path, monkeypatch):
    text = judgment("Tenant \x1b[31m v Landlord", "1 May 1990", "Locked out, against s. 441 IPC.")
    monkeypatch.setenv("NAZEER_COLLECTION", str(tmp_path / "collection"))
    assert nazeer("add", write(tmp_path / "files", a=text)) == (0, "", "Added 1 document.\n")
    return tmp_path


def test_search_prints_the_promised_fields(held):
    found = json.loads(nazeer("search", "locked", "out", "--json").out)
    (case,) = found["cases"]
    assert (case["id"], case["date"], case["copies"], case["warnings"]) == (
        "a",
        "1990-05-01",
        [],
        [],
    )
    assert case["passages"][0]["paragraph"] == "1"
    assert {"title", "court", "citations", "score", "cited_by_similar"} <= case.keys()
    (statute,) = [each for each in found["statutes"] if each["applied_in"]]
    assert (statute["id"], statute["number"]) == (None, "441")
    assert statute["corresponds_to"][0]["number"] == "329"


def test_a_terminal_gets_no_control_characters(held):
    (held / "facts.txt").write_text("locked out", encoding="utf-16")
    out = nazeer("search", "--file", held / "facts.txt").out
    assert "para 1  Locked out" in out
    assert "\x1b" not in out


def test_add_names_what_it_skipped_and_keeps_the_rest(held):
    outcome = nazeer("add", write(held / "more", a="Another.", empty=""))
    assert outcome.code == 1
    assert "the id a is in use" in outcome.err
    assert "empty.txt: the file is empty" in outcome.err
    assert outcome.err.endswith("Added 1 document, 1 skipped.\n")
    assert nazeer("remove", "a").code == 0
    assert json.loads(nazeer("status", "--verify", "--json").out)["cases"] == 1


def test_cite_needs_no_collection(tmp_path):
    out = nazeer(
        "cite", "u/s. 302 IPC; AIR 1970 SC 10", "--json", "--collection", tmp_path / "x"
    ).out
    found = json.loads(out)
    assert found["provisions"][0]["act"] == "Indian Penal Code, 1860"
    assert (found["cases"][0]["citations"], found["cases"][0]["id"]) == (["AIR 1970 SC 10"], None)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["search", ""], 2, "empty"),
        (["search", "rent", "--collection", "nowhere"], 1, "no collection"),
        (["--collection", "nowhere", "status"], 1, "no collection"),
        (["search", "zzqx", "--collection", "blank"], 1, "collection is empty"),
        (["search", "--file", "missing.txt"], 1, "missing.txt"),
        (["search", "rent", "--top", "0"], 2, "--top"),
        (["add", "missing.txt"], 1, "missing.txt"),
        (["add", "files", "--collection", "files/a.txt"], 1, "Cannot use"),
        (["remove", "nope"], 1, "nope"),
        (["show", "nope"], 1, "nope"),
        (["serch"], 2, "serch"),
    ],
)
def test_a_failure_is_one_clear_line(held, monkeypatch, arguments, code, cause):
    monkeypatch.chdir(held)
    (held / "blank").mkdir()
    outcome = nazeer(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (code, "", 1)
    assert cause in outcome.err


def test_help_loads_no_heavy_library():
    script = (
        "import atexit, sys, nazeer.cli; "
        "atexit.register(lambda: print('numpy' in sys.modules)); nazeer.cli.main(['--help'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("False\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_in_the_docs(command):
    docs = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert f"nazeer {command}" in docs
    options = set(re.findall(r"^  (--[\w-]+)", nazeer(command, "--help").out, re.MULTILINE))
    assert [option for option in options if option not in docs] == []


def test_help_lists_the_commands_after_one_of_them_has_run(held):
    assert nazeer("list").code == 0
    assert re.findall(r"(?m)^  ([a-z]+)  ", nazeer("--help").out) == list(COMMANDS)


def test_links_between_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors_in(target), f"{page.name}: {name}#{anchor}"


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_a_bad_file_is_named_once(tmp_path):
    (tmp_path / "draft.pdf").write_text("Rent.")
    assert nazeer("cite", "--file", tmp_path / "draft.pdf").err.count("draft.pdf") == 1
