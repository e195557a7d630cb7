"""The mined queries of some collections, and the judgments behind them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nazeer.collection import Collection
from nazeer.evaluate.mine import MinedQuery, mine
from nazeer.index.analyser import tokens
from nazeer.index.provisions import Applied
from nazeer.kernels import U32
from nazeer.rank.contract import Situation
from nazeer.records import Judgment, Progress
from nazeer.store.protocol import IndexFilter

MATURE = 0.25
"""A query is used only if this share of its collection is older, as real collections are large."""
_MOST_FACTS = 1500
"""From one collection."""


class KnownQuery(NamedTuple):
    """A query mined from a judgment. Its answers are what that judgment cites."""

    collection: Collection
    query: MinedQuery
    situation: Situation
    cases: frozenset[int]
    provisions: tuple[Applied, ...]
    body: U32
    """The source judgment's words."""
    mature: bool


class Dataset(NamedTuple):
    facts: list[KnownQuery]
    drafts: list[KnownQuery]


def mine_dataset(
    collections: Sequence[Collection], exclude: Sequence[str], progress: Progress
) -> Dataset:
    facts, drafts = list[KnownQuery](), list[KnownQuery]()
    for each in collections:
        facts += _known_queries(each, mine(each, "facts", exclude=exclude, progress=progress))
        drafts += _known_queries(each, mine(each, "draft", exclude=exclude, progress=progress))
    return Dataset(facts, drafts)


def mine_facts(
    collections: Sequence[Collection], exclude: Sequence[str], progress: Progress
) -> Dataset:
    """Only facts that lead to a stored case, and no more of them than the case model needs."""
    facts = list[KnownQuery]()
    for each in collections:
        mined = [q for q in mine(each, "facts", exclude=exclude, progress=progress) if q.cases]
        facts += _known_queries(each, mined[:: -(-len(mined) // _MOST_FACTS) or 1])
    return Dataset(facts, [])


def _known_queries(collection: Collection, queries: list[MinedQuery]) -> Iterator[KnownQuery]:
    with collection.reading() as store:
        total = store.stats().cases
        for query in queries:
            doc, index_filter = store.lookup([query.id])[query.id], IndexFilter(query.date)
            source = store.doc_infos([doc])[doc].document
            start = source.body if isinstance(source, Judgment) else 0
            cited = store.doc_infos(store.lookup(query.cases).values()).values()
            yield KnownQuery(
                collection,
                query,
                Situation(query.text, tokens(query.text).terms.copy(), index_filter),
                frozenset(info.original for info in cited),
                tuple(each for each in store.parses([doc])[doc].applied if each.mentions > 0),
                np.array(tokens(store.texts([doc])[doc].decode()[start:]).terms),
                len(store.docs_matching((), index_filter)) >= MATURE * total,
            )
