"""Ranks cases: a model scores the candidates, and then the cases that the query names go first."""

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank.features.cases import case_features
from nazeer.rank.features.phrases import phrase_features
from nazeer.rank.model import LOWEST, Features, lift, sum_by, top_k
from nazeer.rank.retrieve import Evidence, QueryKind
from nazeer.store.protocol import NO_FILTER, Edges, Scored, Store


def rank_cases(
    store: Store, evidence: Evidence, provisions: Scored, depth: int
) -> tuple[Scored, Edges]:
    """The best cases, and the voters' citations. Only a short query uses `provisions`."""
    features, ties, cited = case_features(store, evidence)
    scores = _score(features, evidence, provisions)
    if (index_filter := evidence.situation.index_filter) != NO_FILTER:
        scores[~store.allowed(features.items, index_filter)] = LOWEST
    if evidence.kind is QueryKind.DRAFT and (scores > LOWEST).any():
        _rerank_by_phrases(store, evidence, features, scores, ties)
    if evidence.named_cases:
        _lift_named(evidence, features, scores)
    top = top_k(scores, ties, depth)
    return _filled_by_text(Scored(features.items[top], scores[top]), evidence, depth), cited


def _score(features: Features, evidence: Evidence, provisions: Scored) -> F32:
    model = evidence.fitted.weights.models["draft" if evidence.kind is QueryKind.DRAFT else "cases"]
    if evidence.kind is not QueryKind.SHORT:
        return model(features, use_network=evidence.has_all_voters)
    scores, settings = model(features, use_network=False), evidence.settings
    share, voters = features.row("share of best"), len(evidence.voters)
    reliance = _reliance_on(provisions, evidence)
    scores[:voters] += settings.short_provision_boost * reliance * share[:voters]
    scores += settings.short_text_boost * np.log(share + 0.01)
    return scores


def _reliance_on(provisions: Scored, evidence: Evidence) -> F32:
    """How heavily each voter cites the top five provisions, weighted by their probabilities.

    This helps because lay wording finds the right provision more often than the right judgments.
    """
    provision_ids, scores = provisions.docs[:5], provisions.scores[:5]
    chances = np.exp(scores - scores.max(initial=LOWEST / 2))
    chances = np.append(chances / max(chances.sum(), 1), 0)
    applied = evidence.applied
    each = chances[Table(provision_ids).find(applied.targets)] * np.log1p(np.abs(applied.mentions))
    voters = np.arange(len(evidence.voters)).repeat(np.diff(applied.starts))
    return sum_by(voters, each, len(evidence.voters))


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
    """When the candidates run out, append other matching judgments in BM25 order."""
    docs, scores = ranked
    if depth <= max(len(docs), evidence.settings.voters):
        return ranked
    rest = evidence.match.top(depth, evidence.situation.index_filter).docs
    rest = rest[Table(docs).find(rest) < 0][: depth - len(docs)]
    falling = scores.min(initial=0) - np.arange(1, len(rest) + 1, dtype=np.float32) / 100
    return Scored(np.concatenate([docs, rest]), np.concatenate([scores, falling]))
