import numpy as np
import pytest
from paper_runs import TOPICS, topical_texts

from nazeer.paper import sent2vec_trainer
from nazeer.paper.sent2vec import Sent2Vec
from nazeer.paper.sentences import direction
from nazeer.paper.training import EPOCHS, tokenise


def train(texts, threads=1, epochs=EPOCHS):
    tokens = tokenise(texts)
    trainer = sent2vec_trainer.Sent2VecTrainer(tokens, 1, threads)
    for epoch in range(epochs):
        trainer.train(epoch, np.arange(len(tokens.starts) - 1), lambda read: None)
    words, sources = {word: n for n, word in enumerate(tokens.words)}, trainer.weights["sources"]
    return Sent2Vec(words, sources, len(sources) - len(words)), trainer.weights["targets"]


def margin(model):
    """The least cosine within a topic less the greatest across two. No pair shares a word."""
    first = np.array([direction(model, " ".join(topic[:4])) for topic in TOPICS])
    second = np.array([direction(model, " ".join(topic[4:])) for topic in TOPICS])
    cosines = first @ second.T
    return cosines.diagonal().min() - cosines[~np.eye(3, dtype=bool)].max()


@pytest.mark.parametrize("threads", [1, 2])
def test_related_sentences_end_up_closer_than_unrelated_ones(threads):
    assert margin(train(topical_texts(6000), threads, epochs=0)[0]) < 0.1
    assert margin(train(topical_texts(6000), threads)[0]) > 0.3


def test_word_order_is_learnt_through_pairs():
    texts = ["landlord sued tenant for eviction", "tenant sued landlord for repairs"] * 10_000
    model, targets = train(texts)

    def predicted(context):
        scores = targets @ direction(model, context)
        return max(["eviction", "repairs"], key=lambda word: scores[model.words[word]])

    assert predicted("landlord sued tenant for") == "eviction"
    assert predicted("tenant sued landlord for") == "repairs"


@pytest.mark.parametrize("place", range(6))
def test_a_word_is_never_in_its_own_context(place):
    words = dict(zip("abcdef", range(6), strict=True))
    model = Sent2Vec(words, np.zeros((6 + 1009, 1), np.float32), 1009)
    allowed = {
        *model.features(list("abcdef"[:place])),
        *model.features(list("abcdef"[place + 1 :])),
    }
    seen, context, random = set(), np.empty(40, np.int64), np.random.default_rng(0)
    for _ in range(50):
        sentence = np.arange(6, dtype=np.int32)
        stored = sent2vec_trainer._context(sentence, place, 6, 6 + 1009, random, context)
        seen.update(context[:stored].tolist())
    assert seen == allowed
