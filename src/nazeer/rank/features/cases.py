"""The candidate cases and their features."""

import math
from typing import NamedTuple

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64, Kernel, Matrix, Out
from nazeer.rank.model import Features, sum_by
from nazeer.rank.query import full_score, pairs_of, query_of
from nazeer.rank.retrieve import Evidence, QueryKind
from nazeer.store.protocol import Edges, Store


class CaseCandidates(NamedTuple):
    features: Features
    """The voters are the first candidates. Some candidates may fail the search's filters."""
    ties: I64
    """Each candidate's tie-breaker."""
    cited: Edges
    """The cases that the voters cite."""


def case_features(store: Store, evidence: Evidence) -> CaseCandidates:
    """Candidates are the voters, the cases that they cite, and a draft's best for each window."""
    settings, index_filter = evidence.settings, evidence.situation.index_filter
    voters, vote_weights = _with_named_cases(store, evidence)
    cited = store.cited(voters)
    parts = [voters, cited.targets]
    if index_filter != evidence.voter_filter:
        parts.append(evidence.match.top(settings.voters, index_filter).docs)
    if evidence.kind is QueryKind.DRAFT:
        found, window_margins = _windows(store, evidence)
        parts.append(found)
    candidates = Table(np.concatenate(parts))
    docs, places, size = candidates.keys, candidates.places, len(candidates.keys)
    ties, citers = store.doc_features(docs, index_filter.before)
    own, from_citers, similar_citers, cites_similar = tallies = np.zeros((4, size), np.float32)
    _tally(places, cited.starts, vote_weights, tallies)
    votes = (settings.own_vote * own.astype(np.float64) + from_citers).astype(np.float32)
    text, top_ten = evidence.match.scores(docs), evidence.scores[:10].tolist() or [1.0]
    last = np.float64(evidence.scores[-1] if evidence.has_all_voters else 0)
    sources = places[: len(voters)].repeat(np.diff(cited.starts))
    targets = places[len(voters) :][: len(sources)]
    margins, best_citer = (text - last) / top_ten[-1], np.zeros(size, np.float32)
    np.maximum.at(best_citer, targets, margins[sources].astype(np.float32))
    rows = {
        "own vote": np.log(own + 5e-4),
        "citers' votes": np.log(from_citers + 1e-3),
        "votes": np.log(votes + 1e-4),
        "similar citers": np.log(similar_citers + 1),
        "cites similar": np.log(cites_similar + 3e-3),
        "often cited": np.log(citers + 1),
        "text": margins,
        "best citer": best_citer,
        "lead": np.full(size, (top_ten[0] - last) / top_ten[-1]),
        "share of best": text / top_ten[0],
        "match": text / np.float32(evidence.word_unit),
    }
    if evidence.kind is QueryKind.DRAFT:
        hits = places[len(places) - len(found) :]
        peak = np.zeros(size, np.float32)
        np.maximum.at(peak, hits, window_margins)
        rows["best window"] = np.sqrt(peak)
        rows["all windows"] = sum_by(hits, window_margins**2, size) ** np.float32(0.25)
        rows["window votes"] = np.log(sum_by(targets, peak[sources], size) + 3e-3)
    return CaseCandidates(Features.of(docs, rows), ties, cited)


def _with_named_cases(store: Store, evidence: Evidence) -> tuple[I64, F32]:
    """The voters and their weights. A case that the query names votes as the top voter does."""
    voters, weights = evidence.voters, evidence.vote_weights
    if not evidence.named_cases:
        return voters, weights
    named = np.array(evidence.named_cases, np.int64)
    share = (weights[0] if len(weights) else 1) / len(named) ** 0.5
    named = named[store.allowed(named, evidence.voter_filter)]
    return np.append(voters, named), np.append(weights, np.full(len(named), share, np.float32))


@Kernel
def _tally(places: I64, starts: I64, vote_weights: F32, tallies: Out[Matrix[F32]]) -> None:
    """`places` gives the candidate of each voter, and then of each of their citations."""
    own, from_citers, similar_citers, cites_similar = tallies[0], tallies[1], tallies[2], tallies[3]
    voters = len(vote_weights)
    for voter in range(voters):
        own[places[voter]] += vote_weights[voter]
    for voter in range(voters):
        for edge in range(starts[voter], starts[voter + 1]):
            at = places[voters + edge]
            from_citers[at] += vote_weights[voter] / math.sqrt(starts[voter + 1] - starts[voter])
            similar_citers[at] += 1
            cites_similar[places[voter]] += own[at]


def _windows(store: Store, evidence: Evidence) -> tuple[I64, F32]:
    """The top judgments for each window of a draft, and each one's margin over the last of them.

    So each issue in a draft finds its own authorities, however little of the draft it takes up.
    Pairs alone do this as well as all terms, and have far fewer postings.
    """
    terms, cases, settings = evidence.situation.terms, store.stats().cases, evidence.settings
    width = max(settings.window_terms, len(terms) // settings.most_windows)
    docs, margins, count = [], [], settings.cases_per_window
    for end in range(width, len(terms) + width, width):
        query = pairs_of(query_of(terms[:end][-width - 1 :], evidence.fitted))
        found, scores = store.match("cases", query).top(count, evidence.voter_filter)
        floor = scores[-1] if len(scores) == count else np.float32(0)
        docs.append(found)
        margins.append((scores - floor) / np.float32(full_score(query, cases)))
    return np.concatenate(docs), np.concatenate(margins)
