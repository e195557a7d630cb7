"""Which of some judgments cite which, for a timeline."""

import datetime
from collections.abc import Sequence

from nazeer.desk.held import cards_of, cases_of
from nazeer.desk.results import Edge, Graph
from nazeer.index.entry import Card
from nazeer.index.store import Link, Store
from nazeer.records import Judgment


def graph(store: Store, ids: Sequence[str]) -> Graph:
    """Statutes are passed over, and of several copies the first stands for all."""
    shown: dict[int, Card] = {}
    for card in cards_of(store, ids):
        if isinstance(card.document, Judgment):
            shown.setdefault(card.original, card)
    cards = sorted(shown.values(), key=lambda c: (c.header.date or datetime.date.max, c.digest))
    rank = {doc: at for at, card in enumerate(cards) for doc in (card.doc, *card.copies)}
    pairs: dict[tuple[int, int], dict[int, list[Link]]] = {}
    for link in store.links_from(rank):
        if link.cited in rank:
            by_copy = pairs.setdefault((rank[link.citing], rank[link.cited]), {})
            by_copy.setdefault(link.citing, []).append(link)
    edges = tuple(
        Edge(
            cards[citing].document.id,
            cards[cited].document.id,
            min((x.kind for links in by_copy.values() for x in links if x.kind), default=None),
            max(sum(link.mentions for link in links) for links in by_copy.values()),
        )
        for (citing, cited), by_copy in sorted(pairs.items())
    )
    cases = cases_of(store, [card.doc for card in cards])
    return Graph(tuple(cases[card.doc] for card in cards), edges)
