import json
import shutil

import pytest
from command_line import nazeer

from nazeer import sample


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NAZEER_COLLECTION", "collection")
    folder = shutil.copytree(sample.FOLDER / "judgments", tmp_path / "judgments")
    (folder / "invented-tenant.txt").rename(folder / "Tenant v Landlord.txt")
    assert nazeer("add", "judgments").code == 0
    (tmp_path / "queries.tsv").write_text(f"my query\t{sample.SITUATION}\nnonsense\tzzqx\n")


def test_a_run_is_scored_whatever_its_ids(stored, tmp_path):
    run = nazeer("run", "queries.tsv", "--task", "cases", "--depth", "3")
    rows = [line.split() for line in run.out.splitlines()]
    assert [(len(row), row[3], row[5]) for row in rows] == [(6, n, "default") for n in "123"]
    assert (run.code, run.err) == (0, "No match for 1 query: nonsense\n")
    (tmp_path / "run").write_text(run.out)
    (tmp_path / "qrels").write_text("my query\t0\tTenant v Landlord\t1\n")
    (scored,) = json.loads(nazeer("evaluate", "qrels", "run", "--json").out)["runs"]
    assert scored["per_query"]["my query"]["MAP"] == 1


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("gone.txt --task cases", 1, "no such file"),
        ("queries.tsv", 2, "--task"),
        ("queries.tsv --task cases --ranker bert-mean", 2, "statutes"),
        ("queries.tsv --task cases --before soon", 2, "soon"),
        ("queries.tsv --task cases --collection none", 1, "no collection"),
    ],
)
def test_a_bad_request_gets_one_line(stored, arguments, code, cause):
    run = nazeer("run", *arguments.split())
    assert (run.code, run.out, run.err.count("\n")) == (code, "", 1)
    assert cause in run.err
