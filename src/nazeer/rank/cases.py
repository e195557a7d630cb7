"""Cases in order: the weighed signals, then the rules that no weight may override."""

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank.features.phrases import phrase_features
from nazeer.rank.model import LOWEST, Features, leaders, lift
from nazeer.rank.retrieve import VOTERS, Evidence, summed
from nazeer.rank.weights import Fitted
from nazeer.store.protocol import NO_FILTER, IndexFilter, Scored, Store

_ON_TOPIC, _APPLIES = 4.0, 6.0
"""For a few words, text counts for more: votes alone would lift famous cases on other topics."""


def weigh(features: Features, evidence: Evidence, fitted: Fitted, likely: Scored | None) -> F32:
    """`likely` is given for a few words: the provisions that they suggest."""
    model = fitted.weights.models["draft" if "best window" in features.names else "cases"]
    scores = model(features, familiar=evidence.is_full and likely is None)
    if likely is not None:
        share, voters = features.row("share of best"), len(evidence.voters)
        scores[:voters] += _APPLIES * _applying(evidence, likely) * share[:voters]
        scores += _ON_TOPIC * np.log(share + 0.01)
    return scores


def order(
    store: Store,
    limits: IndexFilter,
    evidence: Evidence,
    features: Features,
    scores: F32,
    ties: I64,
    fitted: Fitted,
    depth: int,
) -> Scored:
    if limits != NO_FILTER:
        scores[~store.allowed(features.items, limits)] = LOWEST
    if "best window" in features.names and (scores > LOWEST).any():
        top, leading = phrase_features(store, evidence.query, features, scores, ties)
        last = scores[top[-1]]
        scores[top] = fitted.weights.models["phrases"](leading, familiar=evidence.is_full)
        lift(scores, top, last)
    if evidence.named_cases:  # first, unless the situation is all but a copy of another judgment
        named = (Table(np.array(evidence.named_cases)).find(features.items) >= 0) & (
            scores > LOWEST
        )
        if named.any():
            others = scores[~named & (features.row("text") < 3)]
            lift(scores, named.nonzero()[0], others.max(initial=LOWEST / 2))
    top = leaders(scores, ties, depth)
    docs, scores = features.items[top], scores[top]
    if depth > max(len(docs), VOTERS):  # whatever else matches follows, by its text alone
        rest = evidence.match.top(depth, limits).docs
        rest = rest[Table(docs).find(rest) < 0][: depth - len(docs)]
        falling = scores.min(initial=0) - np.arange(1, len(rest) + 1, dtype=np.float32) / 100
        docs, scores = np.concatenate([docs, rest]), np.concatenate([scores, falling])
    return Scored(docs, scores)


def _applying(evidence: Evidence, likely: Scored) -> F32:
    """How far each voter turns on the provisions that a few words suggest.

    Lay wording finds its provision more surely than it finds the courts' own words.
    """
    provision_ids, scores = likely.docs[:5], likely.scores[:5]
    chances = np.exp(scores - scores.max(initial=LOWEST / 2))
    chances = np.append(chances / max(chances.sum(), 1), 0)
    applied = evidence.applied
    each = chances[Table(provision_ids).find(applied.targets)] * np.log1p(np.abs(applied.mentions))
    voters = np.arange(len(evidence.voters)).repeat(np.diff(applied.starts))
    return summed(voters, each, len(evidence.voters))
