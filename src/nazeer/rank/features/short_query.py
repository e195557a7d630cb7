"""Candidates and features for a short query, from the catalogue's words and the encoder."""

import numpy as np

from nazeer.index import encoder
from nazeer.index.analyser import tokens
from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank import catalogue_index, cited_provisions
from nazeer.rank.query import pairs_of, query_of
from nazeer.rank.retrieve import Evidence
from nazeer.rank.statute_cache import StoredStatutes
from nazeer.store.protocol import Scored, Store


class ShortQuery:
    def __init__(
        self, store: Store, statutes: StoredStatutes, evidence: Evidence, *, use_encoder: bool
    ) -> None:
        self._catalogue = catalogue = catalogue_index.catalogue()
        text, query, settings = evidence.situation.text, evidence.query, evidence.settings
        if evidence.mentions:
            text = cited_provisions.without(text, evidence.mentions)
            query = query_of(tokens(text).terms, evidence.fitted)
        bm25 = catalogue.scores(query)
        self._bm25 = bm25 / max(bm25.max(), np.float32(1e-9))
        found = [_top(Scored(catalogue.provision_ids, bm25), 0, settings.by_catalogue)]
        self.encoded: Scored | None = None
        """Each provision's cosine with the query, if the encoder was used."""
        # The encoder finds something near to any string, so some word must be a known one.
        if use_encoder and len(query.keys) and (bm25.any() or len(evidence.voters)):
            vector = encoder.encode([text])[0]
            others, vectors = statutes.vectors(store)
            cosines = np.concatenate([catalogue_index.vectors() @ vector, vectors @ vector])
            self.encoded = Scored(np.append(catalogue.provision_ids, others), cosines.round(4))
            found.append(_top(self.encoded, settings.least_cosine, settings.by_catalogue))
        self.proposed = np.concatenate(found)
        # Votes count for more if the query is in legal wording, or the catalogue matches poorly.
        # Lay wording matches witnesses' stories, whose judgments vote for murder whatever is asked.
        catalogue_match = float(bm25.max()) / max(float(query.weights.sum()), 1e-6)
        self._vote_trust = np.float32(
            _legal_wording(store, evidence) ** 2 / (catalogue_match + 0.2)
        )

    def features(self, candidates: Table, votes: F32) -> dict[str, F32]:
        size, places = len(candidates.keys), candidates.find(self._catalogue.provision_ids)
        rows = {
            "trusted votes": votes * self._vote_trust,
            "catalogue": _scatter(size, places, self._bm25, 0),
            "commonness": _scatter(size, places, self._catalogue.commonness, 0),
        }
        if self.encoded:
            ids, cosines = self.encoded
            rows["encoder"] = _scatter(size, candidates.find(ids), cosines, float(cosines.mean()))
        return rows


def _legal_wording(store: Store, evidence: Evidence) -> float:
    """The share of the query's pairs of words that occur in over one judgment in a thousand.

    A smaller collection lacks many usual pairs too, so there a missing pair gets some credit.
    """
    thousands = store.stats().cases / 1000
    usual = store.doc_freqs("cases", pairs_of(evidence.query).keys) > thousands
    share = np.count_nonzero(usual) / len(usual) if len(usual) else 1.0
    return share + (1 - share) * evidence.settings.unseen_pair_credit * max(1 - thousands, 0)


def _top(provisions: Scored, floor: float, count: int) -> I64:
    """The ids of the best `count` above a floor, and of any that tie with the last."""
    ids, scores = provisions
    above = (scores > floor).nonzero()[0]
    if len(above) > count:
        above = above[scores[above] >= np.sort(scores[above])[-count]]
    return ids[above]


def _scatter(size: int, places: I64, values: F32, default: float) -> F32:
    """A row with each value at its place. Values whose place is -1 are dropped."""
    row = np.full(size + 1, default, np.float32)
    row[places] = values
    return row[:-1]
