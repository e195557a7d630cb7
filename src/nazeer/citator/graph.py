"""Which of some judgments cite which, for a timeline."""

import datetime
from collections.abc import Sequence

from nazeer.citator.results import Edge, Graph
from nazeer.citator.stored import cases_of, infos_of
from nazeer.records import TREATMENT_KINDS, Judgment
from nazeer.store.authorities import Link
from nazeer.store.entry import DocInfo
from nazeer.store.protocol import Store


def graph(store: Store, ids: Sequence[str]) -> Graph:
    """The citations among these judgments. Statutes are ignored, and copies count once."""
    shown: dict[int, DocInfo] = {}
    for info in infos_of(store, ids):
        if isinstance(info.document, Judgment):
            shown.setdefault(info.original, info)
    infos = sorted(shown.values(), key=lambda i: (i.header.date or datetime.date.max, i.digest))
    rank = {doc: at for at, info in enumerate(infos) for doc in (info.doc, *info.copies)}
    pairs: dict[tuple[int, int], dict[int, list[Link]]] = {}
    for link in store.links_from(rank):
        if link.cited and link.cited in rank:
            by_copy = pairs.setdefault((rank[link.citing], rank[link.cited]), {})
            by_copy.setdefault(link.citing, []).append(link)
    edges = tuple(
        Edge(
            infos[citing].document.id,
            infos[cited].document.id,
            min(
                (x.kind for links in by_copy.values() for x in links if x.adverse and x.kind),
                key=TREATMENT_KINDS.index,
                default=None,
            ),
            max(sum(link.mentions for link in links) for links in by_copy.values()),
        )
        for (citing, cited), by_copy in sorted(pairs.items())
    )
    cases = cases_of(store, [info.doc for info in infos])
    return Graph(tuple(cases[info.doc] for info in infos), edges)
