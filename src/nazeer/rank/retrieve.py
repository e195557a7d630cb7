"""What both tasks start from: what the situation names, and the judgments most like it."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from nazeer.cite.scan import scan
from nazeer.index.analyser import analyser, tokens
from nazeer.index.bm25 import Query, idf
from nazeer.index.provisions import filter_keys
from nazeer.kernels import F32, I64, U8
from nazeer.rank import cited_provisions
from nazeer.rank.contract import Situation
from nazeer.rank.query import IDF_EXPONENT, counted_query, full_score, joined, query_of
from nazeer.rank.weights import Fitted
from nazeer.records import Header, Provision
from nazeer.store.protocol import NO_FILTER, Edges, IndexFilter, Match, Store

VOTERS = 200
_NAMED_PROVISION = 6.0
"""The weight of having cited it, where an ordinary word weighs 1."""
_LIKE_TERMS = 300


class Evidence(NamedTuple):
    query: Query
    """Of the situation's own words."""
    counts: U8
    match: Match
    voting: IndexFilter
    voters: I64
    scores: F32
    votes: F32
    """Each voter's say, falling with its rank and summing to 1."""
    applied: Edges
    """The provisions that the voters cite."""
    closeness: float
    """How much of the query the best judgment matches, from 0 to 1."""
    named_cases: list[int]
    named_provisions: dict[int, Provision]
    mentions: list[Provision]
    """Each mention of a provision, even one whose Act is unknown."""

    @property
    def is_full(self) -> bool:
        """Whether there are as many voters as the networks were fitted with."""
        return len(self.voters) == VOTERS


def gather(store: Store, situation: Situation, fitted: Fitted) -> Evidence:
    found = scan(situation.text)
    provisions = [each for each in found.provisions if each.act]
    reworded = cited_provisions.in_old_numbers(situation.text, provisions)
    terms = situation.terms if reworded is None else tokens(reworded).terms
    own, counts = counted_query(terms, fitted)
    query = _citing(own, provisions) if provisions else own
    for doc in situation.like:
        query = joined(query, _like(store, doc, own, fitted))
    before = situation.limits.before
    match, voting = store.match("cases", query), IndexFilter(before) if before else NO_FILTER
    voters, scores = match.top(VOTERS, voting)
    cases: list[int] = []
    if found.references:
        from nazeer.authorities.resolve import trace

        cases = list(dict.fromkeys(filter(None, trace(store, found.references, Header()))))
    return Evidence(
        own,
        counts,
        match,
        voting,
        voters,
        scores,
        _votes(len(voters)),
        store.applied(voters),
        scores.item(0) / full_score(query, store.stats().cases) if len(scores) else 0.0,
        cases,
        cited_provisions.by_provision_id(provisions),
        found.provisions,
    )


@cache
def _votes(voters: int) -> F32:
    by_rank = 1 / (3 + np.arange(voters))
    return np.array(by_rank / by_rank.sum(), np.float32)


def summed(places: I64, values: F32, size: int) -> F32:
    return np.bincount(places, values, size).astype(np.float32)


def _citing(query: Query, provisions: list[Provision]) -> Query:
    """Judgments that cite a named provision are more alike, however they spell it."""
    keys = {key: _NAMED_PROVISION for p in provisions for key in _keys(p.act, p.number, p.clause)}
    return Query(
        np.concatenate([query.keys, np.fromiter(keys, np.uint32)]),
        np.concatenate([query.weights, np.fromiter(keys.values(), np.float32)]),
        IDF_EXPONENT,
    )


@lru_cache(maxsize=1 << 12)
def _keys(act: str, number: str, clause: str | None) -> tuple[int, ...]:
    return filter_keys(Provision(act, number, clause))


def _like(store: Store, doc: int, own: Query, fitted: Fitted) -> Query:
    """A judgment's most telling terms, weighing more in all, since few judgments share most."""
    keys, weights, _ = query_of(analyser().tokens(store.texts([doc])[doc]).terms, fitted)
    holders = store.doc_freqs("cases", keys)
    shared = np.where(holders > 1 + len(store.doc_infos([doc])[doc].copies), 1, 0.01)
    telling = np.argsort(-(weights**2) * idf(holders, store.stats().cases) * shared, kind="stable")
    keys, weights = keys[telling[:_LIKE_TERMS]], weights[telling[:_LIKE_TERMS]]
    if len(own.keys) and len(keys):
        weights *= 3 * own.weights.sum() / weights.sum()
    return Query(keys, weights, IDF_EXPONENT)
