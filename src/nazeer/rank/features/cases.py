"""What speaks for each case."""

import math

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64, Kernel, Matrix, Out
from nazeer.rank.contract import Situation
from nazeer.rank.model import Features
from nazeer.rank.query import full_score, pairs_of, query_of
from nazeer.rank.retrieve import VOTERS, Evidence, summed
from nazeer.rank.weights import Fitted
from nazeer.store.protocol import Edges, Store

DRAFT_TERMS = 600
"""From this many words, stop words apart, a situation is also matched window by window."""
_WINDOW, _MOST_WINDOWS, _PER_WINDOW = 64, 80, 10
_OWN_VOTE = 0.3

_NAMES = (
    "own vote",
    "citers' votes",
    "votes",
    "similar citers",
    "cites similar",
    "often cited",
    "text",
    "share of best",
)
_OWN, _CITED, _VOTES, _CITERS, _CITES, _OFTEN, _TEXT, _SHARE = range(8)
_FLOORS = np.array([5e-4, 1e-3, 1e-4, 1, 3e-3, 1], np.float32)[:, None]
"""The first signals are logarithms, of their sums plus these."""


def case_features(
    store: Store, situation: Situation, evidence: Evidence, fitted: Fitted
) -> tuple[Features, I64, Edges]:
    """Also each candidate's tie-breaker, and what the voters cite.

    The voters are the first candidates. Some candidates may lie outside the limits.
    """
    voters, vote_weight, limits = evidence.voters, evidence.votes, situation.limits
    if evidence.named_cases:  # these vote as the most similar does
        named = np.array(evidence.named_cases, np.int64)
        named = named[store.allowed(named, evidence.voting)]
        share = (vote_weight[0] if len(vote_weight) else 1) / len(evidence.named_cases) ** 0.5
        voters = np.concatenate([voters, named])
        vote_weight = np.concatenate([vote_weight, np.full(len(named), share, np.float32)])
    cited = store.cited(voters)
    parts = [voters, cited.targets]
    if limits != evidence.voting:
        parts.append(evidence.match.top(VOTERS, limits).docs)
    if is_draft := len(situation.terms) >= DRAFT_TERMS:
        found, margins = _windows(store, situation, evidence, fitted)
        parts.append(found)
    candidates = Table(np.concatenate(parts))
    docs, places, size = candidates.keys, candidates.places, len(candidates.keys)
    ties, citers = store.doc_features(docs, limits.before)
    top_scores, table = (
        evidence.scores[:10].tolist() or [1.0],
        np.zeros((len(_NAMES), size), np.float32),
    )
    last = evidence.scores.item(-1) if evidence.is_full else 0.0
    text = evidence.match.scores(docs)
    _tally(table, places, cited.starts, vote_weight)
    table[_VOTES] = _OWN_VOTE * table[_OWN].astype(np.float64) + table[_CITED]
    table[_OFTEN] = citers
    table[_TEXT] = (text - np.float64(last)) / top_scores[-1]
    table[_SHARE] = text / top_scores[0]
    np.log(table[: len(_FLOORS)] + _FLOORS, out=table[: len(_FLOORS)])
    features = Features(docs, _NAMES, table)
    if is_draft:
        sources = places[: len(voters)].repeat(np.diff(cited.starts))
        targets, hits = places[len(voters) :][: len(sources)], places[len(places) - len(found) :]
        peak = np.zeros(size, np.float32)
        np.maximum.at(peak, hits, margins)
        features = features.plus(
            {
                "best window": np.sqrt(peak),
                "all windows": summed(hits, margins**2, size) ** np.float32(0.25),
                "window votes": np.log(summed(targets, peak[sources], size) + 3e-3),
            }
        )
    return features, ties, cited


@Kernel
def _tally(table: Out[Matrix[F32]], places: I64, starts: I64, vote_weight: F32) -> None:
    """`places` has the candidate of each voter, then of each edge."""
    voters = len(vote_weight)
    for voter in range(voters):
        table[_OWN, places[voter]] += vote_weight[voter]
    for voter in range(voters):
        for edge in range(starts[voter], starts[voter + 1]):
            at = places[voters + edge]
            table[_CITED, at] += vote_weight[voter] / math.sqrt(starts[voter + 1] - starts[voter])
            table[_CITERS, at] += 1
            table[_CITES, places[voter]] += table[_OWN, at]


def _windows(
    store: Store, situation: Situation, evidence: Evidence, fitted: Fitted
) -> tuple[I64, F32]:
    """Each window's best judgments, and by how much they stand out from its also-rans.

    So each issue in a draft finds its own authorities, however little of the draft it takes up.
    Pairs alone do this as well as all terms, and have far fewer postings.
    """
    terms, cases = situation.terms, store.stats().cases
    width = max(_WINDOW, len(terms) // _MOST_WINDOWS)
    docs, margins = [], []
    for end in range(width, len(terms) + width, width):
        query = pairs_of(query_of(terms[:end][-width - 1 :], fitted))
        found, scores = store.match("cases", query).top(_PER_WINDOW, evidence.voting)
        floor = scores[-1] if len(scores) == _PER_WINDOW else np.float32(0)
        docs.append(found)
        margins.append((scores - floor) / np.float32(full_score(query, cases)))
    return np.concatenate(docs), np.concatenate(margins)
