"""Both stores against BM25 as its formula has it, on more documents than a first pass takes."""

import json
import math
import random
from collections import Counter

import numpy as np
import pytest
from store.contract.cases import ids_of, query
from writing import prose

from nazeer import Collection
from nazeer.index.analyser import bag, tokens
from nazeer.index.bm25 import K1, B
from nazeer.store.protocol import IndexFilter

WORDS = prose(0, 3000).lower().replace(".", "").split()


def words(seed, count):
    odds = [1 / rank for rank in range(1, len(WORDS) + 1)]
    return " ".join(random.Random(seed).choices(WORDS, odds, k=count))


TEXTS = {f"j{seed}": words(seed, 20 + seed * 7 % 500) for seed in range(400)}
TEXTS |= {f"tie{n}": f"quokka {word}" for n, word in enumerate(WORDS[-30:])}


@pytest.fixture(scope="module")
def crowd(place, tmp_path_factory):
    file = tmp_path_factory.mktemp("crowd") / "crowd.jsonl"
    file.write_text("".join(json.dumps({"id": id, "text": t}) + "\n" for id, t in TEXTS.items()))
    with place() as location:
        collection = Collection(location)
        collection.add(file)
        with collection.reading() as store:
            yield store


def by_formula(asked):
    terms = {id: tokens(text).terms for id, text in TEXTS.items()}
    bags = {id: dict(zip(*(a.tolist() for a in bag(t)), strict=True)) for id, t in terms.items()}
    holders = Counter(key for each in bags.values() for key in each)
    weights = dict(zip(asked.keys.tolist(), asked.weights.tolist(), strict=True))
    mean, scores = np.mean([len(each) for each in terms.values()]), Counter()
    for id, counts in bags.items():
        norm = K1 * (1 - B + B * len(terms[id]) / mean)
        for key in counts.keys() & weights.keys():
            idf = math.log((len(TEXTS) + 1) / (holders[key] + 0.5)) ** asked.idf_exponent
            scores[id] += weights[key] * idf * counts[key] / (counts[key] + norm)
    return scores


@pytest.mark.parametrize(
    ("text", "idf_exponent", "count"),
    [
        (words(-1, 5), 1.0, 10),
        (words(-2, 300), 1.5, 20),
        (words(-3, 2500), 1.5, 20),
        (" ".join(TEXTS.values()), 0.5, 100_000),
    ],
    ids=["short", "a page", "over the limit of clauses", "everything"],
)
def test_scores_are_exact(crowd, text, idf_exponent, count):
    asked = query(text)._replace(idf_exponent=idf_exponent)
    expected = by_formula(asked)
    docs, scores = crowd.match("cases", asked).top(count)
    assert scores.tolist() == pytest.approx([s for _, s in expected.most_common(count)], rel=1e-3)
    assert scores.tolist() == pytest.approx([expected[id] for id in ids_of(crowd, docs)], rel=1e-3)


@pytest.mark.parametrize("place", ["opensearch"], indirect=True)
def test_the_strongest_terms_nominate_unless_they_find_too_few(crowd, monkeypatch):
    monkeypatch.setattr("nazeer.store.opensearch.match.LEAST_POSTINGS", 0)
    asked = query(words(-6, 300))._replace(idf_exponent=1.5)
    best = [id for id, _ in by_formula(asked).most_common(10)]
    assert ids_of(crowd, crowd.match("cases", asked).top(10).docs) == best
    monkeypatch.setattr("nazeer.store.opensearch.match.POSTINGS_EACH", 0)
    assert len(crowd.match("cases", asked).top(50).docs) == 50


def test_the_last_word_of_a_long_query_counts(crowd):
    asked = query(f"{words(-4, 2500)} quokka")
    weights = np.where(asked.keys == tokens("quokka").terms[0], 1, 1e-4).astype(np.float32)
    docs, _ = crowd.match("cases", asked._replace(weights=weights)).top(30)
    assert all(id.startswith("tie") for id in ids_of(crowd, docs))


def test_equal_scores_go_by_tie(crowd):
    match = crowd.match("cases", query("quokka"))
    docs, scores = match.top(100)
    assert (len(docs), len(set(scores.tolist()))) == (30, 1)
    assert (np.diff(crowd.doc_features(docs).ties) > 0).all()
    assert match.top(4).docs.tolist() == docs[:4].tolist()


def test_limits_apply_before_the_cut(crowd):
    limits = IndexFilter(terms=(tuple(tokens(" ".join(WORDS[1000:1020])).terms.tolist()),))
    asked, passing = query(words(-5, 50)), ids_of(crowd, crowd.docs_matching([], limits))
    best = [id for id, _ in by_formula(asked).most_common() if id in passing]
    assert ids_of(crowd, crowd.match("cases", asked).top(10, limits).docs) == best[:10]
