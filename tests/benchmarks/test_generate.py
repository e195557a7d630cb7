import importlib.util
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from nazeer.collection import Collection
from nazeer.errors import NazeerError


@pytest.fixture(scope="module")
def generator():
    path = Path(__file__).parents[2] / "benchmarks" / "generate.py"
    spec = importlib.util.spec_from_file_location("generate", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.SHARD = 100
    return module


@pytest.fixture(scope="module")
def seeds(generator):
    rng = random.Random(0)

    def sentence():
        words = [generator.coin(int(rng.paretovariate(0.5)))[:-1] + "x" for _ in range(12)]
        return "See Alpha v. Beta above." if rng.random() < 0.1 else f"The {' '.join(words)}."

    return generator.Seeds(" ".join(sentence() for _ in range(40)) for _ in range(100))


@pytest.fixture(scope="module")
def texts(generator, seeds):
    return list(generator.generate(seeds, 250))


def test_the_seed_decides_the_corpus(generator, seeds, texts):
    assert list(generator.generate(seeds, 250)) == texts
    assert set(generator.generate(seeds, 250, seed=1)).isdisjoint(texts)


def test_the_vocabulary_keeps_to_the_seeds_curve(seeds, texts):
    words = re.findall(r"\b[a-z]+[xk]\b", " ".join(texts))
    assert len(set(words)) == pytest.approx(seeds.heaps(len(words)), rel=0.15)
    assert len(set(words)) > 1.3 * seeds.words


@pytest.mark.parametrize("form", ["jsonl", "text"])
def test_judgments_are_distinct_and_cite_earlier_ones(generator, texts, tmp_path, form):
    (tmp_path / "out").mkdir()
    generator.write(iter(texts), tmp_path / "out", form)
    collection = Collection(tmp_path / "collection")
    collection.add(tmp_path / "out")
    status = collection.status()
    assert (status.cases, status.copies, status.undated) == (250, 0, 0)
    cited = Counter()
    for number, text in enumerate(texts, 1):
        ids = {case.id for case in collection.cite(text.partition("JUDGMENT")[2]).cases} - {None}
        assert all(int(id[1:]) < number for id in ids)
        cited.update(ids)
    assert status.links == cited.total() > 400
    assert max(cited.values()) > 10 * cited.total() / 250


def test_too_few_seeds_are_refused(generator):
    with pytest.raises(NazeerError, match="too few"):
        generator.Seeds(["The appeal is dismissed."])
