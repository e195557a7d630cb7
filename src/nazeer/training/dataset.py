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
"""Users search whole collections, so a query counts once this share of its own is older."""


class Example(NamedTuple):
    collection: Collection
    query: MinedQuery
    situation: Situation
    cases: frozenset[int]
    provisions: tuple[Applied, ...]
    body: U32
    """The source judgment's words."""
    mature: bool


class Bench(NamedTuple):
    facts: list[Example]
    drafts: list[Example]


def bench(collections: Sequence[Collection], exclude: Sequence[str], progress: Progress) -> Bench:
    facts, drafts = list[Example](), list[Example]()
    for each in collections:
        facts += _examples(each, mine(each, "facts", exclude=exclude, progress=progress))
        drafts += _examples(each, mine(each, "draft", exclude=exclude, progress=progress))
    return Bench(facts, drafts)


def _examples(collection: Collection, queries: list[MinedQuery]) -> Iterator[Example]:
    with collection.reading() as store:
        total = store.stats().cases
        for query in queries:
            doc, limits = store.lookup([query.id])[query.id], IndexFilter(query.date)
            source = store.doc_infos([doc])[doc].document
            start = source.body if isinstance(source, Judgment) else 0
            cited = store.doc_infos(store.lookup(query.cases).values()).values()
            yield Example(
                collection,
                query,
                Situation(query.text, tokens(query.text).terms.copy(), limits),
                frozenset(info.original for info in cited),
                tuple(each for each in store.parses([doc])[doc].applied if each.mentions > 0),
                np.array(tokens(store.texts([doc])[doc].decode()[start:]).terms),
                len(store.docs_matching((), limits)) >= MATURE * total,
            )
