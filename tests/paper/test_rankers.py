import numpy as np
import pytest
from paper_runs import Stages, Texts, needs_spacy, require_bert, sent2vec_bytes, shorten_training

from nazeer import sample
from nazeer.errors import ReadError, UsageError
from nazeer.paper.rankers import RECIPES, STAND_IN, build
from nazeer.rank.registry import PAPERS

JUDGMENTS = {
    path.stem: path.read_text(encoding="utf-8") for path in (sample.FOLDER / "judgments").iterdir()
}
STATUTES = {
    "murder": "Murder\nWhoever causes the death of a person by a deadly weapon is imprisoned.",
    "cheque": "Bounced cheques\nA cheque returned unpaid for insufficient funds is an offence.",
    "lease": "Ending a lease\nA landlord ends a monthly tenancy by a written notice.",
    "blank": "\nof the",
}
CHEQUE = "The bank sent the cheque back for insufficient funds."


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("paper")


def corpus_for(name, cache):
    if PAPERS[name] == "statutes":
        require_bert()
    return Texts(JUDGMENTS if PAPERS[name] == "cases" else STATUTES, cache)


def test_every_name_has_a_recipe():
    assert list(RECIPES) == list(PAPERS)


@needs_spacy
@pytest.mark.parametrize("name", ["sent2vec", "fasttext", "vote"])
def test_most_judgments_are_found_from_their_middle_third(name, cache):
    corpus = corpus_for(name, cache)
    scorer = build(name, corpus, {})
    found = [
        corpus.ids[scorer(text[len(text) // 3 : 2 * len(text) // 3]).argmax()] == id
        for id, text in JUDGMENTS.items()
    ]
    assert np.mean(found) > 0.75
    assert (STAND_IN in scorer.notes) == (name != "fasttext")


@needs_spacy
def test_the_statute_runs(cache):
    corpus = corpus_for("bert-mean", cache)
    top2, mean, product = (
        build(name, corpus, {})(CHEQUE) for name in ("bert-top2", "bert-mean", "bert-product")
    )
    assert corpus.ids[top2.argmax()] == corpus.ids[product.argmax()] == "cheque"
    assert product == pytest.approx(top2 * mean)
    assert [corpus.by_id(scores)["blank"] for scores in (top2, mean)] == [0, 0]


@needs_spacy
@pytest.mark.parametrize(
    ("options", "a", "b"), [({}, 0.63, 0.36), ({"weights": ".01,.03"}, 0.25, 0.75)]
)
def test_the_vote_is_a_weighted_sum(cache, options, a, b):
    corpus = corpus_for("vote", cache)
    first, second = (build(name, corpus, {})(CHEQUE) for name in ("sent2vec", "fasttext"))
    assert build("vote", corpus, options)(CHEQUE) == pytest.approx(a * first + b * second)


@needs_spacy
@pytest.mark.parametrize("name", ["vote", "bert-product"])
def test_ids_order_and_spacing_change_nothing(name, tmp_path, monkeypatch):
    shorten_training(monkeypatch)
    corpus = corpus_for(name, tmp_path / "one")
    expected = corpus.by_id(build(name, corpus, {})(CHEQUE))
    texts = dict(zip(corpus.ids, corpus.texts(), strict=True))
    other = Texts({id[::-1]: text + " \n" for id, text in texts.items()}, tmp_path / "two")
    scores = other.by_id(build(name, other, {})(CHEQUE))
    assert {id[::-1]: score for id, score in scores.items()} == expected


@needs_spacy
@pytest.mark.parametrize("name", RECIPES)
def test_a_second_build_repeats_nothing_and_a_situation_leaves_no_trace(name, cache):
    def files():
        return {path.name: path.read_bytes() for path in cache.iterdir()}

    build(name, corpus_for(name, cache), {})
    before, stages, corpus = files(), Stages(), corpus_for(name, cache)
    scorer = build(name, corpus, {}, stages)
    for situation in ("My client hid the zamindari deeds.", "John Smith", "?!"):
        scores = scorer(situation)
        assert len(scores) == len(corpus.ids) and np.isfinite(scores).all()
    assert stages == []
    assert files() == before


@needs_spacy
def test_a_pretrained_model_is_used_as_it_is(tmp_path):
    model = tmp_path / "model.bin"
    corpus = Texts({"a": "The rent.", "b": "The bail.", "c": "Nothing known."}, tmp_path / "cache")
    for lease, expected in [([3, 4], (0.6, 0.8, 0)), ([8, 6, 0], (0.8, 0.6, 0))]:
        matrix = np.vstack([np.eye(2, len(lease)), lease])
        model.unlink(missing_ok=True)
        model.write_bytes(sent2vec_bytes(["rent", "bail", "lease"], matrix, ngrams=1))
        scorer = build("sent2vec", corpus, {"sent2vec": str(model)})
        assert corpus.by_id(scorer("A lease")) == pytest.approx(
            dict(zip("abc", expected, strict=True))
        )
        assert scorer.notes == ()


@needs_spacy
def test_one_poolings_cache_does_not_serve_another(tmp_path):
    used, fresh = (corpus_for("bert-top2", tmp_path / name) for name in ("used", "fresh"))
    last = build("bert-top2", used, {})(CHEQUE)
    first, second = (build("bert-top2", each, {"pooling": "cls"})(CHEQUE) for each in (used, fresh))
    assert first == pytest.approx(second, abs=1e-5)
    assert first != pytest.approx(last, abs=1e-2)


@needs_spacy
def test_a_phrase_file_changes_the_ranking(tmp_path):
    corpus = corpus_for("bert-top2", tmp_path / "cache")
    (tmp_path / "edits.csv").write_text("id,add\nmurder,bank sent|cheque back\nabsent,rent\n")
    scorer = build("bert-top2", corpus, {"phrases": str(tmp_path / "edits.csv")})
    assert corpus.by_id(scorer(CHEQUE))["murder"] == 1
    assert scorer.notes[0].endswith("fit no statute in the collection: 3.")


def test_bad_requests_are_refused_before_any_slow_step(tmp_path):
    corpus = Texts(JUDGMENTS, tmp_path / "cache")
    (tmp_path / "model.bin").write_text("a web page")
    with pytest.raises(ReadError, match="not a Sent2Vec model"):
        build("vote", corpus, {"sent2vec": str(tmp_path / "model.bin")})
    with pytest.raises(UsageError, match="fasttext ranker has no option 'bert'"):
        build("fasttext", corpus, {"bert": "x"})
    with pytest.raises(UsageError, match="not one of the paper's runs"):
        build("word2vec", corpus, {})
    assert corpus.readings == 0


@pytest.mark.parametrize("name", RECIPES)
def test_an_empty_corpus(name, tmp_path):
    assert build(name, Texts({}, tmp_path), {})("rent").tolist() == []
