"""The candidate provisions and their features."""

from typing import NamedTuple

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64, Kernel, Mask, Matrix, Out
from nazeer.rank.catalogue_index import catalogue
from nazeer.rank.contract import NOTHING
from nazeer.rank.features.everyday import EverydayQuery
from nazeer.rank.model import Features
from nazeer.rank.query import full_score
from nazeer.rank.retrieve import Evidence
from nazeer.rank.statute_cache import StoredStatutes
from nazeer.store.protocol import Scored, Store

_UNLISTED_LOG_ODDS = -8.0
"""Stands in for the classifier's answer about a provision that it does not know."""


class ProvisionCandidates(NamedTuple):
    features: Features
    direct_votes: F32
    """From voters that cite the provision itself, not its counterpart in the other code."""
    counterpart_only: Mask
    """Not stored, and a candidate only because a voter cites its counterpart. These are dropped."""
    named: I64
    """The indexes of those that the query names."""
    everyday: EverydayQuery | None


def provision_features(
    store: Store,
    statutes: StoredStatutes,
    evidence: Evidence,
    everyday: EverydayQuery | None = None,
) -> ProvisionCandidates:
    """Candidates come from the voters, statutes' text, the classifier and the query's citations.

    For everyday wording, also from the matters, the catalogue and the encoder.
    """
    applied, classifier, settings = evidence.applied, evidence.fitted.classifier, evidence.settings
    log_odds, known = classifier.log_odds(evidence.query.keys, evidence.counts)
    by_text, named = _by_text(store, evidence), np.fromiter(evidence.named_provisions, np.int64)
    parts = [applied.targets, by_text.docs]
    if known >= settings.least_known_terms:
        parts.append(classifier.provision_ids[log_odds > settings.least_log_odds])
    if everyday:
        parts.append(everyday.proposed)
    candidates = Table(np.concatenate([*parts, named]))
    ids, places = candidates.keys, candidates.places
    votes, reliance, direct_votes, text = tallies = np.zeros((4, len(ids)), np.float32)
    _tally(places, applied.starts, applied.mentions, evidence.vote_weights, by_text.scores, tallies)
    in_classifier = classifier.table.find(ids)
    listed, log_votes = in_classifier >= 0, np.log(votes + 3e-3)
    rows = {
        "votes": log_votes,
        "reliance": np.log(reliance + 3e-4),
        "close votes": np.sqrt(votes * np.float32(evidence.closeness)),
        "text": text,
        "listed": listed,
        "statistics": np.where(listed, log_odds[in_classifier], _UNLISTED_LOG_ODDS),
        "base rate": np.where(listed, classifier.base[in_classifier], _UNLISTED_LOG_ODDS),
        "votes if listed": listed * log_votes,
    }
    if everyday:
        rows |= everyday.features(candidates, rows["close votes"])
    counterpart_only = (direct_votes == 0) & (statutes.table.find(ids) < 0)
    counterpart_only[places[len(applied.targets) :]] = False
    return ProvisionCandidates(
        features=Features.of(ids, rows),
        direct_votes=direct_votes,
        counterpart_only=counterpart_only,
        named=places[len(places) - len(named) :],
        everyday=everyday,
    )


@Kernel
def _tally(
    places: I64,
    starts: I64,
    mentions: F32,
    vote_weights: F32,
    text_scores: F32,
    tallies: Out[Matrix[F32]],
) -> None:
    """`places` gives the candidate of each of the voters' citations, and then of each text."""
    votes, reliance, direct_votes, text = tallies[0], tallies[1], tallies[2], tallies[3]
    for voter in range(len(vote_weights)):
        weight = vote_weights[voter]
        for edge in range(starts[voter], starts[voter + 1]):
            votes[places[edge]] += weight
            reliance[places[edge]] += weight * weight * np.sqrt(abs(mentions[edge]))
            direct_votes[places[edge]] += weight * (mentions[edge] > 0)
    for nth in range(len(text_scores)):
        at = places[len(mentions) + nth]
        text[at] = max(text[at], text_scores[nth])


def _by_text(store: Store, evidence: Evidence) -> Scored:
    """The ids of the stored statutes that match best, and the share of the query each matches."""
    if not (statutes := store.stats().statutes):
        return NOTHING
    docs, scores = store.match("statutes", evidence.query).top(evidence.settings.by_text)
    shares = scores / np.float32(full_score(evidence.query, statutes))
    ids, situation = store.doc_features(docs).ties, evidence.situation
    if (length := len(situation.terms) / evidence.settings.quoted_terms) < 1:
        # Many sections have all of "I want a divorce". The catalogue knows better which is meant.
        shares[catalogue().headed_otherwise(ids, situation.english)] *= np.float32(length**2)
    return Scored(ids, shares)
