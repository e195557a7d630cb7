import numpy as np
import pytest
from paper_runs import TOPICS, needs_extra, topical_texts

from nazeer.errors import ReadError
from nazeer.paper.sent2vec_file import read_sent2vec
from nazeer.paper.sentences import direction
from nazeer.paper.training import tokenise

pytestmark = needs_extra


@pytest.fixture(scope="module")
def models():
    from nazeer.paper.fasttext import FastText, FastTextTrainer

    tokens = tokenise(topical_texts(6000))
    trainer = FastTextTrainer(tokens, 1, 1)
    for epoch in range(5):
        trainer.train(epoch, np.arange(6000), lambda read: None)
    words = {word: n for n, word in enumerate(tokens.words)}
    return FastText(words, trainer.weights), trainer.model


@pytest.mark.parametrize("word", ["tenant", "the", "refund", "tenants", "unseen"])
def test_vectors_are_gensims(models, word):
    ours, theirs = models
    assert ours.vectors([word])[0] == pytest.approx(theirs.wv.get_vector(word, norm=True), abs=1e-6)


def test_topics_are_learnt(models):
    first, second = (
        np.array([direction(models[0], " ".join(topic[half])) for topic in TOPICS])
        for half in (slice(4), slice(4, None))
    )
    assert (first @ second.T).argmax(axis=1).tolist() == [0, 1, 2]


def test_a_real_fasttext_file_is_not_taken_for_sent2vec(models, tmp_path):
    from gensim.models.fasttext import save_facebook_model

    save_facebook_model(models[1], str(tmp_path / "wiki.bin"))
    with pytest.raises(ReadError, match=r"wiki\.bin is a fastText model"):
        read_sent2vec(tmp_path / "wiki.bin")
