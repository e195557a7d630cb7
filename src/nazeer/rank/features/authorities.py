"""The candidate authorities and their features."""

from typing import NamedTuple

import numpy as np

from nazeer.index.hash_table import Table, distinct
from nazeer.kernels import F32, F64, I64
from nazeer.rank.features.contexts import ContextCache, context_scores
from nazeer.rank.model import LOWEST, Features, Model, sum_by, top_k
from nazeer.rank.query import full_score
from nazeer.rank.retrieve import Evidence, QueryKind
from nazeer.store.authorities import AuthorityFeatures
from nazeer.store.protocol import NO_FILTER, Edges, IndexFilter, Scored, Store

PROMISE = Model({"recent votes": 1, "context votes": 0.7, "own vote": 0.5, "case score": 0.3})
"""Chooses the candidates that the fitted model scores."""
_UNKNOWN_AGE = 30
_DAYS_IN_YEAR = 365.2425
_LEAST_ODDS = -8
"""The case ranker's log probability for a case that it did not rank."""


class AuthorityCandidates(NamedTuple):
    features: Features
    """Some candidates may fail the search's filters."""
    known: AuthorityFeatures
    cited: Edges
    """What the voters vote for. A citation that gives no vote has 0 as its target."""


def authority_features(
    store: Store,
    evidence: Evidence,
    cases: Scored,
    cache: ContextCache,
    topic: IndexFilter = NO_FILTER,
    most: int | None = None,
) -> AuthorityCandidates:
    """Candidates are the voters, the best stored cases, and all that the voters cite.

    Only voters that pass the `topic` vote for what they cite. Of thousands of candidates, only the
    `most` that are most promising are kept, so that the store is not asked about the rest.
    """
    voters, settings = evidence.voters, evidence.settings
    # The same number however many results are wanted, so that the order does not depend on that.
    best_cases = slice(settings.cases_for_authorities)
    cases = Scored(cases.docs[best_cases], cases.scores[best_cases])
    cited = store.authority_edges(voters)
    own = store.authority_of(np.concatenate([voters, cases.docs]))
    candidates = Table(np.concatenate([own, cited.targets]))
    size, places = len(candidates.keys), candidates.places
    of_voter, of_case, of_edge = (
        places[: len(voters)],
        places[len(voters) : len(own)],
        places[len(own) :],
    )

    # Ages count back from the latest voter, so they depend on neither the clock nor later cases.
    before = evidence.situation.index_filter.before
    years = store.authority_features(own[: len(voters)], before).years
    now = years.max(initial=0)
    recency = 1 / (1 + _ages(years, now) / settings.voter_half_life)
    similarity = evidence.scores
    tenth = similarity[:10].min(initial=np.inf)
    margins = (similarity - (similarity[-1] if evidence.has_all_voters else 0)) / tenth

    breadth = np.diff(cited.starts)
    source = np.arange(len(voters)).repeat(breadth)
    worth = cited.weights
    if topic != NO_FILTER:
        worth *= store.allowed(voters, topic)[source]
    voting = Edges(cited.starts, cited.targets * (worth > 0), cited.mentions)
    shares = worth / np.sqrt(breadth[source])
    discussed = shares * np.log1p(cited.mentions)
    recent = evidence.vote_weights * recency
    strong = (margins**2 * recency)[source] * discussed
    strong_votes = sum_by(of_edge, strong, size)
    # A voter that cites the same cases as the others do is on the same point.
    agreement = (strong_votes[of_edge] - strong) / max(strong.sum(), 1e-9)
    central = sum_by(source, agreement, len(voters))
    by_case = np.full(size, _LEAST_ODDS, np.float32)
    if len(cases.docs):
        odds = cases.scores - np.logaddexp.reduce(cases.scores)
        by_case[of_case] = np.maximum(odds, _LEAST_ODDS)
    matches = _context_matches(store, evidence, breadth, cache)
    count = len(matches)
    read, voter, read_worth = of_edge[:count], source[:count], worth[:count]
    best = _most_by(read, matches * np.minimum(read_worth, 1), size)
    usual = max(np.sort(matches)[-20:].min(initial=np.inf), 0.1 * best.max(initial=0), 1e-6)
    both = (matches / usual * similarity[voter] / tenth) ** 3 * recency[voter] * read_worth
    recent_votes = sum_by(of_edge, recent[source] * discussed, size) / max(recent.sum(), 1e-9)
    promising = {
        "case score": by_case,
        "own vote": np.log(sum_by(of_voter, evidence.vote_weights, size) + 5e-4),
        "recent votes": np.log(recent_votes + 1e-3),
        "context votes": np.log(sum_by(read, both, size) + 2e-2),
    }
    similar_citers, kept = sum_by(of_edge, worth, size), np.arange(size)
    if most and size > most:
        promise = PROMISE(Features.of(candidates.keys, promising))
        only_criticised = similar_citers == 0
        only_criticised[places[: len(own)]] = False
        promise[only_criticised] = LOWEST
        # Rules that follow the model look at the best voter and the best case.
        kept = distinct(top_k(promise, candidates.keys, most), of_voter[:1], of_case[:1])

    def total(places: I64, values: F32 | F64) -> F32:
        return sum_by(places, values, size)[kept]

    numbers = candidates.keys[kept]
    known = store.authority_features(numbers, before)
    rows = {name: row[kept] for name, row in promising.items()} | {
        "stored": known.docs > 0,
        "own margin": total(of_voter, margins),
        "own agreement": np.log(total(of_voter, central) + 1e-2),
        "votes": np.log(total(of_edge, evidence.vote_weights[source] * shares) + 1e-3),
        "strong votes": np.log(strong_votes[kept] + 1e-3),
        "best citer": _most_by(of_edge, margins[source] * np.minimum(worth, 1), size)[kept],
        "similar citers": np.log1p(similar_citers[kept]),
        "co-cited": np.log(total(of_edge, (central * margins * recency)[source] * shares) + 1e-4),
        "often cited": np.log1p(known.citers),
        "age": np.log(2 + _ages(known.years, now)),
        "last cited": np.log(2 + _years_since(known.latest, now)),
        "usually cited": np.log(2 + _years_since(known.mean_day, now)),
        "followed": known.followed / (np.maximum(known.citers, 1) + 2),
        "criticised": known.adverse > 0,
        "query length": np.full(len(kept), np.log1p(len(evidence.situation.terms))),
        "lead": np.full(len(kept), margins.max(initial=0)),
        "best context": np.sqrt(best[kept] / full_score(evidence.query, store.stats().cases)),
        "share of best context": best[kept] / best.max(initial=1e-6),
    }
    return AuthorityCandidates(Features.of(numbers, rows), known, voting)


def _context_matches(store: Store, evidence: Evidence, breadth: I64, cache: ContextCache) -> F32:
    """A score for each of the first edges, which are those of the top voters that cite anything."""
    settings = evidence.settings
    most = settings.read_for_short if evidence.kind is QueryKind.SHORT else settings.read_for_long
    contexts = cache.get(store, evidence.voters[breadth > 0][:most].tolist())
    return context_scores(evidence.query, evidence.doc_freqs, store.stats().cases, contexts)


def _most_by(places: I64, values: F32, size: int) -> F32:
    most = np.zeros(size, np.float32)
    np.maximum.at(most, places, values.astype(np.float32))
    return most


def _ages(years: I64, now: int) -> I64:
    return np.where(years > 0, np.maximum(now - years, 0), _UNKNOWN_AGE)


def _years_since(days: I64 | F32, now: int) -> F32:
    years = np.where(days > 0, np.maximum(now - days / _DAYS_IN_YEAR, 0), _UNKNOWN_AGE)
    return years.astype(np.float32)
