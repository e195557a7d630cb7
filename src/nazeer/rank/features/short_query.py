"""What the catalogue and the encoder make of a few words."""

import numpy as np

from nazeer.index.analyser import tokens
from nazeer.index.bm25 import Query
from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I64
from nazeer.rank import catalogue_index, cited_provisions, encoder
from nazeer.rank.contract import Situation
from nazeer.rank.query import pairs_of, query_of
from nazeer.rank.retrieve import Evidence
from nazeer.rank.statute_cache import held
from nazeer.rank.weights import Fitted
from nazeer.store.protocol import Store

_DOUBT = 0.55
"""The benefit of the doubt that the smallest collection gives to a pair that it lacks."""
_BY_CATALOGUE, _LEAST_COSINE = 40, 0.3


class Lay:
    def __init__(
        self, store: Store, situation: Situation, evidence: Evidence, fitted: Fitted,
        *, encoding: bool,
    ) -> None:  # fmt: skip
        self._catalogue = catalogue = catalogue_index.catalogue()
        text, query = situation.text, evidence.query
        if evidence.mentions:
            text = cited_provisions.without(text, evidence.mentions)
            query = query_of(tokens(text).terms, fitted)
        words = catalogue.scores(query)
        self._words = words / max(words.max(), np.float32(1e-9))
        found = [_leaders(catalogue.provision_ids, words, 0)]
        self._meaning: tuple[I64, F32] | None = None
        # The encoder finds something near to any string, so some word must be a known one.
        if encoding and len(query.keys) and (words.any() or len(evidence.voters)):
            asked = encoder.encode([text])[0]
            others, vectors = held(store).vectors(store)
            cosines = np.concatenate([catalogue_index.vectors() @ asked, vectors @ asked]).round(4)
            self._meaning = np.concatenate([catalogue.provision_ids, others]), cosines
            found.append(_leaders(*self._meaning, _LEAST_COSINE))
        self.proposed = np.concatenate(found)
        sureness = float(words.max()) / max(float(query.weights.sum()), 1e-6)
        self._trust = np.float32(_courtly(store, evidence.query) ** 2 / (sureness + 0.2))

    def features(self, table: Table, votes: F32) -> dict[str, F32]:
        """Votes count as far as the wording is the courts' own, and the catalogue is at a loss.

        Other wording matches witnesses' stories, whose judgments vote for murder whatever is asked.
        """
        size, places = len(table.keys), table.find(self._catalogue.provision_ids)
        values = {
            "trusted votes": votes * self._trust,
            "catalogue": _placed(size, places, self._words, 0),
            "commonness": _placed(size, places, self._catalogue.commonness, 0),
        }
        if self._meaning:
            provision_ids, cosines = self._meaning
            values["encoder"] = _placed(
                size, table.find(provision_ids), cosines, float(cosines.mean())
            )
        return values


def _courtly(store: Store, query: Query) -> float:
    """The share of its pairs of words that more than one judgment in a thousand has.

    A smaller collection lacks many usual pairs too, so there the lack counts for less.
    """
    thousands = store.stats().cases / 1000
    usual = store.doc_freqs("cases", pairs_of(query).keys) > thousands
    share = np.count_nonzero(usual) / len(usual) if len(usual) else 1.0
    return share + (1 - share) * _DOUBT * max(1 - thousands, 0)


def _leaders(provision_ids: I64, scores: F32, floor: float) -> I64:
    above = (scores > floor).nonzero()[0]
    if len(above) > _BY_CATALOGUE:
        above = above[scores[above] >= np.sort(scores[above])[-_BY_CATALOGUE]]
    return provision_ids[above]


def _placed(size: int, places: I64, values: F32, default: float) -> F32:
    """One more place than there are candidates, to take the values of those that are none."""
    placed = np.full(size + 1, default, np.float32)
    placed[places] = values
    return placed[:-1]
