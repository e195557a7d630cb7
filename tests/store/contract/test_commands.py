"""Each command prints the same from either store as from a second, local, build."""

import re

import pytest
from command_line import nazeer
from store.contract.cases import CITE_ALPHA, CITE_GAMMA, fill
from writing import prose

from nazeer import Collection
from nazeer.matters.changes import Add, Facts

DRAFT = f'The tenant relies on {CITE_GAMMA}, and on {CITE_ALPHA}: "The tenant paid rent."'


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    return fill(Collection(folder / "collection"), folder)


def printed(collection, arguments):
    code, out, err = nazeer(*arguments, "--collection", collection.location)
    assert code == 0, err
    return out.replace(collection.location, "")


def parts(text):
    """The text without its decimals, which may differ in their last places; and those."""
    decimal = r"-?\d+\.\d+(?:e-?\d+)?"
    return re.sub(decimal, "#", text), [float(each) for each in re.findall(decimal, text)]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["status", "--json"], '"links":4'),
        (["search", "The tenant withheld the rent", "--json"], '"cited_by_similar":["'),
        (["search", "AIR 1990 SC 77", "--json"], '"direct":"case"'),
        (["search", "302 IPC", "--json"], '"direct":"provision"'),
        (["search", "rent", "--court", "Kerala", "--json"], '"id":"alpha-again"'),
        (["search", "rent", "--provision", "420 IPC", "--before", "1-1-2000"], "Gammapur"),
        (["search", "--like", "bare", "--judge", "Two", "--json"], '"id":"gamma"'),
        (["search", "rent", "--ranker", "most-cited", "--json"], '"overruled"'),
        (["search", prose(2) + prose(3), "--json"], '"id":"bare"'),
        (["find", 'tenan* AND NOT "withheld the rent" /p rent', "--json"], '"id":"bare"'),
        (["show", "gamma", "--json"], '"by":"overrules"'),
        (["show", "murder", "--json"], '"gamma"'),
        (["cite", DRAFT, "--json"], '"id":"gamma"'),
    ],
    ids=lambda value: " ".join(value)[:40] if isinstance(value, list) else "",
)
def test_a_command(web, reference, arguments, expected):
    (text, numbers), (wanted, near) = (parts(printed(each, arguments)) for each in (web, reference))
    assert expected in text
    assert text == wanted
    assert numbers == pytest.approx(near, rel=1e-3, abs=1e-3)


def test_check_run_and_memo(web, reference, tmp_path):
    (draft := tmp_path / "draft.txt").write_text(DRAFT)
    (queries := tmp_path / "queries.txt").write_text("q1||The tenant paid rent for a murder.\n")
    for arguments in (
        ["check", draft, "--json"],
        ["run", queries, "--task", "cases"],
        ["run", queries, "--task", "statutes"],
    ):
        text, wanted = (parts(printed(each, arguments))[0] for each in (web, reference))
        assert text == wanted != ""
    memo = web.memo(["gamma", "murder"], "md", "rent")
    assert memo == reference.memo(["gamma", "murder"], "md", "rent")
    assert b"Gammapur" in memo


def test_a_matter_is_the_same_on_each_store(web, reference, tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path))
    reference.matters().create("Rao", Facts("rent"), Add("gamma"), Add("murder"))
    here, there = (each.matters()["Rao"] for each in (web, reference))
    assert here.open().news.treatments == ()
    assert here.memo("md") == there.memo("md")
