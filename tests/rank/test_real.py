"""The default ranker on the public sets."""

import csv
import random

import pytest
from writing import collect, links, write

from nazeer import Collection
from nazeer.evaluate.aila import read_aila, split
from nazeer.evaluate.measures import score
from nazeer.evaluate.situations import read_situations
from nazeer.evaluate.trec import falling
from nazeer.fetch.aila import fetch_aila, name_of
from nazeer.index.provisions import provision_id


@pytest.fixture(scope="module")
def aila(aila_folder):
    return read_aila(aila_folder)


@pytest.fixture(scope="module")
def stored(aila_folder, tmp_path_factory):
    collection = Collection(tmp_path_factory.mktemp("stored"))
    fetch_aila(collection, aila_folder)
    return collection


def mean_average_precision(collection, aila, task, original=lambda id: id):
    run = {
        query: falling([(original(id), value) for id, value in collection.run(text, task)])
        for query, text in split(aila.queries, "test").items()
    }
    return score(split(aila.labels[task], "test"), run).means["MAP"]


def test_accuracy_holds_and_owes_nothing_to_names_or_order(aila, stored, tmp_path):
    texts = aila.documents["cases"] | aila.documents["statutes"]
    olds = random.Random(0).sample(sorted(texts), len(texts))
    original = {f"d{number:04}": old for number, old in enumerate(olds)}
    with (tmp_path / "names.csv").open("w", newline="") as file:
        names = csv.DictWriter(file, ["id", "act", "number"])
        names.writeheader()
        for new, old in original.items():
            if old in aila.documents["statutes"] and (name := name_of(texts[old])):
                names.writerow({"id": new, **name})
    renamed = Collection(tmp_path / "renamed")
    folder = write(tmp_path / "files", **{new: texts[old] for new, old in original.items()})
    renamed.add(folder, metadata=tmp_path / "names.csv")
    for task, least in (("cases", 0.24), ("statutes", 0.58)):
        figure = mean_average_precision(stored, aila, task)
        assert figure >= least
        assert mean_average_precision(renamed, aila, task, original.get) == pytest.approx(figure)


def share_found(collection, texts, rng, tries):
    found = []
    for id, text in texts.items():
        words = text.split()
        for start in rng.choices(range(max(len(words) - 150, 1)), k=tries):
            cases = collection.search(" ".join(words[start : start + 150]), 3).cases
            found.append(any(id in (case.id, *case.copies) for case in cases))
    return sum(found) / len(found)


def test_150_words_bring_a_judgment_into_the_top_three(aila, stored):
    rng = random.Random(1)
    texts = dict(rng.sample(sorted(aila.documents["cases"].items()), 400))
    assert share_found(stored, texts, rng, 1) >= 0.95


@pytest.mark.parametrize("size", [2, 10, 50])
def test_and_among_a_few_that_cite_each_other(aila, stored, tmp_path, size):
    pairs = sorted(links(stored))
    cited = [id for _, id in pairs]
    chosen = [max(cited, key=cited.count)]
    for id in chosen:
        near = {other for pair in pairs if id in pair for other in pair}
        chosen += sorted(near.difference(chosen))[: size - len(chosen)]
    texts = {id: aila.documents["cases"][id] for id in chosen}
    assert len(texts) == size
    assert share_found(collect(tmp_path, **texts), texts, random.Random(2), 200 // size) >= 0.95


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("medical negligence", ("medical", "negligen")),
        ("dying declaration", ("dying declaration",)),
        ("anticipatory bail", ("anticipatory bail",)),
        ("dowry death", ("dowry",)),
        ("land acquisition compensation", ("acqui", "compensation")),
    ],
)
def test_short_queries_give_cases_on_the_topic(aila, stored, query, words):
    texts = [aila.documents["cases"][case.id].lower() for case in stored.search(query, 5).cases]
    assert all(texts[0].count(word) >= 5 for word in words)
    assert all(text.count(words[-1]) >= 2 for text in texts)


def test_the_example_situations_even_without_the_encoder(stored, shared):
    situations = read_situations(shared / "examples/situations.csv")
    missed = [
        each.text
        for each in situations
        if each.provision_ids.isdisjoint(
            provision_id(found.act, found.number) for found in stored.search(each.text, 5).statutes
        )
    ]
    assert missed == []


@pytest.mark.parametrize(
    "situation",
    [
        "my neighbour's dog bit my child",
        "someone stole my phone on the bus",
        "the shop sold me a faulty fridge",
    ],
)
def test_everyday_wording_does_not_suggest_murder(stored, situation):
    assert "302" not in [each.number for each in stored.search(situation, 3).statutes]


def test_a_death_in_the_family_leads_with_succession(stored):
    situation = "papa passed away leaving no will, and my brothers deny me a share of his land"
    first = stored.search(situation).statutes[0]
    # Section 6 is for ancestral land, and this was the father's.
    assert (first.act, first.number) == ("Hindu Succession Act, 1956", "8")
