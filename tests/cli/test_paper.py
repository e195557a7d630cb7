import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from paper_runs import needs_spacy, require_bert, shorten_training
from small_aila import write_small_aila

from nazeer import sample
from nazeer.cli import nazeer
from nazeer.rank.registry import PAPERS


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    shorten_training(monkeypatch)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = write_small_aila(tmp_path_factory.mktemp("set"))
    with (folder / "Query_doc.txt").open("a") as queries:
        queries.write("AILA_Q12||The cheque came back unpaid.\n")
    with (folder / "relevance_judgments_priorcases.txt").open("a") as labels:
        labels.write("AILA_Q12 Q0 invented-supplier 1\n")
    return str(folder)


def output(*arguments):
    require_bert()
    result = CliRunner().invoke(nazeer, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


@needs_spacy
def test_the_table(small):
    table = output("paper", small)
    assert re.search(r"Cases, 2 queries +P@10 +MAP +BPREF +RR", table)
    assert re.search(
        r"sent2vec \(stand-in\)( +[\d.]+){4}\n +95% interval( +[\d.]+-[\d.]+){4}\n"
        r" +published +0.0250 +0.0478 +0.0284 +0.1310\n",
        table,
    )


@needs_spacy
def test_json_and_the_same_rankers_through_search(small):
    record = json.loads(output("paper", small, "--json", "--option", "weights=63,36"))
    for run in record["runs"]:
        assert {"ranker", "task", "P@10", "MAP", "BPREF", "RR"} <= run.keys()
        if run["ranker"] in PAPERS:
            asked = ["--ranker", run["ranker"], "--collection", record["collection"], "--json"]
            found = json.loads(output("search", sample.SITUATION, *asked))[run["task"]]
            assert found[0]["id"] == Path(run["file"]).read_text(encoding="utf-8").split()[2]


def test_without_the_extra_it_gives_the_command(small):
    hidden = "gensim", "spacy", "torch", "transformers", "rake_nltk", "joblib", "huggingface_hub"
    hide = f"import sys; sys.modules.update(dict.fromkeys({hidden}))"
    script = f"{hide}; import nazeer.cli; nazeer.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "paper", small], capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and 'pip install ".[paper]"' in done.stderr
