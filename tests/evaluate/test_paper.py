import json
import shutil
from pathlib import Path

import pytest
from paper_runs import Stages, needs_spacy, require_bert, shorten_training
from small_aila import write_small_aila

from nazeer.errors import NazeerError, ReadError, UsageError
from nazeer.evaluate import paper
from nazeer.evaluate.measures import score
from nazeer.evaluate.trec import read_labels, read_run
from nazeer.paper import bert
from nazeer.paper.rankers import STAND_IN
from nazeer.rank.registry import OURS, PAPERS

CASE_LABELS = "relevance_judgments_priorcases.txt"


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    shorten_training(monkeypatch)


@pytest.fixture
def small(tmp_path):
    return write_small_aila(tmp_path / "set")


@pytest.fixture
def ready():
    require_bert()


def figures(experiment):
    return [(row.ranker, row.task, row.means) for row in experiment.runs]


@needs_spacy
def test_every_figure_can_be_had_again_from_the_files(ready, small, tmp_path, monkeypatch):
    monkeypatch.setenv("NAZEER_COLLECTION", str(tmp_path / "mine"))
    experiment = paper.reproduce(small, tmp_path / "out")
    expected = {*PAPERS.items(), *((name, task) for name in OURS for task in ("cases", "statutes"))}
    assert {(row.ranker, row.task) for row in experiment.runs} == expected
    for row in experiment.runs:
        labels = read_labels(tmp_path / "out" / f"{row.task}.qrels")
        means = score(labels, read_run(row.file)).means
        assert list(labels) == ["AILA_Q11"]
        assert row.means == tuple(means[name] for name in paper.MEASURES)
        assert row.map > 0 or row.ranker == "most-cited"
        assert row.stand_in == (row.ranker in ("sent2vec", "vote"))
        assert (row.published is not None) == (row.ranker in PAPERS)
    record = json.loads((tmp_path / "out" / "record.json").read_text(encoding="utf-8"))
    assert record["settings"]["fasttext"]["seed"] == 1
    assert {"spacy", "gensim", "torch", "nazeer"} <= record["versions"].keys()
    assert STAND_IN in record["notes"]
    assert "the published figures do not compare" in record["notes"][0]
    assert not (tmp_path / "mine").exists()


@needs_spacy
def test_a_rerun_repeats_no_slow_step_even_after_an_upgrade(ready, small, tmp_path, monkeypatch):
    first, again, upgraded = paper.reproduce(small), Stages(), Stages()
    archive = shutil.make_archive(tmp_path / "zipped", "zip", small)
    assert figures(paper.reproduce(archive, progress=again)) == figures(first)
    assert all(stage.startswith("Ranking") for stage, *_ in again)

    (stale := Path(first.collection, "stale")).touch()
    monkeypatch.setattr(paper, "_code_digest", lambda: "newer")
    assert figures(paper.reproduce(small, progress=upgraded)) == figures(first)
    assert not stale.exists()
    assert not any(stage.startswith(("Removing", "Training")) for stage, *_ in upgraded)


@needs_spacy
@pytest.mark.parametrize(
    ("labels", "options", "weights", "reason"),
    [
        ("Q1 invented-supplier,Q11 invented-tenant", {}, (0.5, 0.5), "shares of BPREF"),
        ("Q1 absent,Q11 invented-tenant", {}, (0.63, 0.36), "BPREF of 0"),
        ("Q11 invented-tenant", {}, (0.63, 0.36), "no training queries"),
        ("Q1 invented-supplier", {}, (0.63, 0.36), "no training queries"),
        ("Q1 invented-supplier,Q11 invented-tenant", {"weights": "1,3"}, (0.25, 0.75), "as given"),
    ],
)
def test_the_votes_weights(ready, small, labels, options, weights, reason):
    (small / CASE_LABELS).write_text("".join(f"AILA_{row} 1\n" for row in labels.split(",")))
    (small / "relevance_judgments_statutes.txt").unlink()
    experiment = paper.reproduce(small, options=options)
    assert experiment.settings["vote"]["weights"] == weights
    assert any(reason in note for note in experiment.notes)
    runs = {row.ranker: next(iter(read_run(row.file).values())) for row in experiment.runs[:3]}
    for id, vote in runs["vote"].items():
        expected = weights[0] * runs["sent2vec"][id] + weights[1] * runs["fasttext"][id]
        assert vote == pytest.approx(expected, abs=1e-4)
    assert {row.task for row in experiment.runs} == {"cases"}


@needs_spacy
def test_a_download_is_announced_first(small, monkeypatch):
    def download(name):
        raise NazeerError(f"{name} after {told}")

    told = []
    monkeypatch.setattr(bert, "download", download)
    with pytest.raises(NazeerError, match=r"nobody/model after .*Downloading nobody/model"):
        paper.reproduce(small, options={"bert": "nobody/model"}, tell=told.append)


@needs_spacy
def test_an_unreadable_text_stops_it(ready, small):
    (small / "Object_casedocs" / "C9.txt").write_text("")
    with pytest.raises(ReadError, match=r"would mislead.*C9\.txt"):
        paper.reproduce(small)


def test_bad_requests(small):
    with pytest.raises(UsageError, match="no option 'size'"):
        paper.reproduce(small, options={"size": "20"})
    (small / "Query_doc.txt").unlink()
    with pytest.raises(ReadError, match=r"no query in Query_doc\.txt has labels"):
        paper.reproduce(small)
