"""The fit learns what is there to learn."""

import numpy as np
import pytest

from nazeer.index.analyser import bag, tokens
from nazeer.index.provisions import Applied
from nazeer.rank.contract import Situation
from nazeer.rank.model import Features, Model
from nazeer.rank.weights import Fitted, shipped
from nazeer.training.dataset import KnownQuery
from nazeer.training.provision_classifier import fit_classifier
from nazeer.training.ranking_model import TrainingExample, fit_model, measure


def examples(seed, value):
    rng = np.random.default_rng(seed)
    tables = rng.normal(size=(300, 3, 20)).astype(np.float32)
    return [
        TrainingExample(
            Features(np.arange(20), ("a", "b", "c"), t), value(*t) == value(*t).max(), 1, "all"
        )
        for t in tables
    ]


def test_the_sum_finds_the_features_that_matter():
    weights = fit_model(examples(0, lambda a, b, c: 2 * a - b), "abc").weights
    assert weights["a"] / weights["b"] == pytest.approx(-2, abs=0.3)
    assert abs(weights["c"]) < weights["a"] / 10


def test_the_network_finds_what_a_sum_cannot():
    train, dev = (examples(seed, lambda a, b, c: a * b) for seed in (1, 2))
    model = fit_model(train, "abc", "ab")
    assert measure(dev, model)["all"] > 0.8
    assert measure(dev, Model(model.weights))["all"] < 0.4


def test_the_classifier_ties_facts_to_provisions():
    def example(text, provision_id):
        terms = tokens(text).terms
        cited = (Applied(provision_id, "Ferry Tolls Act", str(provision_id), 1),)
        return KnownQuery(None, None, Situation(text, terms), frozenset(), cited, terms, True)

    facts = {1: "ferry toll boatman river crossing", 2: "cheque bank notice drawer account"}
    classifier = fit_classifier([example(text, key) for key, text in facts.items()] * 2000)
    for key, text in facts.items():
        odds, _ = classifier.log_odds(*bag(tokens(text).terms))
        assert classifier.names[classifier.provision_ids[odds.argmax()]] == (
            "Ferry Tolls Act",
            str(key),
        )


def test_what_is_saved_is_what_is_shipped(tmp_path, monkeypatch):
    before = shipped()
    Fitted(before.weights, before.words, before.classifier).save(tmp_path)
    monkeypatch.setattr("nazeer.rank.weights.FOLDER", tmp_path)
    after = shipped.__wrapped__()
    assert after.weights == before.weights
    assert after.words.weights.tolist() == before.words.weights.tolist()
    assert after.classifier.names == before.classifier.names
