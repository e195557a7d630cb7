"""The default ranker: the judgments most like the situation vote for what they cite."""

import numpy as np

from nazeer.index.compiled import F32, F64, I64
from nazeer.index.store import Edges, Limits, Scored, Store
from nazeer.rank.baselines import by_handle
from nazeer.rank.contract import NOTHING, Depth, Ranking, Situation
from nazeer.rank.query import query_of

VOTERS = 200


def default(store: Store, situation: Situation, depth: Depth) -> Ranking:
    query, limits = query_of(situation.terms), situation.limits
    match = store.match("cases", query)
    voters, scores = match.top(VOTERS, Limits(before=limits.before))
    weights = 1 / (3 + np.arange(len(voters), dtype=np.float32))
    weights /= max(weights.sum(), 1e-9)
    cases = NOTHING
    if depth.cases and len(voters):
        cited = store.cited(voters)
        own = match.top(max(depth.cases, VOTERS), limits).docs
        shares = weights / np.sqrt(np.diff(cited.starts).clip(1))
        docs, votes = _sum(
            [cited.targets, voters, own], [_spread(cited, shares), 0.3 * weights, 0 * own]
        )
        text = match.scores(docs)
        total = np.log(votes + 1e-5) + (text - scores[-1]) / scores[:10][-1]
        total[text < scores[0] / 10] -= 20
        keep = store.allowed(docs, limits)
        docs, total = docs[keep], total[keep]
        cases = _best(docs, total, store.traits(docs).ties, depth.cases)
    applied = store.applied(voters)
    cites = applied.mentions > 0
    held = by_handle(store, store.match("statutes", query).top(max(depth.statutes, 100)))
    handles, votes = _sum(
        [applied.targets[cites], held.docs],
        [_spread(applied, weights)[cites], 0.03 * held.scores / held.scores.max(initial=1e-9)],
    )
    return Ranking(cases, _best(handles, votes, handles, depth.statutes), voters)


def _spread(edges: Edges, weights: F32) -> F32:
    return np.repeat(weights, np.diff(edges.starts))


def _sum(targets: list[I64], weights: list[F32 | I64]) -> tuple[I64, F64]:
    distinct, places = np.unique(np.concatenate(targets), return_inverse=True)
    return distinct, np.bincount(places, np.concatenate(weights)).astype(np.float64)


def _best(docs: I64, scores: F64, ties: I64, count: int) -> Scored:
    order = np.lexsort((ties, -scores))[:count]
    return Scored(docs[order], scores[order].astype(np.float32))
