"""What speaks for each provision."""

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64, Kernel, Matrix, Out
from nazeer.rank.contract import NO_DOCS, Situation
from nazeer.rank.features.short_query import Lay
from nazeer.rank.model import Features
from nazeer.rank.query import full_score
from nazeer.rank.retrieve import Evidence
from nazeer.rank.statute_cache import held
from nazeer.rank.weights import Fitted
from nazeer.store.protocol import Store

PLAIN_TERMS = 90
"""Below this many words, stop words apart, the catalogue and the encoder have a say."""
_LEAST_KNOWN, _LEAST_ODDS = 20, -5.0
"""The statistics propose a provision only from this many known terms, at these log-odds."""
_UNLISTED_ODDS = -8.0
_BY_TEXT = 200

_NAMES = (
    "votes",
    "reliance",
    "close votes",
    "text",
    "listed",
    "statistics",
    "base rate",
    "votes if listed",
    "OWN VOTES",
    "ONLY CROSSED",
    "NAMED",
)
"""Those in capitals are not weighed: they tell why a provision is a candidate."""
_VOTES, _RELIANCE, _CLOSE, _TEXT, _LISTED, _ODDS, _BASE, _IF_LISTED, _OWN, _CROSSED = range(10)
_FLOORS = np.array([[3e-3], [3e-4]], np.float32)


def provision_features(
    store: Store,
    situation: Situation,
    evidence: Evidence,
    fitted: Fitted,
    *,
    short: bool,
    encoding: bool,
) -> Features:
    applied, statistics = evidence.applied, fitted.statistics
    odds, known = statistics.log_odds(evidence.query.keys, evidence.counts)
    texts, text_scores = _by_text(store, evidence, _BY_TEXT)
    parts = [applied.targets, texts]
    if known >= _LEAST_KNOWN:
        parts.append(statistics.provision_ids[odds > _LEAST_ODDS])
    if lay := Lay(store, situation, evidence, fitted, encoding=encoding) if short else None:
        parts.append(lay.proposed)
    if named := evidence.named_provisions:
        parts.append(np.fromiter(named, np.int64))
    candidates = Table(np.concatenate(parts))
    provision_ids, places = candidates.keys, candidates.places
    table = np.zeros((len(_NAMES), len(provision_ids)), np.float32)
    _tally(table, places, applied.starts, applied.mentions, evidence.votes, text_scores)
    table[_CLOSE] = np.sqrt(table[_VOTES] * np.float32(evidence.closeness))
    table[_CROSSED] *= held(store).table.find(provision_ids) < 0
    rows = statistics.table.find(provision_ids)
    table[_LISTED] = listed = rows >= 0
    table[_ODDS] = np.where(listed, odds[rows], _UNLISTED_ODDS)
    table[_BASE] = np.where(listed, statistics.base[rows], _UNLISTED_ODDS)
    np.log(table[:2] + _FLOORS, out=table[:2])
    np.multiply(table[_LISTED], table[_VOTES], out=table[_IF_LISTED])
    if named:
        table[-1][places[-len(named) :]] = 1
    features = Features(provision_ids, _NAMES, table)
    return features.plus(lay.features(candidates, table[_CLOSE])) if lay else features


@Kernel
def _tally(
    table: Out[Matrix[F32]], places: I64, starts: I64, mentions: F32, votes: F32, text_scores: F32
) -> None:
    """`places` has the candidate of each edge, then of each text, then of other proposals."""
    voters = len(votes)
    for voter in range(voters):
        vote_weight = votes[voter]
        for edge in range(starts[voter], starts[voter + 1]):
            at = places[edge]
            table[_VOTES, at] += vote_weight
            table[_RELIANCE, at] += vote_weight * vote_weight * np.sqrt(abs(mentions[edge]))
            table[_OWN, at] += vote_weight * (mentions[edge] > 0)
    # The counterpart of a cited provision is listed only if it has some claim of its own.
    for edge in range(starts[voters]):
        at = places[edge]
        if mentions[edge] < 0 and not table[_OWN, at]:
            table[_CROSSED, at] = 1
    for proposal in range(starts[voters], len(places)):
        table[_CROSSED, places[proposal]] = 0
    for text in range(len(text_scores)):
        at = places[starts[voters] + text]
        table[_TEXT, at] = max(table[_TEXT, at], text_scores[text])


def _by_text(store: Store, evidence: Evidence, count: int) -> tuple[I64, F32]:
    """The handles of the held statutes that match best, and the share of the query that they do."""
    if not (statutes := store.stats().statutes):
        return NO_DOCS, np.empty(0, np.float32)
    docs, scores = store.match("statutes", evidence.query).top(count)
    return store.doc_features(docs).ties, scores / np.float32(full_score(evidence.query, statutes))
