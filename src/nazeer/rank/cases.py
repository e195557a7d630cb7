"""Ranks cases: a model scores the candidates, and then the cases that the query names go first."""

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank.features.cases import case_features
from nazeer.rank.features.phrases import phrase_features
from nazeer.rank.model import LOWEST, Features, Model, lift, top_k
from nazeer.rank.retrieve import Evidence, QueryKind
from nazeer.store.protocol import NO_FILTER, Edges, Scored, Store


def rank_cases(store: Store, evidence: Evidence, depth: int) -> tuple[Scored, Edges]:
    """The best cases, and the voters' citations."""
    features, ties, cited = case_features(store, evidence)
    scores = _score(features, evidence)
    if (index_filter := evidence.situation.index_filter) != NO_FILTER:
        scores[~store.allowed(features.items, index_filter)] = LOWEST
    if evidence.kind is QueryKind.DRAFT and (scores > LOWEST).any():
        _rerank_by_phrases(store, evidence, features, scores, ties)
    if evidence.named_cases:
        _lift_named(evidence, features, scores)
    top = top_k(scores, ties, depth)
    return _filled_by_text(Scored(features.items[top], scores[top]), evidence, depth), cited


def _score(features: Features, evidence: Evidence) -> F32:
    settings = evidence.settings
    if evidence.is_own_words:
        # Votes lift famous cases that are off the point, and the list of authorities has those.
        weights = {"match": settings.own_words_scale, "votes": settings.own_words_votes}
        return Model(weights)(features)
    model = evidence.fitted.weights.models["draft" if evidence.kind is QueryKind.DRAFT else "cases"]
    return model(features, use_network=evidence.has_all_voters)


def _rerank_by_phrases(
    store: Store, evidence: Evidence, features: Features, scores: F32, ties: I64
) -> None:
    """Replace the top scores, in place, with the phrase model's. They stay above the rest."""
    top, with_phrases = phrase_features(store, evidence, features, scores, ties)
    model, last = evidence.fitted.weights.models["phrases"], scores[top[-1]]
    scores[top] = model(with_phrases, use_network=evidence.has_all_voters)
    lift(scores, top, last)


def _lift_named(evidence: Evidence, features: Features, scores: F32) -> None:
    """Raise the named cases, in place, above all but a judgment that the query nearly copies."""
    named = (Table(np.array(evidence.named_cases)).find(features.items) >= 0) & (scores > LOWEST)
    if named.any():
        others = scores[~named & (features.row("text") < evidence.settings.near_copy)]
        lift(scores, named.nonzero()[0], others.max(initial=LOWEST / 2))


def _filled_by_text(ranked: Scored, evidence: Evidence, depth: int) -> Scored:
    """When the candidates run out, append other matching judgments in order of their match."""
    docs, scores = ranked
    if depth <= max(len(docs), evidence.settings.voters):
        return ranked
    rest = evidence.match.top(depth, evidence.situation.index_filter).docs
    rest = rest[Table(docs).find(rest) < 0][: depth - len(docs)]
    falling = scores.min(initial=0) - np.arange(1, len(rest) + 1, dtype=np.float32) / 100
    return Scored(np.concatenate([docs, rest]), np.concatenate([scores, falling]))
