"""Word weights: how much to discount a word that is mostly capitalised, a number, or unseen."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from nazeer.collection import Collection
from nazeer.index.analyser import tokens
from nazeer.kernels import F32, U32
from nazeer.rank.provision_classifier import ProvisionClassifier
from nazeer.rank.query import query_of
from nazeer.rank.weights import Fitted, Weights, WordWeights
from nazeer.records import Progress
from nazeer.training.dataset import KnownQuery
from nazeer.training.ranking_model import average_precision

_LEAST_JUDGMENTS = 5
_CHOICES = {
    "capitals": (0.0, 0.5, 1.0, 1.5),
    "digits": (0.0, 0.5, 1.0),
    "unseen": (0.0, 0.5),
    "repeats": (1.0, 0.7, 0.4),
    "pairs": (1.0, 0.8, 1.25),
}


def fit_words(
    collections: Sequence[Collection],
    queries: Sequence[KnownQuery],
    classifier: ProvisionClassifier,
    progress: Progress,
) -> tuple[Fitted, Fitted]:
    """Two fits: uniform weights, and the discounts that best find cited cases by text alone."""
    keys, capitals, digits = _word_shapes(collections)

    def fitted(chosen: dict[str, float]) -> Fitted:
        discounts = chosen["capitals"] * capitals**2 + chosen["digits"] * digits
        weights = np.exp(-np.append(chosen["unseen"], discounts)).astype(np.float32)
        settings = replace(Weights({}), repeats=chosen["repeats"], pairs=chosen["pairs"])
        return Fitted(settings, WordWeights(keys, weights), classifier)

    uniform = {name: values[0] for name, values in _CHOICES.items()}
    best = _coordinate_ascent(uniform, lambda chosen: _text_map(queries, fitted(chosen)), progress)
    return fitted(uniform), fitted(best)


def _coordinate_ascent(
    chosen: dict[str, float], objective: Callable[[dict[str, float]], float], progress: Progress
) -> dict[str, float]:
    best = objective(chosen)
    for done, (name, values) in enumerate(_CHOICES.items()):
        progress("Weighing words", done, len(_CHOICES))
        for value in values[1:]:
            if (found := objective(chosen | {name: value})) > best:
                best, chosen = found, chosen | {name: value}
    return chosen


def _text_map(queries: Sequence[KnownQuery], fitted: Fitted) -> float:
    total = 0.0
    for each in queries:
        with each.collection.reading() as store:
            match = store.match("cases", query_of(each.situation.terms, fitted))
            docs = match.top(100, each.situation.index_filter).docs.tolist()
        total += average_precision(np.array([doc in each.cases for doc in docs]), len(each.cases))
    return total / max(len(queries), 1)


def _word_shapes(collections: Sequence[Collection]) -> tuple[U32, F32, F32]:
    """The words of at least a few judgments, and how often each opens with a capital or a digit."""
    terms, firsts, distinct = [], [], []
    for collection in collections:
        for judgment in collection.documents("cases"):
            found = tokens(judgment.text)
            terms.append(found.terms.copy())
            firsts.append(np.frombuffer(judgment.text.encode(), np.uint8)[found.starts])
            distinct.append(np.unique(found.terms))
    keys, doc_freqs = np.unique(np.concatenate(distinct), return_counts=True)
    places, first = keys.searchsorted(np.concatenate(terms)), np.concatenate(firsts)
    uses, kept = np.bincount(places), doc_freqs >= _LEAST_JUDGMENTS
    capitals, digits = (
        (np.bincount(places, (first >= ord(a)) & (first <= ord(z))) / uses)[kept].astype(np.float32)
        for a, z in ("AZ", "09")
    )
    return keys[kept], capitals, digits
