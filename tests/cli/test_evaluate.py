import json
from pathlib import Path

import pytest
from command_line import nazeer

FILES = {
    "qrels": "AILA_Q1 0 C1 1\nAILA_Q11 0 C1 1\nAILA_Q12 0 C1 1\n",
    "first": "".join(f"AILA_Q{n} Q0 C2 1 2 a\nAILA_Q{n} Q0 C1 2 1 a\n" for n in (1, 11, 12)),
    "second": "AILA_Q11 Q0 C1 1 1 b\nAILA_Q12 Q0 C1 1 1 b\nother Q0 C1 1 1 b\n",
    "some.txt": "AILA_Q1||text\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.mark.parametrize(
    ("chosen", "means"),
    [
        ("", [0.5, 2 / 3]),
        ("--split test", [0.5, 1]),
        ("--split train", [0.5, 0]),
        ("--queries some.txt", [0.5, 0]),
    ],
)
def test_the_mean_is_over_the_chosen_labelled_queries(chosen, means):
    result = nazeer("evaluate", "qrels", "first", "second", "--json", *chosen.split())
    first, second = json.loads(result.out)["runs"]
    assert [first["means"]["MAP"], second["means"]["MAP"]] == pytest.approx(means)
    assert second["against_first"]["MAP"]["mean"] == pytest.approx(means[1] - means[0])
    assert (first["ignored"], second["ignored"]) == ([], ["other"])
    assert "second: ignored 1 query with no labels: other" in result.err


def test_the_table():
    out = nazeer("evaluate", "qrels", "first", "second", "--split", "test", "--per-query").out
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert "MAP 1.0000 1.0000 to 1.0000 +0.5000 +0.5000 to +0.5000 0.5000" in rows
    assert "AILA_Q11 0.1000 1.0000 1.0000 1.0000 1.0000 1.0000 1.0000" in rows


def test_files_in_the_wrong_order_are_refused():
    result = nazeer("evaluate", "first", "qrels")
    assert (result.code, result.out) == (1, "")
    assert result.err.startswith("nazeer: first: line 1 is not 'query 0 document grade'")


def test_the_split_is_only_for_aila():
    Path("qrels").write_text("q1 0 C1 1\n")
    assert nazeer("evaluate", "qrels", "first", "--split", "test").code == 2
