from itertools import pairwise

import numpy as np
import pytest
from paper_runs import Stages, needs_extra, shorten_training, topical_texts

from nazeer.paper import training
from nazeer.paper.sent2vec_trainer import Sent2VecTrainer
from nazeer.records import no_progress


def fasttext_trainer(*arguments):
    from nazeer.paper.fasttext import FastTextTrainer

    return FastTextTrainer(*arguments)


each_trainer = pytest.mark.parametrize(
    "make", [Sent2VecTrainer, pytest.param(fasttext_trainer, marks=needs_extra)]
)


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    shorten_training(monkeypatch)


def train(make, path, progress=no_progress, texts=None, seed=1):
    texts = topical_texts(300) if texts is None else texts
    return training.trained(make, texts, path, "key", seed=seed, threads=2, progress=progress)


@pytest.mark.parametrize(
    ("small", "expected"),
    [(100, ["rare rent bail", "odd", "bail rent rent"]), (0, ["rent bail", "bail rent rent"])],
)
def test_rare_words_go_unless_the_collection_is_small(monkeypatch, small, expected):
    monkeypatch.setattr(training, "SMALL", small)
    monkeypatch.setattr(training, "MIN_COUNT", 2)
    tokens = training.tokenise(["Rare rent bail. Odd.", "Bail rent rent"])
    found = [" ".join(tokens.words[n] for n in tokens.ids[a:b]) for a, b in pairwise(tokens.starts)]
    assert found == expected
    assert (tokens.words[:2], tokens.counts[:2].tolist()) == (["rent", "bail"], [3, 2])


@each_trainer
def test_an_interrupted_training_resumes_and_ends_the_same(tmp_path, make):
    def interrupted(*arguments):
        trainer = make(*arguments)
        whole = trainer.train

        def epoch(number, *rest):
            whole(number, *rest)
            if number == 2:
                raise KeyboardInterrupt

        trainer.train = epoch
        return trainer

    with pytest.raises(KeyboardInterrupt):
        train(interrupted, tmp_path / "resumed.npz")
    stages = Stages()
    words, resumed = train(make, tmp_path / "resumed.npz", stages)
    expected_words, expected = train(make, tmp_path / "whole.npz")
    done = [done / total for _, done, total in stages if total]
    assert min(done) > 0.3 and done[-1] == 1
    assert words == expected_words
    assert all(np.array_equal(resumed[name], expected[name]) for name in expected)
    assert train(None, tmp_path / "resumed.npz", texts=[])[0] == words


@each_trainer
def test_the_seed_matters(tmp_path, make):
    one, two = (train(make, tmp_path / f"{seed}.npz", seed=seed)[1] for seed in (1, 2))
    assert not np.array_equal(one["targets"], two["targets"])


@each_trainer
@pytest.mark.parametrize(("text", "words"), [("", {}), ("rent", {"rent": 0})])
def test_next_to_no_text(tmp_path, make, text, words):
    assert train(make, tmp_path / "model.npz", texts=[text])[0] == words
