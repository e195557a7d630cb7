"""The rankers that `default` is measured against."""

import numpy as np

from nazeer.index.analyser import bag
from nazeer.index.bm25 import Query
from nazeer.rank.contract import NOTHING, Depth, Ranking, Reasons, Situation
from nazeer.rank.query import query_of
from nazeer.store.protocol import Scored, Store


def bm25(store: Store, situation: Situation, depth: Depth) -> Ranking:
    """Stemmed words, each weighed by how often the situation uses it."""
    keys, counts = bag(situation.terms, pairs=False)
    return _by_text(store, Query(keys, counts.astype(np.float32)), situation, depth)


def similar(store: Store, situation: Situation, depth: Depth) -> Ranking:
    """The text match that `default` starts from, without its votes."""
    return _by_text(store, query_of(situation.terms), situation, depth)


def most_cited(store: Store, situation: Situation, depth: Depth) -> Ranking:
    """Ignores the situation."""
    cases = (
        store.most_cited("cases", depth.cases, situation.index_filter) if depth.cases else NOTHING
    )
    cited = store.most_cited("statutes", depth.statutes, situation.index_filter)
    return Ranking(cases, cited, basis=(Reasons(("judgments",)),) * len(cited.docs))


def by_provision_id(store: Store, statutes: Scored) -> Scored:
    """Stored statutes to provision ids. Of two texts of one provision, the better counts."""
    provision_ids = store.doc_features(statutes.docs).ties
    first = np.sort(np.unique(provision_ids, return_index=True)[1])
    return Scored(provision_ids[first], statutes.scores[first])


def _by_text(store: Store, query: Query, situation: Situation, depth: Depth) -> Ranking:
    cases = statutes = NOTHING
    if depth.cases:
        cases = store.match("cases", query).top(depth.cases, situation.index_filter)
    if depth.statutes:
        statutes = by_provision_id(store, store.match("statutes", query).top(4 * depth.statutes))
    return Ranking(cases, statutes)
